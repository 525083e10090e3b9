"""Blocks as the HTML that filing agents produce, with or without inline XBRL."""

from datetime import timedelta
from html import escape

from sample.filings.blocks import Block, Figure, Heading, Line, Table, long_date
from sample.filings.books import Books, Period
from sample.filings.report import Report

NAMESPACES = {
    "ix": "http://www.xbrl.org/2013/inlineXBRL",
    "ixt": "http://www.xbrl.org/inlineXBRL/transformation/2020-02-12",
    "xbrli": "http://www.xbrl.org/2003/instance",
    "iso4217": "http://www.xbrl.org/2003/iso4217",
    "us-gaap": "http://fasb.org/us-gaap/2023",
    "dei": "http://xbrl.sec.gov/dei/2023",
}
USD, SHARES = (f"<xbrli:measure>{name}</xbrli:measure>" for name in ("iso4217:USD", "xbrli:shares"))
UNITS = {
    "money": USD,
    "shares": SHARES,
    "per share": f"<xbrli:divide><xbrli:unitNumerator>{USD}</xbrli:unitNumerator>"
    f"<xbrli:unitDenominator>{SHARES}</xbrli:unitDenominator></xbrli:divide>",
}


class Page:
    """One HTML document. Except in the compact style, `$`, `)` and `%` have cells of their own."""

    def __init__(self, books: Books) -> None:
        self.books = books
        self.tagged = books.company.style == "xbrl"
        self.cells_per_figure = 1 if books.company.style == "compact" else 3
        self.contexts: dict[Period, str] = {}

    def render(self, report: Report, blocks: list[Block]) -> str:
        body = "\n".join(self._block(block) for block in blocks)
        opening = "<html>"
        if self.tagged:
            spaces = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in NAMESPACES.items())
            opening = f'<?xml version="1.0"?>\n<html xmlns="http://www.w3.org/1999/xhtml" {spaces}>'
            body = f"{self._hidden_header(report)}\n{body}"
        page = (
            f"{opening}\n<head><title>{report.form}</title></head>\n"
            f'<body style="font-family:Times New Roman;font-size:10pt">\n{body}\n</body>\n</html>\n'
        )
        return page.encode("ascii", "xmlcharrefreplace").decode()  # EDGAR takes only ASCII

    def _block(self, block: Block) -> str:
        if isinstance(block, Table):
            return self._table(block)
        if isinstance(block, Heading):
            align = ' align="center"' if block.centred else ""
            return f"<p{align}><b>{escape(block.text)}</b></p>"
        return f"<p>{escape(block)}</p>"

    def _table(self, table: Table) -> str:
        rows = []
        for header, stub in zip(table.header, ["", f"<i>{table.units}</i>"], strict=True):
            cells = "".join(
                f'<td colspan="{span * self.cells_per_figure}" align="center"><b>{text}</b></td>'
                for text, span in header
            )
            rows.append(f"<tr><td>{stub}</td>{cells}</tr>")
        for number, (line, figures) in enumerate(table.rows):
            indent = f' style="padding-left:{12 * line.indent}pt"' if line.indent else ""
            label = f"<b>{escape(line.label)}</b>" if line.total else escape(line.label)
            cells = "".join(
                self._cells(line, figure, table.shows_dollar(number, figure)) for figure in figures
            )
            shade = "" if number % 2 else ' bgcolor="#cceeff"'
            rows.append(f'<tr align="right"{shade}><td align="left"{indent}>{label}</td>{cells}</tr>')
        return "\n".join(['<table width="100%" cellspacing="0">', *rows, "</table>"])

    def _cells(self, line: Line, figure: Figure, dollar: bool) -> str:
        after = ")" * figure.negative + "%" * (figure.kind == "percent" and bool(figure.value))
        parts = ["$" * dollar, "(" * figure.negative + self._digits(line, figure), after]
        return f"<td>{('' if self.cells_per_figure == 1 else '</td><td>').join(parts)}</td>"

    def _digits(self, line: Line, figure: Figure) -> str:
        if not (self.tagged and line.concept and figure.period and figure.value):
            return figure.digits
        scale = 0 if figure.kind == "per share" else len(str(self.books.company.scale)) - 1
        sign = ' sign="-"' if figure.value * line.sign < 0 else ""
        return (
            f'<ix:nonFraction name="us-gaap:{line.concept}" contextRef="{self._context(figure.period)}" '
            f'unitRef="{figure.kind.replace(" ", "-")}" decimals="{-scale or 2}" scale="{scale}" '
            f'format="ixt:num-dot-decimal"{sign}>{figure.digits}</ix:nonFraction>'
        )

    def _context(self, period: Period) -> str:
        return self.contexts.setdefault(period, f"c{len(self.contexts)}")

    def _hidden_header(self, report: Report) -> str:
        company = self.books.company
        facts = {
            "DocumentType": report.form,
            "DocumentPeriodEndDate": long_date(report.end),
            "EntityRegistrantName": escape(company.name),
            "EntityCentralIndexKey": f"{company.cik:010}",
        }
        hidden = "".join(
            f'<ix:nonNumeric name="dei:{name}" contextRef="c0">{text}</ix:nonNumeric>'
            for name, text in facts.items()
        )
        resources = [self._define(period, name) for period, name in self.contexts.items()]
        resources += [
            f'<xbrli:unit id="{kind.replace(" ", "-")}">{unit}</xbrli:unit>' for kind, unit in UNITS.items()
        ]
        return (
            f'<div style="display:none"><ix:header><ix:hidden>{hidden}</ix:hidden>'
            f"<ix:resources>{''.join(resources)}</ix:resources></ix:header></div>"
        )

    def _define(self, period: Period, name: str) -> str:
        end = self.books.end(period)
        start = self.books.end(Period(period.last - period.quarters)) + timedelta(days=1)
        span = f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
        if not period.quarters:
            span = f"<xbrli:instant>{end}</xbrli:instant>"
        return (
            f'<xbrli:context id="{name}"><xbrli:entity><xbrli:identifier scheme="http://www.sec.gov/CIK">'
            f"{self.books.company.cik:010}</xbrli:identifier></xbrli:entity><xbrli:period>"
            f"{span}</xbrli:period></xbrli:context>"
        )
