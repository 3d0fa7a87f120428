"""Turns by message, between phones that share nothing but links."""

import json
import random
from pathlib import Path

import pytest

from kortbord.app import Visitor, turn_links
from tests.app.hosting import Host, in_a_loop, new_key, settle

PAGE = Visitor("this phone", is_owner=True, at_home=True)
ADDRESS = "https://somebody.github.io/kortbord/#/turn/"
RELEASED = json.loads((Path(__file__).parent / "fixtures/turn-links-1.json").read_text(encoding="utf-8"))


class Phone(Host):
    async def deal(self, game="skipbo", others=("Ola",), **more):
        player = (await self.player("Åse", PAGE)).id
        others = [{"name": name} for name in others]
        state = await self.ok(
            "POST", "/turns", PAGE, key=new_key(), game=game, player=player, others=others, **more
        )
        self.path = f"/tables/{state['table']['code']}"
        return self

    async def open(self, link, claim=False):
        state = await self.ok("POST", "/turns/open", PAGE, text=link)
        self.path = f"/tables/{state['table']['code']}"
        if claim is not False:
            assert (state["you"], state["view"]["hand"], state["legal"]) == (None, [], [])
            await self.ok("POST", f"{self.path}/turn/claim", PAGE, seat=claim)
            await self.ok(
                "PATCH",
                f"/players/{state['table']['seats'][claim]['people'][0]['id']}",
                PAGE,
                settings={"pace": None},
            )
        return state["news"]

    async def state(self):
        return await self.ok("GET", self.path, PAGE)

    async def play(self, which=0, taken=100):
        """Plays the turn, waits for the bots, and returns the link."""
        for _ in range(500):
            if (await self.state())["legal"]:
                await self.move(self.path, PAGE, which=which)
            elif (answer := await self.call("GET", f"{self.path}/turn?taken={taken}", PAGE))[0] == 200:
                return ADDRESS + answer[1]["text"]
            else:
                await settle()
        raise AssertionError("the turn did not end")

    async def games(self):
        return (await self.ok("GET", "/book/games", PAGE))["games"]


@pytest.mark.parametrize(
    ("game", "rules", "taken"), [("skipbo", {"stock": 20}, 1050), ("skittunnan", {}, 100)]
)
@in_a_loop
async def test_three_phones_and_a_bot_play_to_the_end_and_each_book_gets_the_whole_game_once(
    game, rules, taken
):
    phones = [await Phone().deal(game, ["Ola", "Kari"], bots=["hare"], rules=rules), Phone(), Phone()]
    link, seat = await phones[0].play(), 0
    for turn in range(1, 400):
        if (await phones[seat].state())["result"]:
            break
        seat = turn % 3
        assert await phones[seat].open(link, seat if turn < 3 else False) == "new"
        state = await phones[seat].state()
        assert (state["view"]["seat"], "views" in state, state["log"][-1]["seq"]) == (
            seat,
            False,
            state["seq"],
        )
        link = await phones[seat].play(taken=taken)
        assert len(link) - len(ADDRESS) <= 2000 - taken
    assert (turn_links.read(link).skipped > 0) == (game == "skipbo")
    records = []
    for phone in phones:
        await phone.open(link)
        assert await phone.open(link) == "known"
        [played] = await phone.games()
        records.append(
            (played["id"], played["names"], await phone.ok("GET", f"/games/{played['id']}/record"))
        )
    assert records[0][1] == ["Åse", "Ola", "Kari", ""]
    assert records == records[:1] * 3


@in_a_loop
async def test_a_long_game_with_the_longest_names_fits_and_opens_with_empty_storage():
    dice = random.Random(2)
    names = ["".join(chr(dice.randrange(0x1F600, 0x1F640)) for _ in range(40)) for _ in range(3)]
    phone = await Phone().deal(others=names, bots=["hare", "seal"])
    for seat in (1, 2, 3):
        await phone.ok("POST", f"{phone.path}/turn/claim", PAGE, seat=seat)
    for player in (await phone.ok("GET", "/me", PAGE))["players"]:
        await phone.ok("PATCH", f"/players/{player['id']}", PAGE, settings={"pace": None})
    await phone.finish(phone.path, [PAGE] * 4)
    link, empty = await phone.play(), Phone()
    await empty.open(link, 2)
    assert len(link) <= 2000
    assert [game["id"] for game in await empty.games()] == [game["id"] for game in await phone.games()]


@in_a_loop
async def test_an_old_link_leads_to_the_newest_state():
    ase, ola = await Phone().deal(), Phone()
    first = await ase.play()
    await ola.open(first, 1)
    await ola.play()
    newest = await ola.state()
    assert (await ola.open(first), await ola.state()) == ("older", newest)


@in_a_loop
async def test_of_a_turn_that_was_played_twice_the_one_that_was_answered_counts_on_every_phone():
    ase, ola, inside_an_app = await Phone().deal(), Phone(), Phone()
    first = await ase.play()
    await ola.open(first, 1)
    await inside_an_app.open(first, 1)
    answered, twice = await ola.play(), await inside_an_app.play(which=-1)
    assert [await ase.open(answered), await ase.open(twice)] == ["new", "played_twice"]
    answer = await ase.play()
    assert [await ola.open(answer), await inside_an_app.open(answer), await ase.open(twice)] == [
        "new",
        "replaced",
        "played_twice",
    ]
    assert (await inside_an_app.state())["view"] == (await ola.state())["view"]


@in_a_loop
async def test_a_phone_joins_the_seat_to_its_own_player_and_the_two_books_agree_on_who_is_who():
    ase, ola = await Phone().deal(rules={"stock": 1}), Phone()
    own = await ola.player("Ole", PAGE)
    link = await ase.play(which=-1)
    await ola.open(link)
    me = await ola.ok("POST", f"{ola.path}/turn/claim", PAGE, seat=1, player=own.id)
    assert [(one["name"], len(one["ids"])) for one in me["players"]] == [("Ole", 2)]
    for _ in range(100):
        await ase.open(await ola.play())
        await ola.open(await ase.play())
        if await ola.games():
            break
    [other] = [one for one in (await ola.ok("GET", "/book", PAGE))["people"] if not one["mine"]]
    body = {"game": "skipbo", "player": own.id, "others": [{"id": other["id"], "name": "Åse"}]}
    ola.path = "/tables/" + (await ola.ok("POST", "/turns", PAGE, key=new_key(), **body))["table"]["code"]
    await ase.open(await ola.play(which=-1))
    state = await ase.state()
    assert (state["you"]["seat"], state["table"]["seats"][0]["name"]["en"]) == (1, "Ole")
    assert state["table"]["seats"][0]["people"][0]["id"] == (await ase.games())[0]["players"][1]["people"][0]


@in_a_loop
async def test_a_link_survives_what_messaging_apps_do_and_a_broken_one_harms_nothing():
    phone = await Phone().deal()
    link = await phone.play()
    escaped = link.replace("#/turn/", "%23%2Fturn%2F")
    for sent in (
        f"Din tur: {link}.",
        f"<{link}>\r\n",
        f"{link}?fbclid=x",
        link.lower(),
        escaped,
        f"_{link}_",
    ):
        assert await phone.open(sent) == "known"
    before, start = await phone.state(), len(ADDRESS) + 1
    changed = [link[:at] + "AB"[link[at] == "A"] + link[at + 1 :] for at in range(start, len(link) - 1, 7)]
    for broken in [*changed, *(link[:at] for at in range(0, len(link) - 1, 5))]:
        assert await phone.refused("POST", "/turns/open", PAGE, text=broken) == "bad_link"
    assert await phone.refused("POST", "/turns/open", PAGE, text=ADDRESS + "2AAAA") == "newer_link"
    assert await phone.refused("POST", "/turns/open", Visitor("guest"), text=link) == "not_owner"
    assert await phone.refused("GET", f"{phone.path}/turn", Visitor("guest")) == "not_owner"
    assert (await phone.state(), len(await phone.storage.latest(None, 9))) == (before, 1)


@in_a_loop
async def test_somebody_who_has_left_the_table_comes_back_with_the_next_link():
    ase, ola = await Phone().deal(), Phone()
    await ola.open(await ase.play(), 1)
    await ase.ok("DELETE", f"{ase.path}/players/{(await ase.state())['you']['players'][0]['id']}", PAGE)
    await ase.open(await ola.play())
    assert (await ase.state())["legal"]


@in_a_loop
async def test_an_old_link_does_not_undo_a_game_that_is_over_and_has_been_left():
    phone = await Phone().deal(rules={"stock": 3})
    first = await phone.play(which=-1)
    await phone.ok("POST", f"{phone.path}/turn/claim", PAGE, seat=1)
    over = await phone.finish(phone.path, [PAGE] * 2)
    await phone.ok("DELETE", f"{phone.path}/players/{over['table']['seats'][0]['people'][0]['id']}", PAGE)
    assert await phone.open(first) == "older"
    assert ((await phone.state())["result"], len(await phone.games())) == (over["result"], 1)


@pytest.mark.parametrize("sent", RELEASED, ids=lambda sent: sent["what"])
@in_a_loop
async def test_the_links_of_version_1_open(sent):
    phone = Phone()
    await phone.open(sent["link"], sent["view"]["seat"])
    state = await phone.state()
    assert (state["view"], state["table"]["seats"][0]["name"]["en"]) == (sent["view"], "Åse")
