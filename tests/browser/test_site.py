"""An exported site, served from a sub-folder and played in Chromium with the keyboard."""

import gzip
import json
import os

import sites
from host import Failure
from sites import TITLE, WORK, wickmoor
from visit import LISTEN, Visit


class Site(Visit):
    def test_another_game_on_the_same_origin_does_not_wait_for_this_one(self) -> None:
        self.open("mine")
        self.page.ask("/window", {"handle": self.page.ask("/window/new", {"type": "tab"})["handle"]})
        self.visit("shipped")
        self.assertTrue(self.has_started())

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
        self.open("shipped", LISTEN)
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
        self.page.until("started", self.has_started)

    def test_with_no_webgl_it_says_so(self) -> None:
        self.open("shipped", flags=("--disable-3d-apis",))
        self.page.photograph("no-webgl")
        self.assertIn("needs WebGL 2", self.page.text())

    def test_opened_as_a_file_it_says_how_to_serve_it(self) -> None:
        self.launch()
        self.page.go((sites.folder_of("mine") / "index.html").as_uri())
        self.assertIn("do not run this game from a file", self.page.text())

    def test_the_page_and_the_game_follow_a_french_browser_unless_another_language_was_chosen(self) -> None:
        self.open("shipped", preferences={"intl.accept_languages": "eu,fr-CA,en"})
        words = json.loads(self.page.value("document.body.dataset.words"))
        self.assertEqual(self.status()["language"], "fr")
        self.assertEqual(self.page.value("document.documentElement.lang"), "fr")
        self.assertIn(words["fr"]["PageClickForSound"], self.page.text())
        self.assertNotIn(words["en"]["PageClickForSound"], self.page.text())
        self.page.photograph("french")

        self.page.value("""localStorage["wickmoor/settings.json"] = '{"language": "es"}'""")
        with sites.HOST.failing("quest.wick", Failure.MISSING):
            self.visit("mine")
        self.assertIn(words["es"]["PageTryAgain"], self.page.text(), "the page chooses before there is a game to ask")

    def test_the_shipped_game_is_at_most_8_mb_compressed_and_names_no_folder_of_its_builder(self) -> None:
        files = [path.read_bytes() for path in sites.folder_of("shipped").iterdir()]
        self.assertLess(sum(len(gzip.compress(file, 6)) for file in files), 8_000_000)
        self.assertFalse(any(b"registry/src/" in file or os.getcwdb() + b"/" in file for file in files))
