"""The sections that ask the solver from Python, and read the files of release 1.0.0."""

import json
import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import numpy as np
import own_players
import recording
from recording import digest, environment, fields, raised, summary

import yahtzee_solver as ys

FILES = Path(__file__).resolve().parents[1] / "files" / "1.0.0"
HOUSE_RULES = FILES / "house-rules.toml"
PRESETS = ("basic", "official", "free-joker", "no-joker", "yatzy", "yacht")
NAMES = """Action Distribution Explanation Game Grade IllegalMoveError Keep Mistake NotationError
    PlayerError PositionError RankedAction Review Rules RulesError Score Scorecard Simulation State
    Table TableError TableWarning YahtzeeError action_from_column action_masks action_to_column
    action_value batched best_action best_chance expected_final expected_remaining explain get_table
    grade ignores_upper players rank_actions review score_distribution simulate solve
    states_from_arrays states_to_arrays table_path"""
SETTINGS = "rolls upper_threshold upper_bonus yahtzee_bonus joker five_of_a_kind_is_full_house"
SUMS = "extra_yahtzees upper_subtotal upper_bonus yahtzee_bonus total"
LATE_CARD = (
    "ones=3, twos=6, threes=9, fours=12, fives=15, 3k=20, 4k=0, ss=30, ls=40, yahtzee=50, "
    "yahtzee bonus=100"
)
RECORD = """\
Rules Official
card ones=3, chance=22  # a half-filled card

11346 hold 34
2 3 4 4 5; reroll 4
23456, score large straight 40
12256\treroll all
66612 keep none
66621 score sixes
44455
"""


def late_state():
    return ys.State("official", open="fives, 4 of a kind, yahtzee, chance", upper=51)


def small_rules():
    return ys.Rules.load("yacht").replace(upper_threshold=1)


def ranking(rows):
    return [[row.action, row.value, row.loss] for row in rows[:3]] + [len(rows)]


def card_figures(card):
    return fields(card, f"{SUMS} state") | {"points": list(card.points.items())}


def rules():
    def described(given):
        loaded = ys.Rules.load(given)
        Path("written.toml").write_text(loaded.to_toml(), encoding="utf-8")
        rolls = np.indices((6,) * 5).reshape(5, -1).T + 1
        rolls = rolls[(np.diff(rolls) >= 0).all(axis=1)]
        empty = ys.State(loaded)
        return {
            "settings": list(fields(loaded, SETTINGS).values()),
            "boxes": " ".join(loaded.boxes),
            "points": digest([list(empty.options(dice).values()) for dice in rolls]),
            "optimum": ys.expected_remaining(empty),
            "file": ys.table_path(rules=given).name,
            "loads_back": ys.Rules.load("written.toml") == loaded,
        }

    basic, official = ys.Rules.load(), ys.Rules.load(rules="official")
    same = basic.replace(yahtzee_bonus=100, joker="forced")
    evens = small_rules().with_box(name="evens", score=lambda d: sum(f for f in d if f % 2 == 0))
    changes = [
        {"rolls": 7},
        {"upper_threshold": 61, "upper_bonus": 37},
        {"yahtzee_bonus": 73, "joker": "free"},
        {"five_of_a_kind_is_full_house": True, "upper_bonus": 1},
        {"points": {"full_house": "sum", "four_of_a_kind": "matching", "yahtzee": 77}},
    ]
    Path("unknown-key.toml").write_text("colour = 1")
    return {
        "missing_names": [n for n in NAMES.split() if n not in ys.__all__ or not hasattr(ys, n)],
        "presets": {name: described(name) for name in PRESETS},
        "names": [ys.Rules.load(name).name for name in PRESETS],
        "house": described(HOUSE_RULES),
        "evens": described(evens),
        "house_files": [
            [ys.table_path(ys.Rules.load(base).replace(**change)).name for change in changes]
            for base in ("basic", "official", "yatzy", "yacht")
        ],
        "equality": [same == official, hash(same) == hash(official), basic == official],
        "files": [ys.table_path().name, ys.table_path(same).name],
        "refused": [
            raised(ys.Rules.load, "no such rules"),
            raised(ys.Rules.load, "unknown-key.toml"),
            raised(basic.replace, rolls=0),
            raised(basic.replace, joker="sometimes"),
            raised(basic.with_box, "debt", lambda dice: 0.5),
        ],
    }


def positions():
    state = late_state()
    card = ys.Scorecard(rules="official", points={"ones": 5, "yahtzee": 50}, extra_yahtzees=1)
    dice = ["44455", "5 4 4 5 4", "4,4,4,5,5", "4-4-4-5-5", "[4, 4, 4, 5, 5]", "⚃⚃⚃⚄⚄"]
    dice += [[4, 4, 4, 5, 5], (5, 5, 4, 4, 4), np.array([4, 5, 4, 5, 4], np.uint8)]
    boxes = ["Aces", "6s", "3 of a Kind", "4k", "fullHouse", "FH", "Sm. Straight", "LS", "Yatzy"]
    texts = [
        "ones: 3, twos 4, fh=x, ls=0",
        "yahtzee=50, fours=20, yahtzee bonus=1",
        "yahtzee=50, fours=20, extra yahtzees=1",
        "fours=20, fives=20, sixes=24, bonus=35, subtotal=64, total=99",
    ]
    return {
        "state": fields(state, "open filled upper yahtzee_50") | {"rules": state.rules.name},
        "options": list(state.options(dice="11456").items()),
        "after": state.after(box="fives", dice="55556"),
        "equality": [state == late_state(), len({state, late_state(), ys.State()})],
        "card": card_figures(card.after(box="sixes", dice="66666")),
        "card_texts": [
            list(fields(ys.Scorecard("official", text), SUMS).values()) for text in texts
        ],
        "jokers": {
            name: [
                list(
                    ys.State(rules=name, filled=filled, upper=0, yahtzee_50=True)
                    .options("44444")
                    .values()
                )
                for filled in (["yahtzee"], ["yahtzee", "fours"])
            ]
            for name in PRESETS
        },
        "dice": [ys.Keep(dice=each) for each in dice],
        "boxes": [ys.State(filled=[box], upper=0).filled for box in boxes],
        "actions": [
            [repr(action), str(action), isinstance(action, ys.Action)]
            for action in (ys.Keep("61"), ys.Keep(()), ys.Score(box="full house"))
        ],
        "error_bases": [
            issubclass(ys.YahtzeeError, ValueError),
            issubclass(ys.TableWarning, UserWarning),
        ],
        "refused": [
            raised(state.options, "1234x"),
            raised(ys.State, open="no such box"),
            raised(ys.State, filled="fives"),
            raised(ys.State, filled="fives", upper=12),
            raised(ys.State, "official", filled="yahtzee"),
            raised(state.after, "ones", "11111"),
        ],
    }


def lookups():
    def asked(source, state):
        return [
            {
                "best": source.best_action(state=state, dice="44455", rolls_left=1, **goal),
                "ranking": ranking(source.rank_actions(state=state, dice="11456", **goal)),
                "last_roll": ranking(source.rank_actions(state, "66666", rolls_left=0, **goal)),
                "value": source.action_value(
                    state=state, dice="11456", action=ys.Keep("11456"), rolls_left=1, **goal
                ),
                "remaining": source.expected_remaining(state=state, **goal),
            }
            for goal in ({}, {"single_turn": True})
        ]

    card = ys.Scorecard("official", LATE_CARD)
    solved = ys.solve(rules=small_rules(), threads=1, progress=False)
    with environment(YAHTZEE_KERNEL="baseline"):
        baseline = ys.solve(small_rules())
    return {
        "state": asked(ys, late_state()),
        "card": asked(ys, card),
        "table": asked(ys.get_table(rules="yatzy"), ys.State("yatzy")),
        "ties": [row.action for row in ys.rank_actions(ys.State(open="yahtzee"), "12346")[:8]],
        "final": ys.expected_final(card=card),
        "full_card": ys.expected_remaining(ys.State(open=[])),
        "values": {name: summary(ys.get_table(name).values) for name in PRESETS},
        "solved": [solved.rules == small_rules(), solved.values.flags.writeable],
        "kernels_agree": np.array_equal(solved.values, baseline.values),
        "refused": [
            raised(ys.best_action, card, "11456", 3),
            raised(ys.best_action, ys.State(open=[]), "11456"),
            raised(ys.action_value, card, "11456", ys.Keep("22")),
            raised(solved.best_action, card, "11456"),
        ],
    }


def batches():
    table, row = ys.get_table("official"), np.arange(500)
    cells = {"filled": row * 2731 % 8191, "upper": row * 7 % 64, "yahtzee_50": row % 2}
    dice = row[:, None] * 1999 // 6 ** np.arange(5) % 6 + 1
    turns = cells | {"dice": dice.astype(np.uint8), "rolls_left": row % 3}
    columns = table.best_actions(**turns, threads=1)
    masks = ys.action_masks(**turns, rules="official")
    states = ys.states_from_arrays(**cells, rules="official")
    arrays = ys.states_to_arrays(states=states)
    values = table.action_values(**turns, threads=2)
    return {
        "state_values": summary(table.state_values(**cells, threads=1)),
        "action_values": summary(values),
        "illegal_is_minus_infinity": np.isneginf(values[~masks]).all(),
        "best_actions": digest(columns),
        "one_number_for_all": digest(table.best_actions(cells["filled"], 0, 0, dice, 2)),
        "masks": digest(masks),
        "states": states[1:4],
        "arrays": digest(arrays),
        "types": [str(array.dtype) for array in (columns, masks, values, *arrays)],
        "from_column": [
            ys.action_from_column(column=column, dice="61616", rules="yatzy")
            for column in (0, 21, 31, 38, 46)
        ],
        "to_column": [
            ys.action_to_column(action=action, dice="61616", rules="yacht")
            for action in (ys.Keep("166"), ys.Score("chance"))
        ],
        "refused": [
            raised(table.state_values, [0], [64], [0]),
            raised(table.best_actions, [8191], 0, 0, dice[:1], 0),
            raised(ys.action_from_column, 45, "61616", "basic"),
        ],
    }


def targets():
    def ranked(*position, **goal):
        rows = ys.rank_actions(*position, **goal)[:4]
        return [recording.by_chance(fields(row, "action value loss")) for row in rows]

    state, card = ys.State(open=["large straight", "chance"]), ys.Scorecard("official", LATE_CARD)
    with environment(YAHTZEE_TARGET_MB="1"):
        over_budget = raised(ys.best_chance, ys.State("no-joker"), 300)
    return {
        "best_chances": [
            *(ys.best_chance(state, need) for need in (71, 70, 47, 20, 5)),
            *(ys.best_chance(state=card, need=n, threads=1, progress=False) for n in (300, 90)),
        ],
        "best": [
            ys.best_action(state, "25566", need=47),
            ys.best_action(card, "25566", target=380),
        ],
        "need": ranked(state, "25566", 2, need=47),
        "target": ranked(card, "22336", 1, target=380),
        "safe": ranked(state, "25566", need=1),
        "refused": [over_budget, raised(ys.best_action, state, "25566", target=250)],
    }


def seeded_games():
    def played(player, games=20, rules="official", **keywords):
        run = ys.simulate(player, games, rules, **keywords)
        return [run.player, run.mean, digest(run.scores)]

    names = ("random", "chase-yahtzees", "greedy", "single-turn", "optimal")
    own = own_players
    run = ys.simulate(player=ys.best_action, games=5000, rules="official", seed=7, first_game=3)
    with ThreadPoolExecutor(2) as executor:
        in_threads = played(own.moody, executor=executor, progress=False)
    return {
        "by_name": {
            rules: [played(name, rules=rules) for name in names]
            for rules in ("basic", "official", "yatzy", "yacht")
        },
        "functions": [played(getattr(ys.players, name.replace("-", "_"))) for name in names],
        # Under one rule set only, since it takes seconds to prepare for each.
        "box_means": [played(each, rules="yacht") for each in ("box-means", ys.players.box_means)],
        "house": [played(name, rules=HOUSE_RULES) for name in ("greedy", "optimal")],
        "seekers": [
            played(player, 10, small_rules())
            for player in ("target-190", ys.players.target_seeker(target=190))
        ],
        "python": [played(player) for player in (own.high_dice, own.by_total, own.moody)],
        "named": [played(f"{where}:high_dice")[1:] for where in ("own_players", own.__file__)],
        "declared": [played(own.DeclaredClass()), played(own.DeclaredMethod().play)],
        # Over 4,096 games, so that a second batch and its generator are used.
        "batched": [played(player, 4200) for player in (own.batch, own.random_batch)],
        "first_game": [
            played(player, seed=2**40, first_game=4090)
            for player in ("optimal", "random", own.moody, own.batch, own.random_batch)
        ],
        "executor": in_threads,
        "workers": played(lambda *position: own.high_dice(*position), workers=2),
        "simulation": recording.distribution(run)
        | fields(run, "stderr games seed first_game player")
        | {"scores": digest(run.scores)},
        "defaults": fields(ys.simulate("optimal"), "games seed first_game mean"),
        "drawn_seed": type(ys.simulate("optimal", 1, seed=None).seed).__name__,
        "refused": [raised(ys.simulate, player, 1) for player in (own.illegal, "nobody")],
    }


def distributions():
    def moments(state, player, **keywords):
        return fields(ys.score_distribution(state, player, **keywords), "mean std minimum maximum")

    own, card = own_players, ys.Scorecard("official", LATE_CARD)
    late = ys.State("official", open="sixes, chance", upper=45, yahtzee_50=True)
    players = ["greedy", "chase-yahtzees", "single-turn", own.high_dice, own.batch]
    players += [ys.ignores_upper(own.high_dice), own.DeclaredClass()]
    with ThreadPoolExecutor(2) as executor:
        in_threads = moments(late, own.high_dice, executor=executor)
    return {
        "whole_game": recording.distribution(ys.score_distribution(ys.State(small_rules()))),
        "final": recording.distribution(
            ys.score_distribution(state=card, player=None, final=True, workers=1, progress=False)
        ),
        "players": [moments(late, player) for player in players],
        "executor": in_threads,
        "refused": [raised(ys.score_distribution, late, p) for p in (own.moody, own.by_total)],
    }


def coaching():
    def standing(game):
        return fields(game, "dice kept rolls_left is_over") | {"total": game.card.total}

    game = ys.Game.parse(text=RECORD)
    rolled = ys.Game(start=ys.Scorecard("official", LATE_CARD)).roll(dice="61626")
    kept = rolled.play(move=ys.Keep("666"))
    over = kept.roll("66666").play("score sixes").roll("12345").play("score fh")
    over = over.roll("22334").play(ys.Score("chance"))
    Path("utf-16.txt").write_text(RECORD, encoding="utf-16")
    labelled = [
        ys.Game.parse(f"rules {name}\ncard yahtzee=0\n12346 score chance\n11122 keep 111")
        for name in ("yatzy", "yacht")
    ]
    why = ys.explain(
        state=ys.State("official"), dice="44455", rolls_left=1, first="keep 444", second="score fh"
    )
    return {
        "why": recording.explanation(why),
        "move_texts": [why.first.text, why.second.text],
        "why_best": recording.explanation(ys.explain(rolled.card, "66666")),
        "why_one_move": recording.explanation(ys.explain(ys.State(open="chance"), "12346", 0)),
        "steps": [standing(step) for step in (ys.Game(), rolled, kept, kept.undo(), over, game)],
        "start": card_figures(game.start),
        "decisions": [[d.card.total, d.dice, d.rolls_left, d.action] for d in game.decisions],
        "record": game.to_text(),
        "utf_16": ys.Game.load(path="utf-16.txt") == game,
        "labelled": [[ys.Game.parse(g.to_text()) == g, ys.review(g).loss] for g in labelled],
        "unfinished": recording.review(ys.review(game=game)),
        "finished": recording.review(ys.review(over)),
        "refused": [
            raised(kept.roll, "12345"),
            raised(rolled.play, "score ones"),
            raised(ys.Game.parse, "12345 dance"),
        ],
    }


def files():
    def layout(path):
        with h5py.File(path) as file:
            written = json.loads(file["rules"][()])
            return {
                "format": [file.attrs["format"].decode(), file.attrs["format_version"]],
                "boxes": " ".join(written["boxes"]),
                "threshold": written["settings"]["upper_threshold"],
                "points": digest(file["points"][()]),
                "values": summary(file["values"][()]),
            }

    table, game = ys.Table.load(path=FILES / "table.h5"), ys.Game.load(FILES / "game.txt")
    table.save(path="again.h5")
    game.save(path="again.txt")
    Path("damaged.h5").write_bytes((FILES / "table.h5").read_bytes()[:5000])
    with environment(YAHTZEE_TABLES="store"):
        stored, damaged = ys.table_path(small_rules()), small_rules().replace(upper_bonus=3)
        stored.parent.mkdir(exist_ok=True)
        shutil.copy(FILES / "table.h5", stored)
        shutil.copy("damaged.h5", ys.table_path(damaged))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            optima = [ys.expected_remaining(ys.State(r)) for r in (small_rules(), damaged)]
    return {
        "table": [table.rules == small_rules(), summary(table.values)],
        "saved_again": layout("again.h5"),
        "store": {
            "optima": optima,
            "warnings": [issubclass(warning.category, ys.TableWarning) for warning in caught],
            "is_untouched": stored.read_bytes() == (FILES / "table.h5").read_bytes(),
        },
        "game": {
            "has_the_house_rules": game.rules == ys.Rules.load(HOUSE_RULES),
            "loads_back": ys.Game.load("again.txt") == game,
            "start": card_figures(game.start),
            "card": card_figures(game.card),
            "moves": [decision.action for decision in game.decisions],
            "review": fields(ys.review(game), "optimum luck loss"),
        },
        "refused": [raised(ys.Table.load, path) for path in ("damaged.h5", "missing.h5")],
    }
