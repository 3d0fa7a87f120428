"""How a move is made, shown, refused and taken back."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import SIDEWAYS
from tests.support.client import ok
from tests.support.server import wait_for


def moves_made(player):
    return [event["move"] for event in player.state()["log"] if event["seat"] == player.seat]


def wait_for_moves(player, *moves):
    player.wait(lambda state: moves_made(player) == list(moves))


def marked(phone, mark):
    return phone.page.locator(f".{mark}[data-spot]").evaluate_all("spots => spots.map(s => s.dataset.spot)")


def hold(phone, spot):
    phone.page.mouse.move(*phone.centre_of(spot))
    phone.page.mouse.down()
    expect(phone.spot(spot)).to_have_attribute("aria-pressed", "true")
    phone.page.mouse.up()


def double_tap(phone, x, y):
    """By its timestamps a quick one, however slow the machine is."""
    screen, began = phone.context.new_cdp_session(phone.page), time.time()
    for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        event = {"type": kind, "x": x + step, "y": y, "button": "left", "clickCount": 1 + step // 2}
        screen.send("Input.dispatchMouseEvent", {**event, "timestamp": began + step * 0.08})


def with_a_stopped_clock(phone, player):
    """No time passes between taps, however slow the machine is."""
    phone.page.clock.set_fixed_time(time.time())
    phone.sit(player)
    return phone


def choose_by_key(phone, *spots):
    """Keys are never taken for double taps, so a test may use them as fast as it likes."""
    for spot in spots:
        phone.spot(spot).press("Enter")


def test_a_held_card_shows_where_it_can_go_and_drag_allows_the_same(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    hold(phone, "h1")
    assert marked(phone, "target") == ["b1", "b2", "b3", "b4", "d1", "d2", "d3", "d4"]
    phone.tap("b2")
    phone.spot("h2").press("Space")
    assert marked(phone, "target") == ["b2", "d1", "d2", "d3", "d4"]
    phone.drag("h2", "b2")
    phone.drag("s", "b2")
    wait_for_moves(player, "h1-b2", "h2-b2", "s-b2")
    phone.drag("hW", "b2")
    expect(phone.spot("b2").locator(".top")).to_have_attribute("data-number", "4")
    expect(phone.spot("b2")).to_have_accessible_name("Build pile 2: needs 5")


def test_one_tap_builds_and_a_wild_asks_where_unless_it_frees_the_stock(device, api):
    player = scenes.lesson_table(api)
    phone = with_a_stopped_clock(device(), player)
    phone.tap("h1", "b1", "hW")
    assert marked(phone, "chosen") == ["hW"]
    phone.tap("h2", "s")
    expect(phone.spot("s")).to_have_accessible_name(re.compile("stock: 5"))
    phone.tap("hW")
    wait_for_moves(player, "h1-b1", "h2-b1", "s-b1", "hW-b1")
    assert phone.page.locator("dialog").count() == 0


def test_a_card_that_was_taken_back_can_be_discarded_by_taps(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    phone.tap("h1")
    wait_for_moves(player, "h1-b1")
    phone.press("Undo")
    phone.tap("h1", "d3")
    player.wait(lambda _: moves_made(player)[-1] == "h1-d3")


def test_a_finger_on_its_way_to_a_discard_pile_does_not_build_the_stock(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    choose_by_key(phone, "h1", "h2")
    phone.tap("h11", "s")
    assert marked(phone, "chosen") == ["s"]
    wait_for_moves(player, "h1-b1", "h2-b1")


def test_one_tap_can_be_switched_off(device, api):
    phone = device().keeps(oneTap=False)
    phone.sit(scenes.lesson_table(api)).tap("h1")
    assert marked(phone, "chosen") == ["h1"]


def test_a_finger_can_tap_drag_and_put_a_card_back(device, api):
    player = scenes.lesson_table(api)
    phone = device(has_touch=True, is_mobile=True).sit(player)
    screen = phone.context.new_cdp_session(phone.page)

    def swipe(*spots):
        """By its timestamps a quick flick, however slow the machine is."""
        points = [[dict(zip("xy", phone.centre_of(spot), strict=True))] for spot in spots]
        kinds, began = ["touchStart", *["touchMove"] * (len(spots) - 1), "touchEnd"], time.time()
        for step, (kind, touching) in enumerate(zip(kinds, [*points, []], strict=True)):
            screen.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": touching, "timestamp": began + step * 0.015},
            )

    swipe("h1", "d4", "h1")
    assert marked(phone, "chosen") == []
    swipe("h1", "d4", "b3")
    phone.spot("h2").tap()
    wait_for_moves(player, "h1-b3", "h2-b3")


def test_a_wrong_place_is_explained_in_the_players_language_without_asking_the_host(device, api):
    player = scenes.lesson_table(api)
    ok(player.move(player.state(), "h1-b1"))
    phone = device(locale="nb").sit(player)
    posted = []
    phone.page.on("request", lambda request: request.url.endswith("/moves") and posted.append(request))
    phone.tap("s")
    phone.sees("3-eren din passer når en byggebunke har kommet til 2.")
    phone.tap("h7", "b1")
    phone.sees("Denne bunken trenger en 2-er.")
    phone.drag("h11", "b3")
    phone.sees("Bare en 1-er eller en joker starter en bunke.")
    assert posted == []


SLOW_NETWORK_AND_A_WITNESS = """() => {
  const leave = new Promise((open) => (window.letRequestsGo = open));
  const arrive = new Promise((open) => (window.letRepliesCome = open));
  const realFetch = fetch;
  Object.assign(window, { needs: [], flights: 0, replies: 0 });
  window.fetch = async (...call) => {
    await leave;
    const reply = await realFetch(...call);
    const body = await reply.json();
    await arrive;
    setTimeout(() => replies++);
    return { status: reply.status, json: async () => body };
  };
  const pile = document.querySelector("[data-spot=b1]");
  const noteNeed = () => needs.push(Number(pile.ariaLabel.at(-1)));
  new MutationObserver(noteNeed).observe(pile, { attributeFilter: ["aria-label"] });
  new MutationObserver(() => flights++).observe(document.querySelector(".flying"), { childList: true });
}"""


def test_moves_show_before_the_server_answers_and_never_jump_back(device, api):
    player = scenes.lesson_table(api)
    phone = device(reduced_motion="no-preference").sit(player)
    phone.page.evaluate(SLOW_NETWORK_AND_A_WITNESS)
    choose_by_key(phone, "h1", "h2", "s")
    phone.drag("hW", "b1")
    assert phone.page.evaluate("needs") == [2, 3, 4, 5]
    assert phone.page.evaluate("flights") >= 4
    assert moves_made(player) == []

    # The socket tells of the first move before its reply comes.
    phone.page.evaluate("letRequestsGo()")
    player.wait(lambda _: moves_made(player))
    phone.page.evaluate("letRepliesCome()")
    wait_for_moves(player, "h1-b1", "h2-b1", "s-b1", "hW-b1")
    expect(phone.spot("s")).to_have_accessible_name(re.compile("stock: 5"))
    wait_for(lambda: phone.page.evaluate("replies") >= 4)
    assert phone.page.evaluate("needs") == [2, 3, 4, 5]


def test_a_move_that_cannot_be_stored_says_why_and_goes_through_later(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    refusal = {"code": "storage_unavailable", "text": {"en": "The disk is full.", "nb": "Disken er full."}}
    phone.page.route("**/moves", lambda route: route.fulfill(status=503, json=refusal))
    phone.tap("h1")
    phone.sees("The disk is full.")
    phone.page.unroute("**/moves")
    wait_for_moves(player, "h1-b1")


def test_undo_stops_at_a_card_that_was_turned_up(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    phone.tap("h1")
    phone.press("Undo")
    expect(phone.spot("b1")).to_have_accessible_name("Build pile 1: needs 1")
    choose_by_key(phone, "h1", "b1", "h2", "s")
    expect(phone.spot("s")).to_have_accessible_name(re.compile("stock: 5"))
    assert phone.button("Undo").count() == 0


def test_a_mistapped_discard_can_be_taken_back_and_otherwise_goes_by_itself(device, api):
    player = scenes.lesson_table(api)
    phone = with_a_stopped_clock(device(), player)
    phone.tap("h11", "d1")
    phone.press("Undo")
    expect(phone.spot("h11")).to_be_visible()
    phone.tap("h7", "d2")
    assert moves_made(player) == []
    phone.page.clock.set_fixed_time(time.time() + 5)
    wait_for_moves(player, "h7-d2")


def test_a_discard_is_questioned_while_the_stock_card_fits(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    choose_by_key(phone, "h1", "h2", "h7", "d1")
    phone.sees("Your stock card can be built now.")
    expect(phone.button("Go back")).to_be_focused()
    phone.page.keyboard.press("Enter")
    expect(phone.spot("s")).to_be_focused()
    phone.tap("h11", "d1")
    phone.press("End my turn")
    wait_for_moves(player, "h1-b1", "h2-b1", "h11-d1")


def test_partners_build_from_each_others_piles(device, api):
    def from_partner(state):
        return next((move for move in state["legal"] if move.startswith("pd")), None)

    players, state = scenes.reach(api, "skipbo", 4, from_partner, rules={"partners": True})
    player, move = players[state["view"]["turn"]], from_partner(state)
    device().sit(player).drag(*move.split("-"))
    assert player.wait(lambda now: now["seq"] > state["seq"])["log"][-1]["move"] == move


def test_anyones_discard_piles_open_on_a_tap(device, api):
    players = scenes.crowded_skipbo(api, 3)
    phone = device().sit(players[0])
    phone.tap("seat2")
    piles = players[0].state()["view"]["seats"][2]["discards"]
    phone.page.wait_for_selector("dialog")
    shown = phone.page.locator("dialog .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert shown == [str(card or "wild") for pile in piles for card in reversed(pile)]


def test_a_seat_opens_right_after_a_move_and_escape_does_not_close_the_next_sheet(device, api):
    phone = with_a_stopped_clock(device(), scenes.lesson_table(api))
    phone.press("Menu", "Close")
    phone.tap("h1", "seat1")
    phone.sees("left in the stock")
    phone.page.evaluate("""async () => {
      const dialog = document.querySelector("dialog");
      const closed = new Promise((done) => dialog.addEventListener("close", done));
      dialog.requestClose();
      document.querySelector("[aria-label=Menu]").click();
      await closed;
    }""")
    phone.sees("More settings")


def test_a_tap_near_the_ring_picks_the_nearest_card(device, api):
    player, _ = api.start_game("skittunnan")
    phone = device().sit(player)
    (x, y), (centre_x, centre_y) = phone.centre_of("r14"), phone.centre_of("centre")
    phone.page.mouse.click(x + (centre_x - x) * 0.25, y + (centre_y - y) * 0.25)
    wait_for_moves(player, "r14")
    expect(phone.spot("r14")).to_have_count(0)
    expect(phone.page.locator(".shout")).to_have_text(re.compile("Miss|Direct hit!"))


def test_slips_at_the_ring_pick_nothing_and_a_double_tap_picks_one(device, api):
    player, _ = api.start_game("skittunnan")
    phone = device().sit(player)
    phone.page.locator(".needs").click()
    x, y = phone.centre_of("r1")
    phone.page.mouse.move(x, y)
    phone.page.mouse.down()
    phone.page.mouse.move(x, y - 30, steps=3)
    phone.page.mouse.up()
    double_tap(phone, *phone.centre_of("r14"))
    expect(phone.spot("r14")).to_have_count(0)
    expect(phone.page.locator(".lifted")).to_have_count(0)
    assert moves_made(player) == ["r14"]


def following_suit(api, cards):
    """Skittunnan's hand phase: the seat to move, and so many of its cards that follow suit."""
    players, state = scenes.reach(
        api,
        "skittunnan",
        2,
        lambda state: (
            not state["view"]["ring"]
            and state["view"]["step"] == "start"
            and len(state["legal"]) >= cards
            and len(state["view"]["hand"]) >= 7
        ),
    )
    return players[state["view"]["turn"]], state


def test_any_card_of_a_large_hand_can_be_laid_and_a_double_tap_lays_one(device, api):
    player, state = following_suit(api, 3)
    phone = device().sit(player)
    card = state["legal"][1]
    box = phone.spot(card).bounding_box()
    double_tap(phone, box["x"] + 4, box["y"] + 20)
    player.wait(lambda now: now["seq"] > state["seq"])
    phone.press("Undo")
    log = player.wait(lambda now: now["log"][-1]["kind"] == "undo")["log"]
    assert [event["move"] for event in log if event["seq"] > state["seq"]] == [card, card]


def test_a_card_is_laid_by_a_drag_towards_the_centre_and_not_by_one_away_from_it(device, api):
    player, state = following_suit(api, 2)
    phone = device().sit(player)

    def drag(card, down):
        box = phone.spot(card).bounding_box()
        phone.page.mouse.move(box["x"] + 5, box["y"] + 5)
        phone.page.mouse.down()
        phone.page.mouse.move(box["x"] + 5, box["y"] + 5 + down, steps=3)
        phone.page.mouse.up()

    drag(state["legal"][0], 20)
    drag(state["legal"][0], 40)
    drag(state["legal"][1], -90)
    log = player.wait(lambda now: now["seq"] > state["seq"])["log"]
    assert [event["move"] for event in log if event["seq"] > state["seq"]] == [state["legal"][1]]


def places_in_hand(phone):
    return phone.page.locator(".hand button:visible").evaluate_all(
        "cards => cards.map((card) => [card.dataset.spot, card.getBoundingClientRect().toJSON()])"
    )


@pytest.mark.parametrize("is_large", [False, True])
def test_the_hand_holds_still_so_a_slow_double_tap_lays_one_card(device, api, is_large):
    player, state = following_suit(api, 3)
    phone = device().sit(player, large=is_large)
    before = dict(places_in_hand(phone))
    card = next(card for card in before if card in state["legal"])
    box = before.pop(card)
    phone.page.mouse.click(box["x"] + 4, box["y"] + 20)
    player.wait(lambda now: now["seq"] > state["seq"])
    phone.page.wait_for_timeout(500)  # or it would be taken for a quick double tap
    phone.page.mouse.click(box["x"] + 4, box["y"] + 20)
    assert dict(places_in_hand(phone)) == before


def test_of_two_equal_cards_the_one_under_the_finger_leaves_the_gap(device, api):
    def pair_that_fits(state):
        hand = state["view"]["hand"]
        fits = [card for card in hand if any(move.startswith(f"h{card}-b") for move in state["legal"])]
        return next((card for card in fits if hand.count(card) == 2 < len(hand)), None)

    players, state = scenes.reach(api, "skipbo", 2, pair_that_fits)
    phone, card = device().sit(players[state["view"]["turn"]]), pair_that_fits(state)
    before = places_in_hand(phone)
    phone.page.locator(f'[data-key="h{card}+"]').click()
    expect(phone.page.locator(".hand .gap")).to_have_count(1)
    del before[state["view"]["hand"].index(card) + 1]
    assert places_in_hand(phone) == before


def must_lay_one_more(api):
    """Skittunnan, just after a hit."""
    players, state = scenes.reach(
        api, "skittunnan", 2, lambda state: state["view"]["step"] == "free" and len(state["legal"]) > 1
    )
    return players[state["view"]["turn"]], state


def test_the_card_that_ends_a_skittunnan_turn_waits_and_can_be_taken_back(device, api):
    player, state = must_lay_one_more(api)
    slip, meant = state["legal"][:2]
    phone = with_a_stopped_clock(device(), player)
    choose_by_key(phone, slip)
    phone.sees("Your turn is ending")
    phone.press("Undo")
    choose_by_key(phone, meant)
    phone.press("OK")
    log = player.wait(lambda now: now["seq"] > state["seq"])["log"]
    assert [event["move"] for event in log if event["seq"] > state["seq"]] == [meant]


def test_one_enter_too_many_at_the_ring_lays_no_card(device, api):
    players, state = scenes.reach(api, "skittunnan", 2, lambda state: state["view"]["step"] == "missed")
    player = players[state["view"]["turn"]]
    laptop = device().sit(player)
    laptop.page.keyboard.press("ArrowRight")
    expect(laptop.page.locator(".ring")).to_be_focused()
    state = scenes.play_until(players, lambda state: state["view"]["step"] == "free")
    expect(laptop.page.locator(".hand")).to_be_focused()
    laptop.page.keyboard.press("Enter")
    laptop.page.keyboard.press("ArrowRight")
    expect(laptop.page.locator(".hand button:focus")).to_have_count(1)
    expect(laptop.page.locator(".hand button")).to_have_count(len(state["view"]["hand"]))


def test_a_sideways_swipe_lays_no_card_but_a_drag_to_the_barrel_does(device, api):
    player, state = following_suit(api, 2)
    phone = device(SIDEWAYS).sit(player)
    for card, left in zip(state["legal"], (60, None), strict=False):
        box = phone.spot(card).bounding_box()
        x, y = box["x"] + 5, box["y"] + 20
        phone.page.mouse.move(x, y)
        phone.page.mouse.down()
        phone.page.mouse.move(x - left if left else phone.centre_of("centre")[0], y, steps=3)
        phone.page.mouse.up()
    log = player.wait(lambda now: now["seq"] > state["seq"])["log"]
    assert [event["move"] for event in log if event["seq"] > state["seq"]] == [state["legal"][1]]


def test_taps_on_the_ring_do_not_pile_up_without_contact(device, api):
    player, _ = api.start_game("skittunnan")
    phone = device().sit(player)
    phone.page.route("**/moves", lambda route: route.abort())
    phone.tap("r5", "r20", "r35")
    assert marked(phone, "lifted") == ["r5"]
    phone.page.unroute("**/moves")
    expect(phone.spot("r5")).to_have_count(0)
    expect(phone.page.locator(".lifted")).to_have_count(0)
    assert moves_made(player) == ["r5"]


def test_a_lesson_lights_only_the_card_that_it_asks_for_and_then_only_its_place(device, api):
    def lit():
        return phone.page.locator("[data-spot]:has(.top, .slot)").evaluate_all(
            """(spots) => spots.filter((spot) => [...spot.querySelectorAll(".top, .slot")].some((shape) =>
              getComputedStyle(shape).boxShadow.includes("245, 187, 53"))).map((spot) => spot.dataset.spot)"""
        )

    phone = device().sit(scenes.lesson_table(api))
    assert lit() == ["h1"]
    hold(phone, "h1")
    assert lit() == ["b1", "h1"]


def test_a_move_that_is_not_stored_looks_unsaved_until_it_is(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    phone.page.route("**/moves", lambda route: route.abort())
    choose_by_key(phone, "h1", "h11", "d2")
    phone.sees("Your turn is over")
    expect(phone.page.locator("[data-mark=unsaved]")).to_have_count(2)
    phone.page.unroute("**/moves")
    wait_for_moves(player, "h1-b1", "h11-d2")
    expect(phone.page.locator("[data-mark]")).to_have_count(0)


def test_a_hint_shows_a_legal_move_with_a_reason_until_the_host_switches_hints_off(device, api):
    player, _ = api.start_game("skipbo")
    phone = device().sit(player)
    player.wait(lambda _: player.get("/hint").is_success)
    hint = ok(player.get("/hint"))
    phone.press("Hint")
    phone.sees(hint["text"]["en"])
    source, target = hint["move"].split("-")
    assert (marked(phone, "advised"), marked(phone, "advised-next")) == ([source], [target])
    x, y = phone.centre_of(source)
    phone.page.mouse.move(x, y)
    phone.page.mouse.down()
    phone.page.mouse.move(x + 15, y)
    phone.page.mouse.up()
    assert marked(phone, "advised") == [target]
    phone.press("Menu", "More settings")
    phone.page.get_by_label("Allow hints").click()
    phone.press("Close")
    expect(phone.button("Hint")).to_have_count(0)


def test_your_turn_is_signalled_and_can_be_muted(device, api):
    players = scenes.dealt(api, "skittunnan", 2)
    phone = device(has_touch=True, is_mobile=True)
    phone.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++buzzes")
    phone.sit(players[1]).press("Menu", "Close")

    def play_a_turn(seat):
        scenes.play_until(players, lambda state: state["view"]["turn"] != seat)
        expect(phone.page).to_have_title(re.compile("Your turn" if seat == 0 else "^Kortbord"))

    play_a_turn(0)
    assert phone.page.evaluate("buzzes") == 1
    phone.press("Menu")
    phone.page.get_by_label("Sound").click()
    phone.press("Close")
    play_a_turn(1)
    play_a_turn(0)
    assert phone.page.evaluate("buzzes") == 1
