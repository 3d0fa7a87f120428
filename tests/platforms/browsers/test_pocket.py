"""The pocket app in Firefox and WebKit: one visit, and then no network."""

from tests.pocket.conftest import built, site  # noqa: F401
from tests.pocket.phones import HAS_UNPACKED
from tests.support.server import wait_for

# It is one script, since Firefox's driver imports modules anew for each. They act as a second tab.
DEAL = """async (tables) => {
  const client = document.querySelector("[type=module]").src;
  const { call, connect } = await import(new URL("lib/host.js", client));
  await connect();
  const post = (path, body) => call("POST", path, { body });
  const { player } = await post("/players", { key: "k".repeat(32) });
  const codes = [];
  for (const table of tables) {
    const { code } = await post("/tables", { ...table, seats: ["human", "bot:expert"] });
    await post(`/tables/${code}/join`, { player });
    await post(`/tables/${code}/start`);
    codes.push(code);
  }
  return codes;
}"""
# Begins a read that never ends by itself.
KEEP_READING = """async () => {
  const { call, connect } = await import(new URL("lib/host.js", document.querySelector("[type=module]").src));
  await connect();
  await call("GET", "/all-tables");
  const { getAll } = IDBObjectStore.prototype;
  await new Promise((begun) => {
    IDBObjectStore.prototype.getAll = function (...given) {
      const goOn = () => (this.count().onsuccess = goOn);
      goOn();
      begun(null);
      return getAll.apply(this, given);
    };
    call("GET", "/all-tables").catch(() => {});
  });
}"""


def test_a_page_that_is_left_while_it_reads_does_not_keep_the_next_from_writing(window, site):  # noqa: F811
    window.visit(site.url()).find("[data-offline=ready]")
    window.run(KEEP_READING, None)
    [code] = window.visit(site.url()).run(DEAL, [{"game": "skittunnan"}])
    window.visit(f"{site.url()}#/t/{code}").sees("Your turn")


def test_both_games_are_played_offline_and_outlast_a_reload(window, site):  # noqa: F811
    window.visit(site.url()).find("[data-offline=ready]")
    wait_for(lambda: window.run(HAS_UNPACKED, None), "the unpacked files")
    site.is_up = False
    tables = [{"game": "skipbo", "rules": {"stock": 2}}, {"game": "skittunnan"}]

    for table, code in zip(tables, window.run(DEAL, tables), strict=True):
        window.visit(f"{site.url()}#/t/{code}").press("Hint")
        window.find(".prompt .advice")
        window.photograph(f"pocket-{table['game']}")
        window.play_to_the_end()
    window.press("Look back")
    window.sees("Winning chances")
