"""Bytes to text."""

import random

import pytest

import yahtzee_solver as ys
from yahtzee_solver.notation.text import decode_text

WESTERN = ["Kåk=15", "Høj=15", "ÅÄÖ=15", "Póker\t40", "Box,Þór,Žofie\nones,3,2", "# €", "y=0", ""]
OTHERS = ["⚀⚁⚂⚃⚄", "⚀=3", "# Player: Иван\n11346 keep 34", "Box,李,Nguyễn,🎲\nones,3,2,1"]


@pytest.mark.parametrize("text", WESTERN + OTHERS)
def test_a_short_file_with_rare_letters(text):
    saved = [text.encode(), *(f"\ufeff{text}".encode(f"utf-{n}") for n in (8, "16-le", "16-be"))]
    if text in WESTERN:
        saved.append(text.encode("cp1252"))
    assert [decode_text(content) for content in saved] == [text] * len(saved)


def test_the_only_accent_may_come_last():
    text = "# a note\n" * 29_000 + "Kåk=15"
    assert decode_text(text.encode("cp1252")) == decode_text(text.encode()) == text


@pytest.mark.parametrize(
    "content",
    [
        random.Random(1).randbytes(500),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        bytes(100),
        b"ones=3\n" * 100 + b"\0",
        "ones=3".encode("utf-16")[:-1],
        "ones=3".encode("utf-32"),
    ],
    ids=["random", "picture", "zeros", "one zero", "cut off", "UTF-32"],
)
def test_anything_else_is_refused(content):
    with pytest.raises(ys.NotationError, match="found binary data"):
        decode_text(content)
