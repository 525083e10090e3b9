"""The paper's equations 4 to 11, and the context ranker's losses, each against a worked answer."""

from math import e, log, tanh

import numpy as np
import pytest
import torch

from insightrank.ranking.context import NumberEmbedding
from insightrank.ranking.encoding import FIRST_WORD, Batch, Encoder
from insightrank.ranking.losses import log_loss, pair_loss, squared_error
from insightrank.ranking.settings import ModelSettings
from insightrank.ranking.subspace_cnn import SubspaceCnn
from insightrank.ranking.tar import Tar, read_memory
from insightrank.ranking.training import fit_calibration

T = torch.tensor
SOME = T([[True, True, False]])


def test_equation_4_convolves_the_values():
    cnn = SubspaceCnn(length=4, dimension=2).requires_grad_(False)
    for parameter in cnn.parameters():
        parameter.zero_()
    cnn.filters.weight[0], cnn.filters.bias[0] = T([-1.0, 0, 1]), 0.1
    cnn.project.weight[0, 0] = cnn.project.weight[1, cnn.filters.out_features] = 1
    assert cnn(T([0.1, 0.2, 0.5, 1.0])).tolist() == pytest.approx([tanh(0.5), tanh(0.9)])


def test_equations_5_to_7_sum_the_features():
    encoder = Encoder(["header"], ["total", "revenue"], [], np.empty(0))
    tar = Tar(ModelSettings("tar", cnn=False, memory=False, dimension=4), encoder).requires_grad_(False)
    tar.score = torch.nn.Identity()
    tar.significance.weight[:], tar.significance.bias[:] = T([[2.0], [0], [0], [0]]), 0
    tar.words.weight[[1, FIRST_WORD, FIRST_WORD + 1]] = torch.eye(4)[1:]
    header = T([[[FIRST_WORD, FIRST_WORD + 1, FIRST_WORD + 1, 0]]])
    batch = Batch(T([[True]]), T([[1]]), T([[0.25]]), None, None, None, {"header": header})
    assert tar(batch).tolist() == [[[0.5, 1, 1, 2]]]


def test_equations_9_and_10_read_the_memory_and_ignore_padding():
    keys, values = T([[[1.0, 0], [0, 1], [9, 9]]]), T([[[10.0], [20], [1000]]])
    own = e / (e + 1)
    read = read_memory(keys, values, SOME)[0, :2, 0]
    assert read.tolist() == pytest.approx([10 * own + 20 * (1 - own), 20 * own + 10 * (1 - own)])


def test_the_memory_ties_insights_with_the_same_header():
    assert read_memory(torch.ones(1, 3, 2), T([[[10.0], [20], [0]]]), SOME)[0, :2, 0].tolist() == [15, 15]


def test_equation_11_sums_over_a_table():
    assert squared_error(T([[0.5, 0.0, 99]]), T([[1.0, 0.2, 0]]), SOME).item() == pytest.approx(
        (0.25 + 0.04) / 2
    )


def test_log_loss():
    loss = log_loss(T([[0.0, log(3), 99]]), T([[0.0, 1, 0]]), T([[1, 5, 0]]))
    assert loss.item() == pytest.approx(log(2) + 5 * log(4 / 3))


def test_pair_loss():
    three_pairs = pair_loss(T([[log(3), 0, 0, log(3)]]), T([[1.0, 0, 0, 0]]), T([[True] * 4]))
    assert three_pairs.item() == pytest.approx(2 * (2 * log(4 / 3) + log(2)) / 3)
    assert pair_loss(T([[1.0, 2, 3]]), T([[0.0, 0, 1]]), SOME).item() == 0


@pytest.mark.parametrize("loss", [log_loss, pair_loss])
def test_losses_survive_extreme_scores_and_empty_lists(loss):
    logits = T([[-1e4, 1e4, 0], [1, 2, 3]], requires_grad=True)
    value = loss(logits, T([[1.0, 0, 0], [1, 0, 0]]), T([[True, True, False], [False] * 3]))
    value.backward()
    assert value.item() >= 1e4
    assert logits.grad.isfinite().all()
    assert not logits.grad[1].any()


def test_each_number_has_an_embedding_of_its_own_that_starts_with_its_quantile():
    vectors = NumberEmbedding(2)(T([[0, 127], [127, 127]], dtype=torch.uint8)).view(2, 2, -1)
    assert vectors[..., 0].flatten().tolist() == pytest.approx([-0.866, 0.866, 0.866, 0.866], abs=1e-3)
    assert vectors[0, 1].equal(vectors[1, 1])
    assert not vectors[1, 0].equal(vectors[1, 1])


def test_calibration_recovers_the_true_line():
    logits = np.linspace(-6, 6, 200)
    assert fit_calibration(logits, 1 / (1 + np.exp(1 - logits / 2))) == pytest.approx((0.5, -1), abs=0.01)
