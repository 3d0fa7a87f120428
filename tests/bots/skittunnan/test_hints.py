"""Every sentence that a hint or the coach can say, checked against the real cards and the readable rules."""

import random
import re
from collections import Counter

import pytest

from kortbord import bots
from kortbord.bots.judging import numbered_names
from kortbord.bots.skittunnan import reasons, sentences
from kortbord.bots.skittunnan.expert import deals, endgame
from kortbord.bots.skittunnan.knowledge import suit_index
from kortbord.core import Text
from tests.bots.skittunnan.tables import (
    OPTIONS,
    after,
    can_force_win,
    contract_view,
    endgames,
    moments,
    position,
    view_of,
)


def count(cards, suit):
    return sum(card[1] == suit for card in cards)


def following(game):
    return game.hands[(game.turn + 1) % game.players]


def seen_by_mover(game):
    return game.centre + game.hands[game.turn]


def picks_up_the_whole_ring(game):
    seat, cards = game.turn, len(game.hands[game.turn]) + len(game.ring)
    while game.turn == seat and game.result is None:
        assert {move.kind for move in game.legal_moves()} == {"pick"}
        game.play(game.legal_moves()[0])
    return len(game.hands[seat]) == cards


def gets_no_card(game, move):
    seat, held, game = game.turn, set(game.hands[game.turn]), after(game, move)
    game.play(game.legal_moves()[0])
    return game.step == "start" and set(game.hands[seat]) < held


def looks_for_the_suit(game, move, suit):
    hit = len(after(game, move).centre) > len(game.centre)
    return hit == (game.ring[move.place][1] == suit)


# Each takes the game, the move, the suit that the sentence names and the numbers in it.
CLAIMS = {
    "pick": lambda game, move, suit, _: looks_for_the_suit(game, move, suit),
    "extra": lambda game, move, *_: after(game, move).centre[-1] == game.ring[move.place],
    "take": lambda game, _, suit, __: (
        not count(game.hands[game.turn], suit) and game.legal_moves() == ["take"]
    ),
    "follow": lambda game, _, suit, __: (
        {card[1] for card in [*game.legal_moves(), game.centre[-1]]} == {suit}
    ),
    "keep_cards": lambda game, move, suit, _: count(after(game, move).hands[game.turn], suit) > 0,
    "no_misses": lambda game, move, suit, _: move[1] == suit and gets_no_card(game, move),
    "last_card": lambda game, move, *_: after(game, move).result.winners == (game.turn,),
    "game_ends": lambda game, *_: (
        len({after(game, card).result for card in game.legal_moves()} - {None}) == 1
    ),
    "one_suit": lambda game, _, suit, __: {card[1] for card in game.hands[game.turn]} == {suit},
    "suit_gone": lambda game, move, suit, _: move[1] == suit and picks_up_the_whole_ring(after(game, move)),
    "suit_scarce": lambda game, _, suit, numbers: (
        count(game.ring.values(), suit) <= numbers[0] < numbers[1] / 2 and numbers[1] == len(game.ring)
    ),
    "next_lacks": lambda game, move, suit, _: move[1] == suit and after(game, move).legal_moves() == ["take"],
    "next_has_one": lambda game, move, suit, _: (
        [card[1] for card in after(game, move).legal_moves()] == [suit]
    ),
    "spare": lambda game, _, suit, numbers: count(game.hands[game.turn], suit) == numbers[0] > 1,
}
SUIT_WORDS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}
SUIT_WORDS |= {"kløver": "C", "ruter": "D", "hjerter": "H", "spar": "S"}


def named_suits(sentence):
    words = re.findall(rf"\b({'|'.join(SUIT_WORDS)})s?\b", sentence)
    return [SUIT_WORDS[word] for word in dict.fromkeys(words)]


def many_moments():
    for seed in range(48):
        yield from moments([2, 3, 4, 2, 7, 3][seed % 6], seed, "normal", **OPTIONS[seed // 6])


def test_every_certain_claim_is_true_in_both_languages_and_a_probable_one_mostly():
    rng, said, lacked = random.Random(0), Counter(), 0
    for game in many_moments():
        view, move = rng.choice([view_of, contract_view])(game), rng.choice(game.legal_moves())
        for code in reasons.reasons(view, move, ()):
            said[code] += 1
            lacked += code == "next_may_lack" and not count(following(game), move[1])
            if code in CLAIMS:
                for sentence in sentences.say(code, view, move, [Text("Ola", "Ola")] * game.players):
                    numbers = list(map(int, re.findall(r"\d+", sentence)))
                    (suit,) = named_suits(sentence) or [None]
                    assert CLAIMS[code](game, move, suit, numbers), sentence
    assert set(said) == {*CLAIMS, "next_may_lack", "best_chance"}
    assert lacked > 0.6 * said["next_may_lack"]


# The same for the coach's comparisons: the game, and the two suits in the order that the sentence names them.
COMPARISONS = {
    "gives_suit": lambda game, other: not count(following(game), other),
    "rarer": lambda game, suit, other: count(seen_by_mover(game), suit) > count(seen_by_mover(game), other),
    "next_has_fewer": lambda game, suit, other: count(following(game), suit) < count(following(game), other),
    "longer": lambda game, suit, other: (
        count(game.hands[game.turn], suit) > count(game.hands[game.turn], other)
    ),
}


def test_every_comparison_of_two_suits_is_true_in_both_languages():
    rng, said, lacked = random.Random(0), Counter(), Counter()
    for game in many_moments():
        view, cards = view_of(game), {card[1]: card for card in game.hands[game.turn]}
        if not reasons.lays_freely(view) or len(cards) < 2:
            continue
        better, played = rng.sample(list(cards.values()), 2)
        for code in reasons.contrasts(view, better, played, ()):
            said[code] += 1
            assert code not in reasons.reasons(view, played, ())
            if code == "likelier_to_lack":
                lacked.update(
                    card is better for card in (better, played) if not count(following(game), card[1])
                )
            if code in COMPARISONS:
                for sentence in sentences.say(code, view, better, numbered_names(game.players), played):
                    assert COMPARISONS[code](game, *named_suits(sentence)), sentence
    assert set(said) > set(COMPARISONS)
    assert lacked[True] > 2 * lacked[False]


def test_a_promised_win_can_be_forced():
    promised = 0
    for game in endgames(25):
        view, legal = view_of(game), game.legal_moves()
        wins = endgame.forced_wins(deals.lay_out(view)[0], sorted(set(map(suit_index, legal))))
        for card in {card[1]: card for card in legal}.values():
            if "forced_win" in reasons.reasons(view, card, wins):
                promised += 1
                assert can_force_win(after(game, card), 0)
    assert promised >= 10


@pytest.mark.parametrize("players", [2, 4])
def test_a_hint_is_the_experts_move_in_one_sentence_and_the_same_when_asked_again(players):
    expert = bots.create("expert", 1)
    for game in moments(players, 3, ring_hand=True):
        view, legal = view_of(game), game.legal_moves()
        hint = bots.hint(view, legal)
        move = expert.choose(view, legal)
        assert hint == bots.hint(view, legal, numbered_names(players))
        assert hint.move in legal
        assert hint.move[1] == move[1] or hint.move[0] == move[0] == "r"
        assert all(re.fullmatch(r"[A-Z][^.!{}]+[.!]", sentence) for sentence in hint.text)


def test_a_name_is_only_text_in_a_hint():
    game = position("CCDHS", "CCDHH", hand_turns=59)
    hint = bots.hint(view_of(game), game.legal_moves(), [Text("You", "Du"), Text("{suit} Fox", "{0} Rev")])
    assert hint.text == Text(
        "{suit} Fox has no spades, and must take up your spade.",
        "{0} Rev har ingen spar og må ta opp kortet du legger.",
    )
