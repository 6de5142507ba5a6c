"""Reviews of games and matches."""

from collections.abc import Callable

from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.coach.rolls import ReviewedRoll
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.notation.figures import percent, small_points
from yahtzee_solver.presentation import match_reviews, reviews
from yahtzee_solver.presentation.notebook.view import Table, View

_MISTAKE_HEADING = ("Turn", "Dice", "Played", "Better")


def review_view(found: Review) -> View:
    by_chance = found.target is not None
    lost: Callable[[float], str] = percent if by_chance else small_points
    style, outlook = (".2%", "Chance") if by_chance else (".2f", "Expected")
    heading = ["Turn", "Dice", "Luck", "Move", "Loss", "Better", outlook]
    rolls = [reviews._row(roll, style, lost) for roll in found.rolls]
    worst = [[lost(roll.loss), *_mistake(roll)] for roll in found.worst]
    goal = f", for {found.target} or more" if by_chance else ""
    return View(
        f"Review of a game under {found.game.rules.name}{goal}",
        [
            Table([["Loss", *_MISTAKE_HEADING], *worst], "Worst mistakes", left=(2, 3, 4)),
            Table([heading, *rolls], "Every roll", left=(1, 3, 5), folded=True),
        ],
        reviews._verdict(found, style, lost).splitlines(),
    )


def match_review_view(found: MatchReview) -> View:
    match = found.match
    heading = ["Turn", "Player", "Dice", "Luck", "Move", "Loss", "Better", *match.players]
    rolls = [match_reviews._row(roll) for roll in found.rolls]
    worst = [[match_reviews._loss(roll), roll.player, *_mistake(roll)] for roll in found.worst]
    mistakes = [["Loss", "Player", *_MISTAKE_HEADING], *worst]
    return View(
        f"Review of a match under {match.rules.name}: {match_reviews.result(match)}",
        [
            Table(_accounts(found), "Chances of winning"),
            Table(mistakes, "Worst mistakes", left=(1, 3, 4, 5)),
            Table([heading, *rolls], "Every roll", left=(1, 2, 4, 6), folded=True),
        ],
        match_reviews._notes(found),
    )


def _accounts(found: MatchReview) -> list[list[str]]:
    mark, share = match_reviews._mark(found.exact), match_reviews._share
    is_settled = found.exact or (found.match.is_over and (not found.rolls or found.rolls[-1].exact))
    rows = [["Player", "Score", "Start", "+ Luck", "- Loss", "+ Others", "+ Revision", "= Chance"]]
    rows += [
        [
            name,
            str(player.score),
            mark + share(player.start),
            f"{mark}{player.luck:+z.2%}",
            mark + share(player.loss),
            f"{mark}{player.others:+z.2%}",
            f"{mark}{player.revision:+z.2%}",
            match_reviews._mark(is_settled) + share(player.chance),
        ]
        for name, player in found.players.items()
    ]
    return [[*row[:6], row[7]] if found.exact else row for row in rows]


def _mistake(roll: ReviewedRoll) -> list[str]:
    moves = roll.action_text or "", roll.better_text or ""
    return [str(roll.turn), write_dice(roll.dice, " "), *moves]
