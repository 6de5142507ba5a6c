import pytest
from hypothesis import given
from hypothesis import strategies as st

import twin
import yahtzee_solver as ys
from samples import EVERY_KIND

PLAIN = """rules official
card ones=3, yahtzee=50, chance=25, extra yahtzees=1
11346 keep 34
23445 keep 2345
23456 score large straight
12456 reroll all
"""


@st.composite
def games(draw):
    rules = draw(st.sampled_from(list(EVERY_KIND.values())))
    random = draw(st.randoms(use_true_random=False))
    game = ys.Game(ys.Scorecard(rules, random.choice(["", "twos=4, yahtzee=0"])))
    while not game.is_over and random.random() < 0.98:
        kept = game.kept or ()
        faces = random.choice([range(1, 7), kept or [3]])
        game = game.roll([*random.choices(faces, k=5 - len(kept)), *kept])
        if random.random() < 0.02:
            break
        moves = [ys.Score(box) for box in game.card.options(game.dice)]
        moves += map(ys.Keep, twin.keeps(tuple(sorted(game.dice))) * bool(game.rolls_left))
        game = game.play(random.choice(moves))
    return game


@given(games())
@pytest.mark.slow
def test_any_game_survives_its_record_and_adds_up(game):
    assert ys.Game.parse(game.to_text()) == ys.Game.parse(game.to_text().upper()) == game
    found = ys.review(game)
    assert found.optimum == ys.expected_final(game.start)
    outcome = found.score if game.is_over else found.expected_final
    assert found.optimum + found.luck - found.loss == pytest.approx(outcome, abs=1e-6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", " # a note ✓\r\n\r\n"),
        PLAIN.replace(" ", "\t"),
        f"dice,move\n{PLAIN}",
        PLAIN.replace("11346", '"Dice";"Move"\n11346').replace("large straight", "Große Straße"),
        "Rules: Official\nCard: Aces 3; Yahtzee 50; Chance 25; Yahtzee Bonus 100\n"
        "1 1 3 4 6 Hold 3-4\n[2, 3, 4, 4, 5] reroll 4\n⚁⚂⚃⚄⚅: SCORE Lg. Straight for 40\n"
        "12456 keep -",
        "rules,official,,\ncard,ones,3,yahtzee,50,chance,25,yahtzee bonuses,1\n,,,\n"
        "1,1,3,4,6,keep,3,4\n"
        '"23445","keep","2345"\n23456;score;large straight;\n12456,keep,none',
    ],
)
def test_records_as_people_type_them(tmp_path, text, encoding):
    (tmp_path / "game.txt").write_bytes(text.encode(encoding))
    assert ys.Game.load(tmp_path / "game.txt").to_text() == PLAIN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11346 keep 34\n\n12356 keep 1", "line 3: the dice 12356 do not include the 34"),
        ("11346 keep 1\n11346 keep 1\n11346 keep 1", "line 3: cannot keep 1: no roll is left"),
        ("12345 score ls\n23456 score ls", "line 2: large straight is already filled"),
        ("12345 score ls 30", "line 1: 12345 scores 40 in large straight, not 30"),
        ("12345 keep 66", "line 1: cannot keep 6 6"),
        ("12345 reroll 6", "line 1: cannot reroll 6"),
        ("12345 kep 1", "line 1: found 'kep 1', expected a move"),
        ("12345 score chanse", "line 1: .*did you mean chance"),
        ("1234 keep 1", "line 1: found 4 dice"),
        ("12345\n12345 keep 1", "line 2: .*still await"),
        ("My game", "line 1: found 'My game', expected dice and a move"),
        ("12345 keep 1\nrules yatzy", "line 2: .*comes first"),
        ("12345 keep 1\ncard ones=1", "line 2: .*before the first roll"),
        ("card fives=12", "line 1: fives cannot hold 12"),
        ("rules data/generous.toml", "line 1: unknown rules.*written out in full"),
        ("rules\nrolls = 2", "line 1: .*'end'"),
        ("\nrules\n\nrolls = 2\njoker = free\nend", "^line 5: not valid TOML"),
        ("rules\nrolls=4\n\nbar=3\nupper_bonus=1\nend", "^line 4: unknown key"),
        ("12345 keep # 34", "line 1: .*expected only dice after it"),
        ("12345 keep ?", r"line 1: found '\?'"),
        ("dice,move\n#REF!,keep 34\n12345,score ls", "line 2: found the spreadsheet error"),
        ("12345,keep 1\ndice,move", "line 2: found 'dice,move'"),
        ("# nothing", "empty"),
        pytest.param("#" * 300_000, "256 KiB", id="long"),
    ],
)
def test_bad_records_name_the_line(text, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.Game.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nFriday\n\nMove;Dice;Notes\nkeep 34;11346.0;why not\n;23445;",
        ',turn,dice,move\n0,1,"1,1,3,4,6","keep 3,4"\n1,1,23445,',
        "```\n| Roll | Action |\n|---|---|\n| 11346 | keep 34 |\n| 23445 | |\n```",
        "dice,move\n1,1,3,4,6,keep,3,4\n# and then\n23445",
    ],
)
def test_records_from_a_spreadsheet(text):
    assert ys.Game.parse(text) == ys.Game.parse("11346 keep 34\n23445")


def test_saving_undoing_and_the_end_of_a_game(tmp_path):
    game = ys.Game.parse(PLAIN)
    game.save(tmp_path / "game.txt")
    assert ys.Game.load(tmp_path / "game.txt") == game == game.undo().play(ys.Keep(()))
    assert game.roll("12345").undo() == game
    last = ys.Game(ys.Scorecard("basic", dict.fromkeys(ys.State().open[:-1], 0)))
    with pytest.raises(ys.PositionError, match="game is over"):
        last.roll("12345").play("score chance").roll("12345")


@pytest.mark.parametrize(
    "text",
    [
        "ones=5, 3 of a kind=20, yahtzee=50, fh=0, yahtzee bonus=100",
        "Aces: 5 three of a kind: 20 Yahtzee: 50 full house: 0 extra yahtzees: 1",
        "1s 5\n3k 20\nyahtzee 50\nfull house x\nyahtzee bonuses 1\nbonus 0\ntotal 175\n",
    ],
)
def test_cards_as_written(text):
    points = {"ones": 5, "3k": 20, "yahtzee": 50, "full house": 0}
    assert ys.Scorecard("official", text) == ys.Scorecard("official", points, extra_yahtzees=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1", "found '1' on the card"),
        ("ones=three", "found 'ones=three'"),
        ("ones=2.5", "found 'ones=2.5'"),
        ("yahtzee=50, ones=5, yahtzee bonus=x", "expected a number"),
        ("ones=-1", "ones cannot hold -1"),
        ("ones=1, aces=2", "ones is on the card twice"),
        ("yahtzee=50, ones=5, yahtzee bonus=150", "a multiple of 100"),
        ("ones=5, bonus=35", "upper bonus is 35, but the entries make 0"),
    ],
)
def test_bad_cards(text, cause):
    with pytest.raises(ys.YahtzeeError, match=cause):
        ys.Scorecard("official", text)
