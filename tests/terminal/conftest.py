import io
import json
import sys
from types import SimpleNamespace

import pytest

from kortbord import cli
from kortbord.terminal import saves


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Reads the records in a scratch folder of saved games, oldest name first."""
    monkeypatch.setattr(saves, "folder", lambda: tmp_path / "saved")
    monkeypatch.chdir(tmp_path)
    return lambda: [json.loads(path.read_bytes()) for path in sorted(saves.folder().glob("*"))]


@pytest.fixture
def kortbord(saved, monkeypatch, capsys):
    """Runs the command in this process, with `typed` piped in."""
    monkeypatch.setenv("LANGUAGE", "en")

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "argv", ["kortbord", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as ending:
            cli.main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ending.value.code, out=out, err=err)

    return run
