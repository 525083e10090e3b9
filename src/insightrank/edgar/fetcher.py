"""Fetching a company's latest filings, or one row of a list."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from insightrank.edgar.catalogue import Catalogue
from insightrank.edgar.client import Client
from insightrank.edgar.download import WRAPPERS, already_saved, company_folder, download
from insightrank.edgar.wanted import find, latest, parse_row


class Fetcher:
    """Its methods yield each file as it is saved, or found saved."""

    def __init__(
        self, client: Client, out: Path, forms: Sequence[str], exhibits: bool = False, earnings: bool = False
    ) -> None:
        self.earnings = earnings
        self.client, self.out, self.forms, self.exhibits = client, out, forms, exhibits
        self.catalogue = Catalogue(client)

    def company(self, ticker_or_cik: str, count: int) -> Iterator[Path]:
        for filing in latest(
            self.catalogue, self.catalogue.cik(ticker_or_cik), self.forms, count, self.earnings
        ):
            yield download(self.client, filing, company_folder(self.out, filing.company), self.exhibits)

    def row(self, row: dict[str, str]) -> Iterator[Path]:
        """The list's own name for the company makes the folder, so that a renamed firm keeps one."""
        wanted = parse_row(row, self.forms[0])
        whole = self.exhibits or wanted.form.startswith(WRAPPERS)
        if wanted.accession and (
            saved := already_saved(company_folder(self.out, wanted.company), wanted.accession, whole)
        ):
            yield saved
            return
        filing = find(self.catalogue, wanted)
        folder = company_folder(self.out, wanted.company or filing.company)
        yield download(self.client, filing, folder, self.exhibits)
