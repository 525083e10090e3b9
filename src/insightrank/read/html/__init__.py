"""HTML to paragraphs and grids."""
