"""Table codes and paper keys, which people read aloud, and secrets and ids, which nobody can guess."""

import hashlib
import re
import secrets
import unicodedata
from urllib.parse import unquote

# No vowels, so no code spells a word, and nothing that looks like a digit or another letter.
CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ"
CODE_LENGTH = 6
PAPER_LENGTH = 16
RECEIPT_LENGTH = 12
_LONGEST_PASTE = 2000


def letters_for(key: str, purpose: str, length: int) -> str:
    """What a request makes is named by its key, so that it is made once however often it is asked for."""
    number, base = int(digest(f"{purpose} {key}"), 16), len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(length))


def code_for(key: str, attempt: int = 0) -> str:
    return letters_for(key, f"code {attempt}", CODE_LENGTH)


def id_for(key: str, purpose: str) -> str:
    """An id or a secret that is the same each time for one key, and tells nothing of that key."""
    return digest(f"{purpose} {key}")[:32]


def is_id(text: str) -> bool:
    """Whether it can be looked up. A database refuses some characters."""
    return bool(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", text))


def read_code(pasted: str) -> str | None:
    """The table's code in what somebody typed or pasted: the code, a link, or a message with either."""
    text = _plain(pasted)
    if "/T/" in text:
        text = re.split("[/?#]", text.partition("/T/")[2])[0]
    return _letters(text, CODE_LENGTH)


def read_paper(pasted: str) -> str | None:
    return _letters(_plain(pasted).rpartition("SPARE=")[2], PAPER_LENGTH)


def _plain(pasted: str) -> str:
    return unicodedata.normalize("NFKC", unquote(pasted[:_LONGEST_PASTE])).upper()


def _letters(text: str, count: int) -> str | None:
    """A word of `count` code letters, which may have spaces or punctuation between them."""
    letter = f"[{CODE_LETTERS}]"
    found = re.search(rf"(?<![^\W_]){letter}(?:[\W_]{{0,3}}{letter}){{{count - 1}}}(?![^\W_])", text)
    return "".join(re.findall(letter, found[0])) if found else None


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    """All that is kept of a token. With 128 random bits it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def receipt(key: str) -> str:
    """What is kept of a request's key, to know the request if it comes again."""
    return digest(key)[:RECEIPT_LENGTH]
