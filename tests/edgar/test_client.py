import socket
import time
from contextlib import closing

import pytest

from insightrank.edgar import client as module
from insightrank.edgar.client import Client, ClientSettings, Stopped
from insightrank.errors import InputError

IDENTITY = "Test test@example.org"


@pytest.fixture
def client(edgar):
    with closing(
        Client(ClientSettings(IDENTITY, edgar.url, interval=0, timeout=0.5, back_off=(0, 0, 0)))
    ) as client:
        yield client


def test_server_errors_time_outs_and_cut_transfers_are_retried(edgar, client):
    def cut(handler):
        handler.answer(200, b"wh", **{"Content-Length": 5})

    edgar.pages["/a"] = (503, lambda handler: time.sleep(0.7), cut, b"whole")
    assert client.get("www", "/a") == b"whole"
    assert [identity for _, identity, _ in edgar.requests] == [IDENTITY] * 4


def test_retries_end(edgar, client):
    edgar.pages["/a"] = 500
    with pytest.raises(InputError, match="answers 500"):
        client.get("www", "/a")
    assert len(edgar.requests) == 4


@pytest.mark.parametrize("status", [403, 429])
def test_a_block_is_not_retried(edgar, client, status):
    edgar.pages["/a"] = status
    with pytest.raises(Stopped, match="ten minutes"):
        client.get("www", "/a")
    assert len(edgar.requests) == 1


def test_no_connection_stops_the_run():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and never listening
        settings = ClientSettings(IDENTITY, f"http://127.0.0.1:{silent.getsockname()[1]}", back_off=(0,))
        with closing(Client(settings)) as client, pytest.raises(Stopped, match="cannot reach"):
            client.get("www", "/a")


def test_no_second_holds_more_than_ten_requests(edgar):
    edgar.pages |= {"/a": lambda handler: handler.answer(301, b"", Location="/b"), "/b": b"page"}
    start = time.monotonic()
    with closing(Client(ClientSettings(IDENTITY, edgar.url))) as client:
        assert [client.get("data", "/a") for _ in range(6)] == [b"page"] * 6
    assert edgar.requests[10][2] - start > 1


def test_the_contact_is_not_sent_on_to_another_server(edgar, elsewhere, client):
    edgar.pages["/a"] = lambda handler: handler.answer(302, b"", Location=f"{elsewhere.url}/a")
    with pytest.raises(InputError, match="redirects to"):
        client.get("www", "/a")
    assert elsewhere.requests == []


def test_a_page_over_the_limit_is_refused(edgar, client, monkeypatch):
    monkeypatch.setattr(module, "MAX_BYTES", 1 << 20)
    edgar.pages["/a"] = b"x" * (1 << 20) + b"y"
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        client.get("www", "/a")


@pytest.mark.parametrize("identity", ["", "Test", "Test a@b.org\r\nX: y", "Test a@b.org\n", "Zoë a@b.org"])
def test_an_identity_is_one_ascii_line_with_an_address(identity):
    with pytest.raises(InputError, match="--identity"):
        ClientSettings(identity)
