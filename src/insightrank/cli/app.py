"""The `insightrank` command. Commands import the library when they run, to keep help quick."""

import typer

from insightrank.cli.fetch import fetch
from insightrank.cli.messages import one_line_errors
from insightrank.cli.process import prepare_process
from insightrank.cli.rank import rank
from insightrank.cli.tables import tables
from insightrank.cli.triples import sheet, triples

app = typer.Typer(
    help="Find the insights in tables and rank them by how likely a person would be to write about them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (rank, tables, triples, sheet, fetch):
    app.command()(command)


def main() -> None:
    with one_line_errors():
        app(prog_name="insightrank")


def start() -> None:
    """`main`, in a process of its own."""
    prepare_process()
    main()
