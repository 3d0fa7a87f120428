import os
import warnings
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.pocket.cabin import Cabin, CabinPhone, why_not
from tests.pocket.hosting import Site, build, with_dice
from tests.pocket.phones import Phone


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The app that scripts/test-browsers has built, or else a fresh one, with seeded deals and bots."""
    site = os.environ.get("POCKET_SITE") or build(tmp_path_factory.mktemp("site"))
    return with_dice(site, tmp_path_factory.mktemp("seeded"))


@pytest.fixture
def site(built):
    with Site(built) as running:
        yield running
    assert running.strays == []


@pytest.fixture(scope="module")
def playwright():
    """Ends with its file: Playwright keeps a loop running, and the host's tests start their own."""
    with sync_playwright() as running:
        yield running


@pytest.fixture
def new_phone(playwright, site, tmp_path):
    """Makes phones. A script error, or a request to any other host, fails the test."""
    made = []

    def make(url=None, **options):
        made.append(Phone(playwright, tmp_path / f"profile-{len(made)}", url or site.url(), **options))
        return made[-1]

    yield make
    close_and_check(made)


def close_and_check(phones):
    for one in phones:
        one.context.close()
    for one in phones:
        assert one.faults == []
        assert [url for url in one.requests if not url.startswith((one.url, "blob:", "data:"))] == []


@pytest.fixture
def cabin(built):
    if reason := why_not():
        said = f"Play between phones is NOT tested: network namespaces cannot be made here ({reason})."
        warnings.warn(said, stacklevel=1)
        pytest.skip(said)
    with closing(Cabin(built)) as made:
        yield made


@pytest.fixture
def cabin_phone(playwright, cabin, tmp_path):
    """Makes phones on the cabin's Wi-Fi, each at the start page."""
    made = []

    def make(**options):
        made.append(CabinPhone(playwright, tmp_path / f"phone-{len(made)}", cabin.antenna(), **options))
        return made[-1].open()

    yield make
    close_and_check(made)


@pytest.fixture
def phone(new_phone):
    return new_phone()
