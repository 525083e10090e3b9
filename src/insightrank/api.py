"""`insightrank.rank` and `insightrank.tables`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
import pyarrow as pa

from insightrank.document import Document
from insightrank.errors import InputError, require
from insightrank.read.cell_records import cell_records, read_tables
from insightrank.read.collector import collector_paused
from insightrank.read.files import read_bytes
from insightrank.read.options import TableOptions
from insightrank.read.sources import Source, content, file_names, history_files, sources
from insightrank.workers import map_in_order, worker_count

if TYPE_CHECKING:
    from insightrank.brief.items import BriefSettings

FilePath = str | PathLike[str]
Ranked = tuple[list[dict[str, Any]], list[str]]  # records and notes


def rank(
    source: FilePath | Iterable[FilePath] | Any,
    top: int | Literal["default"] | None = "default",
    *,
    per_table: bool = False,
    about: str | None = None,
    unmentioned: bool = False,
    history: FilePath | Iterable[FilePath] | None = None,
    model: FilePath | None = None,
    **table_options: Any,
) -> pd.DataFrame:
    """The insights of a file, a folder, a list of them or a data frame: one in each row, best first.

    - `top`: how many for each document, or with `per_table` for each table. By default 10, and 25 for a
      filing. None gives every candidate, with no repeats merged.
    - `about`: the column or row to keep to.
    - `unmentioned`: list only the large changes that a filing's text passes over.
    - `history`: files or folders, of which the same company's or series' earlier documents are read.
    - `model`: a model file to use instead of the shipped one.
    - `table_options`: the fields of `TableOptions`.

    What was inferred or skipped is listed in the result's `attrs["notes"]`.

    Raises `InputError` for input that cannot be used.
    """
    from insightrank.brief.items import TOP, BriefSettings
    from insightrank.output.notebook import shown_as_brief
    from insightrank.output.ranking_records import RANKING

    earlier = history_files(_paths(history)) if history else ()
    count = TOP if top == "default" else top
    settings = BriefSettings(count, per_table, about, unmentioned, earlier, is_default=top == "default")
    options = TableOptions(**table_options)
    model_file = Path(model) if model else None
    if hasattr(source, "iloc") or hasattr(source, "__arrow_c_stream__"):
        from insightrank.read.sheets.load import read_frame

        results = [_ranked([read_frame(source, options)], settings, model_file, named=False)]
    else:
        names = _names(source)
        results = list(_each_file(partial(_rank_file, options, settings, model_file, len(names) > 1), names))
    frame = pd.DataFrame([record for records, _ in results for record in records], columns=RANKING.names)
    frame = frame.astype(
        {
            "probability": float,
            "period_months": "Int32",
            "revised_from": float,
            **dict.fromkeys(("page", "text_page"), "Int32"),
        }
    )
    frame.attrs["notes"] = [note for _, notes in results for note in notes]
    return shown_as_brief(frame)


def tables(path: FilePath | Iterable[FilePath], **options: Any) -> pd.DataFrame:
    """One row for each numeric cell of a filing, report, spreadsheet or file of games; or of several.

    `value` is signed and scaled. A scale or period that the document does not show is missing, and the
    value is then as printed. `options` are for spreadsheets: `decimal`, `date_order`, `encoding`, `layout`.
    Raises `InputError` if a file cannot be read as any of these.
    """
    records = pa.concat_tables(_each_file(partial(_cells_of_file, TableOptions(**options)), _names(path)))
    return records.to_pandas(types_mapper={pa.int32(): pd.Int32Dtype()}.get)


def _names(given: Any) -> list[str]:
    return file_names(_paths(given))


def _paths(given: Any) -> list[FilePath]:
    paths = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    require(bool(paths), "the list of files is empty")
    for path in paths:
        require(
            isinstance(path, str | PathLike), f"expected a path or a data frame, not {type(path).__name__}"
        )
    return paths


def _each_file[Result](work: Callable[[Source], Result], names: list[str]) -> Iterator[Result]:
    return map_in_order(
        partial(_with_name_in_errors, work) if len(names) > 1 else work,
        sources(names),
        worker_count(len(names)),
    )


def _with_name_in_errors[Result](work: Callable[[Source], Result], source: Source) -> Result:
    try:
        return work(source)
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None


@collector_paused()  # until the grids are freed
def _cells_of_file(options: TableOptions, source: Source) -> pa.Table:
    return cell_records(read_tables(content(source), source.name, options))


def _rank_file(
    options: TableOptions, settings: BriefSettings, model: Path | None, named: bool, source: Source
) -> Ranked:
    return _ranked(read_bytes(content(source), source.name, options), settings, model, named)


def _ranked(
    documents: Iterable[Document], settings: BriefSettings, model: Path | None, named: bool
) -> Ranked:
    from insightrank.brief.compose import compose
    from insightrank.output.ranking_records import to_records

    records: list[dict[str, Any]] = []
    notes = []
    for document in documents:
        brief = compose(document, settings, model)
        records += to_records(brief)
        notes += [f"{document.name}: {note}" if named else note for note in brief.notes]
    return records, notes
