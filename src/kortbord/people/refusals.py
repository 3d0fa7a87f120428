"""Every no about players, devices and the score book."""

from kortbord.core import Refusal, tr
from kortbord.tables.keys import PAPER_LENGTH
from kortbord.tables.refusals import Conflict, Forbidden, NotFound, Stranger


def unknown_device() -> Refusal:
    return Stranger("bad_token", tr("Nobody plays on this device any more."))


def not_your_player() -> Refusal:
    return Forbidden("not_your_player", tr("That player does not play on this device."))


def no_player() -> Refusal:
    return NotFound("no_player", tr("There is no such player."))


def not_at_home() -> Refusal:
    return Forbidden("not_at_home", tr("That can be done only on the home network."))


def no_owner() -> Refusal:
    return NotFound("no_owner", tr("There is nobody here who can let you back in."))


def not_allowed() -> Refusal:
    return Forbidden("not_allowed", tr("You were not let in. You can ask again."))


def bad_pairing() -> Refusal:
    return Forbidden("bad_pairing", tr("This link has been used, or is too old. Make a new one."))


def not_a_paper_key() -> Refusal:
    text = tr("The key has {letters} letters, and no vowels or digits.", letters=PAPER_LENGTH)
    return Refusal("not_a_key", text)


def bad_paper_key() -> Refusal:
    return Forbidden("bad_key", tr("Nobody here has that key."))


def too_many_devices(most: int) -> Refusal:
    text = tr("A player can have at most {most} devices. Remove one first.", most=most)
    return Conflict("too_many_devices", text)


def too_many_players(most: int) -> Refusal:
    return Conflict("too_many_players", tr("At most {most} people can play on one device.", most=most))


def played_together() -> Refusal:
    return Conflict("played_together", tr("These two have played in the same game, so they are two people."))


def not_written_in() -> Refusal:
    return Conflict("not_written_in", tr("Only a game that was written in by hand can be struck out."))


def book_is_full() -> Refusal:
    return Conflict("book_is_full", tr("There is no room for more in your score book."))
