"""One screenful: a heading, the table, the last turns, a message and the commands."""

from collections.abc import Sequence
from typing import Any

from kortbord.core import Language, Text
from kortbord.terminal.drawing import NAME_WIDTH, WIDTH, Line, fitted
from kortbord.terminal.presenter import Scene, presenter_of
from kortbord.terminal.screen import Screen
from kortbord.terminal.sitting import Sitting

TABLE_HEIGHT = 16
_AROUND_THE_TABLE = 8
_LONG_TURNS = 3
"""Extra lines in the log, for turns that need two."""


def frame(screen: Screen, sitting: Sitting, scene: Scene[Any], message: Line, commands: str) -> list[Line]:
    """Leaves the last line for the prompt. The last turns get what room there is."""
    room = max(TABLE_HEIGHT, screen.height - _AROUND_THE_TABLE)
    top = [_heading(sitting, scene), *presenter_of(sitting.game.name).draw(scene, room)]
    bottom = [*screen.wrap(message), Line(commands, "dim")]
    last_turns = log(sitting, scene.language, sitting.game.players)
    told = [part for line in last_turns for part in screen.wrap(line)]
    if not screen.redraws:
        return [*top, *told, *bottom]
    spare = max(0, screen.height - 1 - len(top) - len(bottom))
    # Blank lines keep the prompt still while the log grows.
    shown = min(spare, sitting.game.players + _LONG_TURNS)
    return [*top, *([Line()] * shown + told)[len(told) :], *bottom]


def _heading(sitting: Sitting, scene: Scene[Any]) -> Line:
    game = sitting.game
    title = f" {game.title}"
    if sitting.match.goal is not None:
        number = len(sitting.match.earlier) + 1
        title += scene.say(f" · game {number}", f" · omgang {number}")
    name = scene.names[game.turn]
    if game.result is not None:
        state = scene.say("Game over", "Omgangen er ferdig")
    elif sitting.people == [game.turn] and not sitting.players[game.turn].name:
        state = scene.say("Your turn", "Din tur")
    else:
        state = scene.say(f"{name} to play", f"{name} har tur")
    right = Line(f"{state} ")
    return Line.assemble(
        fitted(Line(title), WIDTH - right.cell_len), right, style="bold bright_white on dark_green"
    )


def log(sitting: Sitting, language: Language, last: int | None = None) -> list[Line]:
    """A line a turn."""
    names, tell = sitting.names(), presenter_of(sitting.game.name).tell
    turns = sitting.turns()
    return [
        Line.assemble((f"{names[turn[0].seat].say(language)}: ", "cyan"), tell(turn, language))
        for turn in (turns[-last:] if last else turns)
    ]


def verdict(sitting: Sitting, language: Language) -> Line:
    """Who won a finished game."""
    result = sitting.game.result
    assert result
    words = _winners(sitting, result.winners, language)
    if result.reason == "blocked":
        words = Text("The game is blocked. ", "Spillet har låst seg. ").say(language) + words
    return Line(words, "bold green")


def _winners(sitting: Sitting, seats: Sequence[int], language: Language) -> str:
    names = ", ".join(sitting.names()[seat].say(language) for seat in seats)
    return (Text("Winners", "Vinnere") if len(seats) > 1 else Text("Winner", "Vinner")).say(
        language
    ) + f": {names}!"


def score_sheet(sitting: Sitting, language: Language) -> list[Line]:
    """The scores of a finished game, and how a match stands."""
    result, match, standing = sitting.game.result, sitting.match, sitting.standing()
    assert result
    unit = presenter_of(sitting.game.name).SCORE.say(language)
    lines = [verdict(sitting, language)]
    for seat, name in enumerate(sitting.names()):
        score = f"{result.scores[seat]:>5} {unit}" if match.scored else ""
        total = (
            f"   {Text('match', 'sammenlagt').say(language)}: {standing.totals[seat]}" if match.goal else ""
        )
        if score or total:
            lines.append(
                Line.assemble("  ", fitted(Line(name.say(language), "bold"), NAME_WIDTH), score, total)
            )
    if standing.winners is not None:
        over = Text("The match is over. ", "Kampen er ferdig. ").say(language)
        lines.append(Line(over + _winners(sitting, standing.winners, language), "bold green"))
    return lines
