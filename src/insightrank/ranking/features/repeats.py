"""Where else the document shows an insight: other tables that repeat the row, and headings that name it."""

import re

import numpy as np
import pyarrow as pa

from insightrank.document import Document
from insightrank.ranking.features.movement import Figures
from insightrank.ranking.features.overlaps import Overlaps
from insightrank.stats.groups import Floats, Groups, divide

DISCUSSION = re.compile(r"discussion|results of operations|financial review", re.IGNORECASE)
NEAR_PARAGRAPHS = 30
# What one copy of a figure learns from the others.
SHARED = (
    "in_discussion",
    "derived_in_row",
    "total",
    "in_income_statement",
    "in_balance_statement",
    "in_cash_statement",
    "bold",
    "move_share",
    "move_share_of_parts",
    "size_share",
    "title_overlap",
    "discussion_heading_overlap",
    "following_heading_overlap",
    "section_overlap",
    "heading_overlap",
)


def copies(known: Figures) -> Groups:
    """Insights that show the same pair of figures. Small whole numbers recur by chance, and stay apart."""
    size, before = np.abs(known.value), np.abs(known.previous)
    chance = (np.maximum(size, before) < 100) & (size % 1 == 0) & (before % 1 == 0) | ~known.over_time
    return Groups(size, before, np.where(chance, np.arange(len(size)), -1))


def heading_features(
    document: Document, table: np.ndarray, subjects: pa.Array, tables_discussed: np.ndarray
) -> dict[str, Floats]:
    """How well each insight's subject is named by its table's title, and by the document's headings."""
    encoded = subjects.dictionary_encode()
    names, name = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    headings = document.paragraphs.filter(document.paragraphs["heading"].is_valid())
    titles = document.tables["title"].to_pylist()
    discussed = in_discussion(headings["section"])
    sections = document.tables["section"].combine_chunks().dictionary_encode("encode")
    by_title, by_section = Overlaps(names, titles), Overlaps(names, sections.dictionary.to_pylist())
    by_heading = Overlaps(names, headings["heading"].to_pylist())
    starts, places = document.tables["paragraph"].to_numpy()[table], headings["paragraph"].to_numpy()
    first, last = places.searchsorted(starts), places.searchsorted(starts + NEAR_PARAGRAPHS)
    steps = first[:, None] + np.arange(max((last - first).max(initial=0), 1))
    following = by_heading.between(name[:, None], np.where(steps < last[:, None], steps, -1)).max(axis=1)
    return {
        "in_discussion": tables_discussed[table],
        "discussion_tables": np.full(len(table), tables_discussed.sum()),
        "discussion_headings": np.full(len(table), discussed.sum()),
        "title_overlap": by_title.between(name, table),
        "section_overlap": by_section.between(name, sections.indices.to_numpy()[table]),
        "any_section_overlap": by_section.best(by_section.dice)[name],
        "any_title_overlap": by_title.best(by_title.dice)[name],
        "heading_overlap": by_heading.best(by_heading.dice)[name],
        "headings_matched": np.bincount(by_heading.name, by_heading.dice > 0.6, len(names))[name],
        "discussion_heading_overlap": by_heading.best(by_heading.dice * discussed[by_heading.heading])[name],
        "discussion_heading_contained": by_heading.best(by_heading.contained * discussed[by_heading.heading])[
            name
        ],
        "following_heading_overlap": following,
    }


def copy_features(
    table: np.ndarray, label: np.ndarray, known: Figures, same: Groups, numbers: dict[str, Floats]
) -> dict[str, Floats]:
    """What the insight's copies in other tables look like. `label` has a code for each row label."""
    tables, same_label, same_value = Groups(table), Groups(label), Groups(np.abs(known.value))
    elsewhere = same.distinct(table) - 1
    discussed = numbers["in_discussion"]
    return {
        "copies": elsewhere,
        "copies_before": same.rank(-table.astype(float)),
        "copies_in_table": Groups(same.codes, table).size,
        "copy_distinct_labels": same.distinct(label),
        "copies_in_discussion": same.sum(discussed),
        "copy_fewest_rows": same.min(numbers["table_rows"]),
        "copy_fewest_rows_in_discussion": same.min(np.where(discussed, numbers["table_rows"], 999)),
        "copy_most_rows": same.max(numbers["table_rows"]),
        "copy_fewest_rows_above": same.min(numbers["rows_above"]),
        "copy_fewest_rows_below": same.min(numbers["rows_below"]),
        "copy_best_move_rank": same.min(numbers["move_rank_among_parts"]),
        "copy_best_move_share_in_discussion": same.max(numbers["move_share_of_parts"] * discussed),
        "copy_first_place": same.min(numbers["table_place"]),
        "copy_last_place": same.max(numbers["table_place"]),
        "copy_fewest_words": same.min(numbers["label_words"]),
        "value_in_discussion": same_value.max(discussed),
        "copies_rank": Groups(table, numbers["primary"]).rank(elsewhere),
        "copy_heading_rank": Groups(table, numbers["primary"]).rank(
            same.max(numbers["discussion_heading_overlap"])
        ),
        "label_in_discussion": same_label.max(discussed),
        "label_size_share": same_label.share(np.abs(known.value)),
        "table_copied_share": tables.mean(elsewhere > 0),
        "copies_beside_table": divide(elsewhere, tables.max(elsewhere)),
        **{f"copy_{name}": same.max(numbers[name].astype(float)) for name in SHARED},
    }


def copy_words(same: Groups, texts: list[str]) -> list[str]:
    """For each insight, the distinct `texts` of its copies, its own included."""
    shared: dict[int, dict[str, None]] = {}
    groups = same.codes.tolist()
    for group, text in zip(groups, texts, strict=True):
        shared.setdefault(group, {})[text] = None
    joined = {group: " ".join(own) for group, own in shared.items()}
    return [joined[group] for group in groups]


def in_discussion(sections: pa.ChunkedArray) -> np.ndarray:
    return np.array([bool(DISCUSSION.search(section or "")) for section in sections.to_pylist()], dtype=bool)
