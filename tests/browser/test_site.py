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
import unittest
from pathlib import Path
from typing import Any

from chromium import Chromium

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


class Site(unittest.TestCase):
    def open(self, site: str, **how: Any) -> None:
        self.page = Chromium(**how)
        self.addCleanup(self.page.close)
        self.page.ask(
            "/goog/cdp/execute", {"cmd": "Page.addScriptToEvaluateOnNewDocument", "params": {"source": LISTEN}}
        )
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

    def test_the_game_is_begun_walked_reloaded_and_continued(self) -> None:
        self.open("shipped")
        self.assertEqual(self.page.value("[loading.position, heard.length]"), [1, 0])
        self.page.photograph("title")
        self.page.press("x")
        self.page.until("played its tune", lambda: self.page.value("window.isAudible"))
        self.start()
        self.assertEqual(self.page.value("heard.map(it => it.state)"), ["running"])
        self.walk("d")
        self.assertGreater(len(self.page.photograph("village")), 100_000, "a blank picture is small")
        left = self.status()
        self.assertTrue(left["progress"]["flags"])

        self.visit("shipped")
        self.page.press("Enter")
        self.page.until("continued", lambda: self.status()["screen"] == "Playing")
        found = self.status()
        self.assertEqual((found["scene"], found["progress"]["flags"]), (left["scene"], left["progress"]["flags"]))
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
