"""The learned linker: which sentence is about a row, judged without the figures."""
