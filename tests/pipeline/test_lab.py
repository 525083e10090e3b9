import pandas as pd
import pytest

from experiments import lab


@pytest.fixture
def open_lab(tmp_path, monkeypatch):
    """(a function that opens a lab, the names of the experiments that DVC is asked to run)."""
    (tmp_path / "sec").mkdir()
    (tmp_path / "params.yaml").touch()
    asked = []

    def call(self, *command):
        if command[0] == "dvc":
            asked.append(command[command.index("--name") + 1])
            metrics = self.folder / "metrics/sec"
            metrics.mkdir(parents=True, exist_ok=True)
            pd.DataFrame({"P@1": [1.0]}).to_parquet(metrics / "by_table.parquet")
            for name in ("quality.json", "details.json"):
                (metrics / name).write_text(f'{{"run": {len(asked)}}}')

    monkeypatch.setattr(lab, "ROOT", tmp_path)
    monkeypatch.setattr(lab, "COPIED", ())
    monkeypatch.setattr(lab.Lab, "_call", call)
    return lambda resume=False: lab.Lab("own", tmp_path, tmp_path / "params.yaml", resume), asked


def test_an_experiment_that_two_tables_need_runs_once(open_lab):
    opened, asked = open_lab[0](), open_lab[1]
    runs = [opened.run(name, "sec").details["run"] for name in ("first", "second", "first")]
    assert (runs, asked) == ([1, 2, 1], ["first", "second"])


@pytest.mark.parametrize(("resume", "run"), [(True, 1), (False, 2)])
def test_only_a_resumed_lab_keeps_earlier_results(open_lab, resume, run):
    open_lab[0]().run("first", "sec")
    assert open_lab[0](resume).run("first", "sec").details["run"] == run
