"""The paper's three models and the baselines, by the names that the tables give them."""

SEEDS = (0, 1, 2)
# Without the memory a sample is one insight, and a step for each would take twenty times as long as a step
# for each table. Sixteen insights are about a table's worth.
BY_INSIGHT = {"model.name": "tar", "model.memory": False, "train.tar.batch_size": 16}
TAR: dict[str, dict] = {
    "TAR_cnn": BY_INSIGHT | {"model.semantics": False},
    "TAR_semantics": BY_INSIGHT,
    "TAR_memory": {"model.name": "tar"},
}
SIGNIFICANCE = {"Sig_table": "sig_table", "Sig_dataset": "sig_dataset", "Sig_cluster": "sig_cluster"}
SIMPLE = {
    "Last time's label": "last_label",
    "Header look-up": "header_lookup",
    "Largest value": "largest_value",
    "Row order": "row_order",
    "Random": "random",
}
