"""No game is lost: not to a kill, a crash, a second tab, an update, full storage or a new phone."""

import copy
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.pocket.tabs import fixture, released_file
from tests.support.server import wait_for


def my_turn_after(seq):
    return lambda state: state["seq"] > seq and state["legal"]


def shown_hand(phone):
    phone.page.wait_for_selector(".hand [data-spot]")
    spots = phone.page.locator(".hand [data-spot]").evaluate_all("all => all.map((one) => one.dataset.spot)")
    return sorted(0 if spot == "hW" else int(spot[1:]) for spot in spots)


def test_a_killed_browser_has_the_game_and_the_seat(phone, site):
    phone.install()
    code = phone.deal()
    before = phone.play_until(my_turn_after(2))
    phone.kill()

    site.is_up = False
    phone.switch_on().open(f"/t/{code}").page.wait_for_selector(".hand [data-spot]")
    after = phone.table()
    assert after["you"]["seat"] == 0
    assert after["seq"] >= before["seq"]
    assert [line for line in after["log"] if line["seq"] <= before["seq"]] == before["log"]


def test_play_goes_on_after_python_has_crashed(phone):
    phone.open().deal()
    [worker] = phone.page.workers
    with phone.page.expect_worker():
        worker.evaluate("""setTimeout(() =>
          dispatchEvent(new ErrorEvent("error", { error: { pyodide_fatal_error: true } })))""")
    state = phone.play_until(my_turn_after(3))
    assert state["view"]["seats"][1]["discards"] != [[]] * 4 or any(state["view"]["build"])


def test_two_tabs_show_and_play_the_same_game(phone):
    code = phone.open().deal()
    other = copy.copy(phone)
    other.open_tab()
    other.open(f"/t/{code}")
    for mover, watcher in [(phone, other), (other, phone)]:
        state = mover.table()
        discard = next(move for move in state["legal"] if "-d" in move)
        mover.table("POST", "/moves", {"seq": state["seq"], "move": discard})
        hand = wait_for(lambda mover=mover: (now := mover.table())["legal"] and now)["view"]["hand"]
        wait_for(lambda watcher=watcher, hand=hand: shown_hand(watcher) == sorted(hand), "the other tab")


def publish_anew(site, folder):
    """The same app as another edition, with the old one's scripts gone from the host."""
    shutil.copytree(site.folder, folder)
    [static] = (folder / "static").iterdir()
    static.rename(static.with_name("later"))
    edition = re.search(r'data-edition="(\w+)"', (folder / "index.html").read_text(encoding="utf-8"))[1]
    for name in ("index.html", "service-worker.js", "manifest.webmanifest"):
        text = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(
            text.replace(static.name, "later").replace(edition, "later"), encoding="utf-8"
        )
    site.folder = folder


def test_an_update_waits_for_the_game_and_keeps_it(phone, site, tmp_path):
    code = phone.install().deal()
    phone.page.evaluate("globalThis.neverReloaded = true")
    publish_anew(site, tmp_path / "later")
    site.sent.clear()
    other = copy.copy(phone)
    other.open_tab()
    other.open().press("Update Kortbord")
    other.sees("Close Kortbord’s other tabs first")
    assert not any("/python/" in path for path, _ in site.sent)

    phone.press("Menu", "Close")  # loaded only now, and from the old edition
    state = phone.play_until(my_turn_after(1))
    assert phone.page.evaluate("neverReloaded")
    phone.page.close()
    site.is_up = False
    other.press("Update Kortbord")
    other.page.wait_for_selector("html[data-edition=later] main")
    assert other.call("GET", f"/tables/{code}", code=code)["seq"] >= state["seq"]
    assert len(other.page.evaluate("caches.keys()")) == 1


def test_full_storage_is_told_and_the_move_is_made_once_there_is_room(phone, site):
    phone.install().deal()
    # Chromium's own quota takes hold only half a minute after it is lowered.
    phone.page.evaluate("""() => {
      const { transaction } = IDBDatabase.prototype;
      globalThis.isFull = true;
      IDBDatabase.prototype.transaction = function (...given) {
        const isGame = this.name === "kortbord" && given[1] === "readwrite";
        if (isFull && isGame) throw new DOMException("", "QuotaExceededError");
        return transaction.apply(this, given);
      };
    }""")
    warning = phone.page.get_by_text("This device is full")
    assert phone.play_until(lambda _: warning.count())["seq"] == 1
    phone.page.evaluate("isFull = false")
    wait_for(lambda: phone.table()["seq"] > 1, "the move to be sent again")
    expect(warning).to_have_count(0)


def test_refused_storage_is_told_and_a_game_can_still_be_played(phone):
    phone.context.add_init_script("""
      for (const name of ["indexedDB", "localStorage", "caches"])
        Object.defineProperty(globalThis, name, { get() { throw new DOMException("", "SecurityError"); } });
    """)
    phone.open().deal()
    phone.sees("This browser does not let Kortbord store anything")
    phone.page.locator(".pocket-warning button").click()
    phone.play_until(my_turn_after(1))


def test_a_page_that_has_lost_its_storage_for_good_is_loaded_again_and_makes_the_move(phone):
    phone.open().deal()
    state = phone.play_until(my_turn_after(0))
    phone.page.evaluate("""() => {
      const error = new DOMException("Connection to Indexed Database server lost", "UnknownError");
      const { transaction } = IDBDatabase.prototype;
      // It is lost as the move is written, so that no read reloads the page before the move is made.
      IDBDatabase.prototype.transaction = function (store, mode, options) {
        if (this.name !== "kortbord" || mode !== "readwrite")
          return transaction.call(this, store, mode, options);
        indexedDB.open = () => {
          const request = { error };
          setTimeout(() => request.onerror());
          return request;
        };
        throw error;
      };
    }""")
    with phone.page.expect_event("load"):
        phone.end_turn()
    phone.page.wait_for_selector(".board")
    wait_for(lambda: phone.table()["seq"] > state["seq"], "the move to be sent again")


def bring_back(phone, file, content, said):
    file.write_text(content, encoding="utf-8")
    phone.page.get_by_label("Bring back").set_input_files(file)
    phone.sees(said)


def test_everything_is_saved_to_a_file_and_brought_back_on_another_phone(phone, new_phone, tmp_path):
    code = phone.open().deal()
    state = phone.play_until(my_turn_after(1))
    phone.go("/").sees("The browser may clear your games")
    with phone.page.expect_download() as download:
        phone.press("Save everything")
    phone.sees("If it is not there, nothing was saved")
    saved = download.value.path().read_text(encoding="utf-8")
    for sheet, said in [
        ("() => Promise.reject(new DOMException('', 'AbortError'))", "Nothing was saved."),
        ("async ({ files }) => { globalThis.shared = await files[0].text(); }", "The file was handed over"),
    ]:
        phone.page.evaluate(f"void Object.assign(navigator, {{ canShare: () => true, share: {sheet} }})")
        phone.press("Save everything")
        phone.sees(said)
    assert f"room/{code}" in json.loads(phone.page.evaluate("shared"))["rows"]
    phone.context.close()

    new, cut = new_phone().open(), json.loads(saved)
    cut["rows"] = {key: row for key, row in cut["rows"].items() if code not in key}
    for content, said in [
        (saved[:-9], "it is damaged"),
        (json.dumps({**cut, "version": 3}), "a later Kortbord"),
        (json.dumps({"game": "skipbo", "moves": []}), "holds one game"),
        (json.dumps(cut), "Part of that file is missing"),
        (f"\ufeff{saved}", "1 table was brought back"),
        (saved, "It had no new games"),
    ]:
        bring_back(new, tmp_path / "kortbord.txt", content, said)
    new.go(f"/t/{code}").page.wait_for_selector(".hand [data-spot]")
    assert new.table()["seq"] >= state["seq"]
    assert [player["name"] for player in new.call("GET", "/me")["players"]] == ["Åse"]


STORE = """async ([rows, local]) => {
  Object.assign(localStorage, local);
  const opening = indexedDB.open("kortbord", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("rows");
    for (const [key, row] of Object.entries(rows)) store.put(row, key);
  };
  await new Promise((done) => (opening.onsuccess = done));
}"""


def store(phone, rows, local):
    """As an earlier edition has left them, before this one is first opened."""
    empty = {"content_type": "text/html", "body": '<link rel="icon" href="data:,">'}
    phone.page.route(phone.url, lambda route: route.fulfill(**empty), times=1)
    phone.page.goto(phone.url)
    phone.page.evaluate(STORE, [rows, local])


def test_rows_and_file_of_version_2_and_local_storage_of_version_3_open_whole(phone, tmp_path):
    saved, local = fixture("saved-2"), fixture("storage-3")
    store(phone, saved["rows"], local)
    phone.open().press("Spill videre")
    phone.page.wait_for_selector(".board")
    # That move was shown, and still waited to be stored.
    wait_for(lambda: phone.table()["view"]["seats"][0]["discards"][0] == [8], "the move to be stored")
    for name in ("secret", "playing", "language", "solved"):
        assert phone.recall(name) == json.loads(local["kortbord"])["values"][name][1]
    phone.go("/").press("English")
    bring_back(phone, tmp_path / "kortbord.json", json.dumps(saved), "Everything in that file is here")


@pytest.mark.parametrize("way", ["updated", "brought back"])
def test_what_release_7510220_kept_is_there_once_with_its_streak(way, phone, tmp_path):
    early, late, file = released_file("early"), released_file("late"), tmp_path / "kortbord.json"
    if way == "updated":
        local = {f"kortbord.{name}": json.dumps(value) for name, value in late["preferences"].items()}
        store(phone, late["rows"], local)
        phone.open("/t/VZVPZS").page.wait_for_selector(".board")
        assert phone.table()["you"]
        phone.go("/")
    else:
        bring_back(phone.open(), file, json.dumps(late), "5 finished games were brought back. 4 tables")
    phone.page.locator(".whose button", has_text="Åse").click()
    (ase,) = [player for player in phone.call("GET", "/me")["players"] if player["name"] == "Åse"]
    wait_for(lambda: phone.call("GET", f"/players/{ase['id']}/record")["puzzles"], "the streak")
    bring_back(phone, file, json.dumps(early), "It had no new games")
    record = phone.call("GET", f"/players/{ase['id']}/record")
    assert (record["played"], record["puzzles"]) == (5, late["preferences"]["puzzles"])
    assert [tally["played"] for tally in record["against_bots"]] == [2, 1]
