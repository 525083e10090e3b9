"""Whole numbers that stand for groups are not averaged, and figures that repeat still are."""

import numpy as np
import pytest

from insightrank.read.records.columns import Column
from insightrank.read.records.roles import infer_role

STATIONS = [514, 3183, 3186, 3195, 3202, 3270, 3638, 3694]


def role(name, values):
    return infer_role(Column(name, 0, "figures", np.array(values, dtype=float)), len(values))[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("end_station", STATIONS * 5),
        ("MS.SubClass", [20, 30, 45, 50, 60, 70, 120, 190] * 5),
        ("http status", [200, 200, 200, 404, 200, 500, 404, 200]),
        ("Filiale", [101, 102, 103, 101, 102, 103]),
        ("Raum", [101, 102, 103, 104, 201, 202, 203, 305] * 5),
    ],
)
def test_codes_are_groups(name, values):
    assert role(name, values) == "dimension"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("bikes_station", STATIONS * 5),
        ("km to station", STATIONS * 5),
        ("price_zone", STATIONS * 5),
        ("Preis", [129, 149, 199, 249, 299, 399, 499] * 5),
        ("systolic", [101, 102, *[110, 114, 118, 121, 125, 133] * 6]),
    ],
)
def test_figures_that_repeat_are_averaged(name, values):
    assert role(name, values) == "average"
