"""Real Firefox and WebKit windows, driven through Selenium the way people use them."""

import os
import random
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.browser.devices import HOME_NETWORK, NEXT_TAP
from tests.support.server import PATIENCE, wait_for

PHONE = (390, 760)
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}

# Set again after each page load, since WebKit's driver can run nothing before the page's own scripts.
_NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(`${event.reason} ${event.reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => faults.push(`policy: ${event.violatedDirective}`));
"""
_NAMED = """
const [selector, name] = arguments;
const names = (one) => [one.ariaLabel, one.innerText, one.labels?.[0]?.innerText];
return [...document.querySelectorAll(selector)].find((element) =>
  element.getClientRects().length && names(element).some((text) => text?.trim().split("\\n")[0] === name));
"""


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is missing: run scripts/test-browsers"
    return found


class Window:
    # A name for this computer that the browser does not trust as it trusts localhost.
    home_network: str

    def __init__(self, driver):
        self.driver = driver
        self.driver.set_script_timeout(PATIENCE)
        self._faults = []

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def run(self, function, argument):
        """Calls a JavaScript function, and awaits its answer."""
        return self.script(f"return ({function})(arguments[0])", argument)

    def faults(self):
        """The script errors and breaches of the content security policy since this was last asked."""
        found, self._faults = self._faults + self.script("return window.faults?.splice(0) ?? []"), []
        return found

    def visit(self, url):
        self._faults = self.faults()
        # An address that differs only after the # would not load the page again.
        self.driver.get("about:blank")
        self.driver.get(url)
        self.script(_NOTE_FAULTS)
        self.find("main > *")
        return self

    def reload(self):
        return self.visit(self.driver.current_url)

    def find(self, selector):
        return wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map((one) => one.innerText)", selector
        )

    def sees(self, text):
        wait_for(lambda: text in self.texts("body")[0], repr(text))

    def named(self, selector, name):
        return wait_for(lambda: self.script(_NAMED, selector, name), f"{selector} {name!r}")

    def press(self, *names):
        for name in names:
            wait_for(lambda name=name: self._click(self.named("button, summary, a", name)), f"{name!r}")

    def _click(self, element):
        try:
            element.click()
        except (ElementClickInterceptedException, StaleElementReferenceException):
            return False
        return True

    def tap(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def play_to_the_end(self):
        """Taps what the screen offers, until it shows the result."""

        def step():
            tap = self.run(NEXT_TAP, random.random())
            if isinstance(tap, list):
                self.tap(*tap)
            return tap == "over"

        try:
            wait_for(step, "the game to end", 2 * PATIENCE)
        except AssertionError as error:
            error.add_note(f"The screen says: {self.texts('body')[0]!r}")
            raise

    def photograph(self, name):
        """Saves a screenshot in $SCREENSHOTS, for those who want to look."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder, f"{type(self).__name__.lower()}-{name}.png"))


class Firefox(Window):
    home_network = HOME_NETWORK

    def __init__(self, preferences=None):
        options = webdriver.FirefoxOptions()
        options.preferences.update(preferences or {})
        options.binary_location = _program("firefox-esr", "firefox")
        options.add_argument("-headless")
        options.enable_bidi = True
        options.set_preference("network.dns.localDomains", HOME_NETWORK)
        options.set_preference("network.proxy.type", 0)
        options.set_preference("intl.accept_languages", "en")
        super().__init__(webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))))
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": PHONE[0], "height": PHONE[1]}
        )


class WebKit(Window):
    # WebKit cannot be told what a name means, but does not see that this is 127.0.0.1.
    home_network = "[::ffff:7f00:1]"

    def __init__(self):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
        options.add_argument("--automation")
        environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
        super().__init__(webdriver.WebKitGTK(options, service))
        self.driver.set_window_size(*PHONE)
