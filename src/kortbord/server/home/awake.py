"""Keeps the computer from sleeping while people play on their phones and nobody touches it."""

import sys
import threading

QUIET_SECONDS = 30 * 60


class StayAwake:
    """Works in a thread, since asking a Linux desktop can take seconds."""

    def __init__(self, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._quiet_seconds = quiet_seconds
        self._played = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="stay awake", daemon=True)

    def __enter__(self) -> "StayAwake":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._played.set()
        self._thread.join(5)

    def note_play(self) -> None:
        self._played.set()

    def _run(self) -> None:
        while self._wait_for_play(None):
            from wakepy import keep  # not needed for the start page

            # Windows' Modern Standby begins when the display goes dark, whatever a program has asked for.
            mode = keep.presenting if sys.platform == "win32" else keep.running
            with mode(on_fail="pass"):  # a machine with no desktop does not sleep by itself
                while self._wait_for_play(self._quiet_seconds):
                    pass

    def _wait_for_play(self, seconds: float | None) -> bool:
        played = not self._closed and self._played.wait(seconds)
        self._played.clear()
        return played and not self._closed
