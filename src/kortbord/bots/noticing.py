"""What an animal notices. It rolls no dice: in the same position it overlooks the same things."""

import hashlib


def notices(share: float, *seen: object) -> bool:
    """True for about that share of all that might be `seen`."""
    digest = hashlib.blake2s(repr(seen).encode(), digest_size=2).digest()
    return int.from_bytes(digest) < share * 0x10000
