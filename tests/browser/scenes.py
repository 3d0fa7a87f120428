"""Tables brought to an interesting moment over HTTP."""

from kortbord import bots
from tests.support.client import Player, ok

NAMES = ["Åse", "Bestemor Ingeborg", "Ola", "Kari", "Per", "Nora", "Emil", "Sigrid", "Jon", "Liv"]


def seated(api, game, count, **more):
    """People in every seat, in the lobby."""
    table = api.open_table(game, ["human"] * count, **more)
    return [table.join(name) for name in NAMES[:count]]


def dealt(api, game, count, **more):
    players = seated(api, game, count, **more)
    ok(players[0].post("/start"))
    return players


def play_until(players, stop, choose=None):
    """Plays for everyone until `stop(state)` or the end, and returns the state of the seat to move."""
    bot = bots.create("easy", seed=1)
    state = players[0].state()
    while not state["result"]:
        player = players[state["view"]["turn"]]
        if not state["legal"]:
            state = player.state()
        if stop(state):
            break
        state = ok(player.move(state, choose(state) if choose else bot.choose(state["view"], state["legal"])))
    return state


def reach(api, game, count, stop, choose=None, **more):
    """Deals until a game comes to such a moment. Returns the players and the state of the seat to move."""
    for _ in range(200):
        players = dealt(api, game, count, **more)
        state = play_until(players, stop, choose)
        if not state["result"]:
            return players, state
    raise AssertionError("no deal came to that moment")


def crowded_skipbo(api, count, partners=False):
    """Seat 0 to move, with long discard piles everywhere."""

    def crowded(state):
        own = state["view"]["seats"][0]["discards"]
        return state["view"]["turn"] == 0 and sum(map(len, own)) >= min(24, 40 // count)

    def hoard(state):
        """Builds now and then, and never from a stock."""
        builds = [move for move in state["legal"] if move[0] == "h" and "-b" in move]
        discards = [move for move in state["legal"] if "-d" in move] or ["pass"]
        return builds[0] if builds and state["seq"] % 3 == 0 else discards[state["seq"] * 7 % len(discards)]

    return reach(api, "skipbo", count, crowded, hoard, rules={"partners": partners, "stock": 12})[0]


def big_hand(api, count, cards):
    """Skittunnan, with the seat to move holding at least so many cards. Returns that player."""
    players, state = reach(api, "skittunnan", count, lambda state: len(state["view"]["hand"]) >= cards)
    return players[state["view"]["turn"]]


def finished(api, game, count, **more):
    players = dealt(api, game, count, **more)
    play_until(players, lambda state: False)
    return players


def lesson_table(api, game="skipbo"):
    """A known deal. In Skip-Bo: hand W 1 2 7 11, and a stock of 3, 5, 8."""
    player = Player(api, ok(api.post("/api/tables", json={"game": game, "lesson": True}))["code"]).join("Åse")
    ok(player.post("/start"))
    return player
