"""What no log may hold, however badly things go."""

import re

from kortbord.tables.keys import digest

_CARDS = re.compile(
    r"\b[2-9TJQKA][CDHS]\b"  # a Skittunnan card
    r"|\b(h\w+|p?s|p?d\d)-[bd]\d\b"  # a Skip-Bo move
    r"|\d+, ?\d+, ?\d+"  # a Skip-Bo pile or hand
)


def assert_discreet(log, players):
    for secret in ("Åse", *(key for player in players for key in (player.token, digest(player.token)))):
        assert secret not in log
    assert not _CARDS.search(log), log
