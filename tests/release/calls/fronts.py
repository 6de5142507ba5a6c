"""Calls to the command and to a real `yahtzee serve`."""

import contextlib
import io
import json
import re
import shlex
import shutil
import subprocess
import sys

import httpx

from yahtzee_solver.cli import main


def run(line):
    """Return the exit status, standard output and standard error."""
    output, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
    return status, output.getvalue(), errors.getvalue()


def printed(line):
    status, output, errors = run(line)
    assert status == 0, errors
    return output


def reply(line):
    return json.loads(printed(f"{line} --json"))


@contextlib.contextmanager
def serving():
    serve = [sys.executable, "-m", "yahtzee_solver", "serve", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.kill()


def find_browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Api:
    """The requests that must succeed."""

    def __init__(self, client):
        self._client = client

    def post(self, route, **body):
        return self._answer(route, json=body)

    def load(self, content):
        return self._answer("load", content=content)

    def _answer(self, route, **request):
        response = self._client.post(f"/api/{route}", **request)
        assert response.status_code == 200, response.text
        return response.json()
