"""Where else the document shows an insight: other tables that repeat the row, and headings that name it."""

import re

import numpy as np
import pyarrow as pa

from insightrank.document import Document
from insightrank.parse.words import words
from insightrank.ranking.features.groups import Floats, Groups, divide
from insightrank.ranking.features.movement import Figures

DISCUSSION = re.compile(r"discussion|results of operations|financial review", re.IGNORECASE)
FILLER = frozenset(["a", "and", "by", "for", "from", "in", "net", "of", "on", "the", "to", "total"])
NEAR_PARAGRAPHS = 30
# What one copy of a figure learns from the others.
SHARED = (
    "in_discussion",
    "derived_in_row",
    "total",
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
    overlap, contained = _overlaps(names, titles + headings["heading"].to_pylist())
    section_overlap, _ = _overlaps(names, document.tables["section"].to_pylist())
    title_overlap, heading_overlap = overlap[:, : len(titles)], overlap[:, len(titles) :]
    discussed = in_discussion(headings["section"])

    starts = document.tables["paragraph"].to_numpy()
    places = headings["paragraph"].to_numpy()
    following = np.zeros(len(table))
    for number in np.unique(table):
        first, last = np.searchsorted(places, [starts[number], starts[number] + NEAR_PARAGRAPHS])
        rows = table == number
        following[rows] = heading_overlap[name[rows], first:last].max(axis=1, initial=0)
    return {
        "in_discussion": tables_discussed[table],
        "discussion_tables": np.full(len(table), tables_discussed.sum()),
        "discussion_headings": np.full(len(table), discussed.sum()),
        "title_overlap": title_overlap[name, table],
        "section_overlap": section_overlap[name, table],
        "any_section_overlap": section_overlap.max(axis=1, initial=0)[name],
        "any_title_overlap": title_overlap.max(axis=1, initial=0)[name],
        "heading_overlap": heading_overlap.max(axis=1, initial=0)[name],
        "headings_matched": (heading_overlap > 0.6).sum(axis=1)[name],
        "discussion_heading_overlap": heading_overlap[:, discussed].max(axis=1, initial=0)[name],
        "discussion_heading_contained": contained[:, len(titles) :][:, discussed].max(axis=1, initial=0)[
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


def _overlaps(names: list[str], headings: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """[names, headings]: the Dice coefficient of their stems, and the share of a heading's in the name."""
    stems = [
        {word.removesuffix("s") for word in words(text or "") if word.isalpha() and word not in FILLER}
        for text in names + headings
    ]
    places = {stem: place for place, stem in enumerate(set().union(*stems[: len(names)]))}
    bags = np.zeros((len(stems), len(places)), dtype=np.float32)
    for bag, own in zip(bags, stems, strict=True):
        bag[[places[stem] for stem in own if stem in places]] = 1
    common = bags[: len(names)] @ bags[len(names) :].T
    sizes = np.array([max(len(own), 1) for own in stems], dtype=np.float32)
    return 2 * common / (sizes[: len(names), None] + sizes[len(names) :]), common / sizes[len(names) :]
