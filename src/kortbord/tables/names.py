"""What people and seats are called."""

import unicodedata

from kortbord.core import Text
from kortbord.tables import refusals

LONGEST_NAME = 40
BOT_NAMES = (
    Text("Fox", "Rev"),
    Text("Moose", "Elg"),
    Text("Owl", "Ugle"),
    Text("Bear", "Bjørn"),
    Text("Hare", "Hare"),
    Text("Lynx", "Gaupe"),
    Text("Puffin", "Lunde"),
    Text("Seal", "Sel"),
    Text("Squirrel", "Ekorn"),
    Text("Wolf", "Ulv"),
)
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian spelling


def _is_shown(letter: str) -> bool:
    """Control and format characters could steer a terminal, or turn the text after the name round."""
    return letter.isspace() or letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


def clean_name(typed: str, longest: int = LONGEST_NAME) -> str:
    name = unicodedata.normalize("NFC", " ".join("".join(filter(_is_shown, typed)).split()))
    if len(name) > longest:
        raise refusals.name_too_long(longest)
    return name


def seat_name(seat: int, people: str, is_bot: bool) -> Text:
    """`people` is the names of those who sit there, joined."""
    if people:
        return Text(people, people)
    if is_bot:
        return BOT_NAMES[seat % len(BOT_NAMES)]
    return Text(f"Player {seat + 1}", f"Spiller {seat + 1}")
