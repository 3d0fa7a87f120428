"""Jobs done on the spot, for a host that has no other process to give them to."""

from collections.abc import Callable
from typing import Any, TypeVar

from kortbord.app.host import JobFailed, JobKind
from kortbord.core import Refusal

T = TypeVar("T")


class InlineComputing:
    async def run(self, kind: JobKind, job: Callable[..., T], *arguments: Any) -> T:
        try:
            return job(*arguments)
        except Refusal:
            raise
        except Exception as error:
            raise JobFailed from error
