"""Players, and each way in which a device gains or loses one."""

from itertools import pairwise

from kortbord.app import Visitor
from kortbord.people import devices
from kortbord.people.player import Device, Player
from kortbord.tables import keys
from tests.app.hosting import Host, in_a_loop, new_key, settle

OWNER = Visitor(new_key(), is_owner=True, at_home=True, has_owner=True)


def phone(**where):
    return Visitor(new_key(), **where)


async def names(host, device):
    return [one["name"] for one in (await host.ok("GET", "/me", device))["players"]]


async def pairing(host, someone):
    made = await host.ok("POST", f"/players/{someone.id}/pairing", someone.device, key=new_key())
    return made["url"].partition("#pair=")[2]


async def told(host, path):
    return [notice["text"]["en"] for notice in (await host.ok("GET", path))["table"]["notices"]]


@in_a_loop
async def test_a_player_is_made_once_and_a_new_name_follows_into_their_tables_without_moving_them_up():
    host, device, key = Host(), phone(), new_key()
    made = [await host.ok("POST", "/players", device, key=key, name=" Ida ") for _ in range(2)]
    assert (made[0], await names(host, device)) == (made[1], ["Ida"])
    ola = await host.player("Ola")
    await host.seated([ola], bots=["easy"])
    [before] = (await host.ok("GET", "/me/tables", ola.device))["tables"]
    host.now += 60
    await host.ok("PATCH", f"/players/{ola.id}", ola.device, name="Ole", face="owl")
    [after] = (await host.ok("GET", "/me/tables", ola.device))["tables"]
    assert (after["seats"][0]["name"]["en"], after["seats"][0]["face"]) == ("Ole", "owl")
    assert after["changed_at"] == before["changed_at"]
    assert await host.refused("PATCH", f"/players/{ola.id}", device, name="Thief") == "not_your_player"


@in_a_loop
async def test_settings_change_one_by_one_and_have_a_limit():
    host = Host()
    ida = await host.player("Ida", large=True, stock=5)
    me = await host.ok("PATCH", f"/players/{ida.id}", ida.device, settings={"large": None, "pace": "slow"})
    assert me["players"][0]["settings"] == {"stock": 5, "pace": "slow"}
    assert (
        await host.refused("PATCH", f"/players/{ida.id}", ida.device, settings={"x": "x" * 2000})
        == "bad_value"
    )
    table = (await host.ok("GET", await host.seated([await host.player("Far"), ida])))["table"]
    assert (table["rules"]["stock"], table["pace"]) == ([30, 5], "slow")


@in_a_loop
async def test_a_pairing_link_is_no_token_and_works_once_for_all_the_players_tables():
    host, tablet = Host(), phone()
    ola = await host.player("Ola")
    await host.player("Kari", ola.device)
    await host.player("Per", tablet)
    paths = [await host.seated([ola], bots=["easy"]) for _ in range(2)]
    secret = await pairing(host, ola)
    assert await host.refused("GET", paths[0], secret) == "bad_token"
    assert (await host.ok("POST", "/me/adopt", phone(), tokens=[secret]))["adopted"] == [None]
    for _ in range(2):
        assert (await host.ok("POST", "/me/pair", tablet, secret=secret))["player"] == ola.id
    assert await host.refused("POST", "/me/pair", phone(), secret=secret) == "bad_pairing"
    assert sorted(await names(host, tablet)) == ["Ola", "Per"]
    assert sorted(await names(host, ola.device)) == ["Kari", "Ola"]
    for path in paths:
        assert await host.ok("GET", path, tablet) == await host.ok("GET", path, ola.device)
        assert await told(host, path) == ["Ola can now play on another device too."]


@in_a_loop
async def test_a_pairing_link_dies_after_ten_minutes():
    host = Host()
    secret = await pairing(host, await host.player("Ola"))
    host.now += 601
    assert await host.refused("POST", "/me/pair", phone(), secret=secret) == "bad_pairing"


@in_a_loop
async def test_a_removed_device_loses_the_hand_on_its_open_page_and_its_link_dies():
    host, tablet = Host(), phone()
    ola, kari = await host.player("Ola"), await host.player("Kari")
    await host.ok("POST", "/me/pair", tablet, secret=await pairing(host, ola))
    path = await host.seated([ola, kari])
    heard, secret = await host.listen(path, ola.device), await pairing(host, ola)
    [lost] = [
        one for one in (await host.ok("GET", "/me", tablet))["players"][0]["devices"] if not one["this"]
    ]
    await host.ok("DELETE", f"/players/{ola.id}/devices/{lost['id']}", tablet)
    await settle()
    assert [len(state["view"]["hand"]) for state in heard] == [5, 0]
    assert await host.refused("POST", "/me/pair", ola.device, secret=secret) == "bad_pairing"
    assert await host.refused("GET", f"{path}/hint", ola.device) == "bad_token"


@in_a_loop
async def test_a_device_that_another_process_has_removed_cannot_move_through_its_open_page():
    host = Host()
    ola, kari = await host.player("Ola"), await host.player("Kari")
    path, key = await host.seated([ola, kari], "skittunnan"), new_key()
    await host.listen(path, ola.device)
    await host.ok("POST", f"{path}/moves", ola.device, seq=1, move="r1", key=key)
    await Host(host.storage).app.players.reissue([ola.id])
    assert await host.refused("POST", f"{path}/moves", ola.device, seq=2, move="r2") == "bad_token"
    assert (await host.ok("POST", f"{path}/moves", ola.device, seq=1, move="r1", key=key))["you"] is None


@in_a_loop
async def test_a_paper_key_on_a_borrowed_phone_gives_nothing_the_other_way_and_works_again():
    host = Host()
    ola, friend = await host.player("Ola"), await host.player("Friend")
    old, letters = [
        (await host.ok("POST", f"/players/{ola.id}/paper", ola.device, key=new_key()))["letters"]
        for _ in range(2)
    ]
    typed = f" {letters[:8].lower()}-{letters[8:]}\r\n"
    for device in (friend.device, third := phone()):
        assert (await host.ok("POST", "/me/paper", device, letters=typed))["player"] == ola.id
    assert await names(host, third) == await names(host, ola.device) == ["Ola"]
    assert await host.refused("POST", "/me/paper", third, letters=old) == "bad_key"
    assert await host.refused("POST", "/me/paper", third, letters="AAAA") == "not_a_key"


@in_a_loop
async def test_a_lost_phone_comes_back_when_the_owner_says_yes_to_its_number():
    host, new, stranger = Host(), phone(at_home=True, has_owner=True), phone(at_home=True, has_owner=True)
    mormor = await host.player("Mormor")
    path, ask = await host.seated([mormor], bots=["easy"]), f"/players/{mormor.id}/ask"
    assert [one["name"] for one in (await host.ok("GET", "/players", new))["players"]] == ["Mormor"]
    check = (await host.ok("POST", ask, new, device="iPhone"))["check"]
    await host.ok("POST", ask, stranger)
    hers, other = (await host.ok("GET", "/asking", OWNER))["players"]
    assert (hers["check"], hers["label"], await names(host, new)) == (check, "iPhone", [])
    assert await host.refused("POST", f"{ask}s/{hers['device']}", new, allow=True) == "not_owner"
    await host.ok("POST", f"{ask}s/{hers['device']}", OWNER, allow=True)
    await host.ok("POST", f"{ask}s/{other['device']}", OWNER, allow=False)
    assert (await host.ok("GET", ask, new))["check"] is None
    assert await host.refused("GET", ask, stranger) == "not_allowed"
    assert len((await host.ok("GET", path, new))["view"]["hand"]) == 5
    assert await told(host, path) == ["The owner of this Kortbord let another device play as Mormor."]


@in_a_loop
async def test_far_away_one_asks_only_for_somebody_at_a_known_table_and_on_a_public_server_not_at_all():
    host, far = Host(), phone(has_owner=True)
    ola, kari = await host.player("Ola"), await host.player("Kari")
    code = (await host.seated([ola], bots=["easy"]))[-6:]
    assert await host.refused("GET", "/players", far) == "not_at_home"
    assert await host.refused("POST", f"/players/{ola.id}/ask", far) == "no_player"
    assert await host.refused("POST", f"/players/{kari.id}/ask", far, code=code) == "no_player"
    assert await host.refused("POST", f"/players/{ola.id}/ask", phone(), code=code) == "no_owner"
    assert (await host.ok("POST", f"/players/{ola.id}/ask", far, code=code))["check"]
    host.now += 601
    assert (await host.ok("GET", "/asking", OWNER))["players"] == []


@in_a_loop
async def test_the_operators_link_takes_a_player_off_the_old_devices():
    host, new = Host(), phone()
    path, tokens = await host.game()
    player = (await host.ok("GET", path, tokens[0]))["you"]["players"][0]["id"]
    await host.ok("POST", "/me/pair", new, secret=await host.app.players.reissue([player]))
    assert (await host.ok("GET", path, new))["you"]["host"]
    assert await host.refused("GET", path, tokens[0]) == "bad_token"
    assert await host.refused("POST", f"{path}/join", key=tokens[0]) == "bad_token"


@in_a_loop
async def test_the_operators_link_brings_back_every_entry_of_a_person():
    host, old, new = Host(), phone(), phone()
    ids = [(await host.player(name, old)).id for name in ("Ola", "Ola N", "Olav", "Kari")]
    for player, into in pairwise(ids[:3]):
        await host.ok("POST", "/book/joins", old, player=player, into=into)
    secret = await host.app.players.reissue(await host.app.books.entries(ids[0]))
    (ola,) = (await host.ok("POST", "/me/pair", new, secret=secret))["players"]
    assert sorted(ola["ids"]) == sorted(ids[:3])
    assert await names(host, old) == ["Kari"]


@in_a_loop
async def test_a_browsers_old_entries_of_one_name_become_one_person_unless_they_sat_together():
    host, browser = Host(), phone()
    entries = [("Ola", "A"), ("ola", "B"), ("Kari", "B"), ("", "C"), ("", "C"), ("Ola", "D")]
    tokens = [new_key() for _ in entries]
    for number, ((name, table), token) in enumerate(zip(entries, tokens, strict=True)):
        device = Device(keys.digest(token), "token")
        await host.app.players.create(Player(f"p{number}", number, name, devices=[device], old_table=table))
    for _ in range(2):
        me = await host.ok("POST", "/me/adopt", browser, tokens=[*tokens[:5], "this phone"])
    assert me["adopted"] == ["p0", "p1", "p2", "p3", "p4", None]
    assert [one["ids"] for one in me["players"]] == [["p1", "p0"], ["p2"], ["p3"], ["p4"]]
    assert [one["ids"] for one in (await host.ok("GET", "/me", tokens[0]))["players"]] == [["p0"]]


@in_a_loop
async def test_devices_and_players_have_limits(monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 1)
    host = Host()
    ola = await host.player("Ola")
    assert (
        await host.refused("POST", "/me/pair", phone(), secret=await pairing(host, ola)) == "too_many_devices"
    )
    for _ in range(29):
        await host.player("", ola.device)
    assert await host.refused("POST", "/players", ola.device, key=new_key()) == "too_many_players"
