"""Turns by message, between browsers that share nothing but links."""

from playwright.sync_api import expect

from tests.support.server import wait_for

SHARE_SHEET = "navigator.share = async ({ url }) => { window.shared = url }"


def play_and_send(phone):
    """Taps what the screen offers, and returns the link that the share sheet is given."""
    phone.page.evaluate(f"{SHARE_SHEET}; window.shared = null")

    def step():
        if (send := phone.page.locator(".send:enabled")).count():
            send.click()
        elif isinstance(tap := phone.next_tap(), list):
            phone.page.mouse.click(*tap)
        return phone.page.evaluate("window.shared")

    return wait_for(step, "the turn to be sent")


def tap_link(phone, link):
    phone.page.goto(link)
    phone.page.wait_for_url("**/t/*")
    phone.page.wait_for_selector(".board, .result")


def test_a_game_goes_to_its_end_and_into_both_books(new_phone):
    ase, ola = new_phone(), new_phone(locale="nb-NO")
    ase.open().be("Åse")
    ase.open("/turn?game=skipbo").page.get_by_label("Their name").fill("Ola")
    ase.page.get_by_text("Another number").click()
    ase.page.get_by_label("Number of cards").fill("1")
    ase.page.keyboard.press("Tab")
    ase.press("Deal")
    ase.page.wait_for_selector(".board")
    link = play_and_send(ase)

    ola.page.goto(link)
    ola.page.wait_for_selector(".who")
    expect(ola.page.locator(".hand")).to_have_count(0)
    ola.page.get_by_role("button", name="Ja, vis kortene mine").or_(ola.button("Jeg er Ola")).click()
    ola.page.wait_for_selector(".board, .result")
    mover, other = ola, ase
    for _ in range(200):
        if mover.table()["result"]:
            break
        link = play_and_send(mover)
        assert len(link) <= 2000
        mover, other = other, mover
        tap_link(mover, link)
    mover.page.wait_for_selector(".result")
    books = [[one["id"] for one in phone.call("GET", "/book/games")["games"]] for phone in (ase, ola)]
    assert (len(books[0]), books[0]) == (1, books[1])

    ase.page.goto(link[:-20])
    ase.sees("This link has been cut short or changed.")
