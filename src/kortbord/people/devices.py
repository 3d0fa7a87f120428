"""The only ways in which a player's devices change. Each function changes the player that it is given."""

from dataclasses import replace

from kortbord.people import refusals
from kortbord.people.player import Device, Pairing, Player

MOST_DEVICES = 20
ASKING_KEPT = 3
PATIENCE_SECONDS = 10 * 60
"""How long a pairing link and a request to the owner last."""
OPERATORS_LINK_SECONDS = 7 * 24 * 60 * 60


def add(player: Player, device: Device) -> None:
    player.asking = [one for one in player.asking if one.digest != device.digest]
    if not player.has(device.digest):
        if len(player.devices) >= MOST_DEVICES:
            raise refusals.too_many_devices(MOST_DEVICES)
        player.devices.append(device)


def remove(player: Player, device_id: str) -> None:
    """An open pairing link goes too, since that device may have made it."""
    if any(device.id == device_id for device in player.devices):
        player.devices = [device for device in player.devices if device.id != device_id]
        player.pairing = None


def write_down(player: Player, paper: Device) -> None:
    """A new paper key replaces the old one."""
    player.devices = [one for one in player.devices if one.kind != "paper" or one.digest == paper.digest]
    add(player, paper)


def offer_pairing(player: Player, digest: str, now: float) -> None:
    if player.pairing is None or player.pairing.digest != digest:
        player.pairing = Pairing(digest, now + PATIENCE_SECONDS)


def claim_pairing(player: Player, device: Device) -> None:
    """The device that has claimed it may ask again, since its answer may have been lost."""
    pairing = player.pairing
    if pairing and player.has(device.digest):
        return
    if pairing is None or pairing.claimed_by or pairing.until < device.since:
        raise refusals.bad_pairing()
    player.pairing = replace(pairing, claimed_by=device.digest)
    add(player, device)


def replace_devices(player: Player, digest: str, now: float) -> None:
    """For the operator: a pairing link becomes the only way in."""
    player.devices, player.asking = [], []
    player.pairing = Pairing(digest, now + OPERATORS_LINK_SECONDS)


def ask(player: Player, device: Device) -> None:
    if not player.has(device.digest):
        others = [one for one in waiting(player, device.since) if one.digest != device.digest]
        player.asking = [*others, device][-ASKING_KEPT:]


def waiting(player: Player, now: float) -> list[Device]:
    return [device for device in player.asking if now < device.since + PATIENCE_SECONDS]


def turn_away(player: Player, device_id: str) -> None:
    player.asking = [device for device in player.asking if device.id != device_id]
