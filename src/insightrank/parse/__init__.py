"""The one grammar each of numbers, scales, periods, totals and word stems. Text in, plain values out."""
