"""`kortbord` and `kortbord serve`."""

import os
from typing import Annotated

import typer

from kortbord.cli._database import DEFAULT_PORT, Database


def _read_host(text: str) -> str:
    """An IPv6 address may stand in brackets. Nothing means everywhere, as it does to a socket."""
    return text.strip().removeprefix("[").removesuffix("]") or "0.0.0.0"


Host = Annotated[
    str,
    typer.Option(
        envvar="KORTBORD_HOST",
        metavar="HOST",
        callback=_read_host,
        help="The address to listen on; 0.0.0.0 is all.",
    ),
]
_SERVE_EXAMPLES = """\b
Examples:
  kortbord serve --port 8080 --db games.db
  kortbord serve --db postgresql:///kortbord --trusted-proxy 127.0.0.1 --metrics-port 9100
  kortbord serve --set keep_finished_days=30
"""


def register(app: typer.Typer) -> None:
    app.callback(invoke_without_command=True)(home)
    app.command(epilog=_SERVE_EXAMPLES)(serve)
    app.command(epilog="Example: KORTBORD_SOCKETS=500 kortbord settings")(settings)


def home(
    context: typer.Context,
    host: Host = "0.0.0.0",
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            envvar="KORTBORD_PORT",
            metavar="PORT",
            help=f"By default {DEFAULT_PORT}, or the next free.",
        ),
    ] = None,
    db: Database = None,
    browser: Annotated[bool, typer.Option(help="Open the table in this computer's browser.")] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Let people far away join, through Cloudflare.")
    ] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            envvar="KORTBORD_ALLOW_HOST", metavar="NAME", help="Answer to this name too. May be repeated."
        ),
    ] = None,
) -> None:
    if context.invoked_subcommand:
        return _refuse_misplaced_options(context)
    from kortbord.server.config import read_config
    from kortbord.server.home.start import start

    config = read_config(os.environ)
    return start(host, port, DEFAULT_PORT, db, config, browser=browser, share=share, names=allow_host or [])


def _refuse_misplaced_options(context: typer.Context) -> None:
    """`kortbord --db x serve` must not quietly use another database."""
    for name in context.params:
        source = context.get_parameter_source(name)
        if source is not None and source.name == "COMMANDLINE":
            if name in ("share", "browser", "allow_host"):
                context.fail("--share, --no-browser and --allow-host go with no command: kortbord --share")
            context.fail(f"Put --{name} after the command: kortbord {context.invoked_subcommand} --{name} …")


def serve(
    host: Host = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, envvar="KORTBORD_PORT", metavar="PORT", help="0 is any free one.")
    ] = DEFAULT_PORT,
    db: Database = None,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="KORTBORD_PUBLIC_URL", metavar="URL", help="The address that players use."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="KORTBORD_TRUSTED_PROXY",
            metavar="ADDRESS",
            help="Believe X-Forwarded-For and -Proto from this address or network. May be repeated.",
        ),
    ] = None,
    metrics_port: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=65535,
            envvar="KORTBORD_METRICS_PORT",
            metavar="PORT",
            help="Serve Prometheus metrics on loopback.",
        ),
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help="Change one of 'kortbord settings'. May be repeated."
        ),
    ] = None,
) -> None:
    """Run the server, without a browser."""
    import logging

    from kortbord.server import logs, network, run
    from kortbord.server.config import read_config
    from kortbord.server.deployment import Deployment
    from kortbord.store.database import describe, locate, only_server, open_database
    from kortbord.store.tables import Store

    config = read_config(os.environ, assignments or ())
    proxies = run.read_proxies(trusted_proxy or ())
    public_url = public_url and network.read_public_url(public_url)
    listener = network.listen(host, port)
    site = network.Site(host, listener.getsockname()[1], public_url)
    if metrics_port:
        run.serve_metrics(metrics_port)
    logs.set_up(logging.INFO)

    def on_ready() -> None:
        addresses = " and ".join(dict.fromkeys([site.local_url, *site.network_urls()]))
        print(f"Kortbord is serving {addresses} with tables in {describe(locate(db))}", flush=True)

    with only_server(db):
        run.run([listener], Deployment(site, proxies), Store(open_database(db)), config, on_ready)


def settings() -> None:
    """List the server's limits, and how long it keeps tables.

    Change one with 'kortbord serve --set NAME=VALUE', or the environment variable KORTBORD_NAME.
    """
    from dataclasses import fields

    from kortbord.server.config import read_config

    config = read_config(os.environ)
    for setting in fields(config):
        value = str(getattr(config, setting.name)).lower().removesuffix(".0")
        print(f"{setting.name:24}{value:>8}  {setting.metadata['about']}")
