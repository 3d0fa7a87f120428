"""Skip-Bo and Skittunnan: the rules, views and records. The server and the bots load only when asked for."""

import importlib
from typing import TYPE_CHECKING

from kortbord.core import IllegalMove, Result

__all__ = ["IllegalMove", "Result", "replay", "skipbo", "skittunnan"]

if TYPE_CHECKING:
    from kortbord import skipbo, skittunnan
    from kortbord.records import replay
else:

    def __getattr__(name: str) -> object:
        """The games load on first use, which keeps `kortbord --help` quick."""
        if name == "replay":
            return importlib.import_module("kortbord.records").replay
        if name in __all__:
            return importlib.import_module(f"kortbord.{name}")
        raise AttributeError(f"module 'kortbord' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
