"""Runs Python's garbage collector by the clock, since every table stands still while it works.

Left alone it waits for objects to grow in number. Moves replace as many as they make, so on a busy server
it comes late, and then has seconds' worth of them to look through.
"""

import asyncio
import gc
import sys
import time

_YOUNG_SECONDS = 0.1
_CHECK_SECONDS = 20
# A full pass takes longer the more is in memory, so it comes that much more seldom.
_BLOCKS_A_SECOND = 2_000
_LONGEST_WAIT = 1_200


async def collect_for_ever() -> None:
    gc.freeze()  # the imports are never garbage
    gc.disable()
    at_start, last_full = sys.getallocatedblocks(), time.monotonic()
    while True:
        for _ in range(round(_CHECK_SECONDS / _YOUNG_SECONDS)):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        wait = min((sys.getallocatedblocks() - at_start) / _BLOCKS_A_SECOND, _LONGEST_WAIT)
        if time.monotonic() - last_full >= wait:
            gc.collect()
            last_full = time.monotonic()
