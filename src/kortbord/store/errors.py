"""What can go wrong with a database. No message quotes its data: that holds hidden cards."""

from kortbord.app.errors import Unavailable
from kortbord.core import Refusal, verbatim


class Corrupt(Unavailable):
    """The database says that a part of its file is broken. The other parts may well work."""


class BadDatabase(Refusal):
    """A mistake in setting the server up. Operators are told in English."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_database", verbatim(message))


class InUse(BadDatabase):
    """A server is running on the database."""


class Overtaken(Exception):
    """A row was no longer at the revision that its change follows."""
