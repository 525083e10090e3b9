"""Blocks as the fixed-width text of filings before 2001."""

import textwrap

from sample.filings.blocks import Block, Figure, Heading, Table

PAGE_WIDTH, LABEL_WIDTH, FIGURE_WIDTH = 80, 48, 13
ASCII = str.maketrans({"’": "'", "“": '"', "”": '"', "—": "-"})


def render(blocks: list[Block]) -> str:
    return "\n\n".join(_block(block) for block in blocks).translate(ASCII) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return "\n".join(line.rstrip() for line in _table(block))
    if isinstance(block, Heading):
        lines = textwrap.wrap(block.text, PAGE_WIDTH)
        return "\n".join(
            line.center(PAGE_WIDTH).rstrip() if block.centred else line.upper() for line in lines
        )
    return textwrap.fill(block, PAGE_WIDTH, initial_indent="     ", break_on_hyphens=False)


def _table(table: Table) -> list[str]:
    margin, columns = " " * LABEL_WIDTH, len(table.header[1])
    rule = margin + ("  " + "-" * (FIGURE_WIDTH - 2)) * columns
    lines = [table.units.center(PAGE_WIDTH), "<TABLE>", "<CAPTION>"]
    for header in table.header:
        lines.append(margin + "".join("  " + text.center(span * FIGURE_WIDTH - 2) for text, span in header))
        lines.append(margin + "".join("  " + "-" * (span * FIGURE_WIDTH - 2) for _, span in header))
    lines.append("<S>".ljust(LABEL_WIDTH) + "  <C>".ljust(FIGURE_WIDTH) * columns)
    for number, (line, figures) in enumerate(table.rows):
        label = ("  " * line.indent + line.label).ljust(LABEL_WIDTH, "." if figures else " ")
        lines += [rule] * line.total
        lines.append(
            label + "".join(_figure(figure, table.shows_dollar(number, figure)) for figure in figures)
        )
    return [*lines, rule.replace("-", "="), "</TABLE>"]


def _figure(figure: Figure, dollar: bool) -> str:
    digits = figure.digits + "%" * (figure.kind == "percent" and bool(figure.value))
    text = f"({digits})" if figure.negative else f"{digits} "
    return ("  $" if dollar else "   ") + text.rjust(FIGURE_WIDTH - 3)
