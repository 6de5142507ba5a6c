"""What every request goes through: who may ask, a size limit, and errors as JSON."""

import json
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yahtzee_solver.errors import StoppedError, quoted
from yahtzee_solver.limits import MAX_TEXT_BYTES

_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


def install_guards(app: FastAPI, host: str) -> None:
    own_names = {"localhost", host.lower(), (computer := socket.gethostname().lower())}
    app.add_middleware(_Guard, own_names={*own_names, f"{computer}.local"})

    @app.exception_handler(StoppedError)
    async def stopped(request: Request, error: StoppedError) -> Response:
        return refusal(503, str(error))

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        reply = refusal(error.status_code, error.detail)
        reply.headers.update(error.headers or {})
        if error.status_code == 405:  # older versions of Starlette leave it out for static files
            reply.headers.setdefault("Allow", "GET, HEAD")
        return reply

    @app.exception_handler(RequestValidationError)
    async def bad_fields(request: Request, error: RequestValidationError) -> Response:
        if "json" not in request.headers.get("content-type", ""):
            return refusal(422, "expected a JSON body, with Content-Type: application/json")
        first, *others = error.errors()
        names = [part for part in first["loc"][1:] if isinstance(part, str)] or ["the JSON body"]
        # A field of several types fails once for each.
        kinds = [each["msg"] for each in others if each["loc"][:-1] == first["loc"][:-1]]
        if first["type"] in ("missing", "extra_forbidden"):
            return refusal(422, f"{'.'.join(names)[:60]}: {first['msg']}")
        expected = dict.fromkeys([first["msg"], *(kinds if names[1:] else [])])
        return refusal(422, f"{names[0][:60]}: {'; or '.join(expected)}")


def refusal(status: int, error: str, **more: object) -> Response:
    return Response(json.dumps({"error": error, **more}), status, media_type="application/json")


class _Guard:
    """Takes in the whole body first, so that no route meets a client that left halfway."""

    def __init__(self, app: ASGIApp, own_names: set[str]) -> None:
        self._app, self._own_names = app, own_names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        if foreign := self._foreign(scope):
            return await refusal(403, foreign)(scope, receive, send_with_headers)
        body, has_more = bytearray(), True
        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
            if len(body) > MAX_TEXT_BYTES:  # counted, since a request need not declare it
                too_long = f"the request is over the limit of {MAX_TEXT_BYTES // 1024} KiB"
                return await refusal(413, too_long)(scope, receive, send_with_headers)
        unread = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send_with_headers)

    def _foreign(self, scope: Scope) -> str | None:
        """Say why a request comes from another site's page, if it does."""
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # Behind a proxy the two may differ, and only the browser knows that the page is this one.
        is_own_page = headers.get("sec-fetch-site") == "same-origin"
        if origin and origin.lower().partition("://")[2] != host and not is_own_page:
            return f"requests from the site {quoted(origin)} are refused"
        # Another site can point its own name at this computer. It cannot do that with an address.
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        name = name.removesuffix(".")
        is_own = name in self._own_names or name.endswith(".localhost") or _address(name)
        arrived_at = _address((scope.get("server") or [""])[0])
        if name and not is_own and arrived_at and arrived_at.is_loopback:
            return f"the host name {quoted(name)} is refused: use localhost or 127.0.0.1"
        return None


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
