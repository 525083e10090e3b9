"""Each type's stated figures, recomputed with pandas from the records as its sentence describes them."""

import re
from collections import Counter

import numpy as np
import pandas as pd

import insightrank
from insightrank.insights.types.registry import TYPES

FIGURE = re.compile(r"(?<![\w.])-?\d[\d,]*(?:\.\d+)?(?: million)?")
MONTH = r"[A-Z][a-z]+ \d{4}"


def shop(seed):
    """Orders with one pattern of each type, of random sizes."""
    random, rows = np.random.default_rng(seed), 9_000
    days = pd.Timestamp("2021-01-01") + pd.to_timedelta(random.integers(1095, size=rows), "D")
    frame = pd.DataFrame({"date": days, "region": random.choice(["Ely", "Rye", "Wem", "Par"], rows)})
    frame["product"] = random.choice(
        ["Tea", "Oats", "Jam", "Figs", "Nuts"], rows, p=[0.55, 0.15, 0.1, 0.1, 0.1]
    )
    month, product = (days.year - 2021) * 12 + days.month - 1, frame["product"]
    factor = np.where(frame["region"] == "Ely", 1 - month / random.uniform(50, 70), 1 + month / 50)
    factor *= 1 + 5 * ((product == "Jam") & (month == random.integers(8, 28)))
    factor *= 1 + 2 * ((product == "Figs") & (month >= random.integers(10, 25)))
    factor *= 1 + 2 * ((product == "Nuts") & (days.month == 7))
    factor *= 1 + 12 * ((product == "Oats") & (month == 35))
    frame["sales"] = (factor * random.lognormal(4, 0.2, rows)).round(2)
    frame["profit"] = random.normal(np.where(product == "Jam", -9, 7), 5).round(2)
    frame["distance"] = random.uniform(1, 90, rows).round(1)
    frame["wait"] = (frame["distance"] / 9 + random.normal(9, 2, rows) + month / 6).round(1)
    frame.loc[random.random(rows) < 0.05, "wait"] = np.nan
    chance = 0.05 + frame["distance"] / 300 + 0.2 * (frame["region"] == "Rye")
    return frame.assign(status=np.where(random.random(rows) < chance, "Returned", "Kept"))


class Told:
    """An insight, with the records and the measure that it is about."""

    def __init__(self, frame, insight):
        self.insight, self.text, self.filters = insight, insight.description, dict(insight.filters)
        self.all = frame.assign(
            returned=100.0 * (frame["status"] == "Returned"), month=frame["date"].dt.to_period("M")
        )
        self.measure = re.search("sales|profit|distance|wait|returned", self.text.lower())[0]
        self.how = "sum" if self.measure in ("sales", "profit") else "mean"
        self.months = [pd.Period(text, "M") for text in re.findall(MONTH, self.text)]

    def rows(self, without=None):
        kept = [self.all[name] == label for name, label in self.filters.items() if name != without]
        return self.all[np.logical_and.reduce([np.ones(len(self.all), bool), *kept])]

    def over(self, months, rows=None):
        """A sum is averaged over the months; an average is of their records."""
        rows = self.rows() if rows is None else rows
        values = rows.loc[rows["month"].isin(months), self.measure]
        return values.sum() / len(months) if self.how == "sum" else values.mean()

    def siblings(self):
        dimension = list(self.filters)[-1]
        return (
            self.rows(dimension).groupby(dimension)[self.measure].agg(self.how).sort_values(ascending=False)
        )

    def states(self, *expected):
        """Whether the sentence has each figure, to the digits that it prints."""
        texts = FIGURE.findall(self.text)
        scales = np.array([1e6 if "million" in text else 1 for text in texts])
        digits = [text.removesuffix(" million").replace(",", "") for text in texts]
        steps = np.array([10.0 ** -len(text.partition(".")[2]) for text in digits]) * scales
        stated = np.array(digits, float) * scales
        return all((np.abs(stated - own) <= 0.501 * steps).any() for own in expected)


ALL_MONTHS = list(pd.period_range("2021-01", "2023-12", freq="M"))


def change(told):
    new, old = (told.over([month]) for month in told.months)
    return ("rose" if new > old else "fell") in told.text or min(new, old) < 0, [abs(new), abs(old)][
        : 2 * (old > 0)
    ]


def trend(told):
    spans = [told.months[:1], told.months[1:]] if told.months else [ALL_MONTHS[:12], ALL_MONTHS[-12:]]
    old, new = map(told.over, spans)
    return re.search("trended up|rose" if new > old else "trended down|fell", told.text), [old, new]


def exception(told):
    dimension = list(told.filters)[-1]
    groups = told.rows(dimension).groupby(dimension)
    ways = Counter(told.over(ALL_MONTHS[-12:], own) > told.over(ALL_MONTHS[:12], own) for _, own in groups)
    old, new = told.over(ALL_MONTHS[:12]), told.over(ALL_MONTHS[-12:])
    return ways[new > old] == 1 or " of the other " in told.text, [old, new]


def change_point(told):
    place = ALL_MONTHS.index(told.months[0])
    old, new = told.over(ALL_MONTHS[:place]), told.over(ALL_MONTHS[place:])
    return ("stepped up" if new > old else "stepped down") in told.text, [old, new]


def outlier(told):
    if " on " in told.text:
        day = pd.Timestamp(re.search(r"on (\w+ \d+, \d{4})", told.text)[1])
        return True, [told.rows().loc[lambda rows: rows["date"] == day, told.measure].agg(told.how)]
    near = [month for month in ALL_MONTHS if 0 < abs((month - told.months[0]).n) <= 6]
    value, usual = told.over(told.months), told.over(near)
    return ("spiked" if value > usual else "dipped") in told.text, [value, usual]


def seasonality(told):
    means = {own.strftime("%B"): told.over(ALL_MONTHS[n::12]) for n, own in enumerate(ALL_MONTHS[:12])}
    return f"peaking in {max(means, key=means.get)}" in told.text, [max(means.values()), min(means.values())]


def contribution(told):
    old, new = (told.over([month]) for month in told.months)
    whole = told.over(told.months[1:], told.all) - told.over(told.months[:1], told.all)
    return ("rise" if whole > 0 else "fall") in told.text, [old, new, abs(whole), 100 * (new - old) / whole][
        : 4 - ("more than" in told.text)
    ]


def share(told):
    values = told.siblings()
    if "made up" in told.text:
        figures = [100 * values.iloc[0] / values.sum(), values.iloc[0], values.sum(), values.iloc[1]]
        return values.index[0] == told.insight.subject, figures
    values = values.iloc[::-1] if told.text.find("lowest") % 999 < told.text.find("highest") % 999 else values
    return values.index[0] == told.insight.subject, values.iloc[:2]


def loss(told):
    values = told.siblings()
    return (values.index[-1], (values < 0).sum() == 1) == (told.insight.subject, "only" in told.text), [
        values.iloc[-1]
    ]


def within(values, words):
    limit = float(FIGURE.match(words)[0].replace(",", ""))
    return values >= limit if "more" in words else values <= limit


def driver(told):
    ((column, label),), other = told.filters.items(), told.insight.value_labels[1]
    rows, values = told.all, told.all[told.measure if "returned" not in told.text else "returned"]
    chosen = within if rows[column].dtype == float else pd.Series.eq
    own = chosen(rows[column], label)
    return label in told.text, [
        values[own].mean(),
        values[~own if other == "the rest" else chosen(rows[column], other)].mean(),
    ]


def correlation(told):
    y, x = told.insight.subject.split(" and ")
    rows = told.all.dropna(subset=[x, y])
    means = [rows.loc[within(rows[x], words), y].mean() for words in told.insight.value_labels]
    return True, [*means, rows[x].corr(rows[y], "spearman"), len(rows)]


def overview(told):
    if "were returned" in told.text and "ranked" not in told.text:
        return True, [told.all["returned"].mean(), len(told.all), told.all["returned"].sum() / 100]
    if "totalled" in told.text:
        return True, [told.all[told.measure].sum(), len(told.all)]
    return (share if told.filters else change)(told)


CHECKS = {
    check.__name__: check
    for check in (change, trend, exception, change_point, outlier, seasonality, contribution, share, loss)
} | {"outstanding": share, "driver": driver, "correlation": correlation, "overview": overview}


def test_every_stated_figure_follows_from_the_records():
    checked = Counter()
    for seed, about in [(0, None), (1, None), (2, "sales")]:
        frame = shop(seed)
        every = insightrank.rank(frame, top=None, about=about)
        for insight in every.groupby("type").head(3 if about else 8).itertuples():
            told = Told(frame, insight)
            is_right, figures = CHECKS[insight.type](told)
            assert is_right and told.states(*figures), (insight.description, figures)
            checked[insight.type] += 1
    assert set(checked) == {own.name for own in TYPES}
