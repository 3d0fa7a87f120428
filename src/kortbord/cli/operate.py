"""Commands for whoever runs the server. All but `restore` are safe while games go on."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kortbord.cli._database import DEFAULT_PORT, Database

if TYPE_CHECKING:
    from kortbord.store.tables import Store
    from kortbord.tables.room import Person


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: kortbord tables --all")(tables)
    app.command(epilog="Example: kortbord links KMTRXB --seat 2")(links)
    app.command(epilog="Example: kortbord backup kortbord-backup.db")(backup)
    app.command(epilog="Example: kortbord restore kortbord-backup.db --db new.db")(restore)


def tables(
    db: Database = None,
    with_finished: Annotated[bool, typer.Option("--all", help="Finished tables too.")] = False,
    most: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many to show.")] = 50,
) -> None:
    """List the stored tables, the latest first."""
    import time

    from kortbord.store.database import explained, open_for_tool
    from kortbord.store.transactions import Transactions
    from kortbord.store.upkeep import list_tables

    with explained("Cannot list the tables"):
        found = list_tables(Transactions(open_for_tool(db)), with_finished=with_finished, most=most)
    for code, status, changed_at, room in found:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(changed_at))
        if room is None:
            print(f"{code}  {when}  damaged")
        else:
            seats = ", ".join(
                "(free)" if seat.is_free else f"bot:{seat.bot}" if seat.bot else occupant.name(number).en
                for number, (seat, occupant) in enumerate(zip(room.seats, room.occupants(), strict=True))
            )
            print(f"{code}  {when}  {status:10}  {room.game:10}  {seats}")
    if found:
        print("\nTo get back into a seat: kortbord links CODE")
    else:
        print(
            "There are no tables."
            if with_finished
            else "There are no unfinished tables; --all shows the rest."
        )


def links(
    code: Annotated[str, typer.Argument(help="The table, from 'kortbord tables'.")],
    seat: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only this seat; the first is 1.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            envvar="KORTBORD_PUBLIC_URL",
            metavar="URL",
            help="The server's address. By default, this computer's.",
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(min=1, max=65535, envvar="KORTBORD_PORT", metavar="PORT", help="The server's port.")
    ] = DEFAULT_PORT,
    db: Database = None,
) -> None:
    """Print a link for each player at a table. It works once, and their old devices stop working."""
    import asyncio

    from kortbord.server import network
    from kortbord.store.database import explained, open_for_tool
    from kortbord.store.tables import Store
    from kortbord.tables import keys, refusals

    base = network.Site("0.0.0.0", port, url and network.read_public_url(url)).best_url()
    store = Store(open_for_tool(db))
    if (known_code := keys.read_code(code)) is None:
        raise refusals.no_table()
    with explained("Cannot make the links"):
        room = store.load(known_code).room
        if seat is not None and not room.seat(seat - 1).people:
            raise refusals.nobody_there()
        people = [(number, person) for number, person in room.people() if seat in (None, number + 1)]
        asyncio.run(_print_links(store, people, f"{base}/t/{known_code}"))
    if not people:
        print(f"Nobody has sat down yet: {base}/t/{known_code}")


async def _print_links(store: "Store", people: "list[tuple[int, Person]]", address: str) -> None:
    from kortbord.app.computing import InlineComputing
    from kortbord.app.services import Services
    from kortbord.server.storage import SqlStorage
    from kortbord.tables.names import person_name

    with closing(SqlStorage(store)) as storage:
        app = Services(storage, InlineComputing())
        for seat, person in people:
            secret = await app.players.reissue(await app.books.entries(person.id))
            print(f"{seat + 1}. {person_name(seat, person.name).en}: {address}#pair={secret}")


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")], db: Database = None) -> None:
    """Copy everything to a file, also while games go on. It holds hidden cards, so keep it private."""
    from kortbord.store.backup import back_up

    print(f"Tables saved to {file}: {back_up(db, file)}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from 'kortbord backup'.")],
    db: Database = None,
    replace: Annotated[bool, typer.Option("--replace", help="Put it in place of what is there.")] = False,
) -> None:
    """Fill a database from a backup. Stop the server first."""
    from kortbord.store import backup

    print(f"Tables restored from {file}: {backup.restore(file, db, replace=replace)}")
