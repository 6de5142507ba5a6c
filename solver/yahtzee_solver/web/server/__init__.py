"""The HTTP server of `yahtzee serve`: listening, and stopping promptly."""

import asyncio
import socket
from types import FrameType

import uvicorn

from yahtzee_solver.coach.explanation import explain
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.state import State
from yahtzee_solver.web.server.app import create_app
from yahtzee_solver.web.server.queues import SolveQueues

_SECONDS_TO_FINISH = 1


class Server(uvicorn.Server):
    def __init__(self, host: str) -> None:
        self._queues = SolveQueues()
        with self._queues.engine.in_use():
            for rules in ("basic", "official"):  # or the first advice would wait for their tables
                explain(State(rules), "11666")
        app = create_app(self._queues, host)
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none"))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._queues.is_stopping = True
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn would wait for ever for a client that has stalled."""
        asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_ipv4_too = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=takes_ipv4_too)
    except (OSError, TypeError) as error:
        raise YahtzeeError(f"cannot listen on {host}, port {port}: {error}") from None
    # Accepted sockets inherit this. Without it, a reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
