"""EDGAR's lists: who has which CIK, and what each has filed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

import orjson

from insightrank.edgar.client import Client, Missing
from insightrank.errors import InputError

ACCESSION = re.compile(r"([0-9]{10})-?([0-9]{2})-?([0-9]{6})")
CIK = re.compile(r"(?i)(?:CIK)?0*([1-9][0-9]{0,9})")
# What varies between spellings of a name: a state ("/DE/"), legal forms, joining words and punctuation.
NAME_NOISE = re.compile(
    r"[/\\]\s?\w{2,3}[/\\]?\s*$|\b(?:the|and|inc|incorporated|corp|corporation|co|company|ltd|limited|llc|plc)\b|\W"
)
PAGES_KEPT = 64


class Filing(NamedTuple):
    cik: int
    company: str
    accession: str
    form: str
    filed: date
    period: date | None
    document: str  # the main one's file name; "" in older filings
    items: tuple[str, ...] = ()  # what an 8-K reports: "2.02", "9.01"


class Catalogue:
    """Each list is downloaded when it is first needed."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._submissions = lru_cache(PAGES_KEPT)(self._download_submissions)

    def cik(self, ticker_or_cik: str) -> int:
        if match := CIK.fullmatch(ticker_or_cik.strip()):
            return int(match[1])
        ticker = ticker_or_cik.strip().upper().replace(".", "-")  # EDGAR writes BRK.B as BRK-B
        if ticker not in self._tickers:
            raise InputError("EDGAR lists no such ticker; give the CIK of a company that is no longer listed")
        return self._tickers[ticker]

    def named(self, company: str) -> list[int]:
        """The filers that have, or once had, this name."""
        return list(self._names.get(name_key(company), ()))

    def filings(self, cik: int, since: date | None = None) -> Iterator[Filing]:
        """Newest first. Older pages are downloaded only when reached, and not if they end before `since`."""
        try:
            submissions = self._submissions(f"CIK{cik:010}.json")
        except Missing:
            raise Missing(f"EDGAR has no filer with CIK {cik}") from None
        with _expected_format():
            name, listing = submissions["name"], submissions["filings"]
            yield from _page(cik, name, listing["recent"])
            for page in sorted(
                listing.get("files", []), key=lambda page: page.get("filingTo", ""), reverse=True
            ):
                if since is None or page.get("filingTo", str(since)) >= str(since):
                    yield from _page(cik, name, self._submissions(page["name"]))

    def _download_submissions(self, name: str) -> Any:
        with _expected_format():
            return orjson.loads(self.client.get("data", f"/submissions/{quote(name, safe='')}"))

    @cached_property
    def _tickers(self) -> dict[str, int]:
        with _expected_format():
            listing = orjson.loads(self.client.get("www", "/files/company_tickers_exchange.json"))
            ticker, cik = listing["fields"].index("ticker"), listing["fields"].index("cik")
            return {row[ticker]: int(row[cik]) for row in listing["data"]}

    @cached_property
    def _names(self) -> dict[str, dict[int, None]]:
        """From lines of `NAME:CIK:`, which unlike the tickers cover companies that no longer trade."""
        names: dict[str, dict[int, None]] = defaultdict(dict)
        for line in (
            self.client.get("www", "/Archives/edgar/cik-lookup-data.txt").decode("latin-1").splitlines()
        ):
            name, _, cik = line.rstrip(":").rpartition(":")
            if cik.isdecimal():
                names[name_key(name)][int(cik)] = None
        return names


def name_key(name: str) -> str:
    return NAME_NOISE.sub("", name.lower())


def _page(cik: int, company: str, arrays: dict[str, list[str]]) -> list[Filing]:
    keys = ("accessionNumber", "form", "filingDate", "reportDate", "primaryDocument")
    items = arrays.get("items") or [""] * len(arrays["form"])
    filings = [
        Filing(
            cik,
            company,
            number,
            form,
            date.fromisoformat(filed),
            _day(period),
            document or "",
            _items(listed),
        )
        for number, form, filed, period, document, listed in zip(
            *(arrays[key] for key in keys), items, strict=True
        )
        if ACCESSION.fullmatch(number)
    ]
    return sorted(filings, key=lambda filing: filing.filed, reverse=True)


def _items(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


@contextmanager
def _expected_format() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError("EDGAR's answer is not in the expected format; try again later") from error
