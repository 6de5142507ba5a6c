"""Ranked moves, and explanations."""

from yahtzee_solver.coach.explanation import Explanation
from yahtzee_solver.engine.ranking import Ranking
from yahtzee_solver.errors import counted
from yahtzee_solver.notation.figures import POINTS
from yahtzee_solver.presentation import advice, match_reviews, text
from yahtzee_solver.presentation.notebook.view import Display, Grid, display
from yahtzee_solver.presentation.records import records


@display.register
def ranking_view(ranking: Ranking) -> Display:
    title, measure, unit, notes = "Ranked moves", "Value", POINTS, []
    if ranking.asked:
        state, dice, rolls_left, measure, unit = ranking.asked
        title = f"Moves for {text.describe_roll(dice, rolls_left)}"
        notes = [f"Rules: {state.rules.name}. Card: {text.describe_card(state)}."]
    losses = [row.loss for row in ranking]
    places = sorted(losses)
    write_value, write_loss = unit.for_column(row.value for row in ranking), unit.for_column(losses)
    rows = []
    for row in records(ranking):
        is_tied, mark = losses.count(row["loss"]) > 1, match_reviews.estimate_mark(row["exact"])
        loss = "tie" if is_tied else "best"
        if row["loss"]:
            loss = mark + write_loss(row["loss"])
        value = mark + write_value(row["value"])
        rows.append([f"{places.index(row['loss']) + 1}{'=' * is_tied}", row["move"], value, loss])
    heading = ["", "Move", measure, "Loss"]
    first, rest = rows[: advice.MOVES_SHOWN], rows[advice.MOVES_SHOWN :]
    more = Grid([heading, *rest], counted(len(rest), "more move"), left=(0, 1), folded=True)
    return Display(title, [Grid([heading, *first], left=(0, 1)), more], notes)


@display.register
def explanation_view(why: Explanation) -> Display:
    has_bonus = any(move.shown_bonus_chance > 0 for move in (why.first, why.second) if move)
    chance = "Chance" if why.exact else "Est. chance"
    table = Grid(advice.why_rows(why, "", None if why.first.chance is None else chance, has_bonus))
    return Display("Moves compared", [table], [*why.reasons, *why.notes])
