"""Seats the search at a compiled game: shows it what its seat may see, and makes the moves that it finds."""

import math
from collections.abc import Sequence

from kortbord.bots.skipbo.compiled import rules
from kortbord.bots.skipbo.compiled.twister import Twister
from kortbord.bots.skipbo.expert.lines import FIRST_PILE, FIRST_STOCK, NO_SOURCE
from kortbord.bots.skipbo.expert.piles import COUNT
from kortbord.bots.skipbo.expert.search import Search
from kortbord.bots.skipbo.expert.sight import FACES, IN_DECK, NO_CARD, Sight, seat_at
from kortbord.skipbo import Game, Move
from kortbord.skipbo.cards import PILES

LEADER_FOCUS = 4.0
"""In cards. The smaller it is, the more the lead is measured against the best other team alone."""


def load(readable: Game, game: rules.Game) -> None:
    """Makes `game` the same position."""
    game["players"], game["partners"], game["ending"] = readable.players, readable.partners, rules.PLAYING
    game["turn"], game["passes"] = readable.turn, readable.passes
    game["gathers"], game["gatherings"] = readable.stuck == "gather", readable.gatherings
    game["to_draw"], game["to_reshuffle"] = len(readable.draw_pile), len(readable.completed)
    game["draw_pile"][: game["to_draw"]] = readable.draw_pile
    game["completed"][: game["to_reshuffle"]] = readable.completed
    for at, pile in enumerate(readable.build_piles):
        game["heights"][at], game["build_piles"][at, : len(pile)] = len(pile), pile
    game["began"], game["hands"] = readable.view(None).began, rules.NO_CARD
    for number, seat in enumerate(readable.seats):
        game["partner"][number] = readable.team(number)[-1]
        game["held"][number], game["hands"][number, : len(seat.hand)] = len(seat.hand), sorted(seat.hand)
        for at, pile in enumerate((seat.stock, *seat.discards)):
            game["sizes"][number, at] = len(pile)
            game["piles"][number, at, : 1 + len(pile)] = rules.NO_CARD, *pile


def moves_for(readable: Game, moves: Sequence[Move]) -> list[tuple[int, int]]:
    """The mover's next moves, each as a source and a target of the compiled rules."""
    hand = sorted(readable.seats[readable.turn].hand)
    found: list[tuple[int, int]] = []
    for move in moves:
        if move.kind == "pass":
            return [*found, (rules.PASS, 0)]
        if move.source == "hand":
            source = hand.index(move.card)
            del hand[source]
        else:
            pile = rules.STOCK if move.source == "stock" else 1 + move.source_index
            source = (rules.PARTNERS if move.from_partner else rules.OWN) + pile
        found.append((source, move.target_index + rules.DISCARD * (move.kind == "discard")))
    return found


def lead(game: rules.Game, seat: int) -> float:
    """How many cards a seat's team is ahead of a soft minimum of the other stocks."""
    teams, total = game.players // (1 + game.partners), 0.0
    for other in range(teams):
        if other != seat % teams:
            total += math.exp(-_left(game, other) / LEADER_FOCUS)
    return -LEADER_FOCUS * math.log(total / (teams - 1)) - _left(game, seat)


def _left(game: rules.Game, seat: int) -> float:
    return float(rules.team_stock(game, seat))


def prize_share(game: rules.Game, seat: int) -> float:
    """1 for winning alone. Over all teams, it sums to 0."""
    teams, winners, share = game.players // (1 + game.partners), 0, 1.0
    for other in range(teams):
        winners += _left(game, other) == _left(game, seat)
        share *= _left(game, other) >= _left(game, seat)
    return float((share / winners * teams - 1) / (teams - 1))


def look(game: rules.Game, sight: Sight) -> None:
    """Fills `sight` as `read_view` does from the mover's view."""
    sight.members = 1 + game.partners
    sight.teams = game.players // sight.members
    sight.supply = game.to_draw + game.to_reshuffle
    unseen, end = sight.unseen, 0
    for card in range(FACES):
        unseen[card] = IN_DECK[card]
    for place in range(game.held[game.turn]):
        sight.hand[place] = game.hands[game.turn, place]
        unseen[sight.hand[place]] -= 1
    for place in range(game.to_reshuffle):
        unseen[game.completed[place]] -= 1
    for pile in range(PILES):
        sight.heights[pile], sight.began[pile] = game.heights[pile], game.began[pile]
        for place in range(game.heights[pile]):
            unseen[game.build_piles[pile, place]] -= 1
    for place in range(game.players):
        seat = seat_at(place, game.turn, sight.teams, sight.members)
        sight.held[place], sight.stock[place] = game.held[seat], game.sizes[seat, rules.STOCK]
        sight.stock_top[place] = game.piles[seat, rules.STOCK, sight.stock[place]]
        if sight.stock[place]:
            unseen[sight.stock_top[place]] -= 1
        for pile in range(PILES):
            sight.discards[end] = NO_CARD
            for depth in range(1, game.sizes[seat, 1 + pile] + 1):
                card = sight.discards[end + depth] = game.piles[seat, 1 + pile, depth]
                unseen[card] -= 1
            end = sight.ends[place * PILES + pile] = end + game.sizes[seat, 1 + pile] + 1


def play_line(game: rules.Game, dice: Twister, search: Search) -> None:
    gone = 0
    for step in range(search.length):
        found = search.sources[step]
        if found == NO_SOURCE:
            source = rules.PASS
        elif found < FIRST_PILE:
            source = found - COUNT[gone & (1 << found) - 1]  # The hand closes up as cards leave it.
            gone |= 1 << found
        elif found < FIRST_STOCK:
            member, pile = divmod(found - FIRST_PILE, PILES)
            source = rules.OWN + member * rules.OPEN_PILES + 1 + pile
        else:
            source = rules.OWN + (found - FIRST_STOCK) * rules.OPEN_PILES
        rules.play(game, dice, source, search.targets[step])
