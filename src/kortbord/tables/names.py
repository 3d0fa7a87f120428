"""What people and seats are called, and the letter that stands for them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

from kortbord.core import BadValue, Text, join, tr, verbatim
from kortbord.core.text import in_each_language
from kortbord.tables import refusals

LONGEST_NAME = 40
BOT_NAMES = {
    "fox": tr("Fox"),
    "moose": tr("Moose"),
    "owl": tr("Owl"),
    "bear": tr("Bear"),
    "hare": tr("Hare"),
    "lynx": tr("Lynx"),
    "puffin": tr("Puffin"),
    "seal": tr("Seal"),
    "squirrel": tr("Squirrel"),
    "wolf": tr("Wolf"),
}
"""By the id of the bot's face."""
_JOINER = "\u200d"
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # invisible, but part of emoji and of Persian
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # letters and signs that draw nothing
_EMOJI_PARTS = re.compile("[\U0001f3fb-\U0001f3ff]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def _is_allowed(letter: str) -> bool:
    """Control and format characters could steer a terminal, or turn the text after the name round."""
    unsafe = unicodedata.category(letter) in ("Cc", "Cf", "Cs")
    return not unsafe or letter.isspace() or bool(_JOINERS.match(letter))


def _is_visible(letter: str) -> bool:
    """Whether it draws something of its own, rather than changing the letter before it."""
    return unicodedata.category(letter)[0] not in "MZ" and not _JOINERS.match(letter)


def clean_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """A name with nothing to see is no name."""
    words = _BLANKS.sub(" ", "".join(filter(_is_allowed, typed))).split()
    name = unicodedata.normalize("NFC", " ".join(word for word in words if any(map(_is_visible, word))))
    if len(name) > longest:
        raise refusals.name_too_long(longest)
    return name


def clean_face(face: str | None) -> str | None:
    if face is not None and not re.fullmatch("[a-z0-9-]{1,16}", face):
        raise BadValue("face", tr("must be 1 to 16 small letters, digits or hyphens"))
    return face


def as_read(name: str) -> str:
    """The same for two names that a reader would take for the same."""
    return "".join(filter(_is_visible, unicodedata.normalize("NFKC", name))).casefold()


def unique_name(name: str, others: Iterable[str]) -> str:
    """The second Ola at a table is "Ola 2"."""
    taken = set(map(as_read, others)) - {""}
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if as_read(one) not in taken)


def animals(bots: Sequence[str | None], people: Iterable[str]) -> list[tuple[str, int]]:
    """For each seat with a bot, its face and which of that name it is.

    An animal has its own face. A level gets one by its seat, and not the name of anybody at the table.
    """
    taken = set(map(as_read, people))
    seen = [face for face, name in BOT_NAMES.items() if taken & set(map(as_read, name.to_dict().values()))]
    usual = list(BOT_NAMES)[: len(bots)]
    usable = [face for face in BOT_NAMES if face not in seen and face not in bots]
    spare = (face for face in usable if face not in usual)
    found = []
    for bot, face in zip(bots, usual, strict=True):
        if bot:
            face = bot if bot in BOT_NAMES else face if face in usable else next(spare, face)
            seen.append(face)
        found.append((face, seen.count(face)))
    return found


def person_name(seat: int, name: str) -> Text:
    """Whoever gave no name is a guest, as on every other page. The seat's number tells guests apart."""
    if name:
        return verbatim(name)
    return join([tr("Guest"), str(seat + 1)]) if seat else tr("Guest")


def team_name(seat: int, names: Sequence[str]) -> Text:
    return join((person_name(seat, name) for name in dict.fromkeys(names or [""])), " & ")


def seat_name(seat: int, people: str, is_bot: bool) -> Text:
    """The name for a seat of a record, where `people` is the names of those who sat there, joined."""
    if is_bot and not people:
        return list(BOT_NAMES.values())[seat % len(BOT_NAMES)]
    return person_name(seat, people)


def initial(name: Text) -> Text:
    """Those who gave no name have their number, which tells them apart."""
    if nameless := re.match(r"Guest (\d+)\b", name.en):
        return verbatim(nameless[1])
    return in_each_language(lambda language: _first_letter(name.say(language)))


def _first_letter(name: str) -> str:
    """The first grapheme: a letter with its accents, or a whole emoji or flag."""
    start = next((at for at, letter in enumerate(name) if unicodedata.category(letter)[0] in "LNS"), 0)
    if flag := _FLAG.match(name, start):
        return flag[0]
    end = start + 1
    while end < len(name) and not name[end].isspace():
        if _is_visible(name[end]) and not _EMOJI_PARTS.match(name[end]) and name[end - 1] != _JOINER:
            break
        end += 1
    letter = name[start:end]
    return letter.upper() if len(letter.upper()) == len(letter) else letter
