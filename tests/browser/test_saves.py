"""Saves are exported from one browser, and imported into another."""

from phone import Phone
from sites import WORK


class Saves(Phone):
    def open_dialog(self) -> None:
        self.tap_element("#open-saves")
        self.page.until("opened", lambda: self.page.shows("#saves"))

    def close_dialog(self) -> None:
        self.tap_element("#close-saves")
        self.page.until("closed", lambda: not self.page.shows("#saves"))

    def test_a_game_is_exported_and_goes_on_in_a_fresh_profile(self) -> None:
        self.pick_up(preferences={"download.default_directory": str(WORK)})
        self.visit("mine")
        self.open_dialog()
        self.tap_element("#export-saves")
        self.page.until("said that there is none", lambda: "no save to export" in self.page.text())
        self.assert_targets_suit_fingers()
        self.photograph("saves")
        self.close_dialog()

        self.begin()
        self.wait(10)
        self.choose("Pause")
        left = self.status()["progress"]
        self.open_dialog()
        self.tap_element("#export-saves")
        file = WORK / f"{self.page.value('document.body.dataset.identity')}-saves.json"
        self.page.until("downloaded", file.exists)
        self.page.close()

        self.pick_up()
        self.visit("mine")
        damaged = WORK / "damaged.json"
        damaged.write_bytes(file.read_bytes()[:99])
        for chosen in (damaged, file):
            self.open_dialog()
            self.page.choose_file("#saves-file", chosen)
            self.page.until("closed", lambda: not self.page.shows("#saves"))
            self.wait(0.5)
            self.photograph(f"imported-{chosen.stem}")
        self.choose("Continue")
        found = self.status()
        self.assertEqual(found["screen"], "Playing")
        self.assertGreaterEqual(found["progress"]["ticks_played"], left["ticks_played"])
        self.assertEqual(self.page.errors(), [])
