"""The page's requests. A function's parameters are the keys of its body, and its docstring, which
/openapi.json shows, describes its reply.

Each request carries the record, and gets a new one. No reply depends on an earlier request.
"""

from collections.abc import Callable, Mapping
from secrets import choice
from typing import Any

from yahtzee_solver.coach.reviewing import review
from yahtzee_solver.coach.rolls import standing
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.errors import StoppedError, YahtzeeError, whole_number
from yahtzee_solver.game.match import Match
from yahtzee_solver.limits import MAX_NEED
from yahtzee_solver.notation.text import decode_text
from yahtzee_solver.presentation.match_reviews import match_review_json
from yahtzee_solver.presentation.reviews import review_json
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.web import coaching, forms, training
from yahtzee_solver.web.budget import solve_averages, turn_when_within
from yahtzee_solver.web.coaching import GoalChoice, Strength, computer_move, goal_choice
from yahtzee_solver.web.forms import Card, HouseRules
from yahtzee_solver.web.results import result_view
from yahtzee_solver.web.scorepad import Scorepad
from yahtzee_solver.web.views import game_view, held_in_place

Reply = dict[str, Any]


def answer(name: str, body: Mapping[str, Any]) -> Reply:
    """Return the reply, ready for `json.dumps`. It has the key "error" if it is a refusal.

    The caller sees to it that the body has the right keys and types.
    """
    try:
        return REQUESTS[name](**body)
    except StoppedError:  # by the caller's own monitor
        raise
    except YahtzeeError as error:
        return forms.error_reply(error)


def list_rules() -> Reply:
    """Return the description of each built-in game, by its name."""
    return {name: preset.description for name, preset in PRESETS.items()}


def settings(rules: str = "basic", house_rules: HouseRules = None) -> Reply:
    """Return `rules` as in a view, the `labels`, and `settings` to edit and send back."""
    return forms.rules_form(forms.chosen_rules(rules, house_rules))


def sheet(*, rules: str = "basic", house_rules: HouseRules = None, text: str) -> Reply:
    """Read a pasted card or sheet.

    Each of the `players` has a `name` and a `card`. `notes` lists what was passed over. `problem`
    is null, or the error that makes a card impossible.
    """
    return forms.pasted_sheet(forms.chosen_rules(rules, house_rules), text)


def new(
    rules: str = "basic",
    house_rules: HouseRules = None,
    card: Card = "",
    players: list[dict[str, Any]] | None = None,
    averages: bool = True,
) -> Reply:
    """Start a game from a card, or for 1 to 8 players. The reply is a view, with these keys:

    - `record`: the game so far, to send with the next request. It holds so many `moves` and
      `corrections`. Also `finished`, `can_undo`, the `winners`, and `notes` on reading a card.
    - `rules`: the settings, their `toml`, and the `entries` that each box can hold.
    - `players`: each one's name, points by box, and sums. `to_move` is an index into them.
    - For the player to move: `boxes`, each with its points and the `option` that the dice give it;
      `upper_subtotal`, `upper_bonus`, `yahtzee_bonus`, `total` and `expected_final`; the `dice`
      and those `held`; the number of this `roll`, `rolls_left` and the `spare` rolls; and
      `joker_notes`.
    - `last_move`: its `text`, and by the average its `loss`, a `better` move and `why`.
    - `unsolved`: null, unless the averages are too large to solve unasked. It then has their
      `bytes`, whether the server `can_solve` them, and the turn when they fit, `from_turn`.

    With columns, a box's key is like "ones-down". The rules list their `columns` and `rows`, and
    each player's `columns` have the sums, in place of `upper_subtotal`. The view also has the keys
    that are `announceable`, the one `announced`, and whether the player `must_announce`.

    With `averages` false, nothing is solved, and the figures that need them are null.
    """
    pad = forms.new_scorepad(forms.chosen_rules(rules, house_rules), card, players)
    return game_view(pad, averages)


def load(record: str | bytes, averages: bool = True) -> Reply:
    """Open a record, which is sent as a file's bytes, and return a view."""
    text = record if isinstance(record, str) else decode_text(record)
    return game_view(Scorepad.parse(text), averages)


def roll(record: str, dice: list[int] | str | None = None, averages: bool = True) -> Reply:
    """Add all the dice, those kept included, and return a view. Without dice, the server rolls."""
    return game_view(Scorepad.after(record, lambda pad: _rolled(pad, dice)), averages)


def move(record: str, move: str, averages: bool = True) -> Reply:
    """Make a move, such as "keep 34" or "score sixes", and return a view."""
    return game_view(Scorepad.after(record, lambda pad: pad.play(move)), averages)


def computer(record: str, strength: Strength = "expert", averages: bool = True) -> Reply:
    """Let the computer roll, or move if dice are showing, and return a view."""

    def step(pad: Scorepad) -> Scorepad:
        return pad.play(computer_move(pad, strength)) if pad.played.dice else _rolled(pad)

    return game_view(Scorepad.after(record, step), averages)


def undo(record: str, averages: bool = True) -> Reply:
    """Take back the last roll, move or correction, and return a view."""
    return game_view(Scorepad.parse(record).undo(), averages)


def correct(
    record: str, cards: list[Card], to_move: int | None = None, averages: bool = True
) -> Reply:
    """Replace every player's card, and return a view.

    Without `to_move`, a box that is added for the player to move counts as their turn.
    """
    return game_view(forms.corrected(Scorepad.parse(record), cards, to_move), averages)


def rename(record: str, player: int, name: str, averages: bool = True) -> Reply:
    """Rename the player at this index, and return a view."""
    return game_view(forms.renamed(Scorepad.parse(record), player, name), averages)


def solve(record: str) -> Reply:
    """Solve every player's averages, however large, and return `expected_final`."""
    pad = Scorepad.parse(record)
    solve_averages(pad)
    return {"expected_final": standing(read_goal(pad.game.card), pad.game)}


def advice(
    record: str,
    target: int | None = None,
    win: bool = False,
    compare: str | None = None,
    tempting: bool = False,
) -> Reply:
    """Rank the moves for the dice that end the record, by the average, a target or the win.

    - `actions`, best first, and the one that has the `best_average`. Each has `keep` or `score`,
      a `text` to send as a move, `marks` on the dice that it keeps, and its `value` and `loss`.
    - `goal`, whether the values are `exact`, a `goal_note`, and `spare_notes`.
    - `why` compares the best move with `compare`, else a `tempting` move, else the second best.
      With `tempting` or a chance, it has one move if no other makes sense.
    - `verdict` judges `compare` as a review does. `too_close` is true if an estimate cannot tell.
    """
    return coaching.advice_view(Scorepad.parse(record), goal_choice(target, win), compare, tempting)


def chances(record: str, target: int | None = None) -> Reply:
    """Return each player's chance of `winning`, or else that of the `target`, and `exact`.

    With columns there are no chances, and `expected` has each player's expected final score.
    """
    return coaching.chances_view(Scorepad.parse(record), target)


def target_fits(record: str, target: int) -> Reply:
    """Return `from_turn`: about when the chances of the player to move will fit the budget."""
    pad = Scorepad.parse(record)
    pad.played.rules.refuse_columns("chance of a target")
    target = whole_number(target, "the target", -MAX_NEED, MAX_NEED)
    return {"from_turn": turn_when_within(pad.game.card, target)}


def result(
    record: str,
    target: int | None = None,
    win: bool = False,
    goals: list[GoalChoice | None] = [],  # noqa: B006
) -> Reply:
    """Review each move by its own goal: "average", "win" or a total, listed in `goals` by move.

    Each of the `players` has `stretches` of moves for one goal, in which
    start + luck - loss + other = end. `average_loss` is a stretch's loss in points, whatever its
    goal. `chances` has everyone's chance of winning between turns.
    """
    return result_view(Scorepad.parse(record), goals, goal_choice(target, win))


def review_game(record: str, target: int | None = None) -> Reply:
    """Return what `yahtzee review --json` prints for this game or match."""
    played = Scorepad.parse(record).played
    if not isinstance(played, Match):
        return review_json(review(played, target=target))
    if target is not None:
        raise YahtzeeError("a match's review takes no target, but /api/result does")
    return match_review_json(review(played, quick=True))


def positions(record: str) -> Reply:
    """Return a code for each of the `positions` so far, to tell if one record continues another."""
    return {"positions": [pad.fingerprint for pad in Scorepad.parse(record).history()]}


def _rolled(pad: Scorepad, dice: list[int] | str | None = None) -> Scorepad:
    virtual = [face or choice(FACES) for face in held_in_place(pad.game)]
    return pad.roll(virtual if dice is None else dice)


REQUESTS: dict[str, Callable[..., Reply]] = {
    "rules": list_rules,
    "settings": settings,
    "sheet": sheet,
    "new": new,
    "load": load,
    "roll": roll,
    "move": move,
    "computer": computer,
    "undo": undo,
    "correct": correct,
    "rename": rename,
    "solve": solve,
    "advice": advice,
    "chances": chances,
    "target-fits": target_fits,
    "result": result,
    "review": review_game,
    "positions": positions,
    "habits": training.habits,
    "drills": training.deal,
    "verdict": training.verdict,
    "drill-progress": training.standing,
    "join-progress": training.join_progress,
}
