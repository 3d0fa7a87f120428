"""The deal, the sounds, the faces, and what the table notices."""

import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import LAPTOP
from tests.support.client import ok

LOAD = """const load = (path) => import(new URL(path, document.querySelector("script[type=module]").src));"""

COUNT_FLIGHTS_AND_SOUNDS = """
  Object.assign(window, { flights: 0, sounds: 0 });
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...call) {
    if (this.closest(".flying")) flights++;
    const animation = animate.apply(this, call);
    animation.pause();
    return animation;
  };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    sounds++;
    start.call(this, when);
  };
"""


def watched(phone):
    """Counts sounds and flights, and holds every flight where it starts."""
    phone.page.add_init_script(COUNT_FLIGHTS_AND_SOUNDS)
    return phone


def test_the_deal_is_shown_and_a_card_can_be_built_while_it_goes_on(device, api):
    player = scenes.lesson_table(api)
    phone = watched(device(reduced_motion="no-preference")).sit(player)
    expect(phone.page.locator(".flying .back")).to_have_count(16 + 5)
    phone.tap("h1")
    player.wait(lambda state: state["log"])
    phone.page.reload()
    phone.sees("After 1 comes 2")
    assert phone.page.evaluate("flights") == 0


def test_with_reduced_motion_nothing_moves(device, api):
    phone = watched(device()).sit(scenes.lesson_table(api))
    phone.tap("h1")
    phone.sees("After 1 comes 2")
    assert phone.page.evaluate("[flights, document.getAnimations().length]") == [0, 0]


def test_a_muted_tv_is_silent_until_its_sound_is_turned_on(device, api):
    players = scenes.dealt(api, "skittunnan", 2)
    tv = watched(device(LAPTOP)).keeps(sound=False)
    tv.visit(f"/t/{players[0].code}?screen").press("Menu", "Close")

    def sounds_after_picks(left):
        scenes.play_until(players, lambda state: len(state["view"]["ring"]) == left)
        expect(tv.page.locator(".ring .card")).to_have_count(left)
        return tv.page.evaluate("sounds")

    assert sounds_after_picks(48) == 0
    tv.press("Sound on")
    expect(tv.button("Sound on")).to_have_count(0)
    assert sounds_after_picks(45) > 0


def test_every_sound_is_heard_soft_and_short(device):
    rendered = (
        device()
        .visit("/")
        .page.evaluate(f"""async () => {{ {LOAD}
      const {{ SOUNDS, play }} = await load("art/sounds.js");
      const found = {{}};
      for (const name in SOUNDS) {{
        const audio = new OfflineAudioContext(1, 3 * 16000, 16000);
        play(audio, name, 0);
        const samples = (await audio.startRendering()).getChannelData(0).map(Math.abs);
        found[name] = [samples.reduce((a, b) => Math.max(a, b)), samples.at(-1)];
      }}
      return found;
    }}""")
    )
    assert {"card", "hit", "pile", "stock", "fall"} <= rendered.keys()
    assert {name: peak for name, (peak, last) in rendered.items() if not 0.03 < peak < 0.7 or last} == {}


def build(number, source="h", pile=1):
    return {"seat": 0, "kind": "build", "move": f"{source}-b{pile}", "number": number}


DISCARD = {"seat": 0, "kind": "discard", "move": "h12-d1", "ends_turn": True}


def test_a_long_run_a_block_and_the_last_stock_cards_are_noticed(device):
    def after(*heights, stock=9):
        seats = [{"stock": stock, "stock_top": 12}, {"stock": 9, "stock_top": 5}]
        return {"rules": {}, "seats": seats, "build": [[0] * height for height in heights]}

    cases = [
        ([build(n) for n in range(1, 8)], after(7), []),
        ([build(n) for n in range(1, 9)], after(8), [[0, "8 in a row!"], [1, "Wow!"]]),
        ([build(5), DISCARD], after(5, 0), [[1, "Blocked!"]]),
        ([build(5), DISCARD], after(5, 4), []),
        ([build(4), build(5), DISCARD], after(5, 0), []),
        ([build(2, "s")], after(2, stock=4), []),
        ([build(2, "s")], after(2, stock=3), [[0, "Only 3 left!"]]),
        ([build(2, "s")], after(2, stock=1), [[0, "Last card!"], [1, "Uh-oh…"]]),
    ]
    said = (
        device()
        .visit("/")
        .page.evaluate(
            f"""async (cases) => {{ {LOAD}
      const {{ momentOf }} = await load("skipbo/moments.js");
      return cases.map(([turn, after]) =>
        (momentOf(turn, after).feelings ?? []).flatMap(([seat, {{ words }}]) =>
          (words ? [[seat, words]] : [])));
    }}""",
            [case[:2] for case in cases],
        )
    )
    assert said == [case[2] for case in cases]


def test_a_bot_has_a_face_and_answers_the_last_card(device, api):
    player = scenes.lesson_table(api)
    phone = device().sit(player)
    expect(phone.spot("seat1").locator(".face")).to_be_visible()
    phone.page.evaluate("""() => {
      window.bubbles = new Set();
      const note = () => document.querySelectorAll(".bubble").forEach((b) => bubbles.add(b.textContent));
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(note).observe(document.body, changes);
    }""")
    for move in ("h1-b1", "h2-b1", "s-b1", "hW-b1", "s-b1"):
        ok(player.move(player.state(), move))
    expect(phone.spot("s")).to_have_accessible_name(re.compile("1 card left"))
    assert set(phone.page.evaluate("[...bubbles]")) >= {"Last card!", "Uh-oh…"}


def test_each_number_card_has_as_many_pips_as_it_says(device):
    pips = (
        device()
        .visit("/")
        .page.evaluate(f"""async () => {{ {LOAD}
      const {{ cardFace }} = await load("skittunnan/cards.js");
      return [..."A23456789T"].map((rank) => cardFace(rank + "H").children[0].children.length);
    }}""")
    )
    corner = 1
    assert pips == [count + corner for count in range(1, 11)]
