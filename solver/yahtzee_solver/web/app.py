"""The routes. The server keeps no games: each request carries the record, and gets a new one."""

from contextlib import nullcontext
from pathlib import Path
from secrets import choice

from anyio import Lock, to_thread
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict

from yahtzee_solver import __version__
from yahtzee_solver.coach.game import Game
from yahtzee_solver.coach.record import built_in_rules, house_rules
from yahtzee_solver.coach.reviewing import review, review_json
from yahtzee_solver.engine.store import hold_in_memory
from yahtzee_solver.engine.target import checked_need
from yahtzee_solver.engine.target_store import is_long_question
from yahtzee_solver.game.dice import FACES
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.settings import DESCRIPTIONS
from yahtzee_solver.game.text_files import decode_text
from yahtzee_solver.web.guards import install_guards
from yahtzee_solver.web.views import advice_view, game_view, held_in_place, showing

_STATIC = Path(__file__).with_name("static")

Json = dict[str, object]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewGame(_Body):
    rules: str = "basic"
    house_rules: str | None = None
    card: str = ""


class Record(_Body):
    record: str

    def game(self) -> Game:
        return _solved(Game.parse(self.record))


class Roll(Record):
    dice: list[int] | str | None = None


class Move(Record):
    move: str


class Question(Record):
    target: int | None = None
    compare: str | None = None


def create_app() -> FastAPI:
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="yahtzee-solver", version=__version__, docs_url=None, redoc_url=None)
    install_guards(app)
    app.mount("/static", StaticFiles(directory=_STATIC))
    # Long solves wait their turn here, and so never use up the threads of other requests.
    long_solves = Lock()

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/api/rules")
    def list_rules() -> dict[str, str]:
        return DESCRIPTIONS

    @app.post("/api/new")
    def new(body: NewGame) -> Json:
        own = body.house_rules
        rules = built_in_rules(body.rules) if own is None else house_rules(own)
        return game_view(_solved(Game(Scorecard(rules, body.card))))

    @app.post("/api/load")
    async def load(request: Request) -> Json:
        record = Record(record=decode_text(await request.body()))
        return await to_thread.run_sync(lambda: game_view(record.game()))

    @app.post("/api/roll")
    def roll(body: Roll) -> Json:
        game = body.game()
        virtual = [face or choice(FACES) for face in held_in_place(game)]
        return game_view(game.roll(virtual if body.dice is None else body.dice))

    @app.post("/api/move")
    def move(body: Move) -> Json:
        return game_view(body.game().play(body.move))

    @app.post("/api/undo")
    def undo(body: Record) -> Json:
        return game_view(body.game().undo())

    @app.post("/api/advice")
    async def advice(body: Question, request: Request) -> Json:
        game = await to_thread.run_sync(body.game)
        showing(game)
        is_long = body.target is not None and await to_thread.run_sync(
            is_long_question, game.card, checked_need(game.card, None, body.target)
        )
        async with long_solves if is_long else nullcontext():
            if await request.is_disconnected():  # the page has moved on while this one waited
                return {}
            return await to_thread.run_sync(advice_view, game, body.target, body.compare)

    @app.post("/api/review")
    def review_game(body: Record) -> Json:
        return review_json(review(body.game()))

    return app


def _solved(game: Game) -> Game:
    """House rules from a request are solved in memory, so that requests cannot fill the disk."""
    hold_in_memory(game.rules)
    return game
