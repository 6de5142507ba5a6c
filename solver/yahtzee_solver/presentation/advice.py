"""Advice as text and as JSON."""

from math import isnan
from typing import TYPE_CHECKING

from yahtzee_solver.coach.advice import Advice, AdvisedMove, Opponent
from yahtzee_solver.engine.win.contest import WinChance
from yahtzee_solver.errors import counted
from yahtzee_solver.game.actions import action_to_json
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.figures import CHANCE
from yahtzee_solver.presentation import text

if TYPE_CHECKING:
    from yahtzee_solver.coach.explanation import Explanation

MOVES_SHOWN = 10


def advice_json(advice: Advice, why: "Explanation | None") -> dict[str, object]:
    content: dict[str, object] = {"rules": advice.state.rules.name, **_scores(advice)}
    content["actions"] = [move_json(move) for move in advice.moves]
    content |= advice.goal.json_keys()
    if advice.goal.is_chance:
        content["best_average"] = move_json(advice.best_average)
    if advice.seat:
        content |= {
            "win_chance": advice.moves[0].value,
            "exact": advice.goal.exact,
            "player": advice.seat.player,
            "opponents": [{"name": each.name, "lead": each.lead} for each in advice.seat.opponents],
        }
    if advice.state.rules.has_spare_rolls:
        content |= {"spare": advice.state.spare, "spare_notes": advice.spare_notes}
    if why:
        content["why"] = why.to_json()
    return content


def move_json(move: AdvisedMove) -> dict[str, object]:
    return {**action_to_json(move.action), "value": move.value, "loss": move.loss}


def advice_text(advice: Advice, why: "Explanation | None", show_all: bool) -> str:
    return text.paragraphs(
        text.facts(_facts(advice)),
        _ranking(advice, show_all),
        advice.goal_note and text.sentences([advice.goal_note]),
        _why_table(advice, why) if why else None,
        text.sentences(why.reasons if why else []),
        text.sentences([*advice.spare_notes, *advice.joker_notes]),
    )


def _scores(advice: Advice) -> dict[str, float]:
    """The total so far and the expected final score, if the card is known in full."""
    if not isinstance(advice.state, Scorecard) or not advice.goal.counts_later_turns:
        return {}
    total = advice.state.total
    return {"total": total, "expected_final": total + advice.moves[0].points}


def _facts(advice: Advice) -> dict[str, object]:
    facts: dict[str, object] = {
        "Rules": advice.state.rules,
        **({"To move": advice.seat.player} if advice.seat and advice.seat.player else {}),
        "Card": text.describe_card(advice.state),
        "Dice": text.describe_roll(advice.dice, advice.rolls_left),
    }
    if scores := _scores(advice):
        final = f"{'about ' * bool(advice.goal.caveat)}{scores['expected_final']:.2f}"
        final += " (exact)" * bool(advice.state.rules.columns and advice.goal.exact)
        facts["Score"] = f"{scores['total']} so far; expected final score {final}"
    if advice.goal.is_chance and not advice.seat:
        outlook = {0.0: " (out of reach)", 1.0: " (certain)"}.get(advice.moves[0].value, "")
        facts["Goal"] = f"{advice.goal.words}{outlook}"
    if advice.seat:
        others = advice.seat.opponents
        for number, other in enumerate(others, 1):
            facts[f"Against {number}" if len(others) > 1 else "Against"] = _standing(other)
        chance = WinChance(advice.moves[0].value, advice.goal.exact)
        facts["Winning"] = f"{chance}{' (exact)' * chance.exact} with the best move"
    return facts


def _standing(other: Opponent) -> str:
    gap = f"{abs(other.lead)} {'behind' if other.lead > 0 else 'ahead'}" if other.lead else "level"
    total = f" on {other.state.total}" if isinstance(other.state, Scorecard) else ""
    return f"{other.name}{total}, {gap}; card: {text.describe_card(other.state)}"


def _ranking(advice: Advice, show_all: bool) -> str:
    losses = [move.loss for move in advice.moves]
    by_chance = advice.goal.is_chance
    points = (advice.goal.tie_breaker or advice.goal).value_name
    chance = "Chance" if advice.goal.exact else "Est. chance"
    rows = [["", "Move", *([chance, "Loss", points] if by_chance else [points, "Loss"])]]
    shown = advice.moves if show_all else advice.moves[:MOVES_SHOWN]
    write_value = advice.goal.unit.for_column(move.value for move in shown)
    write_loss = advice.goal.unit.for_column(move.loss for move in shown)
    for move in shown:
        is_tied = losses.count(move.loss) > 1
        place = f"{losses.index(move.loss) + 1}{'=' if is_tied else ' '}"
        loss = "tie" if is_tied else "best"
        if move.loss:
            loss = write_loss(move.loss)
        average = f"{move.points:.2f}"
        figures = [write_value(move.value), loss, average] if by_chance else [average, loss]
        rows.append([place, move.text, *figures])
    hidden = len(advice.moves) - len(rows) + 1
    more = f"\n... and {counted(hidden, 'more move')} (--all lists them)" if hidden else ""
    return text.table(rows, left=(1,)) + more


def _why_table(advice: Advice, why: "Explanation") -> str:
    has_bonus = bool(advice.state.rules.upper_bonus) and not isnan(why.first.shown_bonus_chance)
    chance = advice.goal.value_name if advice.goal.is_chance else None
    return text.table(why_rows(why, "Why", chance, has_bonus))


def why_rows(
    why: "Explanation", title: str, chance: str | None, has_bonus: bool
) -> list[list[str]]:
    """`chance` names the goal's value, if that is a chance."""
    moves = [move for move in (why.first, why.second) if move]
    rows = [
        [title, *(move.text for move in moves)],
        ["Points this turn", *(f"{move.points_this_turn:.2f}" for move in moves)],
        ["Points later", *(f"{move.points_later:.2f}" for move in moves)],
        ["Points to come", *(f"{move.points_to_come:.2f}" for move in moves)],
    ]
    if has_bonus:
        rows.append(["Upper bonus chance", *(f"{move.shown_bonus_chance:.1%}" for move in moves)])
    if chance:
        write = CHANCE.for_column(move.value for move in moves)
        rows[1:1] = [
            [chance, *(write(move.value) for move in moves)],
            ["If played for the average:", *[""] * len(moves)],
        ]
    return rows
