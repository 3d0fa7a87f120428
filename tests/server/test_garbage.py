"""A busy server needs no full garbage collection, each of which would stop every table."""

import gc
import json
import os
import re
import signal
import socket
import struct
import sys
import weakref
from contextlib import ExitStack

import pytest

from kortbord.server.garbage import Garbage
from tests.support.client import Api, ok, play_out
from tests.support.server import Server, wait_for

# Runs in the server, which then never collects. A signal makes it count its objects by type.
PROBE = """
import collections, gc, json, signal

def report(*_):
    kinds = collections.Counter(type(one).__name__ for one in gc.get_objects())
    print("objects", json.dumps(kinds), flush=True)

gc.disable()
signal.signal(signal.SIGUSR1, report)
"""
KINDS = ["ServerProtocol", "WebSocket", "Subscription", "HttpToolsProtocol", "Play", "Person"]


def counted(server):
    earlier = len(server.log)
    server.process.send_signal(signal.SIGUSR1)
    kinds = json.loads(wait_for(lambda: re.search(r"objects (.*)\n", server.log[earlier:]), "the count")[1])
    return {kind: kinds[kind] for kind in KINDS if kind in kinds}


@pytest.mark.skipif(sys.platform == "win32", reason="it is asked with a signal")
def test_games_and_connections_are_freed_with_no_collection_however_they_end(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PROBE, encoding="utf-8")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    with Server(tmp_path, env={"PYTHONPATH": path}, cached_tables=1) as server:
        with Api(server) as api, ExitStack() as stack:
            players = api.start_game("skittunnan")
            closed, reset, refused, *_ = sockets = [
                stack.enter_context(players[0].socket()) for _ in range(10)
            ]
            for one in sockets:
                one.until("state")
            assert list(counted(server)) == KINDS

            play_out(players)
            ok(players[0].post("/next", game_number=1))
            closed.raw.close()
            reset.raw.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            reset.raw.socket.shutdown(socket.SHUT_RDWR)
            refused.send(type="nonsense")
            refused.until("error")
        for _ in range(10):
            with Api(server) as api:
                ok(api.get("/healthz"))

        def all_are_freed():
            with Api(server) as api:
                api.open_table().state()  # which takes the place in memory of one that nobody is at
            left = counted(server)
            # The listener and the latest tasks each keep one connection in their context.
            return left.pop("HttpToolsProtocol", 0) <= 5 and not left

        wait_for(all_are_freed, "all to be freed")


class Knot:
    def __init__(self):
        self.itself = self


def test_a_full_collection_comes_only_when_the_load_does_not_explain_the_memory(monkeypatch):
    thresholds, blocks = gc.get_threshold(), [100_000]
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    try:
        garbage, knot = Garbage(), Knot()
        gc.collect()  # it is old now
        knot = weakref.ref(knot)
        kept = [[] for _ in range(len(gc.get_objects()) + 200_000)]  # Python's own rule would collect
        blocks[0] = 2_000_000
        garbage.collect_if_piled_up(3000)
        assert knot()
        garbage.collect_if_piled_up(10)
        assert not knot()
        del kept
    finally:
        gc.set_threshold(*thresholds)
