"""A download that fails says what to do, and can be tried again."""

import sites
from host import Failure
from sites import HOST
from visit import Visit

# Makes the page's watch for a stalled download ten times as quick.
HURRY = """
const repeat = setInterval;
window.setInterval = (task, milliseconds) => repeat(task, milliseconds / 10);
"""


class Download(Visit):
    def assert_says(self, text: str) -> None:
        self.assertIn(text, self.page.text())
        self.assertTrue(self.page.shows("#try-again"))

    def test_each_failure_says_what_to_do_and_trying_again_starts_the_game(self) -> None:
        self.launch()
        for name, failure, advice in [
            ("quest.wick", Failure.MISSING, "quest.wick could not be fetched (404)"),
            ("wickmoor.js", Failure.MISSING, "wickmoor.js could not be fetched (404)"),
            ("screen.js", Failure.MISSING, "upload the whole folder again"),
            ("quest.wick", Failure.DROPPED, "Check your connection"),
            ("wickmoor_bg.wasm", Failure.CUT_OFF, "Check your connection"),
        ]:
            with self.subTest(name=name, failure=failure), HOST.failing(name, failure):
                # The browser's own copy of a script would hide that the host has none.
                self.page.devtools("Network.clearBrowserCache")
                self.visit("mine")
                self.assert_says(advice)
        self.page.photograph("failed-download")
        self.page.click("#try-again")
        self.page.until("started", self.has_started)

    def test_a_stalled_download_is_given_up(self) -> None:
        with HOST.failing("wickmoor_bg.wasm", Failure.STALLED):
            self.open("mine", HURRY)
            self.assert_says("Check your connection")

    def test_a_truncated_file_is_noticed_and_is_not_remembered_once_it_is_whole(self) -> None:
        pack = sites.folder_of("cut") / "quest.wick"
        whole = pack.read_bytes()
        pack.write_bytes(whole[:999])
        self.open("cut")
        self.assert_says("truncated")
        pack.write_bytes(whole)
        self.page.click("#try-again")
        self.page.until("started", self.has_started)

    def test_a_pack_of_another_upload_is_noticed_even_if_it_is_as_long(self) -> None:
        pack = sites.folder_of("mixed") / "quest.wick"
        pack.write_bytes(pack.read_bytes()[::-1])
        self.open("mixed")
        self.assert_says("different exports")

    def test_the_page_says_what_to_do_even_without_its_own_scripts(self) -> None:
        self.launch()
        for name in ["words.js", "page.js"]:
            with self.subTest(name=name), HOST.failing(name, Failure.MISSING):
                self.page.devtools("Network.clearBrowserCache")
                self.page.go(sites.address_of("mine"))
                self.assertIn("Check your connection", self.page.text())
