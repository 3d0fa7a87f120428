"""A smaller stock for somebody who keeps losing, or a larger one for somebody who has outgrown theirs."""

from collections.abc import Sequence
from itertools import takewhile

from kortbord.core import Json, trn
from kortbord.people.book import Book
from kortbord.tables.lobby import HANDICAP, stocks
from kortbord.tables.room import Room

STEP = 5


def suggestion(book: Book, room: Room) -> Json | None:
    """From the latest games between these people, at any table, that had the stocks that they have now."""
    occupants, sizes = room.occupants(), stocks(room.rules(), len(room.seats))
    if not sizes or room.lesson:
        return None

    def by_person(people: Sequence[Sequence[str]], values: Sequence[int]) -> dict[str, int]:
        return {book.person(one): value for seat, value in zip(people, values, strict=False) for one in seat}

    now = by_person([one.people for one in occupants], sizes)
    together = (
        line
        for line in book.lines_of(now, room.game)
        if line.counts and sum(map(len, line.people)) == len(now)
    )
    alike = takewhile(lambda line: by_person(line.people, line.stocks) == now, together)
    winners = [{book.person(one) for seat in line.winners for one in line.people[seat]} for line in alike]
    for seat, person in sorted(room.people(), key=lambda one: sizes[one[0]]):
        outcomes = [book.person(person.id) in some for some in winners]
        run = len(list(takewhile(outcomes[0].__eq__, outcomes))) if outcomes else 0
        if run >= 3 and outcomes[0] and sizes[seat] < max(sizes):
            size = min(sizes[seat] + STEP, max(sizes))
            text = trn(
                "{name} has won {n} game in a row. Ready for a stock of {size}?",
                "{name} has won {n} games in a row. Ready for a stock of {size}?",
                run,
            )
        elif run > len(sizes) and not outcomes[0] and sizes[seat] > STEP:
            size = max(sizes[seat] - STEP, STEP)
            text = trn(
                "{name} has not won in {n} game. Try a stock of {size}?",
                "{name} has not won in {n} games. Try a stock of {size}?",
                run,
            )
        else:
            continue
        words = text.fill(name=occupants[seat].name(seat), size=size)
        return {"text": words.to_dict(), "rules": {HANDICAP: [*sizes[:seat], size, *sizes[seat + 1 :]]}}
    return None
