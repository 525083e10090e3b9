import shutil
from pathlib import Path

import pytest

from insightrank.cli.app import main

RAW = Path(__file__).parents[2] / "data/raw"


@pytest.fixture
def run(monkeypatch, capfd, tmp_path):
    """Runs `insightrank` beside a filing, a report and a table. Returns (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(RAW / "sec/alderquist-instruments/10-K_2023-12-31.htm", "filing.htm")
    shutil.copy(RAW / "reports/report-01.html", "report.html")
    shutil.copy(RAW / "triples/stadiums.csv", "stadiums.csv")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["insightrank", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capfd.readouterr())

    return run
