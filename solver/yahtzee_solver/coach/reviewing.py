"""A game's score, split into what the dice did and what the player did."""

from dataclasses import dataclass
from typing import cast, overload

from yahtzee_solver.coach.match_review import MatchReview, review_match
from yahtzee_solver.coach.rolls import ReviewedRoll, history, review_rolls, standing, worst_of
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.errors import ColumnsError, MissingDetailError, YahtzeeError, quoted
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.game import Game, missing_rolls
from yahtzee_solver.game.match import Match
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.showing import Charted


@dataclass(frozen=True, repr=False)
class Review(Charted):
    """`expected_final = optimum + luck - loss`, and in a finished game that is the score.

    With a `target` these are all chances, and a finished game ends at 1 or 0.
    `score` is the total so far. `rolls` has a `ReviewedRoll` for every roll, and `decisions` has
    those on which a move was made.
    """

    game: Game
    optimum: float
    rolls: list[ReviewedRoll]
    target: int | None = None

    @cached_property
    def goal(self) -> Goal:
        return read_goal(self.game.start, target=self.target)

    @property
    def exact(self) -> bool:
        """False if learnt values judged any move. `optimum` is then their estimate."""
        return self.goal.exact

    @property
    def score(self) -> int:
        return self.game.card.total

    @property
    def luck(self) -> float:
        return sum((roll.luck for roll in self.rolls), 0.0)

    @property
    def loss(self) -> float:
        return sum((roll.loss for roll in self.rolls), 0.0)

    @property
    def points_lost(self) -> float:
        """With a target, the points given away by moves that had the best chance."""
        return sum((roll.points_lost for roll in self.rolls), 0.0)

    @property
    def expected_final(self) -> float:
        return self.rolls[-1].expected_after_move if self.rolls else self.optimum

    @property
    def decisions(self) -> list[ReviewedRoll]:
        return [roll for roll in self.rolls if roll.action is not None]

    @property
    def loss_per_decision(self) -> float:
        return self.loss / max(len(self.decisions), 1)

    @property
    def worst(self) -> list[ReviewedRoll]:
        """The costliest mistakes, worst first."""
        return worst_of(self.rolls)

    def __repr__(self) -> str:
        best = "optimum" if self.exact else "our best play about"
        parts = f"{best} {self.optimum:.2f}, luck {self.luck:+.2f}, loss {self.loss:.2f}"
        return f"<Review: score {self.score}, {parts}>"


@overload
def review(game: Game, *, target: int | None = None) -> Review: ...
@overload
def review(game: Match, *, exact: bool | None = None, quick: bool = False) -> MatchReview: ...
def review(
    game: Game | Match, *, target: int | None = None, exact: bool | None = None, quick: bool = False
) -> Review | MatchReview:
    """Return each roll's luck and each move's loss against the best play.

    They are in expected points, or in the chance of a final total of `target` or more. For a
    `Match` they are in the chance of winning, and `exact` and `quick` are as in `win_chance`.
    """
    if isinstance(game, Match):
        if target is not None:
            raise YahtzeeError("a match is judged by the chance of winning, so it takes no target")
        if game.rules.columns:
            raise ColumnsError(
                f"there is no chance of winning for {game.rules.name}, whose card has columns; "
                "review each player's game, as in review(match.games[name])"
            )
        return review_match(game, exact, quick)
    if not isinstance(game, Game):
        raise YahtzeeError(f"found {quoted(game)}, expected a Game, as from Game.load(path)")
    if exact is not None or quick:
        raise YahtzeeError(
            "exact and quick go with a match: one player's review has no such choice"
        )
    return review_under(read_goal(game.start, target=target), game)


def review_under(goal: Goal, game: Game) -> Review:
    for card, dice, rolls_left, _ in game.decisions if game.rules.columns else ():
        try:  # before any learning
            cast(ColumnCard, card).is_whole_throw(tuple(sorted(dice)), rolls_left)
        except MissingDetailError as error:
            raise missing_rolls(card, error) from None
    optimum = standing(goal, Game(game.start))
    found = Review(game, optimum, list(review_rolls(goal, optimum, history(game))), goal.target)
    vars(found).update(goal=goal)
    return found
