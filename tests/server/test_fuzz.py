import json
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance
from websockets.exceptions import ConnectionClosed

from tests.support.client import Api, ok, refusal
from tests.support.server import PATIENCE, Server

QUICK = settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
ANY_TEXT = st.text(st.characters(), max_size=8)  # lone surrogates too
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=5,
)
ODD_VALUES = [
    None,
    True,
    -1,
    2**70,
    1.5,
    float("nan"),
    "",
    "\ud800",
    "\0",
    [],
    [[]],
    ["\ud800", 0],
    {"\ud800": {}},
]


@pytest.fixture(scope="module")
def fuzzed(tmp_path_factory):
    limits = {"guesses_per_minute": 1e6, "records_per_minute": 1e6, "bot_seconds": 120}
    limits |= {"players_per_day": 1_000_000}
    with Server(tmp_path_factory.mktemp("fuzzed"), **limits) as server, Api(server) as api:
        yield api
        assert "ERROR" not in server.log, server.log


def test_schemathesis_finds_no_server_error_in_any_operation(fuzzed):
    """Left alone it would get no further than 404, so most cases are sent by the host of a real table."""
    schema = schemathesis.openapi.from_dict(ok(fuzzed.get("/openapi.json")))
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 20
    checks = [not_a_server_error, content_type_conformance, response_schema_conformance]
    for operation in operations:
        hosts = [None, fuzzed.open_table().join(), fuzzed.start_game()[0]]
        for host in hosts[1:]:
            ok(host.patch(settings={"hints": False}))  # so as not to load the expert
        for mode in schemathesis.GenerationMode:

            @settings(QUICK, max_examples=8)
            @given(operation.as_strategy(generation_mode=mode), st.sampled_from(hosts[::-1]))
            def send(case, host):
                headers = {}
                if host:
                    headers = {"Authorization": f"Bearer {host.token}"}
                    own = {"code": host.code, "player": host.id}
                    case.path_parameters.update(
                        {name: own[name] for name in own.keys() & case.path_parameters.keys()}
                    )
                answer = case.call(str(fuzzed.base_url), headers=headers, timeout=PATIENCE)
                case.validate_response(answer, checks=checks)

            # Any text fits a path, so without a body or a token there is nothing to get wrong.
            if mode.is_positive or operation.body or "{code}" in operation.path:
                send()


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PATCH", "", {"seats": ["human", "human"], "rules": {"stock": 5}, "swap": [0, 1]}),
        ("PATCH", "", {"settings": {"hints": True, "match": {"target": 9}}}),
        ("POST", "/join", {"name": "", "seat": 1, "invitation": None}),
        ("POST", "/moves", {"seq": 1, "move": "pass"}),
        ("POST", "/seats/0/stand-in", {"bot": None}),
        ("POST", "/next", {"game_number": 1}),
    ],
)
def test_an_odd_value_anywhere_in_a_request_leaves_the_table_whole(fuzzed, method, path, body):
    host = fuzzed.start_game()[0] if path == "/moves" else fuzzed.open_table().join()
    for changed in variants(body):
        headers = {"authorization": f"Bearer {host.token}"}
        answer = fuzzed.request(
            method, f"/api/tables/{host.code}{path}", content=json.dumps(changed), headers=headers
        )
        assert answer.is_success or refusal(answer)[0] < 500, changed
    assert host.state()["you"]["host"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/players/{}", {"key": "k" * 22, "name": "Ida", "face": "owl", "settings": {"pace": 1, "stock": 1}}),
        ("/preview", {"game": "skipbo", "fit": True, "rules": {"stock": 1}}),
        ("/me/adopt", {"tokens": ["k" * 22], "device": "iPhone"}),
        ("/me/paper", {"letters": "B" * 16, "code": "BBBBBB"}),
        ("/book/joins", {"player": "a", "into": "b"}),
        (
            "/book/games",
            {"key": "k" * 22, "game": "skipbo", "seats": [{"player": "a"}, {"name": "B"}], "winners": [0]},
        ),
        ("/players/{}/puzzles", {"days": {"2026-12-24": {"easy": "solved"}}}),
        ("/players/{}/balance", {"tallies": [{"game": "skipbo", "level": "easy", "played": 1}]}),
    ],
)
def test_an_odd_value_anywhere_leaves_the_player_and_the_book_whole(fuzzed, path, body):
    ida = fuzzed.open_table().join()
    for changed in variants(body):
        headers = {"authorization": f"Bearer {ida.token}"}
        answer = fuzzed.request(
            "PATCH" if path.endswith("{}") else "POST",
            f"/api{path.format(ida.id)}",
            content=json.dumps(changed),
            headers=headers,
        )
        assert answer.is_success or refusal(answer)[0] < 500, changed
        assert "NaN" not in answer.text
    for page in ("/me", "/book", f"/players/{ida.id}/record"):
        ok(ida.call("GET", page))


def variants(value):
    """With each part in turn replaced by each odd value."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield from ({**value, key: other} for key, part in value.items() for other in variants(part))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in variants(value[0]))


def test_odd_names_in_a_record_do_not_keep_it_from_opening(fuzzed, record):
    for odd in [*variants(["Åse", "Ola"]), ["x" * 9999, "\x1b"]]:
        replay = ok(fuzzed.post("/api/replays", content=json.dumps({**record, "names": odd, "bots": odd})))
        assert len(replay["seats"]) == 2


def test_any_socket_message_is_answered_or_refused_and_the_table_is_unharmed(fuzzed):
    ase, _ = fuzzed.start_game()
    kinds = st.sampled_from(["hello", "ping", "state"]) | ANY_JSON
    shaped = st.fixed_dictionaries({"type": kinds}, optional={"token": ANY_JSON, "watch": ANY_JSON})

    @settings(QUICK, max_examples=150)
    @given((shaped | ANY_JSON).map(json.dumps) | st.text() | st.binary() | st.just("[" * 4000), st.booleans())
    def send(message, greeted):
        with ase.spectator().socket(hello=greeted) as socket:
            if greeted:
                socket.next()
            with suppress(ConnectionClosed):
                socket.raw.send(message)
            answer = socket.next()
        assert answer["type"] == "pong" or answer.get("you", 0) is None or answer["text"]["nb"]

    send()
    ok(ase.move(ase.state()))
