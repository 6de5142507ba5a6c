"""A rule set in one line: its bonus and joker, and whatever else is unusual."""

from collections.abc import Iterator

from yahtzee_solver.errors import counted, joined
from yahtzee_solver.rules.house_rules import fewest_keys
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.settings import Settings


def yahtzee_word(settings: Settings) -> str:
    """What this game calls a Yahtzee."""
    label = settings.label("yahtzee")
    return "Yahtzee" if label == "yahtzee" else label


def summary(settings: Settings) -> str:
    return ", ".join([*_notes_on_play(settings), *_notes_on_boxes(settings)])


def _notes_on_play(settings: Settings) -> Iterator[str]:
    usual = PRESETS["basic"].settings
    if settings.columns:
        yield counted(len(settings.columns), "column")
    if settings.dice != usual.dice:
        some = f" of which {settings.counted} count" * (settings.counted_dice < settings.dice)
        yield counted(settings.dice, "die") + some
    if settings.order == "forced":
        yield "filled from the top"
    if "yahtzee" in settings.boxes:
        bonus = f"{yahtzee_word(settings)} bonus"
        yield f"{bonus} {settings.yahtzee_bonus}" if settings.yahtzee_bonus else f"no {bonus}"
        yield "no joker" if settings.joker == "none" else f"{settings.joker} joker"
    tiers = [f"{bonus} at {at}" for at, bonus in settings.upper_tiers.items()]
    if settings.upper_tiers != usual.upper_tiers:
        yield f"upper bonus {joined(tiers)}" if tiers else "no upper bonus"
    if settings.rolls != usual.rolls:
        yield f"{counted(settings.rolls, 'roll')} a turn"
    if settings.last_turn_rolls not in (0, settings.rolls):
        yield f"{counted(settings.last_turn_rolls, 'roll')} in the last turn"
    if settings.extra_rolls:
        yield counted(settings.extra_rolls, "extra roll")
    if settings.save_rolls:
        yield "unused rolls saved"


def _notes_on_boxes(settings: Settings) -> Iterator[str]:
    base = PRESETS[settings.base].settings
    if base.boxes != PRESETS["basic"].settings.boxes:
        game = settings.base.removesuffix("-saved").replace("-", " ").title()
        has_all = base.boxes.keys() <= settings.boxes.keys()
        yield f"the {len(base.names().boxes)} boxes of {game}" if has_all else f"boxes of {game}"
    if settings.five_of_a_kind_is_full_house != base.five_of_a_kind_is_full_house:
        yield f"five alike is {'a' if settings.five_of_a_kind_is_full_house else 'no'} full house"
    yield from (f"no {base.label(name)}" for name in base.boxes if name not in settings.boxes)
    keys = fewest_keys(settings, base)
    for name, award in keys["points"].items():
        if settings.boxes[name] != base.boxes[name]:
            yield f"{settings.label(name)} {award}"
    yield from (f"own box {settings.label(name)}" for name in keys["boxes"])
