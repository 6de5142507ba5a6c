"""`yahtzee serve`."""

import argparse
from importlib.util import find_spec

from yahtzee_solver.errors import YahtzeeError, whole_number

SUMMARY = "serve a page that coaches you at the table"
EXAMPLES = """\
examples:
  yahtzee serve
  yahtzee serve --host 0.0.0.0 --port 8080     (for a phone on the same network)"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")


def run(options: argparse.Namespace) -> None:
    port = whole_number(options.port, "the port", 0, 65535)
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise YahtzeeError("the page needs the web extra: pip install fastapi uvicorn")
    import socket

    import uvicorn

    from yahtzee_solver.web.app import create_app, warm_up

    host = options.host.strip() or "127.0.0.1"  # to a socket, no host means every address
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise YahtzeeError(f"cannot listen on {host}, port {port}: {error}") from None
    with listener:
        # Accepted sockets inherit this. Without it, a reply can wait 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        warm_up()
        shown = f"[{host}]" if ":" in host else host
        print(f"Open http://{shown}:{listener.getsockname()[1]}/ (Ctrl-C stops)", flush=True)
        uvicorn.Server(uvicorn.Config(create_app(), log_level="warning")).run([listener])
