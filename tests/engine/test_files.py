import hashlib
import json
import os
import random
import signal
import subprocess
import sys

import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from samples import HOUSE_RULES
from yahtzee_solver.engine.files.deferred import DeferredWrites

SMALL = ys.Rules.load("yacht").replace(upper_threshold=1)


@pytest.fixture(scope="module")
def table():
    return ys.solve(SMALL)


@pytest.fixture
def path(table, tmp_path):
    table.save(tmp_path / "table.h5")
    return tmp_path / "table.h5"


def edit(path):
    return h5py.File(path, "r+", libver=("v110", "v110"))


def test_a_table_and_its_rules_come_back_whole(tmp_path):
    table = ys.solve(HOUSE_RULES["own box"])
    table.save(tmp_path / "new folder" / "ü.h5")
    loaded = ys.Table.load(tmp_path / "new folder" / "ü.h5")
    assert loaded.rules == table.rules
    assert np.array_equal(loaded.values, table.values)


def test_plain_h5py_reads_the_documented_layout(path, table):
    with h5py.File(path) as file:
        text, points, values = file["rules"][()], file["points"][()], file["values"][()]
        checksum = hashlib.sha256(text + points.tobytes() + values.tobytes()).hexdigest()
        assert dict(file.attrs) == {
            "format": b"yahtzee-solver table",
            "format_version": 1,
            "checksum": checksum.encode(),
        }
        assert file["values"].attrs["axes"] == b"yahtzee_50, filled, upper"
    assert json.loads(text)["settings"]["upper_threshold"] == 1
    assert np.array_equal(values, table.values)


@pytest.mark.slow
def test_a_flipped_bit_is_caught_or_harmless(path, table):
    whole = path.read_bytes()
    rng = random.Random(0)
    start = whole.index(table.values.tobytes())
    metadata = [*range(start), *range(start + table.values.nbytes, len(whole))]
    caught = 0
    for position in [*range(48), *rng.sample(metadata, 700), *rng.sample(range(len(whole)), 50)]:
        damaged = bytearray(whole)
        damaged[position] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        try:
            loaded = ys.Table.load(path)
        except ys.TableError:
            caught += 1
        else:  # padding
            assert (loaded.rules, loaded.values.tobytes()) == (SMALL, table.values.tobytes())
    assert caught > 600


@pytest.mark.parametrize("length", [0, 5, 100, 3000, -1])
def test_a_truncated_file(path, length):
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ys.TableError, match="truncated"):
        ys.Table.load(path)


@pytest.mark.parametrize("libver", ["earliest", "v110"])
def test_a_foreign_file(tmp_path, libver):
    with h5py.File(tmp_path / "other.h5", "w", libver=libver) as file:
        file["values"] = [1.0]
        file.attrs["format"] = "something else"
    with pytest.raises(ys.TableError, match="not a yahtzee-solver table"):
        ys.Table.load(tmp_path / "other.h5")


@pytest.mark.parametrize(
    ("replace", "cause"),
    [
        (lambda f: f.create_dataset("values", (10**6, 10**6), "f8", chunks=(9, 9)), "has shape"),
        (lambda f: f.create_dataset("values", (1, 4096, 2), "f4"), "holds float32"),
        (lambda f: f.create_dataset("values", (1, 4096, 2), "f8"), "checksum"),
        (lambda f: f.create_dataset("values", (1, 4096, 2), "f8", external="x"), "not an array"),
        (lambda f: f.__setitem__("values", h5py.ExternalLink("other.h5", "values")), "link"),
        (lambda f: f.create_group("values"), "not an array"),
    ],
)
def test_a_doctored_file(path, replace, cause):
    with edit(path) as file:
        del file["values"]
        replace(file)
    with pytest.raises(ys.TableError, match=cause):
        ys.Table.load(path)


def test_a_newer_file(path):
    with edit(path) as file:
        file.attrs["format_version"] = 6
    with pytest.raises(ys.TableError, match=r"version is 6.*upgrade"):
        ys.Table.load(path)


@pytest.mark.posix
def test_paths_that_are_no_files(table, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(ys.TableError, match="not a file"):
            ys.Table.load(path)
        with pytest.raises(ys.TableError, match="not a regular file"):
            table.save(path)


def test_ctrl_c_leaves_the_old_file(path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        ys.solve("yacht").save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_ctrl_c_inside_hdf5_is_neither_lost_nor_garbled(path, table, monkeypatch, request):
    write = DeferredWrites.write
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job may ignore it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))

    def interrupted_write(self, piece):
        signal.raise_signal(signal.SIGINT)
        return write(self, piece)

    monkeypatch.setattr(DeferredWrites, "write", interrupted_write)
    with pytest.raises(KeyboardInterrupt):
        table.save(path)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.posix
def test_a_full_disk_leaves_the_old_file(path):
    before = path.read_bytes()
    build = f"ulimit -f 100; '{sys.executable}' -m yahtzee_solver build --output '{path}'"
    result = subprocess.run(["sh", "-c", build], capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert result.stderr.splitlines()[-1].endswith("File too large")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def build_at_once(path, *games):
    """Read the file all the while, and return what each build says."""
    build = [sys.executable, "-m", "yahtzee_solver", "build", "--output", path, "--rules"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    builds = [subprocess.Popen([*build, rules], **pipes, text=True) for rules in games]
    while any(process.poll() is None for process in builds):
        ys.Table.load(path)
    return [(process.communicate()[1], process.returncode) for process in builds]


@pytest.mark.slow
def test_builds_at_once_never_show_a_broken_file(path):
    assert build_at_once(path, "basic", "yacht", "basic") == [("", 0)] * 3
    assert ys.Table.load(path).rules.name in ("basic", "yacht")


@pytest.mark.slow
def test_builds_at_once_while_a_reader_stays(tmp_path):
    ys.solve("yacht").save(path := tmp_path / "table.h5")
    with h5py.File(path):
        assert build_at_once(path, "yacht", "yacht", "yacht") == [("", 0)] * 3
        [(said, status)] = build_at_once(path, "generala")
    if os.name == "nt":  # which lets nothing take the place of a file that HDF5 has open
        assert (status, "another program has it open" in said) == (2, True)
    assert ys.Table.load(path).rules.name == ("yacht" if os.name == "nt" else "generala")
    assert os.listdir(tmp_path) == ["table.h5"]


@pytest.mark.parametrize("name", ["table.json", "table.NPY"])
def test_a_table_is_not_saved_under_the_name_of_another_format(table, tmp_path, name):
    with pytest.raises(ys.TableError, match=r"end its name with \.h5"):
        table.save(tmp_path / "new" / name)
    assert not (tmp_path / "new").exists()
