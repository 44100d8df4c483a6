"""What the browser tests share. Each reads the built book in Chromium, from file://.

Usage: TEST.py HTML_FOLDER [unittest's options]
"""

import json
import shutil
import sys
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

try:
    from selenium import webdriver
    from selenium.common.exceptions import WebDriverException
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.remote.webelement import WebElement
    from selenium.webdriver.support.ui import Select, WebDriverWait
except ImportError:
    print("skipped: Python has no selenium")
    sys.exit(77)

# A test takes Selenium's names from here, so that it too is skipped without them.
__all__ = ["By", "Keys", "Select", "WebElement"]

HTML = Path(sys.argv[1]).resolve()
DRIVER = shutil.which("chromedriver")
CHAPTERS = [
    "subbyte",
    "lyse",
    "vector",
    "round",
    "fixed",
    "shuffle",
    "matvec",
    "narrow",
    "packed",
    "mma",
]
WIDE, PHONE = 1280, 390


class Reader(unittest.TestCase):
    """A browser, and a check after each test that it met no error and asked for nothing outside."""

    driver: Any

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu"):
            options.add_argument(flag)
        # Setting up afresh for each page costs a fifth of the time.
        options.add_argument("--disable-features=RenderDocument,SpareRendererForSitePerProcess")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        options.add_experimental_option("perfLoggingPrefs", {"enablePage": False})
        cls.driver = webdriver.Chrome(service=Service(DRIVER), options=options)
        cls.addClassCleanup(cls.driver.quit)

    def setUp(self) -> None:
        self.view(WIDE, "light")

    def tearDown(self) -> None:
        self.assert_quiet()

    def view(self, width: int, scheme: str, medium: str = "") -> None:
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        media = {"media": medium, "features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)

    def assert_quiet(self) -> None:
        errors = [e["message"] for e in self.driver.get_log("browser") if e["level"] == "SEVERE"]
        self.assertFalse(errors, "\n".join(errors))
        for entry in self.driver.get_log("performance"):
            event = json.loads(entry["message"])["message"]
            if event["method"] == "Network.requestWillBeSent":
                self.assertNotRegex(event["params"]["request"]["url"], r"^(http|ws)")

    def open(self, page: str) -> None:
        self.driver.get((HTML / page).as_uri())

    def find(self, selector: str) -> WebElement:
        found: WebElement = self.driver.find_element(By.CSS_SELECTOR, selector)
        return found

    def find_all(self, selector: str) -> list[WebElement]:
        return list(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def js(self, expression: str) -> Any:
        """Evaluates JavaScript, in which `one` and `all` find elements by a selector."""
        one = "const one = selector => document.querySelector(selector)"
        every = "const all = selector => [...document.querySelectorAll(selector)]"
        return self.driver.execute_script(f"{one}; {every}; return {expression}")

    def wait_for(self, condition: Callable[[], Any]) -> Any:
        """While a page loads or its sidebar slides, an element may be absent, stale or covered."""
        wait = WebDriverWait(self.driver, 20, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition())

    def type(self, *keys: str) -> None:
        """Presses keys, wherever the focus is."""
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def press(self, find: Callable[[], WebElement]) -> None:
        def clicked() -> bool:
            find().click()
            return True

        self.wait_for(clicked)


def main() -> None:
    if not DRIVER:
        print("skipped: there is no chromedriver")
        sys.exit(77)
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
