"""Drills and progress in words, for the terminal and the page."""

from yahtzee_solver.coach.drill_progress import Progress
from yahtzee_solver.coach.drills import Drill, Verdict
from yahtzee_solver.errors import printable
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.presentation import text
from yahtzee_solver.rules.scoring import remembers_50

SOURCES = {"new": "", "again": "You missed this one before.", "own": "From one of your games."}


def card_facts(card: Scorecard, rolls_left: int) -> dict[str, str]:
    """All that the best move depends on, beside the open boxes."""
    rules, facts = card.rules, {}
    if rules.upper_bonus:
        goal = min((at for at in rules.upper_tiers if at > card.upper), default=card.upper)
        facts["Upper total"] = f"{card.upper_subtotal} of {goal}"
    if remembers_50(rules) and "yahtzee" in card.filled:
        facts[f"{rules.yahtzee_word} box"] = "scored" if card.yahtzee_50 else "zeroed"
    if rules.has_spare_rolls:
        facts["Spare rolls"] = str(card.spare)
        if card.spare and not rolls_left:
            facts["Spare rolls"] += " (rolling again spends one)"
    return facts


def drill_text(drill: Drill, number: int, count: int) -> str:
    card, dice, rolls_left = drill.position
    roll = text.describe_roll(dice, rolls_left, ", with")
    facts = {"Open": card.rules.names.join(card.open), **card_facts(card, rolls_left), "Dice": roll}
    heading = f"Position {number} of {count}. {SOURCES[drill.source]}".rstrip()
    return f"{heading}\n{text.facts(facts)}"


def habit_sentence(verdict: Verdict) -> str:
    return f"Habit{' avoided' * verdict.is_right}: {printable(verdict.habit)}."


def verdict_text(verdict: Verdict) -> str:
    return text.sentences([verdict.text, verdict.reason, habit_sentence(verdict)])


def progress_rows(progress: Progress) -> list[dict[str, str | int]]:
    """One for each habit, with the most misses first."""
    missed = progress.missed.values()
    return [
        {
            "habit": printable(tally.habit),
            "asked": tally.asked,
            "right": tally.right,
            "learning": sum(row.habit == tally.habit and not row.is_learnt for row in missed),
            "learnt": sum(row.habit == tally.habit and row.is_learnt for row in missed),
        }
        for tally in sorted(progress.tallies, key=lambda tally: tally.right - tally.asked)
    ]


def progress_text(progress: Progress) -> str:
    rows = progress_rows(progress)
    if not rows:
        return f"No drill has been answered under {progress.rules.name}."
    heading = [name.capitalize() for name in rows[0]]
    table = text.table([heading, *([str(cell) for cell in row.values()] for row in rows)])
    return f"Progress under {progress.rules.name}\n{table}"
