"""Each player's chance of winning through a match, split into what moved it.

The engine values a turn as the player to move sees it. The others share what is left of the win.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from yahtzee_solver.coach.rolls import ReviewedRoll, history, review_rolls, worst_of
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.match import Match, opponents_of, seat_to_move
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.showing import Charted


@dataclass(frozen=True)
class MatchRoll(ReviewedRoll):
    """A roll, judged by its player's chance of winning. `chances` has everyone's after the move."""

    player: str
    exact: bool
    chances: dict[str, float]


@dataclass(frozen=True)
class PlayerReview:
    """`chance = start + luck - loss + others + revision`, which ends as the share of the win.

    `luck` and `loss` are from the player's own rolls and moves, and `others` from everyone else's.
    `revision` is how the estimate changed between turns, which is nobody's doing.
    """

    score: int
    start: float
    luck: float
    loss: float
    others: float
    revision: float
    chance: float


@dataclass(frozen=True, repr=False)
class MatchReview(Charted):
    """A match's rolls, and what they came to for each player.

    `exact` is false if any figure is an estimate. `skipped` counts the turns at the start whose
    exact chances were asked for and are over the memory budget; the review begins after them.
    """

    match: Match
    players: dict[str, PlayerReview]
    rolls: list[MatchRoll]
    exact: bool
    skipped: int

    @property
    def worst(self) -> list[MatchRoll]:
        """The costliest mistakes, worst first."""
        return worst_of(self.rolls)

    def __repr__(self) -> str:
        parts = "; ".join(
            f"{name} {player.start:.1%} to {player.chance:.1%}, loss {player.loss:.1%}"
            for name, player in self.players.items()
        )
        return f"<MatchReview{'' if self.exact else ', with estimates'}: {parts}>"


def review_match(match: Match, exact: bool | None, quick: bool) -> MatchReview:
    turns = _turns(match)
    for skipped, turn in enumerate(turns):
        try:
            ledger = _Ledger(turn[0], exact, quick)
        except TooLargeError:
            if skipped == len(turns) - 1:
                raise
        else:
            break
    for turn in turns[skipped:]:
        ledger.follow(turn)
    players = {name: ledger.account(name, card.total) for name, card in match.cards.items()}
    return MatchReview(match, players, ledger.rolls, ledger.all_exact, skipped)


def _turns(match: Match) -> list[list[Match]]:
    """Return each turn's positions, from before its first roll to after its last step.

    A turn that has yet to begin is there too, so that the review ends on the present chances.
    """
    first, *later = history(match)
    turns = [[first]]
    for position in later:
        turns[-1].append(position)
        if position.dice is None and position.kept is None and not position.is_over:
            turns.append([position])
    return turns


class _Ledger:
    """Books every change in the players' chances, turn by turn."""

    def __init__(self, start: Match, exact: bool | None, quick: bool) -> None:
        self._asked, self._quick = exact, quick
        _, goal, self._start = self._opening(start)
        self._chances, self._was_exact = self._start, goal.exact
        self._others = dict.fromkeys(start.players, 0.0)
        self._revision = dict.fromkeys(start.players, 0.0)
        self.rolls: list[MatchRoll] = []
        self.all_exact = goal.exact

    def follow(self, turn: list[Match]) -> None:
        player, goal, opening = self._opening(turn[0])
        if not (goal.exact and self._was_exact):  # two exact views differ only by rounding
            self._move_to(opening, self._revision)
        self._was_exact = goal.exact
        self.all_exact &= goal.exact
        own = [position.games[player] for position in turn]
        judged = review_rolls(goal, self._chances[player], own, seat_to_move(turn[0])[1])
        for roll, after in zip(judged, [*turn[2::2], turn[-1]], strict=False):
            chances = shared(player, roll.expected_after_move, after.cards, self._quick)
            self._move_to(chances, self._others, but=player)
            self.rolls.append(
                MatchRoll(**vars(roll), player=player, exact=goal.exact, chances=chances)
            )

    def account(self, name: str, score: int) -> PlayerReview:
        own = [roll for roll in self.rolls if roll.player == name]
        return PlayerReview(
            score=score,
            start=self._start[name],
            luck=sum((roll.luck for roll in own), 0.0),
            loss=sum((roll.loss for roll in own), 0.0),
            others=self._others[name],
            revision=self._revision[name],
            chance=self._chances[name],
        )

    def _opening(self, position: Match) -> tuple[str, Goal, dict[str, float]]:
        """Return who is to move, their goal, and everyone's chance before they roll."""
        player, cards = position.to_move or position.players[0], position.cards
        goal = winning(player, cards, None if position.is_over else self._asked, self._quick)
        return player, goal, shared(player, goal.value(cards[player]), cards, self._quick)

    def _move_to(self, chances: dict[str, float], book: dict[str, float], but: str = "") -> None:
        for name in chances.keys() - {but}:
            book[name] += chances[name] - self._chances[name]
        self._chances = chances


def winning(player: str, cards: Mapping[str, Scorecard], exact: bool | None, quick: bool) -> Goal:
    against = list(opponents_of(player, cards).values())
    return read_goal(cards[player], against=against, exact=exact, quick=quick)


def shared(
    player: str, chance: float, cards: Mapping[str, Scorecard], quick: bool
) -> dict[str, float]:
    """Give the player this chance, and the rest to the others in proportion to their own."""
    others = opponents_of(player, cards)
    if len(others) == 1 or not any(card.open for card in others.values()):
        best = max(card.total for card in others.values())
        weights = {name: float(card.total == best) for name, card in others.items()}
    else:
        weights = {
            name: winning(name, cards, False, quick).value(card) for name, card in others.items()
        }
    total = sum(weights.values()) or 1  # if none of them can win, nothing is left to share
    return {n: chance if n == player else (1 - chance) * weights[n] / total for n in cards}
