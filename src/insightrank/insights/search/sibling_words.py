"""The sentences that say which of some siblings leads."""

import re
from collections.abc import Sequence

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.panel import Scope
from insightrank.insights.search.phrases import Groups, plain
from insightrank.read.records.column_names import names_a_measure
from insightrank.stats.contrast import Floats

MAX_TIED = 3  # that are named
UNNAMED = "the total"  # what a summary's column is called if it has no name of its own

REMAINDER = re.compile(r"(?i)(?:all )?others?\b|rest of ")


def ranked(values: Floats, sign: int = 1) -> list[int]:
    """The places of the values that are present, highest first (with `sign` -1, lowest)."""
    return np.argsort(-sign * values, kind="stable")[: np.sum(~np.isnan(values))].tolist()


def share_sentence(
    scope: Scope, groups: Groups, labels: Sequence[str], values: Floats, whole: float, during: str
) -> str:
    """ "The North made up 38.0% of sales in 2023, 380 of 1,000, ahead of the South with 200."."""
    first, *rest = ranked(values)
    words, share = scope.words, figure_words.percent(values[first] / whole)
    called = groups.called(labels[first])
    part, total = scope.figure(values[first]), scope.figure(whole)
    if words.columns and not words.verb:  # a count of rows
        opening = f"{called} accounted for" if called else f"{groups.column} is {labels[first]} for"
        text = f"{opening} {part} of the {total} {words.what}{words.where} ({share})"
    else:
        opening = called or f"rows{groups.where(labels[first])}"
        text = f"{opening} made up {share} of {scope.name}{during}, {part} of {total}"
    if rest:
        gap = "level with" if values[rest[0]] == values[first] else "ahead of"
        runner_up = groups.called(labels[rest[0]]) or (labels[rest[0]] if not words.verb else "")
        runner_up = runner_up or f"those{groups.where(labels[rest[0]], again=True)}"
        text += f", {gap} {runner_up} with {scope.figure(values[rest[0]])}"
    return wording.sentence(text)


def leader_sentence(
    scope: Scope, groups: Groups, labels: Sequence[str], values: Floats, during: str, sign: int = 1
) -> str:
    """ "Japan had the highest life expectancy of the 142 countries in 2007, at 82.6, ahead of ..."."""
    order = ranked(values, sign)
    if len(order) > 2 and REMAINDER.match(labels[order[0]]) and not groups.column:
        named = np.where(np.arange(len(values)) == order[0], np.nan, values)
        text = leader_sentence(scope, groups, labels, named, during, sign)
        return f"{labels[order[0]]} came to {scope.figure(values[order[0]])}. Of the rest: {text}"
    first, tied = order[0], [place for place in order if values[place] == values[order[0]]]
    figure = scope.figures(values[first], values[order[min(len(tied), len(order) - 1)]])[0]
    if len(tied) == len(order):
        what = "the figure" if str(scope.name) == UNNAMED else scope.name
        return wording.sentence(f"{what} came to {figure}{during} for each of {groups.among(len(order))}")
    called = [groups.called(label) for label in labels]
    is_named = all(called[place] for place in (*order[: MAX_TIED + 2], order[-1]))
    names = [str(called[place]) if is_named else label for place, label in enumerate(labels)]
    who = _listed([names[place] for place in tied[:MAX_TIED]], len(tied) - MAX_TIED)
    end = wording.standing(1 if sign > 0 else len(order), len(order), len(tied) > 1)
    of = f" of {groups.among(len(order))}" if len(order) > 2 else ""
    if not is_named:
        text = f"{scope.name} was {end}{during} where {groups.column} is {who}, at {figure}"
    elif str(scope.name) == UNNAMED:
        text = f"{who} ranked {end}{of}{during}, at {figure}"
    elif (
        names_a_measure(str(scope.name)) and not scope.words.where and not str(scope.name).startswith("the ")
    ):
        text = f"{who} had the {end} {plain(str(scope.name))}{of}{during}, at {figure}"
    else:
        text = f"for {scope.name}, {who} ranked {end}{of}{during}, at {figure}"

    def with_figure(place: int) -> str:
        return f"{names[place]} ({scope.figures(values[place], values[first])[0]})"

    behind = order[len(tied) :]
    text += f", {'ahead of' if sign > 0 else 'below'} {with_figure(behind[0])}"
    if len(behind) > 1 and values[behind[-1]] != values[behind[-2]]:
        text += f"; the {'lowest' if sign > 0 else 'highest'} was {with_figure(behind[-1])}"
    return wording.sentence(text)


def _listed(names: list[str], others: int) -> str:
    names = [*names, f"{figure_words.count(others)} more"] if others > 0 else names
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
