"""The options of `yahtzee advise` that say who else is playing."""

import argparse
from contextlib import suppress

from yahtzee_solver.cli import options as shared
from yahtzee_solver.coach.advice import Opponent, Seat
from yahtzee_solver.engine.win.contest import read_contest
from yahtzee_solver.errors import NoTotalError, PositionError, YahtzeeError, counted, printable
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.notation.players import read_player
from yahtzee_solver.rules.rules import Rules

_OWN_CARD = ("card", "card_file", "open", "filled", "upper", "yahtzee_box")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("playing to win")
    cards = group.add_mutually_exclusive_group()
    cards.add_argument(
        "--opponent",
        nargs="+",
        action="extend",
        metavar="CARD",
        help="each opponent's card, in quotes and in the order that they play after you",
    )
    cards.add_argument("--sheet", metavar="FILE", help="everyone's card, a column for each player")
    group.add_argument(
        "--player",
        metavar="NAME",
        help="who on the sheet is to move (default: the first with the most boxes open)",
    )
    group.add_argument(
        "--lead",
        type=int,
        action="append",
        metavar="N",
        help="your total less an opponent's, once for each; for cards given by their open boxes",
    )
    shared.add_exactness(group)


def has_opponents(options: argparse.Namespace) -> bool:
    """Also refuses the options that do not go with the answer."""
    if options.player is not None and options.sheet is None:
        raise YahtzeeError("--player goes with --sheet")
    if options.lead is not None and options.opponent is None:
        raise YahtzeeError("--lead goes with --opponent")
    if options.opponent is None and options.sheet is None:
        if options.exact is not None:
            raise YahtzeeError("--exact and --estimate go with --opponent or --sheet")
        return False
    if goal := _first_given(options, ("single_turn", "need", "target")):
        flag = "--opponent" if options.sheet is None else "--sheet"
        raise YahtzeeError(f"{flag} plays to win, and {goal} is another goal: give only one")
    if options.total is not None:
        raise YahtzeeError("--total goes with --target; against an opponent, give --card or --lead")
    return True


def read_seat(options: argparse.Namespace, rules: Rules) -> tuple[State, Seat]:
    """Return the card that is to move, and whom it faces."""
    player, mine, others = (_typed if options.sheet is None else _sheet)(options, rules)
    if not mine.open:
        raise PositionError(f"the card of {player or 'the player'} is full, so there is no move")
    if options.lead is not None and len(options.lead) != len(others):
        found = f"{counted(len(others), 'opponent')} and {counted(len(options.lead), 'lead')}"
        raise YahtzeeError(f"found {found}, expected --lead once for each opponent")
    try:
        leads = read_contest(mine, list(others.values()), options.lead).leads
    except NoTotalError:
        raise NoTotalError(
            "a card given by its open or filled boxes has no total: write its entries, as in "
            "'ones=3, chance=22', or give --lead, your total less the opponent's"
        ) from None
    leads = options.lead or leads  # the engine caps a lead that nothing can close
    return mine, Seat(player, [*map(Opponent, others, others.values(), leads)])


def _sheet(options: argparse.Namespace, rules: Rules) -> tuple[str | None, State, dict[str, State]]:
    from yahtzee_solver.game.match import next_to_move, opponents_of

    if flag := _first_given(options, _OWN_CARD):
        raise YahtzeeError(f"--sheet holds everyone's card: leave out {flag}")
    shared.point_to_classic_yacht_in_file(rules, options.sheet)
    cards = Scorecard.load_sheet(options.sheet, rules)
    if not 2 <= len(cards) <= MAX_PLAYERS:
        raise PositionError(
            f"{printable(options.sheet)}: found {counted(len(cards), 'player')}, expected 2 to "
            f"{MAX_PLAYERS}{'; for one card, use --card-file' * (len(cards) == 1)}"
        )
    named = options.player
    player = next_to_move(cards) if named is None else read_player(named, list(cards))
    for name, card in cards.items():
        shared.show_notes(card, name)
    return player, cards[player], {**opponents_of(player, cards)}


def _typed(options: argparse.Namespace, rules: Rules) -> tuple[str | None, State, dict[str, State]]:
    mine = shared.read_state(options, rules)
    if options.card and not mine.filled and _only_boxes(", ".join(options.card), rules):
        raise NoTotalError(
            "--card lists boxes without points: write them, or use --open and --lead"
        )
    if not mine.filled and options.lead is None:
        mine = Scorecard(rules)
    shared.point_to_classic_yacht(rules, options.opponent)
    others = {}
    for number, text in enumerate(options.opponent, 1):
        name = f"opponent {number}" if len(options.opponent) > 1 else "opponent"
        try:
            others[name] = _opponent(name, text, rules)
        except YahtzeeError as error:
            raise type(error)(f"{name}, under the rules {rules.name}: {error}") from None
    return None, mine, others


def _opponent(name: str, text: str, rules: Rules) -> State:
    if not (boxes := _only_boxes(text, rules)):
        shared.show_notes(card := Scorecard(rules, text), name)
        return card
    try:
        return State(rules, filled=[box for box in rules.boxes if box not in boxes])
    except PositionError:
        raise PositionError(
            "the open boxes alone do not tell how this card stands; write its entries, as in "
            "'ones=3, chance=22'"
        ) from None


def _only_boxes(text: str, rules: Rules) -> list[str]:
    """Return the boxes of a bare list. Read as a card, it would pass for an empty one."""
    with suppress(YahtzeeError):
        if Scorecard(rules, text).filled:
            return []
    with suppress(YahtzeeError):
        return [] if "=" in text or ":" in text else rules.names.read_many(text)
    return []


def _first_given(options: argparse.Namespace, names: tuple[str, ...]) -> str | None:
    values = ((name, getattr(options, name)) for name in names)
    given = (name for name, value in values if value is not None and value is not False)
    return next((f"--{name.replace('_', '-')}" for name in given), None)
