"""Everything that Skip-Bo's hints and lessons say. The key is the reason's stable code."""

from collections.abc import Sequence
from typing import NamedTuple

from kortbord.bots.skipbo.outcome import Outcome, Step
from kortbord.core import Text
from kortbord.skipbo.cards import WILD


class Reason(NamedTuple):
    """A claim, with the card and the seat that its sentence names."""

    code: str
    card: int | None = None
    seat: int | None = None


HINTS = {
    "wins": Text(
        "This is the last stock card: it wins the game.", "Dette er det siste stokkortet: du vinner."
    ),
    "stock": Text(
        "Your stock card fits, and only stock cards win the game.",
        "Stokkortet ditt passer, og det er stokken du skal bli kvitt.",
    ),
    "partners_stock": Text(
        "Your partner's stock card fits, and that stock must go too.",
        "Stokkortet til makkeren din passer, og den stokken må også tømmes.",
    ),
    "frees_stock": Text("This frees your stock card.", "Dette gjør at du får lagt stokkortet ditt."),
    "frees_partners_stock": Text(
        "This frees your partner's stock card.", "Dette gjør at du får lagt stokkortet til makkeren din."
    ),
    "towards_stock": Text(
        "Start here, and you can build your way to your stock card this turn.",
        "Begynn her, så kan du bygge deg fram til stokkortet ditt denne turen.",
    ),
    "towards_partners_stock": Text(
        "Start here, and you can build your way to your partner's stock card this turn.",
        "Begynn her, så kan du bygge deg fram til makkerens stokkort denne turen.",
    ),
    "wild_waits": Text(
        "Start here, and the wild on the stock can stand for {card}.",
        "Begynn her, så kan jokeren på stokken brukes som {card}.",
    ),
    "new_hand": Text(
        "This way you can build your whole hand and draw new cards.",
        "Slik kan du legge hele hånden og trekke nye kort.",
    ),
    "blocks": Text(
        "This keeps {name}'s {card} from playing right away.",
        "Dette hindrer at {card}-eren til {name} kan legges med en gang.",
    ),
    "builds_past": Text(
        "Start here, and you can build past the place where {name}'s {card} fits.",
        "Begynn her, så kan du bygge forbi plassen der {card}-eren til {name} passer.",
    ),
    "nearer_stock": Text(
        "This brings a build pile nearer to the {card} on your stock.",
        "Dette bringer en byggebunke nærmere {card}-eren på stokken din.",
    ),
    "empties_pile": Text("This empties a discard pile.", "Dette tømmer en kastebunke."),
    "uncovers": Text("This uncovers the {card} beneath it.", "Dette får fram {card}-eren som ligger under."),
    "shrinks_pile": Text("This makes a discard pile smaller.", "Dette gjør en kastebunke mindre."),
    "makes_room": Text(
        "This makes room in your hand for a new card.", "Dette gir plass til et nytt kort på hånden."
    ),
    "holds_back": Text(
        "Stop here: building {card} would open the way for {name}'s stock card.",
        "Stopp her: legger du {card}, åpner du for stokkortet til {name}.",
    ),
    "stacks": Text(
        "Equal numbers on each other hide nothing new.", "Like tall oppå hverandre skjuler ikke noe nytt."
    ),
    "in_order": Text(
        "This goes on the {card}, so they come off in rising order.",
        "Kortet havner på {card}-eren, så de kommer av i stigende rekkefølge.",
    ),
    "covers_nothing": Text(
        "On an empty pile this covers nothing.", "På en tom bunke dekker ikke kortet noe."
    ),
    "covers_spare": Text(
        "This covers the {card}, but you have another one to build with.",
        "Dette dekker {card}-eren, men du har en til å bygge med.",
    ),
    "saves_wild": Text("This keeps your wild for later.", "Slik sparer du jokeren til senere."),
    "least_harm": Text(
        "You have to cover something, and the expert would give up this pile's top card.",
        "Du må dekke over noe, og eksperten ville ofret det øverste kortet i denne bunken.",
    ),
    "keeps_empty_pile": Text(
        "This keeps an empty discard pile for later.", "Slik sparer du en tom kastebunke til senere."
    ),
    "must_pass": Text(
        "Your hand is empty and nothing fits, so you pass.",
        "Hånden er tom og ingenting passer, så du står over.",
    ),
}

LESSONS = {
    "wins": Text("That would have won the game.", "Da hadde du vunnet."),
    "stock": Text("That would have built a stock card.", "Da hadde du fått lagt et stokkort."),
    "blocks": Text(
        "That would have kept {name}'s {card} from playing right away.",
        "Da kunne ikke {card}-eren til {name} blitt lagt med en gang.",
    ),
    "saves_wild": Text("That would have saved a wild.", "Da hadde du spart en joker."),
    "new_hand": Text(
        "That would have emptied your hand and given you new cards.",
        "Da hadde du tømt hånden og fått nye kort.",
    ),
    "keeps_away": Text(
        "That would have left the build piles further from {name}'s {card}.",
        "Da hadde byggebunkene stått lenger unna {card}-eren til {name}.",
    ),
    "keeps_open": Text(
        "That would not have buried your {card} under a higher card.",
        "Da hadde du sluppet å begrave {card}-eren under et høyere kort.",
    ),
    "stacks": Text("That would have put equal numbers together.", "Da hadde like tall ligget sammen."),
    "makes_room": Text(
        "That would have left more room in your hand for new cards.",
        "Da hadde du fått mer plass til nye kort på hånden.",
    ),
    "clears_piles": Text(
        "That would have cleared more cards off the discard piles.",
        "Da hadde du ryddet flere kort ut av kastebunkene.",
    ),
    "nearer_stock": Text(
        "That would have left a build pile nearer to the {card} on your stock.",
        "Da hadde en byggebunke stått nærmere {card}-eren på stokken din.",
    ),
    "keeps_card": Text(
        "That would have kept the {card} in your hand.", "Da hadde du beholdt {card}-eren på hånden."
    ),
    "better_placed": Text(
        "The expert expects more stock cards from the way that leaves the piles.",
        "Eksperten venter å få lagt flere stokkort slik bunkene da hadde ligget.",
    ),
}


def say(sentences: dict[str, Text], reason: Reason, names: Sequence[Text]) -> Text:
    name = Text("", "") if reason.seat is None else names[reason.seat]
    en, nb = sentences[reason.code]
    return Text(en.format(card=reason.card, name=name.en), nb.format(card=reason.card, name=name.nb))


def describe(play: Outcome) -> Text:
    """A play as an instruction: "Build 3 and then a wild as 4. Discard the 9 on pile 2."."""
    parts = []
    if play.builds:
        en, nb = zip(*map(_built, play.builds), strict=True)
        parts.append(Text(f"Build {_listed(en, 'and then')}", f"Legg {_listed(nb, 'og så')}"))
    if step := play.discard:
        card = (
            Text("a wild", "en joker") if step.card == WILD else Text(f"the {step.card}", f"{step.card}-eren")
        )
        pile = step.move.target_index + 1
        parts.append(Text(f"Discard {card.en} on pile {pile}", f"Kast {card.nb} på bunke {pile}"))
    en, nb = zip(*parts or [Text("Pass", "Stå over")], strict=True)
    return Text(". ".join(en) + ".", ". ".join(nb) + ".")


def _built(step: Step) -> Text:
    card = Text(f"{step.card}", f"{step.card}")
    if step.card == WILD:
        card = Text(f"a wild as {step.number}", f"en joker som {step.number}")
    if step.move.source == "hand":
        return card
    place = _PLACES[step.move.source == "stock"][step.move.from_partner]
    return Text(f"{card.en} from {place.en}", f"{card.nb} fra {place.nb}")


_PLACES = (
    (Text("your discards", "kastebunken"), Text("your partner's discards", "makkerens kastebunke")),
    (Text("your stock", "stokken"), Text("your partner's stock", "makkerens stokk")),
)


def _listed(items: Sequence[str], last: str) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"
