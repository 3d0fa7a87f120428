import json
import pickle
import re
from pathlib import Path

import pytest

import kortbord
from kortbord import records, skipbo
from kortbord.core.game import RECORD_VERSION
from tests.rules.tables import played

KEPT = sorted(Path(__file__).with_name("records").glob("v*.json"))


@pytest.fixture(scope="module")
def record():
    made = played((skipbo.Game, 2, {}), seed=0).record()
    assert made["shuffles"]
    return made


def test_a_record_of_every_version_is_kept():
    assert {json.loads(path.read_bytes())["version"] for path in KEPT} == set(range(1, RECORD_VERSION + 1))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)
def test_a_released_record_opens_whole(path):
    kept = records.loads(path.read_bytes())
    game = kortbord.replay(kept)
    assert (game.moves, game.result.to_dict()) == (kept["moves"], kept["expected_result"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_opens_however_an_editor_saved_it(record, encoding):
    named = {**record, "names": ["Åse", "Bjørn"]}
    saved = json.dumps(named, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert records.loads(saved) == named == records.loads(records.dumps(named))


def test_an_unfinished_record_can_be_played_on(record):
    game = kortbord.replay({**record, "moves": record["moves"][:9], "shuffles": []})
    while game.result is None:
        game.play(game.legal_moves()[0])
    assert kortbord.replay(game.record()).position() == game.position()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda record: {"version": 2}, "newer Kortbord"),
        (lambda record: {"game": "poker"}, "no game called 'poker'"),
        (lambda record: {"moves": [record["moves"][0], "pass"]}, r"moves\[1\]: You can pass only"),
        (lambda record: {"moves": [*record["moves"], "pass"]}, "The game is over"),
        (lambda record: {"shuffles": []}, r"shuffles\[0\]: is missing"),
        (lambda record: {"shuffles": [[1, 2]]}, r"shuffles\[0\]: does not hold the cards"),
        (lambda record: {"shuffles": [*record["shuffles"], []]}, "never used"),
        (lambda record: {"start": {**record["start"], "turn": 9}}, "start.turn"),
        (lambda record: {"options": {"players": 3}}, "options.players"),
        (lambda record: {"options": {"jokers": 3}}, "no option 'jokers'"),
    ],
)
def test_a_broken_record_is_refused_with_the_place_named(record, change, cause):
    with pytest.raises(ValueError, match=cause):
        kortbord.replay({**record, **change(record)})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"version": 1,,}', "line 2 column 14"),
        (b"[" * 100_000, "cannot be read"),
        (b"[]", "must be an object"),
    ],
)
def test_a_file_that_is_no_record_is_refused(data, cause):
    with pytest.raises(ValueError, match=cause):
        records.loads(data)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda record: '{"name": "my-app"}', "Denne filen er ikke en lagret omgang fra Kortbord."),
        (lambda record: '{"version": "1.0.2"}', "Denne filen er ikke en lagret omgang fra Kortbord."),
        (lambda record: "[1, 2]", "Denne filen er ikke en lagret omgang fra Kortbord."),
        (lambda record: b"\x89PNG\r\n", "eller så mangler det noe i den."),
        (lambda record: records.dumps(record)[:900], "eller så mangler det noe i den."),
        (lambda record: records.dumps(record | {"shuffles": []}), "er skadet og kan ikke åpnes."),
        (lambda record: records.dumps(record | {"moves": ["pass"]}), "er skadet og kan ikke åpnes."),
        (lambda record: records.dumps(record | {"start": 3}), "er skadet og kan ikke åpnes."),
        (lambda record: records.dumps(record | {"game": "poker"}), "ikke kjenner."),
        (lambda record: records.dumps(record | {"version": 9}), "Oppdater Kortbord for å åpne den."),
    ],
)
def test_a_player_gets_plain_words_and_a_programmer_the_detail_too(record, damage, said):
    with pytest.raises(records.BadRecord) as refusal:
        kortbord.replay(records.loads(damage(record)))
    error = pickle.loads(pickle.dumps(refusal.value))
    assert error.text.nb.endswith(said)
    assert re.fullmatch(r"[A-Za-z ,.]+", error.text.en)
    assert str(error) == f"{error.text.en} ({error.detail})"
