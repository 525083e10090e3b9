"""Files to documents: grids or records, cells and paragraphs."""
