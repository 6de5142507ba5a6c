"""`yahtzee serve`."""

import argparse
from importlib.util import find_spec

from yahtzee_solver.errors import YahtzeeError, whole_number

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
    from yahtzee_solver.web.server import Server, listen

    host = options.host.strip() or "127.0.0.1"  # to a socket, no host means every address
    with listen(host, port) as listener:
        server = Server(host)
        port = listener.getsockname()[1]
        is_everywhere = host in ("0.0.0.0", "::")
        shown = "localhost" if is_everywhere else f"[{host}]" if ":" in host else host
        print(f"Open http://{shown}:{port}/ (Ctrl-C stops)", flush=True)
        if is_everywhere:
            print(f"On another device, use this computer's address with port {port}.", flush=True)
        server.run([listener])
