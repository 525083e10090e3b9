"""The memory of earlier documents: which they are, which of their rows match, and what they said of those."""
