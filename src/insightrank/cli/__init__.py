"""Commands: each parses its options and calls a plain function."""
