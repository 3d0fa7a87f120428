from pathlib import Path

import pytest
from PIL import Image

PICTURES = Path(__file__).resolve().parents[2] / "docs" / "pictures"


@pytest.mark.parametrize("name", ["phones.png", "screens.png"])
def test_every_pixel_of_the_readmes_pictures_has_a_colour_in_the_palette(name):
    with Image.open(PICTURES / name) as picture:
        _, highest_index = picture.getextrema()
        assert highest_index < len(picture.getpalette()) // 3
