"""Spreadsheets and data frames, as summary tables (grids) or tables of records."""
