"""True things to say for a move, in words for a child."""

from collections.abc import Iterator, Sequence

from kortbord.bots.skittunnan.knowledge import Knowledge, read, suit_index
from kortbord.core import Json, Text
from kortbord.skittunnan import Move
from kortbord.skittunnan.cards import SUIT_NAMES, SUITS
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT

LIKELY = 0.65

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
    # The coach's words for a better play.
    "lay_instead": Text("Leave a {suit} on top.", "Legg en {suit} øverst."),
    "open_instead": Text("Lay a {suit} instead of picking.", "Legg en {suit} i stedet for å trekke."),
    "pick_instead": Text("Pick from the ring.", "Trekk fra ringen."),
}


def lays_freely(view: Json) -> bool:
    return bool(view["step"] == "free" or not view["centre"])


def reasons(view: Json, move: str, forced_wins: Sequence[int]) -> list[str]:
    """The codes of the sentences that are true of a legal move, the most telling first."""
    known, made = read(view), Move(move)
    if made.kind == "take":
        return ["take"]
    if made.kind == "pick":
        may_lay = view["rules"]["ring_hand"] and view["step"] == "start" and known.hand[_suit(view, move)]
        return ["extra" if view["step"] == "extra" else "keep_cards" if may_lay else "pick"]
    if not known.ring and sum(known.hand) == 1:
        return ["last_card"]
    if not lays_freely(view):
        return ["no_misses" if known.ring else "follow"]
    if not known.ring and _game_ends(view):
        return ["game_ends"]
    return list(_for_a_free_card(known, suit_index(move), forced_wins))


def _game_ends(view: Json) -> bool:
    hand_turns = view["hand_turns"] + (view["step"] == "start")
    somebody_is_out = view["rules"]["empty_hand"] == "wins" and 0 in view["hands"]
    return bool(somebody_is_out or hand_turns >= HAND_TURNS_PER_SEAT * len(view["hands"]))


def _for_a_free_card(known: Knowledge, suit: int, forced_wins: Sequence[int]) -> Iterator[str]:
    following, unseen = known.next_seat, known.unseen[suit]
    lack = 0.0 if known.ring else known.chance_to_lack(following, suit)
    rarest = unseen == min(count for count, held in zip(known.unseen, known.hand, strict=True) if held)
    scarce = rarest and 0 < unseen * len(SUITS) < sum(known.unseen) and 2 * unseen < known.ring
    all_known = known.lacks[following][suit] or not known.unknown(following)
    truths = {
        "suit_gone": known.ring and not unseen,
        "next_lacks": lack == 1,
        "one_suit": known.hand[suit] == sum(known.hand),
        "forced_win": suit in forced_wins,
        "suit_scarce": scarce,
        "next_may_lack": LIKELY <= lack < 1,
        "next_has_one": not known.ring and all_known and known.known[following][suit] == 1,
        "spare": known.hand[suit] > 1,
        "best_chance": True,
    }
    return (code for code, true in truths.items() if true)


def _suit(view: Json, move: str) -> int:
    """The suit that a move is about: its own, or else the centre's."""
    return suit_index(Move(move).card or view["centre"][-1])


def say(code: str, view: Json, move: str, names: Sequence[Text]) -> Text:
    known, suit = read(view), _suit(view, move)
    numbers = {"ring": known.ring, "count": (known.hand if code == "spare" else known.unseen)[suit]}
    suits, name, sentence = SUIT_NAMES[SUITS[suit]], names[known.next_seat], SENTENCES[code]
    return Text(
        sentence.en.format(suits=suits.en, suit=suits.en.removesuffix("s"), next=name.en, **numbers),
        sentence.nb.format(suits=suits.nb, suit=suits.nb, next=name.nb, **numbers),
    )
