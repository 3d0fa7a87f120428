"""Everything that Skip-Bo's hints and lessons say. The key is the reason's stable code."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from kortbord.bots.judging import Kind
from kortbord.bots.skipbo.outcome import Outcome, Step
from kortbord.core import Text, join, tr
from kortbord.skipbo.cards import WILD


class Reason(NamedTuple):
    """A claim, with the card and the seat that its sentence names."""

    code: str
    card: int | None = None
    seat: int | None = None


HINTS = {
    "wins": tr("This is the last stock card: it wins the game."),
    "stock": tr("Your stock card fits, and only stock cards win the game."),
    "partners_stock": tr("Your partner's stock card fits, and that stock must go too."),
    # While a stock card fits, a hint either builds it or says one of these.
    "wild_waits": tr("Start here, and the wild on the stock can stand for {card}, which no pile needs yet."),
    "other_stock_first": tr(
        "One stock card fits, but start here, and you can reach the {card} on the other."
    ),
    "stock_opens": tr(
        "The stock card fits, but let it wait: building it would let {name} build their {card}."
    ),
    "stock_nears": tr(
        "The stock card fits, but let it wait: building it would bring a pile close to {name}'s {card}."
    ),
    "stock_after_draw": tr("The wild on the stock can wait: first build your whole hand and draw new cards."),
    "keeps_stock_wild": tr(
        "The wild on the stock fits, but it always will, so save it until it fills a gap."
    ),
    "stock_costs_wild": tr(
        "You could build up to the stock card, but the expert would rather save the wild."
    ),
    "stock_can_wait": tr(
        "You could build up to the stock card, but the expert would leave that for a later turn."
    ),
    "frees_stock": tr("This frees your stock card."),
    "frees_partners_stock": tr("This frees your partner's stock card."),
    "towards_stock": tr("Start here, and you can build your way to your stock card this turn."),
    "towards_partners_stock": tr(
        "Start here, and you can build your way to your partner's stock card this turn."
    ),
    "new_hand": tr("This way you can build your whole hand and draw new cards."),
    "blocks": tr("This keeps {name}'s {card} from playing right away."),
    "builds_past": tr("Start here, and you can build past the place where {name}'s {card} fits."),
    "nearer_stock": tr("This brings a build pile nearer to the {card} on your stock."),
    "empties_pile": tr("This empties a discard pile."),
    "uncovers": tr("This uncovers the {card} beneath it."),
    "shrinks_pile": tr("This makes a discard pile smaller."),
    "makes_room": tr("This makes room in your hand for a new card."),
    "one_less": tr("There is nothing to draw, and this helps to fill a build pile that gives new cards."),
    "parks_wild": tr("A wild on top of a discard pile can still be built, just as from your hand."),
    "holds_back": tr("Stop here: building {card} would open the way for {name}'s stock card."),
    "stacks": tr("Equal numbers on each other hide nothing new."),
    "in_order": tr("This goes on the {card}, so they come off in rising order."),
    "covers_nothing": tr("On an empty pile this covers nothing."),
    "covers_spare": tr("This covers the {card}, but you have another one to build with."),
    "saves_wild": tr("This keeps your wild for later."),
    "least_harm": tr("You have to cover something, and the expert would give up this pile's top card."),
    "keeps_empty_pile": tr("This keeps an empty discard pile for later."),
    "must_pass": tr("Your hand is empty and nothing fits, so you pass."),
    "waits": tr("Your hand is empty, and the expert would pass and save the discards for later."),
    "gathers": tr("The others have passed. When you pass too, the piles are gathered and play goes on."),
    "ends_game": tr("The others have passed. When you pass too, the game ends and the smallest stock wins."),
}

LESSONS = {
    "wins": tr("That would have won the game."),
    "stock": tr("That would have built a stock card."),
    "blocks": tr("That would have kept {name}'s {card} from playing right away."),
    "no_risk": tr("That would have avoided the risk of opening the way for {name}'s {card}."),
    "keeps_stock_wild": tr("That would have saved the wild on the stock until it could fill a gap."),
    "saves_wild": tr("That would have saved a wild."),
    "new_hand": tr("That would have emptied your hand and given you new cards."),
    "keeps_away": tr("That would have left the build piles further from {name}'s {card}."),
    "keeps_open": tr("That would not have buried your {card} under a higher card."),
    "keeps_wild_open": tr("That would not have buried your wild."),
    "clears_piles": tr("That would have cleared more cards off the discard piles."),
    "makes_room": tr("That would have left more room in your hand for new cards."),
    "stacks": tr("That would have put equal numbers together."),
    "in_order": tr("Then the card and the {card} under it could have been built one after the other."),
    "covers_nothing": tr("On an empty pile, your discard would have covered nothing."),
    "keeps_empty_pile": tr("That would have kept an empty discard pile for later."),
    "nearer_stock": tr("That would have left a build pile nearer to the {card} on your stock."),
    "keeps_card": tr("That would have kept the {card} in your hand."),
    "holds_card": tr("That would have saved the {card} for later."),
    "keeps_wild_in_hand": tr("That would have kept the wild in your hand, where it covers nothing."),
    "better_placed": tr("With the piles like that, the coach expects you to be rid of your stock sooner."),
}

PRICES = {
    "stock": tr("It means giving up a stock card for now."),
    "new_hand": tr("It means giving up a new hand for now."),
}

KINDS = {
    Kind(
        "missed_stock",
        tr("Missing the stock card"),
        tr("Before you build anything, look for a way to your stock card, also through the discard piles."),
        tr("You found the way to the stock card."),
    ): ("wins", "stock"),
    Kind(
        "helped_next",
        tr("Helping the next player"),
        tr("Look at the next player's stock card, and stop building before a pile comes close to it."),
        tr("You kept the piles away from the next player's stock card."),
    ): ("blocks", "no_risk", "keeps_away"),
    Kind(
        "spent_wild",
        tr("Wasting a wild"),
        tr("Keep a wild until it frees a stock card."),
        tr("You took good care of a wild."),
    ): ("keeps_stock_wild", "saves_wild", "keeps_wild_in_hand", "keeps_wild_open"),
    Kind(
        "held_cards",
        tr("Holding on to too many cards"),
        tr("Every card that you build makes room for a new one, and an empty hand draws five."),
        tr("You built more cards, and made room for new ones."),
    ): ("new_hand", "makes_room", "clears_piles"),
    Kind(
        "untidy_discard",
        tr("Discarding on the wrong pile"),
        tr("Put equal numbers together, or a card on the next higher one."),
        tr("You found a good place for your discard."),
    ): ("keeps_open", "stacks", "in_order", "covers_nothing", "keeps_empty_pile"),
    Kind(
        "wrong_discard",
        tr("Discarding the wrong card"),
        tr("Keep the cards that lie between a build pile and your stock card."),
        tr("You kept a useful card in your hand."),
    ): ("keeps_card",),
    Kind(
        "built_too_soon",
        tr("Building a card too soon"),
        tr("A card that fits need not be built. It may be your way to the stock card later."),
        tr("You held back a card that you could have built."),
    ): ("holds_card",),
}
"""Each with the lessons that belong to it."""


def say(sentences: dict[str, Text], reason: Reason, names: Sequence[Text]) -> Text:
    return sentences[reason.code].fill(
        card=reason.card, name="" if reason.seat is None else names[reason.seat]
    )


def describe(play: Outcome) -> Text:
    """A play as instructions, with a sentence for each run of cards from one place to one pile."""
    runs = groupby(
        play.steps, lambda step: (step.move.kind, step.move.source, _pile(step), step.move.target_index)
    )
    return join([_instruction(list(steps)) for _, steps in runs] or [tr("Pass.")])


def describe_each(play: Outcome, moves: int) -> list[Text]:
    """A sentence for each of the play's moves. A pass, which is no step, can only be the last."""
    return [*(_instruction([step]) for step in play.steps), tr("Pass.")][:moves]


def _pile(step: Step) -> tuple[bool, int]:
    return step.move.from_partner, step.move.source_index if step.move.source == "discard" else 0


def _instruction(steps: Sequence[Step]) -> Text:
    move, card = steps[0].move, steps[0].card
    if move.kind == "discard":
        discard = (
            tr("Discard a wild on pile {pile}.") if card == WILD else tr("Discard {card} on pile {pile}.")
        )
        return discard.fill(card=card, pile=move.target_index + 1)
    cards = (
        tr("{number} (wild)", number=step.number) if step.card == WILD else str(step.card) for step in steps
    )
    partners, pile = _pile(steps[0])
    return _BUILDS[move.source, partners].fill(cards=join(cards, ", "), pile=pile + 1)


_BUILDS: dict[tuple[str | None, bool], Text] = {
    ("hand", False): tr("Build {cards} from your hand."),
    ("discard", False): tr("Build {cards} from discard pile {pile}."),
    ("discard", True): tr("Build {cards} from your partner's discard pile {pile}."),
    ("stock", False): tr("Build {cards} from your stock."),
    ("stock", True): tr("Build {cards} from your partner's stock."),
}
