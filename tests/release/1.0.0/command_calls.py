"""The section that uses the command."""

import shutil
from pathlib import Path

import own_players
import recording
from fronts import printed, reply, run
from python_calls import FILES, LATE_CARD, PRESETS, RECORD, small_rules
from recording import advice, environment, summary

import yahtzee_solver as ys

LATE = "--rules official --open fives,4k,yahtzee,chance --upper 51"
CARD = f"--rules official --card '{LATE_CARD}'"


def advise():
    shutil.copytree(FILES, ".", dirs_exist_ok=True)
    averages = [
        "11666",
        "4 4 4 5 5 --rolls-left 1 --single-turn",
        f"11456 --rolls-left 0 {LATE} --all",
        "66666 --rules official --filled yahtzee sixes --upper 18 --yahtzee-box 50",
        f"22336 {CARD} --why",
        f"11456 {LATE} --compare 'score chance'",
        f"11456 {LATE} --compare 'keep 11' --compare 'reroll all'",
        "13355 --rules house-rules.toml",
        "12346 --table table.h5",
    ]
    chances = [
        "25566 --open 'large straight, chance' --need 47",
        "25566 --open 'large straight, chance' --target 250 --total 203",
        f"22336 {CARD} --target 380 --why",
        "11123 --table targets.h5 --open ls,yahtzee,4k --need 7 --rolls-left 1",
        "11123 --table targets.h5 --open ls,full_house --need 6 --rolls-left 0",
    ]
    return {
        "averages": [advice(reply(f"advise {line}"), moves=2) for line in averages],
        "chances": [advice(reply(f"advise {line}"), for_target=True) for line in chances],
        "for_people": [run(f"advise {line}")[0] for line in averages + chances],
    }


def other_commands():
    shutil.copytree(FILES, ".", dirs_exist_ok=True)
    shutil.copy(own_players.__file__, "mine.py")
    Path("record.txt").write_text(RECORD)
    Path("small.toml").write_text(small_rules().to_toml())
    Path("printed.toml").write_text(printed("rules house-rules.toml"), encoding="utf-8")
    graded = reply(
        "grade greedy mine.py:high_dice --games 20 --seed 3 --first-game 5 --rules official"
        " --workers 1 --report report.html"
    )
    first, second = graded["players"]
    graded["players"] = [
        first | {"mistakes": first["mistakes"][:2]},
        {key: second[key] for key in ("mean", "stderr")},
    ]
    stats = reply(f"stats {CARD} --targets 400 --plot plot.svg")
    stats["best_chances"] = [len(stats["best_chances"]), *stats["best_chances"][280::20]]
    likely = reply("stats --open chance --targets")["best_chances"]
    filled = "--filled 1s,2s,3s,4s,5s,3k,4k,fh,ss,ls,yahtzee --upper 45 --yahtzee-box 50"
    greedy = reply(f"stats --rules official {filled} --player greedy --workers 1")
    with environment(YAHTZEE_TABLES="store"):
        printed("build --rules small.toml --output built.h5 --threads 1")
        printed("build --rules small.toml")
        printed("build --rules small.toml --targets 12")
    helps = [
        f"{name} --help"
        for name in ["advise", "build", "grade", "review", "rules", "serve", "stats"]
    ]
    bad_input = [
        "dance",
        "advise",
        "advise 12347",
        "advise 12345 --filled fives --upper 12",
        "advise 12345 --table missing.h5",
        "advise 12345 --table targets.h5 --need 200",
        "build --rules missing.toml",
        "grade mine.py:illegal",
        "review missing.txt",
        "rules missing.toml",
        "serve --port 65536",
        "stats --player random",
    ]
    return {
        "grade": graded,
        "grade_defaults": {k: v for k, v in reply("grade optimal").items() if k != "players"},
        "stats": stats,
        "likely_targets": {"best_chances": [len(likely), *likely[::7]]},
        "stats_of_player": {key: greedy[key] for key in ("rules", "player", "mean", "pmf")},
        "review": recording.short_review(reply("review record.txt")),
        "pictures": [
            "<html" in Path("report.html").read_text("utf-8"),
            "<svg" in Path("plot.svg").read_text("utf-8"),
        ],
        "built": summary(ys.Table.load("built.h5").values),
        "stored": sorted(path.name for path in Path("store").glob("*.h5")),
        "unlisted_presets": [name for name in PRESETS if name not in printed("rules").split()],
        "rules_load_back": ys.Rules.load("printed.toml") == ys.Rules.load("house-rules.toml"),
        "version": printed("--version") == f"yahtzee-solver {ys.__version__}\n",
        "for_people": [
            run(line)[0]
            for line in ("", "review game.txt", "grade greedy --games 3", f"stats {LATE}", *helps)
        ],
        "bad_input": [[status, output] for status, output, _ in map(run, bad_input)],
        "lines_of_complaint": run("advise 12347")[2].count("\n"),
        "interrupted": run("grade mine.py:interrupted")[0],
    }
