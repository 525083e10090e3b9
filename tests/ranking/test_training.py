import gc
import weakref
from functools import partial

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from insightrank import InputError
from insightrank.ranking.batches import equal_runs, list_starts, padded_lists, whole_units
from insightrank.ranking.model_file import load_ranker, save_ranker
from insightrank.ranking.models import registry
from insightrank.ranking.models.layers import linear, linear_weights
from insightrank.ranking.models.model import Model
from insightrank.ranking.settings import Schedule
from insightrank.ranking.training.devices import choose_device, has_kernels
from insightrank.ranking.training.replay import Replay
from insightrank.ranking.training.trainer import VALIDATION_METRIC, train

CPU = torch.device("cpu")
MODELS = ["context", "tar"]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.mark.parametrize("name", MODELS)
def test_a_seed_repeats_and_each_switch_changes_the_scores(corpus, trainer, trained, name):
    features = corpus[0].features.slice(0, 40)
    scores = trained(name=name)[0].score(features)
    again, _ = train(trainer(name=name), corpus[1], report=lambda line: None)
    assert np.array_equal(again.score(features), scores)
    for change in ({"seed": 1}, {"cnn": False}, {"semantics": False}, {"memory": False}):
        assert not np.allclose(trained(name=name, **change)[0].score(features), scores)


@pytest.mark.parametrize("name", MODELS)
def test_the_best_epoch_is_kept_and_beats_an_untrained_model(corpus, trainer, name):
    own = trainer(name=name)
    untrained = own.validate()[VALIDATION_METRIC]
    _, curve = train(own, corpus[1], report=lambda line: None)
    assert own.validate()[VALIDATION_METRIC] == curve[VALIDATION_METRIC].max() > untrained + 0.1


@pytest.mark.parametrize("name", MODELS)
def test_a_document_scores_the_same_alone_as_in_its_corpus(corpus, trainer, name):
    examples, own = corpus[0], trainer(name=name)
    ranker, _ = train(own, corpus[1], report=lambda line: None)
    alone = examples.documents == 9
    together = own.scores(np.ones_like(alone))
    assert ranker.score(examples.features.filter(alone)) == pytest.approx(together[alone], abs=1e-5)


@pytest.mark.parametrize("memory", [True, False])
def test_only_with_memory_does_a_score_depend_on_other_insights(corpus, trained, memory):
    ranker, features = trained(name="context", memory=memory)[0], corpus[0].features.slice(0, 40)
    is_same = ranker.score(features)[0] == pytest.approx(ranker.score(features.slice(0, 1))[0], abs=1e-5)
    assert is_same is not memory


def test_the_loss_compiles_to_one_graph_so_it_never_waits_for_the_device(trainer):
    own, rows = trainer(name="context"), torch.arange(50)
    losses = []
    for loss in (torch.compile(own.loss, fullgraph=True, backend="eager"), own.loss):
        torch.manual_seed(0)
        losses.append(loss(rows).item())
    assert losses[0] == pytest.approx(losses[1])


@needs_gpu
@pytest.mark.parametrize("name", MODELS)
def test_a_model_trained_on_a_gpu_learns_and_scores_the_same_on_a_cpu(corpus, trainer, tmp_path, name):
    own, features = trainer(name=name, device="cuda"), corpus[0].features.slice(0, 100)
    untrained = own.validate()[VALIDATION_METRIC]
    ranker, curve = train(own, corpus[1], report=lambda line: None)
    assert curve[VALIDATION_METRIC].max() > untrained + 0.1
    save_ranker(ranker, tmp_path / "model")
    assert load_ranker(tmp_path / "model").score(features) == pytest.approx(ranker.score(features), abs=1e-4)


@needs_gpu
def test_a_replayed_step_reads_each_new_batch():
    total = torch.zeros((), device="cuda")
    step = partial(Replay(), lambda rows: total.add_(rows.sum()) * 1)
    sums = [step(torch.full((2,), float(number), device="cuda")) for number in range(7)]
    assert torch.stack(sums).tolist() == [0, 2, 6, 12, 20, 30, 42]


def test_asking_for_an_absent_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert choose_device("auto") == CPU
    with pytest.raises(InputError, match="no CUDA device"):
        choose_device("cuda")


def test_a_long_table_is_cut_into_even_pieces():
    assert list_starts(np.repeat([0, 1, 2], [2, 9, 4]), longest=4).tolist() == [0, 2, 5, 8, 11, 15]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(1, 12), min_size=1, max_size=20), st.integers(1, 40))
def test_batches_hold_every_table_once_and_whole(lengths, size):
    tables = np.repeat(np.arange(len(lengths)), lengths)
    batches = padded_lists(np.arange(len(tables)), tables, size, np.random.default_rng(0))
    lists = sorted(own[own >= 0].tolist() for batch in batches for own in batch)
    assert lists == [np.flatnonzero(tables == table).tolist() for table in range(len(lengths))]
    assert all(len(batch) == 1 or batch.size <= size for batch in batches)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(0, 5), min_size=1, max_size=60), st.integers(1, 40))
def test_runs_have_one_shape_and_hold_every_row(units, size):
    runs = equal_runs(np.arange(len(units)), np.array(units), size, np.random.default_rng(0))
    assert {len(run) for run in runs} == {size}
    assert np.unique(runs).tolist() == list(range(len(units)))
    assert len(runs) * size < len(units) + size


def test_scoring_never_splits_a_document():
    units = np.repeat([3, 1, 2, 0], [1500, 5000, 700, 900])
    batches = whole_units(np.arange(len(units)), units)
    assert [np.unique(units[batch]).tolist() for batch in batches] == [[0, 1], [2], [3]]
    assert sum(map(len, batches)) == len(units)


@pytest.mark.parametrize(
    ("card", "built", "runs"),
    [
        ((7, 0), "sm_75 sm_80 sm_120 compute_120", False),
        ((8, 9), "sm_75 sm_86", True),
        ((9, 0), "sm_75 sm_86", False),
        ((9, 0), "sm_86 compute_86", True),
        ((10, 3), "sm_100a", False),
        ((9, 4), "gfx942", True),
    ],
)
def test_auto_takes_only_a_card_that_torch_has_kernels_for(monkeypatch, card, built, runs):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda: card)
    monkeypatch.setattr(torch.cuda, "get_arch_list", built.split)
    assert has_kernels(card, built.split()) is runs
    assert choose_device("auto").type == ("cuda" if runs else "cpu")


def test_a_trainer_is_freed_without_the_cycle_collector(trainer):
    trainer(name="context")  # torch's first optimiser imports modules, whose frames hold their caller
    gc.disable()
    try:
        own = trainer(name="context")
        list(own.steps(0))
        alive = weakref.ref(own)
        del own
        assert alive() is None
    finally:
        gc.enable()


def test_tar_is_validated_with_the_memory_that_it_is_tested_with(corpus, trainer):
    examples, own = corpus[0], trainer(name="tar")
    whole = own.scores(examples.validation)[examples.primary[examples.validation]]
    assert own.scores(examples.validation & examples.primary) == pytest.approx(whole, abs=1e-6)


def test_training_stops_when_validation_has_not_improved_for_its_patience(corpus, trainer):
    own = trainer(name="tar", schedule=Schedule(60, 64, 0.01, patience=2))
    _, curve = train(own, corpus[1], report=lambda line: None)
    assert len(curve) == curve[VALIDATION_METRIC].argmax() + 3 < 60


class Logistic(Model):
    def weights(self, encoder):
        return linear_weights("score", len(encoder.numbers), 1)

    def scores(self, weights, batch, ops):
        levels = ops.xp.asarray(batch.levels, dtype=ops.xp.float32)
        return linear(weights, "score", levels / 128 - 0.5, ops)[:, 0]


def test_a_new_model_is_one_class_and_one_line(corpus, trainer, monkeypatch, tmp_path):
    monkeypatch.setitem(registry.MODELS, "logistic", Logistic)
    own = trainer(name="logistic", schedule=Logistic.schedule)
    untrained = own.validate()[VALIDATION_METRIC]
    ranker, curve = train(own, corpus[1], report=lambda line: None)
    assert curve[VALIDATION_METRIC].max() > untrained + 0.1
    save_ranker(ranker, tmp_path / "model")
    first = corpus[0].documents == 0
    scores = load_ranker(tmp_path / "model").score(corpus[0].features.filter(first))
    assert scores == pytest.approx(own.scores(first), abs=1e-5)
