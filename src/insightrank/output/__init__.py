"""Briefs and tables as text, HTML, JSON, CSV and workbooks."""
