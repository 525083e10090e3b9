"""Grids to cells: headers, the tree of rows, units, periods and totals, each decided once."""
