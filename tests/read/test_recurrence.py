import numpy as np
import pytest

from insightrank.read.layout.recurring_scales import settle_scales


@pytest.mark.parametrize(("stated_amounts", "kept"), [(2, True), (40, False)])
def test_one_small_table_does_not_overrule_the_scale_of_every_page(stated_amounts, kept):
    table = np.repeat([0, 1], [stated_amounts, 100])
    printed = np.where(table == 0, 15.0, 22_595.0)
    scale = settle_scales(table, printed, np.full(len(table), 1e6), table >= 0, np.array([True, False]))
    assert (scale[-1] == 1e6) == kept
