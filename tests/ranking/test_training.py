import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from insightrank import InputError
from insightrank.ranking.batches import list_starts, make_batches
from insightrank.ranking.training import VALIDATION_METRIC, choose_device, train

CPU = torch.device("cpu")
MODELS = ["context", "tar"]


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
def test_a_tables_scores_do_not_depend_on_its_batch(corpus, trained, name):
    examples, (ranker, _) = corpus[0], trained(name=name)
    first = examples.features.filter(examples.tables < 100)
    first = first.drop_columns("figure").append_column("figure", [np.arange(len(first))])
    alone = first["table"].to_numpy() == 1
    assert ranker.score(first.filter(alone)) == pytest.approx(ranker.score(first)[alone], abs=1e-5)


@pytest.mark.parametrize("name", MODELS)
def test_the_loss_compiles_to_one_graph_so_it_never_waits_for_the_device(trainer, name):
    own = trainer(name=name)
    rows = torch.tensor([[0, 1, 2], [3, 4, -1]])
    compiled = torch.compile(own.loss, dynamic=True, fullgraph=True, backend="eager")
    losses = []
    for loss in (compiled, own.loss):
        torch.manual_seed(0)
        losses.append(loss(rows).item())
    assert losses[0] == pytest.approx(losses[1])


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
@pytest.mark.parametrize("name", MODELS)
def test_cpu_and_gpu_scores_agree(corpus, trained, name):
    ranker, features = trained(name=name)[0], corpus[0].features.slice(0, 100)
    on_cpu = ranker.score(features)
    ranker.network.cuda()
    on_gpu = ranker.score(features)
    ranker.network.cpu()
    assert on_gpu == pytest.approx(on_cpu, abs=1e-3)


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
    batches = make_batches(np.arange(len(tables)), tables, size, CPU, np.random.default_rng(0))
    lists = sorted(own[own >= 0].tolist() for batch in batches for own in batch)
    assert lists == [np.flatnonzero(tables == table).tolist() for table in range(len(lengths))]
    assert all(len(batch) == 1 or batch.numel() <= size for batch in batches)
