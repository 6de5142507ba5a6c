"""`yahtzee stats`."""

import argparse
import sys
from contextlib import redirect_stdout

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.lookups import best_chance
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.exact import score_distribution
from yahtzee_solver.evaluation.simulation import simulate
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.distributions import distribution_json, distribution_text

EXAMPLES = """\
examples:
  yahtzee stats --rules official --plot scores.png
  yahtzee stats --open sixes,yahtzee,chance --upper 45
  yahtzee stats --player single-turn --json
  yahtzee stats --open sixes,yahtzee,chance --upper 45 --targets --plot chances.png"""

_GAMES = 10_000


def add_options(parser: argparse.ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_card(parser)
    parser.add_argument(
        "--player", default="optimal", help="as for `yahtzee grade` (default: optimal)"
    )
    shared.add_workers(parser)
    shared.add_targets(
        parser, "add the best chance of each target up to N (default: all likely ones)"
    )
    sample = parser.add_argument_group("sampling a card with columns")
    shared.add_number(sample, "--games", f"default: {_GAMES}")
    shared.add_number(sample, "--seed", "default: 1")
    outputs.add_plot(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    state = shared.read_state(options, shared.read_rules(options))
    outputs.check_plot(options)
    up_to = shared.read_highest_target(options, state.rules)
    final = isinstance(state, Scorecard)
    if options.targets is not None:
        state.rules.refuse_columns("chance of a target")
    with redirect_stdout(sys.stderr):
        found, sample = _distribution(state, options)
    best = {} if options.targets is None else _best_chances(state, found, up_to)
    what = "Points to come" if state.filled and not final else "Final score"
    if options.json:
        heading = {"rules": state.rules.name, "player": options.player, **sample}
        chances = {"best_chances": [*best.values()]} if best else {}
        shared.print_json(heading | distribution_json(found) | chances)
    else:
        facts = {"Rules": state.rules, "Card": text.describe_card(state), "Player": options.player}
        if sample:
            facts["Estimate"] = "from {games:,} games with seed {seed}".format_map(sample)
        note = text.learnt_note(state.rules, options.player)
        shared.show(text.paragraphs(text.facts(facts), distribution_text(found, what, best), note))
    if options.plot is not None:
        from yahtzee_solver.presentation import plots

        outputs.write_plot(options.plot, plots.overview(found, options.player, what, best))


def _distribution(
    state: State, options: argparse.Namespace
) -> tuple[Distribution, dict[str, object]]:
    """Also return which games it is from, if it is a sample."""
    player, workers, final = options.player, options.workers, isinstance(state, Scorecard)
    if isinstance(state, Scorecard) and state.rules.columns:
        games = _GAMES if options.games is None else options.games
        seed = 1 if options.seed is None else options.seed
        found = simulate(player, games, seed=seed, start=state, workers=workers, progress=True)
        return found, {"exact": False, "games": games, "seed": seed}
    if (options.games, options.seed) != (None, None):
        raise YahtzeeError(
            f"{state.rules.name} has an exact distribution: leave out --games and --seed"
        )
    return score_distribution(state, player, final=final, workers=workers, progress=True), {}


def _best_chances(state: State, found: Distribution, up_to: int | None) -> dict[int, float]:
    """Return each target's best chance, from `pmf_start`: to come, or in all for a scorecard."""
    total = state.total if isinstance(state, Scorecard) else 0
    top = found.quantile(0.998) if up_to is None else up_to
    top = min(top, total + current_engine().targets.points_range(state, top - total)[1])
    # Highest first, since its solve covers the others.
    targets = range(top, min(top, found.pmf_start) - 1, -1)
    return dict(sorted((target, best_chance(state, target - total)) for target in targets))
