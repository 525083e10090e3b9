"""The benchmark's own scoring."""

from benchmarks.answer_key import judge, match, strip_tags, tagged_facts
from insightrank.read.files import read_bytes

CONTEXT = """<div><ix:header><xbrli:context id="y"><xbrli:startDate>2023-01-01</xbrli:startDate>
<xbrli:endDate>2023-12-31</xbrli:endDate></xbrli:context></ix:header></div>"""


def test_each_tag_is_matched_to_its_own_cell(page, table):
    tag = '<ix:nonFraction contextRef="y" scale="6">1,200</ix:nonFraction>'
    html = table(
        "(in millions) | 2023 | 2022", f"Sales | ({tag}) | {tag}", f"Costs of {tag} this year | 5 | 6"
    )
    data = page(CONTEXT, html)
    facts = tagged_facts(data)
    assert b"ix:" not in strip_tags(data)
    assert [(fact.negative, fact.alone) for fact in facts] == [(True, True), (False, True), (False, False)]
    cells = next(read_bytes(strip_tags(data), "a.htm")).cells.to_pylist()
    verdicts = [judge(fact, cell) for fact, cell in match(facts, cells)]
    assert all(verdicts[0].values())
    assert (verdicts[1]["size"], verdicts[1]["period"], verdicts[2]["found"]) == (True, False, False)
