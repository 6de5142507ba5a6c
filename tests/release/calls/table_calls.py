"""The sections that read the tables which the release wrote.

A table that was solved again would give the same answers. So each kind is also read from an
altered copy, whose checksums are mended as the format prescribes: only a reader gets those answers.
"""

import hashlib
import lzma
import shutil
import zlib
from pathlib import Path

import h5py
import numpy as np
from common import FILES, advice_by_chance, explained
from fronts import printed, reply, run
from recording import advice, chances, environment, raised, summary

import yahtzee_solver as ys

# Each is named after its rules. The release stored them in the folder under the second name.
TABLES = {
    "small.h5": "house-8cfa96b6ea4eb44d.h5",
    "forced.h5": "house-0ded7bf392a78c5e.h5",
    "large.h5": "house-1f0e0c57083bb64e.h5",
    "small.bonus.h5": "house-8cfa96b6ea4eb44d.bonus.h5",
    "small.targets.h5": "house-8cfa96b6ea4eb44d.targets.h5",
    "forced.targets.h5": "house-0ded7bf392a78c5e.targets.h5",
    "forced.duel.h5": "house-0ded7bf392a78c5e.duel.h5",
    "long-targets.targets.h5": "house-385456753ee8949c.targets.h5",
    "long-duel.duel.h5": "house-1658ff934c81cafa.duel.h5",
}
IN_CHECKSUM = "rules points block_checksums up_to certain possible limit start chances"
LARGE_CARD = "ones=2, threes=9, yahtzee=30, gift b=1, gift h=1"


def _rules(name):
    return ys.Rules.load(FILES / f"{name}.toml")


def _copy(name, path):
    path = Path(path)
    path.parent.mkdir(exist_ok=True)
    packed = FILES / f"{name}.xz"
    path.write_bytes(
        lzma.decompress(packed.read_bytes()) if packed.exists() else (FILES / name).read_bytes()
    )
    return path


def _alter(path, change=lambda array: array / 2):
    with h5py.File(path, "r+") as file:
        name = "values" if "values" in file else "chances"
        file[name][...] = array = change(file[name][()])
        if name == "values":
            rows = array.reshape(-1, array.shape[-1])
            blocks = [zlib.crc32(rows[at : at + 64]) for at in range(0, len(rows), 64)]
            file["block_checksums"][...] = blocks
        parts = [file[key][()].tobytes() for key in IN_CHECKSUM.split() if key in file]
        file.attrs.modify("checksum", np.bytes_(hashlib.sha256(b"".join(parts)).hexdigest()))


def _marks(paths):
    """What changes when a file is written again, even with the same bytes."""
    return [(path.stat().st_ino, path.stat().st_mtime_ns, path.stat().st_size) for path in paths]


def _large_states():
    card = ys.Scorecard(_rules("large"), LARGE_CARD)
    return [ys.State(card.rules), card, card.after("sixes", "666")]


def _from_the_folder():
    """The release reads stored targets or a duel only in place of a long solve."""
    targets, duel = ys.State(_rules("long-targets")), ys.State(_rules("long-duel"))
    why = ys.explain(ys.State(_rules("small")), "225", first="keep 22", second="score twos")
    return {
        "forced": ys.expected_remaining(ys.State(_rules("forced"))),
        "large": [ys.expected_remaining(state) for state in _large_states()],
        "bonus": chances([why.first.upper_bonus_chance, why.second.upper_bonus_chance]),
        "targets": chances([ys.best_chance(targets, need) for need in (28120, 15100, 12090)]),
        "duel": chances(ys.win_chance(duel, duel, lead=0, exact=True).chance),
    }


def named_tables():
    def advised():
        duel = "1355 --table forced.duel.h5 --card 'ones=2' --opponent 'ones=3' --exact"
        return {
            "small": advice(reply("advise 456 --table small.h5")),
            "forced": advice(reply("advise 1125 --table forced.h5 --rolls-left 1")),
            "large": advice(reply(f"advise 666 --table large.h5 --card '{LARGE_CARD}'")),
            "targets": advice_by_chance(reply("advise 1125 --table forced.targets.h5 --need 60")),
            "some_targets": advice_by_chance(
                reply("advise 125 --table small.targets.h5 --need 30")
            ),
            "duel": advice_by_chance(reply(f"advise {duel}")),
        }

    def best_values(found):
        return {name: found[name]["actions"][0]["value"] for name in found if "some" not in name}

    paths = [_copy(name, name) for name in TABLES if not name.startswith("long")]
    before = _marks(paths)
    with environment(YAHTZEE_TABLES="store"):
        small, forced, large = (ys.Table.load(f"{n}.h5") for n in ("small", "forced", "large"))
        found = {
            "rules": [small.rules == _rules("small"), small.rules.labels, forced.rules.order],
            "look_ups": [large.expected_remaining(state) for state in _large_states()],
            "batch": large.state_values([0, 4097, 40000, 65534], [0, 3, 31, 32], [0, 0, 1, 1]),
            "values": [summary(table.values) for table in (small, forced, large)],
            "advice": advised(),
            "is_untouched": _marks(paths) == before,
        }
        small.save("again.h5")
        found["saved_again"] = np.array_equal(ys.Table.load("again.h5").values, small.values)
        found["refused"] = [
            raised(ys.Table.load, "small.bonus.h5"),
            run("advise 125 --table small.targets.h5 --need 31")[0],
            run("advise 1125 --table forced.duel.h5 --opponent '' --estimate")[0],
        ]
        for path in paths:
            _alter(path)
        empty = ys.State(large.rules)
        return found | {
            "altered": best_values(advised()),
            "altered_large": ys.Table.load("large.h5").expected_remaining(empty),
        }


def stored_tables():
    paths = [_copy(name, f"store/{stored}") for name, stored in TABLES.items()]
    before = _marks(paths)
    Path("store/mine.h5").touch()
    shutil.copy(FILES / "small.toml", ".")
    with environment(YAHTZEE_TABLES="store"):
        found = _from_the_folder() | {
            "table": summary(ys.get_table(_rules("small")).values),
            "why": explained(ys.explain(ys.State(_rules("small")), "456")),
            "is_untouched": _marks(paths) == before,
        }
        listed = reply("tables")
        printed("tables")
        removed = reply(f"tables --remove small.toml {TABLES['forced.duel.h5']}")["removed"]
        printed("tables --remove all")
        return found | {
            "folder": Path(listed["folder"]).name,
            "listed": {t["file"]: t for t in listed["tables"] if t["file"] in TABLES.values()},
            "removed": [table["file"] for table in removed],
            "left": [path.name for path in Path("store").glob("*.h5")],
        }


def altered_tables():
    for name, stored in TABLES.items():
        path = _copy(name, f"store/{stored}")
        if name == "small.bonus.h5":
            _alter(path, lambda values: values - 2.0**-25)  # an eighth off each chance
        elif name != "small.h5":
            _alter(path)
    with environment(YAHTZEE_TABLES="store"):
        return _from_the_folder()
