"""Takes the README's pictures from real games: `python -m scripts.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from kortbord import bots
from tests.browser import scenes
from tests.browser.devices import Device, change_player, chromium
from tests.support.client import Api, ok
from tests.support.server import Server

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
PHONE, TABLET, TV = (360, 700), (1180, 820), (1280, 720)
FACES = ["girl", "grandma", "boy", "princess", "grandpa"]
ANIMALS = ["bot:moose", "bot:fox", "bot:puffin"]
FRAME, GAP, CORNER = 6, 18, 24


def with_faces(players):
    for player, face in zip(players, FACES, strict=False):
        change_player(player, face=face)
    return players


def skipbo_midway(api, seats):
    """A person against bots, to move, with a full hand and something on every pile."""
    bot = bots.create("normal")
    while True:
        [player] = with_faces(api.start_game("skipbo", ["human", *ANIMALS[: seats - 1]]))
        while not (state := player.wait(lambda state: state["legal"] or state["result"]))["result"]:
            view = state["view"]
            builds = [move for move in state["legal"] if move[0] == "h" and "-b" in move]
            piles = sum(map(bool, view["build"] + view["seats"][0]["discards"]))
            if builds and len(view["hand"]) == 5 and piles >= 6:
                return player
            ok(player.move(state, bot.choose(view, state["legal"])))


def skittunnan_midway(api, seats):
    players = with_faces(scenes.dealt(api, "skittunnan", seats))
    state = scenes.play_until(
        players, lambda state: len(state["view"]["ring"]) < 30 and state["view"]["hand"]
    )
    return players[state["view"]["turn"]]


def skittunnan_won(api, seats):
    """Won outright, and not by the first seat."""
    while True:
        players = with_faces(scenes.dealt(api, "skittunnan", seats))
        result = scenes.play_until(players, lambda state: False)["result"]
        if result["reason"] == "out" and result["winners"] != [0]:
            return players


def shot(device, ready):
    device.page.wait_for_selector(ready)
    device.page.wait_for_load_state("networkidle")
    picture = Image.open(io.BytesIO(device.page.screenshot()))
    device.context.close()
    return picture


def side_by_side(shots, name, height):
    """Framed, and with few enough colours to keep the file small."""
    shots = [one.resize((one.width * height // one.height, height), Image.LANCZOS) for one in shots]
    widths = [one.width + 2 * FRAME for one in shots]
    sheet = Image.new("RGBA", (sum(widths) + GAP * (len(shots) - 1), height + 2 * FRAME))
    left = 0
    for one, width in zip(shots, widths, strict=True):
        ImageDraw.Draw(sheet).rounded_rectangle(
            (left, 0, left + width - 1, sheet.height - 1), CORNER, "#2a2420"
        )
        mask = Image.new("L", one.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, one.width - 1, height - 1), CORNER - FRAME, 255)
        sheet.paste(one, (left + FRAME, FRAME), mask)
        left += width + GAP
    colours = sheet.convert("RGB").quantize(255, Image.Quantize.MEDIANCUT, kmeans=2)
    # The transparent colour needs an entry of its own, or the file is not a valid PNG.
    colours.putpalette(bytes(colours.getpalette()).ljust(256 * 3, b"\0"))
    colours.paste(255, mask=sheet.getchannel("A").point(lambda alpha: 255 - alpha))
    colours.save(PICTURES / name, transparency=255, optimize=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, away_seconds=600) as server,
        chromium() as browser,
    ):
        api = Api(server)
        ring = skittunnan_midway(api, 3)
        finished = skittunnan_won(api, 4)
        phones = [
            shot(Device(browser, api, PHONE).visit("/"), ".emblem"),
            shot(Device(browser, api, PHONE).sit(skipbo_midway(api, 2)), ".face"),
            shot(Device(browser, api, PHONE, "nb", color_scheme="dark").sit(ring), ".face"),
            shot(Device(browser, api, PHONE, "nb").sit(finished[0]), ".barrel .face"),
        ]
        side_by_side(phones, "phones.png", PHONE[1])

        tablet = shot(Device(browser, api, TABLET).sit(skipbo_midway(api, 4)), ".face")
        tv = Device(browser, api, TV, color_scheme="dark").visit(
            f"/t/{skittunnan_midway(api, 5).code}?screen"
        )
        side_by_side([tablet, shot(tv, ".face")], "screens.png", 500)


if __name__ == "__main__":
    main()
