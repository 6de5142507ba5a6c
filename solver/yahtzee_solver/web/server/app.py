"""The routes: the page's files, and each of its requests with the schema that checks its body."""

import inspect
import mimetypes
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field, create_model

from yahtzee_solver import __version__
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.web.forms import Card
from yahtzee_solver.web.page import STATIC, limits_script
from yahtzee_solver.web.requests import REQUESTS, Reply, answer
from yahtzee_solver.web.server.guards import install_guards, refusal
from yahtzee_solver.web.server.queues import SolveQueues

# Python takes these from the Windows registry, where other programs often get them wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Player(_Body):
    name: str
    card: Card = ""


def create_app(queues: SolveQueues | None = None, host: str = "localhost") -> FastAPI:
    queues = queues or SolveQueues()
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="yahtzee-solver", version=__version__, docs_url=None, redoc_url=None)
    install_guards(app, host)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.add_api_route("/", _page, include_in_schema=False)
    app.add_api_route("/static/limits.js", _limits, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/api/rules", response_model=None)(REQUESTS["rules"])
    for name, function in REQUESTS.items():
        if name != "rules":
            words = inspect.getdoc(function)
            app.post(f"/api/{name}", name=function.__name__, description=words)(
                _endpoint(queues, name)
            )
    app.get("/api/progress", response_model=None)(queues.progress)
    return app


def _page() -> Response:
    return FileResponse(STATIC / "index.html")


def _limits() -> Response:
    return Response(limits_script(), media_type=_MEDIA_TYPES[".js"])


def _endpoint(queues: SolveQueues, name: str) -> Callable[..., object]:
    async def from_bytes(request: Request, averages: bool = True) -> Response:
        return await reply_to(request, {"record": await request.body(), "averages": averages})

    async def from_json(request: Request, checked: _Body) -> Response:
        return await reply_to(request, await request.json())

    async def reply_to(request: Request, body: dict[str, Any]) -> Response:
        reply = await queues.run(request, partial(answer, name, body))
        return refusal(400, **reply) if "error" in reply else JSONResponse(reply)

    if name == "load":
        return from_bytes
    from_json.__annotations__["checked"] = _body_model(REQUESTS[name])
    return from_json


def _body_model(function: Callable[..., Reply]) -> type[_Body]:
    fields: dict[str, Any] = {
        name: (key.annotation, ... if key.default is key.empty else key.default)
        for name, key in inspect.signature(function).parameters.items()
    }
    if "players" in fields:
        fields["players"] = list[Player] | None, Field(None, min_length=1, max_length=MAX_PLAYERS)
    return create_model(function.__name__, __base__=_Body, **fields)
