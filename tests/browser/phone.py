"""A phone: a small touch screen, and a clock that moves only when it is told to."""

import json
import math
import os
from collections.abc import Callable
from typing import Any

from visit import Visit

Point = tuple[float, float]

LANDSCAPE = (844, 390)
PORTRAIT = (390, 844)
LEAST_TARGET = 44
CORNER_BUTTONS = ("Pause", "Book", "Back", "Skip")
FRAME_SECONDS = 0.05
# How much of the game's time anything may take.
PATIENCE_SECONDS = 120
# Stops the page's time, so that fingers are never too slow, however slow the machine. `clock.run` lets frames pass.
# Drawing without a graphics card is most of a frame's cost, so they are drawn only for a photograph.
CLOCK = """
window.clock = { now: 0, isDrawing: false, waiting: new Map(), nextId: 1 };
performance.now = () => clock.now;
window.requestAnimationFrame = (task) => {
  clock.waiting.set(clock.nextId, task);
  return clock.nextId++;
};
window.cancelAnimationFrame = (id) => clock.waiting.delete(id);
clock.run = async (frames, milliseconds, isDrawing) => {
  clock.isDrawing = isDrawing;
  for (let frame = 0; frame < frames; frame++) {
    clock.now += milliseconds;
    const tasks = [...clock.waiting.values()];
    clock.waiting.clear();
    for (const task of tasks) await task(clock.now);
    await scheduler.yield();
  }
};
const graphics = WebGL2RenderingContext.prototype;
for (const name of Object.keys(graphics).filter((name) => /^(draw(Arrays|Elements)|clearBuffer|blit)/.test(name))) {
  const draw = graphics[name];
  graphics[name] = function (...how) { if (clock.isDrawing) draw.apply(this, how) };
}
"""
# Gives the middle and the size of those of the page's own buttons that show.
MEASURE_BUTTONS = """(selector) => [...document.querySelectorAll(selector)]
  .filter((button) => button.checkVisibility())
  .map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return { label: button.id, x: x + width / 2, y: y + height / 2, width, height };
  })"""


def overlap(one: Any, other: Any) -> bool:
    """Whether two targets, each given by its middle and its size, do."""
    is_near_across = abs(one["x"] - other["x"]) < (one["width"] + other["width"]) / 2
    is_near_down = abs(one["y"] - other["y"]) < (one["height"] + other["height"]) / 2
    return bool(is_near_across and is_near_down)


class Phone(Visit):
    """What a test does with touch alone. Points are in CSS pixels from the canvas's corner."""

    def pick_up(self, size: tuple[int, int] = LANDSCAPE, ratio: float = 1, script: str = "", **how: Any) -> None:
        self.launch(CLOCK + script, **how)
        self.page.devtools("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.set_screen(size, ratio)
        self.fingers: dict[int, Point] = {}

    def set_screen(self, size: tuple[int, int], ratio: float = 1) -> None:
        width, height = size
        screen = {"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": True}
        self.page.devtools("Emulation.setDeviceMetricsOverride", **screen)
        self.page.until("resized", lambda: self.page.value("screen.width") == width)

    def visit(self, site: str) -> None:
        super().visit(site)
        self.page.until("drew", self.has_drawn)
        self.wait(0.5)

    def has_drawn(self) -> bool:
        self.wait()
        return bool(self.status()["targets"])

    def wait(self, seconds: float = FRAME_SECONDS, frame_seconds: float = FRAME_SECONDS) -> None:
        self.page.value(f"clock.run({math.ceil(seconds / frame_seconds)}, {frame_seconds * 1000}, false)")

    def until(self, what: str, holds: Callable[[Any], object], meanwhile: Callable[[], None] | None = None) -> None:
        """Lets time pass until something holds of the game's status."""
        deadline = self.page.value("clock.now") + PATIENCE_SECONDS * 1000
        while not holds(self.status()):
            self.assertLess(self.page.value("clock.now"), deadline, f"never {what}: {self.status()}")
            if meanwhile:
                meanwhile()
            self.wait(0.2)

    def photograph(self, name: str) -> None:
        if "WICKMOOR_PICTURES" not in os.environ:
            return
        # eframe draws again on this event, even if nothing has changed.
        self.page.value("dispatchEvent(new Event('popstate'))")
        self.page.value("clock.run(1, 17, true)")
        self.page.photograph(name)

    def box_of(self, selector: str) -> dict[str, float]:
        return dict(self.page.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()"))

    def send(self, kind: str, fingers: dict[int, Point]) -> None:
        canvas = self.box_of("#game")
        points = [{"id": id, "x": canvas["x"] + x, "y": canvas["y"] + y} for id, (x, y) in fingers.items()]
        self.page.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.wait()

    def put(self, finger: int, point: Point) -> None:
        """Puts a finger down or, if it is down, moves it."""
        kind = "touchMove" if finger in self.fingers else "touchStart"
        self.fingers[finger] = point
        self.send(kind, self.fingers)

    def lift(self, finger: int) -> None:
        self.send("touchEnd", {finger: self.fingers.pop(finger)})

    def slide(self, finger: int, start: Point, end: Point) -> None:
        """Puts a finger down and draws it along, and leaves it there."""
        for share in (0, 0.25, 0.5, 0.75, 1):
            self.put(finger, (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))

    def tap(self, point: Point) -> None:
        finger = max(self.fingers, default=0) + 1
        self.put(finger, point)
        self.lift(finger)

    def labels(self) -> list[str]:
        return [target["label"] for target in self.status()["targets"]]

    def target(self, label: str) -> Point:
        """The middle of the first of the game's buttons whose label begins so."""
        found = [target for target in self.status()["targets"] if target["label"].startswith(label)]
        self.assertTrue(found, f"no {label} among {self.labels()}")
        return found[0]["x"], found[0]["y"]

    def choose(self, *labels: str) -> None:
        """Taps the game's buttons, one after another."""
        for label in labels:
            self.tap(self.target(label))
            self.wait(0.4)

    def tap_element(self, selector: str) -> None:
        box = self.box_of(selector)
        canvas = self.box_of("#game")
        self.tap((box["x"] + box["width"] / 2 - canvas["x"], box["y"] + box["height"] / 2 - canvas["y"]))

    def actors(self, *kinds: str) -> list[Point]:
        return [(actor["x"], actor["y"]) for actor in self.status()["actors"] if actor["kind"] in kinds]

    def begin(self) -> None:
        """Starts a new game from the main menu, and taps through whatever is said first."""
        self.choose("New game", "Slot 1")
        self.wait(1)
        self.until("began", lambda status: status["screen"] == "Playing" and status["is_free"], self.go_on)

    def go_on(self) -> None:
        """Taps a panel's first button or, if it has none, the panel."""
        status = self.status()
        if not status["has_panel"]:
            return
        choices = [label for label in self.labels() if label not in CORNER_BUTTONS]
        canvas = self.box_of("#game")
        self.tap(self.target(choices[0]) if choices else (canvas["width"] / 2, canvas["height"] * 0.8))

    def page_buttons(self, selector: str) -> list[Any]:
        return list(self.page.value(f"({MEASURE_BUTTONS})({json.dumps(selector)})"))

    def assert_targets_suit_fingers(self, cut_rows: int = 0) -> None:
        """Every button is large enough, and none of the page's covers one of the game's.

        `cut_rows` is how many rows may be partly out of sight, at the ends of a menu that scrolls.
        """
        canvas = self.box_of("#game")
        tools = self.page_buttons("#tools > *")
        for button in tools + self.page_buttons("dialog button"):
            self.assertGreaterEqual(min(button["width"], button["height"]), LEAST_TARGET, button)
        targets = self.status()["targets"]
        low_targets = [target for target in targets if round(target["height"], 1) < LEAST_TARGET]
        self.assertLessEqual(len(low_targets), cut_rows, low_targets)
        for target in targets:
            self.assertGreaterEqual(round(target["width"], 1), LEAST_TARGET, target)
            on_page = {**target, "x": canvas["x"] + target["x"], "y": canvas["y"] + target["y"]}
            self.assertEqual([button for button in tools if overlap(button, on_page)], [], target)
