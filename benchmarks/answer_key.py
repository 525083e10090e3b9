"""Score the cells read from filings against the filers' own inline XBRL tags.

    python -m benchmarks.answer_key FOLDER [--part tuning|held-out] [--limit N] [--tags] [--misses FILE]

The tags are stripped before reading, unless `--tags` is given. Each tagged number of three or more digits
inside a table is then matched to at most one cell, in document order.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import typer
from lxml import etree

from insightrank.read.files import read_bytes

XBRL_HEADER = re.compile(rb"<ix:header\b.*?</ix:header>", re.DOTALL | re.IGNORECASE)
XBRL_TAG = re.compile(rb"</?ix:\w+[^>]*>", re.IGNORECASE)
FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?|\.\d+")
SIZE_CONCEPT = re.compile(r"us-gaap:(?:Assets$|Revenues$|RevenueFromContract)")
WORD = re.compile(r"[A-Za-z]{2,}")
MEASURES = (
    ("found", "tagged"),
    ("sign", "found"),
    ("size", "found"),
    ("dated", "found"),
    ("period", "dated"),
)


class Fact(NamedTuple):
    figure: str  # as printed, without sign or symbols
    negative: bool  # as printed; XBRL's own sign follows the concept, not the page
    size: float
    end: date | None
    months: int | None
    alone: bool  # it is its cell's only figure, and not part of a label or a sentence
    concept: str
    row: str


def strip_tags(data: bytes) -> bytes:
    return XBRL_TAG.sub(b"", XBRL_HEADER.sub(b"", data))


def tagged_facts(data: bytes) -> list[Fact]:
    """The numbers tagged inside table cells, found with a parser that the reader does not use."""
    root: Any = etree.fromstring(data, etree.HTMLParser(huge_tree=True, encoding="utf-8"))
    periods = {node.get("id"): _period(node) for node in root.xpath("//*[contains(name(), 'context')][@id]")}
    facts = []
    for node in root.iter("ix:nonfraction"):
        cell = next(node.iterancestors("td", "th"), None)
        figure = _text(node)
        nested = next(node.iterancestors("ix:nonfraction", "ix:hidden"), None) is not None
        if cell is None or nested or not FIGURE.fullmatch(figure) or len(re.sub(r"\D", "", figure)) < 3:
            continue
        printed = _text(cell)
        previous = cell.getprevious()
        before = (_text(previous) if previous is not None else "")[-2:] + printed.partition(figure)[0]
        negative = before.rstrip("$ ").endswith("(") or any(map(printed.partition(figure)[0].count, "-−–"))
        size = float(figure.replace(",", "")) * 10.0 ** int(node.get("scale") or 0)
        unmarked = re.sub(r"\(\w\w?\)(?<!^\(\d\d\))", "", printed)
        alone = len(WORD.findall(unmarked)) < 2 and len(FIGURE.findall(unmarked)) == 1
        end, months = periods.get(node.get("contextref"), (None, None))
        row = _text(cell.getparent())[:120]
        facts.append(Fact(figure, negative, size, end, months, alone, node.get("name", ""), row))
    return facts


def is_large_filer(facts: list[Fact]) -> bool:
    """Revenue or assets over a billion."""
    return any(fact.size > 1e9 and SIZE_CONCEPT.match(fact.concept) for fact in facts)


def _text(node: Any) -> str:
    return " ".join("".join(node.itertext()).replace("\u200b", "").split())


def _period(context: Any) -> tuple[date | None, int | None]:
    days = {
        node.tag.rpartition(":")[2]: date.fromisoformat(node.text.strip()[:10])
        for node in context.iter()
        if isinstance(node.tag, str) and node.tag.endswith(("instant", "startdate", "enddate"))
    }
    if "enddate" in days:
        return days["enddate"], round((days["enddate"] - days["startdate"]).days / 30.44) or None
    return days.get("instant"), None


def match(facts: list[Fact], cells: list[dict[str, Any]]) -> Iterator[tuple[Fact, dict[str, Any] | None]]:
    """Pair facts with cells one to one, keeping the order of both, longest common runs first."""
    wanted = {fact.figure for fact in facts}
    figures = [
        (found[0], cell) for cell in cells if (found := FIGURE.search(cell["text"])) and found[0] in wanted
    ]
    runs = SequenceMatcher(
        None, [fact.figure for fact in facts], [text for text, _ in figures], autojunk=False
    )
    pairs = {a + step: b + step for a, b, size in runs.get_matching_blocks() for step in range(size)}
    for place, fact in enumerate(facts):
        yield fact, figures[pairs[place]][1] if place in pairs else None


def judge(fact: Fact, cell: dict[str, Any] | None) -> dict[str, bool]:
    if cell is None:
        return {"tagged": True, "found": False}
    # XBRL holds 12.5% as 0.125, and a cell holds it as 12.5.
    size = abs(cell["value"]) / {
        "percent": 100,
        "cents": 100,
        "cents/share": 100,
        "pence/share": 100,
        "basis points": 10_000,
    }.get(cell["unit"], 1)
    sizes = (size, abs(cell["value"]))
    verdict = {
        "tagged": True,
        "found": True,
        "sign": (cell["value"] < 0) == fact.negative or not fact.size,
        "size": any(abs(size - fact.size) <= 1e-6 * fact.size for size in sizes),
        "dated": cell["period_end"] is not None,
    }
    if verdict["dated"]:
        near = fact.end is not None and abs((cell["period_end"] - fact.end).days) <= 7
        verdict["period"] = near and cell["period_months"] == fact.months
    return verdict


def filings(folder: Path, part: str, pattern: str = "*/*.htm*") -> list[Path]:
    """The part's HTML files in a fixed shuffle. Half of the companies are held out, by their name's hash."""
    paths = [
        path
        for path in folder.glob(pattern)
        if part in ("all", ("tuning", "held-out")[zlib.crc32(path.parent.name.encode()) % 2])
    ]
    return sorted(paths, key=lambda path: zlib.crc32(str(path.relative_to(folder)).encode()))


def main(
    folder: Path,
    part: str = "held-out",
    limit: int | None = None,
    misses: Path | None = None,
    tags: bool = False,
) -> None:
    counts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    large: Counter[str] = Counter()
    read, missed = [], []
    for path in filings(folder, part):
        data = path.read_bytes()
        if not XBRL_HEADER.search(data):
            continue
        read.append(path)
        cells = next(
            read_bytes(data if tags else strip_tags(data), path.name, with_text=False)
        ).cells.to_pylist()
        facts = tagged_facts(data)
        is_large = is_large_filer(facts)
        pairs = [*match([fact for fact in facts if fact.alone], cells)]
        for fact, cell in pairs + [(fact, None) for fact in facts if not fact.alone]:
            verdict = judge(fact, cell)
            counts[fact.alone].update(verdict)
            large.update(verdict if is_large and fact.alone else {})
            if wrong := [name for name, right in verdict.items() if not right]:
                missed.append({"file": str(path), "wrong": wrong, "fact": fact._asdict(), "cell": cell})
        if len(read) == limit:
            break
    total = counts[True]
    print(f"{len(read)} filings of {len({path.parent for path in read})} companies ({part})")
    for name, base in MEASURES:
        shares = [own[name] / max(own[base], 1) for own in (total, large)]
        print(f"{name:7} {shares[0]:7.2%}  of {total[base]:,} {base}; large filers {shares[1]:.2%}")
    inside = counts[False]["tagged"]
    print(f"{inside:,} more are inside a label, a sentence or a range; counting them as missed,", end=" ")
    print(f"found is {total['found'] / max(total['tagged'] + inside, 1):.2%}")
    if misses:
        misses.write_bytes(b"\n".join(map(orjson.dumps, missed)))


if __name__ == "__main__":
    typer.run(main)
