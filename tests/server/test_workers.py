import asyncio
import os
from pathlib import Path

import pytest

from kortbord.server.workers import Workers
from tests.support.server import wait_for


def wait_for_file(path):
    return wait_for(Path(path).exists)


@pytest.mark.parametrize("shared", [True, False])
def test_a_replay_does_not_wait_behind_a_review(shared, tmp_path):
    async def run():
        workers = Workers(90, shared=shared)
        try:
            review = asyncio.create_task(workers.run("review", wait_for_file, tmp_path / "done"))
            await asyncio.sleep(0)
            await workers.run("replay", os.getpid)
            assert not review.done()
            (tmp_path / "done").touch()
            assert await review
        finally:
            workers.stop()

    asyncio.run(run())
