"""What the terminal says about Skip-Bo."""

from collections.abc import Sequence

from kortbord.core import Event, Language, tr, trc
from kortbord.skipbo import WILD, Move, View
from kortbord.skipbo.cards import HIGHEST
from kortbord.terminal.presenter import Scene
from kortbord.terminal.skipbo.shorthand import label, spell

SCORE = tr("points")
HELP = tr(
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
"""
)


def ask(scene: Scene[View]) -> str:
    """With examples that are legal now."""
    moves = [Move(move) for move in scene.legal]
    wilds_last = sorted(moves, key=lambda move: move.card == WILD)
    builds = [spell(move, scene.language) for move in wilds_last if move.kind == "build"]
    last = spell(max(moves, key=lambda move: (move.kind != "build", move.card)), scene.language)
    if not scene.view.hand:
        if builds:
            return scene.say(
                tr("Build (like {build}), or {last} to end your turn.", build=builds[0], last=last)
            )
        return scene.say(tr("Nothing fits, so {last} to end your turn.", last=last))
    if builds:
        return scene.say(
            tr(
                "Build (like {build}), or discard (like {last}) to end your turn.",
                build=builds[0],
                last=last,
            )
        )
    return scene.say(tr("Nothing fits, so discard (like {last}) to end your turn.", last=last))


def tell(turn: Sequence[Event], language: Language) -> str:
    return ", ".join(_tell(event, language) for event in turn)


def _tell(event: Event, language: Language) -> str:
    move = Move(event.move)
    if event.details.get("gathered"):
        return tr("pass: everyone was stuck, so the piles were gathered and shuffled").say(language)
    if not isinstance(event.card, int):
        return trc("in the log", "pass").say(language)
    source, target = spell(move, language).split()
    played = f"{label(event.card, language)}→{target}"
    if move.kind == "discard":
        return tr("discard {played}", played=played).say(language)
    if move.source == "stock" and not move.from_partner:
        source = tr("stock").say(language)
    if move.source != "hand":
        played = f"{source} {played}"
    return (
        tr("{played} (full)", played=played).say(language) if event.details["number"] == HIGHEST else played
    )
