"""The translations: one gettext file for each language in `kortbord/locale`. English needs none."""

import gettext
import json
import re
from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import NamedTuple

_FOLDER = resources.files("kortbord") / "locale"
_FIELD = re.compile(r'^(msg\w+)\S* (".*")', re.MULTILINE)
_LINE_BREAK = re.compile(r'"\s*\n\s*"')

LANGUAGES = ("en", *sorted(file.name[:-3] for file in _FOLDER.iterdir() if file.name.endswith(".po")))


class Catalogue(NamedTuple):
    entries: dict[str, list[str]]
    """By `key`: the translation, or one for each plural form."""
    plural_form: Callable[[int], int]


def key(message: str, context: str | None = None) -> str:
    return f"{context}\x04{message}" if context else message


@cache
def catalogue(language: str) -> Catalogue:
    """Python's gettext reads only compiled files, and the rules may not import Babel."""
    entries = {}
    text = "" if language == "en" else (_FOLDER / f"{language}.po").read_text(encoding="utf-8-sig")
    for block in _LINE_BREAK.sub("", text).split("\n\n"):
        fields = [(name, _unquote(value)) for name, value in _FIELD.findall(block)]
        forms = [value for name, value in fields if name == "msgstr"]
        if forms and all(forms):
            entries[key(dict(fields)["msgid"], dict(fields).get("msgctxt"))] = forms
    rule = re.search(r"plural=([^;\n]+)", entries.pop("", [""])[0])
    return Catalogue(entries, gettext.c2py(rule[1] if rule else "n != 1"))


def _unquote(quoted: str) -> str:
    """Few have an escape, and every start waits for this."""
    return json.loads(quoted) if "\\" in quoted else quoted[1:-1]
