"""Paragraphs to filtered, year-normalised sentences."""
