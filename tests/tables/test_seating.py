"""Above all: no power of the host is a way to anybody's hand."""

from kortbord.tables import lobby, playing, seating, showing
from kortbord.tables.room import Person
from tests.tables.sitting import after, finished, in_lobby, in_play, joined, refused, seat_names, shown, step


def invited(table, inviter="Ola"):
    return seating.invite(table, inviter, "invitation")


def shared(table, inviter="Ola", guest="Guest", **how):
    return joined(invited(table, inviter), guest, invitation="invitation", **how)


def as_host(action, table, *arguments):
    return action(table, table.caller(["Åse"]), *arguments)


def asked(table, name, *also_held):
    return seating.ask_to_join(table, Person(name, name), [name, *also_held])


def let_in(table, name):
    return seating.answer(asked(table, name), name, True, ["Åse"])


def seat(table, name):
    return table.caller([name]).seat


def notices(table):
    return [(one["kind"], one["seat"], one["name"], one["by"]) for one in shown(table)["table"]["notices"]]


def test_an_invited_person_sees_the_hand_and_moves_and_everyone_is_told():
    table = in_play()
    both = shared(table, "Åse")
    state = shown(both, "Guest")
    assert state["view"] == shown(both, "Åse")["view"]
    assert playing.move(both, both.caller(["Guest"]), table.seq, state["legal"][0]).seq > table.seq
    assert notices(both) == [("shared", 0, "Guest", "Åse")]
    assert seat_names(both)[0].en == "Åse & Guest"


def test_an_invitation_follows_its_maker_and_never_opens_another_seat():
    table = invited(in_lobby(), "Åse")
    table = as_host(playing.start, lobby.arrange(table, table.caller(["Åse"]), swap=[0, 1]))
    assert seat(joined(table, "Guest", seat=0, invitation="invitation"), "Guest") == seat(table, "Åse") == 1
    assert refused(joined, table, "Guest", invitation="guess") == "bad_invitation"


def test_a_seat_holds_only_so_many(monkeypatch):
    monkeypatch.setattr(seating, "MOST_IN_A_SEAT", 2)
    assert refused(shared, shared(in_play()), guest="Third") == "seat_crowded"


def test_an_invitation_dies_when_a_guest_or_one_of_its_makers_devices_is_removed():
    removed = as_host(seating.remove, shared(in_play()), "Guest", set())
    for table in (removed, seating.note_devices(invited(in_play()), ["Ola"], "device_removed")):
        assert refused(joined, table, "Again", invitation="invitation") == "bad_invitation"


def test_an_invitation_gives_no_device_a_second_hand_in_play():
    table = in_play()
    assert refused(shared, table, held=["Åse"]) == "already_seated"
    assert refused(shared, as_host(seating.remove, table, "Åse", set()), guest="Åse") == "already_seated"
    assert seat(shared(table, held=["Ola"]), "Guest") == 1


def test_the_hand_of_somebody_who_is_removed_or_away_goes_to_nobody_else_before_the_next_deal():
    table = as_host(seating.remove, in_play(rules={"stock": 2}), "Ola", {"Ola"})
    assert table.room.seats[1].bot == "normal"
    assert refused(joined, table, "Per", seat=1) == "table_full"
    assert refused(asked, table, "Per") == "seat_sealed"
    assert refused(asked, table, "Per", "Åse") == "already_seated"
    assert refused(as_host, seating.stand_in, table, 1, None, {"Ola"}) == "nobody_there"
    assert seat(let_in(table, "Ola"), "Ola") == 1
    assert seat(let_in(playing.next_game(finished(table), 1), "Per"), "Per") == 1


def test_somebody_who_has_left_a_shared_seat_gets_no_other_hand_when_their_partner_is_back():
    table = shared(in_play(bots=(None, None, "easy")))
    for name in ("Ola", "Guest"):
        table = as_host(seating.remove, table, name, set())
    assert refused(asked, let_in(table, "Ola"), "Guest") == "already_seated"


def test_a_late_friend_waits_for_the_answer_and_takes_the_seat_that_a_bot_only_filled():
    table = as_host(playing.start, in_lobby(bots=(None, "easy", None), people=1))
    waiting = asked(table, "Per")
    assert (waiting.find(["Per"]), shown(waiting)["table"]["asking"][0]["name"]) == (None, "Per")
    assert seating.answer(waiting, "Per", False, ["Per"]).room == table.room
    seated = seating.answer(waiting, "Per", True, ["Åse"])
    assert (seat(seated, "Per"), notices(seated)) == (2, [("joined", 2, "Per", "")])
    assert seating.answer(seated, "Per", True, ["Åse"]) is seated


def test_only_its_own_person_lets_somebody_share_a_seat_and_not_the_host_or_the_owner():
    table = seating.ask_to_join(in_play(), Person("Per", "Per", teammate="Ola"), ["Per"], is_owner=True)
    for held in (["Åse"], ["Per"]):
        assert refused(seating.answer, table, "Per", True, held, is_owner=True) == "not_your_seat"
    assert seat(seating.answer(table, "Per", True, ["Ola"]), "Per") == 1
    assert seating.answer(table, "Per", False, ["Ola"]).room == in_play().room
    assert refused(seating.ask_to_join, table, Person("Ida", teammate="Ola"), ["Åse"]) == "already_seated"
    assert refused(seating.answer, asked(in_lobby(people=1), "Per"), "Per", True, ["Per"]) == "bad_token"


def test_removal_in_the_lobby_frees_the_seat_and_is_for_the_host_or_oneself():
    table = in_lobby()
    assert refused(seating.remove, table, table.caller(["Ola"]), "Åse", {"Åse"}) == "not_host"
    assert as_host(seating.remove, table, "Nobody", set()) is table
    assert seat(joined(seating.remove(table, table.caller(["Ola"]), "Ola", set()), "Per"), "Per") == 1


def test_a_removed_guest_must_ask_to_come_back_but_only_once():
    table = as_host(seating.remove, in_lobby(), "Ola", set())
    assert refused(joined, table, "Ola") == "ask_first"
    table = let_in(table, "Ola")
    assert seat(joined(seating.remove(table, table.caller(["Ola"]), "Ola", set()), "Ola"), "Ola") == 1


def test_a_table_can_make_everybody_ask_but_those_on_the_hosts_own_device():
    table = in_lobby(people=1, ask_first=True)
    assert refused(joined, table, "Ola") == "ask_first"
    assert seat(joined(table, "Ola", held=["Åse", "Ola"]), "Ola") == 1


def test_a_host_who_leaves_hands_over_to_somebody_who_is_there():
    table = as_host(seating.remove, in_lobby(bots=(None,) * 3), "Åse", {"Ola"})
    assert (table.room.host, notices(table)[-1][:3]) == ("Kari", ("host", 2, "Kari"))
    assert joined(as_host(seating.remove, in_lobby(people=1), "Åse", set()), "Per").room.host == "Per"


def test_another_player_takes_over_only_from_a_host_who_is_away():
    table = in_play()
    assert refused(seating.take_over, table, table.caller(["Ola"]), set()) == "not_away"
    taken = seating.take_over(table, table.caller(["Ola"]), {"Åse"})
    assert (taken.room.host, notices(taken)) == ("Ola", [("host", 1, "Ola", "Ola")])


def test_a_bot_stands_in_for_a_seat_that_is_away_until_it_is_taken_back():
    table = in_play()
    table, ola = after(table, table.play.game.legal_moves()[-1]), table.caller(["Ola"])
    assert refused(as_host, seating.stand_in, table, 1, "easy", set()) == "not_away"
    assert refused(seating.stand_in, table, ola, 0, "easy", {"Åse"}) == "not_host"
    covered = as_host(seating.stand_in, table, 1, "easy", {"Ola"})
    assert (covered.bot_to_move, shown(covered, "Ola")["legal"]) == ("easy", [])
    assert refused(playing.move, covered, ola, covered.seq, "pass") == "stand_in"
    back = seating.stand_in(covered, ola, 1, None, set())
    assert refused(playing.bot_move, back, back.seq, back.play.game.legal_moves()[0]) == "stale"
    assert step(back).seq == table.seq + 1
    assert [kind for kind, *_ in notices(back)] == ["stand_in", "back"]


def test_taking_the_bot_out_does_not_say_that_somebody_who_is_away_is_back():
    covered = as_host(seating.stand_in, in_play(), 1, "easy", {"Ola"})
    told = shown(as_host(seating.stand_in, covered, 1, None, {"Ola"}))["table"]["notices"][-1]["text"]
    assert told["en"] == "Åse took the bot out. The game waits for Ola."


def test_out_of_turn_every_move_gets_the_same_answer_so_none_probes_a_hand():
    table = in_play()
    ola = table.caller(["Ola"])
    answers = {refused(playing.move, table, ola, table.seq, f"h{n}-d1") for n in range(1, 13)}
    assert answers == {refused(playing.hint_question, table, ola)} == {"not_your_turn"}


def test_sitting_down_twice_takes_one_seat():
    table = in_lobby(bots=(None,) * 3, people=2)
    assert joined(table, "Ola") is table


def test_a_host_with_no_name_is_still_in_the_name_of_a_shared_seat():
    table = shared(seating.describe(in_lobby(), ["Åse"], Person("Åse")), "Åse")
    assert seat_names(table)[0].nb == "Gjest & Guest"


def test_a_shared_phone_is_shown_the_hand_of_whichever_of_its_players_has_the_turn():
    table = in_play(bots=(None,) * 3)
    for turn, shown_seat in [(0, 0), (1, 1), (2, 0)]:
        state = showing.state(table, table.caller(["Åse", "Ola"]), {})
        assert (state["view"], bool(state["legal"])) == (table.play.game.view(shown_seat).to_dict(), turn < 2)
        assert list(state["views"]) == ["0", "1"]
        table = after(table, table.play.game.legal_moves()[-1])


def test_bots_move_as_slowly_as_the_slowest_person_wants():
    table = seating.describe(in_lobby(), ["Åse"], Person("Åse", pace="fast"))
    assert (in_lobby().room.pace, table.room.pace) == ("instant", "fast")
    assert seating.describe(table, ["Ola"], Person("Ola", pace="slow")).room.pace == "slow"
