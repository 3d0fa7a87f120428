"""What can go wrong with stored data. No message quotes the data: it holds hidden cards."""

from kortbord.core import Refusal


class Unavailable(Refusal):
    """The database cannot be used just now. `cause` is for the operator's log."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "storage_unavailable",
            "The server cannot save or fetch the game just now: its disk may be full, or its database out of "
            "reach. Try again in a moment.",
            "Serveren får ikke lagret eller hentet spillet akkurat nå: disken kan være full, eller databasen "
            "utilgjengelig. Prøv igjen om litt.",
        )
        self.cause = cause


class Damaged(Refusal):
    def __init__(self, code: str) -> None:
        super().__init__(
            "table_damaged",
            f"The stored game of table {code} is damaged and cannot be opened.",
            f"Det lagrede spillet ved bord {code} er skadet og kan ikke åpnes.",
        )


class BadDatabase(Refusal):
    """A mistake in setting the server up. Operators are told in English."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_database", message, message)
