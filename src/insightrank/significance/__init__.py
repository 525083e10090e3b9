"""An insight's significance within its table, its data set and its cluster of headers."""
