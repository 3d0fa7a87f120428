"""The rules of Skip-Bo."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, ClassVar, Literal, Self

from kortbord import core
from kortbord.core import Event, Json, Result, Shuffler, reading
from kortbord.core.game import Parts
from kortbord.core.match import MatchRules
from kortbord.core.options import Options
from kortbord.skipbo import lesson, match, refusals, setup
from kortbord.skipbo.cards import DECK, HAND_SIZE, HIGHEST, PILES, WILD, Seat
from kortbord.skipbo.moves import (
    FROM_HAND,
    FROM_PILES,
    HAND_DISCARDS,
    PASS,
    Move,
    parse,
    piles_that_fit,
)
from kortbord.skipbo.sampling import sample_position
from kortbord.skipbo.view import View, frozen, heights, seen_by_all

POINTS_FOR_WINNING = 25
POINTS_PER_CARD = 5


class Game(core.Game[Move, View]):
    """A game of Skip-Bo. The options are `stock` (one size, or one for each seat), `partners` and `stuck`."""

    name = "skipbo"
    title = "Skip-Bo"
    seat_counts = setup.SEAT_COUNTS
    match_rules: ClassVar[MatchRules] = match
    parts = Parts(
        bots="kortbord.bots.skipbo",
        advice="kortbord.bots.skipbo.advice",
        feats="kortbord.skipbo.feats",
        terminal="kortbord.terminal.skipbo",
        envs="kortbord.envs.skipbo",
        training="kortbord.training.skipbo",
    )
    view_type = View

    partners: bool
    stuck: str
    passes: int
    gatherings: int
    """Since a stock card was last built."""
    draw_pile: list[int]
    completed: list[int]
    build_piles: list[list[int]]
    seats: list[Seat]
    _names_stuck = True

    def __init__(self, players: int = 2, *, seed: int | None = None, first: int = 0, **options: Any) -> None:
        rules = self.resolve_options(players, options)
        self.players = int(players)
        self.partners, self.stuck = rules["partners"], rules["stuck"]
        self.turn = reading.whole_number(first, "first", 0, players - 1)
        self.passes = self.gatherings = 0
        self.shuffler = Shuffler(seed)
        self.draw_pile = self.shuffler.deal(DECK)
        sizes = rules["stock"] if isinstance(rules["stock"], list) else [rules["stock"]] * players
        self.seats = [Seat(self._deal_stock(size)) for size in sizes]
        self.build_piles = [[] for _ in range(PILES)]
        self.completed = []
        self._fill_hand()
        self._begin({"players": self.players, "first": self.turn, **rules})

    def _deal_stock(self, size: int) -> list[int]:
        self.draw_pile, dealt = self.draw_pile[:-size], self.draw_pile[-size:]
        return dealt[::-1]

    def _begin(self, options: Json) -> None:
        # These follow from the piles, and are kept to make `legal_moves` quick.
        self._fits = piles_that_fit(self.build_piles)
        self._list_sources()
        self._began = heights(self.build_piles)
        super()._begin(options)

    def _list_sources(self) -> None:
        """For each seat, the stocks and discard piles that it may build from, each with its moves."""
        piles = [(seat.stock, *seat.discards) for seat in self.seats]
        if self.partners:
            piles = [piles[one] + piles[other] for one, other in map(self.team, range(self.players))]
        self._sources = [list(zip(usable, FROM_PILES, strict=False)) for usable in piles]

    @classmethod
    def rule_options(cls, players: int) -> Options:
        return setup.rule_options(players)

    @classmethod
    def resolve_options(cls, players: int, options: Mapping[str, Any]) -> Json:
        return setup.resolve_options(players, options)

    @classmethod
    def lesson(cls) -> Json:
        return lesson.position()

    @classmethod
    def _sample(cls, view: Mapping[str, Any], seed: int | None) -> Self:
        game = cls.from_position(sample_position(view, Shuffler(seed).dice), seed)
        if "began" in view:
            game._began = tuple(reading.list_of(view["began"], "began", setup.read_height, PILES))
        return game

    def team(self, seat: int) -> tuple[int, ...]:
        """The seat itself, and then its partner, who sits opposite."""
        return (seat, (seat + self.players // 2) % self.players) if self.partners else (seat,)

    def legal_moves(self) -> list[Move]:
        if self.result is not None:
            return []
        fits = self._fits
        moves: list[Move] = []
        for pile, builds in self._sources[self.turn]:
            if pile and (targets := fits[pile[-1]]):
                moves.extend(builds[targets])
        discards: list[Move] = []
        previous = -1
        for card in self.seats[self.turn].hand:
            if card != previous:  # Equal cards lie side by side, and make the same moves.
                previous = card
                discards.extend(HAND_DISCARDS[card])
                if fits[card]:
                    moves.extend(FROM_HAND[card][fits[card]])
        return moves + (discards or [PASS])

    def play(self, move: str) -> None:
        if self.result is not None:
            raise self._game_over()
        chosen = move if type(move) is Move else parse(move)
        if chosen.kind == "discard":
            self._discard(chosen)
        elif chosen.kind == "build":
            self._build(chosen)
        else:
            self._pass()
        self.moves.append(chosen)

    def _partner(self) -> Seat:
        if not self.partners:
            raise refusals.no_partner()
        return self.seats[self.team(self.turn)[1]]

    def _find_card(self, move: Move) -> tuple[list[int], int]:
        """The pile or hand that the move takes from, and where in it the card lies."""
        seat = self._partner() if move.from_partner else self.seats[self.turn]
        if move.source == "hand":
            if move.card not in seat.hand:
                raise refusals.not_in_hand(move.card)
            return seat.hand, seat.hand.index(move.card)
        pile = seat.stock if move.source == "stock" else seat.discards[move.source_index]
        if not pile:
            raise refusals.empty_source(move.source)
        return pile, -1

    def _build(self, move: Move) -> None:
        source, index = self._find_card(move)
        build_pile = self.build_piles[move.target_index]
        needed = len(build_pile) + 1
        if source[index] not in (needed, WILD):
            raise refusals.pile_needs(needed)
        build_pile.append(source.pop(index))
        self.passes = 0
        if move.source == "stock":
            self.gatherings = 0
        if needed == HIGHEST:
            self.completed += build_pile
            build_pile.clear()
        this_pile = 1 << move.target_index
        self._fits[needed] -= this_pile
        self._fits[len(build_pile) + 1] += this_pile
        if move.source == "stock" and not source and self._team_stock(self.turn) == 0:
            self._finish("out")
        elif not self.seats[self.turn].hand:
            self._fill_hand()

    def _discard(self, move: Move) -> None:
        if move.source != "hand":
            raise refusals.discard_from(move.source)
        seat, card = self.seats[self.turn], move.card
        try:
            seat.hand.remove(card)
        except ValueError:
            raise refusals.not_in_hand(card) from None
        seat.discards[move.target_index].append(card)
        self.passes = 0
        self._next_turn()

    def _pass(self) -> None:
        if self.seats[self.turn].hand:
            raise refusals.must_discard()
        self.passes += 1
        if self.passes == self.players:
            if self.stuck == "ends" or self.gatherings == setup.MOST_GATHERINGS:
                self._finish("blocked")
                return
            self._gather()
        self._next_turn()

    def _next_turn(self) -> None:
        self.turn = (self.turn + 1) % self.players
        self._began = heights(self.build_piles)
        self._fill_hand()

    def _gather(self) -> None:
        """Shuffles every build pile and discard pile into a new draw pile."""
        piles = [*self.build_piles, *(pile for seat in self.seats for pile in seat.discards)]
        self.draw_pile = self.shuffler.reshuffle([*self.draw_pile, *chain(*piles)])
        for pile in piles:
            pile.clear()
        self._fits = piles_that_fit(self.build_piles)
        self.passes = 0
        self.gatherings += 1

    def _fill_hand(self) -> None:
        """Draws up to five cards, or as many as there are."""
        hand = self.seats[self.turn].hand
        while len(hand) < HAND_SIZE:
            if not self.draw_pile:
                if not self.completed:
                    break
                self.draw_pile = self.shuffler.reshuffle(self.completed)
                self.completed = []
            hand.append(self.draw_pile.pop())
        hand.sort()

    def _team_stock(self, seat: int) -> int:
        return sum(len(self.seats[member].stock) for member in self.team(seat))

    def _finish(self, reason: Literal["out", "blocked"]) -> None:
        """The smallest stock wins, whether it is empty or the game is blocked."""
        left = [self._team_stock(seat) for seat in range(self.players)]
        winners = tuple(seat for seat, cards in enumerate(left) if cards == min(left))
        unbuilt = sum(len(seat.stock) for number, seat in enumerate(self.seats) if number not in winners)
        points = POINTS_FOR_WINNING + POINTS_PER_CARD * unbuilt
        scores = tuple(points if seat in winners else 0 for seat in range(self.players))
        self.result = Result(winners, reason, scores)

    def narrate(self, move: str) -> Event:
        before = self.view(None)
        shuffles = len(self.shuffler.outcomes)
        self.play(move)
        made, seat = self.moves[-1], before.turn

        card: int | None = None
        owner = before.seats[self.team(seat)[made.from_partner]]
        if made.source == "hand":
            card = made.card
        elif made.source == "stock":
            card = owner.stock_top
        elif made.source == "discard":
            card = owner.discards[made.source_index][-1]

        in_hands = sum(other.hand for other in before.seats) - (made.source == "hand")
        drew = sum(len(other.hand) for other in self.seats) - in_hands
        details = {"drew": drew, "reshuffled": len(self.shuffler.outcomes) > shuffles}
        if made.kind == "build":
            details["number"] = len(before.build[made.target_index]) + 1
        if self.gatherings > before.gatherings:
            details["gathered"] = True
        revealed = drew > 0 or (made.source == "stock" and owner.stock > 1)
        ends_turn = made.kind != "build" or self.result is not None
        return Event(seat, str(made), made.kind, card, ends_turn, revealed, details)

    def view(self, seat: int | None) -> View:
        seat = self._check_viewer(seat)
        return View(
            seat,
            self.partners,
            self.turn,
            self.passes,
            () if seat is None else tuple(self.seats[seat].hand),
            len(self.draw_pile),
            tuple(self.completed),
            frozen(self.build_piles),
            tuple(map(seen_by_all, self.seats)),
            self.stuck,
            self.gatherings,
            self._began,
        )

    def record(self) -> Json:
        record = super().record()
        if not self._names_stuck:  # A record from before the option is saved again as it was read.
            del record["options"]["stuck"], record["start"]["rules"]["stuck"]
        return record

    def cards_left(self) -> list[int]:
        return [len(seat.stock) for seat in self.seats]

    def _describe(self) -> Json:
        return {
            **setup.describe_rules(self.partners, self.stuck, self.gatherings),
            "turn": self.turn,
            "passes": self.passes,
            "draw": self.draw_pile[:],
            "completed": self.completed[:],
            "build": [pile[:] for pile in self.build_piles],
            "seats": [
                {
                    "stock": seat.stock[:],
                    "hand": seat.hand[:],
                    "discards": [pile[:] for pile in seat.discards],
                }
                for seat in self.seats
            ],
        }

    def _lay_out(self, position: Mapping[str, Any]) -> Json:
        reading.fields(position, "position", "turn", "draw", "completed", "build", "seats")
        self.seats = reading.list_of(position["seats"], "seats", setup.read_seat)
        self.players = len(self.seats)
        named = reading.fields(position.get("rules", {}), "rules")
        rules = self.resolve_options(self.players, {"stuck": setup.STUCK_IF_UNNAMED, **named})
        self.partners, self.stuck, self._names_stuck = rules["partners"], rules["stuck"], "stuck" in named
        most = setup.MOST_GATHERINGS if self.stuck == "gather" else 0
        self.gatherings = reading.whole_number(position.get("gatherings", 0), "gatherings", 0, most)
        self.turn = reading.whole_number(position["turn"], "turn", 0, self.players - 1)
        self.passes = reading.whole_number(position.get("passes", 0), "passes", 0, self.players - 1)
        self.draw_pile = setup.read_pile(position["draw"], "draw")
        self.completed = setup.read_pile(position["completed"], "completed")
        self.build_piles = reading.list_of(position["build"], "build", setup.read_build_pile, PILES)
        held = (chain(seat.stock, seat.hand, *seat.discards) for seat in self.seats)
        reading.check_deck(chain(self.draw_pile, self.completed, *self.build_piles, *held), DECK)
        if any(self._team_stock(seat) == 0 for seat in range(self.players)):
            raise reading.already_over()
        return {"players": self.players, "first": self.turn, "partners": self.partners, "stuck": self.stuck}

    def _own_piles(self) -> None:
        self.draw_pile = self.draw_pile[:]
        self.completed = self.completed[:]
        self.build_piles = [pile[:] for pile in self.build_piles]
        self.seats = [seat.copy() for seat in self.seats]
        self._fits = self._fits[:]
        self._list_sources()
