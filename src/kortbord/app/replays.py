"""What the pages show of a record: every position, and what the coach says. Long answers are gzipped JSON."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Sequence

from kortbord import bots, coach, records
from kortbord.bots.judging import JUDGES, OTHER
from kortbord.coach.retrying import retry
from kortbord.coach.reviewing import MISTAKES_SHOWN
from kortbord.coach.turns import stand_in_moves
from kortbord.coach.weighing import matters
from kortbord.core import AnyGame, Event, Json, Shuffler, Text, tr
from kortbord.tables.names import BOT_NAMES, LONGEST_NAME, clean_name, initial, seat_name

LONGEST_RECORD = 5_000
_LONGEST_LABEL = 40


def replay(data: bytes) -> bytes:
    record, frames = _read_record(data), []
    for game, event in records.steps(record):
        frames.append(_frame(game, event))
    about = _about(record, game)
    return _packed(
        {
            "game": game.name,
            "seats": _seats(about),
            "teams": sorted({tuple(sorted(game.team(seat))) for seat in range(game.players)}),
            "frames": frames,
            "has_coach": JUDGES.exists(game.name),
            "record": game.record() | about,
            "id": f"{zlib.crc32(json.dumps(game.record()).encode()):08x}",
        }
    )


def review(data: bytes) -> bytes:
    """Each mistake also gets the frames of its better play."""
    record = _read_record(data)
    found = coach.review(record, _names(_about(record, records.replay(record))))
    mistakes = {mistake["move"]: mistake for seat in found["seats"] for mistake in seat["mistakes"]}
    for frame, (game, _) in enumerate(records.steps(record)):
        if mistake := mistakes.get(frame):
            twin = game.copy()
            twin.shuffler = Shuffler(0)
            mistake["better_frames"] = [_frame(twin, twin.narrate(move)) for move in mistake["better"]]
    return _packed(found)


def assessment(data: bytes, seat: int) -> Json:
    found = coach.assess(_read_record(data), seat)
    mistakes = found["mistakes"]
    times = Counter(mistake["kind"] for mistake in mistakes)
    words = {one["kind"]: {"title": one["kind_text"], "tip": one["tip"]} for one in mistakes}
    # A mistake of no kind makes a puzzle with nothing to go by.
    dearest = [one for one in mistakes if matters(one) and one["kind"] != OTHER.name][:MISTAKES_SHOWN]
    return found | {
        "kinds": [{"kind": kind, "times": count, **words[kind]} for kind, count in times.items()],
        "mistakes": [{key: one[key] for key in ("move", "turn", "kind_text")} for one in dearest],
    }


def try_again(data: bytes, move: int, moves: Sequence[str]) -> Json:
    record = _read_record(data)
    game = records.replay(record)
    about = _about(record, game)
    found = retry(record, move, moves, _names(about))
    return found | {"game": game.name, "seats": _seats(about), "finished_at": about["finished_at"]}


def _frame(game: AnyGame, event: Event | None) -> Json:
    return {"position": game.position(), "event": event and event.to_dict(), "left": game.cards_left()}


def _read_record(data: bytes) -> Json:
    record = records.loads(data)
    if isinstance(moves := record.get("moves"), list) and len(moves) > LONGEST_RECORD:
        words = tr("This game is too long to show: it has more than {most} moves.", most=LONGEST_RECORD)
        raise records.BadRecord("bad_value", words, f"moves: at most {LONGEST_RECORD} can be shown")
    return record


def _about(record: Json, game: AnyGame) -> Json:
    """What a table adds to a record. It is decoration, so whatever is missing or nonsense is left out."""

    def per_seat(key: str) -> list[str]:
        given = record.get(key)
        given = given if isinstance(given, list) and len(given) == game.players else [""] * game.players
        return [value if isinstance(value, str) else "" for value in given]

    number, finished_at = record.get("number"), record.get("finished_at")
    return {
        "names": [clean_name(name[: LONGEST_NAME * 4], LONGEST_NAME * 12) for name in per_seat("names")],
        "bots": [level if level in bots.NAMES else None for level in per_seat("bots")],
        "faces": [face[:_LONGEST_LABEL] or None for face in per_seat("faces")],
        "number": number if type(number) is int else None,
        "finished_at": finished_at[:_LONGEST_LABEL] if isinstance(finished_at, str) else None,
        "stand_in_moves": sorted(stand_in_moves(record) & set(range(len(game.moves)))),
    }


def _names(about: Json) -> list[Text]:
    seats = enumerate(zip(about["names"], about["bots"], about["faces"], strict=True))
    return [
        BOT_NAMES[face] if bot and not name and face in BOT_NAMES else seat_name(seat, name, bool(bot))
        for seat, (name, bot, face) in seats
    ]


def _seats(about: Json) -> list[Json]:
    return [
        {"name": name.to_dict(), "initial": initial(name).to_dict(), "face": face, "bot": bot}
        for name, face, bot in zip(_names(about), about["faces"], about["bots"], strict=True)
    ]


def _packed(answer: Json) -> bytes:
    return gzip.compress(json.dumps(answer, separators=(",", ":")).encode(), compresslevel=5)
