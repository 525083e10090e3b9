import numpy as np
import orjson
import pytest
from safetensors.numpy import save_file

from insightrank import InputError
from insightrank.ranking.model_file import load_ranker, save_ranker


@pytest.mark.parametrize("name", ["context", "tar"])
def test_a_saved_ranker_scores_as_before(corpus, trained, tmp_path, name):
    ranker, features = trained(name=name)[0], corpus[0].features.slice(0, 50)
    save_ranker(ranker, tmp_path / "model")
    loaded = load_ranker(tmp_path / "model")
    assert np.array_equal(
        loaded.probability(loaded.score(features)), ranker.probability(ranker.score(features))
    )
    assert (loaded.settings, loaded.reference.laws) == (ranker.settings, ranker.reference.laws)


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


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    save_file(
        {"weights": np.zeros(2)},
        tmp_path / "model",
        {"insightrank": orjson.dumps({"format_version": 99}).decode()},
    )
    with pytest.raises(InputError, match=r"format version 99.*upgrade"):
        load_ranker(tmp_path / "model")
