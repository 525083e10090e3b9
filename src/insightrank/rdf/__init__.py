"""Grids to column ontologies, triples and annotation workbooks."""
