"""A site in a real window, where keys, buttons and the focus come from the X server."""

import subprocess
import time
from typing import Any

from chromium import PATIENCE
from visit import Visit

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


def xdotool(*arguments: object) -> None:
    subprocess.run(["xdotool", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL, timeout=PATIENCE)


class RealWindow(Visit):
    """Chromium in a window of its own, with the X server's keys, buttons and focus."""

    def run_beside(self, *command: str) -> subprocess.Popen[bytes]:
        program = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        self.addCleanup(program.wait)
        self.addCleanup(program.terminate)
        return program

    def setUp(self) -> None:
        self.run_beside("openbox")
        self.open("mine", GAMEPAD, has_window=True)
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
