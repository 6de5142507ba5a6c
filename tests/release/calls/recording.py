"""Turns what the package returns into JSON, without the wording that is meant for people."""

import hashlib
import json
import os
from unittest import mock

import numpy as np

import yahtzee_solver as ys

ERRORS = "IllegalMoveError NotationError PlayerError PositionError RulesError TableError"
WORDING = {"error", "goal_note", "joker_notes", "notes", "reasons", "summary", "text", "toml"}

_DISTRIBUTION = """pmf mean std minimum maximum box_means box_zero_rates upper_bonus_rate
    yahtzee_bonus_rate yahtzee_bonus_mean"""
_MOVE = "action text value points_this_turn points_later upper_bonus_chance"
_ROLL = """turn dice rolls_left luck action loss better action_text better_text expected_after_roll
    expected_after_move"""


def fields(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


def digest(integers):
    text = json.dumps(np.asarray(integers).astype(int).tolist())
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def summary(floats):
    """Rounding would change a digest, so take a few entries and a mean that depends on order."""
    array = np.asarray(floats)
    finite = array[np.isfinite(array)]
    return {
        "shape": array.shape,
        "is_finite": digest(np.isfinite(array).ravel()) if finite.size < array.size else True,
        "sample": finite[:: finite.size // 4 + 1],
        "weighted_mean": np.average(finite, weights=np.arange(finite.size) % 97 + 1),
    }


def raised(call, *arguments, **keywords):
    """Return the public class of the error."""
    try:
        call(*arguments, **keywords)
    except ys.YahtzeeError as error:
        classes = (name for name in ERRORS.split() if isinstance(error, getattr(ys, name)))
        return next(classes, "YahtzeeError")
    return None


def environment(**variables):
    return mock.patch.dict(os.environ, variables)


def chances(thing, but=""):
    """Mark its floats as chances, which the comparison knows by a "~". `but` names the others."""

    def marked(part):
        if isinstance(part, dict):
            return {key: each if key in but.split() else marked(each) for key, each in part.items()}
        if isinstance(part, list | tuple):
            return [marked(each) for each in part]
        return f"~{part:.8g}" if isinstance(part, float | np.floating) else part

    return marked(thing)


def by_chance(row):
    """Rename the figures that are chances, since they have a relative tolerance."""
    names = {"value": "best_chance", "loss": "chance_lost"}
    return {names.get(key, key): value for key, value in row.items()}


def advice(reply, *, for_target=False, moves=3):
    """Shorten the JSON of `yahtzee advise` or of /api/advice."""
    order = [row.get("keep", row.get("score")) for row in reply["actions"]]
    row = by_chance if for_target else dict
    short = reply | {
        "actions": [row(action) for action in reply["actions"][:moves]],
        "order": digest(list(json.dumps(order).encode())),
    }
    if "best_average" in reply:
        short["best_average"] = row(reply["best_average"])
    if "why" in reply:
        short["why"] = why(reply["why"], for_target=for_target)
    return short


def why(found, *, for_target=False):
    if for_target:
        moves = [{key: move[key] for key in _MOVE.split()} for move in found["moves"]]
        return {"moves": moves, "notes": found["notes"]}
    return found | {"moves": [move | {"endings": move["endings"][:2]} for move in found["moves"]]}


def explanation(found):
    def move(one):
        endings = [fields(ending, "box chance points") for ending in one.endings]
        return fields(one, _MOVE) | {"endings": endings[:2], "ending_count": len(endings)}

    moves = {"first": move(found.first), "second": found.second and move(found.second)}
    return moves | fields(found, "reasons notes")


def distribution(found):
    quantiles = [found.quantile(share) for share in (0.05, 0.5, 0.99)]
    shares = {"quantiles": quantiles, "at_least": found.at_least(quantiles[1])}
    return fields(found, _DISTRIBUTION) | shares


def review(found):
    figures = fields(found, "score optimum luck loss expected_final loss_per_decision")
    rolls = [fields(roll, _ROLL) for roll in found.rolls]
    return short_review(
        figures | {"rolls": rolls, "worst": [fields(r, _ROLL) for r in found.worst]}
    )


def short_review(found):
    return found | {
        "rolls": [found["rolls"][0], found["rolls"][-1]],
        "luck_by_roll": [roll["luck"] for roll in found["rolls"]],
        "worst": found["worst"][:1],
        "worst_losses": [roll["loss"] for roll in found["worst"]],
    }


def plain(thing):
    if isinstance(thing, ys.Keep):
        return f"Keep{tuple(thing.dice)}"
    if isinstance(thing, ys.Score):
        return f"Score({thing.box})"
    if isinstance(thing, ys.State):
        return plain([" ".join(thing.open), thing.upper, thing.yahtzee_50])
    if isinstance(thing, np.ndarray | np.generic):
        return plain(thing.tolist())
    if isinstance(thing, dict):
        return {str(key): _entry(key, value) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return [plain(item) for item in thing]
    return float(f"{thing:.13g}") if isinstance(thing, float) else thing


def _entry(key, value):
    if key in WORDING:
        return type(value).__name__
    return plain(summary(value) if key == "pmf" else value)
