"""Every text of the source has one entry in each catalogue, and a new language is one file."""

import ast
import json
import pickle
import re
import shutil
import subprocess
import sys

import pytest
from babel.messages import Catalog, pofile

from kortbord import client_files
from kortbord.core import LANGUAGES, Text, catalogues, tr, trn
from kortbord.core.catalogues import catalogue, key
from scripts import update_texts
from tests.browser.devices import HOME_NETWORK, chromium
from tests.support.server import Server, clean_environment

PACKAGE = update_texts.PACKAGE


@pytest.fixture(scope="module")
def used():
    return [message for message in update_texts.template() if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def key_of(message):
    return key(forms(message.id)[0], message.context)


def places(text):
    return set(re.findall(r"\{(\w+)\}", text)) - {"n"}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_entry_is_missing_or_unused_and_each_has_its_places(language, used):
    with (PACKAGE / "locale" / f"{language}.po").open("rb") as file:
        written = {key_of(one): forms(one.string) for one in pofile.read_po(file) if one.id}
    assert written.keys() == set(map(key_of, used)), "run: python -m scripts.update_texts"
    assert catalogue(language).entries == written
    for message in used:
        translations = written[key_of(message)]
        assert (len(translations) > 1) == message.pluralizable, message.id
        assert {frozenset(places(one)) for one in translations} == {
            frozenset(places(forms(message.id)[-1]))
        }, message.id


def test_each_script_is_sent_with_the_translations_that_it_uses():
    sent = client_files.read_all()
    for path in client_files.WEB.rglob("*.js"):
        wanted = {
            key(forms(text)[0], context)
            for text, context in update_texts.messages_in(path.read_bytes(), ".js")
        }
        head = (
            sent[path.relative_to(client_files.WEB).as_posix()]
            .decode()
            .partition("globalThis.texts??={},")[2]
        )
        assert wanted == (json.JSONDecoder().raw_decode(head)[0].keys() if head else set()), path


def test_no_python_text_is_written_past_the_catalogue():
    """Babel finds only a literal, and on Python 3.11 none inside an f-string."""
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "core" / "text.py"}:
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        names = [getattr(call.func, "id", None) for call in calls]
        pairs = [call for call, name in zip(calls, names, strict=True) if name == "Text"]
        assert [call for call in pairs if "rich.text" not in path.read_text(encoding="utf-8")] == [], path
        found = update_texts.messages_in(path.read_bytes(), ".py")
        assert sum(map(names.count, ("tr", "trn", "trc"))) == len(found), path


def test_a_text_survives_pickling_and_a_value_is_never_read_as_a_place():
    cards = pickle.loads(pickle.dumps(trn("{n} card", "{n} cards", 2)))
    assert (cards, cards.en, cards.nb) == (Text("2 cards", "2 kort"), "2 cards", "2 kort")
    assert tr("{a} {b}", a="{b}", b=Text("one", "en")) == Text("{b} one", "{b} en")


def test_a_made_up_language_is_one_file(tmp_path, used):
    """Shouted English, with three plural forms."""
    shutil.copytree(PACKAGE, tmp_path / "kortbord", ignore=shutil.ignore_patterns("*.nb[ic]"))
    shouted = Catalog(locale="xx")
    for message in used:
        text = re.sub(
            r"\{\w+\}|\w",
            lambda found: found[0] if found[0][0] == "{" else found[0].upper(),
            forms(message.id)[-1],
        )
        shouted.add(
            message.id,
            [text + "!" * form for form in range(3)] if message.pluralizable else text,
            context=message.context,
        )
    shouted.mime_headers = [
        ("Language", "xx"),
        ("Plural-Forms", "nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);"),
    ]
    update_texts.write(shouted, tmp_path / "kortbord" / "locale" / "xx.po")
    with_it = {"PYTHONPATH": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}

    command = [sys.executable, "-m", "kortbord", "play", "skipbo", "--lang", "xx"]
    played = subprocess.run(
        command, input="s d1\n", capture_output=True, text=True, env=clean_environment(**with_it)
    )
    assert "YOUR TURN" in played.stdout, played.stderr
    assert "A STOCK CARD IS NEVER DISCARDED." in played.stdout

    with Server(tmp_path, env=with_it) as server, chromium() as browser:
        page = browser.new_page()
        page.add_init_script("localStorage.setItem('kortbord.language', '\"xx\"')")
        page.goto(f"http://{HOME_NETWORK}:{server.port}/t/BBBBBB")
        page.get_by_text(re.compile("THERE IS NO TABLE WITH THAT CODE")).wait_for()
        counted = """async () => {
            const main = document.querySelector("script[src]").src;
            const { tn } = await import(new URL("lib/language.js", main));
            return [1, 2, 302].map((n) => tn("{n} card", "{n} cards", n));
        }"""
        assert page.evaluate(counted) == ["1 CARDS", "2 CARDS!", "302 CARDS!!"]


def test_a_catalogue_is_read_as_editors_save_it(tmp_path, monkeypatch):
    saved = '\ufeffmsgid ""\r\n  "one "\r\n\t"card"\r\nmsgstr "ett "\r\n    "\\"kort\\""\r\n'
    (tmp_path / "xx.po").write_bytes(saved.encode())
    monkeypatch.setattr(catalogues, "_FOLDER", tmp_path)
    assert catalogues.catalogue.__wrapped__("xx").entries == {"one card": ['ett "kort"']}
