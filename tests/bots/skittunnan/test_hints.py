"""Every sentence that a hint or the coach can say, checked against the real cards and the readable rules."""

import random
import re
from collections import Counter

import pytest

from kortbord import bots
from kortbord.bots.judging import numbered_names
from kortbord.bots.skittunnan import expert
from kortbord.bots.skittunnan.knowledge import PICK, action_of
from kortbord.bots.skittunnan.reasons import reasons_for, reasons_to_prefer
from kortbord.bots.skittunnan.sentences import HINTS, LESSONS, say
from kortbord.core import Text, verbatim
from tests.bots.skittunnan.tables import (
    OPTIONS,
    after,
    can_force_win,
    contract_view,
    endgames,
    known,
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


def one_a_suit(moves):
    return list({action_of(move): move for move in moves}.values())


def wins_soon(game, seat, turns=expert.WARY_TURNS):
    if game.result or (game.step == "start" and not turns):
        return bool(game.result) and game.result.winners == (seat,)
    turns -= game.step == "start"
    lines = (wins_soon(after(game, move), seat, turns) for move in one_a_suit(game.legal_moves()))
    return any(lines) if game.turn == seat else all(lines)


def loses_soon(game, move):
    return wins_soon(after(game, move), 1 - game.turn)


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
    "no_misses": lambda game, move, *_: gets_no_card(game, move),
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
    "others_lose": lambda game, move, suit, _: all(
        loses_soon(game, card) == (card[1] != suit) for card in one_a_suit(game.legal_moves())
    ),
    "next_has_one": lambda game, move, suit, _: (
        [card[1] for card in after(game, move).legal_moves()] == [suit]
    ),
    "spare": lambda game, _, suit, numbers: count(game.hands[game.turn], suit) == numbers[0] > 1,
}


def spread(game, move):
    return sum(count(after(game, move).hands[game.turn], suit) ** 2 for suit in "CDHS")


# These take the game, the better move, the one played, and the suits in the order that the sentence has.
COMPARISONS = {
    "lost_by_force": lambda game, good, bad, other: (
        other == bad[1] and loses_soon(game, bad) and not loses_soon(game, good)
    ),
    "keeps_suit": lambda game, good, bad, other: (
        [count(after(game, move).hands[game.turn], other) for move in (good, bad)] == [1, 0]
    ),
    "gives_suit": lambda game, _, bad, other: other == bad[1] and not count(following(game), other),
    "rarer": lambda game, good, _, suit, other: (
        suit == good[1] and count(seen_by_mover(game), suit) > count(seen_by_mover(game), other)
    ),
    "next_has_fewer": lambda game, good, _, suit, other: (
        suit == good[1] and count(following(game), suit) < count(following(game), other)
    ),
    "longer": lambda game, good, bad: spread(game, good) < spread(game, bad),
}
SUIT_WORDS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}
SUIT_WORDS |= {"kløver": "C", "ruter": "D", "hjerter": "H", "spar": "S"}
NAMES = [verbatim("Ola")] * 10


def named_suits(sentence):
    words = re.findall(rf"\b({'|'.join(SUIT_WORDS)})s?\b", sentence)
    return [SUIT_WORDS[word] for word in dict.fromkeys(words)]


def holds(code, sentence, game, move):
    (suit,) = named_suits(sentence) or [None]
    return CLAIMS[code](game, move, suit, list(map(int, re.findall(r"\d+", sentence))))


def many_moments():
    for seed in range(48):
        yield from moments([2, 3, 4, 2, 7, 3][seed % 6], seed, "casual", **OPTIONS[seed // 6])
    yield position("CD", "CD", hand_turns=60)


def test_every_certain_claim_of_a_hint_is_true_in_both_languages_and_a_probable_one_mostly():
    rng, said, lacked = random.Random(0), Counter(), 0
    for game in many_moments():
        seen, move = known(game, rng.choice([view_of, contract_view])), rng.choice(game.legal_moves())
        for code in reasons_for(seen, action_of(move)):
            said[code] += 1
            lacked += code == "next_may_lack" and not count(following(game), move[1])
            for sentence in say(HINTS[code], seen, NAMES, action_of(move)).to_dict().values():
                assert "{" not in sentence
                assert code not in CLAIMS or holds(code, sentence, game, move), sentence
    assert set(said) == {*CLAIMS, "next_may_lack", "best_chance"} == set(HINTS) - {"forced_win"}
    assert lacked > 0.5 * said["next_may_lack"]


def test_every_claim_of_a_lesson_is_true_of_the_better_move_alone():
    rng, said, lacked = random.Random(0), Counter(), Counter()
    for game in many_moments():
        seen, moves = known(game), one_a_suit(game.legal_moves())
        if len(moves) < 2 or seen.ends_with_this_card:
            continue
        good, bad = rng.sample(moves, 2)
        for code in reasons_to_prefer(seen, action_of(good), action_of(bad)):
            said[code] += 1
            assert code not in reasons_for(seen, action_of(bad))
            if code in ("likelier_to_lack", "next_may_lack"):
                lacked.update(card is good for card in (good, bad) if not count(following(game), card[1]))
            for sentence in (
                say(LESSONS[code], seen, NAMES, action_of(good), action_of(bad)).to_dict().values()
            ):
                assert "{" not in sentence
                assert code not in CLAIMS or holds(code, sentence, game, good), sentence
                assert code not in COMPARISONS or COMPARISONS[code](game, good, bad, *named_suits(sentence))
    assert set(said) == set(LESSONS) - {"forced_win"}
    assert set(said) - {*CLAIMS, *COMPARISONS} == {"likelier_to_lack", "next_may_lack", "wins_more"}
    assert lacked[True] > 2 * lacked[False]


def test_a_promised_win_can_be_forced():
    promised = 0
    for game in endgames(40):
        action, forced_win = expert.decide(known(game))
        if "forced_win" in reasons_for(known(game), action, forced_win):
            promised += 1
            assert can_force_win(after(game, bots.hint(view_of(game), game.legal_moves()).move), 0)
    assert promised >= 10


@pytest.mark.parametrize("players", [2, 4])
def test_a_hint_is_the_experts_move_in_one_sentence_and_the_same_when_asked_again(players):
    for game in moments(players, 3, ring_hand=True):
        view, legal = view_of(game), game.legal_moves()
        hint = bots.hint(view, legal)
        assert hint == bots.hint(view, legal, numbered_names(players))
        assert hint.move in legal
        assert action_of(hint.move) == expert.decide(known(game)).action
        assert (action_of(hint.move) == PICK) == (hint.code in ("pick", "extra", "keep_cards"))
        assert all(re.fullmatch(r"[A-Z][^.!{}]+[.!]", sentence) for sentence in hint.text.to_dict().values())


def test_a_name_is_only_text_in_a_hint():
    game = position("CCDHS", "CCDHH", hand_turns=59)
    hint = bots.hint(view_of(game), game.legal_moves(), [Text("You", "Du"), Text("{card} Fox", "{0} Rev")])
    assert hint.text == Text(
        "{card} Fox has no spades, and must take up the card that you lay.",
        "{0} Rev har ingen spar og må ta opp kortet du legger.",
    )
