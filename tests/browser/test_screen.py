"""The game suits a phone's screen: its density, its notch, and the way that it is held."""

from phone import LANDSCAPE, PORTRAIT, Phone

INSETS = {"left": 47, "right": 47, "top": 0, "bottom": 21}
# Long enough for the page to finish timing frames, and then to time them afresh.
JUDGING_SECONDS = 7


class Screen(Phone):
    def drawn_ratio(self) -> float:
        return float(self.page.value("game.width / game.clientWidth"))

    def play_until_drawn_at(self, ratio: float, frame_seconds: float) -> None:
        for _ in range(JUDGING_SECONDS * 5):
            self.wait(0.2, frame_seconds)
            if self.drawn_ratio() == ratio:
                return
        self.fail(f"it is drawn at {self.drawn_ratio()}, and not at {ratio}")

    def test_a_dense_screen_is_drawn_at_two_and_at_less_only_if_that_makes_slow_play_quicker(self) -> None:
        self.pick_up(ratio=3)
        self.visit("mine")
        self.assertEqual(self.page.value("[game.width, game.height]"), [1688, 780])
        self.wait(JUDGING_SECONDS, frame_seconds=0.1)
        self.assertEqual(self.drawn_ratio(), 2, "menus are not timed")
        self.choose("New game")
        self.tap(self.target("Slot 1"))
        self.wait(JUDGING_SECONDS, frame_seconds=1 / 60)
        self.assertEqual(self.drawn_ratio(), 2, "it keeps up")

        with self.subTest("held to 30 frames a second, it tries fewer pixels once"):
            self.play_until_drawn_at(1.5, frame_seconds=1 / 30)
            self.play_until_drawn_at(2, frame_seconds=1 / 30)
            self.wait(JUDGING_SECONDS, frame_seconds=1 / 30)
            self.assertEqual(self.drawn_ratio(), 2)

        self.play_until_drawn_at(1.5, frame_seconds=0.2)
        self.wait(JUDGING_SECONDS, frame_seconds=1 / 50)
        self.assertEqual(self.drawn_ratio(), 1.5)
        self.choose("Pause")
        self.assertEqual(self.status()["screen"], "Paused", "a tap still lands where it should")

        # As when a window is dragged to another monitor.
        self.set_screen(LANDSCAPE, ratio=1)
        self.play_until_drawn_at(1, frame_seconds=0.1)

    def test_the_game_and_the_pages_buttons_keep_clear_of_a_notch(self) -> None:
        self.pick_up()
        self.page.devtools("Emulation.setSafeAreaInsetsOverride", insets=INSETS)
        self.visit("mine")
        self.photograph("notch")
        safe = self.box_of("#game")
        self.assertEqual([safe["left"], safe["top"], safe["right"], safe["bottom"]], [47, 0, 844 - 47, 390 - 21])
        tools = self.box_of("#tools")
        self.assertGreaterEqual(tools["left"], safe["left"])
        self.assertLessEqual(tools["bottom"], safe["bottom"])
        self.choose("Options")
        self.assertIn("Sound", self.labels(), "a tap is measured from the canvas, and not from the screen")

    def test_held_upright_it_plays_and_suggests_turning_once(self) -> None:
        self.pick_up(PORTRAIT)
        self.visit("shipped")
        self.assertIn("Turn the screen", self.page.text())
        self.assertLess(self.box_of("#notes")["bottom"], PORTRAIT[1] / 4)
        self.assert_targets_suit_fingers()
        self.photograph("portrait-title")
        self.begin()
        self.assert_targets_suit_fingers()
        self.photograph("portrait-play")
        self.assertIn("Turn the screen", self.page.text())

        self.set_screen(LANDSCAPE)
        self.wait(0.5)
        self.assertNotIn("Turn the screen", self.page.text())
        self.set_screen(PORTRAIT)
        self.wait(0.5)
        self.assertNotIn("Turn the screen", self.page.text())
