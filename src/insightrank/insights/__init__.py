"""Cells to subspaces, insights and their descriptions."""
