"""Every no that a table can give, beyond those of the rules."""

from kortbord.core import Refusal, tr


class NotFound(Refusal):
    """There is no such thing."""


class Stranger(Refusal):
    """The caller is nobody at this table."""


class Forbidden(Refusal):
    """Somebody else could do this, but not the caller."""


class Conflict(Refusal):
    """Not as the table stands now."""


def no_table() -> Refusal:
    return NotFound("no_table", tr("There is no table with that code."))


def no_seat() -> Refusal:
    return NotFound("no_seat", tr("This table has no such seat."))


def no_person() -> Refusal:
    return NotFound("no_person", tr("That player is not at the table."))


def no_record() -> Refusal:
    return NotFound("no_record", tr("No game has been finished at this table yet."))


def no_token() -> Refusal:
    return Stranger("no_token", tr("You need a seat at the table for this."))


def bad_token() -> Refusal:
    return Stranger("bad_token", tr("This device has no seat at the table."))


def was_removed() -> Refusal:
    return Stranger("bad_token", tr("The host removed you from this table."))


def ask_first() -> Refusal:
    return Forbidden("ask_first", tr("The host has to let you in."))


def not_owner() -> Refusal:
    return Forbidden("not_owner", tr("Only the owner of this Kortbord can do that."))


def already_seated() -> Refusal:
    return Conflict("already_seated", tr("You cannot have two hands in one game."))


def no_game() -> Refusal:
    return NotFound("no_record", tr("The score book has no record of that game."))


def bad_invitation() -> Refusal:
    return Forbidden(
        "bad_invitation",
        tr("This invitation is no longer valid. Ask for a new one."),
    )


def not_host() -> Refusal:
    return Forbidden("not_host", tr("Only the host can do that."))


def not_your_seat() -> Refusal:
    return Forbidden("not_your_seat", tr("Only the one who sits there can share a seat."))


def not_your_turn() -> Refusal:
    return Forbidden("not_your_turn", tr("It is not your turn."))


def hints_off() -> Refusal:
    return Forbidden("hints_off", tr("The host has switched hints off."))


def stale() -> Refusal:
    return Conflict("stale", tr("The game has moved on. Look again."))


def not_started() -> Refusal:
    return Conflict("not_started", tr("The cards have not been dealt yet."))


def already_started() -> Refusal:
    return Conflict("already_started", tr("The cards have already been dealt."))


def game_over() -> Refusal:
    return Conflict("game_over", tr("The game is over."))


def not_over() -> Refusal:
    return Conflict("not_over", tr("The game is not over yet."))


def too_long() -> Refusal:
    return Conflict(
        "game_too_long",
        tr("This game has had more moves than a table can keep. Open a new table."),
    )


def cannot_undo() -> Refusal:
    return Conflict(
        "cannot_undo",
        tr("You can take back your own move only if it showed no new card and nobody has moved since."),
    )


def bot_is_playing() -> Refusal:
    return Conflict(
        "stand_in",
        tr("A bot is playing for you. Take your seat back first."),
    )


def table_full() -> Refusal:
    return Conflict("table_full", tr("Every seat is taken, but you can watch."))


def seat_taken() -> Refusal:
    return Conflict("seat_taken", tr("That seat is taken."))


def seat_crowded(most: int) -> Refusal:
    return Conflict("seat_crowded", tr("At most {most} people can share a seat.", most=most))


def seat_needed() -> Refusal:
    return Conflict(
        "seat_needed",
        tr("Somebody would be left without a seat. Remove them first."),
    )


def nobody_there() -> Refusal:
    return Conflict("nobody_there", tr("Nobody sits in that seat."))


def not_away() -> Refusal:
    return Conflict(
        "not_away",
        tr("That can be done only when the player is away."),
    )


def seat_sealed() -> Refusal:
    return Conflict(
        "seat_sealed",
        tr("Somebody else has had that hand, so the seat cannot be taken until the next game."),
    )


def lesson_is_fixed() -> Refusal:
    return Conflict(
        "lesson_is_fixed",
        tr("A lesson has its own seats and rules."),
    )


def no_human_seat() -> Refusal:
    return Refusal(
        "no_human_seat",
        tr("A table needs at least one 'human' seat."),
    )


def name_too_long(most: int) -> Refusal:
    return Refusal("name_too_long", tr("A name can have at most {most} letters.", most=most))
