"""What the models see of an insight: its cells, their tables and the headings. Never the running text."""
