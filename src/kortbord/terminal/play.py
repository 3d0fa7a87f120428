"""A game at the keyboard: bots, people who pass it round, and the commands between moves."""

import json
import random
import time
from collections.abc import Callable
from pathlib import Path

from kortbord import bots
from kortbord.core import Refusal, Text
from kortbord.terminal import frame, words
from kortbord.terminal.drawing import Line
from kortbord.terminal.presenter import presenter_of
from kortbord.terminal.saves import SaveFile
from kortbord.terminal.screen import Screen
from kortbord.terminal.sitting import Sitting


class Play:
    """`run` returns when the game or match is over, on `quit`, and at the end of input."""

    def __init__(
        self, screen: Screen, sitting: Sitting, file: SaveFile, pace: float, seed: int | None
    ) -> None:
        self.screen, self.sitting, self.file = screen, sitting, file
        self.note = Line()
        """Shown once, above what to do now."""
        self._presenter = presenter_of(sitting.game.name)
        self._pace = pace if screen.redraws else 0
        self._dice = None if seed is None else random.Random(seed)
        self._uncovered: int | None = None
        self._saved: Sitting | None = None

    def run(self, greeting: Text | None = None) -> None:
        if greeting:
            self.note = Line(self.screen.say(greeting), "cyan")
        try:
            with self.screen.taken_over():
                self._wake_bots()
                self._play_games()
        except EOFError:
            pass
        finally:
            self._say_goodbye()

    def _play_games(self) -> None:
        while True:
            while self.sitting.game.result is None:
                level = self.sitting.players[self.sitting.game.turn].bot
                if level:
                    self._bot_moves(level)
                else:
                    self._person_types()
            following = self.sitting.next_game(self._seed())
            if following is None:
                return
            self._keep()
            sheet = frame.score_sheet(self.sitting, self.screen.language)
            self.sitting, self.file, self._uncovered = following, SaveFile(), None
            self._keep()
            self.screen.page(sheet)

    def _seed(self) -> int | None:
        return self._dice.getrandbits(64) if self._dice else None

    def _wake_bots(self) -> None:
        if any(player.bot == "expert" for player in self.sitting.players):
            self._wait_with(words.WAKING)
            bots.warm_up()

    def _bot_moves(self, level: str) -> None:
        game = self.sitting.game
        if self._pace:
            self._keep()
            self._show("")
            time.sleep(self._pace)
        move = bots.create(level, self._seed()).choose(game.view(game.turn).to_dict(), game.legal_moves())
        self.sitting = self.sitting.after(move)

    @property
    def _viewer(self) -> int | None:
        """Whose hand is on the screen. Several people see one only in its turn, once the cover is lifted."""
        people, turn = self.sitting.people, self.sitting.game.turn
        if len(people) == 1:
            return people[0]
        return turn if turn == self._uncovered else None

    def _person_types(self) -> None:
        self._keep()
        turn = self.sitting.game.turn
        covered = self._viewer != turn
        if covered:
            self.screen.scroll_away()
            self._show(self.screen.say(words.cover(self.sitting.names()[turn])))
        else:
            self._show(self._presenter.ask(self.sitting.scene(turn, self.screen.language)))
        typed = self.screen.read()
        word, _, rest = typed.partition(" ")
        command = words.COMMANDS.get(word.lower())
        self.note = Line()
        try:
            if covered and command in (None, "hint", "undo"):
                self._uncovered = turn
            elif command:
                self._commands(rest)[command]()
            else:
                self._move(typed)
        except Refusal as refusal:
            self.note = Line(self.screen.say(refusal.text), "bold red")

    def _move(self, typed: str) -> None:
        seat = self.sitting.game.turn
        while True:
            game = self.sitting.game
            self.sitting = self.sitting.after(
                self._presenter.read(typed, game.view(seat), game.legal_moves())
            )
            if self.sitting.events[-1].ends_turn:
                self._uncovered = None
                return
            if not self._presenter.repeats(typed, self.sitting.game.view(seat)):
                return

    def _commands(self, argument: str) -> dict[str, Callable[[], None]]:
        screen, sitting = self.screen, self.sitting
        rules = f"{screen.say(self._presenter.HELP)}\n{screen.say(words.HELP)}"
        return {
            "hint": self._hint,
            "undo": self._undo,
            "save": lambda: self._save_as(argument),
            "look": lambda: screen.page(self._presenter.look(sitting.scene(self._viewer, screen.language))),
            "log": lambda: screen.page(frame.log(sitting, screen.language, words.TURNS_IN_LOG)),
            "help": lambda: screen.page([Line(rules)]),
            "english": lambda: setattr(screen, "language", "en"),
            "norsk": lambda: setattr(screen, "language", "nb"),
            "quit": _quit,
        }

    def _hint(self) -> None:
        game, language = self.sitting.game, self.screen.language
        self._wait_with(words.THINKING)
        hint = bots.hint(game.view(game.turn).to_dict(), game.legal_moves(), self.sitting.names())
        advice = words.hint(self._presenter.spell(hint.move, language), hint.text)
        self.note = Line(self.screen.say(advice), "bold cyan")

    def _undo(self) -> None:
        self.sitting = self.sitting.undone()
        self.note = Line(self.screen.say(words.UNDONE), "bold cyan")

    def _save_as(self, name: str) -> None:
        """The game goes on in the named file."""
        try:
            if name and (path := Path(name.strip("\"'")).expanduser()) != self.file.path:
                self.file = SaveFile.create(path, self.sitting.record())
            self.file.write(self.sitting.record())
        except (OSError, RuntimeError) as error:  # the latter for an unknown `~user`
            raise Refusal("not_saved", *words.not_saved(error)) from error
        self.note = Line(self.screen.say(words.saved(self.file.path)), "bold cyan")

    def _keep(self) -> bool:
        """Saves before every wait, so that a closed window loses nothing either."""
        sitting = self.sitting
        try:
            if sitting is not self._saved:
                self.file.write(sitting.record())
                self._saved = sitting
        except OSError as error:
            self.note = Line(self.screen.say(words.not_saved(error)), "bold red")
        return sitting is self._saved

    def _wait_with(self, text: Text) -> None:
        if self.screen.redraws:
            self._show(self.screen.say(text))

    def _show(self, what_to_do: str) -> None:
        scene = self.sitting.scene(self._viewer, self.screen.language)
        message = Line("\n").join(line for line in (self.note, Line(what_to_do, "bold")) if line) or Line()
        self.screen.show(frame.frame(self.screen, self.sitting, scene, message, self.screen.say(words.BAR)))

    def _say_goodbye(self) -> None:
        kept = self._keep()
        screen, sitting, game = self.screen, self.sitting, self.sitting.game
        lines = [Line()]
        if game.result is not None:
            scene = sitting.scene(None, screen.language, open_hands=True)
            lines += self._presenter.draw(scene, frame.TABLE_HEIGHT)
            lines += [part for line in frame.log(sitting, screen.language, 1) for part in screen.wrap(line)]
            lines += frame.score_sheet(sitting, screen.language)
        screen.write(lines)
        if not kept:
            # The last way to keep the game: the record itself, for the player to copy.
            print(self.note.plain, json.dumps(sitting.record()), sep="\n")
        elif game.result is None:
            print(screen.say(words.resume_with(game.name, self.file.path)))
        else:
            print(screen.say(words.replay_with(self.file.path)))


def _quit() -> None:
    raise EOFError
