"""What the screen says once a game is over."""

import json

from playwright.sync_api import expect

from kortbord import skittunnan
from tests.browser import scenes
from tests.browser.devices import change_player
from tests.browser.test_alive import LOAD
from tests.support.client import ok


def test_the_winner_is_cheered_and_keeps_the_win_after_leaving_and_the_loser_is_comforted(device, api):
    players = scenes.finished(api, "skipbo", 3, rules={"stock": 1})
    [seat] = players[0].state()["result"]["winners"]
    name, winner, loser = scenes.NAMES[seat], device().sit(players[seat]), device().sit(players[seat - 1])
    winner.sees("You won!")
    winner.sees("You built the last card of the stock.")
    loser.sees(f"{name} built the last card of the stock.")
    assert [one.page.locator(".confetti").count() for one in (winner, loser)] == [1, 0]
    assert [one.page.locator(".comfort").count() for one in (winner, loser)] == [0, 1]

    ok(players[seat].request("DELETE", f"/players/{players[seat].id}"))
    assert players[seat - 1].state()["table"]["seats"][seat]["bot"]
    loser.page.reload()
    loser.sees(f"{name} won!")
    expect(loser.page.locator(".scores .won .name")).to_have_text(name)
    expect(loser.page.locator(".podium .avatar, .won .avatar")).to_have_text([name[0]] * 2)


def test_a_narrow_score_sheet_shows_every_game_and_who_played_it(device, api):
    players = scenes.dealt(api, "skipbo", 2, rules={"stock": 1}, settings={"match": {"target": 500}})
    for number in range(1, 8):
        sheet = scenes.play_until(players, lambda state: False)["table"]["sheet"]
        if number == 1:
            change_player(players[1], name="Mormor")
        if number < 7:
            ok(players[0].post("/next", game_number=number))

    phone = device((390, 844)).sit(players[0])
    cells = phone.page.locator(".scores tbody tr").first.locator("td")
    expect(cells).to_have_text(
        [str(n) for n in [*(game["scores"][0] for game in sheet["games"]), sheet["totals"][0]]]
    )
    assert cells.evaluate_all("""(cells) => cells.every((cell) => {
      cell.scrollIntoView({ block: "center" });
      const { x, y, width, height } = cell.getBoundingClientRect();
      return scrollX === 0 && document.elementFromPoint(x + width / 2, y + height / 2) === cell;
    })""")
    phone.sees("Game 1: Bestemor Ingeborg played where Mormor sits.")


def test_the_score_sheet_counts_the_game_that_is_on_the_table(device, api):
    phone = device().sit(scenes.finished(api, "skittunnan", 6, settings={"match": {"games": 3}})[0])
    phone.sees("game 1 of 3")
    phone.press("Next game")
    phone.page.wait_for_selector(".board")
    phone.press("Menu", "Score sheet")
    phone.sees("game 2 of 3")


def test_every_way_that_skittunnan_ends_is_told(device):
    endings = ("wins", "picks_up")
    games = [
        skittunnan.Game(2 + seed % 5, seed=seed, empty_hand=way) for seed in range(200) for way in endings
    ]
    deck = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    last_centre_card = {"ring": [None] * 51, "centre": deck[:1], "hands": [deck[-1:], [], deck[1:-1]]}
    rules = {"game": "skittunnan", "rules": {"empty_hand": "picks_up"}, "turn": 0}
    games.append(skittunnan.Game.from_position(rules | last_centre_card))
    ways = {}
    for game in games:
        while game.result is None:
            mover = game.turn
            game.play(game.legal_moves()[0])
        way = (
            "blocked"
            if game.result.reason == "blocked"
            else "own"
            if mover in game.result.winners
            else game.rules.empty_hand
        )
        ways[way] = {"view": game.view(None).to_dict(), "result": game.result.to_dict()}
    told = (
        device()
        .visit("/")
        .page.evaluate(
            f"""async (ways) => {{ {LOAD}
      const {{ why }} = (await load("skittunnan/ending.js")).default;
      const players = Array(6).fill({{ name: {{ en: "Ola" }} }});
      return Object.entries(JSON.parse(ways)).map(([way, ended]) => [way, why({{ ...ended, players }})]);
    }}""",
            json.dumps(ways),
        )
    )
    turns = ways["blocked"]["view"]["hand_turns"]
    assert dict(told) == {
        "own": "Ola ended the turn with no cards, and the ring was empty.",
        "wins": "Ola held no cards when the ring ran out, and the first empty hand wins.",
        "picks_up": "Ola had no card to lay, and the centre was empty.",
        "blocked": f"Nobody was out after {turns} turns from the hand, so the fewest cards wins.",
    }


def test_the_host_deals_the_other_game_and_a_guest_still_sees_the_result_first(device, api):
    players = scenes.finished(api, "skipbo", 2, rules={"stock": [1, 3]})
    host = device().sit(players[0])
    left = [seat["stock"] for seat in players[0].state()["view"]["seats"]]
    host.press("Play Skittunnan")
    expect(host.page.locator(".board.skittunnan")).to_be_visible()

    guest = device().sit(players[1])
    guest.sees("built the last card of the stock")
    expect(guest.page.locator("h1")).to_have_text("Skip-Bo")
    done = guest.page.locator(".race li").evaluate_all(
        "(lanes) => lanes.map((li) => +li.style.getPropertyValue('--done'))"
    )
    assert done == [1 - left[0], (3 - left[1]) / 3]
    guest.press("To the next game")
    expect(guest.page.locator(".board.skittunnan")).to_be_visible()
    expect(guest.page.locator("h1")).to_have_text("Skittunnan")


def test_a_player_with_no_name_is_you_at_home_and_no_name_is_left_to_a_translator(device, api):
    table = api.open_table("skipbo", rules={"stock": 1})
    players = [table.join(""), table.join("Bjørn")]
    ok(players[0].post("/start"))
    scenes.play_until(players, lambda state: False)
    nameless, other = (device().sit(player) for player in players)
    expect(nameless.page.locator(".scores .name")).to_have_text(["You", "Bjørn"])
    expect(nameless.page.locator("main")).not_to_contain_text("Guest")
    expect(other.page.locator(".scores .name")).to_have_text(["Guest", "Bjørn"])
    nameless.press("Menu", "Players")
    translated = nameless.page.get_by_text("Bjørn").evaluate_all("(all) => all.map((one) => one.translate)")
    assert len(translated) >= 3
    assert not any(translated)
