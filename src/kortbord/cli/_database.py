"""Options that the server's commands share."""

from typing import Annotated

import typer

DEFAULT_PORT = 8000
Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="KORTBORD_DB",
        metavar="PATH_OR_URL",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]
