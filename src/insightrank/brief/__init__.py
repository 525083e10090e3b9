"""One document's ranking as people read it."""
