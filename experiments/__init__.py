"""The experiments behind docs/results.md and the shipped weights. Each runs the pipeline through DVC."""
