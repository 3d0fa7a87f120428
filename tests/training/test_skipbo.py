import numpy as np
import pytest

from kortbord import cli, skipbo
from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.expert import net
from kortbord.bots.skipbo.expert.compiled import blank
from kortbord.bots.skipbo.expert.plans import moves_of
from kortbord.bots.skipbo.expert.search import find_best, workspace
from kortbord.bots.skipbo.expert.sight import SIGHT, read_view
from kortbord.training.skipbo import train
from kortbord.training.skipbo.seating import look, play_line
from tests.bots.skipbo.tables import TABLES, view_of


def deal(seed, players=2, stock=30, partners=False):
    game, dice = blank(rules.GAME), blank(twister.TWISTER)
    twister.seed(dice, seed)
    rules.deal(game, dice, players, stock, partners)
    return game, dice


def in_use(sight):
    """Without what earlier positions left behind the last card of the hand or of a pile."""
    seen = {name: sight[name].tolist() for name in SIGHT.names if name != "discards"}
    seen["hand"] = seen["hand"][: sight["held"][sight["seat"]]]
    piles = zip(sight["discards"].reshape(sight["depths"].size, -1), sight["depths"].flat, strict=True)
    return {**seen, "discards": [pile[:depth].tolist() for pile, depth in piles]}


@pytest.fixture
def run_train(monkeypatch, capsys):
    """In this process, so that nothing is compiled twice. Gives the exit status and the error stream."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["kortbord", "train", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, capsys.readouterr().err

    return run


@pytest.mark.parametrize(("players", "stock", "partners"), TABLES)
def test_self_play_is_the_readable_game_and_sees_only_the_view(players, stock, partners):
    readable = skipbo.Game(players, seed=5, stock=stock, partners=partners)
    game, dice = deal(5, players, stock, partners)
    sight, memory = blank(SIGHT), workspace(100, finalists=3, margin=0.2)
    while readable.result is None:
        look(game, sight)
        assert in_use(sight) == in_use(read_view(view_of(readable)))
        find_best(sight, net.shipped_net(net.net_name(players, partners)), *memory)
        for move in moves_of(memory.search, readable.seats[readable.turn].hand):
            readable.play(move)
        play_line(game, dice, memory.search)
    assert tuple(seat for seat in range(players) if rules.has_won(game, seat)) == readable.result.winners


def test_a_short_run_repeats_with_its_seed_and_beats_its_own_first_round(run_train, tmp_path):
    rounds = train(games=300, seed=3)
    net.save_nets(next(rounds), tmp_path / "first.npz")
    status, progress = run_train(
        "SkipBo", "--games", 300, "--seed", 3, "--output", tmp_path / "new" / "last.npz"
    )
    assert (status, progress.splitlines()[-1]) == (0, "Round 100 of 100")
    assert [file.name for file in (tmp_path / "new").iterdir()] == ["last.npz"]
    first, last = (net.load_net("duel", tmp_path / name) for name in ("first.npz", "new/last.npz"))

    *_, again = rounds
    net.save_nets(again, tmp_path / "again.npz")
    for name in again:
        twins = (net.load_net(name, tmp_path / file)["rows"] for file in ("again.npz", "new/last.npz"))
        assert np.array_equal(*twins)

    sight, memory, wins = blank(SIGHT), workspace(100, finalists=3, margin=0.2), 0
    for number in range(60):
        game, dice = deal(number)
        while game["ending"] == rules.PLAYING:
            look(game, sight)
            find_best(sight, last if game["turn"] == number % 2 else first, *memory)
            play_line(game, dice, memory.search)
        wins += rules.has_won(game, number % 2)
    assert wins >= 42


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "chess"),
        (["skipbo", "--output", "."], "is a folder"),
        (["skipbo", "--games", 0], "--games"),
    ],
)
def test_a_mistake_is_refused_in_one_line_before_any_training(run_train, arguments, cause):
    status, message = run_train(*arguments)
    assert status == 2
    assert cause in message
    assert len(message.splitlines()) == 1
