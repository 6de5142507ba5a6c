"""The sections that use the command."""

import shutil
from pathlib import Path

import own_players
import solver_calls
from common import CARDS, FILES, PRESETS, SHEET, advice_by_chance, habits, review_by_chance, without
from fronts import printed, reply, run
from recording import advice, environment, short_review, summary

import yahtzee_solver as ys

ANN = f"--rules official --card '{CARDS['Ann']}'"
LATE = "23446 --open 'large straight, chance'"
TO_WIN = {
    "lead": f"{LATE} --opponent 'yahtzee, chance' --lead -12",
    "leads": f"{LATE} --opponent 'yahtzee, chance' --opponent fh,4k --lead -12 --lead 3",
    "exact": f"22336 {ANN} --opponent '{CARDS['Ben']}' --exact --why",
    "estimate": f"22336 {ANN} --opponent '{CARDS['Ben']}' --estimate --compare 'keep 2233'",
    "three": f"22336 --rolls-left 1 {ANN} --opponent '{CARDS['Ben']}' '{CARDS['Cy']}'",
    "sheet": "11666 --rules generala --sheet sheet.csv",
    "player": "11666 --rules generala --sheet sheet.csv --player Cy --estimate",
    "early_estimate": "125 --rules small.toml --opponent '' --estimate",
    "early_exact": "1125 --rules forced.toml --opponent '' --exact",
    "compare_for_target": f"22336 {ANN} --target 215 --compare 'keep 2233'",
}
BAD_INPUT = [
    f"advise {LATE} --opponent 'yahtzee, chance'",
    f"advise {LATE} --opponent 'yahtzee, chance' --lead 1 --need 20",
    "advise 11666 --rules generala --sheet sheet.csv --player Dee",
    "advise 11666 --card-file missing.txt",
    "export log.txt",
    "review match.txt --target 200",
    "tables --remove nothing.h5",
    "versus optimal",
]


def advise():
    shutil.copytree(solver_calls.FILES, ".", dirs_exist_ok=True)
    late = "--rules official --open fives,4k,yahtzee,chance --upper 51"
    card = f"--rules official --card '{solver_calls.LATE_CARD}'"
    Path("record.txt").write_text(solver_calls.RECORD)
    Path("small.toml").write_text(solver_calls.small_rules().to_toml())
    averages = [
        "11666",
        "4 4 4 5 5 --rolls-left 1 --single-turn",
        f"11456 --rolls-left 0 {late} --all",
        "66666 --rules official --filled yahtzee sixes --upper 18 --yahtzee-box 50",
        f"22336 {card} --why",
        f"11456 {late} --compare 'score chance'",
        f"11456 {late} --compare 'keep 11' --compare 'reroll all'",
        "13355 --rules house-rules.toml",
        "12346 --table table.h5",
    ]
    chances = [
        "25566 --open 'large straight, chance' --need 47",
        "25566 --open 'large straight, chance' --target 250 --total 203",
        f"22336 {card} --target 380 --why",
        "11123 --table targets.h5 --open ls,yahtzee,4k --need 7 --rolls-left 1",
        "11123 --table targets.h5 --open ls,full_house --need 6 --rolls-left 0",
    ]
    stats = reply(f"stats {card} --targets 400 --plot plot.svg")
    stats["best_chances"] = [len(stats["best_chances"]), *stats["best_chances"][280::20]]
    likely = reply("stats --open chance --targets")["best_chances"]
    found = {
        "averages": [advice(reply(f"advise {line}"), moves=2) for line in averages],
        "chances": [advice(reply(f"advise {line}"), for_target=True) for line in chances],
        "for_people": [run(f"advise {line}")[0] for line in averages + chances],
    }
    with environment(YAHTZEE_TABLES="store"):
        printed("build --rules small.toml --output built.h5 --threads 1")
        printed("build --rules small.toml")
        printed("build --rules small.toml --targets 12")
    return found | {
        "stats": stats,
        "likely_targets": {"best_chances": [len(likely), *likely[::7]]},
        "review": short_review(reply("review record.txt")),
        "built": summary(ys.Table.load("built.h5").values),
        "stored": sorted(path.name for path in Path("store").glob("*.h5")),
    }


def _grade(line):
    found = reply(f"grade {line}")
    [player] = found["players"]
    short = without(player, "simulation") | {"habits": habits(player["habits"], player["loss"])}
    return found | {"players": [short]}


def commands():
    shutil.copytree(FILES, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.h5*"))
    shutil.copy(own_players.__file__, "mine.py")
    Path("sheet.csv").write_text(SHEET)
    Path("card.txt").write_text(CARDS["Ann"].replace(", ", "\n").replace("4k=0", "4k x"))
    Path("printed.toml").write_text(printed("rules patterns.toml"), encoding="utf-8")
    ys.Match.load("match.txt").games["Ann"].save("game.txt")
    from_file = "--rules official --card-file card.txt"
    with environment(YAHTZEE_TABLES="store"):
        printed("build --rules forced.toml --duel")
        printed("build --rules forced.toml --duel --output duel.h5 --threads 1")
    for_people = [
        *(f"advise {TO_WIN[name]}" for name in ("exact", "sheet")),
        "review game.txt --target 215",
        "review match.txt --plot match.svg",
        "versus greedy optimal --games 4 --rules small.toml",
        f"grade greedy --games 4 {ANN} --mistakes 0",
        *(f"{name} --help" for name in ("export", "tables", "versus")),
    ]
    return {
        **{name: advice_by_chance(reply(f"advise {line}")) for name, line in TO_WIN.items()},
        "card_file": advice(reply(f"advise 22336 {from_file}"), moves=1),
        "stats": reply(f"stats {from_file}")["mean"],
        "review": review_by_chance(reply("review match.txt")),
        "other_reviews": [
            without(review_by_chance(reply(f"review {line}")), "rolls")
            for line in ("match.txt --exact", "match.txt --estimate", "match-of-3.txt --estimate")
        ],
        "review_for_target": review_by_chance(reply("review game.txt --target 215")),
        "grade": _grade(f"'mine.py:high_dice(low=4)' --games 12 {ANN} --mistakes 2"),
        "other_starts": [
            without(_grade(f"greedy --games 5 {line}"), "players")
            for line in (
                from_file,
                "--rules official --open sixes,chance --upper 45 --yahtzee-box 50",
                "--rules generala --filled ones,poker",
            )
        ],
        "versus": [
            reply("versus optimal greedy --rules forced.toml --games 100"),
            reply(
                "versus to-win-exact to-win --rules forced.toml --games 50 --seed 4 --first-game 7"
                " --workers 1"
            ),
        ],
        "stored": [path.name for path in Path("store").glob("*.duel.h5")],
        "built": advice_by_chance(reply("advise 1125 --table duel.h5 --opponent ''")),
        "unlisted_presets": [name for name in PRESETS if name not in printed("rules").split()],
        "rules_load_back": ys.Rules.load("printed.toml") == ys.Rules.load("patterns.toml"),
        "for_people": [run(line)[0] for line in for_people],
        "plot": "<svg" in Path("match.svg").read_text("utf-8"),
        "bad_input": [[status, output] for status, output, _ in map(run, BAD_INPUT)],
    }
