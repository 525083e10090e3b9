"""A processed corpus as training sees it."""

from pathlib import Path

from insightrank.corpus.parquet import LazyColumns, read_frame, read_whole
from insightrank.ranking.examples import Examples


def load_examples(data: Path) -> Examples:
    significance = LazyColumns(data / "significance.parquet")
    places = read_frame(data / "features.parquet", ["document", "table", "primary"])
    split = read_whole(data / "split.parquet").set_index("document")
    parts = places["document"].map(split["part"])
    sizes = split.groupby("group")["part"].transform("size")
    return Examples(
        features=LazyColumns(
            data / "features.parquet",
            data / "history.parquet",
            significance=significance["sig_cluster"].cast("float32"),
        ),
        labels=LazyColumns(data / "labels.parquet")["label"].to_numpy(),
        documents=places["document"].cat.codes.to_numpy(),
        tables=places.groupby(["document", "table"], sort=False, observed=True).ngroup().to_numpy(),
        primary=places["primary"].to_numpy() > 0,
        group_documents=places["document"].map(sizes).to_numpy(dtype=int),
        train=(parts == "train").to_numpy() & significance["significant"].to_numpy(),
        validation=(parts == "validation").to_numpy(),
        test=(parts == "test").to_numpy(),
        kind=read_frame(data / "documents.parquet", ["kind"])["kind"].iloc[0],
    )
