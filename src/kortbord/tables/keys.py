"""Table codes, which people read aloud, and tokens, which nobody can guess."""

import hashlib
import secrets

# No vowels, so no code spells a word, and nothing that looks like a digit or another letter.
CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """The code as it is stored, from any letter case and with stray spaces. `None` if it cannot be one."""
    code = "".join(typed.replace("-", " ").split()).upper()
    return code if len(code) == CODE_LENGTH and not code.strip(CODE_LETTERS) else None


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    """All that is kept of a token. With 128 random bits it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
