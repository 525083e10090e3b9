"""Text that has only positions (PDF, plain text, positioned HTML) to paragraphs and tables."""
