"""A bot at a live table, over HTTP. Every command carries a key, so that it is safe to send again."""

import http.client
import json
import re
import secrets
import time
from collections.abc import Callable
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from kortbord.arena.failures import one_line
from kortbord.arena.live import LiveBot
from kortbord.core import Json, Refusal, quoted, tr, verbatim

POLL = 0.2
LONGEST_RETRY_WAIT = 3.0
BETWEEN_GAMES = 5.0
"""Seconds for which a bot that is the host lets the others look at a result."""
_ANSWER_TIMEOUT = 10.0
_LINK = re.compile(
    r"(?P<scheme>https?://)?(?P<server>[\w.:\[\]-]+(?:/[\w.~%-]+)*?)/t/(?P<code>[a-z0-9]+)(?:\S*#seat=(?P<seat>[\w-]+))?",
    re.IGNORECASE | re.ASCII,
)


class RemoteSeat:
    """One seat at the table of an invitation link. `say` is told what happens."""

    def __init__(self, link: str, say: Callable[[str], object]) -> None:
        found = _LINK.match(link.strip().lstrip("<\"'"))
        if not found:
            text = tr("{link} is not a table's link. Links look like http://192.168.1.20:8000/t/KMTRXB.")
            raise Refusal("bad_link", text.fill(link=quoted(link)))
        self._server = f"{found['scheme'] or 'http://'}{found['server']}"
        self._code, self._seat_secret = found["code"], found["seat"]
        self._say = say
        self._token: str | None = None
        self._has_answered = False

    @property
    def link_back(self) -> str | None:
        """The link that takes this seat again, once there is a seat."""
        return self._token and f"{self._server}/t/{self._code}#seat={self._token}"

    def join(self, name: str) -> None:
        self._call("")  # A wrong address is refused here. From then on, a lost connection is waited out.
        self._token = self._seat_secret or self._take_free_seat({"name": name, "key": _new_key()})
        self._say(f"Took seat {self._call('')['you']['seat']}.")

    def _take_free_seat(self, asking: Json) -> str:
        """Returns the token."""
        try:
            return str(self._call("/join", asking)["token"])
        except Refusal as refusal:
            if refusal.code != "ask_first":
                raise
        self._say("Waiting for the host to let it in.")
        asked = self._call("/join", {**asking, "ask": True})
        while not (state := self._call("?watch=1", token=asked["token"]))["you"]:
            if all(one["id"] != asked["player"] for one in state["table"]["asking"]):
                raise Refusal("turned_away", tr("The host did not let you in."))
            time.sleep(5 * POLL)
        return str(asked["token"])

    def play(self, bot: LiveBot) -> None:
        """Plays until the game, or the match that it is part of, is over."""
        state, playing = self._call(""), None
        # A short game can end between sitting down and this first look.
        missed = state["you"]["players"][0]["unseen"] and not self._seat_secret
        finished = None if missed else state["table"]["result_id"]
        if state["result"] and self._seat_secret and self._tell_result(state):
            return
        while True:
            table, you = state["table"], state["you"]
            number, seat = table["game_number"], table["seats"][you["seat"]]
            if table["result_id"] != finished:
                # The others may have gone on to the lobby or another game, so ask for that one's end.
                finished = table["result_id"]
                if self._tell_result(self._request(f"/games/{finished}")):
                    return
            if state["legal"]:
                if playing != number:
                    playing = number
                    bot.new_game()
                move = bot.choose(state["view"], state["legal"])
                state = self._command("/moves", seq=state["seq"], move=move)
            elif seat["stand_in"] and not state["result"]:
                state = self._command(f"/seats/{you['seat']}/stand-in", bot=None)
            elif you["host"] and state["result"]:
                time.sleep(BETWEEN_GAMES)
                state = self._command("/next", game_number=number)
            elif (
                you["host"]
                and not state["view"]
                and all(one["bot"] or one["people"] for one in table["seats"])
            ):
                state = self._command("/start")
            else:
                time.sleep(POLL)
                state = self._call("")

    def _tell_result(self, ending: Json) -> bool:
        """Returns whether that was the last game to play."""
        table = ending["table"]
        self._say(f"The game was won by {_names(table, ending['result']['winners'])}.")
        if not table["settings"]["match"]:
            return True
        if winners := table["sheet"]["winners"]:
            self._say(f"The match was won by {_names(table, winners)}.")
        return bool(winners)

    def _command(self, path: str, **body: object) -> Json:
        """The state after it. If the table has moved on without it, the state as it is."""
        try:
            return self._call(path, {**body, "key": _new_key()})
        except _Outdated:
            time.sleep(POLL)
            return self._call("")

    def _call(self, path: str, body: Json | None = None, token: str | None = None) -> Json:
        return self._request(f"/tables/{self._code}{path}", body, token)

    def _request(self, path: str, body: Json | None = None, token: str | None = None) -> Json:
        request = Request(
            f"{self._server}/api{path}",
            None if body is None else json.dumps(body).encode(),
            {"Content-Type": "application/json", "User-Agent": "kortbord"},
        )
        if token := token or self._token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        failures = 0
        while True:
            try:
                answer = _send(request)
            except _NoAnswer as trouble:
                if not self._has_answered:
                    text = tr(
                        "No Kortbord answers at {address} ({cause}).", address=self._server, cause=trouble
                    )
                    raise Refusal("no_server", text) from trouble
                if not failures:
                    self._say(f"Lost the connection ({trouble}). Trying again.")
                failures += 1
                time.sleep(max(trouble.wait, min(POLL * failures, LONGEST_RETRY_WAIT)))
            else:
                if failures:
                    self._say("Connected again.")
                self._has_answered = True
                return answer


class _Outdated(Refusal):
    """The command does not fit the table as it stands now."""


class _NoAnswer(Exception):
    def __init__(self, cause: object, wait: float = 0.0) -> None:
        super().__init__(one_line(str(cause)))
        self.wait = wait


def _send(request: Request) -> Json:
    try:
        try:
            reply = urlopen(request, timeout=_ANSWER_TIMEOUT)
        except HTTPError as error:
            reply = error
        with reply:
            answer = dict(json.load(reply))
        if reply.status < 400:
            return answer
        code, message = answer["code"], one_line(answer["message"])
        wait = float(reply.headers.get("Retry-After", 0))
    except (OSError, http.client.HTTPException) as error:
        raise _NoAnswer(getattr(error, "reason", error)) from error
    except (ValueError, TypeError, LookupError) as error:  # such as a proxy's error page
        raise _NoAnswer("the answer was not a table's") from error
    if reply.status == 429 or reply.status >= 500:
        raise _NoAnswer(message, wait)
    outdated = reply.status == 409 or code in ("not_your_turn", "not_host")
    raise (_Outdated if outdated else Refusal)(code, verbatim(message))


def _new_key() -> str:
    return secrets.token_urlsafe(24)


def _names(table: Json, seats: list[int]) -> str:
    return " and ".join(one_line(table["seats"][seat]["name"]["en"]) for seat in seats)
