import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortbord.server import workers


@pytest.mark.parametrize(("seconds_of_compiling", "launches"), [(900, 1), (0, 2)])
def test_a_worker_that_had_to_compile_is_replaced_once(monkeypatch, seconds_of_compiling, launches):
    monkeypatch.setattr(workers, "_SECONDS_OF_COMPILING", seconds_of_compiling)
    processes = []

    class Watched(workers.Worker):
        async def _spawn(self):
            processes.append(await super()._spawn())
            return processes[-1]

    async def who_answers():
        worker = Watched("test", 1, low_priority=False)
        try:
            return await worker.ask(os.getpid, seconds=60)
        finally:
            await worker.close()
            async with asyncio.timeout(60):
                for process in processes:
                    await process.wait()

    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running in the main one
        assert thread.submit(asyncio.run, who_answers()).result() == processes[-1].pid
    assert len(processes) == launches
