"""A player's own page: the album, the coach's figures, and a mistake that comes back as a puzzle."""

import pytest
from playwright.sync_api import expect

from kortbord import bots
from tests.browser import scenes
from tests.support.client import ok


def careless(state):
    """Discards whenever it can in Skip-Bo, and lays its first card in Skittunnan."""
    if state["view"]["turn"]:
        return bots.create("easy", seed=1).choose(state["view"], state["legal"])
    return state["legal"][-1 if state["view"]["game"] == "skipbo" else 0]


def one_who_erred(api, game, rules):
    for _ in range(50):
        players = scenes.dealt(api, game, 2, rules=rules)
        result = scenes.play_until(players, lambda state: False, careless)["table"]["result_id"]
        if (found := ok(api.get(f"/api/games/{result}/seats/0")))["mistakes"]:
            return players[0], result, found
    raise AssertionError("no game had a mistake")


@pytest.mark.parametrize(
    ("game", "title", "rules"), [("skipbo", "Skip-Bo", {"stock": 3}), ("skittunnan", "Skittunnan", {})]
)
def test_a_mistake_comes_back_is_judged_and_is_then_solved(device, api, game, title, rules):
    player, result, found = one_who_erred(api, game, rules)
    phone = device().sit(player).visit("/me")
    phone.page.get_by_label(title).click()
    phone.sees(
        f"{int(100 * found['good_turns'] / found['judged_turns'] + 0.5)}% of your turns in the last game"
    )
    expect(phone.page.locator(".tries a")).to_have_count(len(found["mistakes"]))
    assert phone.axe_violations() == []

    def play(moves):
        phone.sees("Find a better play")
        for move in moves:
            phone.drag(*move.split("-") if "-" in move else (move, "centre"))

    mistake = ok(api.get(f"/api/games/{result}/tries/{found['mistakes'][0]['move']}"))["mistake"]
    phone.page.locator(".tries a").first.click()
    play(mistake["played"])
    phone.sees("That is no better than in the game.")
    phone.press("Start over")
    play(mistake["better"])
    phone.sees("Well played!")
    phone.sees(mistake["reason"]["en"])
    phone.press("Back")
    phone.sees("You have solved 1 of them.")


def test_a_sticker_is_earned_by_a_win_and_leads_to_that_game(device, api):
    expert = bots.create("expert")
    for _ in range(50):
        (player,) = api.start_game("skipbo", ["human", "bot:hare"], rules={"stock": 1})
        while not (state := player.wait(lambda state: state["legal"] or state["result"]))["result"]:
            ok(player.move(state, expert.choose(state["view"], state["legal"])))
        if state["result"]["winners"] == [0]:
            break
    phone = device().sit(player).visit("/me")
    phone.sees("You have beaten 1 of the 10 animals. Squirrel is next.")
    assert phone.axe_violations() == []
    phone.press("Owl")
    phone.sees("Win a game against Owl.")
    phone.press("Close", "Hare It is yours!")
    phone.page.get_by_role("link", name="Watch that game").click()
    phone.page.wait_for_url(f"**/replay?game={state['table']['result_id']}")
