"""Phones at one table, each in its own network namespace: how soon a move reaches the others.

Run it from the repository's root: python -m benchmarks.phones
"""

import argparse
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.pocket.cabin import Cabin, CabinPhone
from tests.pocket.hosting import build

# It listens in on the page's own subscription, so the page draws each move as usual. All share one clock.
PLAY = """async (code) => {
  const client = document.querySelector("[type=module]").src;
  const { call, transportOf } = await import(new URL("lib/host.js", client));
  const transport = transportOf(code);
  const { subscribe } = transport;
  globalThis.times = { sent: {}, heard: {} };
  async function move(state) {
    if (!state.legal.length || times.sent[state.seq + 1] !== undefined) return;
    times.sent[state.seq + 1] = 0;
    await new Promise((resume) => setTimeout(resume, 200));
    times.sent[state.seq + 1] = Date.now();
    const body = { seq: state.seq, move: state.legal.at(-1) };
    await call("POST", `/tables/${code}/moves`, { transport, body });
    live.refresh();
  }
  let live;
  transport.subscribe = (_, subscriber) => (live = subscribe(code, { ...subscriber, receive(state) {
    // A phone that is behind skips states, and gets their moves with the next.
    for (let seq = state.seq; seq > 0 && !times.heard[seq]; seq--) times.heard[seq] = Date.now();
    subscriber.receive(state);
    move(state);
  } }));
  (await import(new URL("lib/address.js", client))).reopen();
}"""


def measure(phones: list[CabinPhone], seconds: float) -> None:
    host, *guests = phones
    for number, phone in enumerate(phones):
        phone.be(f"Player {number}")
    host.start_table()
    for guest in guests:
        began = time.perf_counter()
        guest.open_camera()
        host.let_in(guest)
        print(f"Joining, with cameras that are aimed at once: {time.perf_counter() - began:.1f} s")
        guest.press("Sit down")
        guest.sees("Waiting for the host")
    host.press("Done")
    for phone in phones:
        phone.page.evaluate(PLAY, host.code)
    host.press("Start")
    host.page.wait_for_timeout(seconds * 1000)

    times = [phone.page.evaluate("times") for phone in phones]
    delays = [
        max(other["heard"][seq] for other in times if other is not own) - sent
        for own in times
        for seq, sent in own["sent"].items()
        if sent and all(seq in other["heard"] for other in times)
    ]
    made = sum(bool(sent) for own in times for sent in own["sent"].values())
    high = statistics.quantiles(delays, n=100, method="inclusive")[94]
    print(f"{len(delays)} of {made} moves reached all the others: median {statistics.median(delays):.0f} ms,")
    print(f"95% {high:.0f} ms, most {max(delays):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of play")
    parser.add_argument("--phones", type=int, default=3, choices=range(2, 7))
    parser.add_argument("--site", type=Path, help="a built pocket app, instead of building one")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        closing(Cabin(arguments.site or build(Path(folder, "site")))) as cabin,
    ):
        profiles = [Path(folder, str(number)) for number in range(arguments.phones)]
        phones = [CabinPhone(playwright, profile, cabin.antenna()).install() for profile in profiles]
        measure(phones, arguments.seconds)
        for phone in phones:
            phone.context.close()


if __name__ == "__main__":
    main()
