"""Page breaks undone: page numbers and running heads out, and the sentences that they cut rejoined."""

import re
from collections import Counter
from collections.abc import Sequence

from insightrank.finance.statements import STATEMENT
from insightrank.parse.scales import NO_SCALE, Scale, parse_scale
from insightrank.read.layout.blocks import SENTENCE_ENDS, Block, Paragraph
from insightrank.read.printed.titles import is_caption, is_heading

PAGE_NUMBER = re.compile(
    r"(?:page )?[-–—(]? ?(?:[a-z]{1,2} ?[-–] ?)?(?:\d{1,3}|[ivx]{1,5}) ?[-–—)]?\.?", re.IGNORECASE
)
EDGE_NUMBER = re.compile(r"^\d{1,3}\b|\b\d{1,3}$")
BACK_LINK = re.compile(
    r"(?:back to |return to )?(?:table of contents|index(?: to (?:consolidated )?financial statements)?)",
    re.IGNORECASE,
)


def join_pages(blocks: Sequence[Block], dropped: Counter[str]) -> tuple[list[Block], Scale]:
    """The blocks without page furniture, and the scale that a running head or foot states for every page."""
    lines = {
        place: block for place, block in enumerate(blocks) if isinstance(block, str) and len(block) < 160
    }
    breaks = {
        place
        for place, line in lines.items()
        if len(line) < 45 and (PAGE_NUMBER.fullmatch(line) or BACK_LINK.fullmatch(line))
    }
    breaks |= _numbered_footers(lines)
    near = ({place + step for place in breaks for step in (-2, -1, 1, 2, 3, 4)} - breaks) & lines.keys()
    repeats = Counter(lines[place] for place in near)
    running = _running_scale(blocks, lines, breaks | near)
    kept: list[Block] = []
    seen: set[str] = set()
    broken = False
    for place, block in enumerate(blocks):
        if isinstance(block, str):
            if place in breaks or (place in near and block in seen and not _describes_table(blocks, place)):
                dropped["page number or running head"] += 1
                broken = True
                continue
            if place in near and repeats[block] > 2 and not block[0].islower():
                seen.add(block)
            if kept and isinstance(last := kept[-1], str) and _runs_on(last, block, broken):
                block = f"{kept.pop()} {block}"
                block = Paragraph(block, last.page) if isinstance(last, Paragraph) else block
        kept.append(block)
        broken = False
    return kept, running


def _runs_on(last: str, line: str, broken: bool) -> bool:
    if not 30 < len(last) < 20_000 or last[-1] in SENTENCE_ENDS:
        return False
    if line[0].islower():
        return broken or not last.endswith((" and", " or"))
    return (
        broken
        and last[-2:] != ".)"
        and line[0] not in "•●·"
        and not is_heading(last)
        and not is_heading(line)
    )


def _numbered_footers(lines: dict[int, str]) -> set[int]:
    """Lines such as "Acme Inc. | 2023 Form 10-K | 41", which recur with only a page number changing."""
    places: dict[str, list[int]] = {}
    for place, line in lines.items():
        if line[-1].isdigit() or line[0].isdigit():
            words, numbered = EDGE_NUMBER.subn("", line)
            if numbered and len(words) > 9:
                places.setdefault(words, []).append(place)
    return {
        place for group in places.values() if len({lines[place] for place in group}) > 5 for place in group
    }


def _describes_table(blocks: Sequence[Block], place: int) -> bool:
    """Whether a line that recurs at the top of pages is this time a table's title or caption."""
    line = str(blocks[place])
    prose_or_table = (
        block for block in blocks[place + 1 : place + 6] if not isinstance(block, str) or len(block) > 160
    )
    before_table = not isinstance(next(prose_or_table, ""), str)
    return before_table and (
        is_caption(line) or bool(STATEMENT.match(line)) or parse_scale(line) is not NO_SCALE
    )


def _running_scale(blocks: Sequence[Block], lines: dict[int, str], margins: set[int]) -> Scale:
    stated = Counter(
        scale
        for place in margins
        if len(lines[place]) > 11
        and (scale := parse_scale(lines[place])).amounts
        and not _describes_table(blocks, place)
        and (is_caption(lines[place]) or "except" in lines[place])
    )
    return next((scale for scale, count in stated.most_common(1) if count > 7), NO_SCALE)
