"""A stand-in for EDGAR on the loopback interface. No test here reaches the real service."""

import json
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from insightrank.cli.app import main
from insightrank.cli.fetch import MIRROR_VARIABLE


class Handler(BaseHTTPRequestHandler):
    """A page is bytes, JSON, a status, or a function of the handler; a tuple is answered in turn."""

    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers["User-Agent"], time.monotonic()))
        page = server.pages.get(self.path, 404)
        if isinstance(page, tuple):
            page = page[min(server.paths().count(self.path), len(page)) - 1]
        if callable(page):
            page(self)
        elif isinstance(page, int):
            self.answer(page, b"")
        else:
            self.answer(200, page if isinstance(page, bytes) else json.dumps(page).encode())

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.requests = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.paths = lambda: [path for path, _, _ in server.requests]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def edgar(monkeypatch):
    with serving() as server:
        monkeypatch.setenv(MIRROR_VARIABLE, server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def elsewhere():
    with serving() as server:
        yield server


@pytest.fixture
def fetch(monkeypatch, capsys, tmp_path):
    """Run the command; return its status, the saved files by relative path, and its messages."""

    def fetch(*arguments, identity="Test test@example.org"):
        out = tmp_path / "sec"
        monkeypatch.setattr(
            sys,
            "argv",
            ["insightrank", "fetch", *map(str, arguments), "--identity", identity, "--out", str(out)],
        )
        with pytest.raises(SystemExit) as stop:
            main()
        files = {
            path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*") if path.is_file()
        }
        return stop.value.code, files, capsys.readouterr().err

    return fetch
