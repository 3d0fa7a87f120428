"""Today's puzzle, from the start page's card to a streak."""

import datetime

from playwright.sync_api import expect

from kortbord.puzzles import puzzle_for
from kortbord.puzzles.daily import DEEPEST_PILE
from kortbord.skipbo import Game
from tests.browser import scenes
from tests.browser.test_layout import SIZES
from tests.support.client import ok
from tests.support.server import wait_for

DAY = datetime.date(2026, 12, 24)


def noon_of(date):
    return datetime.datetime.combine(date, datetime.time(12))


def on(device, date):
    """Only the calendar is moved: taps are told apart by a clock that must run."""
    device.page.clock.set_system_time(noon_of(date))
    return device.visit("/")


def play(device, moves):
    for move in moves:
        device.drag(*move.split("-"))


def longer_way(game, solution):
    *builds, last = solution
    for move in builds:
        game.play(move)
    spare = [move for move in game.legal_moves() if move.kind == "build" and move.source != "stock"]
    return [*builds, next(move for move in spare if move.target_index != last.target_index), last]


def open_puzzle(device):
    device.page.get_by_role("link", name="Today’s puzzle").click()
    device.sees("Free your stock card")


def test_a_puzzle_is_tried_taken_back_and_solved_and_the_streak_follows_the_days(device, api):
    phone = on(device(), DAY)
    open_puzzle(phone)
    position, solution = puzzle_for(DAY, "easy")
    play(phone, solution[:2])
    phone.press("Undo", "Start over")
    expect(phone.button("Start over")).to_be_disabled()
    assert phone.axe_violations() == []

    # Another way than the stored one, and a card longer.
    play(phone, longer_way(Game.from_position(position), solution))
    phone.sees(f"You used {len(solution) + 1} cards. It can be done with {len(solution)}.")
    phone.press("Share")
    phone.sees("Kortbord’s puzzle for 24 December: Easy ★ · Middle ☆ · Hard ☆")

    # The page is left open for two nights, and the day between is played afterwards.
    phone.press("Close")
    phone.page.clock.set_system_time(noon_of(DAY + datetime.timedelta(2)))
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("Free your stock card")
    play(phone, puzzle_for(DAY + datetime.timedelta(2), "easy").solution)
    phone.sees("Solved!")
    phone.press("Earlier days", "25 December")
    phone.sees("Free your stock card")
    play(phone, puzzle_for(DAY + datetime.timedelta(1), "easy").solution)
    phone.sees("3 days in a row")

    # They were solved before the device had a player, and its first one takes them to the host.
    player = scenes.lesson_table(api)
    on(phone.sit(player), DAY + datetime.timedelta(2))
    wait_for(lambda: len(ok(player.call("GET", f"/players/{player.id}/record"))["puzzles"]) == 3)
    on(device().sit(player), DAY + datetime.timedelta(2)).sees("1 of 3 solved · 3 days in a row")


def test_a_shown_solution_goes_card_by_card_and_does_not_count(device):
    phone = on(device(), DAY)
    open_puzzle(phone)
    phone.page.get_by_label("Hard").click()
    solution = puzzle_for(DAY, "hard").solution
    phone.sees(f"It takes {len(solution)} cards.")
    phone.press("Show the solution", "Show it")
    for number in range(len(solution)):
        phone.sees(f"Card {number + 1} of {len(solution)}")
        phone.press("Next card")
    phone.sees("That is the way.")
    on(phone, DAY).sees("Can you free the stock card?")


def test_every_card_of_the_deepest_pile_is_in_sight_on_every_screen(device):
    def deepen(route):
        puzzle = phone.forward(route).json()
        puzzle["view"]["seats"][0]["discards"][0] = [12] * DEEPEST_PILE
        route.fulfill(json=puzzle)

    phone = device(locale="nb")
    phone.page.route("**/api/puzzles/**", deepen)
    cards = phone.visit("/puzzle").spot("d1").locator(".strip")
    expect(cards).to_have_count(DEEPEST_PILE)
    for size in SIZES:
        phone.resize(size)
        # Those that do not fit wrap out of sight.
        assert len({card.bounding_box()["x"] for card in cards.all()}) == 1, size
        hand, footer = (phone.page.locator(part).bounding_box() for part in (".hand", "footer"))
        assert hand["y"] + hand["height"] <= footer["y"], size
