"""`insightrank fetch`."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from insightrank.cli.messages import progress, say
from insightrank.errors import InputError

MIRROR_VARIABLE = "INSIGHTRANK_EDGAR_MIRROR"


def fetch(
    identity: Annotated[
        str,
        typer.Option(envvar="EDGAR_IDENTITY", help='"Name email", which the SEC requires with each request.'),
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Gets a folder for each company.")],
    companies: Annotated[
        list[str] | None, typer.Argument(metavar="TICKER_OR_CIK...", show_default=False)
    ] = None,
    form: Annotated[list[str] | None, typer.Option(help="Repeat for several. Default: 10-K.")] = None,
    last: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many of each company's newest filings.")
    ] = 1,
    listing: Annotated[
        Path | None,
        typer.Option("--list", help="A CSV file of filings, by cik or company and by accession or period."),
    ] = None,
    exhibits: Annotated[bool, typer.Option("--exhibits", help="Always save the whole submission.")] = False,
    earnings: Annotated[
        bool, typer.Option("--earnings", help="Get the 8-Ks that are earnings releases (item 2.02).")
    ] = False,
) -> None:
    """Download filings from the SEC's EDGAR, and print their paths. Run it again to resume."""
    from insightrank.edgar.client import Client, ClientSettings, Stopped
    from insightrank.edgar.fetcher import Fetcher
    from insightrank.edgar.wanted import read_list
    from insightrank.read.files import load

    if not companies and not listing:
        raise InputError("give a ticker, a CIK or --list")
    try:
        rows = read_list(load(listing)) if listing else []
    except InputError as error:
        raise InputError(f"{listing}: {error}") from None
    failures = 0
    with closing(Client(ClientSettings(identity, os.environ.get(MIRROR_VARIABLE)))) as client:
        forms = [*(form or []), *["8-K"] * earnings] or ["10-K"]
        fetcher = Fetcher(client, out, forms, exhibits, earnings)
        jobs: list[tuple[str, Iterator[Path]]] = [
            (name, fetcher.company(name, last)) for name in companies or []
        ]
        jobs += [(f"{listing}, row {number}", fetcher.row(row)) for number, row in rows]
        for name, paths in progress(jobs, "Fetching", len(jobs)):
            try:
                for path in paths:
                    print(path, flush=True)
            except Stopped:
                raise
            except InputError as error:
                say(f"error: {name}: {error}")
                failures += 1
    if failures:
        raise typer.Exit(1)
