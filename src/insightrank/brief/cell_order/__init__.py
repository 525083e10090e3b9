"""The learned order of a summary table's cells: how likely a writer is to quote each."""
