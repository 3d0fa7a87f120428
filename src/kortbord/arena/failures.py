"""What went wrong with an outside bot, told so that its writer can mend it."""

import hashlib
import json
import re
import shlex
import subprocess
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from kortbord.core import Json

_ERROR_LINE = re.compile(r"(Uncaught )?[\w.:$]*(Error|Exception)\b|panic|thread .* panicked")
_NODE_FOOTER = re.compile(r"Node\.js v|\(Use `node ")
_ARENA = str(Path(__file__).parent)


class Forfeit(Exception):
    """An outside bot crashed, stalled or played illegally. The message goes on from the bot's name."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


@dataclass(frozen=True)
class Failure:
    bot: str
    """As `--bot` names it."""
    message: str
    details: str
    """The traceback, or the last lines that a program wrote to standard error."""
    question: Json | None
    """The line that it failed on: `view`, `legal`, `game_id` and `seed`. `None` if it failed to start."""

    def explain(self, folder: Path | None = None) -> str:
        """Saves the question, and returns the details with the command that asks the bot again."""
        lines = [f"  {_printable(line)}" for line in self.details.splitlines()]
        if self.question is not None:
            try:
                path = save_question(self.question, "view", folder)
            except OSError as error:
                lines.append(f"The view that it failed on could not be saved: {error}")
            else:
                command = command_line(["kortbord", "bot", self.bot, "--input", str(path)])
                lines.append(f"The view is saved. To run it again: {command}")
        return "\n".join(lines)


def save_question(question: Json, name: str, folder: Path | None) -> Path:
    """The file is named after its contents, so that no other run's is overwritten."""
    line = json.dumps(question).encode() + b"\n"
    folder = folder or platformdirs.user_cache_path("kortbord", appauthor=False) / "failures"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{hashlib.sha256(line).hexdigest()[:10]}.json"
    path.write_bytes(line)
    return path


def command_line(words: Sequence[str]) -> str:
    """Quoted for this system's shell."""
    return _printable(subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words))


def crash(error: BaseException) -> Forfeit:
    told = traceback.TracebackException.from_exception(error)
    told.stack = bots_frames(told.stack)
    return Forfeit(f"crashed: {describe(error)}", "".join(told.format()))


def bots_frames(stack: traceback.StackSummary) -> traceback.StackSummary:
    """What comes after the arena's own call to the bot."""
    ours = [index for index, frame in enumerate(stack) if frame.filename.startswith(_ARENA)]
    return traceback.StackSummary.from_list(stack[ours[-1] + 1 if ours else 0 :])


def describe(error: BaseException) -> str:
    """An exception and where it was raised, in one line."""
    frames = bots_frames(traceback.extract_tb(error.__traceback__))
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return one_line(f"{type(error).__name__}: {error}") + ("" if isinstance(error, SyntaxError) else where)


def error_line(output: str) -> str:
    """The line that names a program's error. Many languages write a stack or a footer after it."""
    lines = [line for line in output.splitlines() if line.strip() and not _NODE_FOOTER.match(line)]
    return one_line([*lines, *filter(_ERROR_LINE.match, lines)][-1]) if lines else ""


def one_line(text: str, longest: int = 200) -> str:
    """Somebody's text, made short and safe for a terminal."""
    return _printable(" ".join(text.split())[:longest])


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in line.expandtabs(4))
