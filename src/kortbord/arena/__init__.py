"""Many games between bots, dealt fairly, with the statistics that tell which is better."""

from kortbord.arena.report import BotReport, Report
from kortbord.arena.running import Interrupted, run

__all__ = ["BotReport", "Interrupted", "Report", "run"]
