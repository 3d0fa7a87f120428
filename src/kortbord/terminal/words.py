"""What the terminal says in any game, and the commands that it understands in both languages."""

from pathlib import Path

from kortbord.core import Text

TURNS_IN_LOG = 20

_SPELLINGS = {
    "hint": "hint tip tips",
    "undo": "undo u angre",
    "save": "save lagre",
    "look": "look l se",
    "log": "log logg",
    "help": "help ? hjelp rules regler",
    "english": "english engelsk",
    "norsk": "norsk norwegian bokmål",
    "quit": "quit q exit avslutt slutt",
}
COMMANDS = {spelling: command for command, spellings in _SPELLINGS.items() for spelling in spellings.split()}

BAR = Text(
    "help · hint · undo · look · log · save · norsk · quit",
    "hjelp · hint · angre · se · logg · lagre · english · avslutt",
)
HELP = Text(
    """\
  hint       a good move, and why
  undo       take back a move that turned up no new card
  look, log  every open pile in full; the last turns
  save FILE  go on in that file; the game is always saved anyway
  quit       stop, and go on another day""",
    """\
  hint       et godt trekk, og hvorfor
  angre      ta tilbake et trekk som ikke viste noe nytt kort
  se, logg   alle åpne bunker i sin helhet; de siste turene
  lagre FIL  fortsett i den filen; spillet lagres uansett hele tiden
  avslutt    stopp, og fortsett en annen dag""",
)
WAKING = Text("The expert is getting ready…", "Eksperten gjør seg klar…")
THINKING = Text("Thinking…", "Tenker…")
UNDONE = Text("Your last move is taken back.", "Det siste trekket ditt er angret.")
OTHER_GAME = Text(
    "You also have an unfinished game. Start with --resume to go on with it.",
    "Du har også et uferdig spill. Start med --resume for å fortsette det.",
)
ALREADY_SET_UP = Text(
    "A saved game keeps its seats and rules, so they cannot be given with --resume.",
    "Et lagret spill beholder plassene og reglene sine, så de kan ikke oppgis sammen med --resume.",
)


def cover(name: Text) -> Text:
    return Text(
        f"Pass the keyboard to {name.en}. Press Enter when nobody else is looking.",
        f"Gi tastaturet til {name.nb}. Trykk Enter når ingen andre ser på.",
    )


def hint(move: str, reason: Text) -> Text:
    return Text(f"Type {move}: {reason.en}", f"Skriv {move}: {reason.nb}")


def saved(path: Path | None) -> Text:
    return Text(f"Saved in {path}", f"Lagret i {path}")


def not_saved(error: Exception) -> Text:
    return Text(f"The game could not be saved: {error}", f"Spillet kunne ikke lagres: {error}")


def resume_with(game_name: str, path: Path | None) -> Text:
    command = f'kortbord play {game_name} --resume "{path}"'
    return Text(
        f"The game is saved. Go on with:\n  {command}", f"Spillet er lagret. Fortsett med:\n  {command}"
    )


def replay_with(path: Path | None) -> Text:
    command = f'kortbord replay "{path}"'
    return Text(f"See it again with: {command}", f"Se det igjen med: {command}")
