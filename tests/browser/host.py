"""The plainest of static hosts, on this machine, which can be made to fail."""

import contextlib
import enum
import functools
import http.server
import threading
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

EVERY_FILE = "*"


class Failure(enum.Enum):
    """What can go wrong with a request."""

    MISSING = "answered with 404"
    DROPPED = "closed with no answer, as when there is no connection"
    CUT_OFF = "closed halfway through the file"
    STALLED = "left hanging halfway through the file"


class Host(http.server.ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), functools.partial(Answer, directory=str(folder)))
        self.requested_names: list[str] = []
        self.failures: dict[str, Failure] = {}
        self.has_recovered = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @contextlib.contextmanager
    def failing(self, name: str, failure: Failure) -> Iterator[None]:
        """For a while, fails the requests for any file of this name."""
        self.has_recovered.clear()
        self.failures[name] = failure
        try:
            yield
        finally:
            del self.failures[name]
            self.has_recovered.set()


class Answer(http.server.SimpleHTTPRequestHandler):
    server: Host
    # It does not know what WebAssembly is.
    extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012

    def do_GET(self) -> None:
        name = urllib.parse.urlsplit(self.path).path.rpartition("/")[2] or "index.html"
        self.server.requested_names.append(name)
        # Its dates are in whole seconds, so a file that a test has just replaced could pass for unchanged.
        del self.headers["If-Modified-Since"]
        # A browser that has gone needs no more of its answer.
        with contextlib.suppress(ConnectionError):
            match self.server.failures.get(name) or self.server.failures.get(EVERY_FILE):
                case None:
                    super().do_GET()
                case Failure.MISSING:
                    self.send_error(404)
                case Failure.DROPPED:
                    pass
                case Failure.CUT_OFF:
                    self.send_half()
                case Failure.STALLED:
                    self.send_half()
                    self.server.has_recovered.wait()

    def send_half(self) -> None:
        if file := self.send_head():
            with file:
                whole = file.read()
            self.wfile.write(whole[: len(whole) // 2])

    def log_message(self, *_: object) -> None:
        pass
