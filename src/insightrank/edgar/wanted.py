"""Lists of filings to fetch, and which of EDGAR's filings each row means."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from insightrank.edgar.catalogue import ACCESSION, CIK, Catalogue, Filing
from insightrank.edgar.client import Missing
from insightrank.errors import InputError
from insightrank.read.sheets.delimited import read_delimited

COLUMNS = ("company", "cik", "form", "period", "accession")
SAME_PERIOD = timedelta(days=7)  # a year of 52 or 53 weeks ends near the month's end
FILING_DELAY = timedelta(days=110)  # within which a report follows its period
MAX_NAMESAKES = 10
RESULTS_ITEM = "2.02"  # Results of Operations and Financial Condition


class Wanted(NamedTuple):
    """A row of a list. It has a company or a CIK, and an accession number or a period."""

    company: str
    cik: int | None
    form: str
    period: date | None
    accession: str


def read_list(data: bytes) -> list[tuple[int, dict[str, str]]]:
    """The rows of a CSV file by their number, each with all of `COLUMNS`."""
    lines = zip(*(column.to_pylist() for column in read_delimited(data, "utf-8").columns), strict=True)
    rows = [
        (number, [text.strip() for text in line])
        for number, line in enumerate(lines, 1)
        if "".join(line).strip()
    ]
    for start, (_, header) in enumerate(rows):
        names = [text.lower().removesuffix("number").strip(" _") for text in header]
        if {"cik", "company"} & {*names} and {"accession", "period"} & {*names}:
            blank = dict.fromkeys(COLUMNS, "")
            return [(number, blank | dict(zip(names, row, strict=True))) for number, row in rows[start + 1 :]]
    raise InputError("needs a header with cik or company, and accession or period")


def parse_row(row: dict[str, str], default_form: str) -> Wanted:
    cik, accession = CIK.fullmatch(row["cik"].removesuffix(".0")), ACCESSION.fullmatch(row["accession"])
    for name, match, example in (("cik", cik, "320193"), ("accession", accession, "0000320193-23-000106")):
        if row[name] and not match:
            raise InputError(f"{name} {row[name]!r} should look like {example}")
    try:
        period = date.fromisoformat(row["period"]) if row["period"] else None
    except ValueError:
        raise InputError(f"period {row['period']!r} should look like 2023-12-31") from None
    if not (cik or row["company"]) or not (accession or period):
        raise InputError("needs a cik or a company, and an accession or a period")
    number = "-".join(accession.groups()) if accession else ""
    return Wanted(
        row["company"], int(cik[1]) if cik else None, (row["form"] or default_form).upper(), period, number
    )


def latest(
    catalogue: Catalogue, cik: int, forms: Iterable[str], count: int, earnings: bool = False
) -> list[Filing]:
    """With `earnings`, an 8-K counts only if it reports results."""
    kinds = {_kind(form) for form in forms}
    wanted = (
        filing
        for filing in catalogue.filings(cik)
        if _kind(filing.form) in kinds
        and (RESULTS_ITEM in filing.items or not (earnings and filing.form.startswith("8-K")))
    )
    if not (found := list(islice(wanted, count))):
        raise InputError(f"EDGAR lists no {' or '.join(sorted(kinds))}{' with results' * earnings} for it")
    return found


def find(catalogue: Catalogue, wanted: Wanted) -> Filing:
    """The one filing that a row means. Among companies of one name, it is the one that filed it."""
    ciks = [wanted.cik] if wanted.cik else catalogue.named(wanted.company)[:MAX_NAMESAKES]
    if not ciks and wanted.accession:
        ciks = [int(wanted.accession[:10])]  # whoever submitted it: often the company, else its agent
    found: dict[str, Filing] = {}
    for cik in ciks:
        try:
            if filing := _match(
                catalogue.filings(cik, wanted.period and wanted.period - SAME_PERIOD), wanted
            ):
                found.setdefault(filing.accession, filing)
        except Missing:
            if wanted.cik:
                raise
    if len(found) > 1:
        choices = " and ".join(str(filing.cik) for filing in found.values())
        raise InputError(f"CIKs {choices} have that name and such a filing; put the right one in the list")
    if not found:
        raise InputError(
            "EDGAR lists no such filing" + ("" if wanted.cik else " under that name; give the CIK")
        )
    return found.popitem()[1]


def _match(filings: Iterable[Filing], wanted: Wanted) -> Filing | None:
    """By accession number; else the first filed for the nearest period; else one that followed the period."""
    if wanted.accession or wanted.period is None:
        return next((filing for filing in filings if filing.accession == wanted.accession), None)
    near = []
    for filing in filings:
        if _kind(filing.form) == _kind(wanted.form):
            if filing.period and abs(filing.period - wanted.period) <= SAME_PERIOD:
                near.append((abs(filing.period - wanted.period), filing.filed, filing))
            elif not filing.period and wanted.period < filing.filed <= wanted.period + FILING_DELAY:
                near.append((timedelta.max, filing.filed, filing))
    return min(near, key=lambda candidate: candidate[:2])[2] if near else None


def _kind(form: str) -> str:
    """A 10-K405 is a 10-K with one box ticked, and an exhibit belongs to its form."""
    return form.upper().partition(" EX-")[0].replace("10-K405", "10-K").strip()
