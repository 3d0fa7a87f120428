"""All that hints and the coach say about Skittunnan, in words for a child. The keys are stable codes.

`{suits}` is "hearts" and `{card}` is "a heart". `{others}` and `{other}` are the same for the suit that was
played instead, and `{next}` is the next seat's name.
"""

from collections.abc import Sequence

from kortbord.bots.judging import Kind
from kortbord.bots.skittunnan.knowledge import EXTRA, PICK, SUITS, TAKE, Knowledge
from kortbord.core import Text, tr
from kortbord.skittunnan import cards

_A_CARD = (tr("a club"), tr("a diamond"), tr("a heart"), tr("a spade"))

HINTS = {
    "pick": tr("Pick any ring card: you are looking for {card}."),
    "extra": tr("Pick any ring card: it goes straight on the centre."),
    "take": tr("You have no {suits}, so you must take up the top card."),
    "follow": tr("The top card is {card}, so you must lay {card}."),
    "keep_cards": tr("If you pick from the ring, you can keep your {suits} for later."),
    "no_misses": tr("If you lay {card} from your hand, you get no new cards this turn."),
    "last_card": tr("Lay your last card, and you win!"),
    "game_ends": tr("The game ends with this card, so any card will do."),
    "one_suit": tr("You hold only {suits}, so lay {card}."),
    "suit_gone": tr("No {suits} are left in the ring, so {next} must pick up all that is there."),
    "suit_scarce": tr(
        "At most {unseen} of the {ring} ring cards can be {suits}, so {next} may have to look for a while."
    ),
    "next_lacks": tr("{next} has no {suits}, and must take up the card that you lay."),
    "next_may_lack": tr("{next} probably has no {suits}, and must then take up the card that you lay."),
    "forced_win": tr("With {card} on top you can win, whatever {next} does."),
    "others_lose": tr("Lay {card}: with any other suit on top, {next} can force a quick win."),
    "next_has_one": tr("{next} has only one card in {suits}, and will have to use it."),
    "spare": tr("You have {held} {suits}, so you can lay one and still have that suit."),
    "best_chance": tr("With {card} on top, your chance to win looks best."),
}

# These are read while the board steps through the better play, so none of them counts the cards in the hand.
LESSONS = {
    "keep_cards": tr("That would have kept your {suits} for later."),
    "no_misses": tr("That would have given you no new cards this turn."),
    "suit_gone": tr("No {suits} were left in the ring, so {next} would have had to pick up all of it."),
    "suit_scarce": tr(
        "At most {unseen} of the {ring} ring cards could be {suits}, so {next} might have looked for a while."
    ),
    "next_lacks": tr("{next} had no {suits}, and would have had to take up your card."),
    "next_may_lack": tr(
        "{next} was likely to have no {suits}, and would then have had to take up your card."
    ),
    "lost_by_force": tr("With {other} on top, {next} could force a quick win."),
    "keeps_suit": tr("That would have left you {other} to follow suit with."),
    "gives_suit": tr("{next} had no {others}, and your card gave away the suit that was missing."),
    "rarer": tr("You had seen more {suits} than {others}, so {card} was likely to be harder to find."),
    "next_has_fewer": tr("{next} had fewer {suits} than {others}, and could run out of them sooner."),
    "likelier_to_lack": tr("{next} was more likely to be out of {suits} than of {others}."),
    "longer": tr("That would have left your suits more even, so that you could follow suit for longer."),
    "forced_win": tr("With {card} on top, perfect play would have won, whatever {next} did."),
    "wins_more": tr("In games like this, the coach expects {card} on top to win more often than {other}."),
}

KINDS = {
    Kind(
        "easy_to_find",
        tr("Leaving a suit that is easy to find"),
        tr("Leave the suit that you have seen most of: the ring has fewest of those."),
        tr("You left a suit that was hard to find in the ring."),
    ): ("suit_gone", "suit_scarce", "rarer"),
    Kind(
        "easy_to_follow",
        tr("Making it easy for the next player"),
        tr("Notice which suits the next player runs out of, and what they take up."),
        tr("You left a suit that was awkward for the next player."),
    ): ("next_lacks", "next_may_lack", "gives_suit", "next_has_fewer", "likelier_to_lack"),
    Kind(
        "ran_short",
        tr("Running out of a suit"),
        tr("Lay from a long suit, and keep a card of each suit to follow with."),
        tr("You kept cards to follow suit with."),
    ): ("keeps_suit", "longer"),
    Kind(
        "endgame",
        tr("Slipping at the end"),
        tr("With few cards left, play the last turns through in your head first."),
        tr("You found the right card at the end."),
    ): ("lost_by_force", "forced_win"),
    Kind(
        "ring_or_hand",
        tr("Choosing between ring and hand"),
        tr("A hand card spares you the misses, but you may need it later."),
        tr("You chose well between the ring and your hand."),
    ): ("keep_cards", "no_misses"),
}
"""Each with the lessons that belong to it."""


def say(sentence: Text, known: Knowledge, names: Sequence[Text], action: int, other: int = PICK) -> Text:
    """The sentence about `action`, which it may compare with an `other`."""
    suit, other_suit = _suit_of(known, action), _suit_of(known, other if other < SUITS else action)
    return sentence.fill(
        suits=cards.SUIT_NAMES[cards.SUITS[suit]],
        card=_A_CARD[suit],
        others=cards.SUIT_NAMES[cards.SUITS[other_suit]],
        other=_A_CARD[other_suit],
        next=names[known.next_seat],
        held=known.hand[suit],
        unseen=known.unseen[suit],
        ring=known.ring_size,
    )


def describe(known: Knowledge, action: int) -> Text:
    """An action as an instruction."""
    if action == TAKE:
        return tr("Take up the top card.")
    if action == PICK:
        return tr("Pick an extra ring card.") if known.step == EXTRA else tr("Pick from the ring.")
    if known.lays_freely:
        return tr("Leave {card} on top.", card=_A_CARD[action])
    return tr("Follow suit with {card}.", card=_A_CARD[action])


def _suit_of(known: Knowledge, action: int) -> int:
    """An action that lays no card is about the suit in the centre."""
    return action if action < SUITS else known.centre[-1]
