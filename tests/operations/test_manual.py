"""The operators' page says what the server does."""

import re
from dataclasses import asdict
from pathlib import Path

from kortbord.server import metrics
from kortbord.server.config import Config, read_config

PAGE = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")


def test_every_setting_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| (\d+|true|false) \|", PAGE, re.MULTILINE))
    assert listed.keys() == asdict(Config()).keys()
    assert read_config({}, map("=".join, listed.items())) == Config()


def test_every_metric_is_listed():
    served = {family.name for family in metrics.registry.collect() if family.name.startswith("kortbord_")}
    assert {name.removesuffix("_total") for name in re.findall(r"`(kortbord_\w+)`", PAGE)} == served
