"""The review of many games, as text and as JSON."""

from yahtzee_solver.coach.track_record import TrackRecord, loss_per_decision
from yahtzee_solver.errors import counted, printable
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.grades import habit_json, habits_text

_FEWEST_TO_HALVE = 4


def track_record_text(found: TrackRecord, player: str | None) -> str:
    games, unit = found.games, found.goal.unit
    rows = [["Record", "Score", "Decisions", "Loss", "Per decision"]] + [
        [
            each.name + ("" if each.game.is_over else " (unfinished)"),
            str(each.game.card.total),
            str(len(each.game.decisions)),
            unit.write(each.loss),
            unit.write(loss_per_decision([each])),
        ]
        for each in games
    ]
    trend = f"{unit.write(loss_per_decision(games))} lost per decision"
    if len(games) >= _FEWEST_TO_HALVE:
        half = len(games) // 2
        early, late = (unit.write(loss_per_decision(g)) for g in (games[:half], games[-half:]))
        trend += f": {early} in the first {half:,} games, and {late} in the last {half:,}"
    whose = f" of {printable(player)}" if player else ""
    title = f"Habits{whose} in {counted(len(games), 'game')}, by loss per game"
    return text.paragraphs(
        text.facts({"Rules": found.rules, "Goal": found.goal.words}),
        text.table(rows),
        trend,
        found.goal.caveat if found.rules.columns else habits_text(title, found.goal, found.habits),
    )


def track_record_json(found: TrackRecord) -> dict[str, object]:
    return {
        "rules": found.rules.name,
        "target": found.goal.target,
        **({} if found.goal.exact else {"exact": False}),
        "loss_per_decision": loss_per_decision(found.games),
        "games": [
            {
                "record": each.name,
                "finished": each.game.is_over,
                "score": each.game.card.total,
                "decisions": len(each.game.decisions),
                "loss": each.loss,
                "loss_per_decision": loss_per_decision([each]),
            }
            for each in found.games
        ],
        "habits": [habit_json(habit) for habit in found.habits],
    }
