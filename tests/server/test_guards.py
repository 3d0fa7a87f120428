"""Origin, headers and every limit. Through a trusted proxy, each test has an address of its own."""

import itertools
import json
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Api, Player, ok, refusal
from tests.support.server import PATIENCE, Server, wait_for

NUMBERS = itertools.count(1)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = {"requests_per_second": 3, "tables_per_day": 2, "guesses_per_minute": 1, "records_per_minute": 1}
    limits |= {"players_per_day": 3}
    limits |= {"messages_per_second": 0.5, "sockets_per_address": 2, "sockets_per_table": 3, "sockets": 4}
    flags = ("--trusted-proxy=127.0.0.0/8", "--public-url=https://Kort.example.org/")
    with Server(tmp_path_factory.mktemp("strict"), *flags, metrics=True, **limits) as server:
        yield server


@pytest.fixture
def visitor(strict):
    """Makes clients that the proxy says are from somewhere new."""
    with ExitStack() as stack:

        def new(address=None):
            headers = {"x-forwarded-for": address or f"192.0.2.{next(NUMBERS)}"}
            return stack.enter_context(Api(strict, headers=headers))

        yield new
    wait_for(lambda: strict.metric("kortbord_sockets") == 0)


def socket_of(player):
    return player.socket(additional_headers={"x-forwarded-for": player.api.headers["x-forwarded-for"]})


def first_refusal(call):
    answer = next(answer for answer in (call() for _ in range(2000)) if answer.status_code == 429)
    assert int(answer.headers["retry-after"]) >= 1
    return refusal(answer)[1]


def raw(server, data=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    connection.sendall(data)
    return connection


def until_closed(connection):
    received = b""
    with connection, suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null", "http://127.0.0.1"])
def test_another_sites_page_gets_neither_a_socket_nor_a_change(api, origin):
    table = api.open_table()
    with pytest.raises(InvalidStatus, match="403"), table.socket(origin=origin):
        pass
    answer = api.post(f"/api/tables/{table.code}/join", headers={"origin": origin})
    assert refusal(answer) == (403, "bad_origin")


def test_the_servers_own_pages_get_a_socket_and_links_use_the_public_address(strict, visitor):
    table = visitor().open_table()
    for origin in (strict.url, "https://kort.example.org"):
        with table.socket(origin=origin) as own:
            assert own.next()["type"] == "state"
    assert ok(table.get("/invite"))["url"] == f"https://kort.example.org/t/{table.code}"


def test_pages_have_a_strict_policy_and_answers_are_never_cached(api):
    for path in ("/", "/t/BBBBBB", "/nothing"):
        headers = api.get(path, headers={"host": "x; script-src *"}).headers
        policy = dict(rule.split(" ", 1) for rule in headers["content-security-policy"].split("; "))
        assert (policy["default-src"], policy["frame-ancestors"], policy["base-uri"]) == ("'none'",) * 3
        assert (policy["script-src"], policy["style-src"], policy["connect-src"]) == ("'self'",) * 3
        assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "no-referrer")
    for answer in (api.open_table().get(), api.post("/api/tables", content=b" " * 20_000)):
        assert (answer.headers["cache-control"], answer.headers["content-type"]) == (
            "no-store",
            "application/json",
        )


def test_metrics_are_not_on_the_players_port(api, server):
    assert refusal(api.get("/metrics")) == (404, "not_found")
    assert server.metric("kortbord_refusals_total", code="not_found") >= 1


def test_sizes_and_nesting_are_limited(api):
    table, body = api.open_table(), b'{"game": "skipbo"}'
    assert api.post("/api/tables", content=body.ljust(16_384)).status_code == 201
    assert refusal(api.post("/api/tables", content=body.ljust(16_385))) == (413, "too_large")
    assert refusal(api.post("/api/tables", content=iter([b" " * 9000] * 2))) == (413, "too_large")
    assert refusal(api.post("/api/replays", content=b" " * 524_289)) == (413, "too_large")
    assert refusal(api.get("/", headers={"cookie": "x" * 33_000})) == (431, "too_large")
    assert refusal(api.post("/api/tables", content=b"[" * 17 + b"]" * 17)) == (422, "too_deep")
    assert refusal(table.post("/join", name="x" * 41)) == (422, "name_too_long")
    assert table.join('\\"' + "[" * 38).seat == 0
    with table.socket() as wordy:
        wordy.next()
        wordy.send(type="ping", padding="x" * 4096)
        with pytest.raises(ConnectionClosed, match="1009"):
            wordy.next()


def test_rates_are_limited_for_each_address_alone(visitor):
    flooder, opener, uploader = visitor(), visitor(), visitor()
    assert first_refusal(lambda: flooder.get("/healthz")) == "too_many_requests"
    assert first_refusal(lambda: opener.post("/api/tables", json={"game": "skipbo"})) == "too_many_tables"
    assert first_refusal(lambda: uploader.post("/api/replays", json={})) == "too_many_records"
    maker, keys = Player(visitor(), "", "d" * 22), (f"{number:022}" for number in itertools.count())
    assert first_refusal(lambda: maker.call("POST", "/players", {"key": next(keys)})) == "too_many_players"
    crowd = visitor().open_table("skittunnan", ["human"] * 10)
    assert first_refusal(lambda: crowd.post("/join")) == "too_many_players"
    ase = visitor().open_table().join()
    assert first_refusal(lambda: ase.post("/reactions", reaction="wow")) == "too_many_messages"
    wait_for(lambda: flooder.get("/healthz").is_success, "the limit to lift")


def test_guessing_codes_is_slowed_and_tells_nothing_more_while_seated_players_play_on(visitor):
    guesser = visitor("2001:db8::1")
    ase = guesser.open_table().join()
    assert first_refusal(Player(guesser, "BBBBBB").get) == "too_many_guesses"
    neighbour = visitor("2001:db8::2")
    for code, token in itertools.product((ase.code, "BBBBBB"), (None, "guess")):
        assert refusal(Player(neighbour, code, token).get()) == (429, "too_many_guesses")
    with socket_of(ase.spectator()) as peeking:
        assert peeking.next()["code"] == "too_many_guesses"
    ok(ase.post("/start"))
    ok(ase.spectator().through(visitor()).get())


def test_sockets_are_limited_by_address_by_table_and_in_all(visitor):
    first, second, third = visitor(), visitor(), visitor()
    one, other = first.open_table(), first.open_table()
    with ExitStack() as stack:
        tries = [(one, first)] * 3 + [(one, second)] * 2 + [(other, third), (other, second)]
        answers = []
        for table, client in tries:
            answers.append((opened := stack.enter_context(socket_of(table.through(client)))).next())
            if answers[-1]["type"] == "error":
                with pytest.raises(ConnectionClosed):
                    opened.next()
    full = "too_many_connections"
    assert [answer.get("code") for answer in answers] == [None, None, full, None, full, None, full]


def test_spectators_cannot_crowd_a_player_out(visitor):
    table = visitor().open_table()
    with ExitStack() as stack:
        for player in [table, table, table, table.join()]:
            assert stack.enter_context(socket_of(player.through(visitor()))).next()["type"] == "state"


def test_a_socket_that_floods_is_closed(visitor):
    with socket_of(visitor().open_table()) as flood:
        with suppress(ConnectionClosed):
            for _ in range(200):
                flood.send(type="ping")
        assert flood.until("error")["code"] == "too_many_messages"


def test_forwarded_addresses_count_only_from_a_trusted_proxy_and_tables_and_connections_are_limited(tmp_path):
    with Server(
        tmp_path, guesses_per_minute=1, tables=1, players=1, connections_per_address=3, client_seconds=60
    ) as server:
        with Api(server) as api:
            assert refusal(api.open_table().join().spectator().post("/join")) == (503, "server_full")
            assert refusal(api.post("/api/tables", json={"game": "skipbo"})) == (503, "server_full")
            disguises = ({"x-forwarded-for": f"192.0.2.{number % 250}"} for number in itertools.count())
            codes = [api.get("/api/tables/BBBBBB", headers=next(disguises)).status_code for _ in range(8)]
            assert (codes[0], codes[-1]) == (404, 429)
            with raw(server), raw(server):
                head, _, body = until_closed(raw(server)).partition(b"\r\n\r\n")
                assert (head[9:12], json.loads(body)["code"]) == (b"429", "too_many_connections")
                ok(api.get("/healthz"))
        with Api(server) as api:
            wait_for(lambda: api.get("/healthz").is_success, "the places to be free again")


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    limits = {"client_seconds": 2, "messages_per_second": 1e6, "requests_per_second": 1e6}
    with Server(tmp_path_factory.mktemp("hasty"), metrics=True, **limits) as server:
        yield server


def test_a_client_that_never_finishes_asking_is_cut_off(hasty):
    silent, unfinished = raw(hasty), raw(hasty, b"GET / HTTP/1.1\r\nhost: ")
    endless = raw(hasty, b"GET / HTTP/1.1\r\ncookie: " + b"x" * 40_000)
    with Api(hasty) as api, raw(hasty, b"POST /api/tables HTTP/1.1\r\ncontent-length: 9\r\n\r\n{") as slow:
        with api.open_table().socket(hello=False) as mute:
            assert mute.next()["code"] == "too_slow"
        assert slow.recv(12) == b"HTTP/1.1 408"
    assert (until_closed(silent), until_closed(unfinished), until_closed(endless)[9:12]) == (b"", b"", b"431")


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(hasty):
    with Api(hasty) as api:
        ase, ola = api.start_game()
        deaf = socket.socket()
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", hasty.port))
        with deaf, ase.socket(sock=deaf, max_queue=1, ping_interval=None), ola.socket() as listening:

            def dropped():
                rev = ok(ase.patch())["rev"]
                listening.until("state", lambda state: state["rev"] == rev)
                return hasty.metric("kortbord_sockets") == 1

            wait_for(dropped, "the socket to be dropped")

        with raw(hasty, b"GET /openapi.json HTTP/1.1\r\n\r\n" * 600):
            wait_for(lambda: ok(ase.get()) and hasty.metric("kortbord_dropped_clients_total"), "the drop")
