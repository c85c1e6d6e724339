"""What every test does with a page."""

import json
import unittest
from typing import Any

import sites
from chromium import Chromium

# Listens to the sound that the game makes. It is run before the page's own script.
LISTEN = """
window.heard = [];
window.AudioContext = class extends AudioContext { constructor(...how) { super(...how); heard.push(this) } };
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  window.isAudible = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
  start.apply(this, when);
};
"""


class Visit(unittest.TestCase):
    def launch(self, script: str = "", **how: Any) -> None:
        """Starts a browser with a fresh profile. `script` runs before each page's own, in a block of its own."""
        self.page = Chromium(**how)
        self.addCleanup(self.page.close)
        self.page.devtools("Page.addScriptToEvaluateOnNewDocument", source=f"{{ {script} }}")

    def open(self, site: str, script: str = "", **how: Any) -> None:
        self.launch(script, **how)
        self.visit(site)

    def visit(self, site: str) -> None:
        self.page.go(sites.address_of(site))
        self.wait_for_load()

    def wait_for_load(self) -> None:
        """Until the game has started, or the page has said why not."""
        self.page.until("loaded", lambda: self.has_started() or self.page.value("window.trouble?.textContent"))

    def has_started(self) -> bool:
        return bool(self.page.value("!!window.wickmoor"))

    def status(self) -> Any:
        return json.loads(self.page.value("wickmoor.player.status()"))

    def start(self) -> None:
        """Takes the first choice of each menu and dialogue: a new game or, if there is a save, that."""
        self.assertEqual(self.status()["screen"], "MainMenu")

        def is_free() -> bool:
            self.page.press("Enter")
            status = self.status()
            return bool(status["screen"] == "Playing" and status["is_free"] and status["progress"]["ticks_played"] > 90)

        self.page.until("began", is_free)

    def walk(self, key: str) -> None:
        before = self.status()["hero"]
        self.page.key(key, "keyDown")
        self.page.until("walked", lambda: self.status()["hero"][0] > before[0] + 1)
        self.page.key(key, "keyUp")
