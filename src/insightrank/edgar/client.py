"""Requests to EDGAR, within the SEC's rules of fair access."""

import re
import time
from dataclasses import dataclass
from typing import Literal

import httpx

from insightrank.errors import InputError
from insightrank.read.limits import MAX_BYTES

IDENTITY = re.compile(r"(?=[ -~]{1,200}\Z).*\w@[\w-]+\.\w.*")  # one line of ASCII, with an email address


class Stopped(InputError):
    """No further request can succeed for now, so the whole run ends."""


class Missing(InputError):
    """EDGAR has no such page."""


@dataclass(frozen=True)
class ClientSettings:
    identity: str
    mirror: str | None = None  # one address in place of both www.sec.gov and data.sec.gov
    interval: float = 0.125  # seconds between requests; the SEC allows ten a second
    timeout: float = 30.0
    back_off: tuple[float, ...] = (1, 2, 4, 8)  # seconds before each retry

    def __post_init__(self) -> None:
        if not IDENTITY.fullmatch(self.identity):
            raise InputError('the SEC requires your contact, in ASCII: --identity "Name name@example.org"')


class Client:
    def __init__(self, settings: ClientSettings) -> None:
        self.settings = settings
        self.roots = {
            host: (settings.mirror or f"https://{host}.sec.gov").rstrip("/") for host in ("www", "data")
        }
        self.next_request = 0.0
        self.http = httpx.Client(
            headers={"User-Agent": settings.identity.strip()},
            timeout=settings.timeout,
            follow_redirects=True,
            event_hooks={"request": [self._before_request]},  # so that it also runs for redirects
        )

    def close(self) -> None:
        self.http.close()

    def get(self, host: Literal["www", "data"], path: str) -> bytes:
        """A page's whole content, retried after time-outs, broken transfers and server errors."""
        url = self.roots[host] + path
        for pause in (0, *self.settings.back_off):
            time.sleep(pause)
            try:
                with self.http.stream("GET", url) as response:
                    if not response.is_server_error:
                        return _content(response)
                    failure = InputError(f"EDGAR answers {response.status_code} for {url}; try again later")
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                failure = Stopped(
                    f"cannot reach {self.roots[host]} ({error}); check the network and run again"
                )
            except httpx.RequestError as error:
                failure = InputError(f"the transfer of {url} failed ({type(error).__name__}); run again")
        raise failure

    def _before_request(self, request: httpx.Request) -> None:
        if not any(str(request.url).startswith(f"{root}/") for root in self.roots.values()):
            raise InputError(f"EDGAR redirects to {request.url.host}, which is not to get your contact")
        time.sleep(max(0, self.next_request - time.monotonic()))
        self.next_request = time.monotonic() + self.settings.interval


def _content(response: httpx.Response) -> bytes:
    if response.status_code in (403, 429):
        raise Stopped(
            f"the SEC has blocked this address (HTTP {response.status_code}) for about ten minutes, "
            "which retries extend; check --identity, wait, and run the same command to resume"
        )
    if response.status_code != 200:
        kind = Missing if response.status_code == 404 else InputError
        raise kind(f"EDGAR answers {response.status_code} for {response.url}")
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > MAX_BYTES:
            raise InputError(f"{response.url} is over the limit of {MAX_BYTES >> 20} MB")
    if not content:
        raise InputError(f"EDGAR sent an empty page for {response.url}; run again")
    return bytes(content)
