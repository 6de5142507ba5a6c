"""The routes. The server keeps no games: each request carries the record, and gets a new one."""

import mimetypes
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from pathlib import Path
from secrets import choice

from anyio import Lock, to_thread
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict

from yahtzee_solver import __version__
from yahtzee_solver.coach.reviewing import review
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.target.objective import Target
from yahtzee_solver.errors import StoppedError
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.text import decode_text
from yahtzee_solver.presentation.reviews import review_json
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import house_rules, preset_rules
from yahtzee_solver.web import replies
from yahtzee_solver.web.guards import install_guards
from yahtzee_solver.web.views import advice_view, game_view, held_in_place, showing

_STATIC = Path(__file__).with_name("static")
# Python takes these from the Windows registry, where other programs often get them wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewGame(_Body):
    rules: str = "basic"
    house_rules: str | None = None
    card: str = ""


class Record(_Body):
    record: str

    def game(self) -> Game:
        return Game.parse(self.record)


class Roll(Record):
    dice: list[int] | str | None = None


class Move(Record):
    move: str


class Goal(Record):
    target: int | None = None


class Question(Goal):
    compare: str | None = None


def server_engine() -> Engine:
    """House rules from a request are solved in memory, so that requests cannot fill the disk."""
    return Engine(may_store=lambda rules: rules.preset is not None)


def create_app(engine: Engine | None = None) -> FastAPI:
    engine = engine or server_engine()
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="yahtzee-solver", version=__version__, docs_url=None, redoc_url=None)
    install_guards(app, engine)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    post = partial(app.post, response_model_exclude_unset=True)
    # Long solves wait their turn here, and so never use up the threads of other requests.
    long_solves = Lock()

    async def turn_for(card: Scorecard, target: int | None) -> AbstractAsyncContextManager[None]:
        objective = engine.objective(card, target=target)
        is_long = isinstance(objective, Target) and await to_thread.run_sync(
            objective.is_long_to_solve, card
        )
        return long_solves if is_long else nullcontext()

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/api/rules")
    def list_rules() -> dict[str, str]:
        return {name: preset.description for name, preset in PRESETS.items()}

    @post("/api/new")
    def new(body: NewGame) -> replies.View:
        own = body.house_rules
        rules = preset_rules(body.rules) if own is None else house_rules(own)
        return game_view(Game(Scorecard(rules, body.card)))

    @post("/api/load")
    async def load(request: Request) -> replies.View:
        content = await request.body()
        return await to_thread.run_sync(lambda: game_view(Game.parse(decode_text(content))))

    @post("/api/roll")
    def roll(body: Roll) -> replies.View:
        game = body.game()
        virtual = [face or choice(FACES) for face in held_in_place(game)]
        return game_view(game.roll(virtual if body.dice is None else body.dice))

    @post("/api/move")
    def move(body: Move) -> replies.View:
        return game_view(body.game().play(body.move))

    @post("/api/undo")
    def undo(body: Record) -> replies.View:
        return game_view(body.game().undo())

    @post("/api/advice")
    async def advice(body: Question, request: Request) -> replies.Advice:
        game = await to_thread.run_sync(body.game)
        showing(game)
        objective = engine.objective(game.card, target=body.target)
        async with await turn_for(game.card, body.target):
            if await request.is_disconnected():
                raise StoppedError("the page moved on while this request waited")
            return await to_thread.run_sync(advice_view, game, objective, body.compare)

    @post("/api/review")
    async def review_game(body: Goal) -> replies.Review:
        game = await to_thread.run_sync(body.game)
        async with await turn_for(game.start, body.target):
            found = await to_thread.run_sync(partial(review, game, target=body.target))
        return replies.Review.model_validate(review_json(found))

    return app
