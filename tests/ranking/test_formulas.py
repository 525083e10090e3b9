"""The paper's equations 4 to 11, and the context ranker's losses, each against a worked answer."""

from math import e, log, tanh

import numpy as np
import pytest
import torch

from insightrank.ranking.arrays import NUMPY
from insightrank.ranking.encoding import Batch
from insightrank.ranking.levels import ABSENT
from insightrank.ranking.losses import draw_peers, log_loss, pair_gaps, pair_loss, squared_error, top_loss
from insightrank.ranking.models.context import WAVE_HEIGHT, attend, top_gains, waves
from insightrank.ranking.models.layers import CHANNELS, subspace_cnn
from insightrank.ranking.models.tar import embed, read_memory
from insightrank.ranking.training.tensors import TorchOps
from insightrank.ranking.training.trainer import fit_calibration

TORCH = TorchOps(torch.device("cpu"), training=False)
T = torch.tensor
SOME = T([[True, True, False]])
PARTNERS = T([[1], [0], [3], [2]])


@pytest.fixture(params=[NUMPY, TORCH], ids=["numpy", "torch"])
def ops(request):
    return request.param


def test_equation_4_convolves_the_values(ops):
    filters, project = np.zeros((CHANNELS, 3)), np.zeros((2, 2 * CHANNELS))
    filters[0] = [-1, 0, 1]
    project[0, 0] = project[1, CHANNELS] = 1
    given = {"filters.weight": filters, "filters.bias": np.full(CHANNELS, 0.1)}
    given |= {"project.weight": project, "project.bias": np.zeros(2)}
    weights = {f"subspace.{name}": ops.asarray(own) for name, own in given.items()}
    series = ops.asarray(np.array([0.1, 0.2, 0.5, 1.0]))
    assert subspace_cnn(weights, series, ops).tolist() == pytest.approx([tanh(0.5), tanh(0.9)])


def test_equations_5_to_7_sum_the_features():
    weights = {"significance.weight": T([[2.0], [0], [0], [0]]), "significance.bias": torch.zeros(4)}
    batch = Batch(T([[True]]), T([[1]]), T([[0.25]]), None, None, None, {"header": T([[[2, 3, 3, 0]]])})
    assert embed(weights | {"words.weight": torch.eye(4)}, batch, TORCH)[1].tolist() == [[[0.5, 1, 1, 2]]]


def test_equations_9_and_10_read_the_memory_and_ignore_padding():
    keys, values = T([[[1.0, 0], [0, 1], [9, 9]]]), T([[[10.0], [20], [1000]]])
    own = e / (e + 1)
    read = read_memory(keys, values, SOME, TORCH)[0, :2, 0]
    assert read.tolist() == pytest.approx([10 * own + 20 * (1 - own), 20 * own + 10 * (1 - own)])


def test_the_memory_ties_insights_with_the_same_header():
    assert read_memory(torch.ones(1, 3, 2), T([[[10.0], [20], [0]]]), SOME, TORCH)[0, :2, 0].tolist() == [
        15,
        15,
    ]


def test_equation_11_sums_over_a_table():
    assert squared_error(T([[0.5, 0.0, 99]]), T([[1.0, 0.2, 0]]), SOME).item() == pytest.approx(
        (0.25 + 0.04) / 2
    )


def test_log_loss_sums_over_members_and_insights():
    loss = log_loss(T([[0.0, log(3)], [0, 0]]), T([0.0, 1]), TORCH)
    assert loss.item() == pytest.approx(3 * log(2) + log(4 / 3))


def test_pair_loss_counts_only_peers_of_less_gain():
    peers = T([[1, 2], [0, 2], [0, 1]])
    loss = pair_loss(
        T([[log(3), 0, log(3)]]), pair_gaps(T([1.0, 0, 0.5]), peers), peers, T([4.0, 9, 2]), TORCH
    )
    assert loss.item() == pytest.approx(4 * (log(4 / 3) + log(2) / 2) / 2 + 2 * (log(4 / 3) / 2) / 2)


def test_top_loss_is_the_log_of_each_lists_chance_of_a_hit():
    logits, gains = T([[log(2), 0, 0, 5, 0, log(3), 0]]), T([1.0, 1, 0, 0, 0, 0, 1])
    assert top_loss(logits, gains, T([0, 0, 0, 3, 3, 5, 5]), TORCH).item() == pytest.approx(
        log(4 / 3) + log(4)
    )


@pytest.mark.parametrize(
    "loss",
    [
        lambda logits, gains: pair_loss(logits, pair_gaps(gains, PARTNERS), PARTNERS, torch.ones(4), TORCH),
        lambda logits, gains: top_loss(logits, gains, T([0, 0, 2, 2]), TORCH),
    ],
)
def test_losses_of_order_survive_extreme_scores_and_ignore_lists_with_no_gain(loss):
    logits = T([[-1e4, 1e4, 1, 2]], requires_grad=True)
    value = loss(logits, T([1.0, 0, 0, 0]))
    value.backward()
    assert 20 < value.item() < float("inf")
    assert logits.grad.isfinite().all()
    assert not logits.grad[0, 2:].any()


def test_gains_keep_whole_labels_and_part_close_similarities():
    gains = top_gains(np.array([1, 0, 1, 1, 1, 0.5, 0.48, 0.1]), np.array([0, 0, 0, 1, 1, 2, 2, 2]))
    assert gains.tolist() == pytest.approx([1, 0, 1, 0, 0, 1, 1 / e, 0])


def test_a_numbers_waves_are_cosines_of_its_quantile(ops):
    low, high, absent = waves(ops.asarray(np.array([0, 127, ABSENT], np.uint8)), ops) / WAVE_HEIGHT
    assert absent.tolist() == [0, 0, 0, 0]
    assert low.tolist() == pytest.approx([1, 2**-0.5, 3**-0.5, 0.5], abs=0.01)
    assert (high / low).tolist() == pytest.approx([-1, 1, -1, 1], abs=1e-4)


def test_attention_reads_a_softmax_weighted_mean_of_each_group(ops):
    merge = np.array([[[0.0], [1], [0], [0]]])  # only the second relation
    given = {"keys.weight": np.full((1, 1, 1), log(3)), "merge.weight": merge}
    given |= dict.fromkeys(["keys.bias", "merge.bias"], np.zeros((1, 1, 1)))
    weights = {f"attend.{name}": ops.asarray(own) for name, own in given.items()}
    relations = ops.asarray(np.array([[0, 7, 0, 0], [0, 9, 0, 0], [0, 7, 0, 0]]))
    read = attend(weights, ops.asarray(np.array([[[1.0], [5], [0]]])), relations, ops)
    assert read.flatten().tolist() == pytest.approx([0.75, 5, 0.75])


@pytest.mark.parametrize("name", ["gelu", "softplus", "softmax", "normalise"])
def test_numpy_agrees_with_torch(name):
    values = np.linspace(-60, 60, 2400, dtype=np.float32).reshape(-1, 8)
    ours = getattr(NUMPY, name)(values)
    assert ours.dtype == np.float32
    assert ours == pytest.approx(getattr(TORCH, name)(T(values)).numpy(), abs=1e-4)


def test_peers_are_drawn_evenly_from_an_insights_own_group():
    peers, sizes = draw_peers(TORCH.group_codes(T([8, 3, 8, 3, 3, 5])), 6, TORCH)
    assert sizes.tolist() == [2, 3, 2, 3, 3, 1]
    assert peers.sort().values[[0, 1, 5]].tolist() == [[0, 0, 0, 2, 2, 2], [1, 1, 3, 3, 4, 4], [5] * 6]


def test_calibration_recovers_the_true_line():
    logits = np.linspace(-6, 6, 200)
    assert fit_calibration(logits, 1 / (1 + np.exp(1 - logits / 2))) == pytest.approx((0.5, -1), abs=0.01)
