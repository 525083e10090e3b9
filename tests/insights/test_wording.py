from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insightrank.finance.name import Name
from insightrank.insights import figure_words, wording
from insightrank.insights.period_words import When, period_ending


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (3.124e9, "USD", "$3.12 billion"),
        (1.615e9, "USD", "$1.62 billion"),
        (3.1e9, "USD", "$3.1 billion"),
        (11.986e9, "USD", "$12.0 billion"),
        (120e6, "EUR", "€120 million"),
        (999.99e6, "USD", "$1.00 billion"),
        (-512_000, "CAD", "-CAD 512,000"),
        (6.1, "USD/share", "$6.10 per share"),
        (0.0004, "USD/share", "$0.0004 per share"),
        (1250, "shares", "1,250 shares"),
        (-4.5, "percent", "-4.5%"),
        (13, None, "13"),
    ],
)
def test_figures(value, unit, text):
    assert figure_words.figure(value, unit) == text


def test_close_figures_get_the_digits_that_tell_them_apart():
    assert figure_words.figures(3.001e9, 3.002e9, "USD") == ("$3.001 billion", "$3.002 billion")


@pytest.mark.parametrize(
    ("period", "text"),
    [
        ((date(2023, 12, 31), 12), " in 2023"),
        ((date(2023, 6, 30), 6), " in the six months ended June 30, 2023"),
        ((date(2023, 6, 30), None), " at June 30, 2023"),
    ],
)
def test_periods(period, text):
    assert period_ending(*period).phrase == text


@pytest.mark.parametrize(
    ("name", "old", "new", "text"),
    [
        ("Sales", 80, 100, "Sales rose 25.0% to $100, from $80."),
        ("Sales", 0, 100, "Sales rose to $100, from $0."),
        ("Sales", 90_000, 4, "Sales fell more than 99.9% to $4, from $90,000."),
        (
            "(Loss) income from sales",
            5,
            -8,
            "(Loss) income from sales swung to a loss of $8, from a profit of $5.",
        ),
        ("Sales", 80, 80, "Sales held at $80."),
        ("iPhone sales", 2, 100, "iPhone sales rose by $98 to $100, from $2."),
        ("Net loss", 80, 100, "Net loss widened 25.0% to $100, from $80."),
        ("Net loss", -100, -80, "Net loss narrowed by $20 to $80, from $100."),
        ("Net income", -80, -100, "Net loss widened by $20 to $100, from $80."),
        ("Net (loss) income", 80, 100, "Net income rose 25.0% to $100, from $80."),
        ("Net income (loss)", -5, 8, "Net income (loss) swung to a profit of $8, from a loss of $5."),
        ("Gain (loss) on sale", 5, -8, "Gain (loss) on sale swung to a loss of $8, from a gain of $5."),
        ("Allowance for loan losses", 80, 100, "Allowance for loan losses rose 25.0% to $100, from $80."),
        (
            "Operating loss carryforwards",
            80,
            100,
            "Operating loss carryforwards rose 25.0% to $100, from $80.",
        ),
        ("(Benefit) provision for taxes", -5, -8, "Benefit for taxes rose by $3 to $8, from $5."),
        ("Purchases of land", -80, -100, "Purchases of land rose by $20 to $100, from $80."),
        ("Cash provided (used) by operations", -5, -8, "Cash used by operations rose by $3 to $8, from $5."),
        ("Cash flow from operations", -5, -8, "Cash outflow from operations rose by $3 to $8, from $5."),
        (
            "Cash used in operations",
            -5,
            8,
            "Cash used in operations swung to an inflow of $8, from an outflow of $5.",
        ),
        ("Operating (loss)", -8, -5, "Operating loss narrowed by $3 to $5, from $8."),
        ("Net profit/loss", -8, -5, "Net loss narrowed by $3 to $5, from $8."),
        ("Shares used in loss per share", 8, 10, "Shares used in loss per share rose 25.0% to $10, from $8."),
        ("Other, net", -5, -8, "Other, net came to -$8, against -$5."),
        ("Net loss by segment: Other", -5, -8, "Net loss by segment: Other came to -$8, against -$5."),
    ],
)
def test_changes(name, old, new, text):
    assert wording.change_sentence(Name(name), old, new, "USD", When(), When()) == text


def test_a_rate_moves_in_points():
    text = wording.change_sentence(Name("Gross margin"), 44.1, 45.3, "percent", When("2022"), When("2023"))
    assert text == "Gross margin rose 1.2 points to 45.3% in 2023, from 44.1% in 2022."


@pytest.mark.parametrize(
    ("day", "ending"), [(date(2022, 7, 3), "a year earlier."), (date(2023, 4, 2), "April 2, 2023.")]
)
def test_only_the_same_span_of_the_year_before_is_a_year_earlier(day, ending):
    before, after = (period_ending(end, 3) for end in (day, date(2023, 7, 2)))
    assert wording.change_sentence(Name("Sales"), 1, 2, None, before, after).endswith(ending)


@pytest.mark.parametrize(
    ("name", "values", "start"),
    [
        ("Sales", [1, 2, 3], "Sales rose in every period, from 1 in 2015 to 3 in 2017."),
        ("Sales", [3, 3, 1], "Sales fell, from 3"),
        ("Sales", [51, 49, 60], "Sales moved up and down"),
        ("Sales", [2, 2, 2], "Sales held at 2 from 2015 to 2017."),
        ("Net loss", [-1, -2, -3], "Net loss widened in every period, from 1"),
    ],
)
def test_trends(name, values, start):
    assert wording.trend_sentence(Name(name), values, None, When("2015"), When("2017")).startswith(start)


@pytest.mark.parametrize(
    ("place", "siblings", "standing"),
    [
        (1, 3, "highest"),
        (3, 3, "lowest"),
        (2, 3, "second highest"),
        (2, 2, "lower"),
        (22, 30, "22nd highest"),
    ],
)
def test_standings(place, siblings, standing):
    assert wording.standing(place, siblings) == standing


@settings(derandomize=True, max_examples=200)
@given(st.floats(-1e300, 1e300), st.floats(-1e300, 1e300), st.sampled_from(["USD", "percent", None]))
def test_no_change_is_told_with_an_infinity_or_the_wrong_direction(old, new, unit):
    words = wording.change_sentence(Name("Sales"), old, new, unit, When(), When()).replace("%", " ").split()
    assert not {"inf", "nan", "$inf"} & set(words)
    assert ("fell" if new > old else "rose") not in words
