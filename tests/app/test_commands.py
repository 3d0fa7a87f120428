"""Commands that are sent twice, the score book, and finding tables."""

import asyncio
import json

import kortbord
from kortbord.app import Visitor
from tests.app.hosting import Host, in_a_loop, settle

KEY, OTHER_KEY = "k" * 22, "o" * 22
SPARE = "BCDFGHJKLMNPRSTV"


async def finish(host, path, tokens):
    while not (state := await host.ok("GET", path))["result"]:
        if state["view"]["turn"] < len(tokens):
            await host.move(path, tokens[state["view"]["turn"]])
        else:
            await settle()
    return state


async def ask(host, path, **visitor):
    status, text = await host.app.call("GET", path, visitor=Visitor(**visitor))
    return status, json.loads(text)


@in_a_loop
async def test_a_move_sent_again_is_known_as_stored_after_a_bot_and_a_restart_and_another_is_stale():
    host = Host()
    path, [token] = await host.game(seats=("human", "bot:easy"))
    move = {"seq": 1, "move": (await host.ok("GET", path, token))["legal"][-1]}
    await host.ok("POST", f"{path}/moves", token, key=KEY, **move)
    await host.wait(2)
    restarted = Host(host.storage)
    seq = (await restarted.ok("GET", path))["seq"]
    assert (await restarted.ok("POST", f"{path}/moves", token, key=KEY, **move))["seq"] == seq > 2
    assert [line["seq"] for line in (await restarted.ok("GET", f"{path}?after={seq - 1}"))["log"]] == [seq]
    for key in (OTHER_KEY, None):
        status, answer = await restarted.call("POST", f"{path}/moves", token, key=key, **move)
        assert (status, answer["code"]) == (409, "stale")


@in_a_loop
async def test_a_swap_sent_twice_swaps_once_and_a_guessable_key_is_refused():
    host = Host()
    path = "/tables/" + (await host.ok("POST", "/tables", game="skipbo"))["code"]
    assert (await host.call("POST", f"{path}/join", key="1234"))[0] == 422
    seats = [await host.ok("POST", f"{path}/join", key=KEY) for _ in range(2)]
    assert seats == [{"seat": 0, "token": KEY, "id": 1}] * 2
    states = [await host.ok("PATCH", path, KEY, swap=[0, 1], key=OTHER_KEY) for _ in range(2)]
    assert [state["you"]["seat"] for state in states] == [1, 1]


@in_a_loop
async def test_a_spare_key_is_read_as_people_type_it_and_the_old_device_is_told():
    host = Host()
    path = "/tables/" + (await host.ok("POST", "/tables", game="skipbo"))["code"]
    await host.ok("POST", f"{path}/join", key=KEY, spare=SPARE)
    assert (await host.call("POST", f"{path}/recover", key=OTHER_KEY, spare="AAAA"))[1][
        "code"
    ] == "not_a_spare"
    [seat] = (await host.ok("POST", f"{path}/recover", key=OTHER_KEY, spare=" bcdf-ghjk lmnp-rstv\n"))[
        "seats"
    ]
    assert (await host.ok("GET", path, seat["token"]))["you"]["host"]
    assert (await host.call("GET", path, KEY))[1]["message"] == "Your seat has moved to another device."


@in_a_loop
async def test_the_book_lists_both_games_of_one_table_in_pages_and_never_one_in_play():
    host = Host()
    path, tokens = await host.game(rules={"stock": 1})
    first = await finish(host, path, tokens)
    await host.ok("POST", f"{path}/next", tokens[0], game_number=1, game="skittunnan")
    second = await finish(host, path, tokens)
    await host.ok("POST", f"{path}/next", tokens[0], game_number=2)

    games = (await host.ok("GET", f"{path}/games"))["games"]
    assert [(one["number"], one["game"], one["result"]) for one in games] == [
        (1, "skipbo", first["result"]),
        (2, "skittunnan", second["result"]),
    ]
    assert games[0]["finished_at"] == "1970-01-01T00:16:40.000Z"
    assert await host.ok("GET", f"{path}/games?limit=1") == {"games": games[1:], "more": True}
    assert await host.ok("GET", f"{path}/games?limit=1&before=2") == {"games": games[:1], "more": False}
    assert kortbord.replay(await host.ok("GET", f"{path}/games/1/record")).result.to_dict() == first["result"]
    assert (await host.ok("GET", f"{path}/record"))["number"] == 2
    for secret in ("3", "3/record", "3/replay", "3/review", "0/record"):
        assert (await host.call("GET", f"{path}/games/{secret}"))[0] == 404

    assert (await host.ok("GET", path, tokens[1]))["you"]["unseen"] == 2
    ending = await host.ok("GET", f"{path}/games/2", tokens[1])
    assert (ending["result"], ending["view"]["seat"], ending["table"]["phase"]) == (
        second["result"],
        1,
        "over",
    )
    assert (await host.ok("POST", f"{path}/seen", tokens[1], number=2))["you"]["unseen"] is None


@in_a_loop
async def test_a_lessons_record_is_kept_back_while_the_same_deal_is_in_play():
    host = Host()
    path, tokens = await host.game(seats=("human", "bot:easy"), lesson=True)
    await finish(host, path, tokens)
    assert (await host.call("GET", f"{path}/record"))[0] == 200
    await host.ok("POST", f"{path}/next", tokens[0], game_number=1)
    assert [(await host.call("GET", path + end))[0] for end in ("/record", "/games/1/record")] == [404, 404]


@in_a_loop
async def test_every_table_gets_the_standard_rules():
    host = Host()
    for standard, rule in [(False, "picks_up"), (True, "picks_up")]:
        code = (await host.ok("POST", "/tables", game="skittunnan", standard=standard))["code"]
        assert (await host.ok("GET", f"/tables/{code}"))["table"]["rules"]["empty_hand"] == rule


@in_a_loop
async def test_summaries_need_a_seat_and_do_not_tell_whether_a_code_exists():
    host = Host()
    (path, tokens), (other, _) = await host.game(rules={"stock": [3, 5]}), await host.game()
    held = [{"code": code, "tokens": tokens[1:]} for code in (path[-6:], other[-6:], "BBBBBB", "\0")]
    mine, *rest = (await host.ok("POST", "/summaries", tables=held))["tables"]
    assert (mine["people"], mine["turn"], mine["left"]) == ([2], 0, [3, 5])
    assert [{**one, "code": ""} for one in rest] == [{"code": "", "gone": True, "text": rest[0]["text"]}] * 3
    assert (await host.call("POST", "/summaries", tables=held * 26))[0] == 422


@in_a_loop
async def test_waiting_tables_are_listed_only_at_home_and_all_tables_only_for_the_owner():
    host = Host()
    await host.game()
    code = (await host.ok("POST", "/tables", game="skipbo"))["code"]
    assert [one["code"] for one in (await ask(host, "/waiting", at_home=True))[1]["tables"]] == [code]
    assert (await ask(host, "/waiting"))[1] == {"tables": [], "at_home": False}
    assert (await ask(host, "/all-tables", at_home=True))[0] == 403
    assert len((await ask(host, "/all-tables", is_owner=True))[1]["tables"]) == 2
    host.now += 3600
    assert (await ask(host, "/waiting", at_home=True))[1]["tables"] == []
    await host.listen(f"/tables/{code}", None)
    assert len((await ask(host, "/waiting", at_home=True))[1]["tables"]) == 1


@in_a_loop
async def test_a_lobby_is_not_offered_when_its_people_have_gone_on_to_another_table():
    host, codes = Host(), []
    for name in ("Åse", "Ola", "Åse"):
        host.now += 1
        codes.append((await host.ok("POST", "/tables", game="skipbo", seats=["human"] * 2))["code"])
        await host.ok("POST", f"/tables/{codes[-1]}/join", name=name)
    offered = (await ask(host, "/waiting", at_home=True))[1]["tables"]
    assert [one["code"] for one in offered] == [codes[2], codes[1]]


@in_a_loop
async def test_a_game_on_a_screen_at_home_is_offered_while_it_waits_for_somebody():
    host = Host(away_seconds=5)
    path, tokens = await host.game()
    await host.listen(path, tokens[0])
    assert (await ask(host, "/waiting", at_home=True))[1]["tables"] == []
    running = asyncio.create_task(host.app.run())
    await host.wait(8)
    [table] = (await ask(host, "/waiting", at_home=True))[1]["tables"]
    assert [seat["away"] for seat in table["seats"]] == [False, True]
    running.cancel()
