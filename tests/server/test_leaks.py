"""Records all that each receiver is sent over whole games, and checks it against what they may know.

Afterwards the record opens every card. Each message is then rebuilt from a position in which the cards that
its receiver could not see have been shuffled, and must come out the same. No key may be unknown here.
"""

import copy
import json
import random
import re
from contextlib import ExitStack

import pytest

import kortbord
from kortbord.games import find_game
from tests.support.client import Api, ok
from tests.support.hidden import with_hidden_cards_swapped

STATE_KEYS = {"seq", "rev", "view", "legal", "result", "you", "table", "log"}
PUBLIC_KEYS = {
    *("id", "seat", "host", "undo", "code", "game", "phase", "lesson", "game_number", "first"),
    *("rules", "chosen_rules", "stock", "partners", "stuck", "direct_hit", "empty_hand", "ring_hand"),
    *("settings", "hints", "pace", "metres", "match", "seats", "name", "en", "nb", "bot", "stand_in"),
    *("people", "away", "notices", "kind", "by", "sheet", "games", "totals", "winners", "reason", "scores"),
    *(
        "unseen",
        "open_hands",
        "ask_first",
        "initial",
        "face",
        "players",
        "names",
        "number",
        "finished",
        "stopped",
    ),
    *("text", "asking", "player", "result_id", "next_first", "by_message"),
}
LINE_KEYS = {"seq", "seat", "move", "kind", "card", "ends_turn", "revealed"}
LINE_KEYS |= {"drew", "reshuffled", "gathered", "number", "ring_emptied"}
NAMED_CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


class Receiver:
    """One person, with a recording of everything that comes to them."""

    def __init__(self, server, player, stack):
        self.texts = []
        hooks = {"response": [lambda response: self.texts.append(response.read().decode())]}
        self.player = player.through(stack.enter_context(Api(server, event_hooks=hooks)))
        self.socket = stack.enter_context(self.player.socket())
        self.catch_up(0)

    def catch_up(self, seq):
        while True:
            self.texts.append(self.socket.raw.recv(60))
            if json.loads(self.texts[-1]).get("seq", -1) >= seq:
                return

    def messages(self):
        return [json.loads(text) for text in self.texts if text]


def play_recorded(server, api, game, seats, rules):
    """Two seats of people, one of them shared, and a spectator. Everybody also tries what they may not."""
    dice, table = random.Random(5), api.open_table(game, seats, rules=rules)
    ase, ola = table.join("Åse"), table.join("Ola")
    guest = table.join("Guest", invitation=ola.invitation())
    with ExitStack() as stack:
        receivers = [Receiver(server, player, stack) for player in (ase, ola, guest, table)]
        players = [receiver.player for receiver in receivers]
        ok(players[0].post("/start"))
        while not (state := players[3].state())["result"]:
            movers = [player for player in players if player.seat == state["view"]["turn"]]
            if movers:
                take_a_step(
                    dice, dice.choice(movers), dice.choice([one for one in players if one not in movers])
                )
        for receiver in receivers:
            receiver.catch_up(state["seq"])
    return receivers, ok(table.get("/record"))


def take_a_step(dice, mover, other):
    state = mover.state()
    if dice.random() < 0.2:
        ok(mover.get("/hint"))
        ok(mover.post("/reactions", reaction="think"))
        tries = [other.get("/hint"), other.get("/record"), other.move(state), other.get("/games/1/record")]
        assert not any(answer.is_success for answer in [*tries, mover.move(state, illegal(state))])
        other.state()
    moved = ok(mover.move(state))
    if moved["you"]["undo"] is not None and dice.random() < 0.3:
        mover.post("/undo", seq=moved["seq"])  # a bot may be quicker


def illegal(state):
    """A real move of the game: the refusal of any other text names cards as examples."""
    if state["view"]["game"] == "skipbo":
        return "s-d1"
    return "r1" if "take" in state["legal"] else "take"


def games_by_seq(record, lines):
    game = kortbord.replay({**record, "moves": [], "shuffles": []})
    stack, games, shuffles = [game], {1: game}, list(record["shuffles"])
    for seq in range(2, max(lines) + 1):
        if lines[seq]["kind"] == "undo":
            stack.pop()
        else:
            stack.append(stack[-1].copy())
            stack[-1].redo(lines[seq]["move"], shuffles)
        games[seq] = stack[-1]
    assert stack[-1].record()["moves"] == record["moves"]
    return games


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def card_shown(before, after, move):
    """By the move itself, face up on the table."""
    old, new = before.view(None).to_dict(), after.view(None).to_dict()
    if "centre" in old:
        return max(old["centre"], new["centre"], key=len)[-1] if old["centre"] != new["centre"] else None
    piles = re.fullmatch(r"(p?)(?:h(\w+)|(s)|d(\d))-..", move)
    if not piles or piles[2]:
        return piles and int(piles[2].replace("W", "0"))
    owner = old["seats"][before.team(before.turn)[bool(piles[1])]]
    return owner["stock_top"] if piles[3] else owner["discards"][int(piles[4]) - 1][-1]


def check_state(state, seat, games):
    assert state.keys() - {"type"} == STATE_KEYS
    table = dict(state["table"])
    assert table.pop("description") == find_game(table["game"]).describe(len(table["seats"]))
    assert keys_in([table, state["you"], state["result"]]) <= PUBLIC_KEYS
    if state["seq"] == 0:
        assert (state["view"], state["legal"], state["log"]) == (None, [], [])
        return
    twin = with_hidden_cards_swapped(games[state["seq"]], seat, random.Random(1))
    assert state["view"] == twin.view(seat).to_dict()
    assert state["legal"] == (twin.legal_moves() if seat == twin.turn else [])
    for line in state["log"]:
        assert line["seq"] <= state["seq"]
        assert line.keys() <= LINE_KEYS


def check(messages, seat, games):
    seen, known = set(), {}
    for seq, game in games.items():
        view = game.view(seat).to_dict()
        known[seq] = seen = seen | {*view["hand"], *view.get("centre", [])}
    lines = {json.dumps(line) for message in messages for line in message.get("log", [])}
    for line in map(json.loads, lines):
        if line["kind"] != "undo":
            assert line["card"] == card_shown(games[line["seq"] - 1], games[line["seq"]], line["move"])
    for message in messages:
        if "view" in message:
            check_state(message, seat, games)
        elif "move" in message:
            assert message.keys() == {"seq", "move", "code", "text"}
            assert seat == games[message["seq"]].turn
        else:
            assert message.keys() in ({"code", "message", "text"}, {"type", "seat", "reaction"})
        assert set(NAMED_CARD.findall(json.dumps(message))) <= known.get(message.get("seq"), set())


@pytest.fixture(
    scope="module",
    params=[
        ("skipbo", ("human", "human", "bot:normal", "bot:easy"), {"stock": 6, "partners": True}),
        ("skittunnan", ("human", "human", "bot:normal"), {"empty_hand": "picks_up", "ring_hand": True}),
    ],
    ids=lambda table: table[0],
)
def recording(request, server, api):
    for _ in range(50):  # the deals are truly random, and now and then one has nothing to undo
        receivers, record = play_recorded(server, api, *request.param)
        lines = {line["seq"]: line for message in receivers[3].messages() for line in message.get("log", [])}
        hinted = any("move" in message for message in receivers[0].messages())
        if hinted and any(line["kind"] == "undo" for line in lines.values()):
            return receivers, games_by_seq(record, lines)
    raise AssertionError("no game had both a hint and an undo")


def test_no_reply_or_message_carries_a_card_that_its_receiver_may_not_know(recording):
    receivers, games = recording
    for receiver in receivers:
        check(receiver.messages(), receiver.player.seat, games)


def test_nobody_is_sent_a_seed_or_anybodys_key_and_the_log_has_neither_keys_nor_cards(recording, server):
    receivers, _ = recording
    everything = server.log + "".join(text for receiver in receivers for text in receiver.texts)
    assert not re.search(r"seed|digest|[0-9a-f]{33}", everything)  # an id has 32
    assert not [one for one in receivers if one.player.token and one.player.token in everything]
    assert not NAMED_CARD.search(server.log)


def test_the_check_finds_a_leak_wherever_it_is_put(recording):
    receivers, games = recording
    state = next(message for message in receivers[3].messages() if message.get("log"))
    position = games[state["seq"]].position()
    check([state], None, games)
    secret = position.get("draw") or [card for card in position["ring"] if card]
    for leak in (
        lambda state: state.update(debug=secret),
        lambda state: state["view"].update(hand=secret),
        lambda state: state["table"]["seats"][0].update(cards=secret),
        lambda state: state["log"][0].update(
            card=next(one for one in secret if one != state["log"][0]["card"])
        ),
        lambda state: state.update(legal=games[state["seq"]].legal_moves()),
    ):
        leaky = copy.deepcopy(state)
        leak(leaky)
        with pytest.raises(AssertionError):
            check([leaky], None, games)
