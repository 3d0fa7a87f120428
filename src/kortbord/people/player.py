"""A player, with the devices that may play as them. These fields are the stored form."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from kortbord.core import BadValue, Json, tr
from kortbord.tables.names import clean_face, clean_name
from kortbord.tables.room import PACES, Pace, Person

DeviceKind = Literal["browser", "token", "paper"]
ASKING = "asking"
"""Finds the players whom a new device asks for."""
LONGEST_SETTINGS = 2_000


@dataclass(frozen=True, slots=True)
class Device:
    """Known by the digest of its secret. `label` says what sort of thing it is, such as "iPhone"."""

    digest: str
    kind: DeviceKind = "browser"
    label: str = ""
    since: float = 0

    @property
    def id(self) -> str:
        return self.digest[:12]

    @property
    def check(self) -> str:
        """Shown on both screens, so that the owner can tell whose device asks."""
        return str(10 + int(self.digest, 16) % 90)


@dataclass(frozen=True, slots=True)
class Pairing:
    """A link that one device can claim."""

    digest: str
    until: float
    claimed_by: str | None = None


@dataclass(slots=True)
class Player:
    id: str
    made_at: float
    name: str = ""
    face: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    changed_at: dict[str, float] = field(default_factory=dict)
    """For "name", "face" and each "settings.NAME": where two stores merge, the latest change wins."""
    devices: list[Device] = field(default_factory=list)
    pairing: Pairing | None = None
    asking: list[Device] = field(default_factory=list)
    """The devices that wait for the owner's answer."""
    old_table: str | None = None
    """The code of the table whose seat entry a migration made this player from."""

    def found_by(self) -> list[str]:
        found = [by_id(self.id), *(by_device(device.digest) for device in self.devices)]
        if self.pairing:
            found.append(by_pairing(self.pairing.digest))
        return [*found, ASKING] if self.asking else found

    def has(self, digest: str | None) -> bool:
        return any(device.digest == digest for device in self.devices)

    def describe(self, at: float, name: str | None, face: str | None, settings: Mapping[str, Any]) -> None:
        """Changes what is given. An empty face is none, and a setting of `None` is forgotten."""
        if name is not None:
            self.name, self.changed_at["name"] = clean_name(name), at
        if face is not None:
            self.face, self.changed_at["face"] = clean_face(face or None), at
        self.settings = {key: one for key, one in {**self.settings, **settings}.items() if one is not None}
        self.changed_at |= {f"settings.{key}": at for key in settings}
        if len(json.dumps([self.settings, list(self.changed_at)])) > LONGEST_SETTINGS:
            raise BadValue("settings", tr("at most {count} in all", count=LONGEST_SETTINGS))

    @property
    def stock(self) -> int | None:
        stock = self.settings.get("stock")
        return stock if type(stock) is int and stock > 0 else None

    def at_a_table(self) -> Person:
        pace: Pace = next((one for one in PACES if one == self.settings.get("pace")), "instant")
        return Person(self.id, self.name, self.face, pace)

    def to_dict(self) -> Json:
        """What the family may see."""
        return {"id": self.id, "name": self.name, "face": self.face}


def by_id(player: str) -> str:
    return f"player {player}"


def by_device(digest: str) -> str:
    return f"device {digest}"


def by_pairing(digest: str) -> str:
    return f"pairing {digest}"
