"""The patterns of printed tables: the types that are found in panels, such as outliers and cycles."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from insightrank.insights.search.finding import Finding
from insightrank.insights.search.hierarchy import Hierarchy
from insightrank.insights.search.merge import distinct, score
from insightrank.insights.search.printed_panels import printed_panels
from insightrank.insights.search.results import identity, shown_places
from insightrank.insights.timelines import Timelines
from insightrank.insights.types.insight_type import Candidate, Found, InsightType
from insightrank.insights.types.registry import find_in_panel, type_named


def with_patterns(found: list[Found], types: list[InsightType], timelines: Timelines) -> Iterator[Found]:
    """`found` and the patterns of `types`, each with its interest. That of a repeat is 0."""
    hierarchy, by_table = Hierarchy(timelines.cells), defaultdict[int, list[Finding]](list)
    for panel in printed_panels(hierarchy, timelines):
        by_table[panel.table] += find_in_panel(panel, types)
    drifting = set()  # the last cells of the series whose trend a pattern tells
    for table, findings in by_table.items():
        kept = set(map(identity, distinct(findings, hierarchy.height(table))))
        for finding in findings:
            kind, candidate, own_id = type_named(finding.type), _candidate(finding), identity(finding)
            if own_id in kept and kind.over_time and any(mark.drift for mark in finding.footprints):
                drifting.add(candidate.members[-1])
            yield Found(kind, candidate, score(finding) if own_id in kept else 0.0, own_id, finding.subject)
    impact = np.cbrt(hierarchy.impact).tolist()
    for own in found:
        candidate = own.candidate
        is_repeat = candidate.focus in drifting and not candidate.primary
        yield own._replace(interest=0.0 if is_repeat else impact[candidate.focus] * candidate.significance)


def _candidate(finding: Finding) -> Candidate:
    panel, places = finding.panel, shown_places(finding)
    assert panel.cells is not None
    cells, labels = panel.cells[finding.row], [panel.labels[place] for place in places]
    focus, point = int(cells[finding.focus]), float(finding.point)
    return Candidate(
        focus, False, cells[places].tolist(), labels, point, lambda: finding.description, finding.significance
    )
