"""What a process has read before changes nothing."""

from insightrank.document import Grid
from insightrank.parse.scales import parse_scale
from insightrank.read.layout.cells import lay_out
from insightrank.read.layout.headers import parse_header

NOTE = "(In millions)"


def stated():
    rows = [["", "2023", "Deductions"], ["", NOTE, NOTE], ["Allowance", "$158", "$94"]]
    return lay_out([Grid.from_text(rows, header_rows=2)], None, None, None, True).figures.is_stated.tolist()


def test_a_remembered_header_has_the_scale_of_one_that_is_read_anew():
    first = stated()
    parse_header.cache_clear()
    parse_header(("2023", NOTE))
    parse_scale.cache_clear()
    assert stated() == first
