import dataclasses

import numpy as np
import pytest

from kortbord import cli, skipbo, training
from kortbord.bots.compiling import as_record, blank, compiled
from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.compiled.seating import look, play_line
from kortbord.bots.skipbo.expert import net
from kortbord.bots.skipbo.expert.plans import moves_of
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import Search, find_best
from kortbord.bots.skipbo.expert.sight import Sight, read_view
from kortbord.training.skipbo import ROUNDS, Player, Table, save, train
from kortbord.training.skipbo.pupil import Pupil
from tests.bots.skipbo.tables import TABLES


def deal(seed, players=2, stock=30, partners=False):
    game, dice = blank(rules.GAME), blank(twister.TWISTER)
    compiled(twister.seed)(dice, seed)
    compiled(rules.deal)(game, dice, np.full(players, stock), partners, True)
    return game, dice


def small_search():
    return as_record(Scratch()), as_record(Search(cap=100, finalists=3, margin=0.2))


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
    looked, read, (scratch, search) = as_record(Sight()), Sight(), small_search()
    while readable.result is None:
        view = readable.view(readable.turn)
        compiled(look)(game, looked)
        read_view(view, read)
        assert {
            name: looked.fields[name].tolist() for name in looked.fields.dtype.names
        } == dataclasses.asdict(read)
        compiled(find_best)(looked, net.shipped_net(True), scratch, search)
        for move in moves_of(search, view.hand):
            readable.play(move)
        compiled(play_line)(game, dice, search)
    winners = [seat for seat in range(players) if compiled(rules.has_won)(game, seat)]
    assert tuple(winners) == readable.result.winners


def test_a_short_run_repeats_with_its_seed_and_beats_its_own_first_round(run_train, tmp_path):
    output = tmp_path / "new" / "last.zip"
    status, progress = run_train("SkipBo", "--games", 212, "--seed", 3, "--output", output)
    assert (status, progress.splitlines()[-1]) == (0, f"Round {ROUNDS} of {ROUNDS}")
    assert list(output.parent.iterdir()) == [output]
    first_round, *_, again = train(games=212, seed=3)
    save(again, tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == output.read_bytes()

    first, last = map(net.compiled_net, (first_round, net.read(output)))
    sight, (scratch, search), wins = as_record(Sight()), small_search(), 0
    for number in range(60):
        game, dice = deal(number)
        while game.ending == rules.PLAYING:
            compiled(look)(game, sight)
            compiled(find_best)(sight, last if game.turn == number % 2 else first, scratch, search)
            compiled(play_line)(game, dice, search)
        wins += compiled(rules.has_won)(game, number % 2)
    assert wins >= 42


def test_the_stored_net_is_the_one_that_played():
    pupil, played = Pupil(np.random.default_rng(0)), net.blank_net()
    pupil.write(played)
    examples = Player().play(played, Table((10, 10)), seed=0)
    pupil.learn(examples, 0.01)
    pupil.write(played)
    used = np.unique(examples["slots"])
    stored = net.compiled_net(pupil.stored())
    assert np.abs(stored.rows - played.rows)[used].mean() < played.rows[used].std() / 20
    assert (stored.top == played.top).all()


def test_a_run_can_go_on_from_the_shipped_net(run_train, tmp_path, monkeypatch):
    monkeypatch.setattr("kortbord.training.skipbo.ROUNDS", 1)
    assert run_train("skipbo", "--from-shipped", "--games", 1, "--output", tmp_path / "on.zip")[0] == 0
    learnt, shipped = net.compiled_net(net.read(tmp_path / "on.zip")), net.shipped_net(True)
    assert np.median(np.abs(learnt.top - shipped.top)) < np.median(np.abs(shipped.top)) / 10


def test_without_numba_training_says_what_it_lacks(run_train, monkeypatch):
    monkeypatch.setattr(training, "can_compile", lambda: False)
    status, message = run_train("skipbo")
    assert (status, len(message.splitlines())) == (2, 1)
    assert "pip install numba" in message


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
