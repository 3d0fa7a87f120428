import pytest

from tests.platforms.browsers.windows import Firefox, WebKit


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def browser(request):
    running = request.param()
    yield running
    running.driver.quit()


@pytest.fixture
def window(browser):
    """A script error or a breach of the content security policy fails the test."""
    yield browser
    browser.photograph("last")
    faults = browser.faults()
    browser.script("localStorage.clear(); indexedDB.deleteDatabase('kortbord-browser')")
    assert faults == []
