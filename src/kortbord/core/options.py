"""What an option may be. The rules check with these, and the lobby draws its controls from them."""

from typing import Any, NamedTuple

from kortbord.core import reading
from kortbord.core.text import tr


class Number(NamedTuple):
    default: int
    min: int
    max: int

    def read(self, value: object, place: str) -> int:
        return reading.whole_number(value, place, self.min, self.max)

    def fit(self, value: object, place: str) -> int:
        return self.read(value, place)


class NumberPerSeat(NamedTuple):
    """One number for every seat, from `min` to `max`; or a list with each seat's own, up to `seat_max`."""

    default: int
    min: int
    max: int
    seats: int
    seat_max: int
    total_max: int

    def read(self, value: object, place: str) -> int | list[int]:
        if not isinstance(value, list | tuple):
            return reading.whole_number(value, place, self.min, self.max)
        numbers = reading.list_of(
            value, place, Number(self.default, self.min, self.seat_max).read, self.seats
        )
        if sum(numbers) > self.total_max:
            raise reading.expected(place, sum(numbers), tr("at most {count} in all", count=self.total_max))
        return numbers

    def fit(self, value: object, place: str) -> int | list[int]:
        """For a table of a new size. New seats get the largest number; too many in all lowers those."""
        one = Number(self.default, self.min, self.seat_max)
        if not isinstance(value, list | tuple) or not value:
            return min(one.read(value, place), self.max)
        numbers = reading.list_of(value, place, one.read)
        numbers = (numbers + [max(numbers)] * self.seats)[: self.seats]
        return numbers if sum(numbers) <= self.total_max else [min(number, self.max) for number in numbers]


class Choice(NamedTuple):
    default: Any
    values: tuple[Any, ...]

    def read(self, value: object, place: str) -> Any:
        if isinstance(self.default, bool):
            return reading.flag(value, place)
        return reading.one_of(value, place, self.values)

    def fit(self, value: object, place: str) -> Any:
        return self.default if len(self.values) == 1 else self.read(value, place)


Options = dict[str, Number | NumberPerSeat | Choice]


def resolve(options: Options, chosen: object) -> dict[str, Any]:
    """Every option's value: what was chosen, checked, or else its default."""
    given = reading.known_options(chosen, *options)
    return {
        name: option.read(given[name], name) if name in given else option.default
        for name, option in options.items()
    }


def to_json(options: Options) -> dict[str, Any]:
    return {
        name: {key: list(value) if key == "values" else value for key, value in option._asdict().items()}
        for name, option in options.items()
    }
