"""A built-in bot that speaks JSON lines: `{"view": …, "legal": […]}` in, `{"move": …}` out."""

import json
import zlib
from collections.abc import Iterable, Iterator

from kortbord import bots
from kortbord.core import BadValue, Json, Refusal, reading
from kortbord.games import find_game


def answers(level: str, lines: Iterable[bytes], seed: int | None = None) -> Iterator[str]:
    """One answer for each line that is not blank. A bad line ends it with a `Refusal` that names the line."""
    level = bots.find_level(level)
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            yield json.dumps({"move": _answer(level, _read(line), seed)})
        except Refusal as error:
            raise BadValue(f"line {number}", *error.text) from error


def _read(line: bytes) -> Json:
    try:
        asked = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            "bad_json",
            'this is not JSON; a line is {"view": {...}, "legal": [...]}',
            'dette er ikke JSON; en linje er {"view": {...}, "legal": [...]}',
        ) from error
    return dict(reading.fields(asked, "question", "view", "legal"))


def _answer(level: str, asked: Json, seed: int | None) -> str:
    view = dict(reading.fields(asked["view"], "view", "game", "seat"))
    view["game"] = find_game(view["game"]).name
    legal = reading.list_of(asked["legal"], "legal", _read_move)
    if check_view := getattr(bots.package_for(view["game"]), "check_view", None):
        check_view(view)
    try:
        return bots.create(level, _dice_seed(asked, seed)).choose(view, legal)
    except Refusal:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadValue(
            "view",
            f"is not what the seat to move sees in {view['game']} ({cause})",
            f"er ikke det spilleren i tur ser i {view['game']} ({cause})",
        ) from error


def _read_move(move: object, place: str) -> str:
    if not isinstance(move, str):
        raise reading.expected(place, move, "a move as text", "et trekk som tekst")
    return move


def _dice_seed(asked: Json, seed: int | None) -> int | None:
    """From the seeds and the view, so that lines of other games in between change nothing."""
    if seed is None and asked.get("seed") is None:
        return None
    return zlib.crc32(json.dumps([seed, asked.get("seed"), asked["view"]], sort_keys=True).encode())
