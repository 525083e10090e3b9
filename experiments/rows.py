"""Train the row model on filers' own XBRL tags, and put it in the package.

    python -m experiments.rows FOLDER

It learns from the tuning half of the companies alone, so that `benchmarks.answer_key` can score the other.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import save_file
from torch.nn import functional

from benchmarks.answer_key import filings
from insightrank.document import Tag
from insightrank.finance.lines import LINES, is_standard, line_of
from insightrank.finance.row_model import BUCKETS, OUTPUTS, SHIPPED, TIMES, Inputs, bags, split_words
from insightrank.finance.statements import KINDS as STATEMENTS
from insightrank.read.accounts.learned import TRAIT_SIZE, has_open_scale, model_inputs
from insightrank.read.accounts.tags import kind_of_tag
from insightrank.read.layout.cells import LaidOut, lay_out
from insightrank.read.layout.fiscal import is_near
from insightrank.read.layout.recurring_scales import settle_scales
from insightrank.read.layout.timing import Readings
from insightrank.read.printed.load import read_pages
from stages.shared.command import run

WIDTH, HIDDEN = 32, 80
LEAST_COMPANIES = 3  # that use a word; rarer ones are mostly names
EPOCHS, FILINGS_A_STEP, LEARNING_RATE, DECAY = 24, 2, 0.008, 0.1
WORD_DROPOUT, ROLE_DROPOUT = 0.1, 0.12
LABEL_ALONE = 0.12  # the share of cells that show only their label, beside some other cell's traits
UNLABELLED = -100


class Example(NamedTuple):
    """A filing's cells, and for each of OUTPUTS their classes."""

    company: str
    inputs: Inputs
    targets: np.ndarray


def example(company: str, laid_out: LaidOut) -> Example:
    tables, figures, calendar = laid_out
    assert figures is not None
    settle_scales(figures)
    targets = np.full((len(figures), len(OUTPUTS)), UNLABELLED)
    for place, (tag, column) in enumerate(zip(figures.tags, figures.column, strict=True)):
        if tag:
            targets[place] = _classes(tag, figures.columns[column].readings)
    targets[~has_open_scale(figures, tables), -1] = UNLABELLED
    return Example(company, model_inputs(figures, tables, calendar.annual), targets)


def _classes(tag: Tag, readings: Readings) -> list[int]:
    ends = [period.end for period in (readings.flow, readings.balance) if period.end]
    time = "neither" if ends and not any(is_near(end, tag.end) for end in ends) else TIMES[tag.months is None]
    line = line_of(tag.concept)
    of_line = LINES.index(line) if line else len(LINES) if is_standard(tag.concept) else UNLABELLED
    return [TIMES.index(time), kind_of_tag(tag), of_line, int(tag.scale <= 1)]


def examples(folder: Path) -> Iterator[Example]:
    for path in filings(folder, "tuning"):
        if b"<ix:header" in (data := path.read_bytes()):
            flow, cover = read_pages(data)
            laid_out = lay_out(flow.grids, flow.contexts, cover.period_end, cover.annual, True)
            if laid_out.figures and any(laid_out.figures.tags):
                yield example(path.parent.name, laid_out)


def fit(corpus: list[Example], path: Path) -> None:
    torch.manual_seed(0)
    used = {(own.company, word) for own in corpus for word in split_words(own.inputs.texts)}
    counts = Counter(word for _, word in used if word != b"|")
    words = [b"?", b"|", *sorted(word for word, count in counts.items() if count >= LEAST_COMPANIES)]
    vocabulary = {word: number for number, word in enumerate(words)}
    _, roles, _, traits = corpus[0].inputs
    shapes = {
        "words": (len(words) + BUCKETS, WIDTH),
        "roles": (sum(own.shape[1] for own in roles) * WIDTH, HIDDEN),
        "table": (WIDTH, HIDDEN),
        "traits": (traits.shape[1] * TRAIT_SIZE, HIDDEN),
        "output": (HIDDEN, sum(OUTPUTS.values())),
    }
    weights = {name: (0.05 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.AdamW(weights.values(), LEARNING_RATE, weight_decay=DECAY, fused=True)
    steps = EPOCHS * (len(corpus) // FILINGS_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    bagged = [[*map(torch.from_numpy, bags(own.inputs.texts, vocabulary))] for own in corpus]
    order = torch.cat([torch.randperm(len(corpus)) for _ in range(EPOCHS)])
    for batch in order.split(FILINGS_A_STEP)[:steps]:
        optimiser.zero_grad()
        for place in batch.tolist():
            _loss(weights, corpus[place], *bagged[place]).backward()
        optimiser.step()
        schedule.step()
    tensors = {name: own.detach().numpy().astype(np.float16) for name, own in weights.items()}
    save_file(tensors, path, {"vocabulary": b" ".join(words).decode()})


def _loss(
    weights: dict[str, torch.Tensor], own: Example, rows: torch.Tensor, starts: torch.Tensor
) -> torch.Tensor:
    """`RowModel.predict` in torch, on the tagged cells, with words and whole roles hidden at random."""
    _, by_place, places, _ = own.inputs
    roles = torch.from_numpy(np.hstack([texts[place] for texts, place in zip(by_place, places, strict=True)]))
    traits, table = torch.from_numpy(own.inputs.traits), torch.from_numpy(places[-1])
    tagged = torch.from_numpy(own.targets[:, 0] != UNLABELLED)
    kept = functional.dropout(torch.ones(rows.numel()), WORD_DROPOUT)
    texts = functional.embedding_bag(
        rows.ravel(), weights["words"], 2 * starts, mode="sum", per_sample_weights=kept
    )
    texts = texts / torch.diff(starts, append=torch.tensor([len(rows)])).sqrt()[:, None]
    _, table, sizes = table.unique_consecutive(return_inverse=True, return_counts=True)
    labels = functional.embedding_bag(roles[:, 0], texts, sizes.cumsum(0) - sizes, mode="mean")
    shown = torch.rand(int(tagged.sum()), roles.shape[1]) > ROLE_DROPOUT
    traits = traits[tagged]
    # In a cash flow statement, "Inventories" is a flow only by its place.
    alone = (torch.rand(len(shown), 1) < LABEL_ALONE) & (traits[:, :1] % 8 != 1 + STATEMENTS.index("cash"))
    shown &= ~alone
    shown[:, 0] = True
    hidden = functional.embedding(roles[tagged] * shown, texts).flatten(1) @ weights["roles"]
    hidden = hidden + functional.embedding(table[tagged], labels @ weights["table"]) * ~alone
    traits = torch.where(
        alone & (torch.rand(traits.shape) < 0.7), traits[torch.randperm(len(traits))], traits
    )
    hidden = (
        hidden + torch.zeros(len(hidden), len(weights["traits"])).scatter_(1, traits, 1) @ weights["traits"]
    )
    scores = (hidden.relu() @ weights["output"]).split(list(OUTPUTS.values()), dim=1)
    targets = torch.from_numpy(own.targets)[tagged].T
    losses = [functional.cross_entropy(*pair, reduction="sum") for pair in zip(scores, targets, strict=True)]
    return (
        torch.stack(losses).sum() / len(hidden) ** 0.5
    )  # so that a long filing counts more, but not in full


def rows(folder: Path) -> None:
    fit(list(examples(folder)), SHIPPED)


if __name__ == "__main__":
    run(rows)
