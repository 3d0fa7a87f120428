"""Full garbage collections, each of which stops every table while it walks through all objects.

Python starts one whenever enough objects have been replaced, which on a busy server is every few seconds. But
moves, tables and connections form no cycles, as a test holds, and are freed without it. So here one is made
only when memory has grown by more than the load explains. Only the youngest objects are looked at otherwise:
those that live on are mostly games in play, and a second look at them only costs time.
"""

import gc
import sys

_NEVER = 2**31 - 1
_BLOCKS_EACH = 1000  # about twice what a table or a socket takes


class Garbage:
    def __init__(self) -> None:
        gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
        self._when_idle = sys.getallocatedblocks()

    def collect_if_piled_up(self, tables_and_sockets: int) -> None:
        explained = _BLOCKS_EACH * tables_and_sockets
        if sys.getallocatedblocks() - explained > 2 * self._when_idle:
            gc.collect()
            self._when_idle = max(self._when_idle, sys.getallocatedblocks() - explained)
