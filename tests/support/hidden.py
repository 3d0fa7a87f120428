"""The same game with the cards that a seat cannot see dealt again: nothing that it is told may change."""


def _hidden_in_skipbo(game, seat):
    hands = [other.hand for number, other in enumerate(game.seats) if number != seat]
    whole = [(pile, index) for pile in [game.draw_pile, *hands] for index in range(len(pile))]
    return whole + [(other.stock, index) for other in game.seats for index in range(len(other.stock) - 1)]


def _hidden_in_skittunnan(game, seat):
    taken = game.view(seat).taken
    hands = [(hand, taken[number]) for number, hand in enumerate(game.hands) if number != seat]
    held = [(hand, index) for hand, seen in hands for index, card in enumerate(hand) if card not in seen]
    return held + [(game.ring, place) for place in game.ring]


def with_hidden_cards_swapped(game, seat, dice):
    twin = game.copy()
    places = {"skipbo": _hidden_in_skipbo, "skittunnan": _hidden_in_skittunnan}[game.name](twin, seat)
    cards = [pile[index] for pile, index in places]
    dice.shuffle(cards)
    for (pile, index), card in zip(places, cards, strict=True):
        pile[index] = card
    return twin
