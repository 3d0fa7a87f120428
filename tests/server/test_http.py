import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import kortbord
from tests.support.client import Player, ok, play_out, refusal


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 3}), ("skittunnan", {})])
def test_a_game_against_bots_goes_from_an_empty_table_to_a_record(api, game, rules):
    created = api.post(
        "/api/tables", json={"game": game, "seats": ["bot:easy", "human", "bot:normal"], "rules": rules}
    )
    assert created.status_code == 201
    watcher = Player(api, created.json()["code"])
    host = watcher.join("Åse")
    assert (host.seat, host.state()["view"], host.state()["legal"]) == (1, None, [])
    ok(host.post("/start"))
    assert refusal(host.get("/record")) == (404, "no_record")

    last = play_out([host])
    replayed = kortbord.replay(ok(watcher.get("/record")))
    assert (replayed.result.to_dict(), len(replayed.moves) + 1) == (last["result"], last["seq"])
    assert (watcher.state()["view"]["hand"], last["legal"]) == ([], [])
    assert refusal(host.move(last, "pass")) == (409, "game_over")

    ok(host.post("/next", game_number=1))
    assert ok(watcher.get("/record"))["start"] == replayed.record()["start"]


def test_a_refused_move_says_why_and_changes_nothing(api):
    ase, ola = api.start_game("skittunnan")
    state, other_table = ase.state(), api.start_game()[0]
    assert ola.state()["legal"] == []
    assert refusal(ola.move(state)) == (403, "not_your_turn")
    assert refusal(ase.spectator().move(state)) == (401, "no_token")
    assert refusal(Player(api, ase.code, other_table.token).move(state)) == (401, "bad_token")
    assert refusal(ase.move({**state, "seq": 0})) == (409, "stale")
    assert refusal(ase.move(state, "take")) == (422, "must_pick")
    assert ase.state() == state
    assert ok(ase.move(state, " R7 "))["log"][0]["move"] == "r7"


def test_a_token_counts_only_in_the_authorization_header(api):
    ase, _ = api.start_game()
    path = f"/api/tables/{ase.code}"
    assert ok(api.get(path, params={"token": ase.token, "access_token": ase.token}))["you"] is None
    assert ok(api.get(path, headers={"authorization": f"bearer  {ase.token}"}))["you"]["seat"] == 0
    assert refusal(api.get(path, headers={"authorization": ase.token})) == (401, "bad_token")


def test_a_move_sent_twice_or_from_two_devices_at_once_is_made_once(api):
    ase, _ = api.start_game("skittunnan")
    guest = ase.join(invitation=ase.invitation())
    state = ase.state()
    answers = at_once(*[lambda: ase.move(state, "r1")] * 3, *[lambda: guest.move(state, "r2")] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409, 409]
    assert len(ase.state()["view"]["ring"]) == 50


def test_a_race_for_the_last_seat_gives_one_seat_and_clear_answers(api):
    table = api.open_table()
    table.join("Åse")
    answers = sorted(at_once(*[lambda: table.post("/join", name="Ola")] * 6), key=lambda one: one.status_code)
    assert ok(answers[0])["seat"] == 1
    assert {refusal(answer) for answer in answers[1:]} == {(409, "table_full")}


def test_nothing_but_the_game_makes_a_move_stale(api):
    ase, ola = api.start_game()
    state = ase.state()
    ok(ola.post("/reactions", reaction="wow"))
    ola.describe(name="Ole")
    ola.join(invitation=ola.invitation())
    ok(ase.patch(settings={"hints": False}))
    moved = ok(ase.move(state))
    assert (moved["seq"], moved["rev"]) == (state["seq"] + 1, state["rev"] + 5)


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ({"game": "chess"}, "unknown_game", "chess"),
        ({"seats": ["human", "bot:easy"]}, "bad_request", "game"),
        ({"game": "skipbo", "seed": 7}, "bad_request", "seed"),
        ({"game": "skipbo", "rules": {"seed": 7}}, "bad_value", "seed"),
        ({"game": "skipbo", "settings": {"seed": 7}}, "bad_request", "seed"),
        ({"game": "skipbo", "seats": ["human", "cmd:echo"]}, "bad_value", "seats[1]"),
        ({"game": "skipbo", "seats": ["human", "bot:cmd:echo"]}, "bad_value", "seats[1]"),
        ({"game": "skipbo", "seats": ["human"]}, "bad_value", "players"),
        ({"game": "skipbo", "rules": {"stock": 31}}, "bad_value", "stock"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause_and_none_gets_a_seed_or_a_program(api, body, code, named):
    answer = api.post("/api/tables", json=body)
    assert refusal(answer) == (422, code)
    assert named in answer.json()["message"]


def test_only_a_built_in_bot_stands_in_and_it_plays_the_game_out(api):
    (ase,) = api.start_game("skittunnan", ("human", "bot:random"))
    assert refusal(ase.post("/seats/0/stand-in", bot="cmd:echo"))[0] == 422
    ok(ase.post("/seats/0/stand-in", bot="Normal"))
    assert ase.wait(lambda state: state["result"])["table"]["seats"][0]["stand_in"] == "normal"


def test_every_error_has_the_one_shape(api):
    assert refusal(api.get("/api/nothing")) == (404, "not_found")
    assert refusal(api.put("/api/tables")) == (405, "wrong_method")
    assert refusal(api.get("/api/tables/BBBBBB")) == (404, "no_table")
    assert refusal(api.post("/api/tables", content=b'{"game": ')) == (422, "bad_request")
    assert refusal(api.post("/api/tables", content=b'{"game": "\xe5"}')) == (400, "bad_request")


def test_what_people_really_send_works(api):
    body = '\ufeff{"game": "Skip-Bo", "seats": [" Human", "BOT:Easy"]}\r\n'.encode()
    code = ok(api.post("/api/tables", content=body, headers={"content-type": "text/plain"}))["code"]
    typed = Player(api, f"%20{code[:3].lower()}%20{code[3:]}%20")
    assert ok(typed.post("/join"))["seat"] == 0
    assert typed.state()["table"]["code"] == code


def test_the_host_arranges_a_match_and_gets_the_table_back_afterwards(api):
    ase = api.open_table("skittunnan").join("<img src=x onerror=alert(1)>")
    changes = {"seats": ["human", "bot:easy", "human"], "swap": [0, 2], "rules": {"ring_hand": True}}
    table = ok(ase.patch(**changes, settings={"match": {"games": 1}, "metres": False}))["table"]
    assert [seat["name"]["nb"] for seat in table["seats"]] == [
        "Gjest",
        "Elgen",
        "<img src=x onerror=alert(1)>",
    ]
    ase.seat = ok(ase.post("/start"))["you"]["seat"]
    last = play_out([ase])
    assert last["table"]["sheet"]["winners"] == last["result"]["winners"]
    assert ok(ase.post("/lobby"))["table"]["phase"] == "lobby"


def test_a_lesson_has_undo_and_hints_until_the_host_switches_them_off(api):
    ase = api.open_table(lesson=True).join()
    start = ok(ase.post("/start"))
    moved = ok(ase.move(start, "h1-b1"))
    assert moved["you"]["undo"] is not None
    back = ok(ase.post("/undo", seq=moved["seq"]))
    assert (back["view"], back["seq"]) == (start["view"], start["seq"] + 2)
    hint = ok(ase.get("/hint"))
    assert (hint["seq"], hint["move"] in back["legal"], hint["text"].keys()) == (
        back["seq"],
        True,
        {"en", "nb"},
    )
    ok(ase.patch(settings={"hints": False}))
    assert refusal(ase.get("/hint")) == (403, "hints_off")


def test_links_keep_their_secret_after_the_hash_and_use_the_callers_address(api, server):
    ase, _ = api.start_game()
    pairing = ok(ase.call("POST", f"/players/{ase.id}/pairing", {"key": "k" * 22}))["url"]
    assert pairing.startswith(f"{server.url}/#pair=")
    invite = f"/api/tables/{ase.code}/invite"
    assert (
        ok(api.get(invite, headers={"host": "hytta.local:8000"}))["url"]
        == f"http://hytta.local:8000/t/{ase.code}"
    )
    assert ok(api.get(invite, headers={"host": '"><script>'}))["url"] == f"{server.url}/t/{ase.code}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_saved_record_opens_in_any_encoding(api, record, encoding):
    saved = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    replay = ok(api.post("/api/replays", content=saved))
    assert replay["frames"][0]["position"] == record["start"]
    assert [frame["event"]["move"] for frame in replay["frames"][1:]] == record["moves"]
    seats = [(seat["name"]["nb"], seat["bot"]) for seat in replay["seats"]]
    assert seats == [("Åse", None), ("Elgen", "easy")]


@pytest.mark.parametrize("path", ["/api/replays", "/api/replays?review=1"])
def test_a_broken_record_is_refused_with_the_place_named(api, record, path):
    for broken, place in [
        (json.dumps({**record, "moves": [record["moves"][0], "ps-b1"]}), "moves[1]"),
        (json.dumps({**record, "moves": ["pass"] * 5001}), "at most 5000"),
        (json.dumps({**record, "version": 99}), "newer"),
        ('{\n"version": 1,,', "line 2"),
        ("[" * 100_000, "JSON"),
    ]:
        answer = api.post(path, content=broken)
        assert refusal(answer)[0] == 422
        assert place in answer.json()["message"]


def test_the_coach_reviews_a_record(api, record):
    review = ok(api.post("/api/replays?review=1", json=record, headers={"accept-encoding": "identity"}))
    (winner,) = kortbord.replay(record).result.winners
    assert (review["turns"][-1]["chances"][winner], len(review["seats"])) == (1, 2)
