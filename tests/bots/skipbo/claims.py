"""What each sentence claims, checked by playing the moves under the readable rules."""

from kortbord.skipbo import WILD
from tests.bots.skipbo.tables import played


def needs(game):
    return [len(pile) + 1 for pile in game.build_piles]


def gap(game, card):
    return min((card - need) % 12 for need in needs(game))


class Tried:
    """Some moves, made on a copy of the game."""

    def __init__(self, game, moves):
        self.before, self.seat, self.moves = game, game.turn, moves
        self.after = game.copy()
        self.events = [self.after.narrate(move) for move in moves]
        self.last, self.made = self.events[-1], self.after.moves[-1]
        self.mine = game.seats[self.seat]
        self.kept = list(self.mine.hand)
        for move in self.after.moves[-len(moves) :]:
            if move.source == "hand":
                self.kept.remove(move.card)

    def team(self):
        return [self.after.seats[seat] for seat in self.after.team(self.seat)]

    def owner(self):
        return self.team()[self.made.from_partner]

    def source_pile(self):
        assert self.made.source == "discard"
        return self.owner().discards[self.made.source_index]

    def covered(self):
        pile = self.team()[0].discards[self.made.target_index]
        return pile[-2] if self.made.kind == "discard" and len(pile) > 1 else None

    def builds_stock(self, partners=None):
        return self.made.source == "stock" and partners in (None, self.made.from_partner)

    def wins(self):
        return self.after.result is not None and self.seat in self.after.result.winners

    def drew(self):
        return self.last.details["drew"] > 0

    def drew_new_hand(self):
        return not self.kept and self.last.kind == "build" and self.drew()

    def empty_piles(self):
        return self.team()[0].discards.count([])

    def wilds(self):
        return sum(e.card == WILD and e.kind == "build" and "s" not in e.move for e in self.events)

    def in_piles(self):
        return sum(len(pile) for seat in self.team() for pile in seat.discards) - (
            self.made.kind == "discard"
        )

    def is_rivals(self, reason, card=None):
        next_team = self.before.team((self.seat + 1) % self.before.players)
        return reason.seat in next_team and self.before.seats[reason.seat].stock[-1] == (card or reason.card)


def _stock_fits(game, partners):
    return any(move.source == "stock" and move.from_partner == partners for move in game.legal_moves())


def _frees(partners):
    return lambda one, plan, r: not _stock_fits(one.before, partners) and _stock_fits(one.after, partners)


def _towards(partners):
    return lambda one, plan, r: not _stock_fits(one.before, partners) and plan.builds_stock(partners)


def _keeps_out(tried, reason):
    return tried.is_rivals(reason) and gap(tried.before, reason.card) == 0 < gap(tried.after, reason.card)


def _shuts_out(tried, card):
    """The next seat cannot get to that card with its discards alone."""
    game = tried.after
    piles = [
        pile[:] for seat in game.team((tried.seat + 1) % game.players) for pile in game.seats[seat].discards
    ]

    def reaches(need):
        for pile in piles if need != card else ():
            if pile and pile[-1] in (need, WILD):
                top = pile.pop()
                if reaches(need % 12 + 1):
                    return True
                pile.append(top)
        return need == card

    return not any(map(reaches, needs(game)))


def _keeps_away(good, bad, reason):
    further = gap(bad.after, reason.card) < gap(good.after, reason.card)
    return good.is_rivals(reason) and good.last.ends_turn and further and _shuts_out(good, reason.card)


def stock_builds(game):
    return [Tried(game, [move]) for move in game.legal_moves() if move.source == "stock"]


def reaches_stock(game, with_wilds):
    """By a run on one build pile, with the cards in sight."""

    def run(now, pile, lap):
        for move in now.legal_moves():
            if move.kind == "build" and move.target_index == pile:
                built = Tried(now, [move])
                if move.source == "stock":
                    return True
                if lap and (with_wilds or built.last.card != WILD):
                    built.after.seats[game.turn].hand[:] = built.kept
                    if run(built.after, pile, lap - 1):
                        return True
        return False

    return any(run(game, pile, 11) for pile in range(4))


def _only_wilds_fit(game):
    return {built.last.card for built in stock_builds(game)} == {WILD}


def _stock_would_help(plan, reason, within):
    gaps = [gap(built.after, reason.card) for built in stock_builds(plan.before)]
    return plan.is_rivals(reason) and within >= max(gaps) < gap(plan.after, reason.card)


def _can_draw(tried):
    return bool(tried.before.draw_pile or tried.before.completed or tried.after.completed or tried.drew())


def _holds_back(one, plan, reason):
    theirs = reason.card % 12 + 1
    builds = [move for move in one.before.legal_moves() if move.kind == "build"]
    opens = any(
        Tried(one.before, [move]).last.card == reason.card and gap(played(one.before, [move]), theirs) == 0
        for move in builds
    )
    return one.is_rivals(reason, theirs) and opens and _shuts_out(one, theirs)


def _nearer(tried, than, reason):
    return tried.mine.stock[-1] == reason.card and gap(tried.after, reason.card) < gap(than, reason.card)


def _has_spare(one, plan, reason):
    tops = [pile[-1] for seat in one.team() for pile in seat.discards if pile]
    return one.covered() == reason.card and reason.card in one.kept + tops


HINT_CLAIMS = {
    "wins": lambda one, plan, r: one.wins(),
    "stock": lambda one, plan, r: one.builds_stock(partners=False),
    "partners_stock": lambda one, plan, r: one.builds_stock(partners=True),
    "frees_stock": _frees(partners=False),
    "frees_partners_stock": _frees(partners=True),
    "towards_stock": _towards(partners=False),
    "towards_partners_stock": _towards(partners=True),
    "wild_waits": lambda one, plan, r: (
        plan.builds_stock()
        and (plan.last.card, plan.last.details["number"]) == (WILD, r.card)
        and r.card not in needs(one.before)
    ),
    "other_stock_first": lambda one, plan, r: (
        plan.builds_stock()
        and plan.last.card == r.card
        and _stock_fits(one.before, not plan.made.from_partner)
        and not _stock_fits(one.before, plan.made.from_partner)
    ),
    "stock_opens": lambda one, plan, r: _stock_would_help(plan, r, within=0),
    "stock_nears": lambda one, plan, r: _stock_would_help(plan, r, within=2),
    "stock_after_draw": lambda one, plan, r: _only_wilds_fit(one.before) and plan.drew_new_hand(),
    "keeps_stock_wild": lambda one, plan, r: _only_wilds_fit(one.before) and not plan.builds_stock(),
    "stock_costs_wild": lambda one, plan, r: (
        plan.last.ends_turn
        and not any(event.card == WILD for event in plan.events)
        and reaches_stock(one.before, with_wilds=True)
        and not reaches_stock(one.before, with_wilds=False)
    ),
    "stock_can_wait": lambda one, plan, r: plan.last.ends_turn and reaches_stock(one.before, with_wilds=True),
    "new_hand": lambda one, plan, r: plan.drew_new_hand(),
    "blocks": lambda one, plan, r: _keeps_out(one, r) and _shuts_out(plan, r.card),
    "builds_past": lambda one, plan, r: _keeps_out(plan, r) and _shuts_out(plan, r.card),
    "nearer_stock": lambda one, plan, r: _nearer(one, one.before, r),
    "empties_pile": lambda one, plan, r: one.source_pile() == [],
    "uncovers": lambda one, plan, r: one.source_pile()[-1] == r.card != WILD,
    "shrinks_pile": lambda one, plan, r: one.made.source == "discard",
    "makes_room": lambda one, plan, r: (
        one.made.source == "hand" and one.made.kind == "build" and _can_draw(one)
    ),
    "one_less": lambda one, plan, r: one.made.kind == "build" and not _can_draw(one),
    "parks_wild": lambda one, plan, r: one.made.kind == "discard" and one.last.card == WILD,
    "holds_back": _holds_back,
    "stacks": lambda one, plan, r: one.covered() == one.last.card != WILD,
    "in_order": lambda one, plan, r: WILD < one.last.card < one.covered() == r.card,
    "covers_nothing": lambda one, plan, r: one.made.kind == "discard" and one.covered() is None,
    "covers_spare": _has_spare,
    "saves_wild": lambda one, plan, r: WILD in one.kept and one.last.card != WILD,
    "least_harm": lambda one, plan, r: one.made.kind == "discard" and all(one.mine.discards),
    "keeps_empty_pile": lambda one, plan, r: one.made.kind == "discard" and [] in one.team()[0].discards,
    "must_pass": lambda one, plan, r: one.before.legal_moves() == ["pass"],
    "waits": lambda one, plan, r: (
        one.made == "pass"
        and len(one.before.legal_moves()) > 1
        and one.after.passes > 0
        and not one.after.result
    ),
    "gathers": lambda one, plan, r: one.last.details.get("gathered"),
    "ends_game": lambda one, plan, r: one.after.result.reason == "blocked",
}
"""Each takes the hinted move, the whole plan, and the reason."""

LESSON_CLAIMS = {
    "wins": lambda good, bad, r: good.wins() and not bad.builds_stock(),
    "stock": lambda good, bad, r: good.builds_stock() and not bad.builds_stock(),
    "blocks": lambda good, bad, r: (
        _keeps_away(good, bad, r) and bad.last.ends_turn and not gap(bad.after, r.card)
    ),
    "no_risk": lambda good, bad, r: _keeps_away(good, bad, r) and bad.made.kind != "discard",
    "saves_wild": lambda good, bad, r: good.wilds() < bad.wilds(),
    "new_hand": lambda good, bad, r: good.drew_new_hand() and not bad.drew_new_hand(),
    "keeps_away": lambda good, bad, r: _keeps_away(good, bad, r) and bad.last.ends_turn,
    "keeps_open": lambda good, bad, r: (
        bad.last.card > bad.covered() == r.card and not (good.covered() and good.last.card > good.covered())
    ),
    "keeps_wild_open": lambda good, bad, r: (
        bad.covered() == WILD != bad.last.card and good.made.target_index != bad.made.target_index
    ),
    "keeps_stock_wild": lambda good, bad, r: (
        bad.builds_stock() and bad.last.card == WILD and not good.builds_stock()
    ),
    "keeps_wild_in_hand": lambda good, bad, r: WILD in good.kept and WILD not in bad.kept,
    "stacks": lambda good, bad, r: good.covered() == good.last.card != WILD,
    "in_order": lambda good, bad, r: good.covered() == r.card == good.last.card + 1,
    "covers_nothing": lambda good, bad, r: (
        good.made.kind == "discard" and good.covered() is None and bad.covered() is not None
    ),
    "keeps_empty_pile": lambda good, bad, r: good.empty_piles() > bad.empty_piles(),
    "makes_room": lambda good, bad, r: len(good.kept) < len(bad.kept) and _can_draw(good),
    "clears_piles": lambda good, bad, r: good.in_piles() < bad.in_piles(),
    "nearer_stock": lambda good, bad, r: _nearer(good, bad.after, r),
    "keeps_card": lambda good, bad, r: (
        r.card in good.kept and r.card not in bad.kept and bad.last.card == r.card
    ),
    "holds_card": lambda good, bad, r: (
        r.card in good.kept and any(event.move.startswith(f"h{r.card}-b") for event in bad.events)
    ),
}
"""Each takes the better play, the play made, and the reason."""
