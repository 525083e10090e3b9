"""Seeded sales records, pure noise or with one planted pattern."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MONTHS = 36
FIRST_MONTH = np.datetime64("2021-01")
DIMENSIONS = {
    "region": ["Central", "East", "Islands", "North", "South", "West"],
    "product": [
        *("Anvils", "Bells", "Candles", "Drums", "Easels", "Flutes"),
        *("Globes", "Harps", "Inkpots", "Jugs", "Kites", "Lamps"),
    ],
    "channel": ["Online", "Retail", "Wholesale"],
}
PATTERNS = ("trend", "spike", "step", "leader", "exception")


class Planted(NamedTuple):
    pattern: str
    dimension: str
    label: str
    month: str  # of a spike or a step: "March 2022"

    def is_told_by(self, insight: Any) -> bool:
        """Whether an insight has the right type, filter (and no other), measure, direction and month."""
        types, words = {
            "trend": (["trend"], ["trended up", "rose"]),
            "spike": (["outlier"], ["spiked"]),
            "step": (["change_point"], ["stepped down"]),
            "leader": (["outstanding", "share", "driver"], ["made up", "averaged"]),
            "exception": (["exception"], [f"{self.label} fell"]),
        }[self.pattern]
        text = insight["description"]
        return (
            insight["type"] in types
            and dict(insight["filters"]) == {self.dimension: self.label}
            and "revenue" in text.lower()
            and any(word in text for word in words)
            and (self.pattern not in ("spike", "step") or f"in {self.month}" in text)
        )


def sales(
    seed: int, pattern: str | None = None, rows: int = 10_000, sigma: float = 0.6, draw: int = 0
) -> tuple[pd.DataFrame, Planted]:
    """Records on random days of 36 months, with log-normal revenue and units that are pure noise.

    The pattern multiplies the revenue of one random value of one random dimension: a trend doubles it over
    the span, a spike triples one month, a step takes 40% off, a leader has 4 times the others' revenue, and
    an exception falls by 40% while its siblings rise by 60%. Another `draw` gives other records
    with the same pattern.
    """
    random = np.random.default_rng([seed, PATTERNS.index(pattern) + 1 if pattern else 0])
    dimension = str(random.choice(list(DIMENSIONS)))
    code, when = int(random.integers(len(DIMENSIONS[dimension]))), int(random.integers(6, MONTHS - 5))
    random = np.random.default_rng([int(random.integers(2**32)), draw])
    first, stop = np.array([FIRST_MONTH, FIRST_MONTH + np.timedelta64(MONTHS, "M")], "datetime64[D]")
    days = first + random.integers((stop - first).astype(int), size=rows).astype("timedelta64[D]")
    month = (days.astype("datetime64[M]") - FIRST_MONTH).astype(int)
    codes = {name: random.integers(len(labels), size=rows) for name, labels in DIMENSIONS.items()}
    inside, progress = codes[dimension] == code, month / (MONTHS - 1)
    factor = {
        None: lambda: 1,
        "trend": lambda: 1 + inside * progress,
        "spike": lambda: 1 + 2 * (inside & (month == when)),
        "step": lambda: 1 - 0.4 * (inside & (month >= when)),
        "leader": lambda: 1 + 3 * inside,
        "exception": lambda: 1 + np.where(inside, -0.4, 0.6) * progress,
    }[pattern]()
    frame = pd.DataFrame(
        {
            "date": days,
            **{name: pd.Index(labels).take(codes[name]) for name, labels in DIMENSIONS.items()},
            "revenue": (random.lognormal(5, sigma, rows) * factor).round(2),
            "units": 1 + random.poisson(3, rows),
        }
    )
    name = pd.Timestamp(FIRST_MONTH + np.timedelta64(when, "M")).strftime("%B %Y")
    return frame, Planted(pattern or "noise", dimension, DIMENSIONS[dimension][code], name)
