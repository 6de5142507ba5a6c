"""A distribution of scores as text and as JSON."""

from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.notation.figures import CHANCE
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.presentation import text

QUANTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)


def distribution_json(found: Distribution) -> dict[str, object]:
    figures = ("mean", "std", "minimum", "maximum", "pmf_start", "box_means", "box_zero_rates")
    bonuses = ("upper_bonus_rate", "upper_bonus_mean", "yahtzee_bonus_rate", "yahtzee_bonus_mean")
    return {
        **{name: getattr(found, name) for name in (*figures, *bonuses)},
        **({"column_means": getattr(found, "column_means", {})} if found.rules.columns else {}),
        "quantiles": {str(share): found.quantile(share) for share in QUANTILES},
        "pmf": found.pmf.tolist(),
    }


def bonus_rows(found: Distribution) -> list[tuple[str, float, float]]:
    """Return the name, the mean and the rate of each bonus that the rules pay."""
    rules = found.rules
    upper = "upper bonus", found.upper_bonus_mean, found.upper_bonus_rate
    yahtzee = f"{rules.yahtzee_word} bonus", found.yahtzee_bonus_mean, found.yahtzee_bonus_rate
    return [upper] * bool(rules.upper_bonus) + [yahtzee] * bool(rules.yahtzee_bonus)


def box_labels(found: Distribution) -> dict[str, str]:
    """Name the boxes that have a mean. The two of a spread have one between them."""
    labels = {box: found.rules.names.labels[box] for box in found.box_means}
    if spread := found.rules.settings.spread:
        labels[spread.high] += f" less {labels.pop(spread.low)}"
    return labels


def column_rows(found: Distribution) -> list[list[str]]:
    means = getattr(found, "column_means", {}).items()
    return [["Column", "Mean"], *([plain_label(name), f"{mean:.2f}"] for name, mean in means)]


def box_rows(found: Distribution) -> list[list[str]]:
    labels = box_labels(found)
    boxes = [(labels[box], found.box_means[box], found.box_zero_rates[box]) for box in labels]
    boxes += [(name, mean, 1 - rate) for name, mean, rate in bonus_rows(found) if rate]
    write = CHANCE.for_column(zero for _, _, zero in boxes)
    rows = [[name, f"{mean:.2f}", write(zero)] for name, mean, zero in boxes]
    if found.upper_bonus_mean and not found.upper_bonus_rate:  # the lowest tier is on the card
        rows.append(["higher upper bonus", f"{found.upper_bonus_mean:.2f}", ""])
    return [["Box", "Mean", "Zero"], *rows]


def quantile_rows(found: Distribution) -> list[list[str]]:
    return [
        ["Quantile", *(f"{share:.0%}" for share in QUANTILES)],
        ["Points", *(str(found.quantile(share)) for share in QUANTILES)],
    ]


def chance_rows(found: Distribution, best_chances: dict[int, float]) -> list[list[str]]:
    """The targets are up to about eight round numbers, from above the rarest low scores."""
    highest = max(best_chances, default=found.quantile(0.995))
    low = min(found.quantile(0.005), highest - 1)
    step = next((s for s in (1, 2, 5, 10, 25, 50, 100, 250) if highest - low <= 8 * s), 1000)
    targets = range(low + step - low % step, highest + 1, step)
    reached = {"Chance": [found.at_least(target) for target in targets]}
    if best_chances:
        reached["Playing for it"] = [best_chances[target] for target in targets]
    write = CHANCE.for_column(chance for row in reached.values() for chance in row)
    rows = [[name, *map(write, row)] for name, row in reached.items()]
    return [["At least", *map(str, targets)], *rows]


def distribution_text(found: Distribution, what: str, best_chances: dict[int, float]) -> str:
    chances = chance_rows(found, best_chances)
    span = f"from {found.minimum} to {found.maximum}"
    return text.paragraphs(
        f"{what}: mean {found.mean:.2f}, SD {found.std:.2f}, {span}",
        text.table(quantile_rows(found)),
        text.table(chances) if chances[0][1:] else None,
        *(text.table(rows) for rows in (box_rows(found), column_rows(found)) if rows[1:]),
    )
