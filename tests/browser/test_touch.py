"""The shipped game, played with touch alone on a screen of 844 by 390."""

import json

from phone import Phone
from visit import LISTEN

# Notes each event that would reach eframe's listeners, or that the browser makes up after a touch.
EAVESDROP = """
window.leaked = [];
for (const kind of ["touchstart", "touchend", "pointerdown", "pointerup", "mousedown", "mousemove", "click"]) {
  document.addEventListener(kind, () => leaked.push(kind), { capture: true });
}
"""
STICK = 0
BUTTON = 1


class Touch(Phone):
    def test_a_new_game_is_begun_and_the_hero_walks_talks_and_casts_while_moving(self) -> None:
        self.pick_up(script=EAVESDROP)
        self.visit("shipped")
        self.assertEqual(self.status()["device"], "Touch")
        self.assert_targets_suit_fingers()
        self.photograph("touch-title")
        self.begin()
        self.assert_targets_suit_fingers()
        self.assertFalse(self.page.shows("#tools"), "they would be under the stick")

        start = self.status()["hero"]
        self.slide(STICK, (120, 280), (120, 330))
        self.until("walked", lambda status: status["hero"][1] > start[1] + 0.5)
        self.lift(STICK)

        (carter,) = self.actors("carter")
        self.tap(carter)
        self.until("talked", lambda status: status["has_panel"])
        self.wait(2)
        self.photograph("touch-talk")
        self.until("heard him out", lambda status: not status["has_panel"], self.go_on)

        self.slide(STICK, (120, 280), (170, 290))
        before = self.status()
        self.put(BUTTON, self.target("Action"))
        self.until("cast", lambda status: status["last_cast"] != before["last_cast"])
        self.photograph("touch-cast")
        self.lift(BUTTON)
        after = self.status()
        self.assertGreater(after["hero"][0], before["hero"][0])
        self.until("walked on", lambda status: status["hero"][0] > after["hero"][0] + 1)
        self.lift(STICK)
        self.wait(0.5)
        resting = self.status()["hero"]
        self.wait(0.5)
        self.assertEqual(self.status()["hero"], resting)

        self.choose("Pause")
        self.assertTrue(self.page.shows("#open-saves"))
        self.assert_targets_suit_fingers(cut_rows=1)
        self.photograph("touch-pause")
        self.wait(3)
        self.choose("Resume")
        self.assertEqual(self.status()["screen"], "Playing")
        self.assertEqual(self.page.value("leaked"), [])
        self.assertEqual(self.page.errors(), [])

    def test_the_house_is_won_by_tapping_its_ghosts(self) -> None:
        self.pick_up()
        self.visit("house")
        self.begin()
        self.until("saw a ghost", lambda _: self.actors("ghost"))
        self.photograph("touch-house")

        def banish() -> None:
            for ghost in self.actors("ghost", "fast-ghost", "old-tenant")[-1:]:
                self.tap(ghost)
            self.wait(0.3)

        self.until("ended", lambda status: status["has_panel"], banish)
        self.wait(3)
        self.photograph("touch-won")
        self.assert_targets_suit_fingers()
        self.assertIsNotNone(self.status()["progress"]["trials"]["house"]["medal"])

    def test_in_turns_a_swipe_is_one_step(self) -> None:
        self.pick_up()
        self.visit("crypt")
        self.begin()
        x, y = self.status()["hero"]
        for start, end, cell in [((400, 200), (560, 200), [x + 1, y]), ((200, 200), (100, 200), [x, y])]:
            self.slide(STICK, start, end)
            self.lift(STICK)
            self.wait(1)
            self.assertEqual(self.status()["hero"], cell)
        self.photograph("touch-crypt")

    def test_the_first_tap_starts_the_sound_and_one_tap_is_one_press(self) -> None:
        self.pick_up(script=LISTEN)
        self.visit("mine")
        self.assertNotIn("Click for sound", self.page.text())
        self.choose("Options")
        self.page.until("had sound", lambda: self.page.value("heard.map(it => it.state)") == ["running"])
        self.choose("Sound")
        self.assert_targets_suit_fingers()
        self.photograph("touch-sound")
        self.choose("Music")
        self.assertEqual(json.loads(self.page.value("localStorage['wickmoor/settings.json']"))["music"], 7, "from 6")

    def test_a_menu_scrolls_by_dragging_which_presses_nothing(self) -> None:
        self.pick_up()
        self.visit("mine")
        self.choose("Options", "Controls")
        self.assert_targets_suit_fingers(cut_rows=1)
        self.assertNotIn("Restore all defaults", self.labels())
        for _ in range(5):
            self.slide(STICK, (422, 320), (422, 80))
            self.lift(STICK)
        self.photograph("touch-scrolled")
        self.assertIn("Restore all defaults", self.labels())

    def test_the_page_follows_a_language_that_is_chosen_in_options(self) -> None:
        self.pick_up()
        self.visit("mine")
        self.choose("Options", "Language", "Français")
        words = json.loads(self.page.value("document.body.dataset.words"))
        self.assertIn(words["fr"]["PageSaves"], self.page.text())
        self.assert_targets_suit_fingers()
        self.photograph("touch-french")
