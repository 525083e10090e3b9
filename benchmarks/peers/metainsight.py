"""MetaInsight on a CSV of sales records. Prints the CPU seconds of the search alone."""

import sys
import time

import pandas as pd
from external_explainers.metainsight_explainer.metainsight_mining import MetaInsightMiner

pd.set_option("future.infer_string", False)  # it fails on pandas 3's string type
frame = pd.read_csv(sys.argv[1])
frame["month"] = frame.pop("date").str[:7]
start = time.process_time()
MetaInsightMiner(k=10).mine_metainsights(
    frame,
    filter_dimensions=["region", "product", "channel"],
    measures=[("revenue", "sum"), ("units", "sum")],
    breakdown_dimensions=[["month"], ["region"], ["product"], ["channel"]],
)
print(time.process_time() - start)
