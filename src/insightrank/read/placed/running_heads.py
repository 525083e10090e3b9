"""Page numbers, and the lines that recur at the top or foot of pages."""

import re
from collections import defaultdict
from collections.abc import Sequence

from insightrank.parse.periods import parse_period
from insightrank.read.placed.page import Page, Piece
from insightrank.read.printed.titles import CONTINUED

PAGE_NUMBER = re.compile(
    r"(?:page )?[-–—(]? ?(?:[a-z]{1,2} ?[-–] ?)?(?:\d{1,3}|[ivx]{1,5})(?:(?: of |/)\d{1,4})? ?[-–—)]?\.?",
    re.IGNORECASE,
)
COUNTER = re.compile(r"^(\d{1,3})\b(?![,.]\d)|(?<!\d[,.])\b(\d{1,3})(?:(?: of |/)\d{1,4})?$")
MOST_LINES = 5
LEAST_PAGES = 3
CLEAR = 1.5  # in sizes of type: the least drop between the margin and the page's own text


def without_running_heads(pages: Sequence[Page]) -> list[tuple[Page, tuple[str, ...]]]:
    """Each page without them, and the heads that it lost. A head stays where it first appears."""
    edges = [(_edge(page.pieces, 1), _edge(page.pieces, -1)) for page in pages]
    seen: dict[tuple[int, str], list[int]] = defaultdict(list)
    for place, both in enumerate(edges):
        for side, lines in enumerate(both):
            for line in lines[:MOST_LINES]:
                seen[side, _key(line, place)].append(place)
    pages_of = {key: set(places) for key, places in seen.items() if len(places) >= LEAST_PAGES}
    kept = []
    for place, (page, both) in enumerate(zip(pages, edges, strict=True)):
        margin: list[list[Piece]] = []
        for side, lines in enumerate(both):
            count = 0
            for depth, line in enumerate(lines[:MOST_LINES]):
                recurs = pages_of.get((side, _key(line, place)), set())
                is_never_first = (
                    side or COUNTER.search(_text(line)) or any(map(_is_repeat, lines[:MOST_LINES]))
                )
                near = (place - 2, place - 1, *((place + 1, place + 2) if is_never_first else ()))
                is_number = depth < 2 and PAGE_NUMBER.fullmatch(_text(line)) and _is_clear(lines, depth)
                is_attached = depth and len(line) == 1 and not _is_clear(lines, depth - 1)
                if not (is_number or (recurs.intersection(near) and (is_attached or _may_be_head(line)))):
                    break
                count = depth + 1 if _is_clear(lines, depth) else count
            margin += lines[:count]
        gone = {id(piece) for line in margin for piece in line}
        pieces = [piece for piece in page.pieces if id(piece) not in gone]
        kept.append((page._replace(pieces=pieces), tuple(map(_text, margin))))
    return kept


def _edge(pieces: Sequence[Piece], inwards: int) -> list[list[Piece]]:
    """The first lines from the top (1) or from the foot (-1)."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: inwards * piece.y):
        if lines and abs(piece.y - lines[-1][0].y) < 0.5 * piece.size:
            lines[-1].append(piece)
        elif len(lines) > MOST_LINES:
            break
        else:
            lines.append([piece])
    return [sorted(line) for line in lines]


def _text(line: list[Piece]) -> str:
    return " ".join(piece.text for piece in line)


def _key(line: list[Piece], place: int) -> str:
    """The same on every page, if a number at either end keeps step with the pages."""
    text = _text(line)
    counter = COUNTER.search(text)
    return f"{COUNTER.sub('', text).strip()} {int(counter[1] or counter[2]) - place}" if counter else text


def _is_repeat(line: list[Piece]) -> bool:
    return CONTINUED.search(_text(line)) is not None


def _is_clear(lines: list[list[Piece]], depth: int) -> bool:
    own = lines[depth][0]
    return depth + 1 == len(lines) or abs(lines[depth + 1][0].y - own.y) > CLEAR * own.size


def _may_be_head(line: list[Piece]) -> bool:
    """A table's header recurs too, when tables open several pages."""
    return len(line) < 4 and all(parse_period(piece.text)[1] for piece in line if len(piece.text) > 3)
