"""Kills a server again and again while games go on."""

import random
import threading
import time

from tests.operations.processes import has_ended, workers
from tests.operations.regulars import TABLES, Club
from tests.support.server import wait_for


def reshuffle_is_near(view):
    """The next seat will draw more cards than the draw pile has."""
    if not view.get("completed"):
        return False
    following = view["seats"][(view["turn"] + 1) % len(view["seats"])]
    return view["draw"] < 5 - following["hand"]


def kill_repeatedly(server, kills, tables=TABLES, on_kill=lambda number: None):
    """Every other kill waits for a reshuffle, which chance alone would seldom hit. Returns the counts."""
    near, dice = threading.Event(), random.Random(1)

    def watch(state):
        if reshuffle_is_near(state["view"]):
            near.set()

    with Club(server, tables=tables, on_state=watch) as club:
        for number in range(1, kills + 1):
            club.play_on()
            near.clear()
            if number % 2:
                time.sleep(dice.uniform(0, 0.5))
            elif near.wait(2):
                time.sleep(dice.uniform(0, 0.01))
            orphans = workers(server)
            server.kill()
            wait_for(lambda orphans=orphans: all(map(has_ended, orphans)), "its workers to end with it")
            club.note_kill()
            on_kill(number)
            server.start()
        club.play_on()
    return club.counts
