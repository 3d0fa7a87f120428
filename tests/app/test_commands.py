"""Commands that are sent twice, the games of a table, and finding tables."""

import asyncio

import kortbord
from kortbord.app import Visitor
from tests.app.hosting import Host, in_a_loop

KEY, OTHER_KEY = "k" * 22, "o" * 22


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
    assert seats == [{"seat": 0, "token": KEY, "player": seats[0]["player"]}] * 2
    states = [await host.ok("PATCH", path, KEY, swap=[0, 1], key=OTHER_KEY) for _ in range(2)]
    assert [state["you"]["seat"] for state in states] == [1, 1]


@in_a_loop
async def test_a_program_joins_another_table_as_the_same_player_and_lists_its_games_in_pages():
    host = Host()
    path, tokens = await host.game(rules={"stock": 1})
    first = await host.finish(path, tokens)
    other = (
        "/tables/"
        + (await host.ok("POST", "/tables", game="skittunnan", seats=["human", "bot:easy"]))["code"]
    )
    joined = await host.ok("POST", f"{other}/join", tokens[1], name="Robot")
    assert (joined["seat"], joined["token"]) == (0, tokens[1])
    assert await host.refused("POST", f"{other}/join", "unknown") == "bad_token"
    assert await host.refused("GET", other, tokens[0]) == "bad_token"
    await host.ok("POST", f"{other}/start", tokens[1])
    second = await host.finish(other, tokens[1:])

    games = (await host.ok("GET", "/me/games", tokens[1]))["games"]
    assert [(one["game"], one["names"], one["result"]) for one in games] == [
        ("skipbo", ["", ""], first["result"]),
        ("skittunnan", ["Robot", ""], second["result"]),
    ]
    assert (await host.ok("GET", "/me/games", tokens[0]))["games"] == games[:1]
    assert await host.ok("GET", "/me/games?limit=1", tokens[1]) == {"games": games[1:], "more": True}
    for before in (2, games[1]["id"]):
        assert (await host.ok("GET", f"/me/games?limit=1&before={before}", tokens[1]))["games"] == games[:1]
    assert [await host.refused("GET", "/me/games", token) for token in (None, "x")] == [
        "no_token",
        "bad_token",
    ]


@in_a_loop
async def test_a_join_that_is_refused_leaves_no_player_behind():
    host = Host()
    path, _ = await host.game()
    assert await host.refused("POST", f"{path}/join", name="Late") == "table_full"
    assert len(await host.storage.players(None)) == 2


@in_a_loop
async def test_free_seats_go_to_the_weakest_animals_that_do_not_sit_there_already():
    host = Host()
    seats = ["human", "human", "bot:squirrel", "human"]
    path = "/tables/" + (await host.ok("POST", "/tables", game="skipbo", seats=seats))["code"]
    token = (await host.ok("POST", f"{path}/join"))["token"]
    state = await host.ok("POST", f"{path}/start", token, animals=True)
    assert [seat["bot"] for seat in state["table"]["seats"]] == [None, "hare", "squirrel", "puffin"]


@in_a_loop
async def test_after_a_game_the_next_animal_takes_the_seat():
    host = Host()
    path, tokens = await host.game(seats=("human", "bot:hare", "bot:easy"), rules={"stock": 1})
    await host.finish(path, tokens)
    state = await host.ok("POST", f"{path}/next", tokens[0], game_number=1, onward=True)
    assert [seat["bot"] for seat in state["table"]["seats"]] == [None, "squirrel", "easy"]


@in_a_loop
async def test_the_book_lists_both_games_of_one_table_in_pages_and_never_one_in_play():
    host = Host()
    path, tokens = await host.game(rules={"stock": 1})
    first = await host.finish(path, tokens)
    await host.ok("POST", f"{path}/next", tokens[0], game_number=1, game="skittunnan")
    second = await host.finish(path, tokens)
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
    for secret in ("3/record", "0/record"):
        assert (await host.call("GET", f"{path}/games/{secret}"))[0] == 404

    assert (await host.ok("GET", path, tokens[1]))["you"]["players"][0]["unseen"] == games[1]["id"]
    ending = await host.ok("GET", f"/games/{games[1]['id']}", tokens[1])
    assert (ending["result"], ending["view"]["seat"], ending["table"]["phase"]) == (
        second["result"],
        1,
        "over",
    )
    assert (await host.ok("POST", f"{path}/seen", tokens[1], result=games[1]["id"]))["you"]["players"][0][
        "unseen"
    ] is None


@in_a_loop
async def test_a_lessons_record_is_kept_back_while_the_same_deal_is_in_play():
    host = Host()
    path, tokens = await host.game(seats=("human", "bot:easy"), lesson=True)
    await host.finish(path, tokens)
    assert (await host.call("GET", f"{path}/record"))[0] == 200
    await host.ok("POST", f"{path}/next", tokens[0], game_number=1)
    assert [(await host.call("GET", path + end))[0] for end in ("/record", "/games/1/record")] == [404, 404]


@in_a_loop
async def test_every_table_gets_the_standard_rules_and_only_the_browser_may_choose_some_that_do_not_fit():
    host = Host()
    code = (await host.ok("POST", "/tables", game="skittunnan"))["code"]
    assert (await host.ok("GET", f"/tables/{code}"))["table"]["rules"]["empty_hand"] == "picks_up"
    assert await host.refused("POST", "/tables", game="skipbo", rules={"partners": True}) == "bad_value"
    table = (await host.ok("POST", "/preview", game="skipbo", rules={"partners": True}, fit=True))["table"]
    assert (table["chosen_rules"]["partners"], table["rules"]["partners"]) == (True, False)


@in_a_loop
async def test_a_device_is_listed_its_own_tables_and_a_damaged_one_hides_no_other():
    host = Host()
    ase, ola = await host.player("Åse"), await host.player("Ola")
    broken, path = await host.seated([ase, ola]), await host.seated([ase, ola], rules={"stock": [3, 5]})
    await host.game()
    host.storage.page.rows[f"room/{broken[-6:]}"] = '{"game": "chess", "seats": []}'
    [mine] = (await host.ok("GET", "/me/tables", ola.device))["tables"]
    assert (mine["code"], mine["people"], mine["turn"], mine["left"]) == (path[-6:], [ola.id], 0, [3, 5])
    assert await host.ok("GET", "/me/tables") == {"tables": []}


@in_a_loop
async def test_waiting_tables_are_listed_only_at_home_and_all_tables_only_for_the_owner():
    host = Host()
    await host.game()
    code = (await host.ok("POST", "/tables", game="skipbo"))["code"]
    assert [
        one["code"] for one in (await host.call("GET", "/waiting", Visitor(at_home=True)))[1]["tables"]
    ] == [code]
    assert (await host.call("GET", "/waiting", Visitor()))[1] == {"tables": [], "at_home": False}
    assert (await host.call("GET", "/all-tables", Visitor(at_home=True)))[0] == 403
    assert len((await host.call("GET", "/all-tables", Visitor(is_owner=True)))[1]["tables"]) == 2
    host.now += 3600
    assert (await host.call("GET", "/waiting", Visitor(at_home=True)))[1]["tables"] == []
    await host.listen(f"/tables/{code}", None)
    assert len((await host.call("GET", "/waiting", Visitor(at_home=True)))[1]["tables"]) == 1


@in_a_loop
async def test_a_lobby_is_not_offered_when_its_people_have_gone_on_to_another_table():
    host, codes = Host(), []
    ase, ola = await host.player("Åse"), await host.player("Ola")
    for one in (ase, ola, ase):
        host.now += 1
        codes.append((await host.ok("POST", "/tables", game="skipbo", seats=["human"] * 2))["code"])
        await host.ok("POST", f"/tables/{codes[-1]}/join", one.device)
    offered = (await host.call("GET", "/waiting", Visitor(at_home=True)))[1]["tables"]
    assert [one["code"] for one in offered] == [codes[2], codes[1]]


@in_a_loop
async def test_a_game_on_a_screen_at_home_is_offered_while_it_waits_for_somebody():
    host = Host(away_seconds=5)
    path, tokens = await host.game()
    await host.listen(path, tokens[0])
    assert (await host.call("GET", "/waiting", Visitor(at_home=True)))[1]["tables"] == []
    running = asyncio.create_task(host.app.run())
    await host.wait(8)
    [table] = (await host.call("GET", "/waiting", Visitor(at_home=True)))[1]["tables"]
    assert [seat["away"] for seat in table["seats"]] == [False, True]
    running.cancel()
