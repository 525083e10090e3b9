"""Two filings for each company, each in the company's format."""

import gzip
from collections.abc import Iterator
from datetime import timedelta
from random import Random

from sample.filings import bank, maker_report, plain
from sample.filings.books import QUARTERS, Books, Period
from sample.filings.companies import COMPANIES, Company
from sample.filings.markup import Page
from sample.filings.report import Report, write_report


def files(random: Random) -> Iterator[tuple[str, bytes]]:
    for company in COMPANIES:
        industry = bank.INDUSTRY if company.is_bank else maker_report.INDUSTRY
        books = industry.keep_books(company, random)
        other = Period(QUARTERS + 2, 1) if company.quarterly else Period(QUARTERS - 5)
        for period in sorted([Period(QUARTERS - 1), other]):
            report = write_report(books, industry, period, random)
            suffix, text = _render(books, report)
            name, data = f"{company.slug}/{report.form}_{report.end}.{suffix}", text.encode("ascii")
            yield (f"{name}.gz", gzip.compress(data, mtime=0)) if company.gzipped else (name, data)


def _render(books: Books, report: Report) -> tuple[str, str]:
    company = books.company
    if company.style == "text":
        return "txt", _submission(company, report, {report.form: plain.render(report.body)})
    page = Page(books).render(report, report.body)
    if not report.exhibit:
        return "htm", page
    documents = {report.form: page, "EX-13": Page(books).render(report, report.exhibit)}
    return "txt", _submission(company, report, documents)


def _submission(company: Company, report: Report, documents: dict[str, str]) -> str:
    """EDGAR's SGML envelope around the documents, given by type."""
    filed = report.end + timedelta(days=70)
    accession = f"{company.cik:010}-{filed:%y}-000001"
    header = (
        f"<SEC-DOCUMENT>{accession}.txt : {filed:%Y%m%d}\n<SEC-HEADER>{accession}.hdr.sgml : {filed:%Y%m%d}\n"
        f"ACCESSION NUMBER:\t\t{accession}\nCONFORMED SUBMISSION TYPE:\t{report.form}\n"
        f"PUBLIC DOCUMENT COUNT:\t\t{len(documents)}\nCONFORMED PERIOD OF REPORT:\t{report.end:%Y%m%d}\n"
        f"FILED AS OF DATE:\t\t{filed:%Y%m%d}\n\nFILER:\n\n\tCOMPANY DATA:\n"
        f"\t\tCOMPANY CONFORMED NAME:\t\t\t{company.name.upper()}\n"
        f"\t\tCENTRAL INDEX KEY:\t\t\t{company.cik:010}\n"
        f"\t\tFISCAL YEAR END:\t\t\t{report.end:%m%d}\n</SEC-HEADER>\n"
    )
    parts = [
        f"<DOCUMENT>\n<TYPE>{kind}\n<SEQUENCE>{number}\n<TEXT>\n{text}</TEXT>\n</DOCUMENT>\n"
        for number, (kind, text) in enumerate(documents.items(), 1)
    ]
    return f"{header}{''.join(parts)}</SEC-DOCUMENT>\n"
