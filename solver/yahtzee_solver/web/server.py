"""Listening, and stopping promptly."""

import socket
from types import FrameType

import uvicorn

from yahtzee_solver.coach.explanation import explain
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.state import State
from yahtzee_solver.web.app import create_app, server_engine


class _Server(uvicorn.Server):
    def __init__(self, engine: Engine) -> None:
        super().__init__(uvicorn.Config(create_app(engine), log_level="warning"))
        self._engine = engine

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._engine.stop.set()
        super().handle_exit(sig, frame)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise YahtzeeError(f"cannot listen on {host}, port {port}: {error}") from None
    # Accepted sockets inherit this. Without it, a reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def prepared_server() -> uvicorn.Server:
    with server_engine().in_use() as engine:
        for rules in ("basic", "official"):  # or the first advice would wait for their tables
            explain(State(rules), "11666")
    return _Server(engine)
