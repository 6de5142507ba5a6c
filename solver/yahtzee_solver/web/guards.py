"""What every request and response goes through: its engine, a size limit, and errors as JSON."""

import json

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.errors import StoppedError, YahtzeeError
from yahtzee_solver.notation.text import MAX_TEXT_BYTES

MAX_REQUEST_BYTES = MAX_TEXT_BYTES

_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


def install_guards(app: FastAPI, engine: Engine) -> None:
    app.add_middleware(_Guard, engine=engine)

    @app.exception_handler(YahtzeeError)
    async def bad_input(request: Request, error: YahtzeeError) -> Response:
        return _refusal(503 if isinstance(error, StoppedError) else 400, str(error))

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        return _refusal(error.status_code, error.detail)

    @app.exception_handler(RequestValidationError)
    async def bad_fields(request: Request, error: RequestValidationError) -> Response:
        if "json" not in request.headers.get("content-type", ""):
            return _refusal(422, "expected a JSON body, with Content-Type: application/json")
        first = error.errors()[0]
        field = next((part for part in first["loc"][1:] if isinstance(part, str)), "the JSON body")
        return _refusal(422, f"{field[:60]}: {first['msg']}")


def _refusal(status: int, message: str) -> Response:
    return Response(json.dumps({"error": message}), status, media_type="application/json")


class _Guard:
    """Counts a body as it arrives, since a request need not declare its length."""

    def __init__(self, app: ASGIApp, engine: Engine) -> None:
        self._app, self._engine = app, engine

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_REQUEST_BYTES:
                limit = f"{MAX_REQUEST_BYTES // 1024} KiB"
                raise HTTPException(413, f"the request is over the limit of {limit}")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        with self._engine.in_use():
            await self._app(scope, receive_within_limit, send_with_headers)
