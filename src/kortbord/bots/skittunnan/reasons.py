"""Which of the `sentences` are true of a move."""

from collections.abc import Iterator, Sequence

from kortbord.bots.skittunnan.knowledge import Knowledge, read, suit_index
from kortbord.core import Json
from kortbord.skittunnan import Move
from kortbord.skittunnan.cards import SUITS
from kortbord.skittunnan.game import HAND_TURNS_PER_SEAT

LIKELY = 0.65


def lays_freely(view: Json) -> bool:
    return bool(view["step"] == "free" or not view["centre"])


def reasons(view: Json, move: str, forced_wins: Sequence[int]) -> list[str]:
    """The codes of the sentences that are true of a legal move, the most telling first."""
    known, made = read(view), Move(move)
    if made.kind == "take":
        return ["take"]
    if made.kind == "pick":
        matching = known.hand[suit_index(view["centre"][-1])]
        may_lay = view["rules"]["ring_hand"] and view["step"] == "start" and matching
        return ["extra" if view["step"] == "extra" else "keep_cards" if may_lay else "pick"]
    if not known.ring and sum(known.hand) == 1:
        return ["last_card"]
    if not lays_freely(view):
        return ["no_misses" if known.ring else "follow"]
    if not known.ring and _game_ends(view):
        return ["game_ends"]
    return list(_for_a_free_card(known, suit_index(move), forced_wins))


def _game_ends(view: Json) -> bool:
    hand_turns = view["hand_turns"] + (view["step"] == "start")
    somebody_is_out = view["rules"]["empty_hand"] == "wins" and 0 in view["hands"]
    return bool(somebody_is_out or hand_turns >= HAND_TURNS_PER_SEAT * len(view["hands"]))


def _for_a_free_card(known: Knowledge, suit: int, forced_wins: Sequence[int]) -> Iterator[str]:
    following, unseen = known.next_seat, known.unseen[suit]
    lack = 0.0 if known.ring else known.chance_to_lack(following, suit)
    rarest = unseen == min(count for count, held in zip(known.unseen, known.hand, strict=True) if held)
    scarce = rarest and 0 < unseen * len(SUITS) < sum(known.unseen) and 2 * unseen < known.ring
    all_known = known.lacks[following][suit] or not known.unknown(following)
    truths = {
        "suit_gone": known.ring and not unseen,
        "next_lacks": lack == 1,
        "one_suit": known.hand[suit] == sum(known.hand),
        "forced_win": suit in forced_wins,
        "suit_scarce": scarce,
        "next_may_lack": LIKELY <= lack < 1,
        "next_has_one": not known.ring and all_known and known.known[following][suit] == 1,
        "spare": known.hand[suit] > 1,
        "best_chance": True,
    }
    return (code for code, true in truths.items() if true)


def contrasts(view: Json, better: str, played: str, forced_wins: Sequence[int]) -> list[str]:
    """The same, for what is true of the better move and not of the one played."""
    found = reasons(view, better, forced_wins)
    if not lays_freely(view):
        return found
    shared = reasons(view, played, forced_wins)
    known, suit, other = read(view), suit_index(better), suit_index(played)
    theirs = known.known[known.next_seat]
    lack, other_lack = (
        0.0 if known.ring else known.chance_to_lack(known.next_seat, s) for s in (suit, other)
    )
    truths = {
        "gives_suit": other_lack == 1 > lack,
        "rarer": known.ring and known.unseen[suit] < known.unseen[other],
        "next_has_fewer": not (known.ring or known.unknown(known.next_seat)) and theirs[suit] < theirs[other],
        "likelier_to_lack": lack > other_lack + 0.1,
        "longer": known.hand[suit] > known.hand[other],
        "wins_more": True,
    }
    return [code for code in found if code not in shared] + [code for code, true in truths.items() if true]
