"""The shape of each reply. docs/web-api.md says what the keys mean."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from yahtzee_solver.web.coaching import GoalChoice


class _Reply(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def __init_subclass__(cls, **config: Any) -> None:
        """A `title` is the name that /openapi.json has for it."""
        cls.__qualname__ = cls.model_config.get("title") or cls.__qualname__


class Move(_Reply):
    """It has one of the two keys."""

    keep: list[int] = []
    score: str = ""


class MoveParts(_Reply):
    verb: Literal["keep", "reroll", "score"]
    what: str


class LikelyBox(_Reply, title="Ending"):
    box: str
    chance: float
    points: float


class Outlook(_Reply):
    action: Move
    text: str
    value: float
    chance: float | None
    points_this_turn: float
    points_later: float
    upper_bonus_chance: float | None
    endings: list[LikelyBox]


class Why(_Reply):
    moves: list[Outlook]
    summary: str
    reasons: list[str]
    notes: list[str]
    exact: bool = True


class AdvisedMove(Move):
    text: str
    marks: list[bool]
    value: float
    loss: float
    expected_final: float


class Verdict(_Reply):
    text: str
    better: str | None
    loss: float
    points_lost: float
    by_average: bool
    parts: MoveParts | None = None


class Advice(_Reply):
    actions: list[AdvisedMove]
    best_average: AdvisedMove
    goal: GoalChoice
    exact: bool
    goal_note: str | None
    spare_notes: list[str]
    why: Why
    verdict: Verdict | None


class Chances(_Reply):
    winning: list[float] | None
    exact: bool
    target: float | None


class RulesView(_Reply):
    name: str
    text: str
    toml: str
    dice: int
    rolls: int
    upper_threshold: int
    upper_bonus: int
    yahtzee_bonus: int
    yahtzee_word: str
    summary: str = ""
    has_spare_rolls: bool
    extra_rolls: int
    save_rolls: bool
    entries: dict[str, list[int]]
    bonus_entries: dict[str, list[int]]


class RulesForm(_Reply):
    rules: RulesView
    labels: dict[str, str]
    settings: dict[str, Any]


class PastedCard(_Reply):
    name: str
    card: dict[str, str]


class Problem(_Reply):
    error: str
    player: int | None = None
    box: str | None = None


class Sheet(_Reply):
    players: list[PastedCard]
    notes: list[str]
    problem: Problem | None


class Box(_Reply):
    box: str
    label: str
    points: int | None
    option: int | None


class LastMove(_Reply):
    record: str
    player: int
    dice: list[int]
    text: str
    better: str | None
    loss: float | None
    why: Why | None
    parts: MoveParts | None = None


class _Sums(_Reply):
    upper_subtotal: int
    upper_bonus: int
    yahtzee_bonus: int
    total: int
    spare: int


class Player(_Sums):
    name: str | None
    points: dict[str, int]
    has_rolled: bool


class Unsolved(_Reply):
    bytes: int
    can_solve: bool
    from_turn: int | None


class Expected(_Reply):
    expected_final: float


class View(_Sums):
    record: str
    rules: RulesView
    boxes: list[Box]
    dice: list[int] | None
    held: list[int | None]
    rolls_left: int
    roll: int
    finished: bool
    can_undo: bool
    expected_final: float | None
    unsolved: Unsolved | None
    last_move: LastMove | None
    notes: list[str]
    joker_notes: list[str]
    players: list[Player]
    to_move: int | None
    winners: list[str]
    moves: int
    corrections: int


class ReviewedRoll(_Reply):
    turn: int
    dice: list[int]
    rolls_left: int
    action: Move | None
    better: Move | None
    luck: float
    loss: float
    expected_after_roll: float
    expected_after_move: float
    points_lost: float
    action_text: str | None
    better_text: str | None
    by_average: bool | None = None
    action_parts: MoveParts | None = None
    better_parts: MoveParts | None = None


class Review(_Reply):
    rules: str
    finished: bool
    target: int | None
    score: int
    optimum: float
    luck: float
    loss: float
    expected_final: float
    loss_per_decision: float
    rolls: list[ReviewedRoll]
    worst: list[ReviewedRoll]


class MatchRoll(ReviewedRoll):
    player: str
    exact: bool
    chances: dict[str, float]


class MatchReview(_Reply):
    rules: str
    finished: bool
    winners: list[str]
    exact: bool
    skipped: int
    players: dict[str, dict[str, int | float]]
    rolls: list[MatchRoll]
    worst: list[MatchRoll]


class GoalAccount(_Reply, title="Stretch"):
    goal: GoalChoice
    exact: bool
    start: float
    luck: float
    loss: float
    other: float
    end: float
    points_lost: float
    average_loss: float
    rolls: list[ReviewedRoll]
    worst: list[ReviewedRoll]


class PlayerResult(_Reply):
    name: str | None
    total: int
    stretches: list[GoalAccount]


class ChancesAfter(_Reply):
    turns: float
    winning: list[float]
    exact: bool


class Result(_Reply):
    players: list[PlayerResult]
    chances: list[ChancesAfter]


class Positions(_Reply):
    positions: list[str]


class SolveProgress(_Reply, title="Solve"):
    title: str
    done: float


class Progress(_Reply):
    solves: list[SolveProgress]
    queued: int


class Habit(_Reply):
    name: str
    count: int
    loss_per_game: float
    advice: str
    examples: dict[str, str]


class TrackRecord(_Reply):
    rules: str
    record: str
    games: int
    habits: list[Habit]


class Habits(_Reply):
    reviews: list[TrackRecord]


class DrillBox(_Reply):
    label: str
    move: str
    points: int | None


class Drill(_Reply):
    card: str
    dice: str
    rolls_left: int
    habit: str
    own: bool
    note: str
    can_keep: bool
    facts: dict[str, str]
    boxes: list[DrillBox]


class Drills(_Reply):
    drills: list[Drill]
    note: str | None


class DrillVerdict(_Reply):
    right: bool
    text: str
    reason: str
    habit: str
    progress: str
    damage: str | None


class DrillProgress(_Reply):
    rules: str
    habits: list[str]
    rows: list[dict[str, str | int]]
    damage: str | None


class JoinedProgress(_Reply):
    progress: str | None
    damage: str | None
