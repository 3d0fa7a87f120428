"""The rules of Skittunnan."""

from bisect import insort
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar, Literal, Self

from kortbord import core
from kortbord.core import BadValue, Event, Json, Result, Shuffler, reading, tr
from kortbord.core.game import Parts
from kortbord.core.match import MatchRules
from kortbord.core.options import Options
from kortbord.skittunnan import lesson, match, refusals, setup
from kortbord.skittunnan.cards import DECK, DECK_ORDER, RING_PLACES, SAME_SUIT, suit_of
from kortbord.skittunnan.moves import LAYS, PICKS, TAKE, Move, parse
from kortbord.skittunnan.sampling import sample_position
from kortbord.skittunnan.setup import Rules, Step
from kortbord.skittunnan.view import View

HAND_TURNS_PER_SEAT = 30
_deck_order = DECK_ORDER.__getitem__


class Game(core.Game[Move, View]):
    """A game of Skittunnan. The options are `direct_hit`, `empty_hand` and `ring_hand`."""

    name = "skittunnan"
    title = "Skittunnan"
    seat_counts = setup.SEAT_COUNTS
    match_rules: ClassVar[MatchRules] = match
    parts = Parts(
        bots="kortbord.bots.skittunnan",
        advice="kortbord.bots.skittunnan.advice",
        feats="kortbord.skittunnan.feats",
        terminal="kortbord.terminal.skittunnan",
        envs="kortbord.envs.skittunnan",
        training="kortbord.training.skittunnan",
    )
    view_type = View

    rules: Rules
    step: Step
    hand_turns: int
    ring: dict[int, str]
    """The places that still have a card, ascending."""
    centre: list[str]
    hands: list[list[str]]
    """Each kept in deck order."""

    def __init__(self, players: int = 2, *, seed: int | None = None, first: int = 0, **options: Any) -> None:
        self.rules = Rules(**self.resolve_options(players, options))
        self.players = int(players)
        self.turn = reading.whole_number(first, "first", 0, players - 1)
        self.step = "start"
        self.hand_turns = 0
        self.shuffler = Shuffler(seed)
        cards = self.shuffler.deal(DECK)
        self.centre = [cards.pop()]
        self.ring = dict(enumerate(cards, start=1))
        self.hands = [[] for _ in range(players)]
        self._begin(self._implied_options())

    def _begin(self, options: Json) -> None:
        # What the table has seen is memory, not part of a position.
        self._taken: list[tuple[str, ...]] = [()] * self.players
        self._lacks = [""] * self.players
        self._picks = {place: PICKS[place] for place in self.ring}
        super()._begin(options)

    @classmethod
    def rule_options(cls, players: int) -> Options:
        return setup.rule_options(players)

    @classmethod
    def lesson(cls) -> Json:
        return lesson.position()

    @classmethod
    def _sample(cls, view: Mapping[str, Any], seed: int | None) -> Self:
        game = cls.from_position(sample_position(view, Shuffler(seed).dice), seed)
        seen = View.from_dict({**game.view(None).to_dict(), **view})
        game._taken, game._lacks = list(seen.taken), list(seen.lacks)
        return game

    @property
    def last_hand_turn(self) -> int:
        return HAND_TURNS_PER_SEAT * self.players

    def _matching_lays(self) -> list[Move]:
        same_suit = SAME_SUIT[self.centre[-1]]
        return [LAYS[card] for card in self.hands[self.turn] if card in same_suit]

    def _can_follow(self) -> bool:
        return not SAME_SUIT[self.centre[-1]].isdisjoint(self.hands[self.turn])

    def legal_moves(self) -> list[Move]:
        if self.result is not None:
            return []
        if self.step == "free" or not self.centre:
            return [LAYS[card] for card in self.hands[self.turn]]
        if not self.ring:
            return self._matching_lays() or [TAKE]
        if self.step == "start" and self.rules.ring_hand:
            return [*self._matching_lays(), *self._picks.values()]
        return [*self._picks.values()]

    def play(self, move: str) -> None:
        if self.result is not None:
            raise self._game_over()
        chosen = move if type(move) is Move else parse(move)
        if chosen.kind == "pick":
            self._pick(chosen.place)
        elif chosen.kind == "lay":
            self._lay(chosen.card)
        else:
            self._take_up()
        self.moves.append(chosen)

    def _pick(self, place: int) -> None:
        if self.step == "free":
            raise refusals.must_lay()
        if place not in self.ring:
            raise refusals.place_is_empty() if self.ring else refusals.ring_is_empty()
        card = self.ring.pop(place)
        del self._picks[place]
        if self.step == "extra":
            self.centre.append(card)
            self._end_turn()
        elif card in SAME_SUIT[self.centre[-1]]:
            self._hit(card)
        else:
            self._add_to_hand(card)
            if self.ring:
                self.step = "missed"
            else:
                self._end_turn()

    def _hit(self, card: str) -> None:
        self.centre.append(card)
        direct_hit = self.step == "start"
        if not direct_hit:
            self.step = "free"
        elif not self.ring:
            self._end_turn()
        elif self.hands[self.turn] and self.rules.direct_hit == "hand":
            self.step = "free"
        else:
            self.step = "extra"

    def _lay(self, card: str) -> None:
        hand = self.hands[self.turn]
        free = self.step == "free" or not self.centre
        if not free and self.ring and not (self.step == "start" and self.rules.ring_hand):
            raise refusals.must_pick()
        if card not in hand:
            raise refusals.not_in_hand()
        if not free and card not in SAME_SUIT[self.centre[-1]]:
            suit = suit_of(self.centre[-1])
            raise (refusals.wrong_suit(suit) if self.ring or self._can_follow() else refusals.must_take(suit))

        if self.step == "start" and not self.ring:
            self.hand_turns += 1
        hand.remove(card)
        self.centre.append(card)
        if card in self._taken[self.turn]:
            self._taken[self.turn] = tuple(other for other in self._taken[self.turn] if other != card)
        if free or not (hand or self.ring):
            self._end_turn()
        else:
            self.step = "free" if hand else "extra"

    def _take_up(self) -> None:
        if self.step == "free" or not self.centre:
            raise refusals.must_lay()
        if self.ring:
            raise refusals.must_pick()
        suit = suit_of(self.centre[-1])
        if self._can_follow():
            raise refusals.must_follow(suit)
        self.hand_turns += 1
        card = self.centre.pop()
        self._add_to_hand(card)
        self._taken[self.turn] += (card,)
        if suit not in self._lacks[self.turn]:
            self._lacks[self.turn] += suit
        self._end_turn()

    def _add_to_hand(self, card: str) -> None:
        insort(self.hands[self.turn], card, key=_deck_order)

    def _end_turn(self) -> None:
        self.step = "start"
        if not self.ring and not all(self.hands):
            clockwise = self.players if self.rules.empty_hand == "wins" else 1
            for offset in range(clockwise):
                seat = (self.turn + offset) % self.players
                if not self.hands[seat]:
                    return self._finish([seat], "out")
        if self.hand_turns >= HAND_TURNS_PER_SEAT * self.players:
            left = self.cards_left()
            return self._finish([seat for seat, n in enumerate(left) if n == min(left)], "blocked")
        self.turn = (self.turn + 1) % self.players
        if not self.centre and not self.hands[self.turn]:
            self._finish([self.turn], "out")
        return None

    def _finish(self, winners: Sequence[int], reason: Literal["out", "blocked"]) -> None:
        metres = tuple(0 if seat in winners else len(hand) for seat, hand in enumerate(self.hands))
        self.result = Result(tuple(winners), reason, metres)

    def narrate(self, move: str) -> Event:
        seat, step, centre = self.turn, self.step, self.centre[:]
        self.play(move)
        made = self.moves[-1]
        kind: str = made.kind
        card: str | None = centre[-1] if made.kind == "take" else self.centre[-1]
        if made.kind == "pick":
            if len(self.centre) == len(centre):
                kind, card = "miss", None
            else:
                kind = {"start": "direct_hit", "missed": "hit", "extra": "extra"}[step]
        picked = made.kind == "pick"
        return Event(
            seat,
            str(made),
            kind,
            card,
            self.step == "start",
            picked,
            {"ring_emptied": picked and not self.ring},
        )

    def view(self, seat: int | None) -> View:
        seat = self._check_viewer(seat)
        return View(
            seat,
            self.rules,
            self.turn,
            self.step,
            self.hand_turns,
            tuple(self.ring),
            tuple(self.centre),
            () if seat is None else tuple(self.hands[seat]),
            tuple(map(len, self.hands)),
            tuple(self._taken),
            tuple(self._lacks),
        )

    def cards_left(self) -> list[int]:
        return [len(hand) for hand in self.hands]

    def _describe(self) -> Json:
        return {
            "rules": self.rules._asdict(),
            "turn": self.turn,
            "step": self.step,
            "hand_turns": self.hand_turns,
            "ring": list(map(self.ring.get, PICKS)),
            "centre": self.centre[:],
            "hands": [hand[:] for hand in self.hands],
        }

    def _lay_out(self, position: Mapping[str, Any]) -> Json:
        reading.fields(position, "position", "turn", "ring", "centre", "hands")
        self.hands = reading.list_of(position["hands"], "hands", setup.read_hand)
        self.players = len(self.hands)
        self.rules = Rules(**self.resolve_options(self.players, position.get("rules", {})))
        self.turn = reading.whole_number(position["turn"], "turn", 0, self.players - 1)
        self.step = reading.one_of(position.get("step", "start"), "step", setup.STEPS)
        self.hand_turns = reading.whole_number(
            position.get("hand_turns", 0), "hand_turns", 0, self.last_hand_turn
        )
        places = reading.list_of(position["ring"], "ring", setup.read_ring_place, RING_PLACES)
        self.ring = {place: card for place, card in enumerate(places, start=1) if card}
        self.centre = reading.list_of(position["centre"], "centre", setup.read_card)
        reading.check_deck(chain(self.ring.values(), self.centre, *self.hands), DECK)
        self._check_moment()
        return self._implied_options()

    def _check_moment(self) -> None:
        """The step, the count of hand turns and the cards must tell the same story."""
        hand = self.hands[self.turn]
        if not self.centre and (self.ring or self.step != "start"):
            raise BadValue(
                "centre",
                tr("can be empty only as a hand turn starts"),
            )
        if self.ring and self.hand_turns:
            raise BadValue("hand_turns", tr("must be 0 while the ring has cards"))
        if self.step in ("missed", "extra") and not self.ring:
            raise BadValue("step", tr("{step} needs a card in the ring", step=repr(self.step)))
        if self.step in ("missed", "free") and not hand:
            raise BadValue("step", tr("{step} needs a card in the hand", step=repr(self.step)))
        if self.step == "start" and not self.ring:
            somebody_is_out = (
                not all(self.hands) if self.rules.empty_hand == "wins" else not (hand or self.centre)
            )
            if somebody_is_out or self.hand_turns == self.last_hand_turn:
                raise reading.already_over()

    def _implied_options(self) -> Json:
        return {"players": self.players, "first": self.turn, **self.rules._asdict()}

    def _own_piles(self) -> None:
        self.ring = dict(self.ring)
        self._picks = dict(self._picks)
        self.centre = self.centre[:]
        self.hands = [hand[:] for hand in self.hands]
        self._taken = self._taken[:]
        self._lacks = self._lacks[:]
