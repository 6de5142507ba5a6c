"""The sections on other games, cards, matches, players and notebooks."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from inspect import signature
from pathlib import Path

import own_players
import recording
from common import (
    CARDS,
    FILES,
    FORCED,
    POINTS,
    PRESETS,
    ROLL,
    SHEET,
    SMALL,
    cards,
    columns,
    explained,
    habits,
    review_by_chance,
    without,
)
from recording import chances, digest, fields, raised

import yahtzee_solver as ys

NAMES = """Habit HeadToHead Match MatchReview WinChance decisions head_to_head
    observations_to_arrays observe win_chance"""
SETTINGS = """boxes labels dice rolls order upper_threshold upper_bonus yahtzee_bonus joker
    five_of_a_kind_is_full_house"""
GRADE = "mean stderr raw_mean raw_stderr optimum loss target"


def _described(given):
    rules = ys.Rules.load(given)
    Path("written.toml").write_text(rules.to_toml(), encoding="utf-8")
    rolls = list(itertools.combinations_with_replacement(range(1, 7), rules.dice))
    last = [ys.State(rules, open=rules.boxes[-n:], upper=0, yahtzee_50=False) for n in (1, 3)]
    if rules.order == "free":
        last.append(ys.State(rules))
    return fields(rules, SETTINGS) | {
        "points": [
            digest([p for card in last for dice in rolls for p in card.options(dice, n).values()])
            for n in (0, rules.rolls - 1)
        ],
        "last_three_boxes": ys.expected_remaining(last[1]),
        "file": ys.table_path(given).name,
        "loads_back": ys.Rules.load("written.toml") == rules,
    }


def rules_and_cards():
    def entries(card):
        return [list(card.points.items()), card.total]

    generala, small = ys.Rules.load("generala"), ys.Rules.load(SMALL)
    patterns = ys.Rules.load(FILES / "patterns.toml")
    printed = ys.Rules.load(FILES / "patterns-printed.toml")
    built = small.without_box(name="run").replace(order="forced", labels={"ones": "Eyes"})
    built = built.with_box("pair", alike=[2], pays="matching", plus=1, first_roll=2, label="Twins")
    built = built.with_box("odd", runs=["135"], pays=9).replace(
        dice=4, yahtzee_bonus=0, joker="none"
    )
    maxi = ys.State("maxi-yatzy", open="tower, full straight, three pairs")
    texts = {
        "official": "aces 3 twos 6 3 of a kind 20, fives -, sixes=, fours n/a, ls ✗",
        "basic": "ones 3 (1,1,1,4,5)\nBrelan | 17\nKleine straat: 30\nlower total 47",
        "kniffel": "Einser 3; Dreierpasch 20; Große Straße 40; Kniffel 50; Gesamt 113",
        "yatzy": "Ettor 3, Tva par 18, Hus 19, Sattuma 21, Tre like 9",
        "generala": "Unos 2, Escalera 25, Póker 40, Generala 0",
    }
    files = {
        "card.csv": "Friday game\n\nBox;Points;Notes\nUpper section;;\nOnes;3;\nTwos;;\n"
        "Upper total;3;\nLower section;;\nFull house;25;first roll\nGrand total;28;\n",
        "card.md": "| Box | Points |\n|---|---|\n| Sixes | 24 |\n| Chance | |\n",
        "card.json": '{"Ones": 3, "Twos": null, "Total": 3}',
    }
    sheets = {
        "sheet.csv": SHEET,
        "rows.tsv": "Player\tOnes\tFull\nAnn\t3\t\nBen\t\t35\n",
        "sheet.json": json.dumps({"Ann": {"ones": 3}, "Ben": {"poker": 45}}),
    }
    for name, text in (files | sheets).items():
        Path(name).write_text(text, encoding="utf-16" if name == "card.csv" else "utf-8")
    return {
        "missing_names": [n for n in NAMES.split() if n not in ys.__all__ or not hasattr(ys, n)],
        **{name: _described(name) | {"name": ys.Rules.load(name).name} for name in PRESETS},
        "optima": [ys.expected_remaining(ys.State(n)) for n in PRESETS if n != "maxi-yatzy"],
        "patterns": _described(patterns),
        "printed": [printed == patterns, printed.labels == patterns.labels],
        "small": _described(small),
        "forced": _described(FORCED),
        "built": _described(built),
        "first_roll": [
            ys.State(generala).options(dice="34561", rolls_left=2)["straight"],
            ys.Scorecard(generala).after(box="full", dice="33355", rolls_left=2).total,
            ys.State(generala).after("poker", "33335", rolls_left=2),
            ys.best_action(ys.State(generala), "33355"),
        ],
        "six_dice": [
            [fields(row, "action value loss exact") for row in ys.rank_actions(maxi, "664422")[:2]],
            ys.action_to_column(ys.Keep("66"), "126456", "maxi-yatzy"),
            ys.action_from_column(64 + 19, "126456", "maxi-yatzy"),
        ],
        "keep_of_a_set": ys.Keep({2, 3, 4, 5}),
        "texts": {rules: entries(ys.Scorecard(rules, text)) for rules, text in texts.items()},
        "dict": entries(ys.Scorecard("official", {"Ones": 3, "Twos": None, "Total": 3})),
        "files": [entries(ys.Scorecard.load(path=name, rules="official")) for name in files],
        "sheets": [
            [[who, entries(card)] for who, card in ys.Scorecard.load_sheet(name, generala).items()]
            for name in sheets
        ],
        "default_rules": [
            ys.Scorecard.load("card.md").rules.name,
            ys.Scorecard.load_sheet(path="card.md").popitem()[1].rules.name,
        ],
        "refused": [
            raised(generala.replace, dice=2),
            raised(generala.with_box, "never", alike=[4, 2], pays=1),
            raised(generala.without_box, "ones"),
            raised(ys.State("forced-yatzy").after, "sixes", "66666"),
            raised(ys.Scorecard, "maxi-yatzy", "Hus 28"),
            raised(ys.Scorecard.load, "sheet.csv", "generala"),
        ],
    }


def winning():
    def odds(*position, **keywords):
        found = ys.win_chance(*position, **keywords)
        return [found.chance, found.exact, float(found) == found.chance]

    def asked(state, dice, rolls_left, **goal):
        rows = ys.rank_actions(state, dice, rolls_left, **goal)
        return {
            "best": ys.best_action(state, dice, rolls_left, **goal),
            "ranking": columns([fields(row, "action value loss exact") for row in rows[:3]]),
            "value": ys.action_value(state, dice, rows[-1].action, rolls_left, **goal),
        }

    ann, ben, cy = cards()
    mine = ys.State(open=["large straight", "chance"])
    theirs, done = ys.State(open=["fours", "full house"], upper=40), ys.State(open=[])
    empty = ys.State("generala")
    found = {
        "states": [
            odds(mine, against=theirs, lead=-25, exact=exact, threads=1, progress=False)
            for exact in (None, True, False)
        ],
        "cards": [odds(ann, ben), odds(ben, [ann], exact=False), odds(ann, [ben, cy])],
        "eight": odds(mine, [theirs] * 7, lead=[-25, 3, 0, 9, -4, 20, 11]),
        "finished_opponents": [odds(mine, [done] * n, lead=[-24] * n) for n in (1, 3)],
        "decided": [odds(mine, theirs, lead=lead) for lead in (-200, 200)],
        "whole_game": [
            odds(ys.State(FORCED), ys.State(FORCED), lead=0),
            odds(empty, empty, lead=0),
        ],
        "early": asked(empty, "11666", 2, against=[empty, empty], lead=[-10, 5]),
        "exact": asked(mine, "25566", 2, against=theirs, lead=-25),
        "estimate": asked(ann, "22336", 1, against=ben, exact=False),
        "three": asked(ann, "22336", 0, against=[ben, cy]),
        "safe": asked(mine, "25566", 2, against=theirs, lead=200, exact=True),
        "target": [
            ys.best_chance(ann, target=220),
            ys.action_value(ann, "22336", ys.Keep("6"), 1, target=220),
            ys.action_value(mine, "25566", ys.Keep("25"), need=47),
        ],
        "why": [
            explained(ys.explain(mine, "25566", against=theirs, lead=-25, exact=True)),
            explained(ys.explain(ann, "22336", 1, "keep 6", "keep 2233", against=[ben, cy])),
            explained(ys.explain(ann, "22336", first="keep 2233", target=220)),
            explained(ys.explain(mine, "25566", need=47)),
        ],
    }
    return chances(found, but=POINTS) | {
        "why_by_average": explained(ys.explain(ann, "22336")),
        "refused": [
            raised(ys.win_chance, mine, theirs),
            raised(ys.win_chance, ann, ben, lead=1000),
            raised(ys.win_chance, ann, []),
            raised(ys.win_chance, mine, empty, lead=0),
            raised(ys.best_action, ann, "22336", against=ben, target=220),
        ],
    }


def _standing(match):
    totals = {name: card.total for name, card in match.cards.items()}
    found = fields(match, "players to_move dice kept rolls_left is_over winners")
    return found | {"totals": totals, "moves": [len(g.decisions) for g in match.games.values()]}


def _reviewed(found, figures, roll_keys):
    rolls = {key: [fields(r, roll_keys) for r in getattr(found, key)] for key in ("rolls", "worst")}
    return review_by_chance(figures | rolls)


def _match_review(found):
    parts = "score start luck loss others revision chance"
    players = {name: fields(player, parts) for name, player in found.players.items()}
    figures = fields(found, "exact skipped") | {"players": players}
    return _reviewed(found, figures, f"{ROLL} player exact chances")


def reviews():
    def for_target(target):
        found = ys.review(game=two.games["Ann"], target=target)
        figures = fields(found, "score target optimum luck loss expected_final loss_per_decision")
        return _reviewed(found, figures, ROLL)

    new = ys.Match(players=["Ann", "Ben"], rules="official", first="Ben")
    rolled = new.roll(dice="23456").play(move="score large straight").roll("11346")
    kept = rolled.play(ys.Keep("34"))
    Path("sheet.csv").write_text(SHEET)
    from_sheet = ys.Match(ys.Scorecard.load_sheet("sheet.csv", "generala"))
    two, three = ys.Match.load(path=FILES / "match.txt"), ys.Match.load(FILES / "match-of-3.txt")
    three.save(path="again.txt")
    table = "players Ann, Ben\nplayer,dice,move\nAnn,66645,score sixes\nBen,12345,keep 1\n"
    house = ys.Game.load(FILES / "patterns-game.txt")
    corrected = ys.Game.load(FILES / "corrected-game.txt")
    return {
        "steps": [_standing(step) for step in (new, rolled, kept, kept.undo(), from_sheet)],
        "rules": [new.rules.name, from_sheet.rules.name, ys.Match(["A", "B"]).rules.name],
        "record": kept.to_text(),
        "table": _standing(ys.Match.parse(text=table)),
        "game_as_table": ys.Game.parse("move;dice\nkeep 34;11346\n").to_text(),
        "files": [_standing(two), _standing(three), three.rules == ys.Rules.load(SMALL)],
        "loads_back": [ys.Match.load("again.txt") == three, ys.Match.parse(two.to_text()) == two],
        "patterns": [
            house.rules == ys.Rules.load(FILES / "patterns.toml"),
            house.card.points,
            fields(ys.review(house), "score optimum luck loss target"),
        ],
        "corrected": [
            corrected.start.total,
            fields(ys.review(corrected), "score optimum luck loss"),
            _standing(ys.Match.load(FILES / "corrected-match.txt")),
        ],
        "exact": _match_review(ys.review(two)),
        "has_its_match": ys.review(two, exact=True).match == two,
        "estimate": _match_review(ys.review(two, exact=False)),
        "three": _match_review(ys.review(three)),
        "target": for_target(215),
        "safe_target": for_target(100),
        "refused": [
            raised(ys.Match, ["Ann"]),
            raised(ys.Match, ["Ann", "ann"]),
            raised(ys.Match.parse, "players Ann, Ben\nBen: 12345 keep 1"),
            raised(two.roll, "12345"),
            raised(ys.review, two, target=200),
        ],
    }


def players():
    def played(player, rules=SMALL, **keywords):
        run = ys.simulate(player, 10, rules, **keywords)
        return [run.mean, digest(run.scores)]

    def versus(*arguments, **keywords):
        found = ys.head_to_head(*arguments, **keywords)
        return [found.win_rate, found.stderr, found.tie_rate, digest(found.scores)]

    def graded(found):
        keys = "name advice count loss_per_game action better state total dice rolls_left"
        rows = [fields(habit, f"{keys} example_loss") for habit in found.habits]
        return fields(found, f"{GRADE} optimal_share loss_by_turn loss_by_roll loss_by_kind") | {
            "start": found.start.total,
            "scores": digest(found.simulation.scores),
            "mistakes": [fields(m, "action better count loss_per_game") for m in found.mistakes],
            "habits": habits(rows, found.loss),
        }

    own, (ann, _, _) = own_players, cards()
    names = ("random", "chase-yahtzees", "greedy", "single-turn", "optimal")
    arguments = ["high_dice(low=4)", "Bot()", "Bot(low=4)", "Bot(low=3).act", "load(low=4)"]
    by_points = ys.grade("greedy", 40, start=ann, mistakes=3)
    by_points.report(path="report.html")
    duel = ys.head_to_head(a="optimal", b="greedy", games=100, rules=FORCED)
    with ThreadPoolExecutor(2) as executor:
        in_threads = versus(own.watchful, "random", 12, SMALL, executor=executor, progress=False)
    return {
        "presets": {
            rules: [played(name, rules) for name in names]
            for rules in ("kniffel", "forced-yatzy", "classic-yacht", "generala")
        },
        "house": [played(name) for name in (*names, "box-means", "target-60")],
        "six_dice": [played(name, "maxi-yatzy") for name in names[:3]],
        "arguments": [played(f"{own.__file__}:{name}") for name in arguments],
        "start": [
            played("optimal", None, start=ann),
            played(own.high_dice, "official", start=CARDS["Ben"], seed=4, first_game=9),
            ys.simulate("greedy", 1, start=ann).start == ann,
        ],
        "distribution": recording.distribution(ys.score_distribution(ys.State(FORCED))),
        "grade": graded(by_points),
        "grade_for_target": chances(
            graded(ys.grade("greedy", 40, "official", start=CARDS["Ann"], target=215, mistakes=2))
        ),
        "report": "<html" in Path("report.html").read_text("utf-8"),
        "head_to_head": fields(duel, "players games seed first_game win_rate stderr tie_rate")
        | {"scores": digest(duel.scores), "shape": duel.scores.shape},
        "default_games": signature(ys.head_to_head).parameters["games"].default,
        "default_rules": ys.head_to_head("random", "greedy", 2).rules.name,
        "to_win": [
            versus("to-win", "optimal", 200, SMALL, 5, first_game=3, workers=1),
            versus("greedy", ys.players.to_win, 200, FORCED),
            versus("to-win-exact", "to-win", 200, FORCED),
            versus(ys.players.to_win_exact, "optimal", games=200, rules=FORCED, seed=2),
        ],
        "against": [in_threads, versus(own.watchful_batch, "greedy", 50, "generala")],
        "refused": [
            raised(ys.simulate, f"{own.__file__}:high_dice(colour=1)", 1, SMALL),
            raised(ys.simulate, "to-win", 1, SMALL),
            raised(ys.simulate, "greedy", 1, "generala", start=ann),
        ],
    }


def notebooks():
    from matplotlib.figure import Figure  # here, since it is slow to import

    def rows(result, unpinned=""):
        found = result.records()
        assert "<table" in result._repr_html_()
        return {
            "types": {key: type(value).__name__ for key, value in found[0].items()},
            "rows": columns([without(row, unpinned) for row in found[:2] + found[-1:]]),
            "count": len(found),
        }

    ann, ben, _ = cards()
    match = ys.Match.load(FILES / "match.txt")
    game = match.games["Ann"]
    exact, run = ys.score_distribution(ann), ys.simulate("greedy", 20, start=ann)
    grade = ys.grade("greedy", 20, start=ann)
    review, match_review = ys.review(game), ys.review(match)
    review.plot().savefig("review.svg")
    return {
        "state": rows(ann.state),
        "card": rows(ann),
        "game": rows(game),
        "match": rows(match),
        "ranking": rows(ys.rank_actions(ann, "22336")),
        "ranking_is_a_list": isinstance(ys.rank_actions(ann, "22336"), list),
        "estimate": chances(rows(ys.rank_actions(ann, "22336", against=ben, exact=False))),
        "explanation": rows(ys.explain(ann, "22336")),
        "distribution": rows(exact),
        "simulation": rows(run),
        "grade": rows(grade)["types"],
        "head_to_head": rows(ys.head_to_head("optimal", "greedy", 20, FORCED)),
        "review": rows(review),
        "match_review": chances(rows(match_review, unpinned="better")),
        "plots": [isinstance(found.plot(), Figure) for found in (exact, run, grade, match_review)],
        "saved_plot": "<svg" in Path("review.svg").read_text("utf-8"),
    }
