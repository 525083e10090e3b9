"""Management's sentences about an account: with its figures, without them, or not at all."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from sample.filings.blocks import kind_of
from sample.filings.books import Books, Period

RISES = ("increased", "increased", "rose", "grew")
FALLS = ("decreased", "decreased", "declined", "fell")
BECAUSE = ("primarily due to", "driven by", "mainly as a result of", "reflecting")


class Topic(NamedTuple):
    name: str
    account: str
    quoted: float  # the chance that a report gives its figures
    up: str = ""  # why it rose
    down: str = ""  # why it fell
    plural: bool = False
    negative: str = ""  # its name when it is below zero in both periods


@dataclass(frozen=True)
class Writer:
    books: Books
    period: Period
    random: Random

    def to_date(self) -> Writer:
        """The same writer, on the fiscal year so far: a 10-Q gives cash flows only for that."""
        return Writer(self.books, Period(self.period.last, self.period.last % 4 + 1), self.random)

    def paragraph(self, *topics: Topic, balance: bool = False) -> list[str]:
        """A paragraph on those of the topics that get a mention, or no paragraph."""
        text = " ".join(filter(None, (self._sentence(topic, balance) for topic in topics)))
        return [text] if text else []

    def amount(self, value: float, account: str = "") -> str:
        if kind_of(account) == "per share":
            return f"${abs(value):.2f}"
        dollars = abs(value) * self.books.company.scale
        if dollars >= 1e9:
            return f"${dollars / 1e9:.2f} billion"
        if dollars < 1e6:
            return f"${dollars:,.0f}"
        return f"${dollars / 1e6:.{int(self.books.company.scale == 1_000)}f} million"

    def name_of(self, period: Period) -> str:
        year = self.books.end(Period(period.last | 3)).year  # `| 3`: the last quarter of its fiscal year
        name = str(year) if self.books.company.month == 12 else f"fiscal {year}"
        return {1: "the third quarter of ", 3: "the first nine months of "}.get(period.quarters, "") + name

    def _sentence(self, topic: Topic, balance: bool) -> str:
        periods = [self.period, self.period.year_before()]
        if balance:
            periods = [Period(self.period.last, 0), Period((self.period.last | 3) - 4, 0)]
        now, before = (self.books.value(topic.account, period) for period in periods)
        if now < 0 and before < 0 and topic.negative:
            topic, now, before = Topic(topic.negative, topic.account, topic.quoted), -now, -before
        this, last = (
            f"at the end of {self.name_of(Period(period.last, 1 if period.last % 4 < 3 else 4))}"
            if balance
            else f"in {self.name_of(period)}"
            for period in periods
        )
        new, old, change = (self.amount(value, topic.account) for value in (now, before, now - before))
        verb = self.random.choice(RISES if now > before else FALLS)
        cause = topic.up if now > before else topic.down
        why = f", {self.random.choice(BECAUSE)} {cause}" if cause else ""
        if now == before or self.random.random() > topic.quoted:
            named = now != before and cause and self.random.random() < 0.5
            return f"{topic.name} {verb} compared with the prior year{why}." if named else ""
        was = "were" if topic.plural else "was"
        if now <= 0 or before <= 0:
            new, old = (
                f"negative {text}" if value < 0 else text if value else "nil"
                for value, text in ((now, new), (before, old))
            )
            return f"{topic.name} {was} {new} {this}, compared with {old} {last}{why}."
        percent = f"{abs(now / before - 1):.1%}"
        return self.random.choice(
            [
                f"{topic.name} {verb} {change}, or {percent}, to {new} {this}{why}.",
                f"{topic.name} {verb} {percent} to {new} {this} from {old} {last}{why}.",
                f"{topic.name} {was} {new} {this}, compared with {old} {last}{why}.",
            ]
        )
