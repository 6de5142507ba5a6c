"""The shape of each reply. docs/web.md says what the keys mean."""

from pydantic import BaseModel, ConfigDict


class _Reply(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Move(_Reply):
    """It has one of the two keys."""

    keep: list[int] = []
    score: str = ""


class Ending(_Reply):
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
    upper_bonus_chance: float
    endings: list[Ending]


class Why(_Reply):
    moves: list[Outlook]
    reasons: list[str]
    notes: list[str]


class AdvisedMove(Move):
    text: str
    marks: list[bool]
    value: float
    loss: float
    expected_final: float


class Advice(_Reply):
    actions: list[AdvisedMove]
    best_average: AdvisedMove
    goal_note: str | None
    why: Why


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


class Box(_Reply):
    box: str
    label: str
    points: int | None
    option: int | None


class LastMove(_Reply):
    record: str
    dice: list[int]
    text: str
    better: str | None
    loss: float
    why: Why


class View(_Reply):
    record: str
    rules: RulesView
    boxes: list[Box]
    upper_subtotal: int
    upper_bonus: int
    yahtzee_bonus: int
    total: int
    dice: list[int] | None
    held: list[int | None]
    rolls_left: int
    finished: bool
    can_undo: bool
    expected_final: float
    last_move: LastMove | None
    notes: list[str]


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
    action_text: str | None
    better_text: str | None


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
