import json
from pathlib import Path

import pytest

from kortbord import arena, coach, records
from kortbord.games import GAMES
from tests.arena.commands import start
from tests.bots.skipbo.tables import played


def test_the_first_bots_mistakes_are_added_up_the_same_for_any_number_of_jobs(tmp_path):
    def run(**more):
        return arena.run("skipbo", ["easy", "normal"], 6, seed=1, options={"stock": 4}, explain=True, **more)

    found = run(records=tmp_path).explanation
    assert run(jobs=2).explanation == found
    saved = [records.loads(path.read_bytes()) for path in tmp_path.iterdir()]
    mistakes = [one for game in saved for one in coach.assess(game, game["names"].index("easy"))["mistakes"]]
    assert found.judged_turns - found.good_turns == len(mistakes) > 0
    assert [kind.cost for kind in found.kinds] == sorted((kind.cost for kind in found.kinds), reverse=True)
    for kind in found.kinds:
        own = [one for one in mistakes if one["kind"] == kind.kind]
        assert (kind.times, kind.cost) == (len(own), pytest.approx(sum(one["cost"] for one in own) / 6))


@pytest.mark.parametrize(("game", "options"), [("skipbo", ["-o", "stock=3"]), ("skittunnan", [])])
def test_each_kind_is_printed_with_a_position_that_a_bot_can_be_asked_about(game, options, tmp_path):
    arguments = [game, "--bot", "random", "--bot", "easy", "--games", 4, "--seed", 1, "--jobs", 1, *options]
    arguments += ["--explain", "--failures", tmp_path]
    kinds = json.loads(start(*arguments, "--json").communicate()[0])["explanation"]["kinds"]
    printed = start(*arguments).communicate()[0]
    assert kinds
    for kind in kinds:
        assert kind["title"] in printed
        assert kind["file"] in printed
        example = json.loads(Path(kind["file"]).read_text())
        position = GAMES[game].from_position(example, seed=0)
        assert example["legal"] == position.legal_moves()
        assert example["view"]["hand"] == position.view(position.turn).to_dict()["hand"]
        assert played(position, example["better"]).moves != played(position, example["played"]).moves
