"""Pieces of text to lines, in which each figure is one piece with its `$`, `)` and `%`."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from insightrank.parse.numbers import parse_number
from insightrank.read.layout.align import CLOSERS, OPENERS
from insightrank.read.layout.headers import RAISED_MARK
from insightrank.read.placed.figures import RANGE
from insightrank.read.placed.page import SPACE, Line, Piece, Rule, Word

LEADER = re.compile(r"\.(?: ?\.)+|…(?: ?[….])+|[-=_]{5,}")
SPACED_THOUSANDS = re.compile(r"[-−–(]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?\)?")
NOTE_MARK = re.compile(r"(?:\([a-z]\),?)+")
BEFORE_A_LIMIT = ("under", "over", "above", "below", "than", "of", "to")  # "Deposits under $100,000"

# In sizes of type:
SAME_LINE = 0.3
RAISED = 0.12, 0.75  # the least and the most that a footnote mark stands above its line
TOUCHING = 0.12
NARROW_SPACE = 0.4  # a space of proportional type
FARTHEST_CLOSER = 2.0
RULE_JOIN = 1.6  # points


def blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def lines_of(pieces: Sequence[Piece], rules: Sequence[Rule], page: int | None) -> list[Line]:
    """The lines of one column of text, from the top."""
    groups: list[list[Piece]] = []
    for piece in sorted(pieces, key=attrgetter("y")):
        if groups and piece.y - groups[-1][0].y < SAME_LINE * min(piece.size, groups[-1][0].size):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    lines: list[Line] = []
    for group in _without_raised(groups):
        main = max(group, key=lambda piece: len(piece.text))
        line = Line(cells_of(_phrases(group)), main.y, main.size, page, opens_page=not lines)
        line.drop = (line.y - lines[-1].y) / min(line.size, lines[-1].size) if lines else 0.0
        lines.append(line)
    baselines = [line.y for line in lines]
    for rule in _joined(rules):
        if place := bisect_left(baselines, rule.y + 0.5):
            lines[place - 1].rules.append(rule)
    return lines


def _without_raised(groups: list[list[Piece]]) -> list[list[Piece]]:
    """Drop footnote marks, and put other raised text ("®", "th") into its line."""
    kept = []
    for group, below in zip(groups, [*groups[1:], []], strict=True):
        own = []
        for piece in group:
            is_short = len(piece.text) < 16 and len(group) + len(below) < 200
            base = (
                next((other for other in (*group, *below) if _is_raised(piece, other)), None)
                if is_short
                else None
            )
            if base is None:
                own.append(piece)
            elif not RAISED_MARK.fullmatch(piece.text):
                (below if base in below else own).append(piece._replace(y=base.y, size=base.size))
        if own:
            kept.append(own)
    return kept


def _is_raised(piece: Piece, base: Piece) -> bool:
    return (
        piece.size < 0.9 * base.size
        and RAISED[0] * base.size < base.y - piece.y < RAISED[1] * base.size
        and base.left - 4 * base.size < piece.right
        and piece.left < base.right + 3 * base.size
    )


def _phrases(group: list[Piece]) -> list[Piece]:
    phrases: list[Piece] = []
    for piece in sorted(group):
        gap = (piece.left - phrases[-1].right) / piece.size if phrases else SPACE
        if gap >= SPACE:
            phrases.append(piece)
        elif piece.text != phrases[-1].text or gap > -TOUCHING:  # else it is printed twice, for weight
            phrases[-1] = _together(phrases[-1], piece, gap < TOUCHING or piece.text[0] in ",;")
    return phrases


def _together(one: Piece, other: Piece, is_one_word: bool) -> Piece:
    words = [*one.words, *other.words]
    if is_one_word:
        last, first = one.words[-1], other.words[0]
        words[len(one.words) - 1 : len(one.words) + 1] = [
            Word(last.left, first.right, last.text + first.text)
        ]
    main = one if len(one.text) >= len(other.text) else other
    return Piece.of(words, main.y, main.size, main.bold)


def cells_of(phrases: Sequence[Piece]) -> list[Piece]:
    """A line's phrases, with close figures set apart and each figure's symbols put on it."""
    cells: list[Piece] = []
    for place, phrase in enumerate(phrases):
        for piece in _apart(phrase, place + 1 < len(phrases)):
            last = cells[-1] if cells else None
            if last and _belongs(last, piece, len(cells) == 1):
                cells[-1] = _together(last, piece, not piece.text[:2].isalpha())
            else:
                cells.append(piece)
    return cells


def _belongs(last: Piece, piece: Piece, is_first: bool) -> bool:
    text = piece.text
    if last.text in OPENERS and not (is_first and last.text.isalpha()):  # a row may be labelled "EUR"
        return text == "(" or (text not in OPENERS and parse_number(last.text + text) is not None)
    if (
        text in CLOSERS or NOTE_MARK.fullmatch(text)
    ) and piece.left - last.right < FARTHEST_CLOSER * last.size:
        return parse_number(f"{last.text} {text}") is not None and not _is_bare_year(last.text)
    return False


def _is_bare_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal()


def _apart(phrase: Piece, is_followed: bool) -> list[Piece]:
    """Figures that stand a mere space from one another, or from their label."""
    words = phrase.words
    split = len(words)
    while split and _is_of_figure(words[split - 1].text):
        split -= 1
    if len(words) == 1 or split == len(words):
        return [phrase]
    if split:
        is_amount = len(phrase.text) < 60 and words[split].text[0] == "$" and is_followed
        if not is_amount or words[split - 1].text.lower() in BEFORE_A_LIMIT:
            return [phrase]
    elif RANGE.fullmatch(phrase.text) or (
        SPACED_THOUSANDS.fullmatch(phrase.text)
        and words[1].left - words[0].right < NARROW_SPACE * phrase.size
    ):
        return [phrase]
    return (
        [phrase.part(0, split)] * bool(split)
        if split == len(words)
        else [
            *([phrase.part(0, split)] if split else []),
            *(phrase.part(place, place + 1) for place in range(split, len(words))),
        ]
    )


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
