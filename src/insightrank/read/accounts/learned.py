"""The row model's view of a document's figures, and what its answers change."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from insightrank.finance.line_items import BALANCE_SHEET_ITEM
from insightrank.finance.lines import LINES, NET_INCOMES, REVENUE
from insightrank.finance.row_model import KINDS, Inputs, load_row_model
from insightrank.finance.statements import KINDS as STATEMENTS
from insightrank.parse.currencies import DOLLAR, is_money
from insightrank.read.accounts.sizes import company_size, usual_scales
from insightrank.read.layout.context import Table
from insightrank.read.layout.figures import Codes, Figures, Flags, Floats, Objects
from insightrank.stats.groups import Groups

AMOUNT, PER_SHARE, SHARES, PERCENT, OTHER = range(len(KINDS))
BARE = len(KINDS)  # a figure with no unit
TRAIT_SIZE = 16
# Filers tag only their statements and notes. Elsewhere a figure may count stores, seats or barrels, which the
# model has never seen, so there it must be surer to change a reading.
TAGGED_PART = re.compile(r"financial statements|^(?:notes?\b|item 8|\(?\d)", re.IGNORECASE)
DISCUSSION = re.compile(r"discussion and|operating and financial review", re.IGNORECASE)
AVERAGE = re.compile(
    r"(?<!weighted.)\baverage (?:\S+ ){0,2}(?:balance|assets|equity|loans|deposits|liabilities|debt)",
    re.IGNORECASE,
)
SURE = 0.8  # the probability at which the model overrules a unit
AGAINST_PRINT = 0.6  # the same for a printed "Year ended" or "As of", in the tagged part
CERTAIN = 0.9  # and outside it
LEAST_FLOWS = 2
ROUNDING = 0.001  # of a total
LEAST_DOUBT = 0.08  # the probability of a balance from which a row named like "Total assets" is one


def kinds_of(units: Objects) -> Codes:
    """For each unit, its place in KINDS, or BARE."""
    listed = units.tolist()
    kinds = {unit: _kind(unit) for unit in set(listed)}
    return np.fromiter(map(kinds.__getitem__, listed), np.intp)


def _kind(unit: str | None) -> int:
    if unit is None or unit == DOLLAR or is_money(unit):
        return BARE if unit is None else AMOUNT
    return PER_SHARE if unit.endswith("/share") else {"shares": SHARES, "percent": PERCENT}.get(unit, OTHER)


def model_inputs(figures: Figures, tables: Sequence[Table], annual: bool) -> Inputs:
    places: dict[str, int] = {"": 0}

    def numbered(texts: list[str]) -> Codes:
        return np.array([places.setdefault(text, len(places)) for text in texts])

    rows, columns, row, column, table = (
        figures.rows,
        figures.columns,
        figures.row,
        figures.column,
        figures.table,
    )
    label = numbered([own.label.text for own in rows])
    starts = np.diff(figures.row_tables, prepend=-1) > 0
    of_rows = [
        label,
        np.where(starts, 0, np.roll(label, 1)),
        np.where(np.roll(starts, -1), 0, np.roll(label, -1)),
        numbered([own.headings[-1].text if own.headings else "" for own in rows]),
        numbered([own.headings[0].text if own.headings[1:] else " ".join(own.corner) for own in rows]),
    ]
    of_columns = [numbered([own.header.label for own in columns])]
    of_tables = [
        numbered([own.title for own in tables]),
        numbered([" ".join(own.context.lead_in[:2]) for own in tables]),
        numbered([own.context.section for own in tables]),
    ]
    roles = tuple(np.stack(own, 1) for own in (of_rows, of_columns, of_tables))
    size, known = np.abs(figures.printed), np.nan_to_num(figures.scale, nan=0.1)
    usual = usual_scales(figures, tables)
    largest = Groups(table, kinds_of(figures.unit) == SHARES).max(size)
    statement = np.array([(None, *STATEMENTS).index(own.meaning.statement) for own in tables])
    readings = [own.readings for own in columns]
    first_row = np.maximum.accumulate(np.arange(len(rows)) * starts)
    traits = [
        statement[table] + 8 * annual,
        kinds_of(figures.unit) + 8 * figures.has_sign,
        np.minimum(figures.decimals, 3) + 4 * np.sign(figures.printed).astype(int) + 4,
        np.log10(size + 0.1) + 1,
        np.log10(size * np.maximum(known, 1) + 0.1) + 1,
        _step(known) + 8 * figures.is_stated,
        np.array([own.flow.months or 0 for own in readings])[column],
        np.array([own.is_flow + 2 * own.is_printed + 4 * own.is_settled for own in readings])[column],
        np.array([own.moves + 2 * own.label.total + 4 * own.label.dated + 8 * own.bold for own in rows])[row],
        np.log2(np.arange(len(rows)) - first_row + 1)[row],
        _step(figures.noted_amounts) + 4 * (~np.isnan(figures.noted_shares) + 1 * (figures.noted_shares > 1)),
        _step(usual) + 4 * (usual == known),
        np.log10(largest * usual / company_size(figures, tables) + 1e-9) * 1.5 + 9,
    ]
    codes = np.clip(np.stack(traits, 1), 0, TRAIT_SIZE - 1).astype(np.intp)
    return Inputs(list(places), roles, (row, column, table), codes + TRAIT_SIZE * np.arange(len(traits)))


def _step(scale: Floats) -> Floats:
    """0 for no scale, 1 for thousands, 2 for millions, 3 for more."""
    return np.minimum(np.log10(np.fmax(scale, 1)) // 3, 3)


def apply_row_model(figures: Figures, tables: Sequence[Table], annual: bool) -> None:
    """Choose between balance and flow, name the lines, and correct unit and scale where the model is sure."""
    predicted = load_row_model().predict(model_inputs(figures, tables, annual))
    kinds = kinds_of(figures.unit)
    alike = Groups(figures.row, figures.series, kinds)  # one row's periods are all read one way
    in_tagged_part = _are_under(TAGGED_PART, figures, tables)
    flow, balance, neither = map(alike.mean, predicted["time"].T)
    balance = balance / (flow + balance + 1e-9) * ~_are_averages(figures, tables)
    balance = np.where(alike.mean(_recur_in("balance", figures, tables)) > 0.5, 1, balance)
    figures.line = _lines(predicted["line"][np.searchsorted(figures.row, figures.row)])  # by the row's first
    is_beside_revenue = (Groups(figures.table).max(figures.line == REVENUE) > 0) & ~in_tagged_part
    is_beside_revenue &= np.array([not row.headings for row in figures.rows])[figures.row]
    balance[_are_balance_sheet_items(figures) & ((balance > LEAST_DOUBT) | is_beside_revenue)] = 1
    _choose_periods(figures, balance, neither * in_tagged_part, in_tagged_part, kinds)
    _correct_kinds(figures, kinds, np.stack([*map(alike.mean, predicted["kind"].T)]) * in_tagged_part)
    _correct_scales(figures, tables, predicted["unscaled"][:, 1])


def _are_under(section: re.Pattern[str], figures: Figures, tables: Sequence[Table]) -> Flags:
    return np.array([bool(section.search(own.context.section)) for own in tables])[figures.table]


def _recur_in(statement: str, figures: Figures, tables: Sequence[Table]) -> Flags:
    """Whether each figure, of three or more digits, stands in that primary statement for the same day."""
    own = np.array([table.meaning == ("", statement) for table in tables])[figures.table]
    ends = np.array([column.readings.balance.order or 0 for column in figures.columns])[figures.column]
    keys = np.abs(figures.printed) * 10.0**figures.decimals
    is_other = np.array([bool(table.meaning.statement) for table in tables])[figures.table] & ~own
    # A complex number pairs the digits with the day, so that one look-up matches both.
    return (
        np.isin(keys + 1j * ends, (keys + 1j * ends)[own & (keys >= 100)])
        & ~is_other
        & ~_are_movements(figures)
    )


def _are_balance_sheet_items(figures: Figures) -> Flags:
    """Cash flow statements use these labels for flows, which leaves the model unsure of them elsewhere."""
    return np.array([bool(BALANCE_SHEET_ITEM.fullmatch(row.label.text)) for row in figures.rows])[figures.row]


def _are_movements(figures: Figures) -> Flags:
    """Whether each figure's row lies between an opening and a closing balance."""
    return np.array([row.moves for row in figures.rows])[figures.row]


def _are_averages(figures: Figures, tables: Sequence[Table]) -> Flags:
    """An average balance is over a period. Filers print these in the discussion, so no tag teaches it."""

    def says(texts: Iterable[str]) -> Flags:
        return np.array(["verage" in text and bool(AVERAGE.search(text)) for text in texts])

    by_row = says(row.label.text for row in figures.rows)
    by_row |= says(row.headings[0].text if row.headings else "" for row in figures.rows)
    by_column = says(column.header.series for column in figures.columns)
    return by_row[figures.row] | by_column[figures.column] | says(own.title for own in tables)[figures.table]


def _choose_periods(
    figures: Figures, balance: Floats, neither: Floats, in_tagged_part: Flags, kinds: Codes
) -> None:
    """The look of the header stands unless the model is sure enough of the other reading."""
    looks = [(own.is_flow, own.is_printed, own.flow.months == 1) for _, _, own in figures.columns]
    is_flow, is_printed, is_month = np.array(looks)[figures.column].T
    needed = np.where(
        in_tagged_part, np.where(is_printed, AGAINST_PRINT, 0.5), np.where(is_printed, CERTAIN, SURE)
    )
    is_fixed = ~in_tagged_part & ((is_printed & ~is_flow) | (kinds == PERCENT) | (kinds == OTHER))
    is_fixed |= is_month & is_printed
    is_other = (np.where(is_flow, balance, 1 - balance) > needed) & ~is_fixed
    is_other ^= _follow_their_column(figures, is_flow != is_other, kinds, is_printed) & ~in_tagged_part
    is_undated = (neither > 0.5) & ~is_fixed
    figures.period = np.where(is_undated, -1, 2 * figures.column + (is_flow == is_other))


def _follow_their_column(figures: Figures, is_flow: Flags, kinds: Codes, is_printed: Flags) -> Flags:
    """What was taken for a balance among flows: a margin under a date alone, or one part of their total."""
    columns, is_amount = Groups(figures.column), kinds == AMOUNT
    flows, amounts = columns.sum(is_amount & is_flow), columns.sum(is_amount)
    sizes = np.where(is_amount, figures.printed, 0)
    total = columns.max(np.where(is_flow, sizes, 0))
    is_part = is_amount & (flows == amounts - 1) & np.isclose(columns.sum(sizes), 2 * total, rtol=ROUNDING)
    is_margin = (kinds == PERCENT) & ~is_printed & (flows == amounts)
    return ~is_flow & (flows >= LEAST_FLOWS) & (is_part | is_margin)


def _correct_kinds(figures: Figures, kinds: Codes, chances: Floats) -> None:
    kind = chances.argmax(axis=0)
    changed = (chances.max(axis=0) > SURE) & (kind != kinds) & ~figures.has_mark
    changed &= np.where(figures.has_sign, kind <= PER_SHARE, (kinds != BARE) | (kind != AMOUNT))
    changed &= (kinds != OTHER) & ((kind != PERCENT) | (figures.decimals > 0))
    changed &= (kind != PERCENT) | (kinds != BARE) | (figures.scale != 1)  # its label says "per barrel"
    changed &= (kind != AMOUNT) | (figures.decimals < 2)  # amounts are seldom printed to the cent
    for own, unit, scale in (
        (AMOUNT, DOLLAR, figures.noted_amounts),
        (PER_SHARE, f"{DOLLAR}/share", 1.0),
        (SHARES, "shares", figures.noted_shares),
        (PERCENT, "percent", 1.0),
    ):
        now = changed & (kind == own)
        figures.unit[now], figures.scale = unit, np.where(now, scale, figures.scale)


def has_open_scale(figures: Figures, tables: Sequence[Table]) -> Flags:
    """Where amounts are usually scaled: counts of shares, and amounts whose own table states no scale."""
    kinds = kinds_of(figures.unit)
    in_tagged_part = _are_under(TAGGED_PART, figures, tables)
    is_amount = (kinds == AMOUNT) & (in_tagged_part | _are_under(DISCUSSION, figures, tables))
    is_amount |= (kinds == BARE) & in_tagged_part & (np.abs(figures.printed) >= 100)
    is_amount &= (figures.decimals < 2) & (figures.scale != 1) & ~figures.is_stated
    # Where some figures of a table state a scale, the others are meant to have none.
    is_amount &= Groups(figures.table).max(figures.is_stated & (figures.scale > 1)) == 0
    return (usual_scales(figures, tables) > 1) & (is_amount | ((kinds == SHARES) & in_tagged_part))


def _correct_scales(figures: Figures, tables: Sequence[Table], unscaled: np.ndarray) -> None:
    kinds, usual, is_open = (
        kinds_of(figures.unit),
        usual_scales(figures, tables),
        has_open_scale(figures, tables),
    )
    chance = Groups(figures.table, kinds == SHARES, is_open, np.where(kinds == SHARES, figures.row, 0)).mean(
        unscaled
    )
    is_scaled = figures.scale > 1
    is_named = (
        (kinds == SHARES) & (figures.noted_shares > 1) & (figures.noted_shares != figures.noted_amounts)
    )
    figures.scale[is_open & is_scaled & (chance > SURE) & ~is_named] = np.nan
    guessed = is_open & ~is_scaled & (chance < 1 - SURE)
    figures.scale[guessed] = usual[guessed]
    figures.is_doubtful |= is_open & (kinds == AMOUNT) & ~is_scaled & ~guessed & (chance < SURE)


def _lines(chances: np.ndarray) -> Objects:
    """The likeliest line of each figure. The kinds of net income, which look alike, count together."""
    kin = [LINES.index(line) for line in NET_INCOMES]
    together = chances.copy()
    together[np.arange(len(chances)), np.take(kin, chances[:, kin].argmax(axis=1))] = chances[:, kin].sum(
        axis=1
    )
    return np.array([*LINES, None], object)[together.argmax(axis=1)]
