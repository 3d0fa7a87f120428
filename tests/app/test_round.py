"""Seeing the last round again."""

import pytest

from tests.app.hosting import Host, in_a_loop


async def play_turn(host, path, token):
    """Yields what each move did."""
    state = await host.ok("GET", path, token)
    while state["legal"]:
        state = await host.ok("POST", f"{path}/moves", token, seq=state["seq"], move=state["legal"][-1])
        yield state["log"][-1]


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
@in_a_loop
async def test_a_round_is_what_the_seat_was_shown_while_the_others_moved(game):
    host = Host()
    path, [own, *others] = await host.game(game, ["human"] * 3)
    assert len((await host.ok("GET", f"{path}/round?seat=0", own))["steps"]) == 1
    for _ in range(2):
        assert [event async for event in play_turn(host, path, own)]
        shown = [{"event": None, "view": (await host.ok("GET", path, own))["view"]}]
        for token in others:
            async for event in play_turn(host, path, token):
                del event["seq"]
                shown.append({"event": event, "view": (await host.ok("GET", path, own))["view"]})
        assert (await host.ok("GET", f"{path}/round?seat=0", own))["steps"] == shown

    watched = (await host.ok("GET", f"{path}/round"))["steps"]
    assert [step["event"] for step in watched] == [step["event"] for step in shown]
    assert not any(step["view"]["hand"] for step in watched)


@in_a_loop
async def test_nobody_is_shown_the_round_of_another_seat():
    host = Host()
    path, [_, other] = await host.game()
    for token in (other, None):
        status, answer = await host.call("GET", f"{path}/round?seat=0", token)
        assert (status, answer["code"]) == (404, "no_seat")
