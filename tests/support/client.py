"""Players for tests: the HTTP calls and the socket, with little ceremony."""

import json
import secrets
from contextlib import contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import PATIENCE, wait_for


def ok(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json() if response.content else None


def refusal(response):
    """The status and code of an error, which must have the shape that all errors have."""
    body = response.json()
    assert body.keys() == {"code", "message", "text"}, body
    assert body["message"].startswith(body["text"]["en"])
    assert body["text"]["en"] != body["text"]["nb"]
    return response.status_code, body["code"]


class Api(httpx.Client):
    def __init__(self, server, **options):
        super().__init__(base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE, **options)

    def open_table(self, game="skipbo", seats=("human", "human"), **more):
        """Returns a spectator, who can `join`."""
        return Player(self, ok(self.post("/api/tables", json={"game": game, "seats": seats, **more}))["code"])

    def start_game(self, game="skipbo", seats=("human", "human"), pace=None, **more):
        """Returns a player for each human seat, the host first."""
        table = self.open_table(game, seats, **more)
        players = [table.join(name) for name in ["Åse", "Ola", "Kari", "Per"][: seats.count("human")]]
        if pace:
            players[0].describe(settings={"pace": pace})
        ok(players[0].post("/start"))
        return players


class Player:
    """Somebody at one table; with no token, a spectator. Paths go on from the table's own."""

    def __init__(self, api, code, token=None, seat=None, player=None):
        self.api, self.code, self.token, self.seat, self.id = api, code, token, seat, player

    def through(self, api):
        return Player(api, self.code, self.token, self.seat, self.id)

    def spectator(self):
        return Player(self.api, self.code)

    def call(self, method, path, body=None):
        """A call that is not the table's."""
        headers = {"authorization": f"Bearer {self.token}"} if self.token else {}
        return self.api.request(method, f"/api{path}", json=body, headers=headers)

    def request(self, method, path="", body=None):
        return self.call(method, f"/tables/{self.code}{path}", body)

    def describe(self, **changes):
        return ok(self.call("PATCH", f"/players/{self.id}", changes))

    def invitation(self):
        return ok(self.post("/invitation", key=secrets.token_urlsafe()))["url"].partition("#share=")[2]

    def get(self, path=""):
        return self.request("GET", path)

    def post(self, path, **body):
        return self.request("POST", path, body or None)

    def patch(self, path="", **body):
        return self.request("PATCH", path, body)

    def join(self, name="", **more):
        return Player(self.api, self.code, **ok(self.spectator().post("/join", name=name, **more)))

    def state(self):
        return ok(self.get())

    def move(self, state, move=None):
        return self.post("/moves", seq=state["seq"], move=move or state["legal"][0])

    def wait(self, condition):
        """The first state for which `condition` holds."""
        return wait_for(lambda: condition(state := self.state()) and state, "a state")

    @contextmanager
    def socket(self, hello=True, **options):
        url = f"ws://{self.api.base_url.netloc.decode()}/api/tables/{self.code}/socket"
        with connect(
            url, proxy=None, open_timeout=PATIENCE, close_timeout=0.1, **{"max_queue": None, **options}
        ) as raw:
            socket = Socket(raw)
            if hello:
                with suppress(ConnectionClosed):  # refused already; the reason is still there to read
                    socket.send(type="hello", token=self.token)
            yield socket


class Socket:
    def __init__(self, raw):
        self.raw = raw

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def next(self):
        return json.loads(self.raw.recv(PATIENCE))

    def until(self, kind, condition=lambda message: True):
        while (message := self.next())["type"] != kind or not condition(message):
            pass
        return message


def play_out(players):
    """Makes the first legal move for whoever has the turn, and returns the last state."""
    by_seat = {player.seat: player for player in players}
    state = players[0].state()
    while not state["result"]:
        if state["legal"]:
            state = ok(by_seat[state["you"]["seat"]].move(state))
        else:
            state = by_seat.get(state["view"]["turn"], players[0]).state()
    return state
