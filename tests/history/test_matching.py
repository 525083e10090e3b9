from dataclasses import replace
from pathlib import Path

import numpy as np

from insightrank.history.earlier import Archive
from insightrank.history.features import history_features
from insightrank.history.matching import match_rows
from insightrank.history.rows import remember
from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import find_evidence
from insightrank.read.files import read_bytes, read_file

GAMES = Path(__file__).parents[2] / "data/raw/sbnation"


def rows_of(form, period, header, *tables):
    html = f"<html><p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM {form}</p><p>For the {period}</p>"
    for title, rows in tables:
        lines = [["", *header], *rows]
        body = "".join(f"<tr>{''.join(f'<td>{text}</td>' for text in line)}</tr>" for line in lines)
        html += f"<p><b>{title}</b></p><p>(in millions)</p><table>{body}</table>"
    (document,) = read_bytes(f"{html}</html>".encode(), form)
    return remember(document, find_insights(document))


def annual(year, *tables):
    header = [f"Year Ended December 31, {own}" for own in (year, year - 1)]
    return rows_of("10-K", f"fiscal year ended December 31, {year}", header, *tables)


def pairs(now, then):
    matched = match_rows(now, then).then
    return [(int(then.table[own]), then.labels[own]) if own >= 0 else None for own in matched]


LAST_YEAR = (
    ("Pumps", [["Net sales", "$812", "$745"], ["Freight", "133", "121"], ["Rent", "57", "55"]]),
    ("Valves", [["Net sales", "$419", "$402"], ["Freight", "64", "61"], ["Rent", "23", "22"]]),
)


def test_rows_are_followed_through_new_names_new_places_and_restatements():
    now = annual(
        2023,
        ("Flow Control", [["Revenue", "$455", "$419"], ["Freight", "70", "64"], ["Rent", "25", "23"]]),
        ("Pumps", [["Net sales", "$870", "$805"], ["Shipping", "150", "133"], ["Legal fees", "9", "4"]]),
    )
    assert pairs(now, annual(2022, *LAST_YEAR)) == [
        (1, "net sale"), (1, "freight"), (1, "rent"), (0, "net sale"), (0, "freight"), None,
    ]  # fmt: skip


def test_a_quarters_rows_are_found_in_the_annual_report():
    header = [f"Three Months Ended March 31, {year}" for year in (2023, 2022)]
    valves = ("Valves", [["Net sales", "$111", "$98"], ["Freight", "17", "15"], ["Rent", "6", "5"]])
    now = rows_of("10-Q", "quarterly period ended March 31, 2023", header, valves)
    assert pairs(now, annual(2022, *LAST_YEAR)) == [(1, "net sale"), (1, "freight"), (1, "rent")]


def test_a_player_is_remembered_from_earlier_games_alone():
    game = next(read_file(sorted(GAMES.iterdir())[0]))
    insights = find_insights(game)
    labels = find_evidence(game, insights)
    now = remember(game, insights, labels)

    def played(days_later):
        return replace(now, edition=replace(now.edition, day=now.edition.day + days_later))

    def recalled(*others):
        return history_features(now, Archive(others).before(now))["earlier_last_quoted"].to_numpy()

    assert np.isnan(recalled(now, played(0), played(1))).all()
    assert recalled(now, played(-1)).tolist() == labels["label"].to_pylist()
    assert labels["label"].to_numpy().any()
