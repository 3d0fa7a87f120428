"""From one running server to another, by the operator's commands."""

import subprocess
import sys

from tests.operations.regulars import SHORT_TABLES, Club
from tests.support.client import Api, play_out
from tests.support.server import Server, clean_environment


def kortbord(*arguments):
    command = [sys.executable, "-m", "kortbord", *map(str, arguments)]
    subprocess.run(command, check=True, env=clean_environment())


def test_a_backup_taken_while_games_run_restores_to_a_server_where_they_go_on(tmp_path, postgres):
    backup = tmp_path / "backup.db"
    with Server(tmp_path) as old, Api(old) as api, Club(old, tables=SHORT_TABLES) as club:
        ase, _ = api.start_game()
        waiting = ase.state()
        club.play_on()
        earliest = [regular.state["seq"] for regular in club.regulars]
        kortbord("backup", backup, "--db", old.db)
        club.play_on()

    database = postgres.new_database()
    kortbord("restore", backup, "--db", database)
    with Server(tmp_path, db=database) as new, Api(new) as api:
        assert ase.through(api).state()["view"] == waiting["view"]
        for player, seq in zip(club.players, earliest, strict=True):
            assert player.through(api).state()["seq"] >= seq
            assert play_out([player.through(api)])["result"]
