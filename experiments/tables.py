"""Results as Markdown tables."""

import pandas as pd

from experiments.lab import Result
from insightrank.evaluation.bootstrap import intervals

LIST = ["group", "document", "table"]


def per_table(results: list[Result], ranking: str = "model") -> pd.DataFrame:
    """One ranking's metrics on each test table, averaged over the runs (one for each seed)."""
    scores = pd.concat(result.by_table for result in results).query("ranking == @ranking")
    return scores.drop(columns="ranking").groupby(LIST, observed=True).mean()


def with_interval(scores: pd.Series, signed: bool = False) -> str:
    """The mean and its 95% interval over companies."""
    groups = scores.index.get_level_values("group").to_series()
    mean, low, high = intervals(scores.to_frame(), groups).iloc[0]
    style = "+.3f" if signed else ".3f"
    return f"{mean:{style}} ({low:{style}} to {high:{style}})"


def comparison(rankings: dict[str, pd.DataFrame], lead: str, others: list[str]) -> str:
    """A row for each ranking, with the paired difference between the first ranking and it on `lead`."""
    first = next(iter(rankings.values()))
    rows = {
        name: [
            with_interval(own[lead]),
            "" if own is first else with_interval(first[lead] - own[lead], signed=True),
            *(f"{own[metric].mean():.3f}" for metric in others),
        ]
        for name, own in rankings.items()
    }
    return markdown([lead, "First row's lead", *others], rows)


def markdown(header: list[str], rows: dict[str, list[str]]) -> str:
    lines = [["", *header], ["---"] * (1 + len(header)), *([name, *cells] for name, cells in rows.items())]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
