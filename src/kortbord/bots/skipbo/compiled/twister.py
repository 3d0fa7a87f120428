"""Python's `random.Random`, compiled: the same seed gives the same shuffles and choices.

That is what lets a compiled game be the very game that the readable rules play. The generator is MT19937.
"""

from typing import Any

import numpy as np

_WORDS = 624
_LAG = 397
_WORD = 0xFFFFFFFF

TWISTER = np.dtype([("words", np.uint32, _WORDS), ("next", np.int64)], align=True)
Twister = Any
"""One record of `TWISTER`."""


def _unseeded_words() -> list[int]:
    words = [19650218]
    for index in range(1, _WORDS):
        words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + index) & _WORD)
    return words


_UNSEEDED = np.array(_unseeded_words(), dtype=np.int64)


def seed(twister: Twister, number: int) -> None:
    """For a number below 2**64. The upper half of them come as negative numbers with the same bits."""
    words = twister.words
    even = number & _WORD
    odd = (number >> 32 & _WORD) + 1 if number >> 32 else even
    word = _UNSEEDED[0]
    for index in range(1, _WORDS):
        word = ((_UNSEEDED[index] ^ (word ^ word >> 30) * 1664525) + (even if index & 1 else odd)) & _WORD
        words[index] = word
    word = ((words[1] ^ (word ^ word >> 30) * 1664525) + odd) & _WORD
    words[1] = word
    for step in range(2, _WORDS + 1):
        index = step if step < _WORDS else 1
        word = ((words[index] ^ (word ^ word >> 30) * 1566083941) - index) & _WORD
        words[index] = word
    words[0] = 0x80000000
    twister.next = 0


def _next_word(twister: Twister) -> int:
    """Twists one word at a time, since a game seldom needs all 624."""
    words, index = twister.words, twister.next
    twister.next = index + 1 if index + 1 < _WORDS else 0
    mixed = np.int64(words[index] & 0x80000000 | words[twister.next] & 0x7FFFFFFF)
    lagged = index + _LAG if index + _LAG < _WORDS else index + _LAG - _WORDS
    word: int = words[lagged] ^ mixed >> 1 ^ (mixed & 1) * 0x9908B0DF
    words[index] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


_BIT_LENGTH = np.array([number.bit_length() for number in range(256)], dtype=np.int64)


def below(twister: Twister, limit: int) -> int:
    """As `Random.randrange(limit)`, for a limit below 256."""
    while True:
        number: int = _next_word(twister) >> 32 - _BIT_LENGTH[limit]
        if number < limit:
            return number


def shuffle(twister: Twister, cards: Any, count: int) -> None:
    """As `Random.shuffle` on the first `count` cards."""
    for last in range(count - 1, 0, -1):
        other = below(twister, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
