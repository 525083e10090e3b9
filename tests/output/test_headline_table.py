import pytest

from insightrank.finance.signs import Reading
from insightrank.output.headline_table import compare


@pytest.mark.parametrize(
    ("old", "new", "change"), [(50e6, 1e4, "−>99.9%"), (500e6, 999.9e6, "+>99.9%"), (5e9, 5.001e9, "+<0.1%")]
)
def test_a_change_of_nearly_all_is_not_shown_as_nearly_none(old, new, change):
    assert compare(Reading("Revenue"), [old, new], "USD").change == change
