"""A report for people: as a table in the terminal, and as a picture."""

import math
from pathlib import Path
from xml.sax.saxutils import escape

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kortbord.arena.explaining import Explanation
from kortbord.arena.failures import one_line
from kortbord.arena.report import BotReport, Report
from kortbord.arena.round_robin import Standings
from kortbord.arena.statistics import SprtReport
from kortbord.games import GAMES

_INTERRUPTED = ["Interrupted: these are the games that were finished."]
_MOST_IN_CROSS_TABLE = 6


def print_report(report: Report, console: Console) -> None:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    table.add_column("Bot", overflow="fold")
    for heading in ("Wins", "Win rate", "95% interval", "ms/move", "Slowest", "Forfeits"):
        table.add_column(heading, justify="right", no_wrap=True)
    for bot in report.bots:
        table.add_row(
            Text(one_line(bot.name)),
            f"{bot.wins:,.1f}".removesuffix(".0"),
            f"{bot.win_rate:.1%}",
            _interval(bot),
            _milliseconds(bot.ms_per_move),
            _milliseconds(bot.slowest_ms),
            str(bot.forfeits),
        )
    console.print(Text(_title(report), "bold"), table)
    lines = [
        f"{report.blocked:,} blocked ({report.blocked_share:.1%}), {report.cut_off:,} cut off, "
        f"{report.forfeited:,} forfeited. {report.moves_per_game:.0f} moves a game.",
        f"{report.seconds:.1f} s, {report.moves_per_second:,.0f} moves a second. Seed {report.seed}.",
    ]
    if report.sprt:
        lines.append(_verdict(report.sprt, one_line(report.bots[0].name)))
    console.print(Text("\n".join(lines + _INTERRUPTED * report.interrupted)))


def _verdict(sprt: SprtReport, name: str) -> str:
    verdict = {
        "stronger": f"{name} is the stronger, by more than {sprt.elo0:g} Elo.",
        "not_stronger": f"{name} is not stronger by {sprt.elo1:g} Elo.",
        None: "No verdict yet; it needs more games.",
    }[sprt.verdict]
    return f"SPRT: {verdict} LLR {sprt.llr:.2f} ({sprt.bounds[0]:.2f}, {sprt.bounds[1]:.2f})."


def print_explanation(explanation: Explanation, name: str, files: list[Path], console: Console) -> None:
    """`files` has the saved example of each kind."""
    good, judged = explanation.good_turns, explanation.judged_turns
    console.print(Text(f"\nWhere {one_line(name)} loses", "bold"))
    console.print(
        f"The coach found no mistake in {good:,} of its {judged:,} turns with a choice.", highlight=False
    )
    if not explanation.kinds:
        return
    table = Table("Kind of mistake", box=box.SIMPLE_HEAD, collapse_padding=True)
    for heading in ("Times", "Of its turns", "Chance lost a game"):
        table.add_column(heading, justify="right")
    for kind in explanation.kinds:
        table.add_row(kind.title, f"{kind.times:,}", f"{kind.times / judged:.1%}", f"{kind.cost:.1%}")
    console.print(table)
    for kind, file in zip(explanation.kinds, files, strict=True):
        example = kind.example
        played, better = (
            f"{' '.join(example[play])} ({example['chances'][play]:.0%})" for play in ("played", "better")
        )
        lines = [
            f"In game {example['game_number']} it played {played}, and better was {better}.",
            example["reason"],
            str(file),
        ]
        console.print(
            Text(kind.title, "bold"), Text("".join(f"\n  {line}" for line in lines)), sep="", soft_wrap=True
        )
    console.print("To ask a bot about a saved position: kortbord bot BOT --input FILE", highlight=False)


def print_standings(standings: Standings, console: Console) -> None:
    """The best first. The numbered columns are each bot's score against the bot in that place."""
    bots = standings.bots
    order = sorted(range(len(bots)), key=lambda index: -bots[index].elo)
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    table.add_column("", justify="right")
    table.add_column("Bot", overflow="fold")
    rivals = order if len(bots) <= _MOST_IN_CROSS_TABLE else []
    for heading in ("Elo", "95%", "Games", "Forfeits", *(f"v {place + 1}" for place in range(len(rivals)))):
        table.add_column(heading, justify="right", no_wrap=True)
    for place, index in enumerate(order, start=1):
        bot = bots[index]
        met = {rival: bot.points[rival] + bots[rival].points[index] for rival in rivals}
        table.add_row(
            str(place),
            Text(one_line(bot.name)),
            f"{round(bot.elo):+}",
            f"±{bot.interval[1] - bot.elo:.0f}",
            f"{bot.games:,}",
            str(bot.forfeits),
            *(f"{bot.points[rival] / games:.0%}" if games else "" for rival, games in met.items()),
        )
    console.print(Text(_title(standings), "bold"), table)
    lines = [f"The average Elo is 0. {standings.seconds:.1f} s. Seed {standings.seed}."]
    console.print(Text("\n".join(lines + _INTERRUPTED * standings.interrupted)))


def _title(report: Report | Standings) -> str:
    options = ", ".join(f"{name}={str(value).lower()}" for name, value in report.options.items())
    return f"{GAMES[report.game].title} ({options}): {report.games:,} game{'s' * (report.games != 1)}"


def _interval(bot: BotReport) -> str:
    return f"{100 * bot.interval[0]:.1f}-{bot.interval[1]:.1%}"


def _milliseconds(value: float | None) -> str:
    """Three figures, or nothing where no move was timed."""
    return f"{value:.{max(0, 2 - math.floor(math.log10(value)))}f}" if value else ""


_WIDTH, _MARGIN, _TOP, _ROW = 720, 30, 44, 52


def plot(report: Report) -> str:
    """Each bot's win rate as a bar with its interval, in SVG."""
    bottom = _TOP + _ROW * len(report.bots)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 56}" role="img" '
        'font-family="sans-serif" font-size="14">',
        f"<title>{escape(_title(report))}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_MARGIN}" y="26" font-weight="bold">{escape(_title(report))}</text>',
        f'<text x="{_x(0.5)}" y="{bottom + 42}" text-anchor="middle">Win rate, with 95% interval</text>',
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts += [
            f'<path d="M{_x(share)} {_TOP}V{bottom}" stroke="#ddd"/>',
            f'<text x="{_x(share)}" y="{bottom + 18}" text-anchor="middle">{share:.0%}</text>',
        ]
    for row, bot in enumerate(report.bots):
        y, (low, high) = _TOP + _ROW * row, map(_x, bot.interval)
        label = f"{one_line(bot.name, 60)}: {bot.win_rate:.1%} ({_interval(bot)})"
        parts += [
            f'<text x="{_MARGIN + 4}" y="{y + 16}">{escape(label)}</text>',
            f'<path d="M{_x(0)} {y + 33}H{_x(bot.win_rate)}" stroke="#6aa9d8" stroke-width="20"/>',
            f'<path d="M{low} {y + 27}v12m0 -6H{high}m0 -6v12" stroke="black" fill="none"/>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def _x(share: float) -> float:
    return round(_MARGIN + share * (_WIDTH - 2 * _MARGIN), 1)
