"""What real server processes carry, on loopback. It starts its own servers and databases, and ends by itself.

    python -m benchmarks.load [PART ...] [--tables N] [--rate N] [--seconds N] [--stored N]

The parts, by default all, in about twelve minutes on two idle cores:
  sqlite    one process at the given rate, then faster until it tops out
  postgres  the same for two processes on PostgreSQL
  experts   the given rate, while expert bots play at fifty more tables
  match     the cost of a move in a match's tenth game, against its first
  stored    the cost of a move with many finished tables stored, against none

For the longest pause in ten minutes: python -m benchmarks.load sqlite --seconds 600 --no-climb
"""

import argparse
import asyncio
import resource
import statistics
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path

import uvloop

from benchmarks.load.crowd import Crowd, seated
from benchmarks.load.gauge import HEADING, Reading, measure
from benchmarks.load.stock import Booking, stocking
from kortbord.bots import LEVELS
from tests.support.postgres import Postgres
from tests.support.server import Server, wait_for

P99_MS, LONGEST_MS, MEGABYTES = 100, 250, 500
EXPERT_TABLES = 50
MATCH_TABLES = 100
ROUNDS = 6
FASTEST = 10_000


class Benchmark:
    def __init__(self, folder: Path, arguments: argparse.Namespace) -> None:
        self._folder, self._numbers = folder, count()
        self._tables, self._stored = arguments.tables, arguments.stored
        self._climbs = not arguments.no_climb
        self._rate, self._seconds = arguments.rate, arguments.seconds

    async def sqlite(self) -> None:
        await self._climb("SQLite, 1 process", self._new_file(), processes=1)

    async def postgres(self) -> None:
        with Postgres(fsync=True) as postgres:
            await self._climb("PostgreSQL, 2 processes", postgres.new_database(), processes=2)

    async def experts(self) -> None:
        with stocking(database := self._new_file()) as stock:
            people, bots = stock.under_way(self._tables), stock.under_way(EXPERT_TABLES)
        async with (
            self._serving(database, people) as (crowd, [server]),
            seated(bots, [server.port]) as others,
        ):
            bots_playing = asyncio.create_task(others.leave_to("expert"))
            reading = await measure(crowd, [server], self._rate, self._seconds)
            assert not bots_playing.done(), bots_playing.exception()
            bots_playing.cancel()
            moves = partial(server.metric, "kortbord_bot_moves_total")
            made, simpler = moves(), sum(moves(level=level) for level in LEVELS if level != "expert")
        print(reading.row(f"and {EXPERT_TABLES} tables of experts"), _verdict(reading))
        print(f"  bots: {made / self._seconds:.0f} moves/s, {simpler / made:.1%} left to simpler ones")

    async def match(self) -> None:
        sides = {}
        for number in (1, 10):
            with stocking(database := self._new_file()) as stock:
                sides[f"game {number} of a match"] = database, stock.at_deal(MATCH_TABLES, number)
        await self._compare(sides)

    async def stored(self) -> None:
        sides = {}
        for finished in (0, self._stored):
            with stocking(database := self._new_file()) as stock:
                stock.finished(finished)
                sides[f"{finished:,} finished tables"] = database, stock.under_way(self._tables)
        print(f"  the larger database has {Path(database).stat().st_size / 1e6:,.0f} MB")
        await self._compare(sides)

    async def _climb(self, label: str, database: str, processes: int) -> None:
        with stocking(database) as stock:
            bookings = stock.under_way(self._tables)
        async with self._serving(database, bookings, processes) as (crowd, servers):
            reading = await measure(crowd, servers, self._rate, self._seconds)
            print(reading.row(label), _verdict(reading, processes), flush=True)
            for rate in range(self._rate * 3 // 2, FASTEST, self._rate // 2):
                if not (self._climbs and reading.keeps_up):
                    break
                reading = await measure(crowd, servers, rate, self._seconds / 4)
                print(reading.row(""), flush=True)

    async def _compare(self, sides: dict[str, tuple[str, list[Booking]]]) -> None:
        """Two servers take turns, which spreads the machine's varying speed evenly over both."""
        async with AsyncExitStack() as stack:
            pairs = [await stack.enter_async_context(self._serving(*side)) for side in sides.values()]
            rounds = [
                [await measure(*pair, self._rate, self._seconds / ROUNDS) for pair in pairs]
                for _ in range(ROUNDS)
            ]
        for label, readings in zip(sides, zip(*rounds, strict=True), strict=True):
            print(Reading(*map(statistics.median, zip(*readings, strict=True))).row(label))
        ratios = [second.cpu_ms / first.cpu_ms for first, second in rounds]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f} in {ROUNDS} rounds"
        print(f"  CPU a move, second to first: {statistics.median(ratios):.2f} ({spread})")

    @asynccontextmanager
    async def _serving(
        self, database: str, bookings: Sequence[Booking], processes: int = 1
    ) -> AsyncIterator[tuple[Crowd, list[Server]]]:
        """The settings are the defaults, but for the limits on one address, which all these players share."""
        one_address = dict.fromkeys(
            ("requests_per_second", "connections_per_address", "sockets_per_address"), FASTEST
        )
        with ExitStack() as stack:
            servers = [
                stack.enter_context(
                    Server(self._folder, db=database, metrics=True, warm_up=True, **one_address)
                )
                for _ in range(processes)
            ]
            await asyncio.gather(*(asyncio.to_thread(_wait_for_expert, server) for server in servers))
            async with seated(bookings, [server.port for server in servers]) as crowd:
                yield crowd, servers
                for server in servers:
                    assert " ERROR " not in server.log, server.log

    def _new_file(self) -> str:
        return str(self._folder / f"{next(self._numbers)}.db")


def _wait_for_expert(server: Server) -> None:
    wait_for(lambda: server.metric("kortbord_worker_ready", worker="expert"), "the expert")


def _verdict(reading: Reading, processes: int = 1) -> str:
    goals = {
        f"99% within {P99_MS} ms": reading.p99_ms <= P99_MS and reading.keeps_up,
        f"all within {LONGEST_MS} ms": reading.max_ms <= LONGEST_MS,
        f"{MEGABYTES} MB each": reading.megabytes < MEGABYTES * processes,
    }
    return f"({', '.join(goal + (': met' if met else ': MISSED') for goal, met in goals.items())})"


def main() -> None:
    parts = ["sqlite", "postgres", "experts", "match", "stored"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--tables", type=int, default=1000, help="live ones, with two sockets each")
    parser.add_argument("--rate", type=int, default=300, help="moves a second")
    parser.add_argument("--seconds", type=float, default=40, help="for each main figure")
    parser.add_argument("--stored", type=int, default=50_000, help="finished tables, for 'stored'")
    parser.add_argument("--no-climb", action="store_true", help="only the given rate")
    parser.add_argument("--folder", help="for the SQLite files; it must be on a real disk")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * arguments.tables + 1000), hard))
    print(HEADING, flush=True)
    for part in arguments.parts or parts:
        with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
            uvloop.run(getattr(Benchmark(Path(folder), arguments), part)())


if __name__ == "__main__":
    main()
