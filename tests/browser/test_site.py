"""An exported site, served from a sub-folder and played in Chromium. `scripts/test-web` runs this."""

import functools
import gzip
import http.server
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Any

from chromium import PATIENCE, Chromium

WORK = Path(tempfile.mkdtemp())
TITLE = '</title><script>window.broke=1</script> "Tom" & {{bytes}} <b>é'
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
# A gamepad that is hidden until `pad.connected` is set, as a browser hides one until its first press.
GAMEPAD = """
window.pad = Object.create(Gamepad.prototype);
const buttons = Array.from({ length: 17 }, () => Object.create(GamepadButton.prototype, {
  pressed: { value: false, writable: true }, value: { value: 0, writable: true },
}));
const facts = { id: "Pad", index: 0, mapping: "standard", connected: false, axes: [0, 0, 0, 0], buttons };
for (const [name, value] of Object.entries(facts)) Object.defineProperty(pad, name, { value, writable: true });
navigator.getGamepads = () => [pad.connected ? pad : null];
"""


class Host(http.server.SimpleHTTPRequestHandler):
    """As the plainest host, it does not know what WebAssembly is."""

    extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012

    def log_message(self, *_: object) -> None:
        pass


SERVER = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Host, directory=str(WORK)))


def wickmoor(*arguments: str) -> Any:
    command = [os.environ["WICKMOOR"], "--json", *arguments]
    return json.loads(subprocess.run(command, cwd=WORK, check=True, stdout=subprocess.PIPE).stdout)


def setUpModule() -> None:
    unittest.addModuleCleanup(shutil.rmtree, WORK)
    unittest.addModuleCleanup(SERVER.server_close)
    threading.Thread(target=SERVER.serve_forever, daemon=True).start()
    unittest.addModuleCleanup(SERVER.shutdown)
    wickmoor("new", "mine")
    head = WORK / "mine/quest.kdl"
    lines = head.read_text().splitlines()
    named = (
        f"quest {json.dumps(TITLE, ensure_ascii=False)} {it[it.index('start=') :]}" if it.startswith("quest ") else it
        for it in lines
    )
    head.write_text("\n".join(named))
    player = ["--player", os.environ["WICKMOOR_PLAYER"]]
    wickmoor("export", "--web", "some games/shipped", *player)
    wickmoor("export", "mine", "--web", "some games/mine", *player)
    wickmoor("new", "adventure", "--template", "adventure")
    wickmoor("export", "adventure", "--web", "some games/adventure", *player)


def xdotool(*arguments: object) -> None:
    subprocess.run(["xdotool", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL, timeout=PATIENCE)


class Visit(unittest.TestCase):
    """What every test does with a page."""

    def open(self, site: str, **how: Any) -> None:
        self.page = Chromium(**how)
        self.addCleanup(self.page.close)
        self.page.devtools("Page.addScriptToEvaluateOnNewDocument", source=LISTEN + GAMEPAD)
        self.visit(site)

    def visit(self, site: str) -> None:
        self.page.go(f"http://127.0.0.1:{SERVER.server_port}/some%20games/{site}/")
        self.page.until("loaded", lambda: self.page.value("!!window.wickmoor || trouble.textContent"))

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


class RealWindow(Visit):
    """Chromium in a window of its own, with the X server's keys, buttons and focus."""

    def run_beside(self, *command: str) -> subprocess.Popen[bytes]:
        program = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        self.addCleanup(program.wait)
        self.addCleanup(program.terminate)
        return program

    def setUp(self) -> None:
        self.run_beside("openbox")
        self.open("mine", has_window=True)
        # WebDriver otherwise tells the page that it always has the focus.
        self.page.devtools("Emulation.setFocusEmulationEnabled", enabled=False)
        xdotool("mousemove", 60, 220, "click", 1)
        self.start()

    def after_half_a_second(self, fact: str) -> Any:
        """Of play, however slowly it is drawn."""
        goal = self.status()["progress"]["ticks_played"] + 30
        self.page.until("played on", lambda: self.status()["progress"]["ticks_played"] > goal)
        return self.status()[fact]

    def test_another_window_taking_the_focus_pauses_and_lets_go_of_the_keys(self) -> None:
        start = self.status()["hero"]
        xdotool("keydown", "w")
        self.addCleanup(xdotool, "keyup", "w")
        self.page.until("walked", lambda: self.status()["hero"] != start)
        other = self.run_beside("xmessage", "-geometry", "+1100+100", "Another window")
        xdotool("search", "--sync", "--onlyvisible", "--class", "xmessage", "windowactivate", "--sync")
        self.page.until("paused", lambda: self.status()["screen"] == "Paused")
        xdotool("keyup", "w")
        other.terminate()
        self.page.until("had the focus back", lambda: self.page.value("document.hasFocus()"))
        xdotool("key", "Return")
        self.page.until("resumed", lambda: self.status()["screen"] == "Playing")
        before = self.status()["hero"]
        xdotool("keydown", "s")
        self.addCleanup(xdotool, "keyup", "s")
        self.assertGreater(self.after_half_a_second("hero")[1], before[1] + 1, "a W that is stuck would cancel S")

    def test_a_second_mouse_button_is_heard_and_leaves_nothing_stuck(self) -> None:
        self.addCleanup(xdotool, "mouseup", 1, "mouseup", 3)
        before = self.status()["last_cast"]
        xdotool("mousedown", 3, "sleep", 0.3, "mousedown", 1)
        self.page.until("attacked", lambda: self.status()["last_cast"] != before)
        xdotool("mouseup", 1, "sleep", 0.3, "mouseup", 3)
        last = self.after_half_a_second("last_cast")
        for _ in range(3):
            self.assertEqual(self.after_half_a_second("last_cast"), last)

    def test_a_gamepads_first_press_does_not_pause(self) -> None:
        self.page.until("settled", lambda: self.page.value("performance.now() > 6000"))
        before = self.status()["hero"]
        self.page.value("{ pad.connected = true }")
        time.sleep(1.5)
        self.page.value("{ pad.axes = [0, 1, 0, 0] }")
        self.assertEqual(self.status()["screen"], "Playing")
        self.page.until("obeyed the gamepad", lambda: self.status()["hero"][1] > before[1] + 1)


class Site(Visit):
    def test_a_tap_counts_once(self) -> None:
        self.open("mine")
        # To Options and then Sound, whose middle row raises the music from 6 by one at each press.
        self.page.press("x", "Up", "Enter", "Enter")
        x, y = self.page.value("[innerWidth / 2, innerHeight / 2]")
        self.page.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.page.press("x")
        self.page.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.page.press("x", "x")
        self.assertEqual(self.page.value("JSON.parse(localStorage['wickmoor/settings.json']).music"), 7)

    def test_another_game_on_the_same_origin_does_not_wait_for_this_one(self) -> None:
        self.open("mine")
        self.page.ask("/window", {"handle": self.page.ask("/window/new", {"type": "tab"})["handle"]})
        self.visit("shipped")
        self.assertTrue(self.page.value("!!window.wickmoor"))

    def test_an_adventure_brings_its_library_and_takes_a_typed_name(self) -> None:
        self.open("adventure")

        def has_begun() -> bool:
            self.page.press("Enter")
            return bool(self.status()["screen"] == "Playing")

        self.page.until("began", has_begun)
        self.page.until("reached the question", lambda: self.status()["progress"]["ticks_played"] > 240)
        self.page.press("w", "e", "d", "Enter")
        self.page.until("took the name", lambda: self.status()["progress"]["texts"] == {"hero-name": "wed"})
        self.page.photograph("adventure")
        self.assertEqual(self.page.errors(), [])

    def test_the_game_is_begun_walked_reloaded_and_continued(self) -> None:
        self.open("shipped")
        self.assertEqual(self.page.value("[loading.position, heard.length]"), [1, 0])
        self.page.photograph("title")
        self.page.press("x")
        self.page.until("played its tune", lambda: self.page.value("window.isAudible"))
        self.start()
        self.assertEqual(self.page.value("heard.map(it => it.state)"), ["running"])
        self.walk("d")
        self.assertGreater(len(self.page.photograph("arrival")), 100_000, "a blank picture is small")
        left = self.status()
        self.assertTrue(left["progress"]["items"])

        self.visit("shipped")
        self.page.press("Enter")
        self.page.until("continued", lambda: self.status()["screen"] == "Playing")
        found = self.status()
        self.assertEqual((found["scene"], found["progress"]["items"]), (left["scene"], left["progress"]["items"]))
        self.assertGreaterEqual(found["progress"]["ticks_played"], left["progress"]["ticks_played"])

        self.page.click("#full-screen")
        self.page.until("filled the screen", lambda: self.page.value("!!document.fullscreenElement"))

        self.visit("mine")
        self.page.press("Enter")
        self.assertEqual(self.status()["screen"], "MainMenu", "another quest has no save to continue")
        self.assertEqual(self.page.errors(), [])

    def test_a_whole_game_recorded_natively_replays_to_the_same_hash(self) -> None:
        wickmoor("playtest", "--runs", "1", "--record", "runs")
        (recording,) = (WORK / "runs").iterdir()
        native = wickmoor("replay", str(recording))
        self.assertEqual(native["outcome"], "won")
        self.open("mine")
        fetched = f"new Uint8Array(await (await fetch('/runs/{recording.name}')).arrayBuffer())"
        self.assertEqual(json.loads(self.page.value(f"wickmoor.program.replay({fetched})")), native)

    def test_with_storage_blocked_it_says_so_and_plays_and_a_title_stays_text(self) -> None:
        self.open("mine", preferences={"profile.default_content_setting_values.cookies": 2})
        self.assertIn("will not be saved", self.page.text())
        self.assertEqual(
            self.page.value("[document.title, cover.children[1].textContent, !window.broke]"), [TITLE, TITLE, True]
        )
        self.start()
        self.walk("Right")
        self.page.photograph("blocked")
        self.assertEqual(self.page.errors(), [])

    def test_a_second_tab_waits_for_the_first_to_close(self) -> None:
        self.open("mine")
        second = {"handle": self.page.ask("/window/new", {"type": "tab"})["handle"]}
        first = {"handle": self.page.ask("/window")}
        self.page.ask("/window", second)
        self.visit("mine")
        self.assertIn("open in another tab", self.page.text())
        self.page.ask("/window", first)
        self.page.ask("/window", method="DELETE")
        self.page.ask("/window", second)
        self.page.until("started", lambda: self.page.value("!!window.wickmoor"))

    def test_with_no_webgl_it_says_so(self) -> None:
        self.open("shipped", flags=("--disable-3d-apis",))
        self.page.photograph("no-webgl")
        self.assertIn("needs WebGL 2", self.page.text())

    def test_a_site_that_is_not_whole_or_not_served_says_so(self) -> None:
        pack = shutil.copytree(WORK / "some games/mine", WORK / "some games/cut") / "quest.wick"
        pack.write_bytes(pack.read_bytes()[:999])
        self.open("cut")
        self.assertIn("truncated", self.page.text())
        pack.unlink()
        self.visit("cut")
        self.assertIn("quest.wick could not be fetched", self.page.text())
        self.page.go(pack.with_name("index.html").as_uri())
        self.assertIn("do not run this game from a file", self.page.text())

    def test_the_shipped_game_is_at_most_8_mb_compressed_and_names_no_folder_of_its_builder(self) -> None:
        files = [path.read_bytes() for path in (WORK / "some games/shipped").iterdir()]
        self.assertLess(sum(len(gzip.compress(file, 6)) for file in files), 8_000_000)
        self.assertFalse(any(b"registry/src/" in file or os.getcwdb() + b"/" in file for file in files))
