"""Many documents at once: batches, their Parquet files, and the workers that share them."""
