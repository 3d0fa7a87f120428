"""The pocket app in Firefox and WebKit: one visit, and then no network."""

from tests.pocket.conftest import built, site  # noqa: F401
from tests.pocket.phones import CALL, HAS_UNPACKED
from tests.support.server import wait_for

# Firefox's driver imports modules of its own, which act as a second tab.
CONNECT = """async () => {
  const { connect } = await import(new URL("lib/host.js", document.querySelector("[type=module]").src));
  await connect();
}"""


def test_both_games_are_played_offline_and_outlast_a_reload(window, site):  # noqa: F811
    def call(method, path, **body):
        window.run(CONNECT, None)
        return window.run(CALL, [method, path, body])

    window.visit(site.url()).find("[data-offline=ready]")
    wait_for(lambda: window.run(HAS_UNPACKED, None), "the unpacked files")
    site.is_up = False
    player = call("POST", "/players", key="k" * 32)["player"]

    for game, rules in [("skipbo", {"stock": 2}), ("skittunnan", {})]:
        code = call("POST", "/tables", game=game, seats=["human", "bot:expert"], rules=rules)["code"]
        call("POST", f"/tables/{code}/join", player=player)
        call("POST", f"/tables/{code}/start")
        window.visit(f"{site.url()}#/t/{code}").press("Hint")
        window.find(".prompt .advice")
        window.photograph(f"pocket-{game}")
        window.play_to_the_end()
    window.press("Look back")
    window.sees("Winning chances")
