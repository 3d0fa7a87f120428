"""Why a move is not allowed, in words for a player."""

from kortbord.core import IllegalMove
from kortbord.skittunnan.cards import SUIT_NAMES


def must_pick() -> IllegalMove:
    return IllegalMove("must_pick", "Pick a card from the ring.", "Trekk et kort fra ringen.")


def must_lay() -> IllegalMove:
    return IllegalMove(
        "must_lay", "Now lay any card from your hand.", "Nå legger du et valgfritt kort fra hånden."
    )


def ring_is_empty() -> IllegalMove:
    return IllegalMove("ring_empty", "The ring is empty.", "Ringen er tom.")


def place_is_empty() -> IllegalMove:
    return IllegalMove("empty_place", "That card has already been picked.", "Det kortet er allerede trukket.")


def not_in_hand() -> IllegalMove:
    return IllegalMove("not_in_hand", "That card is not in your hand.", "Du har ikke det kortet på hånden.")


def must_follow(suit: str) -> IllegalMove:
    en, nb = SUIT_NAMES[suit]
    return IllegalMove(
        "must_follow", f"You have {en}, so you must lay one.", f"Du har {nb}, så du må legge {nb}."
    )


def wrong_suit(suit: str) -> IllegalMove:
    en, nb = SUIT_NAMES[suit]
    return IllegalMove("wrong_suit", f"The centre needs {en}.", f"Midtkortet krever {nb}.")


def must_take(suit: str) -> IllegalMove:
    en, nb = SUIT_NAMES[suit]
    return IllegalMove(
        "must_take",
        f"You have no {en}, so you take up the centre card.",
        f"Du har ikke {nb}, så du må ta opp midtkortet.",
    )
