"""A cabin's Wi-Fi: each phone in a network namespace of its own, joined by a bridge, with no way out."""

import io
import itertools
import re
import shlex
import subprocess
import sys
from functools import cache

from PIL import Image, ImageFilter

from tests.pocket.phones import Phone

PORT = 8000
URL = f"http://127.0.0.1:{PORT}/"
_FRAME = 640, 480
_NOTE_CAMERAS = """if (navigator.mediaDevices) {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  globalThis.cameras = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => cameras[cameras.push(await open(wanted)) - 1];
}"""
_NEW_USER = ["unshare", "--user", "--map-root-user"]


@cache
def why_not():
    """Why namespaces cannot be made here, or `None`."""
    try:
        command = [*_NEW_USER, "--net", "ip", "link", "add", "wifi", "type", "bridge"]
        subprocess.run(command, check=True, capture_output=True, text=True)
    except FileNotFoundError as error:
        return str(error)
    except subprocess.CalledProcessError as error:
        return error.stderr.strip()
    return None


class Namespace:
    """It lasts as long as its process, which is in it once it has printed a line."""

    def __init__(self, enter, script):
        self.process = subprocess.Popen(
            [*enter, "--net", "sh", "-c", f"ip link set lo up && {script}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdout.readline(), "the namespace was not made"
        self.enter = ["nsenter", f"--target={self.process.pid}", "--user", "--net", "--preserve-credentials"]

    def ip(self, *commands):
        subprocess.run([*self.enter, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def close(self):
        self.process.kill()
        self.process.communicate()


class Antenna(Namespace):
    """One phone's network. The app is at `URL` in there, as if the phone had kept it."""

    def __init__(self, router, site, number):
        serve = [sys.executable, "-u", "-m", "http.server", "-b", "127.0.0.1", "-d", str(site), str(PORT)]
        super().__init__([*router.enter, "unshare"], f"exec {shlex.join(serve)}")
        self._router, self._number, self._port = router, number, f"phone{number}"
        router.ip(f"link add {self._port} type veth peer name wlan0 netns {self.process.pid}")
        router.ip(f"link set {self._port} master wifi up")
        self.ip("link set wlan0 addrgenmode none", "link set wlan0 up")
        self.move_to("192.168.7")

    def move_to(self, network):
        self.ip("address flush dev wlan0", f"address add {network}.{self._number}/24 dev wlan0")

    def switch_off(self):
        self.ip("address flush dev wlan0")

    def cut(self):
        """Packets vanish, and the phone is not told: as out of reach, or where phones are kept apart."""
        self._router.ip(f"link set {self._port} nomaster")

    def mend(self):
        self._router.ip(f"link set {self._port} master wifi")

    def wrapper(self, program, path):
        """Writes a script that runs the program in here."""
        path.write_text(f'#!/bin/sh\nexec {shlex.join([*self.enter, program])} "$@"\n')
        path.chmod(0o755)
        return path


class Cabin:
    def __init__(self, site):
        self._site, self._numbers = site, itertools.count(10)
        self._router = Namespace(_NEW_USER, "ip link add wifi up type bridge && echo && exec cat")
        self._antennas = []

    def antenna(self):
        self._antennas.append(Antenna(self._router, self._site, next(self._numbers)))
        return self._antennas[-1]

    def close(self):
        for namespace in (*self._antennas, self._router):
            namespace.close()


class CabinPhone(Phone):
    """Chromium on the cabin's Wi-Fi. Its fake camera plays a file, which `look_at` writes anew."""

    has_camera = True

    def __init__(self, playwright, folder, antenna, **options):
        folder.mkdir()
        self.antenna, self._folder, self._film = antenna, folder, folder / "camera.y4m"
        self.flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={self._film}"]
        self._film.touch()
        self.look_at(None)
        super().__init__(playwright, folder / "profile", URL, **options)

    def program(self):
        return self.antenna.wrapper(super().program(), self._folder / "chromium")

    def switch_on(self):
        super().switch_on().context.grant_permissions(["camera"])
        self.context.add_init_script(_NOTE_CAMERAS)
        return self

    def look_at(self, png):
        """Holds the camera over the picture, askew and a little out of focus."""
        frame = Image.new("L", _FRAME, 90)
        if png:
            picture = Image.open(io.BytesIO(png)).convert("L").resize((340, 340), Image.BILINEAR)
            frame.paste(picture.rotate(8, Image.BILINEAR, expand=True, fillcolor=90), (120, 45))
        grey = frame.filter(ImageFilter.GaussianBlur(0.8)).tobytes()
        with self._film.open("r+b") as film:
            film.write(b"YUV4MPEG2 W%d H%d F10:1 Ip A1:1 C420jpeg\nFRAME\n" % _FRAME)
            film.write(grey + b"\x80" * (len(grey) // 2))

    def camera_is_on(self):
        return self.page.evaluate("cameras.some((stream) => stream.active)")

    def shown_code(self):
        return self.page.locator("dialog .qr").screenshot()

    def start_table(self, game="skipbo"):
        self.go(f"/phones?game={game}").press(re.compile("Start a table"))

    def open_camera(self):
        self.go("/phones").press(re.compile("Join a table"))

    def exchange_codes(self, guest):
        guest.look_at(self.shown_code())
        self.look_at(guest.shown_code())
        guest.look_at(None)

    def let_in(self, guest):
        """Both have their sheets open. Returns when the guest sees the table."""
        self.exchange_codes(guest)
        guest.page.locator("dialog .qr").wait_for(state="detached")
        guest.page.wait_for_selector(".table")
        self.look_at(None)
