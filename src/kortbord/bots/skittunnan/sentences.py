"""All that hints and the coach say about Skittunnan, in words for a child."""

from collections.abc import Sequence

from kortbord.bots.skittunnan.knowledge import read, suit_index
from kortbord.core import Json, Text
from kortbord.skittunnan import Move
from kortbord.skittunnan.cards import SUIT_NAMES, suit_of

# {suits} is "hearts" and {suit} is "heart"; bokmål has one word for both. {next} is the next seat's name.
SENTENCES = {
    "pick": Text(
        "Pick any ring card: you are looking for a {suit}.",
        "Trekk et hvilket som helst kort fra ringen: du leter etter en {suit}.",
    ),
    "extra": Text(
        "Pick any ring card: it goes straight on the centre.",
        "Trekk et hvilket som helst kort fra ringen: det havner rett i midten.",
    ),
    "take": Text(
        "You have no {suits}, so you must take up the top card.",
        "Du har ingen {suits}, så du må ta opp det øverste kortet.",
    ),
    "follow": Text(
        "The top card is a {suit}, so you must lay a {suit}.",
        "Det øverste kortet er en {suit}, så du må legge en {suit}.",
    ),
    "keep_cards": Text(
        "If you pick from the ring, you can keep your {suits} for later.",
        "Trekker du fra ringen, kan du spare {suits} til senere.",
    ),
    "no_misses": Text(
        "If you lay a {suit} from your hand, you get no new cards this turn.",
        "Legger du en {suit} fra hånden, får du ingen nye kort denne turen.",
    ),
    "last_card": Text("Lay your last card, and you win!", "Legg det siste kortet ditt, så vinner du!"),
    "game_ends": Text(
        "The game ends with this card, so any card will do.",
        "Omgangen slutter med dette kortet, så det er det samme hvilket du legger.",
    ),
    "one_suit": Text("You hold only {suits}, so lay a {suit}.", "Du har bare {suits}, så legg en {suit}."),
    "suit_gone": Text(
        "No {suits} are left in the ring, so {next} must pick up all that is there.",
        "Det er ingen {suits} igjen i ringen, så {next} må trekke alt som ligger der.",
    ),
    "suit_scarce": Text(
        "At most {count} of the {ring} ring cards can be {suits}, so {next} may have to look for a while.",
        "Høyst {count} av de {ring} kortene i ringen kan være {suits}, så {next} må kanskje lete en stund.",
    ),
    "next_lacks": Text(
        "{next} has no {suits}, and must take up your {suit}.",
        "{next} har ingen {suits} og må ta opp kortet du legger.",
    ),
    "forced_win": Text(
        "With a {suit} on top you can win, whatever {next} does.",
        "Med en {suit} øverst kan du vinne, uansett hva {next} gjør.",
    ),
    "next_may_lack": Text(
        "{next} probably has no {suits}, and must then take up your {suit}.",
        "{next} har trolig ingen {suits} og må i så fall ta opp kortet du legger.",
    ),
    "next_has_one": Text(
        "{next} has only one {suit}, and will have to use it.",
        "{next} har bare én {suit} og blir nødt til å bruke den.",
    ),
    "spare": Text(
        "You have {count} {suits}, so you can lay one and still have that suit.",
        "Du har {count} {suits}, så du kan legge én og fortsatt ha den fargen.",
    ),
    "best_chance": Text(
        "A {suit} on top looks like your best chance to win.",
        "En {suit} øverst ser ut til å gi deg best sjanse til å vinne.",
    ),
    # Why a suit is better than the {other} that was laid.
    "gives_suit": Text(
        "{next} has no {others}, and your {other} gives away the suit that was missing.",
        "{next} har ingen {others}, og kortet du la, gir bort nettopp den fargen som manglet.",
    ),
    "rarer": Text(
        "You have seen more {suits} than {others}, so a {suit} may be harder for {next} to find.",
        "Du har sett flere {suits} enn {others}, så {next} kan få det vanskeligere med å finne en {suit}.",
    ),
    "next_has_fewer": Text(
        "{next} has fewer {suits} than {others}, and can run out of them sooner.",
        "{next} har færre {suits} enn {others} og kan gå tom for dem fortere.",
    ),
    "likelier_to_lack": Text(
        "{next} is more likely to be out of {suits} than of {others}.",
        "Det er større sjanse for at {next} er tom for {suits} enn for {others}.",
    ),
    "longer": Text(
        "You have more {suits} than {others}, so a {suit} is easier to spare.",
        "Du har flere {suits} enn {others}, så det er lettere å unnvære en {suit}.",
    ),
    "wins_more": Text(
        "When the game is played out many times, a {suit} wins more often than a {other}.",
        "Når omgangen spilles ferdig mange ganger, vinner en {suit} oftere enn en {other}.",
    ),
    # The better play in words.
    "lay_instead": Text("Leave a {suit} on top.", "Legg en {suit} øverst."),
    "open_instead": Text("Lay a {suit} instead of picking.", "Legg en {suit} i stedet for å trekke."),
    "pick_instead": Text("Pick from the ring.", "Trekk fra ringen."),
}


def say(code: str, view: Json, move: str, names: Sequence[Text], other: str | None = None) -> Text:
    """The sentence about `move`, which it may compare with an `other` move."""
    # A move that is not a card is about the suit in the centre.
    card, other_card = (Move(text).card or view["centre"][-1] for text in (move, other or move))
    known = read(view)
    count = (known.hand if code == "spare" else known.unseen)[suit_index(card)]
    words = (
        SENTENCES[code],
        SUIT_NAMES[suit_of(card)],
        SUIT_NAMES[suit_of(other_card)],
        names[known.next_seat],
    )
    return Text._make(
        sentence.format(
            suits=suits,
            suit=suits.removesuffix("s"),
            others=others,
            other=others.removesuffix("s"),
            next=name,
            count=count,
            ring=known.ring,
        )
        for sentence, suits, others, name in zip(*words, strict=True)
    )
