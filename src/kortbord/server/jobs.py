"""A worker process: it answers pickled jobs on its standard streams, and ends when its parent does."""

import gzip
import json
import os
import pickle
import queue
import signal
import struct
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, BinaryIO

from kortbord import bots, records
from kortbord.core import BadValue, Json, Refusal, Text
from kortbord.server.logs import trace
from kortbord.tables.names import LONGEST_NAME, clean_name, seat_name

LENGTH = struct.Struct("!I")
LONGEST_RECORD = 5_000


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def choose(level: str, view: Json, legal: Sequence[str]) -> str:
    return str(bots.create(level).choose(view, legal))


def hint(view: Json, legal: Sequence[str], names: Sequence[Text]) -> Json:
    move, code, text = bots.hint(view, legal, names)
    return {"move": str(move), "code": code, "text": text.to_dict()}


def replay(data: bytes) -> bytes:
    record, frames = _read_record(data), []
    for game, event in records.steps(record):
        frames.append(
            {"position": game.position(), "event": event and event.to_dict(), "left": game.cards_left()}
        )
    names, levels = _players(record, game.players)
    result = game.result and game.result.to_dict()
    shown = [name.to_dict() for name in names]
    return _packed({"game": game.name, "names": shown, "bots": levels, "result": result, "frames": frames})


def review(data: bytes) -> bytes:
    record = _read_record(data)
    names, _ = _players(record, records.replay(record).players)
    from kortbord import coach  # slow to load, and a broken record needs none of it

    return _packed(coach.review(record, names))


def _read_record(data: bytes) -> Json:
    record = records.loads(data)
    if isinstance(moves := record.get("moves"), list) and len(moves) > LONGEST_RECORD:
        raise BadValue("moves", f"at most {LONGEST_RECORD} can be shown", f"høyst {LONGEST_RECORD} kan vises")
    return record


def _players(record: Json, players: int) -> tuple[list[Text], list[str | None]]:
    """Names and bots are decoration: where a record has none, or nonsense, the seats get the usual ones."""

    def per_seat(key: str) -> list[str]:
        given = record.get(key)
        given = given if isinstance(given, list) and len(given) == players else [""] * players
        return [value if isinstance(value, str) else "" for value in given]

    levels = [level if level in bots.LEVELS else None for level in per_seat("bots")]
    people = [clean_name(name[: LONGEST_NAME * 4], LONGEST_NAME * 12) for name in per_seat("names")]
    return [seat_name(seat, people[seat], bool(levels[seat])) for seat in range(players)], levels


def _packed(answer: Json) -> bytes:
    return gzip.compress(json.dumps(answer, separators=(",", ":")).encode(), compresslevel=5)


def greet() -> None:
    """Answering at all shows that the worker has started."""


def _read_jobs(source: BinaryIO, jobs: "queue.SimpleQueue[bytes]") -> None:
    """The pipe closes however the parent ends, even in the middle of a job."""
    while len(head := source.read(LENGTH.size)) == LENGTH.size:
        jobs.put(source.read(LENGTH.unpack(head)[0]))
    os._exit(0)


def _answer(job: Callable[..., object], arguments: Sequence[Any]) -> tuple[str, object]:
    try:
        return "done", job(*arguments)
    except Refusal as error:
        return "refused", (error.code, *error.text)
    except Exception as error:
        return "failed", trace(error)


def work(low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if low_priority and hasattr(os, "nice"):
        os.nice(10)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not garble an answer
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(sys.stdin.buffer, jobs), daemon=True).start()
    while True:
        answers.write(frame(_answer(*pickle.loads(jobs.get()))))
        answers.flush()
