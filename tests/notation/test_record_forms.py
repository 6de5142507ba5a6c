"""A record gives the right game or an error."""

import csv
import io
import json
import random
from contextlib import suppress

import pytest

import yahtzee_solver as ys
from yahtzee_solver.game.match import parse_game_or_match
from yahtzee_solver.web.scorepad import Scorepad

SIXES = "66612,score sixes"


def test_a_third_roll_is_no_mistake():
    game = ys.Game.parse(f"turn,roll,dice,move\n1,3,{SIXES}")
    found = ys.review(game)
    assert (game.decisions[0].rolls_left, found.loss, found.score) == (0, 0, 18)
    assert found.optimum + found.luck == pytest.approx(ys.expected_final(game.card))
    assert game.undo().undo() == ys.Game()


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (f"Turn,Roll #,Dice,Move\n1,3,{SIXES}", "roll 3: 66612 score sixes"),
        (f"rolls left,dice,move\n1,{SIXES}", "roll 2: 66612 score sixes"),
        ("Roll #,Roll,Move\n1st,11346,keep 34\n3rd,66612,", "11346 keep 34\nroll 3: 66612"),
        (f"#,Dice,Move\n1,11346,keep []\n2,{SIXES}", "11346 reroll all\n66612 score sixes"),
        (f'dice,move,notes\n11346,keep 6,"#1,\n666 next"\n{SIXES}', f"11346 keep 6\n{SIXES}"),
        (f"dice,move,points,total\n11346,keep 6,-,0\n{SIXES},18,18", f"11346 keep 6\n{SIXES}"),
        (f"card ones=3\nturn,dice,move\n2,{SIXES}", f"card ones=3\n{SIXES}"),
        (f"rules,dice,move\nyatzy,{SIXES}", f"rules yatzy\n{SIXES}"),
        (f"game,dice,move\nYatzy,{SIXES}", f"rules yatzy\n{SIXES}"),
        (f"Yatzy\nDice,Move\n{SIXES}", f"rules yatzy\n{SIXES}"),
        (f"Yatzy\n{SIXES}", f"rules yatzy\n{SIXES}"),
        ("Yatzy\nrules forced-yatzy\n11346", "rules forced-yatzy\n11346"),
        ("Maxi Yatzy game 2\nDice,Move\n123456,", "rules maxi-yatzy\n123456"),
        (f"Yahtzee score sheet\n2024-05-01\nFirst game\nDice,Move\n{SIXES}", SIXES),
        (f"# dice, move, luck\n{SIXES} - 18", SIXES),
    ],
)
def test_columns_and_titles_are_used(text, clean):
    assert ys.Game.parse(text) == ys.Game.parse(clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Ones,3\nSixes,24\nDice,Move\n{SIXES}", "line 1: found 'Ones,3' above the rolls"),
        (f"dice,move,points\n{SIXES},24", "line 2: found '24' for the points.* 18"),
        (f"turn,dice,move\n7,{SIXES}", "found '7' for the turn"),
        (f"turn,dice,move\nAnn,{SIXES}", "expected a number"),
        (f"#,dice,move\n3,{SIXES}", "for the row's number"),
        (f"roll,dice,move\n4,{SIXES}", "the roll's number is 4"),
        (f"roll,dice,move\n2,11346,keep 6\n2,{SIXES}", "line 3: the roll's number is 2"),
        (f"roll,dice,move\n3,12345,score ls\n,{SIXES}", "line 3: .* which roll"),
        (f"roll,rolls left,dice,move\n3,2,{SIXES}", "for the rolls left"),
        (f"rules bonus-roll\nrolls left,dice,move\n0,{SIXES}", "may include spare ones"),
        (f"rules bonus-roll\nroll 4: {SIXES}", "the roll's number is 4"),
        (f"game,dice,move\n1,12345,score ls\n2,{SIXES}", "the games '1' and '2'"),
        (f"rules basic\nrules,dice,move\nyatzy,{SIXES}", "line 3: the row is under yatzy"),
        (f"Yatzy\nrules official\n{SIXES}", "line 1: 'Yatzy' names another game"),
        (f"Yahtzee\nrules yatzy\n{SIXES}", "names another game"),
        (f"Triple Yahtzee\ndice,move\n{SIXES}", "say in which column"),
        (f"Triple Yahtzee\nrules official\n{SIXES}", "names another game"),
        (f"Yatzy with saved rolls\ndice,move\n{SIXES}", "may name the rules"),
        (f"Player: Ann\nplayer,dice,move\nBen,{SIXES}", "'Ben''s and 'Ann''s"),
        (f"seat,dice,move\nA,{SIXES}", "what 'A' under 'seat' says"),
        (f"dice,move,move\n{SIXES},keep 6", "under 'move'"),
        (f"turn,dice,move\n1,{SIXES},3", "4 cells under 3 headings"),
        (f'dice,move,notes\n11346,keep 6,"oh\n{SIXES},', "line 2: a quotation mark"),
        ("Roll #3 66612 score sixes\n12345 score ls", "line 1: found 'Roll'"),
        *((f"66612 score sixes {sign}18", "no sign") for sign in ("<", "!= ", "~")),
        ("66612 score sixes -18", "scores 18 in sixes, not -18"),
        *((f"66612 keep {dice}", "no sign") for dice in ("-all", "!none", "66 -1", "> 2")),
        ("66612 keep 66 (2)", "only dice"),
        ("66612 keep not 1", "in the dice"),
        ("23455 keep 2-5", "may mean 25 or 2345"),
        ("6 6 6 1 -2 keep 6", "'-'"),
    ],
)
def test_what_could_change_the_answer_is_refused(text, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.Game.parse(text)


def test_missing_rolls_are_used_up():
    served = "rules generala\n{}12345 score escalera"
    assert [ys.Game.parse(served.format(n)).card.total for n in ("", "roll 2: ")] == [25, 20]
    saver = ys.Game(ys.Scorecard(ys.Rules.load("yatzy").replace(save_rolls=True)))
    assert [saver.roll("66612", n).play("score sixes").card.spare for n in (1, 3)] == [2, 0]
    spent = ys.Game.parse("rules bonus-roll\nroll 3: 11346 keep 6\nroll 4: 66612")
    assert (spent.roll_number, spent.card.spare) == (4, 0)


def test_the_page_keeps_missing_rolls_and_the_name():
    pad = Scorepad.parse(f"player,roll,dice,move\nAnn,3,{SIXES}\nBen,2,11346,")
    assert pad.renamed(["A", "B"]).to_text().endswith("score sixes\nB: roll 2: 11346\n")
    assert pad.corrected([ys.Scorecard()] * 2, 1).game.roll_number == 2
    assert Scorepad.parse(f"player,dice,move\nBen,{SIXES}").names == ["Ben"]


def test_bens_game_never_counts_as_anns(tmp_path, command, refusal):
    ann, ben, saved = (str(tmp_path / name) for name in ("ann.txt", "ben.csv", "saved.txt"))
    (tmp_path / "ann.txt").write_text(f"Player: Ann\n{SIXES}")
    (tmp_path / "ben.csv").write_text(f"player,dice,move\nBen,{SIXES}\nBen,12345,score ls")
    ys.Game.load(ben).undo().play("score chance").save(saved)
    found = json.loads(command("review", ann, ben, saved, "--player", "ann", "--json"))
    assert [game["decisions"] for game in found["reviews"][0]["games"]] == [1]
    assert "'Ben'" in refusal("review", saved, "--player", "Ann")
    assert "no --player" in refusal("review", ann, ben)


def played_with_rows(chance):
    """Play a little of a game or a match, leaving some rolls out."""
    rules = chance.choice(["official", "generala", "yatzy", "bonus-roll"])
    names = chance.choice([["Ann"], ["Ann", "Ben"]])
    played, rows = ys.Match(names, rules) if names[1:] else ys.Game(ys.Scorecard(rules)), []
    for row in range(chance.randint(3, 7)):
        name = played.to_move if names[1:] else "Ann"
        game, kept = played.games[name] if names[1:] else played, played.kept or ()
        dice = "".join(map(str, [*kept, *chance.choices(range(1, 7), k=5 - len(kept))]))
        number = game.roll_number + chance.randint(0, game.rolls_left) * chance.randint(0, 1)
        game = game.roll(dice, number)
        box, points = chance.choice(list(game.card.options(dice, game.rolls_left).items()))
        move = f"score {box}"
        if (game.rolls_left or game.card.spare) and chance.random() < 0.5:
            move, points = f"keep {dice[: chance.randint(0, 3)] or '[]'}", ""
        played = played.roll(dice, number).play(move)
        rows.append(
            {"#": row + 1, "Turn": len(game.card.filled) + 1, "Roll #": number, "Dice": dice}
            | {"Rolls left": game.rolls_left, "Move": move, "Points": points, "Rules": rules}
            | {"Player": name, "Game": 1, "Notes": chance.choice(["", "a,\nb", '#2 "keep 6"'])}
        )
    heads = chance.sample(list(rows[0]), len(rows[0]))
    return played, [heads, *([str(row[head]) for head in heads] for row in rows)]


def damaged(table, chance):
    """Damage that leaves the true game the only one that fits the other cells."""
    table = [list(row) for row in table]
    at, column = chance.randrange(1, len(table) - 1), chance.randrange(len(table[0]))
    head, cell = table[0][column], table[at][column]
    match chance.randrange(8):
        case 0:
            del table[at]
        case 1:
            table.insert(at, table[at])
        case 2:
            table[at], table[at + 1] = table[at + 1], table[at]
        case 3:
            table[0][column] = chance.choice(["", "Extra", f"not {head}", head.upper()])
        case 4:
            table[at][column] = chance.choice(["", "#REF!", f"not {cell}", f"<{cell}", f"{cell}9"])
        case 5:
            table.insert(0, chance.choice([["Ones", "3"], ["Friday"], ["Yacht"], ["score ones"]]))
        case 6:
            table[at].insert(column, chance.choice(["", "2"]))
        case 7:
            del table[at][column]
    return table


def as_text(table, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(table)
    return text.getvalue()


@pytest.mark.parametrize("seed", range(40))
def test_a_damaged_record_is_the_right_game_or_an_error(seed):
    chance = random.Random(seed)
    played, table = played_with_rows(chance)
    if isinstance(played, ys.Match) and not played.games["Ben"].decisions:
        played = played.games["Ann"]
    delimiter = chance.choice(",;\t|")
    assert parse_game_or_match(as_text(table, delimiter)) == played
    assert parse_game_or_match(played.to_text()) == played
    for _ in range(20):
        text = as_text(damaged(table, chance), delimiter)
        with suppress(ys.YahtzeeError):
            assert parse_game_or_match(text) == played, text
