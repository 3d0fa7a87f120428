"""Every no that a table can give, beyond those of the rules."""

from kortbord.core import Refusal


class NotFound(Refusal):
    """There is no such thing."""


class Stranger(Refusal):
    """The caller is nobody at this table."""


class Forbidden(Refusal):
    """Somebody else could do this, but not the caller."""


class Conflict(Refusal):
    """Not as the table stands now."""


def no_table() -> Refusal:
    return NotFound(
        "no_table", "There is no table with that code.", "Det finnes ikke noe bord med den koden."
    )


def no_seat() -> Refusal:
    return NotFound("no_seat", "This table has no such seat.", "Den plassen finnes ikke ved dette bordet.")


def no_person() -> Refusal:
    return NotFound("no_person", "That player is not at the table.", "Den spilleren sitter ikke ved bordet.")


def no_record() -> Refusal:
    return NotFound(
        "no_record", "No game has been finished at this table yet.", "Ingen omgang er ferdigspilt her ennå."
    )


def no_token() -> Refusal:
    return Stranger(
        "no_token", "You need a seat at the table for this.", "Du må ha en plass ved bordet først."
    )


def bad_token() -> Refusal:
    return Stranger("bad_token", "This seat is no longer yours.", "Denne plassen er ikke din lenger.")


def bad_invitation() -> Refusal:
    return Forbidden(
        "bad_invitation",
        "This invitation is no longer valid. Ask for a new one.",
        "Denne invitasjonen gjelder ikke lenger. Be om en ny.",
    )


def not_host() -> Refusal:
    return Forbidden("not_host", "Only the host can do that.", "Det kan bare verten gjøre.")


def not_your_turn() -> Refusal:
    return Forbidden("not_your_turn", "It is not your turn.", "Det er ikke din tur.")


def hints_off() -> Refusal:
    return Forbidden("hints_off", "The host has switched hints off.", "Verten har slått av hint.")


def stale() -> Refusal:
    return Conflict(
        "stale", "The game has moved on. Look again.", "Spillet har gått videre. Se på bordet en gang til."
    )


def not_started() -> Refusal:
    return Conflict("not_started", "The cards have not been dealt yet.", "Kortene er ikke delt ut ennå.")


def already_started() -> Refusal:
    return Conflict("already_started", "The cards have already been dealt.", "Kortene er allerede delt ut.")


def game_over() -> Refusal:
    return Conflict("game_over", "The game is over.", "Omgangen er ferdig.")


def not_over() -> Refusal:
    return Conflict("not_over", "The game is not over yet.", "Omgangen er ikke ferdig ennå.")


def too_long() -> Refusal:
    return Conflict(
        "game_too_long",
        "This game has had more moves than a table can keep. Open a new table.",
        "Denne omgangen har hatt flere trekk enn et bord har plass til. Åpne et nytt bord.",
    )


def cannot_undo() -> Refusal:
    return Conflict(
        "cannot_undo",
        "You can take back your own move only if it showed no new card and nobody has moved since.",
        "Du kan bare angre ditt eget trekk hvis det ikke viste et nytt kort og ingen har spilt etterpå.",
    )


def bot_is_playing() -> Refusal:
    return Conflict(
        "stand_in",
        "A bot is playing for you. Take your seat back first.",
        "En robot spiller for deg. Ta tilbake plassen din først.",
    )


def table_full() -> Refusal:
    return Conflict(
        "table_full", "Every seat is taken, but you can watch.", "Alle plassene er tatt, men du kan se på."
    )


def seat_taken() -> Refusal:
    return Conflict("seat_taken", "That seat is taken.", "Den plassen er opptatt.")


def seat_crowded(most: int) -> Refusal:
    return Conflict(
        "seat_crowded", f"At most {most} people can share a seat.", f"Høyst {most} kan dele én plass."
    )


def seat_needed() -> Refusal:
    return Conflict(
        "seat_needed",
        "Somebody would be left without a seat. Remove them first.",
        "Da blir noen stående uten plass. Fjern dem først.",
    )


def nobody_there() -> Refusal:
    return Conflict("nobody_there", "Nobody sits in that seat.", "Det sitter ingen på den plassen.")


def not_away() -> Refusal:
    return Conflict(
        "not_away",
        "That can be done only when the player is away.",
        "Det går bare an når spilleren er borte.",
    )


def seat_sealed() -> Refusal:
    return Conflict(
        "seat_sealed",
        "Somebody was removed from that seat, so it cannot be given away until the next game.",
        "Noen ble fjernet fra den plassen, så den kan ikke gis bort før neste omgang.",
    )


def lesson_is_fixed() -> Refusal:
    return Conflict(
        "lesson_is_fixed",
        "A lesson has its own seats and rules.",
        "Plassene og reglene i en leksjon kan ikke endres.",
    )


def no_human_seat() -> Refusal:
    return Refusal(
        "no_human_seat",
        "A table needs at least one 'human' seat.",
        "Et bord må ha minst én plass til et menneske.",
    )


def name_too_long(most: int) -> Refusal:
    return Refusal(
        "name_too_long", f"A name can have at most {most} letters.", f"Et navn kan ha høyst {most} tegn."
    )
