"""Players who keep playing whatever happens to the server, and who remember all that it has told them."""

import random
import threading
import time
from collections import Counter
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from kortbord import records
from tests.support.client import Api, ok
from tests.support.server import wait_for

# Big Skip-Bo tables run out of cards, and so reshuffle, every few turns.
TABLES = [
    {"game": "skipbo", "seats": ["human", "bot:normal", "bot:easy", "bot:normal"]},
    {"game": "skittunnan", "seats": ["human", "bot:normal", "bot:easy"]},
    {"game": "skipbo", "seats": ["human", *["bot:easy"] * 5]},
    {"game": "skipbo", "seats": ["human", "bot:easy"], "rules": {"stock": 10}},
]
SHORT_TABLES = [
    {"game": "skipbo", "seats": ["human", "bot:normal"], "rules": {"stock": 4}},
    {"game": "skittunnan", "seats": ["human", "bot:easy", "bot:easy"]},
]


class TryAgain(Exception):
    """The server has answered that it cannot just now."""


OUTAGES = (OSError, httpx.TransportError, WebSocketException, TryAgain)


def answer(response):
    if response.status_code == 503:
        raise TryAgain
    return ok(response)


class Ledger:
    """What one seat was told of one game, which the game's record must bear out."""

    def __init__(self, seat, deal_seq):
        self.seat, self.deal_seq = seat, deal_seq
        self.views, self.moves = {}, {}
        self.breaks = []
        """The last `seq` heard of before each kill."""

    def note(self, state):
        assert self.views.setdefault(state["seq"], state["view"]) == state["view"], "a position changed"
        for line in state["log"]:
            assert self.moves.setdefault(line["seq"], line["move"]) == line["move"], "a move changed"

    def settle(self, record):
        """Checks it, and counts what was checked and what the kills broke into."""
        assert max(self.views) == self.deal_seq + len(record["moves"]), "the record has another length"
        counts = Counter(games=1, moves=len(self.moves))
        for seq, (game, event) in enumerate(records.steps(record), self.deal_seq):
            if seq in self.views:
                assert self.views[seq] == game.view(self.seat).to_dict(), f"other cards at {seq}"
            if seq in self.moves:
                assert self.moves[seq] == event.move, f"another move at {seq}"
            if event:
                reshuffled, broken = bool(event.details.get("reshuffled")), self.breaks.count(seq - 1)
                counts["reshuffles"] += reshuffled
                counts["broken reshuffles"] += reshuffled * broken
                counts["broken bot turns" if event.seat != self.seat else "broken human turns"] += broken
        return counts


class Regular(threading.Thread):
    """Plays one game after another against bots, and comes back after an outage, to any of `apis`."""

    def __init__(self, apis, table, on_state):
        super().__init__(daemon=True)
        self._apis, self._on_state, self._dice = apis, on_state, random.Random(1)
        self.playing, self.last_game = True, False
        (self.player,) = apis[0].start_game(**table)
        self.state = self.player.state()
        self.ledger = Ledger(self.player.seat, deal_seq=1)
        self.ledger.note(self.state)
        self.counts, self.fault = Counter(), None

    def run(self):
        try:
            while self.playing:
                with suppress(*OUTAGES):
                    self._visit(self.player.through(self._dice.choice(self._apis)))
                time.sleep(0.02)
        except BaseException as error:
            self.fault = error

    def _visit(self, player):
        with player.socket() as socket:
            self._note(self._next_state(socket))
            while self.playing:
                if self.state["result"]:
                    self._finish(player)
                elif self.state["legal"]:
                    self._move(player)
                else:
                    self._wait(socket)

    def _next_state(self, socket):
        message = socket.next()
        if message.get("code") == "storage_unavailable":
            raise TryAgain
        assert message["type"] == "state", message
        return message

    def _wait(self, socket):
        """The socket also brings what the replies to our own moves have shown already."""
        if (state := self._next_state(socket))["seq"] > self.state["seq"]:
            self._note(state)

    def _move(self, player):
        legal = self.state["legal"]
        reply = player.move(self.state, legal[0] if self._dice.random() < 0.8 else self._dice.choice(legal))
        # Stale: an earlier try was stored after all, though its answer was lost.
        self._note(answer(player.get() if reply.status_code == 409 else reply))

    def _finish(self, player):
        if self.ledger.views:
            self.counts += self.ledger.settle(answer(player.get("/record")))
            self.ledger.views.clear()
        if self.last_game:
            self.playing = False
        else:
            self._note(answer(player.post("/next", game_number=self.state["table"]["game_number"])))

    def _note(self, state):
        assert state["seq"] >= self.state["seq"], f"moves up to {self.state['seq']} were lost: {state['seq']}"
        if state["table"]["game_number"] > self.state["table"]["game_number"]:
            self.ledger = Ledger(self.player.seat, deal_seq=self.state["seq"] + 1)
        if state["seq"] > self.state["seq"]:
            self.ledger.note(state)
        else:
            assert state["view"] == self.state["view"], "a position changed"
        self.state = state
        self._on_state(state)


class Club:
    """Regulars at several tables. Leaving the `with` block plays their games out, and checks the records."""

    def __init__(self, *servers, tables=TABLES, on_state=lambda state: None):
        self._apis = [Api(server) for server in servers]
        self.regulars = [Regular(self._apis, table, on_state) for table in tables]

    @property
    def players(self):
        return [regular.player for regular in self.regulars]

    @property
    def counts(self):
        return sum((regular.counts for regular in self.regulars), Counter())

    def note_kill(self):
        for regular in self.regulars:
            regular.ledger.breaks.append(regular.state["seq"])

    def play_on(self, moves=10):
        """Waits until every table has got that much further. Only a bot can end a bot's turn."""
        goals = {regular: regular.state["seq"] + moves for regular in self.regulars}
        self.wait(lambda: all(one.state["seq"] >= goal for one, goal in goals.items()), "play to go on")

    def wait(self, condition, what):
        def holds():
            for regular in self.regulars:
                if regular.fault:
                    raise regular.fault
            return condition()

        wait_for(holds, what)

    def __enter__(self):
        for regular in self.regulars:
            regular.start()
        return self

    def __exit__(self, failure, *_):
        try:
            if failure is None:
                for regular in self.regulars:
                    regular.last_game = True
                self.wait(lambda: not any(one.playing for one in self.regulars), "the games to end")
        finally:
            for regular in self.regulars:
                regular.playing = False
            for api in self._apis:
                api.close()
