"""`overview`: the plain facts of a table of records, which claim no pattern.

They are the latest value and its change, the leader and the total; or else a rate, a range or a mix.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

import numpy as np

from insightrank.insights.search.cube import ROW_COUNT
from insightrank.insights.search.facts import Facts
from insightrank.insights.search.facts_in_time import daily_facts, period_facts
from insightrank.insights.search.facts_of_columns import alike_columns, commonest_flag, down_the_rows
from insightrank.insights.search.facts_of_groups import leader, outcome_rate, spread, total
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.focus import Focus, choose_focus
from insightrank.insights.search.phrases import Phrases
from insightrank.read.records.table import Dimension, Measure, Records, combined

MAX_FACTS = 3
SPARE = 0.5  # the significance of a fact that is only told where the patterns are few


def overview(focus: Focus, phrases: Phrases) -> list[Finding]:
    """Up to three facts, the first the most needed. Kinds that are kept apart take turns."""
    records = focus.records
    apart = [dimension for dimension in records.dimensions if dimension.apart]
    if not apart:
        found = chain(_of_whole(focus, phrases), _facts(Facts(records, phrases, []), focus))
        return _first_few(found)
    key = np.where(np.all([own.codes >= 0 for own in apart], axis=0), combined(apart, records.rows), -1)
    kinds, first, uses = np.unique(key, return_index=True, return_counts=True)
    by_kind = []
    for place in [own for own in np.lexsort((first, -uses)) if kinds[own] >= 0][:MAX_FACTS]:
        fixed = [(own, int(own.codes[first[place]])) for own in apart]
        by_kind.append(_facts(Facts(_within(records, key == kinds[place]), phrases, fixed), focus))
    return _first_few(chain.from_iterable(zip_longest(*by_kind)))


def _first_few(found: Iterator[Finding | None]) -> list[Finding]:
    told: dict[tuple, Finding] = {}
    for fact in filter(None, found):
        told.setdefault(fact.story, fact)
        if len(told) == MAX_FACTS:
            break
    return list(told.values())


def _of_whole(focus: Focus, phrases: Phrases) -> Iterator[Finding]:
    """The latest figure of the table's own whole, such as "World"."""
    if whole := focus.records.whole:
        fixed = [(Dimension(whole.dimension, [whole.label], np.zeros(1, np.int32)), 0)]
        own = choose_focus(whole.records, None).records
        for measure in own.measures:
            if measure.name == focus.lead.name:
                yield from list(period_facts(Facts(own, phrases, fixed), measure))[:1]


def _facts(facts: Facts, focus: Focus) -> Iterator[Finding | None]:
    """The facts that every such table opens with, and then the spare ones."""
    records = facts.records
    lead, *others = records.measures
    others = [own for own in others if own.column >= 0]
    in_time = iter(()) if records.whole else daily_facts(facts, lead) or period_facts(facts, lead)
    latest, its_leader = partial(next, in_time, None), partial(leader, facts, lead)
    spare: list[Callable[[], Finding | None]]
    if focus.outcome:
        yield outcome_rate(facts, lead, focus.outcome.verb)
        spare = [its_leader]
    elif lead.column == ROW_COUNT:
        yield commonest_flag(facts) or its_leader() or latest() or total(facts, lead)
        spare = [
            *[latest] * (records.dates is not None),
            *(partial(spread, facts, own) for own in others[:1]),
        ]
    elif records.exact and records.time and not records.dimensions:
        yield latest()
        yield next(period_facts(facts, others[0]), None) if others else latest()
        spare = [latest, latest]
    elif records.exact or lead.summed:
        yield from (first := latest(), second := its_leader())
        whole = partial(total, facts, lead)
        yield None if first or second else down_the_rows(facts, lead) or whole() or spread(facts, lead)
        spare = [*[whole] * bool(records.time or not second), latest, latest]
    elif facts.records.is_series:
        yield from (latest() or spread(facts, lead), latest())
        spare = []
    else:
        yield (drifting := down_the_rows(facts, lead)) or alike_columns(facts, lead) or spread(facts, lead)
        spare = [
            its_leader,
            *[latest] * bool(np.nanmin(lead.values, initial=0) >= 0),
            *(partial(down_the_rows, facts, own) for own in others[:2] if drifting),
        ]
    for make in spare:
        yield (fact := make()) and replace(fact, significance=SPARE)


def _within(records: Records, rows: np.ndarray) -> Records:
    """The records of one kind."""

    def narrowed(measure: Measure) -> Measure:
        weights = measure.weights and narrowed(measure.weights)
        closing = None if measure.closing is None else measure.closing[rows]
        return replace(measure, values=measure.values[rows], weights=weights, closing=closing)

    return replace(
        records,
        rows=int(rows.sum()),
        dimensions=[replace(own, codes=own.codes[rows]) for own in records.dimensions if not own.apart],
        measures=[narrowed(measure) for measure in records.measures],
        time=records.time and replace(records.time, codes=records.time.codes[rows]),
        dates=None if records.dates is None else records.dates[rows],
        row_names=records.row_names and replace(records.row_names, codes=records.row_names.codes[rows]),
    )
