"""What the page's record stands for: a game of one player or several, and how it was corrected.

The record is a game's or a match's. What those cannot say goes in comments, which other readers
skip: the name of a player who is alone, and the game as it stood before each correction.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache  # noqa: TID251 (records belong to no one game or engine)
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.errors import IllegalMoveError, NotationError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match, parse_game_or_match
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import checked_spare
from yahtzee_solver.game.step import with_more_spare
from yahtzee_solver.limits import MAX_TEXT_BYTES
from yahtzee_solver.notation.dice import DiceLike

_EARLIER = re.compile(
    r"^# Before a correction, moves (\d{1,4}), steps taken over (\d{1,2}):\s*\n((?:#\|.*\s*)*)",
    re.MULTILINE,
)


class EarlierRecord(NamedTuple):
    """The record up to a correction. Its lines keep their comment marks until they are needed.

    The rolls and keeps of a turn under way are `taken_over`: they also begin the next record. They
    count among the moves there, but are judged here, on the card that they were made for.
    """

    moves: int
    taken_over: int
    lines: str  # none, once they have had to make room

    def __str__(self) -> str:
        heading = f"# Before a correction, moves {self.moves}, steps taken over {self.taken_over}:"
        return "".join(f"{line.rstrip()}\n" for line in [heading, *self.lines.splitlines()] if line)


@dataclass(frozen=True)
class Scorepad:
    played: Game | Match
    name: str | None = None  # of a player who is alone
    earlier: tuple[EarlierRecord, ...] = ()

    @staticmethod
    def new(
        names: Sequence[str | None], cards: Sequence[Scorecard], first: str | None = None
    ) -> "Scorepad":
        if len(cards) == 1:
            return Scorepad(Game(cards[0]), names[0])
        return Scorepad(Match(dict(zip(map(str, names), cards, strict=True)), first=first))

    @staticmethod
    def parse(text: str) -> "Scorepad":
        if not (known := _recent(text)):
            found = _EARLIER.findall(text)
            earlier = tuple(EarlierRecord(int(m), int(steps), lines) for m, steps, lines in found)
            played = parse_game_or_match(_EARLIER.sub(lambda old: "\n" * old[0].count("\n"), text))
            if isinstance(played, Match):
                known.append(Scorepad(played, None, earlier))
            else:
                known.append(Scorepad(replace(played, player=None), played.player, earlier))
        return known[0]

    @staticmethod
    def after(record: str, step: Callable[["Scorepad"], "Scorepad"]) -> "Scorepad":
        """Make a roll or a move on a record. The next request need not replay the new record."""
        before = Scorepad.parse(record)
        after = step(before)
        if before.to_text() == record:  # any other record may say more than `to_text` keeps
            _recent(after.to_text())[:] = [after]
        return after

    def to_text(self) -> str:
        name = f"# Player: {self.name}\n" if self.name else ""
        return "".join([name, self.played.to_text(), *map(str, self.earlier)])

    @property
    def names(self) -> list[str | None]:
        return list(self.played.players) if isinstance(self.played, Match) else [self.name]

    @property
    def games(self) -> list[Game]:
        return list(self.played.games.values()) if isinstance(self.played, Match) else [self.played]

    @property
    def cards(self) -> list[Scorecard]:
        """Each player's, without what a turn has settled on a card with columns."""
        cards = (game.card for game in self.games)
        return [c.in_turn(None, None) if isinstance(c, ColumnCard) else c for c in cards]

    @property
    def seat(self) -> int:
        """The place of the player to move. At the end it is the first player's."""
        return self.names.index(getattr(self.played, "to_move", None) or self.names[0])

    @property
    def game(self) -> Game:
        return self.games[self.seat]

    @property
    def moves(self) -> int:
        """How many keeps and scores have been made, before corrections too."""
        return sum(len(g.decisions) for g in self.games) + sum(e.moves for e in self.earlier)

    @property
    def has_steps(self) -> bool:
        """Whether anything was rolled since the last correction."""
        steps = sum(game.step_count for game in self.games)
        return steps > (self.earlier[-1].taken_over if self.earlier else 0)

    @property
    def can_undo(self) -> bool:
        return self.has_steps or bool(self.earlier and self.earlier[-1].lines)

    @property
    def fingerprint(self) -> str:
        """It stands for the rules, the cards, the dice and whose turn it is, but for no name."""
        seats = [(_entries(g.card), g.card.total, g.card.spare, g.dice, g.kept) for g in self.games]
        return sha256(repr((self.played.rules.digest, self.seat, seats)).encode()).hexdigest()[:16]

    def roll(self, dice: DiceLike, number: int | None = None) -> "Scorepad":
        return replace(self, played=self.played.roll(dice, number))

    def play(self, move: Action | str) -> "Scorepad":
        return replace(self, played=self.played.play(move))

    def undo(self) -> "Scorepad":
        if self.has_steps or not self.earlier:
            return replace(self, played=self.played.undo())
        if not self.can_undo:
            raise IllegalMoveError("there is nothing to undo")
        played = parse_game_or_match(re.sub(r"(?m)^#\|", "", self.earlier[-1].lines))
        before = replace(self, played=played, earlier=self.earlier[:-1])
        if (len(before.games), played.rules) != (len(self.games), self.played.rules):
            raise NotationError("the record before a correction has other players or rules")
        return before if before.names == self.names else before.renamed(self.names)

    def last_move(self) -> "tuple[Scorepad, Action] | None":
        """Return the last move since any correction, and the position that it was made in."""
        moved = self.undo() if _has_just_rolled(self.game) and self.has_steps else self
        if not moved.has_steps:
            return None
        before = moved.undo()
        return before, moved.games[before.seat].decisions[-1].action

    def history(self) -> Iterator["Scorepad"]:
        """Yield every position from the first to this one."""
        positions = [self]
        while positions[-1].can_undo:
            positions.append(positions[-1].undo())
        return reversed(positions)

    def decisions(self) -> Iterator[tuple["Scorepad", Decision | None]]:
        """Yield every position with the move made in it, unless a roll or a correction followed."""
        for before, after in pairwise(self.history()):
            has_moved = before.played.dice and after.earlier == before.earlier
            yield before, after.games[before.seat].decisions[-1] if has_moved else None
        yield self, None

    def renamed(self, names: Sequence[str | None]) -> "Scorepad":
        if isinstance(self.played, Game):
            return replace(self, name=names[0])
        positions = list(Scorepad(self.played).history())
        pad = Scorepad.new(names, [game.start for game in self.games], names[positions[0].seat])
        for before, after in pairwise(positions):
            pad = pad._repeating(after.games[before.seat])
        return replace(pad, earlier=self.earlier)

    def corrected(self, cards: Sequence[Scorecard], to_move: int | None = None) -> "Scorepad":
        """Go on from these cards. Earlier moves stay as they were made, on the cards of the time.

        The turn under way goes on too, if it is still its player's. Without `to_move`, the cards
        say whose it is.
        """
        seat, played, steps = self.seat, self.played, []
        if list(cards) == self.cards and to_move in (None, seat):
            return self
        while played.dice or played.kept is not None:
            steps.append(replace(self, played=played).game)
            played = played.undo()
        pairs = zip(cards, self.games, strict=True)
        added = [len(card.filled) - len(game.card.filled) for card, game in pairs]
        ends_lone_turn = to_move is None and len(cards) == 1 and added[0] > 0
        if to_move is None:
            is_same_turn = added[seat] <= 0 if steps else not any(added)
            to_move = seat if is_same_turn else self._next_by(cards)
        first = self.names[to_move]
        goes_on = to_move == seat and bool(cards[seat].open) and not ends_lone_turn
        taken_over = steps[::-1] if goes_on else []
        moves_taken_over = sum(not _has_just_rolled(step) for step in taken_over)
        moves = sum(len(game.decisions) for game in self.games) - moves_taken_over
        lines = "".join(f"#| {line}\n" for line in self.played.to_text().splitlines())
        earlier = _within_limit([*self.earlier, EarlierRecord(moves, len(taken_over), lines)])
        starts = list(cards)
        if taken_over and (spent := taken_over[0].card.spare - self.game.card.spare):
            # The steps will spend them again.
            starts[seat] = start = with_more_spare(cards[seat], spent)
            checked_spare(start.rules, start.cell.filled, start.spare)
        pad = replace(Scorepad.new(self.names, starts, first), earlier=earlier)
        for step in taken_over:
            pad = pad._repeating(step)
        return pad

    def _repeating(self, game: Game) -> "Scorepad":
        """Make the last roll or move of another game."""
        if _has_just_rolled(game):
            return self.roll(game.dice or (), game.roll_number)
        return self.play(game.decisions[-1].action)

    def _next_by(self, cards: Sequence[Scorecard]) -> int:
        """Return the first with the most boxes open, counting from whoever opened the round."""
        pad = self
        while not (is_level := len({len(g.card.open) for g in pad.games}) == 1) and pad.can_undo:
            pad = pad.undo()
        seats = [(pad.seat * is_level + later) % len(cards) for later in range(len(cards))]
        return max(seats, key=lambda seat: len(cards[seat].open))


@lru_cache(maxsize=8)
def _recent(record: str) -> list[Scorepad]:
    """Return the place for a record's scorepad, which is empty until that is known."""
    return []


def _has_just_rolled(game: Game) -> bool:
    return bool(game.dice) and not game.has_just_announced


def _entries(card: Scorecard) -> object:
    return (card.sheet, card.announced) if isinstance(card, ColumnCard) else card.entries


def _within_limit(records: list[EarlierRecord]) -> tuple[EarlierRecord, ...]:
    """A record must fit in a request, so of the oldest ones only the count of moves may stay."""
    while sum(len(str(old).encode()) for old in records) > MAX_TEXT_BYTES // 2 and records[1:]:
        oldest, following = records[:2]
        records[:2] = [EarlierRecord(oldest.moves + following.moves, following.taken_over, "")]
    return tuple(records)
