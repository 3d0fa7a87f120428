"""The application with no server under it."""

import asyncio
import subprocess
import sys

import pytest

import kortbord
from kortbord.app.host import JobFailed
from tests.app.hosting import Host, in_a_loop, settle


def test_it_plays_hints_and_reviews_with_the_standard_library_alone():
    program = """
import asyncio, json, sys
class OnlyTheStandardLibrary:
    def find_spec(name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "kortbord", "tests"}:
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, OnlyTheStandardLibrary)
from kortbord.app import Application, Visitor
from kortbord.app.computing import InlineComputing
from tests.support.rows import Rows

async def play(game, rules):
    counted = set()
    app = Application(Rows().storage(), InlineComputing(), count=lambda *what: counted.add(what))
    async def call(method, path, token=None, **body):
        status, text = await app.call(method, path, json.dumps(body).encode(), Visitor(token))
        assert status < 300, text
        return json.loads(text)
    opened = await call("POST", "/tables", game=game, seats=["human", "bot:expert"], rules=rules)
    path = "/tables/" + opened["code"]
    token = (await call("POST", path + "/join"))["token"]
    state = await call("POST", path + "/start", token)
    while not state["result"]:
        if state["legal"]:
            hint = await call("GET", path + "/hint", token)
            await call("POST", path + "/moves", token, seq=state["seq"], move=hint["move"])
        await asyncio.sleep(0)
        state = await call("GET", path, token)
    assert await call("GET", f"/games/{state['table']['result_id']}/review")
    assert ("bot_moves", "expert") in counted and ("bot_failures", "expert") not in counted

asyncio.run(play("skipbo", {"stock": 8}))
asyncio.run(play("skittunnan", {}))
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


@in_a_loop
async def test_a_move_that_cannot_be_stored_is_shown_to_nobody():
    host = Host()
    path, (ase, ola) = await host.game()
    heard = await host.listen(path, ola)
    host.storage.broken = True
    status, refusal = await host.move(path, ase)
    await settle()
    assert (status, refusal["code"], [state["seq"] for state in heard]) == (503, "storage_unavailable", [1])


@in_a_loop
async def test_a_page_is_not_sent_the_state_that_it_got_as_an_answer_but_its_other_tab_is():
    host = Host()
    path, (ase, _) = await host.game()
    page, other_tab = await host.listen(path, ase, "page"), await host.listen(path, ase, "other")
    await host.move(path, ase, "page")
    await settle()
    assert [[state["seq"] for state in heard] for heard in (page, other_tab)] == [[1], [1, 2]]


@in_a_loop
async def test_a_bot_waits_out_a_storage_fault_and_nothing_is_polled_meanwhile():
    host = Host()
    running = asyncio.create_task(host.app.run())
    path, (ase,) = await host.game(seats=("human", "bot:easy"), pace="slow")
    while (await host.move(path, ase, which=-1))[1]["view"]["turn"] == 0:
        pass
    seq, reads, host.storage.broken = (await host.ok("GET", path))["seq"], host.storage.reads, True
    await host.wait(10)
    assert host.storage.reads == reads
    assert (await host.ok("GET", path))["seq"] == seq
    host.storage.broken = False
    await host.wait(1)
    assert (await host.ok("GET", path))["seq"] == seq + 1
    running.cancel()


@in_a_loop
async def test_a_bots_turn_goes_on_when_its_table_is_opened_after_a_restart():
    first = Host()
    path, _ = await first.game(seats=("bot:easy", "human"), pace="slow")
    first.app.bots.stop()
    second = Host(first.storage)
    assert (await second.ok("GET", path))["seq"] == 1
    await second.wait(3)
    assert (await second.ok("GET", path))["seq"] > 1


@pytest.mark.parametrize(("failures", "levels"), [(1, ["normal"] * 2), (2, ["normal", "normal", "easy"])])
@in_a_loop
async def test_a_simpler_bot_plays_only_for_one_that_fails_twice_running(failures, levels):
    def fail(*_):
        if len(host.computing.asked) <= failures:
            raise JobFailed

    host = Host()
    host.computing.before = fail
    await host.game(seats=("bot:normal", "human"), pace="slow")
    await settle()
    assert [level for _, level in host.computing.asked] == levels


@in_a_loop
async def test_silence_makes_a_player_away_but_a_pause_of_the_host_does_not():
    async def away():
        return [seat["away"] for seat in (await host.ok("GET", path))["table"]["seats"]]

    host = Host(away_seconds=15)
    running = asyncio.create_task(host.app.run())
    path, (ase, _) = await host.game()
    await host.listen(path, ase)
    host.now += 600
    assert await away() == [False, False]
    await host.wait(10)
    assert await away() == [False, False]
    await host.wait(10)
    assert await away() == [False, True]
    running.cancel()


@in_a_loop
async def test_two_applications_on_one_storage_make_a_move_once_and_both_show_it():
    one = Host()
    other = Host(one.storage)
    path, (ase, ola) = await one.game()
    heard, state = await other.listen(path, ola), await other.ok("GET", path, ase)
    answers = [
        await host.call("POST", f"{path}/moves", ase, seq=1, move=move)
        for host, move in zip((one, other), state["legal"], strict=False)
    ]
    await settle()
    assert [status for status, _ in answers] == [200, 409]
    assert [line["move"] for line in heard[-1]["log"]] == state["legal"][:1]


@in_a_loop
async def test_the_same_question_from_many_is_worked_out_once():
    host, record = Host(), kortbord.skipbo.Game(seed=1).record()
    answers = await asyncio.gather(*(host.ok("POST", "/replays", **record) for _ in range(3)))
    assert (len(host.computing.asked), answers[1:]) == (1, answers[:2])


@pytest.mark.parametrize(
    ("path", "body", "status", "named"),
    [
        ("/tables", b"{}", 422, "body.game: is missing"),
        ("/tables", b'{"game": "skipbo", "seed": 1}', 422, "has no field 'seed'"),
        ("/tables", b'{"game": "skipbo", "seats": ["human", 1]}', 422, "body.seats.1: must be text"),
        ("/tables", b'{"game": "skipbo", "settings": {"hints": 1}}', 422, "must be true or false"),
        ("/tables/BBBBBB/reactions", b'{"reaction": "boo"}', 422, "'clap' or"),
        ("/tables", b"[" * 100_000, 422, "must be JSON"),
        ("/tables/BBBBBB/moves", b'{"seq": true, "move": "r1"}', 422, "body.seq: must be a whole number"),
        ("/tables/BBBBBB/seats/first/stand-in", b'{"bot": null}', 422, "seat: must be a whole number"),
        ("/tables/BBBBBB/start", b"", 404, "no table"),
        ("/nothing", b"", 404, "nothing at this address"),
    ],
    ids=lambda value: str(value)[:30],
)
@in_a_loop
async def test_a_bad_command_is_refused_with_its_place_named(path, body, status, named):
    answer = await Host().app.call("POST", path, body)
    assert answer[0] == status
    assert named in answer[1]
