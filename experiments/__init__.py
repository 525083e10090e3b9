"""The experiments behind the published results and the shipped weights. Each runs through DVC."""
