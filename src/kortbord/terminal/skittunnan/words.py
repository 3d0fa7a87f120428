"""What the terminal says about Skittunnan."""

from collections.abc import Sequence
from itertools import groupby

from kortbord.core import Event, Language, Text
from kortbord.skittunnan import Move, View
from kortbord.skittunnan.cards import SUIT_NAMES, suit_of
from kortbord.terminal.presenter import Scene
from kortbord.terminal.skittunnan.shorthand import label, spell

SCORE = Text("m down the barrel", "m ned i tønna")
HELP = Text(
    """\
Pick from the ring until you hit the centre's suit; misses stay in your hand.
Then lay any card. Once the ring is empty, follow suit and lay one more, or take
up the centre card. The first empty hand wins. Ranks play no part.

  17         pick the card at place 17
  Enter      pick any card
  keep       keep picking until you hit
  7h, qs     lay that card: c clubs, d diamonds, h hearts, s spades
  h          lay any card of that suit
  take       take up the centre card
""",
    """\
Trekk fra ringen til du treffer midtkortets farge; bom blir på hånden. Så legger
du et valgfritt kort. Når ringen er tom, følger du farge og legger ett til,
eller tar opp midtkortet. Første tomme hånd vinner. Valøren betyr ingenting.

  17         trekk kortet på plass 17
  Enter      trekk et tilfeldig kort
  fortsett   trekk helt til du treffer
  7h, ds     legg det kortet: k kløver, r ruter, h hjerter, s spar
  h          legg et kort i den fargen
  ta         ta opp midtkortet
""",
)
_DEEDS = {
    "hit": Text("hit", "treff"),
    "direct_hit": Text("direct hit", "direktetreff"),
    "extra": Text("extra card", "ekstrakort"),
    "lay": Text("lay", "legger"),
    "take": Text("take up", "tar opp"),
}


def new_cards(scene: Scene[View]) -> list[str]:
    return [card for card in scene.view.hand if card not in scene.before.hand]


def ask(scene: Scene[View]) -> str:
    view, say = scene.view, scene.say
    first = Move(scene.legal[0])
    like = spell(first, scene.language)
    if view.step == "free" or not view.centre:
        return say(
            f"Lay any card (like {like}). It sets the next suit.", f"Legg et valgfritt kort (som {like})."
        )
    if view.step == "extra":
        return say(
            "Pick one more card for the centre: its number, or Enter for any.",
            "Trekk ett kort til, rett i midten: et nummer, eller Enter.",
        )
    suit = SUIT_NAMES[suit_of(view.centre[-1])].say(scene.language)
    if first.kind == "take":
        return say(
            f"You have no {suit}. Press Enter to take up the centre card.",
            f"Du har ikke {suit}. Trykk Enter for å ta opp midtkortet.",
        )
    if not view.ring:
        return say(f"Follow suit: lay {suit} (like {like}).", f"Følg farge: legg {suit} (som {like}).")
    if first.kind == "lay":
        return say(
            f"Lay {suit} (like {like}), or pick: a number, or Enter for any.",
            f"Legg {suit} (som {like}), eller trekk: et nummer, eller Enter.",
        )
    missed = "".join(say("Miss: ", "Bom: ") + f"{label(card, scene.language)}. " for card in new_cards(scene))
    return missed + say(
        f"Pick for {suit}: a number, Enter for any, or keep until you hit.",
        f"Let etter {suit}: et nummer, Enter, eller fortsett til treff.",
    )


def tell(turn: Sequence[Event], language: Language) -> str:
    parts = []
    for kind, run in groupby(turn, key=lambda event: event.kind):
        cards = [event.card for event in run]
        if kind == "miss":
            parts.append(f"{len(cards)} " + Text("misses" if cards[1:] else "miss", "bom").say(language))
        else:
            parts.append(
                " ".join([_DEEDS[kind].say(language), *(label(str(card), language) for card in cards)])
            )
    if any(event.details["ring_emptied"] for event in turn):
        parts.append(Text("the ring is empty", "ringen er tom").say(language))
    return ", ".join(parts)
