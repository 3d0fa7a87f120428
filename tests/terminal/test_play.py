"""`kortbord play`, from a pipe."""

import json
import os
import shutil
from pathlib import Path

import pytest

from kortbord import replay, skipbo, skittunnan
from kortbord.terminal import saves
from kortbord.terminal.local_table import LocalTable
from kortbord.terminal.save_format import Player
from tests.terminal.games import stacked, write


@pytest.fixture
def play_stacked(kortbord, tmp_path):
    def play(*typed, flags=(), kind=skipbo.Game):
        path = write(tmp_path / "stacked.json", stacked(kind))
        ran = kortbord("play", kind.name, path, *flags, typed=typed)
        assert (ran.status, ran.err) == (0, "")
        return ran.out, json.loads(path.read_bytes())["moves"]

    return play


def test_a_game_is_won_with_short_moves(play_stacked):
    out, moves = play_stacked("1", "2", "S", "w 1", "s", "7 d1", "6", "d1", "s")
    assert moves[-3:] == ["h6-b1", "d1-b1", "s-b1"]
    assert "Winner: You!" in out
    assert "40 points" in out
    assert "\x1b" not in out
    assert max(map(len, out.splitlines()[:-1])) <= 80


def test_a_wrong_move_is_explained_in_either_language_and_changes_nothing(play_stacked):
    out, moves = play_stacked("7 b1", "english", "7 b1", flags=["--lang", "Norsk"])
    assert out.index("Bare en 1-er eller en joker") < out.index("Only a 1 or a wild")
    assert moves == []


def test_the_language_follows_the_locale(kortbord, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "nn_NO.UTF-8")
    assert "Din tur" in kortbord("play", "Skip-Bo").out
    assert "finnes ikke" in kortbord("play", "poker").err


def test_undo_takes_back_own_moves_until_one_that_turned_up_a_card(play_stacked):
    out, moves = play_stacked("1", "2", "s", "w1", "undo", "undo")
    assert moves == ["h1-b1", "h2-b1", "s-b1"]
    assert "only if it showed no new card" in out


def test_undo_never_reaches_past_another_seats_move(play_stacked):
    out, moves = play_stacked("7 d1", "undo")
    assert moves[0] == "h7-d1"
    assert len(moves) == 2
    assert "You can take back your own move only if" in out


def test_a_hint_names_a_move_that_can_be_typed(play_stacked):
    out, _ = play_stacked("1", "2", "hint")
    assert "Type s b1: " in out


def test_keep_picks_until_the_hit(play_stacked):
    out, moves = play_stacked("keep", kind=skittunnan.Game)
    assert moves[-1] in ("r8", "r37")
    assert not {"r8", "r37"} & set(moves[:-1])
    assert "hit" in out


def test_help_look_and_log_are_printed(play_stacked):
    out, _ = play_stacked("1", "7 d2", "help", "look", "log")
    assert "7 d1       discard" in out
    assert "  d2:  7\n" in out
    assert "You: 1→b1, discard 7→d2" in out


def test_end_of_input_keeps_the_game_and_resume_finds_it(kortbord, saved):
    first = kortbord("play", "skittunnan", "--seed", 1, "--players", 3, "-o", "ring_hand", typed=["17"])
    assert "--resume" in first.out
    assert "You (" in kortbord("play", "skittunnan", "--list").out
    kortbord("play", "skittunnan", "--resume", typed=["18", "quit", "19"])
    [record] = saved()
    assert record["moves"] == ["r17", "r18"]
    assert (record["bots"], record["options"]["ring_hand"]) == ([None, "normal", "normal"], True)


def test_a_new_game_never_replaces_a_saved_one(kortbord, saved):
    for seed in range(3):
        out = kortbord("play", "skipbo", "--seed", seed).out
    assert "unfinished game" in out
    assert len({json.dumps(record["start"]) for record in saved()}) == 3


def test_saving_under_a_name_never_replaces_a_file(kortbord):
    Path("mine.json").write_text("precious")
    assert kortbord("play", "skipbo", "--save", "mine.json").status == 2
    out = kortbord("play", "skipbo", typed=["save mine.json", "save no/such.json", "save Ny fil.json"]).out
    assert "already exists" in out
    assert "could not be saved" in out
    assert Path("mine.json").read_text() == "precious"
    assert replay(json.loads(Path("Ny fil.json").read_bytes())).name == "skipbo"


def test_two_terminals_on_one_file_both_keep_their_game(saved, tmp_path):
    start = stacked(skipbo.Game)
    files = [saves.SaveFile(write(tmp_path / "shared.json", start)) for _ in range(2)]
    for file in files:
        file.read()
    for file, move in zip(files, ["h1-b1", "h1-b2"], strict=True):
        file.write(start.after(move).record())
    assert [json.loads(file.path.read_bytes())["moves"] for file in files] == [["h1-b1"], ["h1-b2"]]


def test_a_full_disk_leaves_the_old_save_whole_and_prints_the_game(play_stacked, saved, monkeypatch):
    def full(_handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    out, moves = play_stacked("1")
    assert moves == []
    assert "No space left" in out
    assert json.loads(out.splitlines()[-1])["moves"] == ["h1-b1"]
    assert saved() == []


def test_a_match_moves_the_deal_on_and_names_its_winner(kortbord, saved):
    out = kortbord(
        "play", "skittunnan", "--seat=bot:easy", "--seat=bot", "--bot=random", "--match", "--seed=1"
    ).out
    games = sorted(saved(), key=lambda record: len(record["match"]["earlier"]))
    assert [record["options"]["first"] for record in games] == [0, 1, 2]
    totals = [sum(replay(record).result.scores[seat] for record in games) for seat in range(3)]
    assert f"The match is over. Winner: {['Fox', 'Moose', 'Owl'][totals.index(min(totals))]}!" in out


def test_names_in_a_record_stay_text(kortbord, tmp_path):
    local = stacked(skipbo.Game, [Player("[red]a:smile:"), Player("\x1b]0;x\x07\x9b2J\u202e", "easy")])
    path = write(tmp_path / "names.json", local.after("h7-d1"))
    for out in (kortbord("replay", path).out, kortbord("play", "skipbo", path).out):
        assert "[red]a:smile:" in out
        assert not set("\x1b\x07\x9b\u202e") & set(out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play", "GAME"),
        ("play poker", "skipbo, skittunnan"),
        ("play skipbo --players 7", "partners"),
        ("play skipbo --players 0", "--players"),
        ("play skipbo --players two", "--players"),
        ("play skipbo --players 2 --bot easy --bot easy", "3 seats"),
        ("play skipbo --bot clever", "clever"),
        ("play skipbo -o stock=99", "stock"),
        ("play skipbo -o seed=1", "no option"),
        ("play skipbo --lang sv", "--lang"),
        ("play skipbo --pace nan", "--pace"),
        ("play skipbo --resume", "no unfinished game"),
        ("play skipbo --resume --players 3", "keeps its seats"),
        ("play skipbo gone.json", "gone.json"),
        ("play skittunnan stacked.json", "not Skittunnan"),
        ("play skipbo --save no/such.json", "such.json"),
        ("replay gone.json", "gone.json"),
        ("replay .", "."),
        ("replay stacked.json --jsn", "--json"),
        ("deal", "No such command"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(kortbord, saved, tmp_path, arguments, cause):
    write(tmp_path / "stacked.json", stacked(skipbo.Game))
    ran = kortbord(*arguments.split())
    assert (ran.status, ran.out, saved()) == (2, "", [])
    [line] = ran.err.splitlines()
    assert cause.lower() in line.lower()


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("saves/*.json")), ids=lambda file: file.stem
)
def test_a_save_of_every_release_goes_on_with_its_match_and_its_undo(kortbord, tmp_path, file):
    record = json.loads(file.read_bytes())
    assert LocalTable.from_record(record).record() == record
    copy = shutil.copy(file, tmp_path)
    assert kortbord("play", record["game"], copy, typed=["undo"]).status == 0
    assert json.loads(Path(copy).read_bytes()) == {**record, "moves": record["moves"][:-1]}


def test_an_animal_sits_down_under_its_own_name_and_is_saved_as_itself(kortbord, saved):
    ran = kortbord("play", "skipbo", "--bot=hare", "--bot=hare", "--seed=1")
    assert "Hare 2" in ran.out
    [record] = saved()
    assert LocalTable.from_record(record).record()["bots"] == [None, "hare", "hare"]


def test_a_new_game_of_skittunnan_is_the_standard_one_unless_asked(kortbord, saved):
    kortbord("play", "skittunnan")
    kortbord("play", "skittunnan", "-o", "empty_hand=wins", "--save", "old.json")
    assert [record["options"]["empty_hand"] for record in saved()] == ["picks_up"]
    assert json.loads(Path("old.json").read_bytes())["options"]["empty_hand"] == "wins"


def test_a_bot_of_ones_own_plays_and_its_crash_is_shown_with_the_game_kept(
    kortbord, saved, monkeypatch, tmp_path
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    Path("mine.py").write_text(
        "class Last:\n"
        "    def choose(self, view, legal):\n"
        "        assert not view['seats'][1]['discards'][3], 'tired of this'\n"
        "        return [move for move in legal if move.kind == 'discard'][-1]\n"
    )
    ran = kortbord("play", "skipbo", "--seat=bot:easy", "--bot=py:mine.py:Last", "--seed=1")
    [record] = saved()
    assert (ran.status, record["names"], record["bots"]) == (2, ["", "Last"], ["easy", "normal"])
    assert replay(record).view(None).to_dict()["seats"][1]["discards"][3]
    assert 'mine.py", line 3' in ran.err
    assert "tired of this" in ran.err
