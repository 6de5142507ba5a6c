"""Firefox and WebKitGTK, which Playwright drives only in builds of its own, through WebDriver."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from glob import glob

import httpx
import pytest

from served import UNHURRIED

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_BUSY = "main[aria-busy=true], main[data-asking=true], dialog[open][aria-busy=true]"

# As in Chromium, WebAssembly is not optimised and no graphics processor is imitated.
_LIGHT_WEBKIT = {"JSC_useOMGJIT": "false", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


def _program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("YAHTZEE_REQUIRE_OTHER_BROWSERS") else pytest.skip
    return stop(f"{names[0]} is not on PATH")


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _session(driver, capabilities, **environment):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {"env": os.environ | environment, "stdout": subprocess.DEVNULL}
    patient = httpx.HTTPTransport(retries=7)  # while the driver starts
    with (
        _running(driver, f"--port={port}", **options),
        httpx.Client(transport=patient, timeout=120, trust_env=False) as client,
    ):
        tab = Tab(client, f"http://127.0.0.1:{port}/session")
        tab.address += "/" + tab.post("", capabilities={"alwaysMatch": capabilities})["sessionId"]
        try:
            yield tab
        finally:
            client.delete(tab.address)


def firefox():
    options = {"binary": _program("firefox-esr", "firefox"), "args": ["-headless"]}
    options["prefs"] = {"dom.storageManager.prompt.testing": True}
    return _session(_program("geckodriver"), {"moz:firefoxOptions": options})


@contextmanager
def webkit():
    driver = _program("WebKitWebDriver")
    browser = _program("MiniBrowser", *glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))
    options = {"webkitgtk:browserOptions": {"binary": browser, "args": ["--automation"]}}
    with _running(_program("Xvfb"), "-displayfd", "1", stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        with _session(driver, options, DISPLAY=display, **_LIGHT_WEBKIT) as tab:
            yield tab


class Tab:
    def __init__(self, client, address):
        self._client, self.address = client, address

    def post(self, path, **body):
        reply = self._client.post(self.address + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *arguments):
        return self.post("/execute/sync", script=script, args=arguments)

    def until(self, condition):
        for _ in range(3600):
            if self.run(f"return Boolean({condition})"):
                return
            time.sleep(0.05)
        pytest.fail(f"it never came true: {condition}")

    def settle(self):
        self.until(f"!document.querySelector('{_BUSY}')")
        assert self.run("return window.errors") == []

    def open(self, address):
        self.post("/url", url=address)
        self.run(f"{UNHURRIED} window.errors = [];")
        self.run("window.onerror = (text) => window.errors.push(text)")
        self.settle()

    def _find(self, selector):
        script = """const found = document.querySelector(arguments[0]);
            found.scrollIntoView({ block: "center" });
            return found;"""
        return self.run(script, selector)

    def click(self, *selectors):
        for selector in selectors:
            self.post(f"/element/{self._find(selector)[_ELEMENT]}/click")
            self.settle()

    def double_tap(self, selector):
        tap = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        move = {"type": "pointerMove", "origin": self._find(selector), "x": 0, "y": 0}
        for gap, steps in [(1000, [move, *tap]), (150, tap)]:
            self.run(f"window.tapGap = {gap}")
            self.post("/actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])
            self.settle()
        self.run("window.tapGap = 1000")

    def press(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.post("/actions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])
        self.settle()

    def fill(self, selector, text):
        self.post(f"/element/{self._find(selector)[_ELEMENT]}/value", text=text)
        self.settle()

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.run(script, selector).replace("\N{NO-BREAK SPACE}", " ")
