"""The annotation workbook: a sheet for each table, where people write sentences and highlight cells."""
