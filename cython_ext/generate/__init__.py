"""Generates the turn kernel's tables and sweeps as C. The build runs this; nothing is committed."""

from . import tables, unroll


def generated_files() -> dict[str, str]:
    """Return the text of each file, by its name."""
    return {
        "rule_limits.h": tables.rule_limits(),
        "lattices.c": tables.lattices(),
        "keep_numbers.h": tables.keep_numbers(),
        "unrolled16.h": unroll.header(registers=16),
        # With 32 registers, most of what a block would load again can be held instead.
        "unrolled32.h": unroll.header(registers=32, uncut_dice=5),
    }
