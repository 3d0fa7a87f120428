"""Why a move is not allowed, in words for a player."""

from kortbord.core import IllegalMove
from kortbord.skipbo.cards import WILD


def pile_needs(number: int) -> IllegalMove:
    if number == 1:
        return IllegalMove(
            "needs_one", "Only a 1 or a wild opens a pile.", "Bare en 1-er eller en joker starter en bunke."
        )
    article = "an" if number in (8, 11) else "a"
    return IllegalMove(
        "wrong_number", f"This pile needs {article} {number}.", f"Denne bunken trenger en {number}-er."
    )


def not_in_hand(card: int) -> IllegalMove:
    en, nb = ("wild", "joker") if card == WILD else (str(card), f"{card}-er")
    return IllegalMove("not_in_hand", f"You have no {en} in your hand.", f"Du har ingen {nb} på hånden.")


def empty_source(source: str | None) -> IllegalMove:
    if source == "stock":
        return IllegalMove("empty_stock", "That stock is empty.", "Den stokken er tom.")
    return IllegalMove("empty_pile", "That discard pile is empty.", "Den kastebunken er tom.")


def discard_from(source: str | None) -> IllegalMove:
    if source == "stock":
        return IllegalMove(
            "stock_discard", "A stock card is never discarded.", "Du kan aldri kaste kort fra stokken."
        )
    return IllegalMove(
        "discard_to_discard",
        "Cards do not move between discard piles.",
        "Du kan ikke flytte kort mellom kastebunkene.",
    )


def no_partner() -> IllegalMove:
    return IllegalMove(
        "no_partner", "You have no partner in this game.", "Du har ingen makker i dette spillet."
    )


def must_discard() -> IllegalMove:
    return IllegalMove(
        "must_discard",
        "You can pass only with an empty hand. Discard a card to end your turn.",
        "Du kan bare stå over når hånden er tom. Kast et kort for å avslutte turen.",
    )
