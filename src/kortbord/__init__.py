"""Skip-Bo and Skittunnan: the rules, views and records. The server and the bots load only when asked for."""

from kortbord import skipbo, skittunnan
from kortbord.core import IllegalMove, Result
from kortbord.records import replay

__all__ = ["IllegalMove", "Result", "replay", "skipbo", "skittunnan"]
