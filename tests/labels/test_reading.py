"""How a sentence's figures, roles, years and words are read."""

import pytest

from insightrank.labels.naming import coverage, header_of, is_generic, terms
from insightrank.labels.sentence import Sentence
from insightrank.parse.quoted_figures import find_figures


@pytest.mark.parametrize(
    ("text", "value", "step", "digits", "unit"),
    [
        ("$2.44 billion", 2.44e9, 1e7, 3, "money"),
        ("a loss of $(26.2) million", 26.2e6, 1e5, 3, "money"),
        ("€1.5bn", 1.5e9, 1e8, 2, "money"),
        ("$450,000", 450_000, 1e4, 2, "money"),
        ("$450", 450, 1, 3, "money"),
        ("$2017", 2017, 1, 4, "money"),
        ("$.65 a share", 0.65, 0.01, 2, "money"),
        ("12 cents", 0.12, 0.01, 2, "money"),
        ("3 per cent", 3, 1, 1, "percent"),
        ("(4.50)%", 4.5, 0.01, 3, "percent"),
        ("40 basis points", 0.4, 0.01, 2, "points"),
        ("a 0.6-percentage-point fall", 0.6, 0.1, 1, "points"),
        ("1,204 employees.", 1204, 1, 4, "plain"),
        ("248 days", 248, 1, 3, "plain"),
    ],
)
def test_a_figure_and_its_precision(text, value, step, digits, unit):
    [figure] = find_figures(text)
    assert figure[2:6] == (pytest.approx(value), pytest.approx(step), digits, unit)


@pytest.mark.parametrize(
    "text",
    [
        "in 2017",
        "december 31, 2017",
        "on june 30",
        "note 12",
        "form 10-k",
        "covid-19",
        "12 months",
        "aged 15 to 17",
        "$0",
    ],
)
def test_what_is_no_figure(text):
    assert find_figures(text) == []


def settings(text):
    sentence = Sentence(text, 0)
    return [sentence.setting(place) for place in range(len(sentence.figures))]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Sales rose by about $5, or 4%, to $130 from $125.", "change change level earlier"),
        ("Sales were $130, compared with $125, a 4% increase.", "level earlier change"),
        ("There were increases of $3 and $4 in rent and fuel.", "change change"),
        ("Sales of $130 increased 4%.", "level change"),
    ],
)
def test_roles(text, roles):
    assert [setting.role for setting in settings(text)] == roles.split()


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("Rent was $5 in fiscal 2017 and $4 for the year ended June 30, 2016.", ["2017", "2016"]),
        ("In 2016 and 2017, rent was $4 and $5, respectively.", ["2016", "2017"]),
        ("Rent rose $5 compared to 2016.", [None]),
    ],
)
def test_each_figures_year(text, years):
    assert [setting.year for setting in settings(text)] == years


def test_a_sentences_periods():
    assert Sentence("Down 3% from 2016.", 0).years == {"2016", "2017"}
    assert Sentence("In 2017 we sold notes due July 2031.", 0).years == {"2017"}
    assert Sentence("For the three and nine months ended May 31", 0).months == {3, 9}


def test_each_figures_clause():
    rent, fuel = settings("We paid $3 million for rent, $4 million for fuel, due to prices.")
    assert (rent.terms & {"rent", "fuel", "price"}, fuel.terms & {"rent", "fuel", "price"}) == (
        {"rent"},
        {"fuel"},
    )


def test_forecasts_and_explanations():
    assert Sentence("We expect to pay $3.", 0).looks_ahead
    assert Sentence("It rose, due mostly to fuel.", 0).explains
    assert not Sentence("It was $3.", 0).explains


def test_terms_merge_forms_synonyms_and_acronyms():
    assert terms("the inventories, taxes, operations, sales, r&d") == terms(
        "inventory tax operating revenue research development"
    )


def test_a_headers_qualifiers_and_dates_hardly_count():
    header = header_of("Receivables (Note 3), net of allowance for doubtful accounts at December 31")
    assert coverage(header, terms("receivables")) > 0.75


@pytest.mark.parametrize("label", ["", "Total", "Other, net", "Balance at end of year", "Ending balance"])
def test_generic_headers(label):
    assert is_generic(header_of(label))
