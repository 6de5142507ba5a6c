"""A rule set as a person states it, its limits, and the settings that cannot go together."""

from collections.abc import Mapping
from typing import NamedTuple

from yahtzee_solver.errors import RulesError, quoted
from yahtzee_solver.limits import MAX_BOXES, MAX_CELLS, MAX_POINTS, MAX_TURNS
from yahtzee_solver.notation.card_lines import SPARE_ROLLS, other_line
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.notation.names import BoxNames, Printed, plain_label, squash
from yahtzee_solver.rules.boxes import UPPER_NAMES, Box, Pattern
from yahtzee_solver.rules.columns import COLUMN_KEYS, Column, Spread
from yahtzee_solver.rules.lattice import FACES, LATTICES


class Settings(NamedTuple):
    """The keys of a house-rules file. `boxes` holds the lower ones, in order.

    With tiers, `upper_threshold` and `upper_bonus` are the highest, and `lower_tiers` the others.
    """

    base: str = "basic"
    dice: int = 5
    rolls: int = 3
    order: str = "free"
    upper_threshold: int = 63
    upper_bonus: int = 0
    yahtzee_bonus: int = 0
    joker: str = "none"
    five_of_a_kind_is_full_house: bool = False
    boxes: Mapping[str, Box] = {}
    labels: Mapping[str, str] = {}
    extra_rolls: int = 0
    save_rolls: bool = False
    lower_tiers: tuple[tuple[int, int], ...] = ()
    columns: Mapping[str, Column] = {}
    counted: int = 0  # this and the next are 0 unless they are given
    last_turn_rolls: int = 0
    spread: Spread | None = None

    @property
    def counted_dice(self) -> int:
        """How many of the dice a box takes."""
        return self.counted or self.dice

    @property
    def upper_tiers(self) -> dict[int, int]:
        """The upper bonus by the subtotal that earns it, in rising order."""
        top = {self.upper_threshold: self.upper_bonus} if self.upper_bonus else {}
        return dict(self.lower_tiers) | top

    @property
    def subtracting_boxes(self) -> list[str]:
        return [
            name
            for name, box in self.boxes.items()
            if (box.subtracts if isinstance(box, Pattern) else min(box.values(), default=0) < 0)
        ]

    @property
    def lockable_boxes(self) -> list[str]:
        """Those that pay only once the Yahtzee box holds its points."""
        return [name for name, box in self.boxes.items() if isinstance(box, Pattern) and box.needs]

    def label(self, box: str) -> str:
        return self.labels.get(box, plain_label(box))

    def names(self) -> BoxNames:
        labels = {box: self.label(box) for box in (*UPPER_NAMES, *self.boxes)}
        traits = {name: column.traits for name, column in self.columns.items()}
        return BoxNames(labels, self.printed, self.counted_dice == 5, self.base == "yacht", traits)

    def printed(self, line: str) -> Printed:
        """Return what a printed card may say of a box, a bonus or a sum."""
        if (box := self.boxes.get(line)) is not None:
            if isinstance(box, Pattern):
                return box.printed(self.counted_dice)
            return Printed({*box.values()}, sign=line not in self.subtracting_boxes)
        if line in UPPER_NAMES:
            face = UPPER_NAMES.index(line) + 1
            return Printed({face, face * self.counted_dice, "sum"})
        if line == "upper_bonus":
            tiers = [*self.lower_tiers, (self.upper_threshold, self.upper_bonus)]
            return Printed({"sum", *(n for at, bonus in tiers for n in (at, at - 1, bonus))})
        return Printed({self.yahtzee_bonus}) if line == "yahtzee_bonus" else Printed()

    def table_shape(self, filled: int = 0) -> tuple[int, int, int]:
        """Count the states of the Yahtzee box, the cards that can follow, and the subtotals."""
        open_boxes = len(UPPER_NAMES) + len(self.boxes) - filled.bit_count()
        cards = open_boxes + 1 if self.order == "forced" else 2**open_boxes
        remembers_50 = bool(self.yahtzee_bonus or self.lockable_boxes)
        return 1 + remembers_50, cards, self.upper_threshold + 1


class Clash(str):
    """An error's message, which names a file's keys. `in_form` names fields and labels instead."""

    in_form: str


def _clash(in_file: str, in_form: str) -> RulesError:
    message = Clash(in_file)
    message.in_form = in_form
    return RulesError(message)


def highest_subtotal(dice: int) -> int:
    return dice * sum(FACES)


def check_box_count(settings: Settings) -> None:
    boxes = len(UPPER_NAMES) + len(settings.boxes)
    if boxes > MAX_BOXES:
        raise RulesError(f"these rules have {boxes} boxes, and the limit is {MAX_BOXES}")


def check_together(settings: Settings) -> None:
    """Raise `RulesError`, naming both, for two settings that cannot work together."""
    _check_columns(settings)
    dice = settings.counted_dice
    highest = highest_subtotal(dice)
    if settings.lower_tiers and settings.upper_threshold > highest:
        raise RulesError(
            f"no subtotal reaches the upper bonus's tier at {settings.upper_threshold}: "
            f"{dice} dice make at most {highest}"
        )
    if settings.upper_threshold > highest:
        raise _clash(
            f"upper_threshold is {settings.upper_threshold}, expected a whole number "
            f"from 1 to {highest} with {'counted' if settings.counted else 'dice'} = {dice}",
            f"the upper sum for the bonus is {settings.upper_threshold}, "
            f"but {dice} dice reach at most {highest}",
        )
    for name, box in settings.boxes.items():
        _check_box(name, settings.label(name), box, dice)
    for name in sorted({"yahtzee", *settings.lockable_boxes} & {*settings.subtracting_boxes}):
        why = "" if name == "yahtzee" else ", since it has needs"
        raise _clash(
            f"the box {name} cannot subtract{why}",
            f"the box {settings.label(name)} cannot take points away",
        )
    _check_yahtzees(settings)
    _check_spare_rolls(settings)
    _check_labels(settings)
    _check_other_lines(settings)
    yahtzee_states, cards, subtotals = settings.table_shape()
    if (cells := yahtzee_states * cards * subtotals) > MAX_CELLS and not settings.columns:
        raise _clash(
            f"these rules need a table of {cells:,} cells, and the limit is {MAX_CELLS:,}; "
            "use fewer boxes, a lower upper_threshold or no yahtzee_bonus",
            "these rules are too large to solve; use fewer boxes, a lower upper sum for the bonus "
            f"or no bonus for an extra {settings.label('yahtzee')}",
        )


def _check_columns(settings: Settings) -> None:
    if not settings.columns:
        for key in (key for key in COLUMN_KEYS if getattr(settings, key)):
            raise RulesError(f"{key} needs a card with columns; add a line such as [columns.free]")
        return
    if (turns := len(settings.columns) * (len(UPPER_NAMES) + len(settings.boxes))) > MAX_TURNS:
        raise RulesError(
            f"these rules are too large to learn: their columns have {turns} boxes in all, "
            f"and the limit is {MAX_TURNS}"
        )
    if settings.extra_rolls or settings.save_rolls:
        raise RulesError("columns cannot go with extra_rolls or save_rolls")
    if settings.order == "forced" and any(c.order != "forced" for c in settings.columns.values()):
        raise RulesError(
            "order is \"forced\", but a column's is not; set each column's order instead"
        )
    if settings.counted > settings.dice:
        raise RulesError(f"counted is {settings.counted}, but dice = {settings.dice}")
    has_first_roll = any(isinstance(b, Pattern) and b.first_roll for b in settings.boxes.values())
    if has_first_roll and settings.rolls == 1 < settings.last_turn_rolls:
        raise RulesError("last_turn_rolls cannot go with first_roll points and rolls = 1")
    if spread := settings.spread:
        are_sums = all(settings.boxes.get(box) == Pattern("sum") for box in spread[:2])
        if not are_sums or spread.high == spread.low or spread.times not in ("", *UPPER_NAMES):
            raise RulesError(
                'spread: high and low must be two boxes that have only pays = "sum", and times an '
                "upper box; spread = {} leaves it out"
            )


def _check_box(name: str, label: str, box: Box, dice: int) -> None:
    if not isinstance(box, Pattern):
        if misfit := next((roll for roll in box if len(roll) != dice), None):
            raise _clash(
                f"the box {name} lists {write_dice(misfit)}, a roll of {len(misfit)} dice, "
                f"but dice = {dice}",
                f"the box {label} lists rolls of {len(misfit)} dice, but there are {dice}",
            )
        return
    is_too_long = min(map(len, box.runs), default=sum(box.alike)) > dice
    if is_too_long or (box.colours and not any(map(box.fitting, LATTICES[dice].rolls))):
        raise _clash(
            f"no roll fits the box {name} with dice = {dice}; change or remove it",
            f"no roll fits the box {label} with {dice} dice; change or remove it",
        )
    sixes = LATTICES[dice].all_alike(FACES[-1])
    if (most := box.points(sixes, sixes, is_first_roll=True)) > MAX_POINTS:
        raise _clash(
            f"with plus and first_roll, the box {name} pays up to {most:,}, "
            f"and the limit is {MAX_POINTS:,}",
            f"in all, the box {label} pays up to {most:,}, and the limit is {MAX_POINTS:,}",
        )


def _check_spare_rolls(settings: Settings) -> None:
    if not (settings.extra_rolls or settings.save_rolls):
        return
    if settings.rolls == 1 and not settings.extra_rolls:
        raise _clash(
            "save_rolls = true has nothing to save with rolls = 1",
            "saving rolls has nothing to save with one roll a turn",
        )
    for name, box in settings.boxes.items():
        if settings.rolls == 1 and isinstance(box, Pattern) and box.first_roll:
            raise _clash(
                f"the box {name} has first_roll points, but with rolls = 1 a first roll cannot be "
                "told from a spare one; remove first_roll or extra_rolls",
                f"the box {settings.label(name)} pays more on the first roll, which cannot go "
                "with spare rolls and one roll a turn",
            )
    if box_name := settings.names().find("spare rolls"):
        raise RulesError(f"the box {box_name} has the name of a card's line for its spare rolls")


def _check_yahtzees(settings: Settings) -> None:
    if "yahtzee" not in settings.boxes:
        for name in settings.lockable_boxes:
            raise RulesError(f"the box {name} needs the box yahtzee, which these rules lack")
        if settings.joker != "none":
            raise RulesError(
                f'joker = "{settings.joker}" needs the box yahtzee, which these rules lack; '
                'set joker = "none"'
            )
        if settings.yahtzee_bonus:
            raise RulesError(
                f"yahtzee_bonus = {settings.yahtzee_bonus} needs the box yahtzee, which these "
                "rules lack; set yahtzee_bonus = 0"
            )
    box = settings.boxes.get("yahtzee")
    is_easier = isinstance(box, Pattern) and max(box.alike, default=1) < settings.dice
    if is_easier and (settings.yahtzee_bonus or settings.joker != "none"):
        raise _clash(
            f"yahtzee_bonus and joker are for all the dice alike, but with dice = {settings.dice} "
            f"the box yahtzee asks for less; give it alike = [{settings.dice}], or use neither",
            "the bonus and the joker are for all the dice alike, but the box "
            f"{settings.label('yahtzee')} asks for less; give it {settings.dice} alike, "
            "or use neither",
        )
    if settings.joker == settings.order == "forced":
        raise RulesError(
            'joker = "forced" and order = "forced" both say where the dice go; '
            'set joker = "free" or "none"'
        )
    house = settings.boxes.get("full_house")
    if settings.five_of_a_kind_is_full_house and not (isinstance(house, Pattern) and house.alike):
        raise _clash(
            "five_of_a_kind_is_full_house = true needs a box full_house with groups alike, "
            "which these rules lack; set it to false",
            "five alike cannot count as a full house unless the box "
            f"{settings.label('full_house')} needs dice alike; untick it",
        )
    if settings.five_of_a_kind_is_full_house and settings.counted_dice < 5:
        raise _clash(
            f"five_of_a_kind_is_full_house = true cannot happen with dice = {settings.dice}; "
            "set it to false",
            f"five alike cannot count as a full house with {settings.dice} dice; untick it",
        )


def _check_other_lines(settings: Settings) -> None:
    """A box that lists its rolls may take a line's name, since files of release 1.0.0 do."""
    names = settings.names()
    patterns = [name for name, box in settings.boxes.items() if isinstance(box, Pattern)]
    labels = [label for box, label in settings.labels.items() if squash(label) != squash(box)]
    for name in (*map(plain_label, patterns), *labels):
        if (line := other_line(name, names)) and line != SPARE_ROLLS:  # earlier files may have it
            raise RulesError(
                f"on a card, {quoted(name)} is the line for the {plain_label(line)}, "
                "so give the box another name"
            )


def _check_labels(settings: Settings) -> None:
    owners = {squash(box): box for box in (*UPPER_NAMES, *settings.boxes)}
    for box, label in settings.labels.items():
        if (owner := owners.setdefault(squash(label), box)) != box:
            raise _clash(
                f"the label {quoted(label)} of {box} already names the box {owner}",
                f"{quoted(label)} already names the box {settings.label(owner)}",
            )
