"""What is done to seats and games, in words for the whole table."""

from dataclasses import dataclass
from typing import Literal

from kortbord.core import Text, tr, verbatim
from kortbord.tables.names import person_name

Kind = Literal[
    "stand_in",
    "back",
    "bot_out",
    "new_device",
    "device_allowed",
    "device_removed",
    "devices_replaced",
    "removed",
    "left",
    "host",
    "shared",
    "joined",
    "abandoned",
    "match_ended",
    "game",
]


@dataclass(frozen=True, slots=True)
class Notice:
    """`name` is who it is about, in `seat`. `by` is who did it: `None` for whoever runs the server."""

    id: int
    kind: Kind
    seat: int
    name: str
    by: str | None
    player: str = ""
    """The id of somebody who has lost their seat, so that their page can say why."""

    @property
    def text(self) -> Text:
        by = tr("The owner of this Kortbord") if self.by is None else tr("The host")
        name = person_name(self.seat, self.name)
        return _WORDS[self.kind].fill(name=name, by=verbatim(self.by) if self.by else by)


_WORDS: dict[Kind, Text] = {
    "stand_in": tr("A bot plays for {name}."),
    "back": tr("{name} is playing again."),
    "bot_out": tr("{by} took the bot out. The game waits for {name}."),
    "new_device": tr("{name} can now play on another device too."),
    "device_allowed": tr("{by} let another device play as {name}."),
    "device_removed": tr("{name} no longer plays on one of their devices."),
    "devices_replaced": tr("{by} made a new link for {name}. The old devices no longer work."),
    "removed": tr("{by} removed {name} from the table."),
    "left": tr("{name} left the table."),
    "host": tr("{name} is the host now."),
    "shared": tr("{name} is sharing a seat now."),
    "joined": tr("{name} took over a bot’s seat."),
    "abandoned": tr("{name} stopped a game before it was over. It does not count."),
    "match_ended": tr("{name} ended the match."),
    "game": tr("{name} changed the game."),
}
