"""What the table does for a child and for a grandparent."""

import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.support.client import ok

A_LOCAL_VOICE = """
  window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
  speechSynthesis.speak = ({ text }) => text && said.push(text);
"""


def hears(phone, words):
    phone.page.wait_for_function("(words) => said.at(-1)?.includes(words)", arg=words)


def test_read_aloud_says_whose_turn_it_is_what_to_do_hints_and_lessons_once_each(device, api):
    _, second = players = scenes.dealt(api, "skittunnan", 2)
    phone = device()
    phone.page.add_init_script(A_LOCAL_VOICE)
    phone.sit(second).press("Menu")
    assert phone.page.evaluate("said") == []
    phone.page.get_by_label("Read aloud").click()
    phone.press("Close")
    scenes.play_until(players, lambda state: state["view"]["turn"] == 1)
    hears(phone, "Your turn. Pick from the ring")
    assert phone.page.evaluate("said.slice(0, -1)") == ["Åse is playing."]
    second.wait(lambda _: second.get("/hint").is_success)
    phone.press("Hint")
    hears(phone, phone.page.locator(".advice").inner_text())

    phone.sit(scenes.lesson_table(api), read_aloud=True)
    hears(phone, "Tap your 1 to start one.")


def test_what_just_happened_plays_the_others_moves_again_also_after_a_reload(device, api):
    player = scenes.lesson_table(api)
    ok(player.move(player.state(), "h11-d1"))
    log = player.wait(lambda state: state["legal"])["log"]
    phone = device().sit(player, large=True)
    phone.page.evaluate("""() => {
      window.told = new Set();
      const prompt = document.querySelector(".prompt-text");
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(() => told.add(prompt.textContent)).observe(prompt, changes);
    }""")
    phone.press("What just happened?")
    phone.page.wait_for_function("() => [...told].some((line) => line.includes('discarded'))")
    phone.sees("Tap your 1")
    assert (
        len(phone.page.evaluate("[...told].filter((line) => /built|discarded/.test(line))")) == len(log) - 1
    )


def test_beating_an_animal_earns_its_sticker_and_leads_on_to_the_next(device, api):
    [player] = api.start_game("skipbo", ["human", "bot:hare"], rules={"stock": [1, 30]})
    for _ in range(5000):
        state = player.wait(lambda state: state["legal"] or state["result"])
        if state["legal"]:
            ok(player.move(state))
        elif state["result"]["winners"] == [0]:
            break
        else:
            ok(player.post("/next", game_number=state["table"]["game_number"]))
    phone = device().sit(player)
    expect(phone.page.locator(".new-stickers")).to_contain_text("Hare")
    phone.press(re.compile("Next: Squirrel"))
    expect(phone.spot("seat1")).to_contain_text("Squirrel")
