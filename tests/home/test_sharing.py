"""`kortbord --share`, with a stand-in for cloudflared and nginx for Cloudflare. Never the real service."""

import asyncio
import os
import signal
import socket
import sys

import psutil
import pytest
from websockets.sync.client import connect

from kortbord.server.home import tunnel
from tests.home.edge import edge
from tests.home.running import Home
from tests.operations.processes import has_ended, workers
from tests.operations.visitors import FEW_GUESSES, use_up_guesses
from tests.support.client import Api, Socket, ok, play_out, refusal
from tests.support.server import PATIENCE, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a real cloudflared could be found")


@pytest.fixture(scope="module")
def cloud():
    with edge() as running:
        running.install()
        (running.folder / "no-udp").touch()
        yield running


@pytest.fixture(scope="module")
def home(cloud, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    with Home(folder, "--share", PATH=cloud.path, TUNNEL_LOGLEVEL="error", **FEW_GUESSES) as running:
        yield running


@pytest.fixture
def owner(home):
    with home.owner() as api:
        yield api


def share_when(owner, state):
    def share():
        found = ok(owner.get("/api/owner"))["share"]
        return found["state"] == state and found

    return wait_for(share, f"the tunnel to be {state}")


def test_someone_far_away_plays_a_whole_game_through_the_invitation(cloud, home, owner):
    url = share_when(owner, "on")["url"]
    table = owner.open_table("skittunnan")
    ase, invitation = table.join("Åse"), ok(table.get("/invite"))
    assert (invitation["url"], url) == (f"{url}/t/{table.code}", cloud.runs[-1]["url"])
    assert invitation["nearby"]["url"] == f"{home.url}/t/{table.code}"
    with cloud.visitor(url) as far, socket.create_connection(("127.0.0.1", cloud.proxy.port)) as line:
        mormor = table.through(far).join("Mormor")
        assert ok(mormor.get("/invite")) == {"url": invitation["url"], "qr": invitation["qr"]}
        ok(ase.post("/start"))
        address = f"{url.replace('https', 'wss')}/api/tables/{table.code}/socket"
        secure = {"sock": line, "ssl": cloud.proxy.tls, "server_hostname": "127.0.0.1"}
        with connect(address, origin=url, proxy=None, max_queue=None, **secure) as raw:
            live = Socket(raw)
            live.send(type="hello", token=mormor.token)
            result = play_out([ase, mormor])["result"]
            assert live.until("state", lambda state: state["result"])["result"] == result
    assert all(words in home.printed for words in (url, "Cloudflare, which can read it", "som kan lese det"))


def test_cloudflared_gets_none_of_the_users_own_settings(cloud, owner):
    share_when(owner, "on")
    assert (cloud.runs[-1]["config"], cloud.runs[-1]["settings"]) == (os.devnull, [])


def test_even_the_key_gives_no_right_through_the_tunnel(cloud, home, owner):
    with cloud.visitor(share_when(owner, "on")["url"], **{"kortbord-owner": home.key}) as far:
        assert refusal(far.get("/api/owner")) == refusal(far.post("/api/owner/stop")) == (403, "not_owner")


def test_waiting_tables_are_listed_at_home_alone_also_while_shared(cloud, tmp_path):
    with Home(tmp_path, PATH=cloud.path) as home, home.owner() as owner, Api(home) as phone:
        table = phone.open_table()
        table.join("Åse")
        assert [one["code"] for one in ok(phone.get("/api/waiting"))["tables"]] == [table.code]
        assert ok(phone.get("/api/waiting", headers={"x-forwarded-for": "192.0.2.1"}))["tables"] == []
        ok(owner.post("/api/owner/share"))
        with cloud.visitor(share_when(owner, "on")["url"], **{"kortbord-owner": home.key}) as far:
            assert ok(far.get("/api/waiting"))["tables"] == []
            assert [one["code"] for one in ok(phone.get("/api/waiting"))["tables"]] == [table.code]
            assert refusal(far.get("/api/all-tables")) == (403, "not_owner")
        assert ok(owner.get("/api/all-tables"))["tables"]


def test_each_visitor_has_the_public_limits_and_uses_up_nobody_elses(cloud, owner):
    url = share_when(owner, "on")["url"]
    with cloud.visitor(url, "127.0.0.2") as guesser, cloud.visitor(url, "127.0.0.3") as other:
        use_up_guesses(guesser)
        assert refusal(other.get("/api/tables/BBBBBB")) == (404, "no_table")
    assert refusal(owner.get("/api/tables/BBBBBB")) == (404, "no_table")


def test_a_lost_connection_is_told_and_keeps_its_address(cloud, owner):
    url = share_when(owner, "on")["url"]
    cloud.signal(url, signal.SIGUSR1)
    assert share_when(owner, "mending")["url"] is None
    cloud.signal(url, signal.SIGUSR2)
    assert share_when(owner, "on")["url"] == url


def test_a_dead_tunnel_is_told_and_mended_while_play_at_home_goes_on(cloud, home, owner):
    old = share_when(owner, "on")["url"]
    ase, mormor = owner.start_game("skittunnan")
    (cloud.folder / "offline").touch()
    cloud.signal(old)
    share_when(owner, "mending")
    assert ok(ase.get("/invite"))["url"] == f"{home.url}/t/{ase.code}"
    assert play_out([ase, mormor])["result"]
    (cloud.folder / "offline").unlink()
    share = share_when(owner, "on")
    assert (share["changed"], share["url"]) == (True, cloud.runs[-1]["url"])
    assert share["url"] != old
    with cloud.visitor(share["url"]) as far:
        assert mormor.through(far).state()["you"]["seat"] == mormor.seat
    assert all(words in home.printed for words in ("is down", "has a new address"))


def test_sharing_ends_with_the_button_begins_with_a_second_start_and_ends_with_the_table(cloud, tmp_path):
    with Home(tmp_path, PATH=cloud.path) as home, home.owner() as owner:
        ok(owner.post("/api/owner/share"))
        share_when(owner, "on")
        program = psutil.Process(cloud.runs[-1]["pid"])
        assert ok(owner.delete("/api/owner/share"))["share"]["state"] == "off"
        assert has_ended(program)
        again = Home(tmp_path, "--share", PATH=cloud.path)
        again.launch()
        assert again.process.wait(PATIENCE) == 0
        assert share_when(owner, "on")["url"] in again.printed
        program = psutil.Process(cloud.runs[-1]["pid"])
        home.stop_from_the_page()
    assert has_ended(program)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL, signal.SIGINT])
def test_cloudflared_does_not_outlive_kortbord(cloud, tmp_path, number):
    with Home(tmp_path, "--share", PATH=cloud.path) as home, home.owner() as owner:
        share_when(owner, "on")
        children = workers(home)
        assert cloud.runs[-1]["pid"] in [child.pid for child in children]
        home.process.send_signal(number)
        wait_for(lambda: all(map(has_ended, children)), "all that it started to end")


def test_the_tunnel_answers_to_its_own_name_alone(cloud, owner):
    url = share_when(owner, "on")["url"]
    other = "other-people.trycloudflare.com"
    (cloud.folder / other).symlink_to(url.removeprefix("https://"))
    with cloud.visitor(f"https://{other}") as far:
        assert refusal(far.get("/healthz")) == (421, "unknown_host")


def test_an_address_that_never_gets_a_connection_is_not_given_out(cloud, tmp_path):
    (cloud.folder / "refused").touch()
    try:
        with Home(tmp_path, "--share", PATH=cloud.path) as home, home.owner() as owner:
            share_when(owner, "mending")
    finally:
        (cloud.folder / "refused").unlink()
    assert cloud.runs[-1]["url"] not in home.printed


def test_without_cloudflared_it_says_how_to_get_it_and_serves_the_home(tmp_path):
    with Home(tmp_path, "--share", PATH=tmp_path) as home, home.owner() as owner, Api(home) as phone:
        assert share_when(owner, "missing")["install"]["url"] in home.printed
        assert phone.start_game()


def test_a_tunnel_that_never_connects_again_is_replaced(cloud, monkeypatch):
    monkeypatch.setenv("PATH", str(cloud.path))

    async def addresses():
        changes = asyncio.Queue()
        made = tunnel.Tunnel(1, changes.put_nowait)
        made.start()
        told = [await changes.get(), await changes.get()]
        with monkeypatch.context() as hurried:
            hurried.setattr(tunnel, "RECONNECT_SECONDS", 0)
            cloud.signal(told[1].url, signal.SIGUSR1)
            told.append(await changes.get())
        told.append(await changes.get())
        await made.stop()
        return told

    told = asyncio.run(asyncio.wait_for(addresses(), PATIENCE))
    assert [status.state for status in told] == ["starting", "on", "mending", "on"]
    assert [told[1].url, told[3].url] == [run["url"] for run in cloud.runs[-2:]]
