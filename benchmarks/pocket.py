"""The pocket app in Chromium: the download, a return visit, the page while Python thinks, and a slow phone.

Run it from the repository's root: python -m benchmarks.pocket
"""

import argparse
import gzip
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.pocket.hosting import Site, build
from tests.pocket.phones import Phone

SLOWING, RUN_SECONDS = 4, 0.004
VISIT_MS, BROWSER_START_MS, LOOK_AGAIN_MS = 4000, 1000, 100

# Experts play both seats. From one stored move to the next is a move's thinking, storing and telling.
PLAY_EXPERTS = """async (game) => {
  const client = document.querySelector("script[type=module]").src;
  const { call, transportOf } = await import(new URL("lib/host.js", client));
  const body = { game, seats: ["human", "bot:expert"] };
  const { code } = await call("POST", "/tables", { body });
  const player = (await call("GET", "/me")).players[0].id;
  await call("POST", `/tables/${code}/join`, { body: { player } });
  await call("POST", `/tables/${code}/start`);
  const times = [];
  let last = null;
  await new Promise((done) => {
    const live = transportOf(code).subscribe(code, { hello: () => ({ after: 0 }), receive(state) {
      if (last && state.seq > last.seq) times.push(performance.now() - last.at);
      last = { seq: state.seq, at: performance.now() };
      if (state.result) done(live.close());
    } });
    call("POST", `/tables/${code}/seats/0/stand-in`, { body: { bot: "expert" } });
  });
  return { code, times };
}"""
PRESS_PLAY_NOW = """() => new Promise(function look(done) {
  const button = [...document.querySelectorAll("button")].find((one) => one.textContent === "Play now");
  if (button) done(button.click());
  else setTimeout(look, 20, done);
})"""
NOTE_TIMES = """{
  globalThis.times = {};
  new MutationObserver(() => {
    if (document.querySelector(".start")) times.page ??= performance.now();
    if (document.querySelector(".board .can")) times.turn ??= performance.now();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (row, key) {
    if (key.startsWith("entry/"))
      this.transaction.addEventListener("complete", () => (times.stored ??= performance.now()));
    return put.call(this, row, key);
  };
}"""
WATCH_PAUSES = """() => {
  let last = performance.now();
  globalThis.longestPause = 0;
  setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - last);
    last = performance.now();
  }, 4);
}"""
CALL_DURING_REVIEW = """async (code) => {
  const { call } = await import(new URL("lib/host.js", document.querySelector("[type=module]").src));
  const { table } = await call("GET", `/tables/${code}`);
  const began = performance.now();
  let [review, slowest] = [null, 0];
  const reviewed = call("GET", `/games/${table.result_id}/review`)
    .finally(() => (review = performance.now() - began));
  while (!review) {
    const asked = performance.now();
    await call("GET", `/tables/${code}`);
    slowest = Math.max(slowest, performance.now() - asked);
    await new Promise((resume) => setTimeout(resume, 100));
  }
  await reviewed;
  return [review, slowest];
}"""
FIXED_WORK = """() => {
  const began = performance.now();
  for (let step = 0; step < 1e8; step++) globalThis.sum = step ^ (step >> 3);
  return performance.now() - began;
}"""


@contextmanager
def slowed(phone: Phone) -> Iterator[None]:
    """Chromium's throttling spares workers, so the page's process is stopped three quarters of the time."""
    renderers = [one for one in phone.processes() if "--type=renderer" in " ".join(one.cmdline())]
    done = threading.Event()

    def stutter() -> None:
        while not done.is_set():
            began = time.perf_counter()
            time.sleep(RUN_SECONDS)
            for action, pause in (("suspend", (SLOWING - 1) * (time.perf_counter() - began)), ("resume", 0)):
                for renderer in renderers:
                    with suppress(psutil.NoSuchProcess):
                        getattr(renderer, action)()
                time.sleep(pause)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def return_to(phone: Phone, url: str) -> None:
    """In a new browser. The last visit goes on for a while first, as any game does."""
    phone.page.wait_for_timeout(VISIT_MS)
    phone.context.close()
    phone.switch_on().context.add_init_script(NOTE_TIMES)
    phone.page.wait_for_timeout(BROWSER_START_MS)
    phone.page.goto(url, wait_until="commit")


def seconds_to(phone: Phone, moment: str) -> float:
    return (
        float(phone.page.wait_for_function(f"() => times.{moment}", polling=LOOK_AGAIN_MS).json_value())
        / 1000
    )


def two_visits(phone: Phone) -> dict[str, float]:
    """Seconds from opening the app. One visit starts a game, and the next goes on with it."""
    return_to(phone, phone.url)
    phone.page.evaluate(PRESS_PLAY_NOW)
    found = {"start page": seconds_to(phone, "page"), "new game, first turn": seconds_to(phone, "turn")}
    return_to(phone, phone.page.url)
    found["game in progress, playable"] = seconds_to(phone, "turn")
    while not phone.page.evaluate("times.stored"):
        if isinstance(tap := phone.next_tap(), list):
            phone.page.mouse.click(*tap)
        phone.page.wait_for_timeout(LOOK_AGAIN_MS)
    return found | {"and its first move stored": seconds_to(phone, "stored")}


def compare_starts(phones: dict[str, Phone], rounds: int) -> None:
    """In turns, so that each meets the same machine."""
    measured = [[two_visits(phone) for phone in phones.values()] for _ in range(rounds)]
    for name, visits in zip(phones, zip(*measured, strict=True), strict=True):
        print(f"Return visits, {name}")
        for moment in visits[0]:
            times = [visit[moment] for visit in visits]
            each = " ".join(f"{one:.2f}" for one in times)
            print(f"  {moment}: median {statistics.median(times):.2f} s ({each})")


def measure_play(phone: Phone, games: int) -> None:
    phone.open().page.evaluate(WATCH_PAUSES)
    played = phone.page.evaluate(PLAY_EXPERTS, "skipbo")
    review, slowest = phone.page.evaluate(CALL_DURING_REVIEW, played["code"])
    print(
        f"Review of {len(played['times'])} moves: {review / 1000:.1f} s; slowest other call {slowest:.0f} ms"
    )
    print(f"Longest pause of the page meanwhile: {phone.page.evaluate('longestPause'):.0f} ms")

    worker = phone.page.workers[0]
    at_full_speed = min(worker.evaluate(FIXED_WORK) for _ in range(3))
    with slowed(phone):
        ratio = min(worker.evaluate(FIXED_WORK) for _ in range(3)) / at_full_speed
        print(f"Slowed: a fixed loop in Python's worker takes {ratio:.1f} times as long")
        for game in ("skipbo", "skittunnan"):
            times = [one for _ in range(games) for one in phone.page.evaluate(PLAY_EXPERTS, game)["times"]]
            median, high = (
                statistics.median(times),
                statistics.quantiles(times, n=100, method="inclusive")[98],
            )
            print(
                f"  {game}, {len(times)} moves: median {median:.0f} ms, 99% {high:.0f}, most {max(times):.0f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="of each kind, between two slowed experts")
    parser.add_argument("--rounds", type=int, default=7, help="of return visits")
    parser.add_argument("--site", type=Path, help="a built pocket app, instead of building one")
    parser.add_argument("--beside", type=Path, help="another built pocket app, to compare the start with")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, ExitStack() as stack:
        builds = {"this build": arguments.site or build(Path(folder, "site")), "beside": arguments.beside}
        phones = {}
        for name in filter(builds.get, builds):
            site = stack.enter_context(Site(builds[name]))
            phones[name] = Phone(playwright, Path(folder, name), site.url()).install()
            sent, files = sum(size for _, size in site.sent), filter(Path.is_file, builds[name].rglob("*"))
            gzipped = sum(len(gzip.compress(file.read_bytes())) for file in files)
            print(f"First visit, {name}: {sent / 1e6:.2f} MB; all files, gzipped: {gzipped / 1e6:.2f} MB")
            site.is_up = False
        phone = phones["this build"]
        phone.be("Åse")
        compare_starts(phones, arguments.rounds)
        if arguments.games:
            measure_play(phone, arguments.games)
        for phone in phones.values():
            phone.context.close()


if __name__ == "__main__":
    main()
