import subprocess
import sys
from collections import Counter

import pytest

from kortbord import bots
from kortbord.bots.skittunnan import endgame, expert
from kortbord.bots.skittunnan.knowledge import action_of
from tests.bots.skittunnan.tables import after, can_force_win, endgames, known, position, view_of


def test_the_solver_finds_the_same_wins_and_losses_as_minimax_on_the_readable_rules():
    mixed = 0
    for game in endgames(60):
        cards, seen = {action_of(card): card for card in game.legal_moves()}, known(game)
        wins = [suit for suit, card in cards.items() if can_force_win(after(game, card), 0)]
        for suit, card in cards.items():
            result = True if suit in wins else False if can_force_win(after(game, card), 1) else None
            assert endgame.result_within(seen, suit, 10) is result
        assert endgame.quickest_win(seen, list(cards)) in (wins or [None])
        if 0 < len(wins) < len(cards):
            mixed += 1
            assert expert.decide(seen).action in wins
    assert mixed >= 10


def test_a_likely_win_beats_the_longest_suit_also_where_no_win_can_be_forced():
    def beats_longest_suit(game):
        if game.result:
            return game.result.winners == (0,)
        moves = {move[1]: move for move in game.legal_moves()}
        held = Counter(card[1] for card in game.hands[1])
        if game.turn and game.step == "free":
            moves = {suit: move for suit, move in moves.items() if held[suit] == max(held.values())}
        return (all if game.turn else any)(beats_longest_suit(after(game, move)) for move in moves.values())

    unforced = 0
    for game in endgames(60):
        for card in {card[1]: card for card in game.legal_moves()}.values():
            found = endgame.likely_win(known(game), [action_of(card)]) is not None
            assert found == beats_longest_suit(after(game, card))
            unforced += found and not can_force_win(after(game, card), 0)
    assert unforced


@pytest.mark.parametrize("defender", ["random", "normal", "expert"])
def test_a_proved_win_is_carried_through_to_an_empty_hand(defender):
    game = position("CCCDDDDHHHSS", "CCCDDDHHHS", hand_turns=1)
    assert expert.decide(known(game)).forced_win
    seats = [bots.create("expert", 1), bots.create(defender, 1)]
    while game.result is None:
        game.play(seats[game.turn].choose(view_of(game), game.legal_moves()))
    assert (game.result.winners, game.result.reason) == ((0,), "out")


def test_the_expert_plays_for_the_limit_of_hand_turns():
    # Four cards against five with one turn to go: only a spade keeps the other from laying two.
    game = position("CCDHS", "CCDHH", hand_turns=59)
    assert bots.create("expert").choose(view_of(game), game.legal_moves())[1] == "S"


def test_the_expert_does_not_have_the_ring_emptied_while_an_empty_hand_would_win():
    game = position("CDHHS", "", "", ring="CCCCDDDDSSSS", empty_hand="wins")
    assert bots.create("expert").choose(view_of(game), game.legal_moves())[1] != "H"


def test_the_expert_lays_the_card_that_the_table_has_seen_before_a_secret_one():
    game = position("HH", "CD", "CD", top="H", step="start")
    view = view_of(game) | {"taken": [["3H"], [], []]}
    assert {bots.create("expert", seed).choose(view, game.legal_moves()) for seed in range(10)} == {"3H"}


def test_the_expert_hints_and_the_coach_need_neither_numpy_nor_numba():
    program = """
import sys
sys.modules["numpy"] = sys.modules["numba"] = None
from kortbord import bots, coach, skittunnan

game, expert = skittunnan.Game(2, seed=1, ring_hand=True), bots.create("expert")
while game.result is None:
    view, legal = game.view(game.turn).to_dict(), game.legal_moves()
    game.play(bots.hint(view, legal).move if game.turn else expert.choose(view, legal))
assert coach.review(game.record())["turns"]
"""
    subprocess.run([sys.executable, "-c", program], check=True)
