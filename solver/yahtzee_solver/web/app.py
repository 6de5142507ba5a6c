"""The routes. The server keeps no games: each request carries the record, and gets a new one."""

import mimetypes
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from secrets import choice
from typing import TypeVar

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from yahtzee_solver import __version__
from yahtzee_solver.coach.reviewing import review
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.game.match import Match
from yahtzee_solver.notation.text import decode_text
from yahtzee_solver.presentation.match_reviews import match_review_json
from yahtzee_solver.presentation.reviews import review_json
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.web import bodies, forms, replies
from yahtzee_solver.web.coaching import advice_view, chances_view, computer_move
from yahtzee_solver.web.guards import install_guards
from yahtzee_solver.web.results import result_view
from yahtzee_solver.web.scorepad import Scorepad
from yahtzee_solver.web.solving import Solver
from yahtzee_solver.web.views import game_view, held_in_place

_STATIC = Path(__file__).with_name("static")
# Python takes these from the Windows registry, where other programs often get them wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

_Reply = TypeVar("_Reply")


def create_app(solver: Solver | None = None, host: str = "localhost") -> FastAPI:
    solver = solver or Solver()
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="yahtzee-solver", version=__version__, docs_url=None, redoc_url=None)
    install_guards(app, host)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    post = partial(app.post, response_model_exclude_unset=True)

    def ask(
        request: Request, body: bodies.Record, question: Callable[[Scorepad], _Reply]
    ) -> Awaitable[_Reply]:
        return solver.answer(request, lambda: question(Scorepad.parse(body.record)))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/api/rules")
    def list_rules() -> dict[str, str]:
        return {name: preset.description for name, preset in PRESETS.items()}

    @post("/api/settings")
    def settings(body: bodies.RulesChoice) -> replies.RulesForm:
        return forms.rules_form(forms.chosen_rules(body))

    @post("/api/sheet")
    def sheet(body: bodies.Sheet) -> replies.Sheet:
        return forms.pasted_sheet(body)

    @post("/api/new")
    async def new(body: bodies.NewGame, request: Request) -> replies.View:
        return await solver.answer(request, lambda: game_view(forms.new_scorepad(body)))

    @post("/api/load")
    async def load(request: Request) -> replies.View:
        content = await request.body()
        return await solver.answer(request, lambda: game_view(Scorepad.parse(decode_text(content))))

    @post("/api/roll")
    async def roll(body: bodies.Roll, request: Request) -> replies.View:
        return await ask(request, body, lambda pad: game_view(_rolled(pad, body.dice)))

    @post("/api/move")
    async def move(body: bodies.Move, request: Request) -> replies.View:
        return await ask(request, body, lambda pad: game_view(pad.play(body.move)))

    @post("/api/computer")
    async def computer(body: bodies.Computer, request: Request) -> replies.View:
        def next_step(pad: Scorepad) -> Scorepad:
            return pad.play(computer_move(pad, body.strength)) if pad.played.dice else _rolled(pad)

        return await ask(request, body, lambda pad: game_view(next_step(pad)))

    @post("/api/undo")
    async def undo(body: bodies.Record, request: Request) -> replies.View:
        return await ask(request, body, lambda pad: game_view(pad.undo()))

    @post("/api/correct")
    async def correct(body: bodies.Correction, request: Request) -> replies.View:
        return await ask(request, body, lambda pad: game_view(forms.corrected(pad, body.cards)))

    @post("/api/advice")
    async def advice(body: bodies.Question, request: Request) -> replies.Advice:
        return await ask(request, body, lambda pad: advice_view(pad, body.goal, body.compare))

    @post("/api/chances")
    async def chances(body: bodies.Target, request: Request) -> replies.Chances:
        return await ask(request, body, lambda pad: chances_view(pad, body.target))

    @post("/api/result")
    async def result(body: bodies.Ending, request: Request) -> replies.Result:
        return await ask(request, body, lambda pad: result_view(pad, body.goals, body.goal))

    @post("/api/review")
    async def review_game(
        body: bodies.Target, request: Request
    ) -> replies.Review | replies.MatchReview:
        return await ask(request, body, lambda pad: _review(pad, body.target))

    @app.get("/api/progress")
    async def progress() -> replies.Progress:
        running, queued = solver.progress()
        solves = [replies.Solve(title=title, done=done) for title, done in running]
        return replies.Progress(solves=solves, queued=queued)

    return app


def _rolled(pad: Scorepad, dice: list[int] | str | None = None) -> Scorepad:
    virtual = [face or choice(FACES) for face in held_in_place(pad.game)]
    return pad.roll(virtual if dice is None else dice)


def _review(pad: Scorepad, target: int | None) -> replies.Review | replies.MatchReview:
    if not isinstance(pad.played, Match):
        return replies.Review.model_validate(review_json(review(pad.played, target=target)))
    if target is not None:
        raise YahtzeeError("a match's review takes no target, but /api/result does")
    return replies.MatchReview.model_validate(match_review_json(review(pad.played)))
