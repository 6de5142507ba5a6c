import json
import pickle
from pathlib import Path

import pytest

import yahtzee_solver as ys
from column_twin import all_but, random_game, random_rules
from yahtzee_solver.coach.rolls import history
from yahtzee_solver.game.match import parse_game_or_match

CASES = Path(__file__).parents[1] / "notation" / "cases"
POINTS = {"down": {"ones": 4, "twos": 6}, "free": {"max": 27}, "up": {"yahtzee": 0}}
CARD = ys.Scorecard("yamb", POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "down: ones=4, twos=6; free: max=27; up: Yamb=0",
        "down ones=4, free max 27, Down twos=6, UP yamb=x",
        "Friday night\n\n[down]\nones 4\ntwos 6\n\n[free]\nmax 27\n\nUp:\nYamb 0\n",
        "Box,Down,Free,Up,Announced\nOnes,4,,,\nTwos,6,,,\nMax,,27,,\nYamb,,,0,\nTotal,10,0,0,0",
        ";↓;↕;↑;Najava\n1;4;;;\n2;6;;;\nMax;;27;;\nJamb;;;-;",
        "||Libre|Montante|Descente|\n|-|-|-|-|\n|As|||4|\n|Deux|||6|\n|Max|27|||\n|Yamb||0||",
        "Column,Ones,Twos,Max,Yamb\nDown,4,6,,\nFree,,,27,\nUp,,,,0",
        "↓ ones=4, twos=6; ↓↑ max=27; ⬆️: Yamb=0",
        "down:\nones\n4\n2\n6\nfree:\nmax\n27\nup:\nyamb\n0",
        json.dumps(POINTS, indent=1),
    ],
)
def test_a_card_is_read_as_people_write_it(text, tmp_path):
    (tmp_path / "card").write_text(text, encoding="utf-8")
    assert ys.Scorecard("yamb", text) == ys.Scorecard.load(tmp_path / "card", "yamb") == CARD
    assert [*ys.Scorecard.load_sheet(tmp_path / "card", "yamb").values()] == [CARD]


FRENCH = {
    "down": {"order": "forced"},
    "up": {"order": "reversed"},
    "free": {},
    "dry": {"takes": "whole throw"},
}


@pytest.mark.parametrize(
    ("file", "rules", "totals"),
    [
        ("triple.csv", "triple-yahtzee", [2, 50, 48]),
        ("yamb-columns.csv", "yamb", [9, 4, 0, 0]),
        ("yams-columns.csv", ys.Rules.load("basic").replace(columns=FRENCH), [9, 22, 27, 25]),
    ],
)
def test_a_sheet_of_columns_is_a_card_or_points_to_these_games(file, rules, totals):
    assert [*ys.Scorecard.load(CASES / file, rules).column_totals.values()] == totals
    for read in ys.Scorecard.load, ys.Scorecard.load_sheet:
        with pytest.raises(ys.NotationError, match="triple-yahtzee, yams or yamb"):
            read(CASES / file, "official")


@pytest.mark.parametrize(
    ("points", "complaint"),
    [
        ({"sideways": {"ones": 1}}, "unknown column 'sideways'; the columns are down, free"),
        ("down: ones=1; sideways: ones=1", "unknown column 'sideways'"),
        ("Box,Ann,Ben\nOnes,1,2", "unknown column 'Ann'"),
        ("Box,Down,Descendante\nOnes,1,2", "the column down is on the card twice"),
        ("down: ones=1; down: ones=2", "ones is on the card twice"),
        ({"ones": 1}, "expected a form like {'down'"),
        ("ones=2, twos=6; free: twos=4", "does not say which column 'ones=2' is in"),
        ("dole ones=2; free: twos=4", "does not say which column 'dole ones=2' is in"),
        ("down: ones=1, twos ↑=4", "expected its column and a colon first"),
        ("Box,1,2\nOnes,1,2", "unknown column '1'"),
        ("Box,Down,Dry\nOnes,1,2", "unknown column 'Dry'"),
        ("ones=1", "does not say which column"),
        ({"down": {"twos": 2}}, "column down: twos is filled while ones is open.* the top"),
        ({"up": {"yahtzee": 0, "max": 9}}, "max is filled while four of a kind is open.* bottom"),
        ({"free": {"sixes": 36}}, "column free: sixes cannot hold 36"),
        ({"free": {"max": 0}}, "max cannot hold 0"),
        ({"announced": {"min": 0}}, "min cannot hold 0"),
        ("free: ones=1, total=2", "the total is 2, but the entries make 1"),
    ],
)
def test_a_wrong_card_is_refused(points, complaint):
    with pytest.raises(ys.YahtzeeError, match=complaint):
        ys.Scorecard("yamb", points)


def test_a_spread_pays_once_it_is_whole_and_never_less_than_nothing():
    def total(**points):
        return ys.Scorecard("yamb", {"free": points}).total

    assert (total(max=27, min=9), total(ones=4, max=27), total(ones=4, max=27, min=9)) == (0, 4, 76)
    assert total(ones=4, max=9, min=27) == 4
    assert total(fours=20, fives=10, sixes=30) == 90


def test_a_joker_and_a_bonus_wait_for_every_yahtzee_box():
    two = ys.Scorecard("triple-yahtzee", "single: yahtzee=50; double: yahtzee=50")
    assert two.after("sixes", "66666", column="triple").total == 150 + 90
    three = two.after("yahtzee", "11111", column="triple")
    assert {box for box, _ in three.options("66666")} == {"sixes"}
    after = three.after("sixes", "66666", column="double")
    assert (after.total, after.extra_yahtzees, after.yahtzee_bonus) == (300 + 260, 1, 200)
    assert ys.Scorecard(after.rules, after.to_text()) == eval(f"ys.{after!r}") == after
    for column in ("single", "triple"):
        after = after.after("sixes", "12346", column=column)
    assert after.options("66666")["large_straight", "single"] == 40
    zeroed = two.after("yahtzee", "12346", column="triple")
    assert zeroed.after("sixes", "66666", column="single").total == 150 + 30
    with pytest.raises(ys.PositionError, match="a bonus needs points in every Yahtzee box"):
        ys.Scorecard("triple-yahtzee", "single: yahtzee=50, sixes=30, yahtzee bonus=100")


def test_a_column_takes_only_its_throws():
    def columns(card, rolls_left):
        return {column for _, column in card.options("12345", rolls_left)}

    card = ys.Scorecard("yams")
    assert columns(card, 2) == columns(card.after_keep(""), 0) == {"free", "down", "up", "dry"}
    assert columns(card.after_keep("1"), 1) == {"free", "down", "up"}
    assert card.after_announcing("suite").options("12345", 1) == {("straight", "announced"): 45}


def test_a_player_who_may_fill_nothing_strikes_a_box():
    card = all_but("yams", ("plus", "dry"), ("minus", "dry"), ("straight", "announced"))
    assert card.after_keep("1").options("12345", 1) == {}
    assert card.after_keep("").options("12345") == {("plus", "dry"): 15, ("minus", "dry"): -15}
    struck = {("plus", "dry"): 0, ("minus", "dry"): -15, ("straight", "announced"): 0}
    assert card.after_keep("1").options("12345") == struck


def test_the_last_turn_of_yamb_has_five_rolls_and_must_be_announced():
    card = all_but("yamb", ("yahtzee", "announced"))
    assert [row.action for row in ys.rank_actions(card, "666661")] == [ys.Announce("yahtzee")]
    game = ys.Game(card).roll("666661")
    for move in "keep 6", "score yamb":
        with pytest.raises(ys.IllegalMoveError, match=r"announce|no column"):
            game.play(move)
    assert game.play("announce yamb").rolls_left == 4
    with pytest.raises(ys.PositionError, match=r"give card\.after_announcing"):
        ys.best_action(card, "666661", 3)


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        (["keep 11", "announce min"], "too late"),
        (["announce min", "announce max"], "min is announced already"),
        (["announce min", "score max in announced"], "min was announced"),
        (["keep 112356"], "throws at least one"),
        (["score ones"], "say in which column, free or announced"),
        (["score ones in sideways"], "unknown column 'sideways'"),
        (["score ones in down"], "already filled"),
        (["score fives in down"], "next box is threes"),
        (["score ones in free for 3"], "scores 2 in ones, not 3"),
        (
            ["keep 11", "score ones in announced"],
            "takes only a throw of all the dice or a box that",
        ),
    ],
)
def test_an_illegal_move_names_its_cause(moves, complaint):
    game = ys.Game(CARD).roll("112356")
    for move in moves[:-1]:
        game = game.play(move)
        game = game if game.dice else game.roll("112356")
    with pytest.raises(ys.YahtzeeError, match=complaint):
        game.play(moves[-1])


@pytest.mark.parametrize(
    "move",
    [
        "score ones in free",
        "score free ones 2",
        "Score Ones (Free) for 2",
        "score free 1",
        "score ones ↓↑",
        "score 1 in the free column",
        ys.Score("aces", "Libre"),
    ],
)
def test_a_move_is_read_as_people_write_it(move):
    assert ys.Game(CARD).roll("112356").play(move).decisions[0].action == ys.Score("ones", "free")


@pytest.mark.parametrize(
    ("card", "rolls_left", "complaint"),
    [
        (CARD, 1, r"give card.after_keep\(dice\)"),
        (CARD.after_keep("11"), 2, "this is the first roll"),
        (CARD.after_keep("11"), None, "give rolls_left"),
        (CARD.after_keep("44"), 1, "do not include the kept 44"),
        (CARD, 3, "from 0 to 2"),
    ],
)
def test_an_unclear_position_is_refused_before_any_learning(card, rolls_left, complaint, engine):
    for look_up in ys.best_action, ys.rank_actions, ys.explain:
        with pytest.raises(ys.PositionError, match=complaint):
            look_up(card, "112356", rolls_left)
    assert not engine.cache.tables


def test_a_plain_card_takes_no_column_and_no_announcement():
    for move in ys.Score("ones", "free"), ys.Announce("ones"):
        with pytest.raises(ys.IllegalMoveError):
            ys.Game().roll("11234").play(move)
        with pytest.raises(ys.PlayerError):
            ys.simulate(lambda *position, move=move: move, 1)


@pytest.mark.parametrize("source", ["yamb", "yams", "triple-yahtzee", *range(6)])
@pytest.mark.sweep
def test_games_and_matches_survive_their_records_and_undo(source):
    rules = ys.Rules.load(source) if isinstance(source, str) else random_rules(source)
    game = random_game(rules, 1)
    positions = history(game)
    assert positions[0] == ys.Game(ys.Scorecard(rules))
    for position in positions[:: len(positions) // 4]:
        assert ys.Game.parse(position.to_text()) == position
        card = position.card
        assert pickle.loads(pickle.dumps(card)) == card
        assert ys.Scorecard(rules, card.to_text()) == card.in_turn(None, None)
    match, moves = (
        ys.Match(["Ann", "Ben"], rules),
        {"Ann": [*game.decisions], "Ben": [*game.decisions]},
    )
    steps = [match]
    while not match.is_over:
        _, dice, _, action = moves[match.to_move].pop(0)
        if not match.dice:
            steps.append(match := match.roll(dice))
        steps.append(match := match.play(action))
    assert match.games == {"Ann": game, "Ben": game}
    assert history(match) == steps
    assert parse_game_or_match(match.to_text()) == match


@pytest.mark.parametrize(
    "lines",
    [
        "112356 announce min\n112356 keep 11\n111235 score min",
        "112356 announce min, keep 11\n111235 score min in announced for 8",
        "112356 announce min\nkeep 11\n111235 score announced min",
        "dice,move,points\n112356,announce min,\n112356,keep 11,\n111235,score min,8",
    ],
)
def test_a_record_may_give_an_announcement_in_several_ways(lines):
    assert ys.Game.parse(f"rules yamb\n{lines}").card.points["announced"] == {"min": 8}


def test_a_record_cannot_roll_between_an_announcement_and_its_move():
    with pytest.raises(ys.PositionError, match="line 3: after an announcement, the same dice"):
        ys.Game.parse("rules yamb\n112356 announce min\n111235 score min")


def test_missing_rolls_leave_it_open_what_was_kept():
    game = ys.Game(CARD).roll("112356").play("reroll all").roll("112356", 3)
    assert ys.Game.parse(game.play("score ones in free").to_text()).card.total == CARD.total + 2
    with pytest.raises(ys.PositionError, match="give every roll of turn 5"):
        game.play("score ones in announced")
    with pytest.raises(ys.PositionError, match=r"line 2: the column dry .* every roll of turn 1"):
        ys.Game.parse("rules yams\nroll 2: 11235 score ones in dry")
    with pytest.raises(ys.PositionError, match="every roll of turn 1"):
        ys.review(ys.Game.parse("rules yams\nroll 3: 11235 score ones in free"))


@pytest.mark.parametrize(
    "header", ["1,2,3", "I,II,III", "Column 1,Column 2,Column 3", "Single (x1),Double (x2),\xd73"]
)
def test_a_number_heads_a_column_only_where_its_place_and_its_multiplier_agree(header):
    sheet = f"Box,{header}\nOnes,1,2,3"
    assert ys.Scorecard("triple-yahtzee", sheet).total == 14
    other = ys.Rules.load("basic").replace(columns={"b": {"times": 2}, "a": {}, "c": {"times": 3}})
    if "x1" not in header:
        with pytest.raises(ys.NotationError, match="unknown column"):
            ys.Scorecard(other, sheet)


def test_a_number_or_an_arrow_never_moves_an_entry():
    card = ys.Scorecard("triple-yahtzee", "single:\nones\n3\ntwos\n6")
    assert card.points["single"] == {"ones": 3, "twos": 6}
    game = ys.Game(card).roll("22234")
    for move in "score twos \xd73", "score twos in 3":
        assert game.play(move).card.points["triple"] == {"twos": 6}
    with pytest.raises(ys.NotationError, match="three twos"):
        game.play("score three twos")
    with pytest.raises(ys.IllegalMoveError, match="next box is ones"):
        ys.Game(ys.Scorecard("yamb")).roll("111256").play("score twos ↓")


@pytest.mark.parametrize(
    ("base", "points"), [("yatzy", {"one_pair": 10}), ("generala-doble", {"double_generala": 0})]
)
def test_a_box_whose_name_starts_like_a_column_is_a_box(base, points):
    columns = {"free": {}, "free2": {"times": 3}, "double": {"times": 2}}
    rules = ys.Rules.load(base).replace(columns=columns)
    card = ys.Scorecard(rules, dict.fromkeys(columns, {"ones": 3} | points))
    assert ys.Scorecard(rules, card.to_text()) == card
    game = ys.Game(card).roll("11223").play(ys.Score("twos", "free2"))
    assert ys.Game.parse(game.to_text()) == game


@pytest.mark.parametrize("name", ["free 2", "first column", "score", "dice", "ones", "total"])
def test_a_column_may_not_take_a_name_that_would_be_misread(name):
    with pytest.raises(ys.RulesError, match="means something else"):
        ys.Rules.load("basic").replace(columns={name: {}})


def test_without_a_spread_no_section_of_a_column_makes_0():
    with pytest.raises(ys.PositionError, match="the lower total is 0, but the entries make 20"):
        ys.Scorecard("triple-yahtzee", {"single": {"chance": 20, "lower total": 0}})
