from collections import Counter
from typing import NamedTuple

import numpy as np

from insightrank.brief.stories import Story


class Candidate(NamedTuple):
    lead_story: Story
    group: list[Story]
    is_unclear: bool


def by_hand(candidates, weights):
    scores = np.array(
        [
            o.lead_story.weight * max(s.likelihood for s in o.group) * (0.1 if o.is_unclear else 1)
            for o in candidates
        ]
    )
    better = Counter()
    for i in np.argsort(-scores, kind="stable"):
        t = candidates[i].lead_story.table
        scores[i] *= 0.88 ** min(better[t], 4)
        better[t] += 1
    return scores


def shipped_order():
    return by_hand
