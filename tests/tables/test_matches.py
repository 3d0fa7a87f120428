import pytest

from kortbord import Result, skipbo, skittunnan
from kortbord.tables import lobby, playing, seating
from tests.tables.sitting import finished, in_lobby, in_play, refused, shown, step


def sheet(table):
    return shown(table)["table"]["sheet"]


def next_game(table):
    return playing.next_game(table, table.room.game_number)


@pytest.mark.parametrize(
    ("scores", "standing"),
    [
        ([(495, 0, 0, 0)], ([495, 0, 0, 0], None)),
        ([(475, 0, 0, 0), (25, 0, 0, 0)], ([500, 0, 0, 0], [0])),
        ([(490, 0, 0, 0), (0, 480, 0, 0), (30, 30, 0, 0)], ([520, 510, 0, 0], [0])),
        ([(0, 500, 0, 500)], ([0, 500, 0, 500], [1, 3])),
    ],
)
def test_a_skipbo_match_goes_to_the_highest_at_500_and_partners_share_it(scores, standing):
    rules = skipbo.Game.match_rules
    results = [Result(tuple(seat for seat, points in enumerate(row) if points), "out", row) for row in scores]
    assert rules.standing(4, results, rules.goal(4, {}), True) == standing


def test_a_skittunnan_match_goes_to_the_fewest_metres_or_with_metres_off_to_the_most_wins():
    rules = skittunnan.Game.match_rules
    results = [Result((0,), "out", (0, 1, 0)), Result((0,), "out", (0, 1, 2)), Result((1,), "out", (9, 0, 0))]
    goal = rules.goal(3, {})
    assert rules.standing(3, results[:2], goal, True) == ([0, 2, 2], None)
    assert rules.standing(3, results, goal, True) == ([9, 2, 2], [1, 2])
    assert rules.standing(3, results, goal, False) == ([2, 1, 0], [0])


def test_the_deal_moves_on_through_a_match_and_a_rematch_gets_a_fresh_sheet():
    table, firsts = in_play("skittunnan", (None, None, "easy"), match={}), []
    for number in (1, 2, 3):
        firsts.append(table.play.game.turn)
        over = finished(table)
        assert len(sheet(over)["games"]) == number
        assert (sheet(over)["winners"] is None, over.status) == (
            (True, "unfinished") if number < 3 else (False, "finished")
        )
        table = next_game(over)
    assert [*firsts, table.play.game.turn] == [0, 1, 2, 0]
    assert sheet(table) == {"games": [], "totals": [0, 0, 0], "winners": None, "players": None, "number": 1}
    assert (table.room.game_number, table.caller(["Ola"]).seat) == (4, 1)


def test_outside_a_match_the_sheet_holds_the_last_game_only():
    table = finished(next_game(finished(in_play(rules={"stock": 2}))))
    [game] = sheet(table)["games"]
    assert game.items() > table.play.game.result.to_dict().items()


def test_two_people_asking_for_the_next_game_get_one_deal():
    table = playing.next_game(finished(in_play(rules={"stock": 2})), 1)
    assert playing.next_game(table, 1) is table
    assert refused(playing.next_game, table, 2) == "not_over"
    assert refused(playing.next_game, in_lobby(), 0) == "not_over"


def test_the_host_goes_back_to_the_lobby_only_after_a_result():
    table = in_play(rules={"stock": 2}, match={})
    assert refused(playing.back_to_lobby, table, table.caller(["Åse"])) == "not_over"
    over = finished(table)
    assert refused(playing.back_to_lobby, over, over.caller(["Ola"])) == "not_host"
    state = shown(playing.back_to_lobby(over, over.caller(["Åse"])), "Ola")
    assert (state["view"], state["table"]["sheet"]["games"], state["you"]["seat"]) == (None, [], 1)


def test_a_move_leaves_the_table_it_was_made_on_as_it_was_and_shares_its_room():
    table = in_play()
    before = shown(table, "Åse")
    moved = step(table)
    assert shown(table, "Åse") == before != shown(moved, "Åse")
    assert moved.room is table.room


def host(table):
    return table.caller(["Åse"])


def test_a_result_keeps_who_played_when_the_winner_leaves():
    over = finished(in_play(rules={"stock": 2}, match={}))
    [winner] = over.room.seats[over.play.game.result.winners[0]].people
    left = seating.remove(over, over.caller([winner.name]), winner.id, set())
    assert sheet(left) == sheet(over)
    assert [player["name"]["en"] for player in sheet(left)["players"]] == ["Åse", "Ola"]
    assert [name["en"] for name in sheet(finished(next_game(left)))["games"][0]["names"]] == ["Åse", "Ola"]


def test_a_result_waits_for_each_person_until_they_have_seen_it():
    over = finished(in_play(rules={"stock": 2}))
    again, first = playing.next_game(over, 1, host(over)), over.room.finished.id
    assert [shown(again, name)["you"]["players"][0]["unseen"] for name in ("Åse", "Ola")] == [None, first]
    assert (
        shown(playing.see_result(again, again.caller(["Ola"]), first), "Ola")["you"]["players"][0]["unseen"]
        is None
    )
    later = finished(again)
    assert playing.see_result(later, later.caller(["Ola"]), first) is later


def test_a_match_is_rearranged_between_games_and_the_points_follow_the_people():
    over = finished(in_play(bots=(None, None, "easy"), rules={"stock": 2}, match={}))
    first, second, third = sheet(over)["totals"]
    paused = playing.back_to_lobby(over, host(over), keep=True)
    moved = lobby.arrange(paused, host(paused), swap=[0, 2])
    moved = lobby.arrange(moved, host(moved), swap=[0, 1])
    assert (sheet(moved)["totals"], moved.status) == ([second, third, first], "unfinished")
    assert sheet(playing.start(moved, host(moved)))["number"] == 2
    for ended in (
        lobby.arrange(paused, host(paused), remove_seat=2),
        lobby.arrange(paused, host(paused), bots=[None, None, "easy", "easy"], swap=[0, 3]),
        playing.back_to_lobby(paused, host(paused)),
    ):
        assert (sheet(ended)["games"], ended.room.notices[-1].kind) == ([], "match_ended")


def test_a_stopped_game_shows_no_card_is_noticed_and_frees_the_seats_that_bots_only_filled():
    table = in_lobby(bots=(None, None, "easy"), people=1, rules={"stock": 2})
    table = step(playing.start(table, host(table)))
    assert refused(playing.back_to_lobby, table, host(table), 0, abandon=True) == "stale"
    stopped = playing.back_to_lobby(table, host(table), 1, abandon=True)
    state = shown(stopped, "Åse")
    assert (state["view"], state["log"], state["table"]["finished"]) == (None, [], None)
    assert [seat.bot for seat in stopped.room.seats] == [None, None, "easy"]
    again = playing.start(stopped, host(stopped))
    assert again.play.game.turn == 0
    assert shown(again)["table"]["stopped"]["en"].startswith("Åse stopped a game")
    assert shown(finished(again))["table"]["stopped"] is None


def test_the_same_table_changes_game_and_remembers_the_rules_of_each():
    over = finished(in_play(rules={"stock": [2, 3]}))
    assert refused(playing.next_game, over, 1, over.caller(["Ola"]), "skittunnan") == "not_host"
    other = playing.next_game(over, 1, host(over), "skittunnan")
    assert shown(other, "Ola")["view"]["rules"]["empty_hand"] == "picks_up"
    back = playing.next_game(finished(other), 2, host(other), "Skip-Bo")
    assert back.play.game.cards_left() == [2, 3]


def test_a_result_says_how_the_match_stood_and_grows_no_larger_as_the_match_goes_on():
    table, sizes = in_play("skittunnan", match={"games": 6}), []
    for _ in range(6):
        over = finished(table)
        sizes.append(len(repr(over.room.finished)))
        table = next_game(over)
    match = over.room.finished.match
    assert (match.number, match.totals, match.winners) == (6, *over.room.standing())
    assert max(sizes) < min(sizes) + 30


def test_a_game_is_marked_when_a_stand_in_made_most_of_somebodys_moves_or_they_left():
    def stood_in(table):
        return finished(seating.stand_in(table, host(table), 0, "easy", set())).room.finished.stand_in

    table = in_play(bots=(None, "easy"), rules={"stock": 5})
    nearly, moves = table, len(finished(table).play.movers)
    for _ in range(moves - 4):
        nearly = step(nearly)
    assert [finished(table).room.finished.stand_in, stood_in(nearly), stood_in(table)] == [False, False, True]
    both = in_play(rules={"stock": 2})
    assert finished(seating.remove(both, host(both), "Ola", set())).room.finished.stand_in
