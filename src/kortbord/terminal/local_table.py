"""The table that the terminal plays at, saves and replays. Undo and matches come from `kortbord.tables`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from kortbord import records
from kortbord.core import AnyGame, Event, Json, Language, Result, Text, join, tr, verbatim
from kortbord.tables import playing
from kortbord.tables.finished import Finished
from kortbord.tables.names import BOT_NAMES, animals
from kortbord.tables.room import Person, Room, Seat, Settings
from kortbord.tables.table import Table
from kortbord.terminal.drawing import NAME_WIDTH, Line, fitted
from kortbord.terminal.presenter import Scene
from kortbord.terminal.save_format import Player, read_match, read_players


@dataclass(frozen=True)
class LocalTable:
    """Never changed: a move makes the next one, so Ctrl-C cannot catch a game half-way through a move."""

    table: Table
    players: Sequence[Player]
    events: tuple[Event, ...] = ()
    previous: AnyGame | None = None

    @classmethod
    def seated(
        cls,
        game: AnyGame,
        players: Sequence[Player],
        settings: Settings | None = None,
        earlier: Sequence[Result] = (),
    ) -> Self:
        """Seats the players round an unfinished game. `earlier` is their match so far."""
        seats = [
            Seat(bot, people=[] if bot else [Person(str(seat), name)])
            for seat, (name, bot) in enumerate(players)
        ]
        rules = {name: value for name, value in game.options.items() if name not in ("players", "first")}
        room = Room(
            game.name, seats, chosen_rules=rules, settings=settings or Settings(), game_number=len(earlier)
        )
        room.sheet = [
            Finished("", game.name, room.occupants(), one, rules, "", number)
            for number, one in enumerate(earlier, 1)
        ]
        return cls(playing.place(Table("", room), game), players)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], moves: int | None = None) -> Self:
        """After that many of its moves, or all."""
        events: list[Event] = []
        for game, event in records.steps(record):
            events += [event] if event else []
            # The moves after the last new card are made again at the table, so that they can be undone.
            if event is None or (event.revealed and game.result is None):
                start = game.copy()
            if len(events) == moves:
                break
        local = cls.seated(start, read_players(record, start.players), *read_match(record, start))
        local = replace(local, events=tuple(events[: len(start.moves)]))
        for event in events[len(start.moves) :]:
            local = local.after(event.move)
        return replace(local, previous=None)

    def record(self) -> Json:
        room = self.room
        earlier = [game.result.to_dict() for game in room.sheet if game.number < room.game_number]
        return {
            **self.game.record(),
            "names": [player.name for player in self.players],
            "bots": [player.bot for player in self.players],
            "match": {"goal": room.goal(), "scored": room.settings.metres, "earlier": earlier},
            "finished": self.game.result is not None,
        }

    @property
    def game(self) -> AnyGame:
        assert self.table.play
        return self.table.play.game

    @property
    def room(self) -> Room:
        return self.table.room

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.bot is None]

    def names(self) -> list[Text]:
        alone = self.people if len(self.people) == 1 else []
        faces = animals([player.bot for player in self.players], [player.name for player in self.players])
        names = []
        for seat, ((name, bot), (face, number)) in enumerate(zip(self.players, faces, strict=True)):
            if bot and not name:
                names.append(join([BOT_NAMES[face], str(number)]) if number > 1 else BOT_NAMES[face])
            elif name:
                names.append(verbatim(_shortened(name)))
            else:
                names.append(tr("You") if seat in alone else tr("Player {seat}", seat=seat + 1))
        return names

    def scene(self, seat: int | None, language: Language, open_hands: bool = False) -> Scene[Any]:
        game = self.game
        return Scene(
            game.view(seat),
            (self.previous or game).view(seat),
            game.legal_moves() if seat == game.turn else (),
            [name.say(language) for name in self.names()],
            language,
            [game.view(other) for other in range(game.players)] if open_hands else (),
        )

    def turns(self) -> list[list[Event]]:
        turns: list[list[Event]] = []
        for event in self.events:
            if not turns or turns[-1][-1].ends_turn:
                turns.append([])
            turns[-1].append(event)
        return turns

    def after(self, move: str) -> Self:
        table = self.table
        if table.bot_to_move:
            table = playing.bot_move(table, table.seq, move)
        else:
            table = playing.move(table, table.caller([str(self.game.turn)]), table.seq, move)
        assert table.play
        return replace(self, table=table, events=(*self.events, table.play.log[-1].event), previous=self.game)

    def undone(self, seat: int) -> Self:
        table = playing.undo(self.table, self.table.caller([str(seat)]), self.table.seq)
        return replace(self, table=table, events=self.events[:-1], previous=None)

    def next_game(self, seed: int | None) -> "LocalTable":
        return LocalTable(playing.next_game(self.table, self.room.game_number, seed=seed), self.players)


def _shortened(name: str) -> str:
    return fitted(Line(name), NAME_WIDTH).plain.rstrip()
