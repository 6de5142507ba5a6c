"""A plain static host with the built site in a sub-folder, and ways for it to go wrong."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

SITE = Path(__file__).parents[1] / "build" / "site"
FOLDER = "/games/dice/"


class Hosted:
    """It lets a browser cache nothing, so whatever works offline is the site's own doing.

    A file whose name ends with `cut` is broken off halfway, and one with `held` waits there.
    """

    plain_file = "licences.txt"

    def __init__(self):
        if not SITE.exists():
            pytest.fail("there is no build/site: run these tests with `make test-page`")
        self.root, self.port, self.asked = SITE, 0, []
        self.cut = self.held = ()
        self.released = threading.Event()
        self.start()

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler, False)
        self._server.request_queue_size, self._server.host = 64, self
        self._server.server_bind()
        self._server.server_activate()
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}{FOLDER}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        """Return what it logged, as `Served` does."""
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
        return ""


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = self.server.host.root
        self.server.host.asked.append(path)
        return super().translate_path(path.removeprefix(FOLDER) if FOLDER in path else "none")

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def copyfile(self, source, output):
        host, content = self.server.host, source.read()
        try:
            output.write(content[: len(content) // 2])
            if self.path.endswith(host.held):
                host.released.wait()
            if not self.path.endswith(host.cut):
                output.write(content[len(content) // 2 :])
        except ConnectionError:
            pass  # the page has gone on

    def log_message(self, *_):
        pass
