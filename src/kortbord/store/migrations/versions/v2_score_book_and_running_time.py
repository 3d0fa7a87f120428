"""The score book, and the running time by which tables age.

Version 1 held the moves of a table's last two games, and the results of its match.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from kortbord import records
from kortbord.app.checking import DAMAGE
from kortbord.core import Json
from kortbord.tables.names import clean_name, unique_name

revision = "2"
down_revision = "1"

_BOT_FACES = ("fox", "moose", "owl", "bear", "hare", "lynx", "puffin", "seal", "squirrel", "wolf")


def upgrade() -> None:
    op.add_column("tables", sa.Column("idle_since", sa.Double))
    running_time = op.create_table("running_time", sa.Column("seconds", sa.Double, nullable=False))
    op.bulk_insert(running_time, [{"seconds": 0}])
    games = op.create_table(
        "games",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("finished_at", sa.Double, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("ending", sa.Text),
    )
    run = op.get_bind().execute
    for (code,) in run(sa.text("SELECT code FROM tables")).all():
        of = {"code": code}
        text, at = run(sa.text("SELECT room, changed_at FROM tables WHERE code = :code"), of).one()
        entries = run(sa.text("SELECT data FROM entries WHERE code = :code ORDER BY seq"), of).scalars().all()
        try:
            room = json.loads(text)
            book = _convert(room, entries)
        except DAMAGE:
            continue  # a damaged table stays as it is, and must not keep the others shut
        run(sa.text("UPDATE tables SET room = :room WHERE code = :code"), {**of, "room": _as_text(room)})
        for game, ending in book:
            line = {
                "number": game["number"],
                "summary": _as_text(game),
                "ending": ending and _as_text(ending),
            }
            run(games.insert(), {**of, **line, "finished_at": at})


def _convert(room: Json, entries: Sequence[str]) -> list[tuple[Json, Json | None]]:
    """Changes the room, and returns its finished games, each with its ending if the moves are known."""
    results, last = room.pop("results"), room.pop("finished")
    held = dict(_finished_records(entries, room["game_number"]))
    in_play = room["deal_seq"] is not None and (last is None or last["first_seq"] != room["deal_seq"])
    on_sheet = dict(enumerate(results, room["game_number"] - in_play - len(results) + 1))
    book, sheet = [], []
    for number in sorted(held.keys() | on_sheet.keys()):
        record, result = held.get(number) or (None, on_sheet[number])
        options = record["options"] if record else room["chosen_rules"]
        game = {
            "number": number,
            "game": room["game"],
            "rules": {name: value for name, value in options.items() if name not in ("players", "first")},
            "players": _players(room, last, len(result["scores"])),
            "result": result,
            "recorded": record is not None,
        }
        sheet += [game] if number in on_sheet else []
        ending = {"record": record, "sheet": list(sheet), "settings": room["settings"]}
        book.append((game, ending if record else None))
    room |= {"sheet": sheet, "finished": book[-1][0] if book else None, "games_finished": len(book)}
    names: list[str] = []
    for person in sorted(
        (one for seat in room["seats"] for one in seat["people"]), key=lambda one: one["id"]
    ):
        names.append(unique_name(clean_name(person["name"]), names))
        person["name"] = names[-1]
    for notice in room["notices"]:
        if notice["kind"] == "removed" and notice["by"] == notice["name"]:
            notice["kind"] = "left"
    return book


def _finished_records(entries: Sequence[str], last_number: int) -> Iterator[tuple[int, tuple[Json, Json]]]:
    deals = [index for index, entry in enumerate(entries) if entry.startswith('{"deal"')]
    for number, (first, end) in enumerate(
        zip(deals, [*deals[1:], None], strict=False), last_number - len(deals) + 1
    ):
        with suppress(*DAMAGE):
            deal, *changes = map(json.loads, entries[first:end])
            record = deal["deal"]
            for change in changes:
                if "undo" in change:  # such a move showed no card, so it had no shuffle
                    record["moves"].pop()
                else:
                    record["moves"].append(change["move"])
                    record["shuffles"] += change.get("shuffles", [])
            if result := records.replay(record).result:
                yield number, (record, result.to_dict())


def _players(room: Json, last: Json | None, seats: int) -> list[Json]:
    """Only the last game's players were noted. They stand for the earlier games with as many seats too."""
    if last is None:
        names, bots = [_names(seat) for seat in room["seats"]], [seat["bot"] for seat in room["seats"]]
    else:
        names, bots = last["names"], last["bots"]
    if len(names) != seats:
        return [{"people": [-100 - seat], "names": [""]} for seat in range(seats)]
    return [_player(room, seat, name, bot) for seat, (name, bot) in enumerate(zip(names, bots, strict=True))]


def _player(room: Json, number: int, name: str, bot: str | None) -> Json:
    if bot:
        return {"face": _BOT_FACES[number], "bot": bot}
    for seat in [*room["seats"][number : number + 1], *(room["seats"] if name else [])]:
        if seat["people"] and _names(seat) == name:
            return {
                "people": [one["id"] for one in seat["people"]],
                "names": [one["name"] for one in seat["people"]],
            }
    return {"people": [-1 - number], "names": [name]}


def _names(seat: Json) -> str:
    return " & ".join(person["name"] for person in seat["people"] if person["name"])


def _as_text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
