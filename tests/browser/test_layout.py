"""Every card is in sight and within reach, whatever the screen and its settings."""

import pytest
from playwright.sync_api import expect

from kortbord.client_files import WEB
from tests.browser import scenes
from tests.browser.devices import LAPTOP, PHONE, SIDEWAYS, TV

# A laptop at 200% zoom, and a phone with the browser's own bars showing.
ZOOMED, PHONE_WITH_BARS = (640, 360), (360, 560)
SMALL_PHONE, TALL_PHONE, TABLET, UPRIGHT_TABLET = (320, 568), (390, 844), (1180, 820), (820, 1180)
SIZES = [PHONE, PHONE_WITH_BARS, SMALL_PHONE, SIDEWAYS, ZOOMED, TABLET, UPRIGHT_TABLET, LAPTOP, TV]
LARGE_SIZES = [PHONE, TALL_PHONE, SIDEWAYS, TABLET, UPRIGHT_TABLET, LAPTOP, TV]
FINGER, SMALL_FINGER = 44, 40
FULL_SIZE = {*SIZES, TALL_PHONE} - {SMALL_PHONE, ZOOMED}

LAYOUT_FAULTS = """(finger) => {
  const faults = [];
  const page = document.documentElement;
  const isLarge = page.hasAttribute("data-large");
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const count of document.querySelectorAll(".stock .left"))
    if (count.getBoundingClientRect().left < 0) faults.push("a stock's count is cut off");
  const inSight = `.stock .top, .hand .top, button.discard .top, .build, .centre, .seat .name, .prompt,
    .bar button`;
  for (const card of document.querySelectorAll(inSight)) {
    if (isLarge && card.closest(".spare")) continue;
    const box = card.getBoundingClientRect();
    // The cards of a suit overlap, and each shows its top left corner.
    const [x, y] = card.closest(".suit") ? [5, 20] : [box.width / 2, box.height / 2];
    const there = document.elementFromPoint(box.x + x, box.y + y);
    const inside = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    const isReached = (card.closest(".discard") ?? card).contains(there);
    if (!inside || !isReached || box.width < 16) faults.push(card.outerHTML.slice(0, 90));
  }
  const targets = isLarge ? "button" : ":is(.hand, .own, .prompt, .bar) button";
  for (const button of [...document.querySelectorAll(targets)].filter(isShown)) {
    const { width, height } = ((isLarge && button.closest(".strip")) || button).getBoundingClientRect();
    if (Math.min(width, height) < finger) faults.push(`${width} by ${height}: ${button.ariaLabel}`);
  }
  for (const element of [...document.querySelectorAll(".board *")].filter(isShown)) {
    const own = [...element.childNodes].map((node) => node.data ?? "").join("");
    for (const part of [null, "::before", "::after"]) {
      const { content, fontSize } = getComputedStyle(element, part);
      const isNumber = /\\d/.test(part ? content : own);
      if (isNumber && parseFloat(fontSize) < (isLarge ? 18 : 14))
        faults.push(`a number of ${fontSize} in ${element.className}`);
    }
  }
  return faults;
}"""


def layout_faults(phone, sizes=SIZES):
    faults = []
    for size in sizes:
        phone.resize(size)
        faults += [
            (size, fault)
            for fault in phone.page.evaluate(LAYOUT_FAULTS, FINGER if size in FULL_SIZE else SMALL_FINGER)
        ]
    return faults


@pytest.mark.parametrize(
    ("seats", "partners"),
    [(2, False), (3, False), (4, False), (5, False), (6, False), (4, True), (6, True), (8, True)],
)
def test_a_crowded_skipbo_table_fits_every_screen(device, api, seats, partners):
    phone = device(locale="nb").sit(scenes.crowded_skipbo(api, seats, partners)[0])
    expect(phone.page.locator(".stock .top")).to_have_count(seats)
    assert layout_faults(phone) == []


@pytest.mark.parametrize(("seats", "cards"), [(2, 18), (4, 6), (6, 7), (10, 7)])
def test_a_skittunnan_table_with_a_large_hand_fits_every_screen(device, api, seats, cards):
    phone = device(locale="nb").sit(scenes.big_hand(api, seats, cards))
    expect(phone.page.locator(".seat")).to_have_count(seats - 1)
    assert layout_faults(phone) == []


@pytest.mark.parametrize(("seats", "partners"), [(2, False), (4, False), (4, True), (6, False)])
def test_a_large_skipbo_table_shows_every_stock_in_large_numbers(device, api, seats, partners):
    phone = device(locale="nb").sit(scenes.crowded_skipbo(api, seats, partners)[0], large=True)
    expect(phone.page.locator(".stock .left:visible")).to_have_count(seats)
    assert layout_faults(phone, LARGE_SIZES) == []
    phone.resize(PHONE)
    expect(phone.page.locator("button.seat .left small:visible")).to_have_count(seats - 1 - partners)
    phone.press("Tips")
    phone.page.wait_for_selector(".advice")
    assert layout_faults(phone, [PHONE]) == []


@pytest.mark.parametrize(("seats", "cards"), [(2, 18), (4, 10)])
def test_a_large_skittunnan_hand_shows_two_cards_a_suit_and_counts_the_rest(device, api, seats, cards):
    player = scenes.big_hand(api, seats, cards)
    phone = device(locale="nb").sit(player, large=True)
    assert layout_faults(phone, LARGE_SIZES) == []
    counted = sum(map(int, phone.page.locator(".spare-count").all_inner_texts()))
    assert phone.page.locator(".hand button:visible").count() + counted == len(player.state()["view"]["hand"])


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
def test_a_large_lesson_and_its_rule_page_fit_a_small_phone(device, api, game):
    phone = device(locale="nb").sit(scenes.lesson_table(api, game), large=True)
    assert layout_faults(phone, [PHONE]) == []
    phone.press("Regler")
    pictures = phone.page.locator(".picture:has(.card, .slot, .face)")
    expect(pictures.nth(12)).to_be_attached()
    assert pictures.count() == phone.page.locator(".rules li").count()
    assert pictures.evaluate_all("all => all.filter((one) => one.scrollWidth > one.clientWidth).length") == 0


@pytest.fixture(scope="module")
def midway():
    """Filled by the first test that asks, since a game takes a while to get this far."""
    return {}


@pytest.fixture(params=["skipbo", "skittunnan"])
def player(request, api, midway):
    if request.param not in midway:
        skipbo = request.param == "skipbo"
        midway[request.param] = scenes.crowded_skipbo(api, 4)[0] if skipbo else scenes.big_hand(api, 4, 10)
    return midway[request.param].through(api)


def test_the_table_fits_with_text_at_150_percent(device, player):
    phone = device(locale="nb")
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    phone.sit(player)
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "24px"
    assert layout_faults(phone, [TALL_PHONE, TABLET]) == []


def test_the_table_fits_without_container_units(device, api, player):
    def spoil(route):
        css = api.get(route.request.url.removeprefix(phone.origin)).text
        route.fulfill(content_type="text/css", body=css.replace("cq", "zz").replace("container-type", "zz"))

    phone = device()
    phone.page.route("**/*.css", spoil)
    assert layout_faults(phone.sit(player), [PHONE, TALL_PHONE, SIDEWAYS, TABLET, TV]) == []


def test_on_a_tablet_the_players_sit_round_the_table_and_your_cards_are_the_largest(device, api):
    tablet = device(TABLET).sit(scenes.crowded_skipbo(api, 4)[0])
    left, far, right, piles = (tablet.spot(name).bounding_box() for name in ("seat1", "seat2", "seat3", "b1"))
    assert left["x"] + left["width"] < piles["x"] < right["x"]
    assert far["y"] + far["height"] < piles["y"]
    stock, discard = tablet.spot("s").bounding_box(), tablet.spot("d1").bounding_box()
    assert stock["width"] > 1.2 * tablet.spot("seat2").locator(".stock").bounding_box()["width"]
    assert tablet.page.locator(".hand").bounding_box()["y"] >= discard["y"] + discard["height"]


def test_the_focus_shows_outside_the_gold_edge(device, api):
    laptop = device(LAPTOP).sit(scenes.lesson_table(api))
    laptop.spot("hW").focus()
    laptop.page.keyboard.press("ArrowRight")
    offset, gold = laptop.page.locator(".good:focus").evaluate(
        """(card) => [getComputedStyle(card).outlineOffset,
          getComputedStyle(card.firstChild).boxShadow
            .match(/245, 187, 53\\) 0px 0px 0px ([\\d.]+)/)[1]].map(parseFloat)"""
    )
    assert offset > gold


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [("skipbo", 2, {"stock": 1}), ("skipbo", 6, {"stock": 1}), ("skittunnan", 6, {}), ("skittunnan", 10, {})],
)
def test_a_tv_shows_every_players_score_in_a_match(device, api, game, seats, rules):
    [host, *_] = scenes.finished(api, game, seats, rules=rules, settings={"match": {}})
    tv = device(TV).visit(f"/t/{host.code}?screen")
    expect(tv.page.locator(".scores tbody tr").last).to_be_in_viewport(ratio=0.95)


def test_long_names_are_whole_where_there_is_room(device, api):
    tablet = device()
    cut = """() => [...document.querySelectorAll(".places b, .name")]
      .filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 4)
      .map((name) => name.textContent)"""
    tables = (
        scenes.seated(api, "skipbo", 4),
        scenes.dealt(api, "skipbo", 4),
        scenes.dealt(api, "skittunnan", 6),
    )
    for players in tables:
        tablet.sit(players[0]).page.wait_for_selector(".places, .board", state="attached")
        for size in (TABLET, UPRIGHT_TABLET, TV):
            tablet.resize(size)
            assert tablet.page.evaluate(cut) == []


CHANGED_BY_OTHER_STYLES = """async (styles) => {
  const client = document.querySelector("script[type=module]").src;
  const own = [...document.styleSheets];
  const { part } = await import(new URL("lib/loading.js", client));
  await Promise.all(styles.map(part));
  const looks = () => [...document.querySelectorAll("#app :not(svg *)")].map((one) =>
    `${one.className} ${one.offsetWidth} ${one.offsetHeight} ${getComputedStyle(one).backgroundColor}`);
  const withOthers = looks();
  for (const sheet of document.styleSheets) sheet.disabled = !own.includes(sheet);
  return looks().filter((look, index) => look !== withOthers[index]);
}"""


def test_no_page_is_changed_by_the_styles_that_other_pages_leave_behind(device, api):
    styles = [f"{css.parent.name}/{css.name}" for css in WEB.glob("*/*.css") if css.parent.name != "style"]
    tablet = device(TABLET)

    def changed(ready):
        tablet.page.wait_for_selector(ready)
        return tablet.page.evaluate(CHANGED_BY_OTHER_STYLES, styles)

    tablet.sit(scenes.seated(api, "skipbo", 3)[0])
    assert changed(".lobby") == []
    tablet.sit(scenes.lesson_table(api))
    assert changed(".board") == []
    ended = scenes.finished(api, "skittunnan", 3)[0]
    tablet.sit(ended)
    assert changed(".result") == []
    tablet.visit("/book")
    assert changed(".side-by-side") == []
    tablet.visit(f"/replay?game={ended.state()['table']['result_id']}")
    assert changed(".chart") == []
    tablet.visit("/")
    assert changed(".puzzle-card") == []
