"""What the plain facts of a table are made from."""

from collections.abc import Sequence
from dataclasses import dataclass

from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import Scope, Stated
from insightrank.insights.search.phrases import Phrases
from insightrank.insights.search.scopes import named_scope
from insightrank.parse.dates import MONTHS_IN
from insightrank.read.records.table import Dimension, Measure, Records
from insightrank.stats.contrast import Floats

Fixed = list[tuple[Dimension, int]]


@dataclass(frozen=True)
class Facts:
    records: Records
    phrases: Phrases
    fixed: Fixed  # the kind that all these records are of

    def scope(self, measure: Measure, aggregated: bool, fixed: Sequence[tuple[Dimension, int]] = ()) -> Scope:
        return named_scope(self.phrases, measure, [*self.fixed, *fixed], aggregated)

    def fact(
        self,
        scope: Scope,
        text: str,
        labels: Sequence[str],
        values: Floats | Sequence[float],
        focus: int,
        story: tuple,
        period: int | None = None,
        beside: int | None = None,
    ) -> Finding:
        """`text`, with the figures that go with it. It is about `values[focus]`, in `period` if in one.

        A fact in time sets that value against `values[beside]`, which is itself where it stands alone.
        """
        time = self.records.time
        end = time.ends[period] if time and period is not None else None
        months = MONTHS_IN.get(time.grain) if time and end else None
        panel = Stated.of(self.records.table, scope, labels, values, end, months)
        stated = () if beside is None else tuple(sorted({beside, focus}))
        point = panel.values[0, focus]
        return Finding("overview", panel, 0, focus, scope, point, 1.0, text, (), story=story, stated=stated)
