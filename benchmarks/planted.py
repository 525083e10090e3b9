"""How often the search tells a planted pattern among its first three, and how often pure noise yields one.

python -m benchmarks.planted [--tables 100] [--sigma 0.6] [--first-seed 1000]
"""

import typer

from benchmarks.sales import PATTERNS, sales
from insightrank.insights.search.overview import MAX_FACTS
from insightrank.insights.search.top import search
from insightrank.read.sheets.load import read_frame

TOP = 3


def main(tables: int = 100, sigma: float = 0.6, first_seed: int = 1000, show_misses: bool = False) -> None:
    """Seeds below 1000 were used while the search was written."""
    for pattern in (*PATTERNS, None):
        hits = 0
        for seed in range(first_seed, first_seed + tables):
            frame, planted = sales(seed, pattern, sigma=sigma)
            told = search(read_frame(frame), TOP + MAX_FACTS).insights.to_pylist()
            insights = [own for own in told if own["type"] != "overview"][:TOP]
            hit = any(map(planted.is_told_by, insights)) if pattern else bool(insights)
            hits += hit
            if show_misses and hit != bool(pattern):
                print(seed, planted, *(insight["description"] for insight in insights), sep="\n    ")
        outcome = f"told in the first {TOP} patterns" if pattern else "with any pattern"
        print(f"{pattern or 'noise':<10} {hits:>4} of {tables} {outcome}")


if __name__ == "__main__":
    typer.run(main)
