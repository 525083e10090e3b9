"""What is done to the cells of accounts alone: the learned reading, the filer's tags, and arithmetic."""
