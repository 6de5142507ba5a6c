"""The result of two players against each other, as text and as JSON."""

from math import isnan

from yahtzee_solver.evaluation.versus import HeadToHead
from yahtzee_solver.notation.figures import CHANCE
from yahtzee_solver.presentation import text


def versus_json(result: HeadToHead) -> dict[str, object]:
    return {
        "rules": result.rules.name,
        **{name: getattr(result, name) for name in ("players", "games", "seed", "first_game")},
        "win_rate": result.win_rate,
        "stderr": None if isnan(result.stderr) else result.stderr,
        "tie_rate": result.tie_rate,
        "means": result.scores.mean(axis=1).tolist(),
    }


def versus_rows(result: HeadToHead) -> list[list[str]]:
    rates = result.win_rate, 1 - result.win_rate
    return [["Player", "Wins", "Mean score"]] + [
        [player, CHANCE.with_error(rate, result.stderr), f"{scores.mean():.2f}"]
        for player, rate, scores in zip(result.players, rates, result.scores, strict=True)
    ]


def versus_text(result: HeadToHead) -> str:
    start = f", from game {result.first_game}" if result.first_game else ""
    games = f"{result.games:,}, seed {result.seed}{start}; the seats alternate"
    return text.paragraphs(
        text.facts({"Rules": result.rules, "Games": games}),
        text.table(versus_rows(result)),
        f"Ties ({result.tie_rate:.2%} of games) count as half a win. +/- is one standard error.",
        text.learnt_note(result.rules, *result.players),
    )
