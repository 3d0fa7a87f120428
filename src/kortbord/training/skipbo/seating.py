"""Seats the search at a compiled game: shows it what its seat may see, and makes the moves that it finds."""

from kortbord.bots.skipbo.compiled import rules
from kortbord.bots.skipbo.expert.compiled import Record, kernel
from kortbord.bots.skipbo.expert.lines import FIRST_PILE, FIRST_STOCK, NO_SOURCE
from kortbord.bots.skipbo.expert.piles import COUNT
from kortbord.bots.skipbo.expert.sight import FACES, IN_DECK, NO_CARD
from kortbord.skipbo.cards import PILES


@kernel
def look(game: Record, sight: Record) -> None:
    """The same `sight` that `read_view` makes of the mover's view."""
    sight.players, sight.seat = game.players, game.turn
    sight.teams = game.players // 2 if game.partners else game.players
    sight.supply = game.to_draw + game.to_reshuffle
    unseen = sight.unseen
    for card in range(FACES):
        unseen[card] = IN_DECK[card]
    for place in range(game.held[game.turn]):
        sight.hand[place] = game.hands[game.turn, place]
        unseen[sight.hand[place]] -= 1
    for place in range(game.to_reshuffle):
        unseen[game.completed[place]] -= 1
    for pile in range(PILES):
        sight.heights[pile] = game.heights[pile]
        for place in range(game.heights[pile]):
            unseen[game.build_piles[pile, place]] -= 1
    for seat in range(game.players):
        sight.held[seat], sight.stock[seat] = game.held[seat], game.sizes[seat, rules.STOCK]
        sight.stock_top[seat] = game.piles[seat, rules.STOCK, sight.stock[seat]]
        if sight.stock_top[seat] != NO_CARD:
            unseen[sight.stock_top[seat]] -= 1
        for pile in range(PILES):
            sight.depths[seat, pile] = game.sizes[seat, 1 + pile]
            for depth in range(sight.depths[seat, pile]):
                card = sight.discards[seat, pile, depth] = game.piles[seat, 1 + pile, 1 + depth]
                unseen[card] -= 1


@kernel
def play_line(game: Record, dice: Record, search: Record) -> None:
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
