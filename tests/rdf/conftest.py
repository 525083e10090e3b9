import json
import sys
from typing import NamedTuple

import pytest

from insightrank.cli.app import main

POSTER_TABLE = """\
Team,Stadium,Capacity,Opened,City
Amsterdam Admirals,Amsterdam ArenA,"51,859",1996,"Amsterdam, The Netherlands"
Amsterdam Admirals,Olympisch Stadion,"31,600",1928,"Amsterdam, The Netherlands"
Barcelona Dragons,Mini Estadi,"15,276",1982,"Barcelona, Spain"
"""


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def entries(self):
        return json.loads(self.out)


@pytest.fixture
def stadiums(tmp_path, monkeypatch):
    """The table of Figure 1 in the DART poster, in the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stadiums.csv").write_text(POSTER_TABLE)
    return "stadiums.csv"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["insightrank", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run
