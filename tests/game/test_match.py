import pickle
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import yahtzee_solver as ys
from match_samples import card, history
from yahtzee_solver.game.match import parse_game_or_match

ROUND = ys.Match(["Ann", "Ben"]).roll("11346").play("keep 34").roll("23456").play("score ls")
ROUND = ROUND.roll("66612")


def test_turns_go_round_and_a_full_card_passes():
    cards = {"A": card("ones"), "B": card(), "C": card("ones", "twos", "sixes")}
    match, order = ys.Match(cards, first="B"), []
    for box in ("ones", "ones", "twos", "sixes"):
        assert (match.is_over, match.winners) == (False, ())
        order.append(match.to_move)
        match = match.roll("12366").play("keep 1266").roll("12466").play(f"score {box}")
    assert order == ["C", "A", "C", "C"]
    assert (match.is_over, match.to_move, match.winners) == (True, None, ("C",))
    assert [card.total for card in match.cards.values()] == [1, 0, 15]
    with pytest.raises(ys.PositionError, match="the match is over"):
        match.roll("12345")


def test_given_cards_go_on_with_the_round_and_may_tie():
    cards = {"A": card(sixes=12), "B": card("sixes")}
    assert ys.Match(cards).roll("66123").play("score sixes").winners == ("A", "B")
    cards = {"A": card("ones"), "B": card("ones", "twos"), "C": card("ones", "twos")}
    assert (ys.Match(cards).to_move, ys.Match(cards, first="a").to_move) == ("B", "A")


@pytest.mark.parametrize(
    "start",
    [
        ys.Match(["Ann", "Ben", "Cy"], "generala"),
        ys.Match({"A": card("ones"), "B": card("ones", "twos", fives=15)}, first="A"),
        ys.Match(["A", "B"], ys.Rules.load("generala").replace(rolls=2)),
    ],
)
def test_every_step_is_undone_and_read_back(start):
    steps = history(start, 1)
    assert [step.undo() for step in steps[1:]] == steps[:-1]
    assert [ys.Match.parse(step.to_text()) for step in steps[::5]] == steps[::5]
    assert len(set(steps)) == len(steps)
    assert pickle.loads(pickle.dumps(steps[-1])) == steps[-1]
    with pytest.raises(ys.IllegalMoveError, match="nothing to undo"):
        start.undo()
    with pytest.raises(AttributeError):
        start.players = ()


WORDS = "card first rules players end dice move roll keep score 1 11346 Zoë 李 ' | - ``` $x$ a A"
NAMES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join) | st.text()


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(NAMES, min_size=2, max_size=3), st.booleans())
@example(["dice move 1", "first dice move"], False)
@example(["Ann", "dice", "move"], False)
@example(["1", "Card Shark", "first"], True)
@example(["Ann", "\U00043880"], True)
@example(["Shark", "Card Shark"], True)
def test_a_name_is_read_back_or_refused(tmp_path_factory, names, has_cards):
    start = card("ones", "twos") if has_cards else ys.Scorecard("generala")
    match = None
    with suppress(ys.NotationError):
        match = ys.Match(dict.fromkeys(names, start), first=names[-1])
    if match:
        path = tmp_path_factory.getbasetemp() / "names.txt"
        for step in history(match, 2)[:12]:
            step.save(path)
            assert ys.Match.load(path) == step


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("AB",), "expected a list of names"),
        (({"A", "B"},), "expected a list of names"),
        ((["A"],), "1 player, expected 2 to 8"),
        ((list("ABCDEFGHI"),), "9 players"),
        ((["Ann", "ann"],), "two players are called"),
        ((["A", 2],), "found 2, expected a player's name"),
        ((["A", "No #1"],), "has '#' in it"),
        ((["A", "\x1b[2J"],), r"has '\\x1b' in it"),
        ((["A", " B"],), "single spaces"),
        (({"A": card(), "B": ys.State("generala")},), "'B' needs a Scorecard"),
        (({"A": card(), "B": ys.Scorecard()},), "card of 'B' is under basic"),
        (({"A": card(), "B": card()}, "yatzy"), "the match is under yatzy"),
    ],
)
def test_bad_players(arguments, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.Match(*arguments)


@pytest.mark.parametrize(
    "text",
    [
        "players Ann, Ben\n11346 keep 34\n23456 score ls\n66612",
        "Players: Ann; Ben\nrules basic\nANN 11346 keep 34\nann,23456,score ls\nBen:66612 # hm",
        "Friday\nplayers,Ann,Ben\ndice,player,move\n11346,Ann,keep 34\n23456,,score ls\n66612,Ben,",
        "player,dice,move\nAnn,11346,keep 34\nANN,23456,score ls\nBen,66612,",
        "rules basic\n|Turn|Name|Dice|Move|\n|--|--|--|--|\n|1|Ann|11346|keep 34|\n"
        "|1||23456|score ls|\n|1|Ben|66612||",
    ],
)
def test_a_record_as_people_write_it(text):
    assert ys.Match.parse(text) == ROUND


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11346 keep 34", "needs a line such as 'players"),
        ("players Ann Ben", "line 1: .* names with commas"),
        ("players A, B\nB: 11346 keep 34", "line 2: it is the turn of 'A', not 'B'"),
        ("players A, B\nwho,dice,move\nB,11346,keep 34", "line 3: it is the turn of 'A'"),
        ("players A, B\nC: 11346 keep 34", "line 2: found 'C', expected the player 'A' or 'B'"),
        ("who,dice,move\nA,11346,keep 34\nB,23456,score ls", "line 3: it is the turn of 'A'"),
        ("who,dice,move\nA,12345,score ls\nB=,12345,", "line 1: the name 'B=' has"),
        ("players A, B\nA:", "line 2: expected dice and a move after 'A'"),
        ("players A, B\ncard ones=3", "line 2: expected whose card"),
        ("players A, B\ncard C: ones=3", "line 2: found 'C', expected the player"),
        ("players A, B\ncard B: ones=7", "line 2: ones cannot hold 7"),
        ("players A, B\ncard B: ones=3\ncard B: twos=2", "line 3: .* second card"),
        ("players A, B\n12345 keep 1\nfirst B", "line 3: .* before the first roll"),
        ("players A, B\nplayers C, D", "line 2: .* one players line"),
    ],
)
def test_bad_records(text, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.Match.parse(text)


def test_a_match_is_not_taken_for_one_game():
    with pytest.raises(ys.NotationError, match="line 2: found the players of a match"):
        ys.Game.parse(ROUND.to_text())
    table = "player,dice,move\nAnn,66645,score sixes\nBen,12345,score large straight"
    cards = parse_game_or_match(table).cards
    assert {name: card.total for name, card in cards.items()} == {"Ann": 18, "Ben": 40}
    assert parse_game_or_match(table.replace("Ben", "Ann")).card.total == 58


@pytest.mark.parametrize("players", ["", "players Ann, Ben\n"])
def test_rules_may_be_given_for_a_record_that_names_none(players):
    yatzy, record = ys.Rules.load("yatzy"), f"{players}66645 score pair"
    assert parse_game_or_match(record, yatzy) == parse_game_or_match(
        f"rules yatzy\n{record}", yatzy
    )
    with pytest.raises(ys.RulesError, match=r"is under basic.*the rules given are yatzy"):
        parse_game_or_match(f"rules basic\n{record}", yatzy)
