"""Words for players, always in both languages."""

from typing import Literal, NamedTuple

Language = Literal["en", "nb"]
LANGUAGES: tuple[Language, ...] = ("en", "nb")


class Text(NamedTuple):
    """One thing to say, in English and in bokmål."""

    en: str
    nb: str

    def say(self, language: Language) -> str:
        return self.nb if language == "nb" else self.en

    def to_dict(self) -> dict[str, str]:
        return {"en": self.en, "nb": self.nb}
