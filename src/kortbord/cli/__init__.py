"""The `kortbord` command.

Each public module here has a `register(app)` that adds its commands. A command imports its heavy parts only
when it runs, so that `--help` stays quick.
"""

import importlib
import pkgutil
import sys

import typer

from kortbord.core import Refusal


def build_app() -> typer.Typer:
    app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(app)
    return app


def main() -> None:
    try:
        build_app()(prog_name="kortbord")
    except Refusal as error:
        print(f"kortbord: {error}", file=sys.stderr)
        sys.exit(2)
