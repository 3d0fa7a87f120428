"""Words for players. English is written where it is used, and finds its translations in the catalogues."""

import re
from collections.abc import Callable, Iterable

from kortbord.core.catalogues import LANGUAGES as LANGUAGES
from kortbord.core.catalogues import catalogue, key

Language = str
_PLACE = re.compile(r"\{(\w+)\}")


class Text:
    """One thing to say, in every language."""

    def __init__(self, en: str, nb: str, **others: str) -> None:
        self.en, self.nb = en, nb
        self._wordings = {"en": en, "nb": nb, **others}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self._wordings == other._wordings

    def __hash__(self) -> int:
        return hash(self.en)

    def __repr__(self) -> str:
        return f"Text({self.en!r}, {self.nb!r})"

    def say(self, language: Language) -> str:
        return self._wordings.get(language, self.en)

    def to_dict(self) -> dict[Language, str]:
        return dict(self._wordings)

    def fill(self, **values: object) -> "Text":
        """Fills the named places, such as `{name}`. A value that is a `Text` is said in the same language."""

        def filled(language: Language) -> str:
            return _PLACE.sub(
                lambda place: _said(values.get(place[1], place[0]), language), self.say(language)
            )

        return in_each_language(filled) if values else self


def in_each_language(wording: Callable[[Language], str]) -> Text:
    return Text(**{language: wording(language) for language in LANGUAGES})


def tr(message: str, /, **values: object) -> Text:
    return trc(None, message, **values)


def trc(context: str | None, message: str, /, **values: object) -> Text:
    """`context` tells apart two uses of the same English that other languages word differently."""
    found = key(message, context)
    return in_each_language(lambda language: catalogue(language).entries.get(found, [message])[0]).fill(
        **values
    )


def trn(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """The form that suits `n`, which also fills the place `{n}`."""

    def wording(language: Language) -> str:
        entries, plural_form = catalogue(language)
        return entries[singular][plural_form(n)] if singular in entries else singular if n == 1 else plural

    return in_each_language(wording).fill(n=n, **values)


def verbatim(words: str) -> Text:
    """What is never translated: a name, or a message for whoever runs the server."""
    return in_each_language(lambda _: words)


def join(parts: Iterable[Text | str], between: Text | str = " ") -> Text:
    parts = list(parts)
    return in_each_language(
        lambda language: _said(between, language).join(_said(one, language) for one in parts)
    )


def _said(value: object, language: Language) -> str:
    return value.say(language) if isinstance(value, Text) else str(value)


def language_names() -> dict[Language, str]:
    return trc("this language's own name", "English").to_dict()
