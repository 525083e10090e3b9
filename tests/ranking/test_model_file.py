from dataclasses import replace
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pytest
from safetensors.numpy import save_file

from insightrank import InputError
from insightrank.ranking.model_file import load_ranker, save_ranker
from insightrank.ranking.models.context import WAVES


@pytest.mark.parametrize("name", ["context", "tar"])
def test_a_saved_ranker_scores_as_before(corpus, trained, tmp_path, name):
    ranker, features = trained(name=name)[0], corpus[0].features.slice(0, 50)
    save_ranker(ranker, tmp_path / "model")
    loaded = load_ranker(tmp_path / "model")
    assert np.array_equal(
        loaded.probability(loaded.score(features)), ranker.probability(ranker.score(features))
    )
    assert (loaded.model.settings, loaded.kinds) == (ranker.model.settings, ("filing",))
    assert loaded.reference.distributions == ranker.reference.distributions


def test_damaged_and_foreign_files_are_refused(trained, tmp_path):
    path = tmp_path / "model"
    save_ranker(trained(name="context")[0], path)
    whole = path.read_bytes()
    for content in (
        b"",
        b"not a model",
        whole[: len(whole) // 2],
        whole.replace(b".read.", b".reed."),
    ):
        path.write_bytes(content)
        with pytest.raises(InputError, match="damaged"):
            load_ranker(path)
    save_file({"weights": np.zeros(2)}, path)
    with pytest.raises(InputError, match="not a model that the train stage wrote"):
        load_ranker(path)
    with pytest.raises(InputError, match="no model file"):
        load_ranker(tmp_path / "absent")


@pytest.mark.parametrize(("version", "remedy"), [(99, "upgrade"), (1, "train it again")])
def test_another_format_is_refused_with_its_remedy(tmp_path, version, remedy):
    metadata = {"insightrank": orjson.dumps({"format_version": version}).decode()}
    save_file({"weights": np.zeros(2)}, tmp_path / "model", metadata)
    with pytest.raises(InputError, match=f"format version {version}.*{remedy}"):
        load_ranker(tmp_path / "model")


def test_a_file_of_format_2_opens_and_scores_as_it_did():
    """The stored file is a miniature context ranker. It is never regenerated: users' files are not either."""
    ranker = load_ranker(Path(__file__).with_name("format-2.safetensors"))
    fixed = {name: [0, 1, 2] for name in [*ranker.encoder.numbers, "row", "column", "block", "figure"]}
    fixed |= {name: ["net sales", "cash", ""] for name in ranker.encoder.texts}
    fixed |= {"table": [0] * 3, "type": ["change", "trend", "outstanding"], "series": [[0.5] * 8] * 3}
    assert ranker.probability(ranker.score(pa.table(fixed))).tolist() == pytest.approx(
        [0.1448, 0.6238, 0.6339], abs=1e-4
    )


def test_a_feature_that_is_no_longer_made_counts_for_nothing(corpus, trained):
    ranker, features = trained(name="context")[0], corpus[0].features.slice(0, 50)
    weight = ranker.weights["numbers.weight"].copy()
    weight.reshape(len(weight), -1, WAVES)[:, ranker.encoder.numbers.index("size")] = 0
    deaf = replace(ranker, weights=ranker.weights | {"numbers.weight": weight})
    without = ranker.score(features.drop_columns("size"))
    assert without == pytest.approx(deaf.score(features), abs=1e-5)
    assert without != pytest.approx(ranker.score(features), abs=1e-5)
