"""From what was asked on the command line to a game that is ready to play."""

from collections.abc import Sequence
from pathlib import Path

from kortbord import bots
from kortbord.core import AnyGame, Json, Language, Refusal, Text, reading
from kortbord.games import GAMES
from kortbord.tables.names import clean_name
from kortbord.terminal import saves
from kortbord.terminal.saves import SaveFile
from kortbord.terminal.sitting import Match, Player, Sitting

USUAL_BOT = "normal"


def seat_players(seats: Sequence[str], levels: Sequence[str], count: int | None) -> list[Player]:
    """The named seats (else one person), the named bots, and more of the last bot up to `count`."""
    if count is not None:
        reading.whole_number(count, "--players", 2, max(max(kind.seat_counts) for kind in GAMES.values()))
    players = [_read_seat(seat) for seat in seats] or [Player()]
    players += [Player(bot=bots.find_level(level)) for level in levels]
    if count is not None and count < len(players):
        raise Refusal(
            "too_many_seats",
            f"--players is {count}, but {len(players)} seats are filled.",
            f"--players er {count}, men {len(players)} plasser er fylt.",
        )
    filler = players[-1] if levels else Player(bot=USUAL_BOT)
    return players + [filler] * ((count or 2) - len(players))


def _read_seat(seat: str) -> Player:
    kind, colon, level = seat.partition(":")
    if kind.strip().lower() == "bot":
        return Player(bot=bots.find_level(level) if colon else USUAL_BOT)
    return Player("" if seat.strip().lower() == "human" else clean_name(seat))


def deal(
    kind: type[AnyGame], players: list[Player], options: Json, seed: int | None, *, match: bool, scored: bool
) -> Sitting:
    """An option that says what a match is played to, such as `target`, asks for a match."""
    seats = len(players)
    rules = {name: value for name, value in options.items() if name not in kind.match_rules.goal(2, {})}
    chosen_goal = {name: value for name, value in options.items() if name not in rules}
    game = kind(seats, seed=seed, **kind.resolve_options(seats, rules))
    goal = kind.match_rules.goal(seats, chosen_goal) if match or chosen_goal else None
    return Sitting(game, players, Match(goal, scored))


def list_saved(kind: type[AnyGame], language: Language) -> list[str]:
    lines = []
    for path in saves.unfinished(kind.name):
        try:
            sitting = Sitting.from_record(SaveFile(path).read())
        except Refusal as refusal:
            about = refusal.text.say(language)
        else:
            seats = zip(sitting.names(), sitting.game.cards_left(), strict=True)
            about = ", ".join(f"{name.say(language)} ({left})" for name, left in seats)
        lines += [str(path), f"  {about}"]
    return lines or [_none_saved(kind).say(language)]


def _none_saved(kind: type[AnyGame]) -> Text:
    return Text(
        f"There is no unfinished game of {kind.title} in {saves.folder()}.",
        f"Det ligger ikke noe uferdig {kind.title}-spill i {saves.folder()}.",
    )


def resume(kind: type[AnyGame], path: Path | None) -> tuple[Sitting, SaveFile]:
    """Goes on with that file, or the last game played."""
    path = path or next(saves.unfinished(kind.name), None)
    if path is None:
        raise Refusal("no_saved_game", *_none_saved(kind))
    file = SaveFile(path)
    sitting = Sitting.from_record(file.read())
    game = sitting.game
    if game.name != kind.name:
        raise Refusal(
            "other_game",
            f"{path} is a game of {game.title}, not {kind.title}.",
            f"{path} er et {game.title}-spill, ikke {kind.title}.",
        )
    if game.result is not None:
        raise Refusal(
            "game_over",
            f"The game in {path} is over. 'kortbord replay' shows it.",
            f"Omgangen i {path} er ferdig. Du kan se den med 'kortbord replay'.",
        )
    return sitting, file
