"""How each cell of an XLS workbook is shown, which calamine does not give."""

import io

from insightrank.read.sheets.looks import BOLD_WEIGHT, PLAIN, Look, format_look
from insightrank.read.sheets.sheet import Place


def xls_looks(data: bytes) -> dict[str, dict[Place, Look]]:
    """For each sheet, the look of every filled cell that is not plain."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    looks = [
        format_look(
            book.format_map[style.format_key].format_str or "",
            style.alignment.indent_level,
            book.font_list[style.font_index].weight >= BOLD_WEIGHT,
        )
        for style in book.xf_list
    ]
    return {
        sheet.name: {
            (row, column): look
            for row in range(sheet.nrows)
            for column, value in enumerate(sheet.row_values(row))
            if value != "" and (look := looks[sheet.cell_xf_index(row, column)]) != PLAIN
        }
        for sheet in book.sheets()
    }
