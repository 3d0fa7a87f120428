"""Logging with no tokens, cards or names: no request lines, and no exception's own words."""

import logging
import traceback
from typing import Any


def trace(error: BaseException) -> str:
    """Where it went wrong and the kind of error. Its message is left out, since it may quote a hand."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        return trace(ei[1])

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        if record.name == "asyncio":  # its later lines are reprs of tasks and their results
            record.message = record.message.partition("\n")[0]
        return super().formatMessage(record)


def set_up(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("kortbord").setLevel(level)
    logging.getLogger("uvicorn").setLevel(logging.ERROR)  # any stranger could fill the log with its warnings
