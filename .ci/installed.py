"""Checks an installed wheel: its results, to the bit, and the files that it must carry."""

import hashlib
from pathlib import Path

import yahtzee_solver as ys

package = Path(ys.__file__).parent
assert "site-packages" in package.parts, package
for carried in ("web/static/index.html", "presentation/templates/report.html", "py.typed"):
    assert (package / carried).is_file(), carried

values = ys.solve("official").values.astype("<f8")
assert hashlib.sha256(values.data).hexdigest()[:16] == "b223729f869bf7f4"
assert ys.best_action(ys.State("maxi-yatzy", open="tower"), "666655", 0) == ys.Score("tower")
assert abs(ys.simulate("optimal", 10_000, "generala").mean - 151.9) < 2
