"""From what was asked on the command line to a game that is ready to play."""

from collections.abc import Sequence
from pathlib import Path

from kortbord import bots
from kortbord.core import AnyGame, Json, Language, Refusal, Text, reading, tr
from kortbord.games import GAMES
from kortbord.tables.names import clean_name
from kortbord.tables.room import Settings
from kortbord.terminal import saves
from kortbord.terminal.local_table import LocalTable
from kortbord.terminal.save_format import Player
from kortbord.terminal.saves import SaveFile

USUAL_BOT = "normal"


def seat_players(seats: Sequence[str], named_bots: Sequence[Player], count: int | None) -> list[Player]:
    """The named seats (else one person), the named bots, and more of the last bot up to `count`."""
    if count is not None:
        reading.whole_number(count, "--players", 2, max(max(kind.seat_counts) for kind in GAMES.values()))
    players = [_read_seat(seat) for seat in seats] or [Player()]
    players += named_bots
    if count is not None and count < len(players):
        raise Refusal(
            "too_many_seats",
            tr("--players is {count}, but {players} seats are filled.", count=count, players=len(players)),
        )
    filler = players[-1] if named_bots else Player(bot=USUAL_BOT)
    return players + [filler] * ((count or 2) - len(players))


def _read_seat(seat: str) -> Player:
    kind, colon, level = seat.partition(":")
    if kind.strip().lower() == "bot":
        return Player(bot=bots.find_level(level) if colon else USUAL_BOT)
    return Player("" if seat.strip().lower() == "human" else clean_name(seat))


def deal(
    kind: type[AnyGame], players: list[Player], options: Json, seed: int | None, *, match: bool, scored: bool
) -> LocalTable:
    """An option that says what a match is played to, such as `target`, asks for a match."""
    seats = len(players)
    rules = {name: value for name, value in options.items() if name not in kind.match_rules.goal(2, {})}
    chosen_goal = {name: value for name, value in options.items() if name not in rules}
    game = kind(seats, seed=seed, **kind.resolve_options(seats, rules))
    goal = kind.match_rules.goal(seats, chosen_goal) if match or chosen_goal else None
    return LocalTable.seated(game, players, Settings(match=goal, metres=scored))


def list_saved(kind: type[AnyGame], language: Language) -> list[str]:
    lines = []
    for path in saves.unfinished(kind.name):
        try:
            local = LocalTable.from_record(SaveFile(path).read())
        except Refusal as refusal:
            about = refusal.text.say(language)
        else:
            seats = zip(local.names(), local.game.cards_left(), strict=True)
            about = ", ".join(f"{name.say(language)} ({left})" for name, left in seats)
        lines += [str(path), f"  {about}"]
    return lines or [_none_saved(kind).say(language)]


def _none_saved(kind: type[AnyGame]) -> Text:
    return tr("There is no unfinished game of {title} in {folder}.", title=kind.title, folder=saves.folder())


def resume(kind: type[AnyGame], path: Path | None) -> tuple[LocalTable, SaveFile]:
    """Goes on with that file, or the last game played."""
    path = path or next(saves.unfinished(kind.name), None)
    if path is None:
        raise Refusal("no_saved_game", _none_saved(kind))
    file = SaveFile(path)
    local = LocalTable.from_record(file.read())
    game = local.game
    if game.name != kind.name:
        raise Refusal(
            "other_game",
            tr("{path} is a game of {title}, not {other}.", path=path, title=game.title, other=kind.title),
        )
    if game.result is not None:
        raise Refusal(
            "game_over",
            tr("The game in {path} is over. 'kortbord replay' shows it.", path=path),
        )
    return local, file
