"""Downloads from the SEC's EDGAR service."""
