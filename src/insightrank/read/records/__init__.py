"""Columns to a table of records: their types, roles, time and dimensions."""
