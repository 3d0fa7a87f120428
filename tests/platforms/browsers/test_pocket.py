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
