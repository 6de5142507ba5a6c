"""`yahtzee review`."""

import argparse
from functools import partial

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.coach.reviewing import review
from yahtzee_solver.coach.track_record import track_records
from yahtzee_solver.errors import YahtzeeError, joined, quoted
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match, parse_game_or_match
from yahtzee_solver.notation.players import find_player
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.presentation import track_records as shown
from yahtzee_solver.presentation.match_reviews import match_review_json, match_review_text
from yahtzee_solver.presentation.reviews import review_json, review_text
from yahtzee_solver.showing import Charted

EXAMPLES = """\
a record has one decision a line:
  rules official
  11346 keep 34
  23445 keep 2345
  23456 score large straight

a match is judged by each player's chance of winning:
  players Ann, Ben
  Ann: 23456 score large straight
  Ben: 11346 keep 34

examples:
  yahtzee review game.txt
  yahtzee review game.txt --target 250 --json
  yahtzee review game.csv --rules yatzy --plot game.png
  yahtzee review match.txt --plot match.png
  yahtzee review games/*.txt --player Ann"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="the record of a game or a match, or many in order"
    )
    add_player(parser)
    parser.add_argument(
        "--target", type=int, metavar="T", help="judge by the chance of a final total T or more"
    )
    shared.add_rules(parser, default="those that the record names, or else basic")
    outputs.add_plot(parser)
    shared.add_exactness(parser.add_argument_group("for a match"))
    shared.add_json(parser)


def add_player(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", metavar="NAME", help="whose moves to take from matches")


def run(options: argparse.Namespace) -> None:
    if options.files[1:] or options.player is not None:
        _review_many(options)
        return
    [played] = _read_records(options)
    outputs.check_plot(options)
    if isinstance(played, Game):
        found: Charted = _review_game(played, options)
    elif played.rules.columns:
        _review_each_player(played, options)
        return
    else:
        found = _review_match(played, options)
    if options.plot is not None:
        outputs.write_plot(options.plot, found.plot())


def own_games(options: argparse.Namespace) -> list[tuple[str, Game]]:
    """Return the games of `--player`, each with its file. A game that names nobody is theirs."""
    games, others, left_out = [], dict[str, None](), []
    records, wanted = _read_records(options), options.player
    alone = [each.player for each in records if not isinstance(each, Match) and each.player]
    for file, played in zip(options.files, records, strict=True):
        if isinstance(played, Match):
            own, name = played.games, find_player(wanted or "", played.players)
        elif played.player:
            own, name = {played.player: played}, find_player(wanted or alone[0], [played.player])
        else:
            games.append((file, played))
            continue
        others |= dict.fromkeys(own)
        if name:
            games.append((file, own[name]))
        else:
            left_out.append(file)
    if left_out and not find_player(options.player or "", list(others)):
        given = "no --player" if options.player is None else f"--player {quoted(options.player)}"
        names = joined(map(quoted, others), "or")
        raise YahtzeeError(f"found {given}, expected a player of the records: {names}")
    for file in left_out:
        shared.complain("note", f"{file} is left out: {options.player} did not play in it")
    for file, game in games:
        shared.show_notes(game.start, file)
    return games


def _read_records(options: argparse.Namespace) -> list[Game | Match]:
    rules = None if options.rules is None else shared.read_rules(options)
    parse = partial(parse_game_or_match, rules=rules)
    return [parse_file(file, "a game record", parse) for file in options.files]


def _review_many(options: argparse.Namespace) -> None:
    if options.exact is not None:
        raise YahtzeeError("--exact and --estimate are for one match, reviewed without --player")
    games = own_games(options)
    outputs.check_plot(options)
    records = track_records(games, options.target)
    if not records:
        raise YahtzeeError("the records have no move to review")
    for file in (file for file, game in games if not game.decisions):
        shared.complain("note", f"{file} is left out: it has no move to review")
    if options.json:
        reviews = [shown.track_record_json(found) for found in records]
        shared.print_json({"player": options.player, "reviews": reviews})
    else:
        texts = (shown.track_record_text(found, options.player) for found in records)
        shared.show("\n\n".join(texts))
    if options.plot is not None:
        from yahtzee_solver.presentation.charts import track_records_figure

        outputs.write_plot(options.plot, track_records_figure(records))


def _review_match(match: Match, options: argparse.Namespace) -> Charted:
    if options.target is not None:
        raise YahtzeeError("a match is judged by the chance of winning: leave out --target")
    found = review(match, exact=options.exact, quick=options.exact is None)
    for name, game in match.games.items():
        shared.show_notes(game.start, name)
    shared.print_result(options, lambda: match_review_json(found), lambda: match_review_text(found))
    return found


def _review_each_player(match: Match, options: argparse.Namespace) -> None:
    """A card with columns has no chance of winning, so each player's points are reviewed."""
    if options.plot is not None or options.exact is not None:
        match.rules.refuse_columns("chance of winning")
    found = {name: review(game, target=options.target) for name, game in match.games.items()}
    if options.json:
        shared.print_json({"players": {name: review_json(each) for name, each in found.items()}})
    else:
        shared.show("\n\n".join(f"{name}\n\n{review_text(each)}" for name, each in found.items()))


def _review_game(game: Game, options: argparse.Namespace) -> Charted:
    if options.exact is not None:
        raise YahtzeeError(
            "--exact and --estimate are for a match, whose record has a line such as "
            "'players Ann, Ben'"
        )
    found = review(game, target=options.target)
    shared.show_notes(game.start)
    shared.print_result(options, lambda: review_json(found), lambda: review_text(found))
    return found
