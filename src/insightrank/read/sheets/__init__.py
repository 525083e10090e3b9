"""CSV, workbooks, Parquet and data frames to blocks: tables of text, with their titles and notes."""
