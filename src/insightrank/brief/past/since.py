"""The section "Since the last filing": what the text has dropped or taken up, and what the tables have."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from insightrank.brief.analysis.figures import listed
from insightrank.brief.items import Difference, DifferenceKind, insight_records
from insightrank.brief.past.long_runs import Split, earlier_years, find_split
from insightrank.brief.past.presence import Presence
from insightrank.brief.past.recall import SURE, History, describe
from insightrank.brief.repeated_figures import group_repeats
from insightrank.brief.silence import Silence, name_terms
from insightrank.brief.stories import Story, find_stories
from insightrank.brief.weights import Weights
from insightrank.finance.name import Name
from insightrank.finance.signs import is_worse
from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import DAYS_A_YEAR, YEAR_SLACK
from insightrank.insights.names import is_bare
from insightrank.labels.naming import terms

MOST_OF_A_KIND = 3
MIN_WEIGHT = 0.4
MIN_MOVE = 0.05
MIN_REVISION = 0.01
WORSE = 2.0  # how much more it matters that a row is passed over when it got worse
SAME_TABLE = 0.7  # of its rows must match, for the others to count as gone or new
TABLE_ROWS = 3


def look_back(stories: list[Story], weights: Weights, history: History) -> list[Difference]:
    """Give each story its earlier years, and list the few differences of each kind that matter most.

    Only a filing of the same form shows what has been dropped.
    """
    split = find_split(stories, history)
    for story in stories:
        story.earlier = earlier_years(story, history, split)
    found = list(_revised(stories, weights, history, split))
    if history.previous and history.previous.past.rows.edition.form == history.now.edition.form:
        pair = _Pair(stories, weights, history)
        kinds = [pair.passed_over(), pair.newly_discussed()]
        if history.now.edition.day - history.previous.past.rows.edition.day <= DAYS_A_YEAR + YEAR_SLACK:
            kinds += [pair.gone(), pair.new()]  # over a longer gap, no figure shows that a row was renamed
        found[:0] = [own for kind in kinds for own in islice(kind, MOST_OF_A_KIND)]
    return found


def _revised(
    stories: list[Story], weights: Weights, history: History, split: Split | None
) -> Iterator[Difference]:
    """A split once, and then the largest revisions in the primary statements."""
    if split:
        kind = "split" if split.new > split.old else "reverse split"
        said = (
            f"earlier share counts have been restated for a {split.new}-for-{split.old} {kind} since "
            f"{describe(split.source.past.document)}, and figures per share with them"
        )
        yield Difference("split", wording.sentence(said), split.shares.item())
    revised = {
        story: revision
        for story in stories
        if story.cells.titles[story.table].is_primary and not is_bare(story.name)
        if (revision := history.revisions.get(history.entry(story.lead.focus)))
        if story.lead.unit == weights.currency and revision.was * story.lead.old > 0
        if abs(revision.was - story.lead.old) >= MIN_REVISION * abs(revision.was)
    }
    by_amount: dict[int, Story] = {}  # one reclassification moves several rows and totals by the same amount
    for story, (was, _) in revised.items():
        if weights.materiality(was, story.lead.old, story.lead.unit) >= MIN_WEIGHT / 2:
            by_amount.setdefault(round(abs(was - story.lead.old) / story.lead.step), story)
    largest = sorted(
        by_amount.values(), key=lambda own: -abs(revised[own].was - own.lead.old) * own.likelihood
    )
    for story in largest[:MOST_OF_A_KIND]:
        (was, source), reading = revised[story], story.reading(story.lead.old)
        now, then = figure_words.figures(reading.told(story.lead.old), reading.told(was), story.lead.unit)
        period = story.cells.period[story.lead.insight.members[-2]]
        said = f"{reading.name}{period.phrase}: now given as {now}, where {describe(source.past.document)}"
        said = wording.sentence(f"{said} gave {then}")
        if part := _split_off(story, was, stories):
            said += f" The difference equals the row “{part.label}”."
        yield Difference("revised", said, story.item())


def _split_off(story: Story, was: float, stories: list[Story]) -> Story | None:
    """The row of the same statement that holds what `story` has lost, so that nothing was restated."""
    lost, step = was - story.lead.old, story.lead.step
    beside = (
        own for own in stories if own.table == story.table and own is not story and own.like(story.lead)
    )
    return next((own for own in beside if abs(own.lead.old - lost) < step / 2 < abs(lost) / 100), None)


class _Pair:
    """This filing's stories beside those of the previous one of its form."""

    def __init__(self, stories: list[Story], weights: Weights, history: History) -> None:
        assert history.previous
        past, (matched, points) = history.previous
        self.stories, self.weights, self.then_weights = stories, weights, Weights(past.cells)
        earlier = find_stories(insight_records(past.insights, past.mentions), self.then_weights)
        self.earlier = [own for own in earlier if self.then_weights.is_current(own.lead.focus)]
        story_of = {change.focus: story for story in self.earlier for change in story.changes}
        self.source = describe(past.document)
        self.match: dict[Story, Story] = {}
        self.sure: dict[Story, Story] = {}
        for story in stories:
            entry = history.entry(story.lead.focus)
            if matched[entry] >= 0 and (other := story_of.get(int(past.rows.cell[matched[entry]]))):
                self.match[story] = other
                self.sure |= {story: other} if points[entry] >= SURE else {}
        self.silence, self.then_silence = Silence(weights.cells.document), Silence(past.document)

    def passed_over(self) -> Iterator[Difference]:
        def worth(story: Story) -> float:
            return story.lead.weight * (WORSE if is_worse(story.name, story.lead.old, story.lead.new) else 1)

        for story in self._matched(worth):
            explanation = _explanation(self.sure[story])
            if explanation and story.lead.new and self.silence.leaves_unexplained(story):
                ending = f"No explanation is found in management's discussion; {self.source} gave one."
                yield _about("passed over", story, ending, explanation)

    def newly_discussed(self) -> Iterator[Difference]:
        for story in self._matched(lambda own: own.lead.weight):
            if _explanation(story) and self.then_silence.leaves_unexplained(self.sure[story]):
                ending = (
                    f"The text explains this row; no explanation is found in the discussion of {self.source}."
                )
                yield _about("newly discussed", story, ending)

    def gone(self) -> Iterator[Difference]:
        other = Presence(self.weights.cells, [own for own in self.stories if own not in self.match])
        for story, rows in _lacking(self.earlier, set(self.match.values()), self.then_weights, other):
            if rows:
                said = f"a table of {self.source} is not found in this filing. {rows}"
            else:
                level = wording.level_sentence(story.name, story.lead.new, story.lead.unit, story.period)
                said = f"a row of {self.source} is not found in this filing. There: {level}"
            yield Difference("gone", wording.sentence(said[:-1]))

    def new(self) -> Iterator[Difference]:
        matched = set(self.match.values())
        other = Presence(self.then_weights.cells, [own for own in self.earlier if own not in matched])
        for story, rows in _lacking(self.stories, set(self.match), self.weights, other):
            if rows:
                yield Difference("new", f"A table is not found in {self.source}. {rows}", story.item())
            else:
                yield _about("new", story, f"This row is not found in {self.source}.")

    def _matched(self, worth: Callable[[Story], float]) -> Iterator[Story]:
        """One of each group of repeats that moved, best first."""
        moved = [
            own
            for own in self.sure
            if own.lead.weight >= MIN_WEIGHT and own.lead.size >= MIN_MOVE * abs(own.lead.old)
            if own.lead.unit == self.weights.currency and not is_bare(own.name)
            if not (own.name.is_cash_effect or own.name.is_cash_adjustment)  # these are told in other words
        ]
        leads = (
            max(group, key=lambda own: own.cells.titles[own.table].is_primary)
            for group in group_repeats(moved)
        )
        return iter(sorted(leads, key=worth, reverse=True))


def _explanation(story: Story) -> str | None:
    """Only of a sentence that has both the row's figure and its name."""
    mention = story.lead.insight.mention
    is_sure = mention and mention.state == "quoted" and name_terms(story) <= terms(mention.sentence or "")
    return mention.explanation if mention and is_sure else None


def _lacking(
    stories: list[Story], matched: set[Story], weights: Weights, other: Presence
) -> Iterator[tuple[Story, str]]:
    """The statements' rows of which the `other` filing has no trace; then such tables, with their rows."""
    tables = defaultdict(list)
    for story in sorted(stories, key=lambda own: -abs(own.lead.new)):
        tables[story.table].append(story)
    rows, whole = [], []
    for table, own in tables.items():
        share, title = np.mean([story in matched for story in own]), weights.cells.titles[table]
        material = [
            story
            for story in own
            if story not in matched and story.lead.unit == weights.currency
            if weights.materiality(0, story.lead.new, story.lead.unit) >= MIN_WEIGHT
        ]
        if title.is_primary and share >= SAME_TABLE:
            rows += [story for story in material if not is_bare(story.name)]
        elif material and not (share or title.statement):
            whole.append(own)
    yield from ((own, "") for own in sorted(rows, key=lambda own: -abs(own.lead.new)) if other.lacks_row(own))
    for own in whole:
        labels = list(dict.fromkeys(f"“{story.label}”" for story in own if not is_bare(Name(story.label))))
        if len(labels) >= TABLE_ROWS and other.lacks_table(own):
            yield own[0], f"Its rows include {listed(labels[:TABLE_ROWS])}."


def _about(kind: DifferenceKind, story: Story, ending: str, said_then: str | None = None) -> Difference:
    item = story.item()
    return Difference(kind, f"{item.description} {ending}", item, said_then)
