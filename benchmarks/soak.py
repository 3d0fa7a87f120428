"""Kills a real server again and again, then watches the memory of one that is left alone. On loopback.

    python -m benchmarks.soak [--kills N] [--minutes N] [--postgres]

It ends with an error if a move was lost or changed, a bot did not go on, or the memory grew.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack

from tests.operations.killing import kill_repeatedly
from tests.operations.processes import family, megabytes
from tests.operations.regulars import TABLES, Club
from tests.support.client import Api, ok
from tests.support.postgres import Postgres
from tests.support.server import Server

MOST_GROWTH = 0.03
PERIODS = 6
EXPERT_TABLES = [
    {"game": "skipbo", "seats": ["human", "bot:expert"], "rules": {"stock": 10}},
    {"game": "skittunnan", "seats": ["human", "bot:expert"]},
]


def soak_with_kills(server: Server, kills: int) -> None:
    def show(number: int) -> None:
        if number % 20 == 0:
            print(f"{number} kills", file=sys.stderr, flush=True)

    counts = kill_repeatedly(server, kills, on_kill=show)
    print(
        f"{kills} kills, with {len(TABLES)} tables. Nothing was lost of {counts['moves']:,} moves shown in "
        f"{counts['games']} games, with {counts['reshuffles']:,} reshuffles.\n"
        f"The move under way was a bot's {counts['broken bot turns']} times and a person's "
        f"{counts['broken human turns']} times, and {counts['broken reshuffles']} times it was a reshuffle."
    )


def one_evening(server: Server) -> int:
    """New tables, sockets and connections come and go. Returns the number of moves."""
    with Club(server, tables=TABLES + EXPERT_TABLES) as club:
        club.play_on()
    with Api(server) as api:
        for _ in range(20):
            (player,) = api.start_game(seats=["human", "bot:easy"])
            ok(player.get("/hint"))
            with player.socket() as socket:
                socket.until("state")
    return club.counts["moves"]


def soak_for_memory(server: Server, minutes: float) -> None:
    """The first third is not judged: the workers start, and the caches fill."""
    sizes = []
    print(f"{'minute':>8}{'moves':>10}{'MB':>8}")
    began, moves = time.monotonic(), 0
    for period in range(1, PERIODS + 1):
        samples = []
        while not samples or time.monotonic() < began + 60 * minutes * period / PERIODS:
            moves += one_evening(server)
            samples.append(megabytes(family(server)))
        sizes.append(statistics.median(samples))
        print(f"{(time.monotonic() - began) / 60:8.1f}{moves:10,}{sizes[-1]:8.1f}", flush=True)
    growth = sizes[-1] / sizes[PERIODS // 3] - 1
    print(f"From the third period to the last, the server and its workers grew by {growth:.1%}.")
    if growth > MOST_GROWTH:
        sys.exit("The memory is not flat.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=30, help="of play with no kills; 0 leaves it out")
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    arguments = parser.parse_args()

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = stack.enter_context(Postgres()).new_database() if arguments.postgres else None
        server = stack.enter_context(Server(folder, db=database, tables_per_day=1e6))
        if arguments.kills:
            soak_with_kills(server, arguments.kills)
        if arguments.minutes:
            soak_for_memory(server, arguments.minutes)
        if " ERROR " in server.log:
            sys.exit(f"The server logged errors:\n{server.log}")


if __name__ == "__main__":
    main()
