"""What the terminal says about Skip-Bo."""

from collections.abc import Sequence

from kortbord.core import Event, Language, Text
from kortbord.skipbo import WILD, Move, View
from kortbord.skipbo.cards import HIGHEST
from kortbord.terminal.presenter import Scene
from kortbord.terminal.skipbo.shorthand import label, spell

SCORE = Text("points", "poeng")
HELP = Text(
    """\
Be the first to empty your stock. The four build piles go from 1 to 12, and a
wild (W) stands for any number. Build as much as you like, then end your turn
with a hand card on one of your discard piles. A heavy edge: the card fits.

  7          build the 7 from your hand; w is a wild
  s          build the top card of your stock
  d2         build the top card of your discard pile 2
  w b3       add the build pile when it matters
  7 d1       discard the 7 on your pile 1, which ends the turn
  ps, pd2    build from your partner's stock or discard pile
  pass       end a turn with an empty hand
""",
    """\
Bli først kvitt stokken din. De fire byggebunkene går fra 1 til 12, og en joker
(J) gjelder som alle tall. Bygg så mye du vil, og avslutt turen med et håndkort
på en av kastebunkene dine. Tykk kant betyr at kortet passer.

  7          bygg med 7-eren fra hånden; j er joker
  s          bygg med det øverste kortet i stokken
  k2         bygg med det øverste kortet i kastebunke 2
  j b3       ta med byggebunken når det har noe å si
  7 k1       kast 7-eren på bunke 1, så er turen over
  ms, mk2    bygg fra makkerens stokk eller kastebunke
  stå over   avslutt en tur med tom hånd
""",
)


def ask(scene: Scene[View]) -> str:
    """With examples that are legal now."""
    moves = [Move(move) for move in scene.legal]
    wilds_last = sorted(moves, key=lambda move: move.card == WILD)
    builds = [spell(move, scene.language) for move in wilds_last if move.kind == "build"]
    last = spell(max(moves, key=lambda move: (move.kind != "build", move.card)), scene.language)
    end = scene.say(f"discard (like {last})", f"kast et kort (som {last})") if scene.view.hand else last
    if builds:
        return scene.say(
            f"Build (like {builds[0]}), or {end} to end your turn.",
            f"Bygg (som {builds[0]}), eller {end} for å avslutte turen.",
        )
    return scene.say(
        f"Nothing fits, so {end} to end your turn.", f"Ingenting passer, så {end} for å avslutte."
    )


def tell(turn: Sequence[Event], language: Language) -> str:
    return ", ".join(_tell(event, language) for event in turn)


def _tell(event: Event, language: Language) -> str:
    move = Move(event.move)
    if not isinstance(event.card, int):
        return Text("pass", "står over").say(language)
    source, target = spell(move, language).split()
    played = f"{label(event.card, language)}→{target}"
    if move.kind == "discard":
        return Text(f"discard {played}", f"kaster {played}").say(language)
    if move.source == "stock" and not move.from_partner:
        source = Text("stock", "stokk").say(language)
    if move.source != "hand":
        played = f"{source} {played}"
    return f"{played} (full)" if event.details["number"] == HIGHEST else played
