"""A run from its arguments to its report."""

import itertools
import math
import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from kortbord.arena import compiled, workers
from kortbord.arena.entrants import Entrant, read_entrants
from kortbord.arena.plan import Plan
from kortbord.arena.playing import Batch
from kortbord.arena.report import Report, make_report, score_of
from kortbord.arena.statistics import Sprt
from kortbord.arena.tally import Tally
from kortbord.bots.judging import JUDGES
from kortbord.core import Refusal, reading, tr
from kortbord.games import find_game

MOST_GAMES = 10**12
MOST_JOBS = 61 if os.name == "nt" else 1024
_BATCHES_PER_WORKER = 3
"""How many are handed out ahead. Memory holds these and no more."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped the run. `report`, a `Report` or `Standings`, has the games that were finished."""

    def __init__(self, report: Any) -> None:
        super().__init__()
        self.report = report


def run(
    game: str,
    bots: Sequence[str | type],
    games: int = 1000,
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    timeout: float = 5.0,
    max_moves: int = 10_000,
    records: str | os.PathLike[str] | None = None,
    readable: bool = False,
    show_output: bool = False,
    sprt: Sprt | None = None,
    explain: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Plays exactly `games` games with one seat for each of `bots`, every deal from every seat.

    A bot is a level, a class, `"py:FILE.py:CLASS"` or `"cmd:PROGRAM ARGS"`. `jobs=None` uses every core, and
    `cluster` is the address of a Dask scheduler. `timeout` is an outside bot's seconds for a move. `records`
    is a folder to save the games in. `readable` keeps to the plain rules where compiled ones could play.
    `show_output` passes on what programs write to standard error. With `sprt`, the run stops as soon as that
    test has a verdict. `explain` has the coach judge the first bot's every turn.
    `progress` is told now and then how many games are finished.
    """
    plan = make_plan(
        game,
        read_entrants(bots),
        games,
        seed=read_seed(seed),
        options=options,
        timeout=timeout,
        max_moves=max_moves,
        show_output=show_output,
        keep_records=records is not None,
        readable=readable,
        sprt=sprt,
        explain=explain,
    )
    folder = None if records is None else _folder_for_records(Path(records))
    [tally], seconds = play_plans([plan], jobs, cluster, progress, folder)
    report = make_report(plan, tally, seconds)
    if report.interrupted:
        raise Interrupted(report)
    return report


def read_seed(seed: int | None) -> int:
    return secrets.randbits(52) if seed is None else reading.whole_number(seed, "seed", -(2**64), 2**64)


def read_timeout(timeout: float) -> float:
    if not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise reading.expected("timeout", timeout, tr("a number of seconds above 0"))
    return timeout


def make_plan(
    game: str,
    entrants: tuple[Entrant, ...],
    games: int,
    *,
    seed: int,
    options: Mapping[str, Any] | None,
    timeout: float,
    max_moves: int,
    show_output: bool,
    keep_records: bool = False,
    readable: bool = False,
    sprt: Sprt | None = None,
    explain: bool = False,
) -> Plan:
    kind = find_game(game)
    games = reading.whole_number(games, "games", 1, MOST_GAMES)
    worth_compiling = not (readable or keep_records or explain) and games >= compiled.FEWEST_GAMES
    plan = Plan(
        game=kind.name,
        options=kind.resolve_options(len(entrants), options or {}),
        entrants=entrants,
        games=games,
        seed=seed,
        timeout=read_timeout(timeout),
        max_moves=reading.whole_number(max_moves, "max_moves", 1, 10**9),
        keep_records=keep_records,
        compiled=worth_compiling and compiled.can_play(kind.name, entrants),
        show_output=show_output,
        sprt=sprt,
        explain=explain,
    )
    if explain:
        JUDGES.load(kind.name)  # A game with no coach is refused now, and not in a worker.
    if sprt and plan.seats != 2 * plan.team_size:
        raise Refusal("not_two_sides", tr("The sequential test needs two bots, or two teams of partners."))
    return plan


def _folder_for_records(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.json")):
        raise Refusal(
            "records_exist",
            tr(
                "{folder} already holds records, and they would be overwritten. Name another folder.",
                folder=folder,
            ),
        )
    return folder


def play_plans(
    plans: Sequence[Plan],
    jobs: int | None,
    cluster: str | None,
    progress: Callable[[int], object] | None,
    folder: Path | None = None,
) -> tuple[list[Tally], float]:
    """Plays them all on the same workers. Returns a tally for each, and the playing time."""
    with _open_workers(plans, jobs, cluster) as pool:
        began = time.perf_counter()
        tallies = _play(plans, pool, folder, progress or (lambda _: None))
        return tallies, time.perf_counter() - began


def _open_workers(
    plans: Sequence[Plan], jobs: int | None, cluster: str | None
) -> AbstractContextManager[workers.Workers]:
    jobs = min(_cores(), MOST_JOBS) if jobs is None else reading.whole_number(jobs, "jobs", 1, MOST_JOBS)
    if cluster is not None:
        return workers.dask_cluster(plans, cluster)
    jobs = len(list(itertools.islice(_batches(plans, jobs), jobs)))
    return workers.this_process(plans) if jobs == 1 else workers.process_pool(plans, jobs)


def _batches(plans: Sequence[Plan], slots: int) -> Iterator[tuple[int, range]]:
    """The plans take turns, so that all have been played about as much when a run is interrupted."""
    for turn in itertools.zip_longest(*(plan.batches(slots) for plan in plans)):
        yield from ((index, numbers) for index, numbers in enumerate(turn) if numbers)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(
    plans: Sequence[Plan], pool: workers.Workers, folder: Path | None, progress: Callable[[int], object]
) -> list[Tally]:
    tallies = [Tally.empty(plan.seats) for plan in plans]
    batches, stop, sprt = _batches(plans, pool.slots), pool.control.stop, plans[0].sprt
    running: dict[Future[Batch], int] = {}

    def request_stop(*_: object) -> None:
        stop.value = True

    with workers.on_ctrl_c(request_stop):
        try:
            while True:
                room = 0 if stop.value else pool.slots * _BATCHES_PER_WORKER - len(running)
                for index, numbers in itertools.islice(batches, room):
                    running[pool.submit(plans[index], numbers)] = index
                if not running or (stop.value and not pool.stop_on_request):
                    return tallies
                # A sequential test takes the batches in order, or short games would count sooner.
                awaited = list(running)[:1] if sprt else running
                for future in wait(awaited, timeout=0.1, return_when=FIRST_COMPLETED).done:
                    index = running.pop(future)
                    _take_in(future.result(), tallies[index], folder, plans[index].games)
                    if sprt and sprt.test(score_of(plans[index], tallies[index])).verdict:
                        return tallies
                progress(max(sum(tally.games for tally in tallies), pool.control.played.value))
        finally:
            request_stop()  # After an error too, so that nobody waits for batches that are not wanted.


def _take_in(batch: Batch, tally: Tally, folder: Path | None, games: int) -> None:
    tally.add(batch.tally)
    if folder:
        for number, text in batch.records.items():
            (folder / f"game-{number + 1:0{len(str(games))}}.json").write_text(text, encoding="utf-8")
