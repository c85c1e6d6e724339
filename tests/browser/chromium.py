"""Chromium, worked through WebDriver."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

KEYS = {"Enter": "\ue006", "Escape": "\ue00c", "Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015"}
QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 120


class Chromium:
    def __init__(
        self, flags: tuple[str, ...] = (), preferences: dict[str, object] | None = None, has_window: bool = False
    ) -> None:
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout or [])
        self.address = f"http://127.0.0.1:{next(port for port in ports if port)[1]}/session"
        arguments = ["--enable-unsafe-swiftshader", "--window-size=960,680", *QUIET, *flags]
        arguments += ["--window-position=0,0", "--use-angle=swiftshader"] if has_window else ["--headless"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            arguments.append("--no-sandbox")
        options = {"binary": shutil.which("chromium"), "args": arguments, "prefs": preferences or {}}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        try:
            self.address += "/" + self.ask("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except AssertionError:
            self.driver.terminate()
            raise
        self.ask("/timeouts", {"script": PATIENCE * 1000})

    def ask(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(json.load(error)["value"]["message"]) from None

    def devtools(self, command: str, **parameters: object) -> Any:
        return self.ask("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def close(self) -> None:
        if self.driver.returncode is not None:
            return
        try:
            self.ask("", method="DELETE")
        finally:
            self.driver.terminate()
            self.driver.communicate()

    def go(self, url: str) -> None:
        self.ask("/url", {"url": url})

    def value(self, expression: str) -> Any:
        return self.ask("/execute/sync", {"script": f"return (async () => {expression})()", "args": []})

    def text(self) -> str:
        """What can be read on the page."""
        return str(self.value("document.body.innerText"))

    def key(self, name: str, *motions: str) -> None:
        steps = [{"type": motion, "value": KEYS.get(name, name)} for motion in motions]
        self.ask("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})

    def press(self, *names: str) -> None:
        """Each is given frames of its own."""
        for name in names:
            self.key(name, "keyDown", "keyUp")
            self.value("{ for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame) }")

    def element(self, selector: str) -> str:
        """Its path, for `ask`."""
        (found,) = self.ask("/element", {"using": "css selector", "value": selector}).values()
        return f"/element/{found}"

    def click(self, selector: str) -> None:
        self.ask(f"{self.element(selector)}/click", {})

    def choose_file(self, selector: str, file: Path) -> None:
        self.ask(f"{self.element(selector)}/value", {"text": str(file)})

    def shows(self, selector: str) -> bool:
        return bool(self.value(f"document.querySelector({json.dumps(selector)})?.checkVisibility()"))

    def until(self, what: str, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"never {what}: {self.text()} {self.errors()}"
            time.sleep(0.1)

    def errors(self) -> list[str]:
        """In the console, since last asked."""
        return [line["message"] for line in self.ask("/se/log", {"type": "browser"}) if line["level"] == "SEVERE"]

    def photograph(self, name: str) -> bytes:
        picture = base64.b64decode(self.ask("/screenshot"))
        if folder := os.environ.get("WICKMOOR_PICTURES"):
            (Path(folder) / f"{name}.png").write_bytes(picture)
        return picture
