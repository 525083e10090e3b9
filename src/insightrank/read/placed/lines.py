"""Pieces of text to lines, in which each figure is one piece with its `$`, `)` and `%`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from insightrank.parse.numbers import is_year, parse_number
from insightrank.read.layout.align import CLOSERS, OPENERS
from insightrank.read.layout.headers import RAISED_MARK
from insightrank.read.placed.figures import SPACED_THOUSANDS
from insightrank.read.placed.page import SPACE, Line, Page, Piece, Rule

LEADER = re.compile(r"\.(?: ?\.)+|…(?: ?[….])+|[-=_]{5,}")
BETWEEN = re.compile(r"\(?\$? ?[\d.,]+\)? ?%? [-–—] \(?\$? ?[\d.,]+\)? ?%?")
NOTE_MARK = re.compile(r"(?:\([a-z]\),?)+")
DASHES = ("-", "–", "—")
BEFORE_A_LIMIT = ("under", "over", "above", "below", "than", "of", "to")  # "Deposits under $100,000"
LONGEST_MARK = 16  # characters
MOST_ON_A_LINE = 200  # pieces

# In sizes of type:
SAME_LINE = 0.42
RAISED = 0.07, 0.75  # the least and the most that a footnote mark stands above its line
TOUCHING = 0.12
NARROW_SPACE = 0.4  # a space of proportional type
FARTHEST_CLOSER = 3.5
AFTER_A_MARK = 3.0
SMALLER = 0.92
RULE_JOIN = 1.6  # points


def blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def lines_of(page: Page, pieces: Sequence[Piece]) -> list[Line]:
    """The lines of one of the page's columns of text, from the top."""
    groups: list[list[Piece]] = []
    for piece in _without_raised(sorted(pieces, key=attrgetter("y"))):
        if groups and piece.y - groups[-1][0].y < SAME_LINE * min(piece.size, groups[-1][0].size):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    lines: list[Line] = []
    for group in groups:
        main = max(group, key=lambda piece: len(piece.text))
        cells = _cells(_phrases(group)) if len(group) <= MOST_ON_A_LINE else []
        if not 0 < len(cells) <= MOST_ON_A_LINE:  # no page has room for such a table
            cells = [Piece.of([word for piece in sorted(group) for word in piece.words], main.y, main.size)]
        line = Line(cells, main.y, main.size, page.number, opens_page=not lines)
        line.drop = (line.y - lines[-1].y) / min(line.size, lines[-1].size) if lines else 0.0
        lines.append(line)
    if not lines:
        return []
    baselines = [line.y for line in lines]
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    foot = lines[-1].y + lines[-1].size
    for rule in _joined(
        [own for own in page.rules if own.right > left and own.left < right and own.y < foot]
    ):
        if place := bisect_left(baselines, rule.y + 0.5):
            lines[place - 1].rules.append(rule)
    for edge in page.edges:
        for line in lines[(place := bisect_right(baselines, edge)) : place + 1]:
            line.opens_block = True
    return lines


def _without_raised(pieces: list[Piece]) -> list[Piece]:
    """Drop footnote marks, and put other raised text ("®", "th") on its line. `pieces` are from the top."""
    kept = []
    largest = max((piece.size for piece in pieces), default=0)
    for place, piece in enumerate(pieces):
        base = None
        if len(piece.text) < LONGEST_MARK and piece.size < SMALLER * largest:
            end = bisect_left(pieces, piece.y + piece.size, place, key=attrgetter("y"))
            near = pieces[place + 1 : min(end, place + MOST_ON_A_LINE)]
            base = next((other for other in near if _is_raised(piece, other)), None)
        if base is None:
            kept.append(piece)
        elif not RAISED_MARK.fullmatch(piece.text):
            kept.append(piece._replace(y=base.y, size=base.size))
    return sorted(kept, key=attrgetter("y"))


def _is_raised(piece: Piece, base: Piece) -> bool:
    """Whether it is a small piece just after the base, inside it, or before it as a footnote's number."""
    if piece.size >= SMALLER * base.size or not RAISED[0] < (base.y - piece.y) / base.size < RAISED[1]:
        return False
    before = 4 if piece.size < 0.8 * base.size and len(base.words) > 2 else 0.5
    return base.left - before * base.size < piece.right and piece.left < base.right + 1.2 * base.size


def _phrases(group: list[Piece]) -> list[Piece]:
    phrases: list[Piece] = []
    for piece in sorted(group):
        gap = (piece.left - phrases[-1].right) / piece.size if phrases else SPACE
        if gap >= (AFTER_A_MARK if phrases and piece.text[0] in ":,;" else SPACE):
            phrases.append(piece)
        elif piece.text != phrases[-1].text or gap > -TOUCHING:  # else it is printed twice, for weight
            phrases[-1] = _together(phrases[-1], piece, gap < TOUCHING or piece.text[0] in ":,;")
    return phrases


def _together(one: Piece, other: Piece, is_one_word: bool) -> Piece:
    words = [*one.words, *other.words]
    if is_one_word:
        last, first = one.words[-1], other.words[0]
        words[len(one.words) - 1 : len(one.words) + 1] = [
            last._replace(right=first.right, text=last.text + first.text)
        ]
    main = one if len(one.text) >= len(other.text) else other
    return Piece.of(words, main.y, main.size, main.bold)


def _cells(phrases: Sequence[Piece]) -> list[Piece]:
    """A line's phrases, with close figures set apart and each figure's symbols put on it."""
    cells: list[Piece] = []
    for place, phrase in enumerate(phrases):
        for piece in _apart(phrase, place + 1 < len(phrases)):
            last = cells[-1] if cells else None
            if last and _belongs(last, piece, len(cells) == 1):
                cells[-1] = _together(last, piece, not piece.text[:2].isalpha())
            elif last and last.text in DASHES and len(cells) > 1 and _are_years(cells[-2], piece):
                cells[-2:] = [_together(_together(cells[-2], last, False), piece, False)]
            else:
                cells.append(piece)
    return cells


def _are_years(first: Piece, last: Piece) -> bool:
    return is_year(first.text) and is_year(last.text) and last.left - first.right < 4 * last.size


def _belongs(last: Piece, piece: Piece, is_first: bool) -> bool:
    text = piece.text
    if last.text in OPENERS and not (is_first and last.text.isalpha()):  # a row may be labelled "EUR"
        return text == "(" or (text not in OPENERS and parse_number(last.text + text) is not None)
    if (
        text in CLOSERS or NOTE_MARK.fullmatch(text)
    ) and piece.left - last.right < FARTHEST_CLOSER * last.size:
        return parse_number(f"{last.text} {text}") is not None and not is_year(last.text)
    return False


def _apart(phrase: Piece, is_followed: bool) -> list[Piece]:
    """Figures that stand a mere space from one another, or from their label."""
    words = phrase.words
    split = len(words)
    while split and _is_of_figure(words[split - 1].text):
        split -= 1
    if len(words) == 1 or split == len(words):
        return [phrase]
    if split and (drawn := [place for place in range(split, len(words)) if words[place].is_apart]):
        split = drawn[0]
    elif split:
        is_amount = (
            len(phrase.text) < 60
            and words[split].text[0] == "$"
            and is_followed
            and words[split].is_apart is None
        )
        if not is_amount or words[split - 1].text.lower() in BEFORE_A_LIMIT:
            return [phrase]
    elif (
        is_year(phrase.text)
        or BETWEEN.fullmatch(phrase.text)
        or (
            SPACED_THOUSANDS.fullmatch(phrase.text)
            and not words[1].is_apart
            and words[1].left - words[0].right < NARROW_SPACE * phrase.size
        )
    ):
        return [phrase]
    cuts = [0] * bool(split) + list(range(split, len(words) + 1))
    return [phrase.part(start, end) for start, end in pairwise(cuts)]


def _is_of_figure(word: str) -> bool:
    return not word[-1].isalpha() and (word in OPENERS or word in CLOSERS or parse_number(word) is not None)


def _joined(rules: Sequence[Rule]) -> list[Rule]:
    """Each cell draws its own part of a rule."""
    joined: list[Rule] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.y), rule.left)):
        if joined and round(rule.y) == round(joined[-1].y) and rule.left < joined[-1].right + RULE_JOIN:
            joined[-1] = joined[-1]._replace(right=max(rule.right, joined[-1].right))
        else:
            joined.append(rule)
    return joined
