"""A real, throw-away PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.server import free_port


def _binaries():
    on_path = shutil.which("pg_ctl")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda path: float(path.parts[-3]))
    assert on_path or debian, (
        "these tests need PostgreSQL's server programs: install the package 'postgresql'"
    )
    return Path(on_path or debian[-1]).resolve().parent


class Postgres:
    """Use it as `with Postgres() as postgres`, and give `postgres.new_database()` to `--db`."""

    def __init__(self, *, fsync=False):
        """`fsync` matters only for a power cut, and for honest benchmarks."""
        self.port = free_port()
        self._fsync = fsync
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root, and pytest's folders are closed to other users.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._folder = None

    def _run(self, program, *arguments, check=True):
        done = subprocess.run(
            [_binaries() / program, "-D", self._folder / "data", *arguments],
            user=self._user,
            cwd=self._folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def url(self, database):
        return f"postgresql://kortbord@127.0.0.1:{self.port}/{database}"

    def new_database(self, encoding="UTF8"):
        """The URL of a new, empty database."""
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return self.url(name)

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="kortbord-postgres-"))
        try:
            if self._user:
                shutil.chown(self._folder, self._user)
            self._run(
                "initdb", "--username=kortbord", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"
            )
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate", check=False)
        shutil.rmtree(self._folder)
