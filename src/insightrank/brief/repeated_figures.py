"""Finds the stories that tell the same figures: in MD&A, again in the statements, and again in the notes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from disjoint_set import DisjointSet

from insightrank.brief.stories import Change, Story
from insightrank.parse.words import FILLER, stems

UNTELLING = FILLER | {"other", "at", "as", "or"}
NEARLY = 0.02  # as net income and net income to common shareholders differ
TELLING_DIGITS = 1000  # figures of this many steps seldom agree by chance
MAX_NEIGHBOURS = 50


def group_repeats(stories: list[Story]) -> list[list[Story]]:
    """`stories` in groups that share a change, each in document order."""
    repeats: DisjointSet[int] = DisjointSet()
    for first, second in chain(_near_pairs(stories), _same_latest(stories)):
        repeats.union(second, first)
    groups = defaultdict(list)
    for number, story in enumerate(stories):
        groups[repeats.find(number)].append(story)
    return list(groups.values())


def _near_pairs(stories: list[Story]) -> Iterator[tuple[int, int]]:
    """Sorted by size, a change's repeats are its neighbours."""
    changes = [
        (abs(change.old) + abs(change.new), number, change)
        for number, story in enumerate(stories)
        for change in story.changes
        if change.size
    ]
    changes.sort(key=lambda entry: entry[0])
    for place, (size, number, change) in enumerate(changes):
        for other_size, other, repeat in changes[place + 1 : place + MAX_NEIGHBOURS]:
            if other_size > size * (1 + 2 * NEARLY):
                break
            if _same(stories[number], change, stories[other], repeat):
                yield number, other


def _same_latest(stories: list[Story]) -> Iterator[tuple[int, int]]:
    """Rows of like name with the same latest figure, though their earlier figures were grouped otherwise."""
    alike = defaultdict(list)
    for number, story in enumerate(stories):
        lead = story.lead
        if abs(lead.new) >= TELLING_DIGITS * lead.step / 10 and lead.size:
            alike[abs(lead.new), story.cells.day[lead.focus], lead.months].append(number)
    for numbers in alike.values():
        for first, second in pairwise(numbers):
            if stems(stories[first].label, UNTELLING) & stems(stories[second].label, UNTELLING):
                yield first, second


def _same(story: Story, change: Change, other: Story, repeat: Change) -> bool:
    gap = max(abs(abs(change.old) - abs(repeat.old)), abs(abs(change.new) - abs(repeat.new)))
    size, step = max(abs(change.old), abs(change.new)), max(change.step, repeat.step)
    if gap > max(step, NEARLY * size) or (change.unit == "percent") != (repeat.unit == "percent"):
        return False
    if gap <= max(step, min(size / TELLING_DIGITS, change.size / 50)) and size >= TELLING_DIGITS * step:
        return True
    words, other_words = stems(story.name.words, UNTELLING), stems(other.name.words, UNTELLING)
    shared = len(words & other_words)
    if gap <= step / 2:
        return shared > 0 or size >= TELLING_DIGITS * step / 10
    return shared >= max(1, min(len(words), len(other_words))) and gap <= max(step, change.size / 5)
