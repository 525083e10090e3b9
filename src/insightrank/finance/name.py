"""What a figure is called in a sentence."""

from typing import NamedTuple


class Name(NamedTuple):
    """Kept in parts, so that no later step has to take the finished words apart."""

    core: str  # what is measured, in the table's own words; "" for a total that has none
    scope: tuple[str, ...] = ()  # where it belongs, outermost first: a segment, a note
    filters: str = ""  # of records: "Region: West"
    basis: str = ""  # unless it is what happened: "pro forma"
    is_subtotal: bool = False  # with no `core`: the row has no label at all
    is_cash_adjustment: bool = False  # a line of the cash flow statement whose label names no flow
    is_cash_effect: bool = False  # the cash flow from the change in `core`, which is a balance
    is_negated: bool = False  # its figures are printed as deductions

    def __str__(self) -> str:
        return self.text()

    def text(self, flow: str = "flow") -> str:
        """`scope: core (filters)`. A cash effect may be told as an "outflow"."""
        core = self.core or ("Subtotal" if self.is_subtotal else "Total")
        core = f"Cash {flow} from the change in {core}" if self.is_cash_effect else core
        core = f"{core} as adjusted" if self.basis == "adjusted" else core
        scope = [self.basis.capitalize(), *self.scope] if self.basis not in ("", "adjusted") else self.scope
        text = f"{', '.join(scope)}: {core}" if scope else core
        return f"{text} ({self.filters})" if self.filters else text

    @property
    def words(self) -> str:
        """Its words, for looking things up."""
        return " ".join([*self.scope, self.core])

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for names that a reader could not tell apart."""
        return self.words.lower(), self.filters, self.basis, self.is_subtotal, self.is_cash_effect
