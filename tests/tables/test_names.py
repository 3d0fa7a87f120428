"""Names and codes, as people give them."""

import pytest

from kortbord.tables import keys, seating
from kortbord.tables.names import LONGEST_NAME, clean_name, initial, seat_name
from kortbord.tables.room import Person
from tests.tables.sitting import in_lobby, refused, seat_names, shown


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  A\u030ase \t Lie\r\n", "Åse Lie"),
        ("\ufeffOla\x00\x1b[2J\u202e\ud800", "Ola[2J"),
        ("\u200d", ""),
        ("\u3164 \u2800\ufe0f\u0301", ""),
        ("<b>Per</b>", "<b>Per</b>"),
        ("👩\u200d👧", "👩\u200d👧"),
    ],
)
def test_a_name_is_kept_as_text_without_what_could_steer_a_screen(typed, name):
    assert clean_name(typed) == name


def test_a_name_has_a_longest_length():
    assert clean_name("å" * LONGEST_NAME) == "å" * LONGEST_NAME
    assert refused(clean_name, "å" * (LONGEST_NAME + 1)) == "name_too_long"


def test_seats_with_no_name_get_one_in_both_languages():
    table = seating.join(in_lobby(bots=(None, "easy", None), people=1), Person("t"))
    assert [(one.en, one.nb) for one in seat_names(table)] == [
        ("Åse", "Åse"),
        ("Moose", "Elgen"),
        ("Guest 3", "Gjest 3"),
    ]


def seated(*names, bots=()):
    table = in_lobby("skittunnan", (None,) * len(names) + bots, people=0)
    for number, name in enumerate(names):
        table = seating.join(table, Person(str(number), name))
    return table


def test_no_two_at_a_table_have_names_that_read_alike():
    table = seated("Ola", "ola", "O\u200dla", "Ola 2", "Kari")
    table = seating.describe(table, ["4"], Person("4", "OLA"))
    assert [name.en for name in seat_names(table)] == [
        "Ola",
        "ola 2",
        "O\u200dla 3",
        "Ola 2 2",
        "OLA 4",
    ]
    assert seating.describe(table, ["0"], Person("0", "Ola")) is table


def test_a_bot_gives_up_its_name_to_a_person():
    names = seat_names(seated("Elgen", bots=("easy", "easy")))
    assert [name.nb for name in names] == ["Elgen", "Bjørnen", "Ugla"]


def test_an_animal_keeps_its_face_and_a_namesake_gets_a_number():
    table = seated("Ulven", bots=("hare", "hare", "wolf", "normal"))
    assert [name.en for name in seat_names(table)] == ["Ulven", "Hare", "Hare 2", "Wolf 2", "Lynx"]


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("åse", "Å"),
        ("«Per»", "P"),
        ("👩🏽\u200d👧 Mor", "👩🏽\u200d👧"),
        ("🇳🇴🇸🇪", "🇳🇴"),
        ("किरण", "कि"),
        ("x\u0301y", "X\u0301"),
        ("ßa", "ß"),
        ("", "G"),
    ],
)
def test_the_initial_is_one_whole_letter(name, letter):
    assert initial(seat_name(0, name, is_bot=False)).nb == letter  # as a replay has it
    assert shown(seated(name, "Ola"))["table"]["seats"][0]["initial"]["nb"] == letter


@pytest.mark.parametrize(
    "pasted",
    [
        "KMTRXB",
        " kmt rxb\n",
        "Kmt-Rxb",
        "KMT\u00a0RXB",
        "\u200eKMTRXB.",
        "\uff2bMTRXB",
        "Bordkode: KMTRXB",
        "kmt%20rxb",
        "http://192.168.1.5:8000/t/KMTRXB/",
        "Bli med (https://kort.example/T/kmtrxb?fbclid=BCDFGH#seat=BCDFGH)!",
        "https://l.example/?u=https%3A%2F%2Fkort.example%2Ft%2FKMTRXB&h=x",
        "<http://kort.example/t/KMTRXB>",
    ],
)
def test_a_code_is_found_in_what_people_paste(pasted):
    assert keys.read_code(pasted) == "KMTRXB"


def test_what_is_no_code_is_not_taken_for_one():
    wrong = ("", "KMTRX", "KMARXB", "KM\0RXB", "KMTRXBB", "KMTRXB7", "/t/?KMTRXB", "B-" * 2 + "-" * 100_000)
    assert {keys.read_code(typed) for typed in wrong} == {None}
