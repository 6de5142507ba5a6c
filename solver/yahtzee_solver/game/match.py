"""Several players' games, taken in turns."""

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from yahtzee_solver.errors import IllegalMoveError, NotationError, PositionError, quoted
from yahtzee_solver.game import record
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.game import Game, replay, replayed_game, write_rolls
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice, DiceLike
from yahtzee_solver.notation.players import checked_names, read_player
from yahtzee_solver.notation.records import Line, Seating, WrittenRecord, split_record
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.safe_files import FileKind, write_file
from yahtzee_solver.showing import Tabular


@dataclass(frozen=True, init=False, repr=False)
class Match(Tabular):
    """A game of 2 to 8 players, finished or not. Immutable: each step returns a new match.

    `players` lists the names in turn order, or maps them to the cards that they start from.
    `rules` defaults to the cards' own, or to `basic`. `first` names who moves first; by default
    that is the first of those with the most boxes open. A player whose card is full passes.
    """

    players: tuple[str, ...]
    _games: tuple[Game, ...]
    _seats: tuple[int, ...]  # who made each move, and then who is to move

    def __init__(
        self,
        players: Sequence[str] | Mapping[str, Scorecard],
        rules: "RulesLike | None" = None,
        *,
        first: str | None = None,
    ) -> None:
        cards = _starting_cards(players, rules)
        names, games = tuple(cards), tuple(map(Game, cards.values()))
        seat = names.index(next_to_move(cards) if first is None else read_player(first, names))
        vars(self).update(players=names, _games=games, _seats=(_seat_from(seat, games),))

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def games(self) -> dict[str, Game]:
        """Each player's own rolls and moves."""
        return dict(zip(self.players, self._games, strict=True))

    @property
    def cards(self) -> dict[str, Scorecard]:
        """Each player's card as it stands."""
        return {name: game.card for name, game in self.games.items()}

    @property
    def is_over(self) -> bool:
        return self._game.is_over

    @property
    def to_move(self) -> str | None:
        """Whose turn it is, or None once the match is over."""
        return None if self.is_over else self.players[self._seats[-1]]

    @property
    def winners(self) -> tuple[str, ...]:
        """Those with the highest total, once the match is over. Until then, nobody."""
        best = max(card.total for card in self.cards.values())
        return tuple(n for n, card in self.cards.items() if self.is_over and card.total == best)

    @property
    def dice(self) -> Dice | None:
        """The roll that awaits a move, or None when the next step is to roll."""
        return self._game.dice

    @property
    def kept(self) -> Dice | None:
        """The dice kept by the last move, or None if that ended a turn."""
        return self._game.kept

    @property
    def rolls_left(self) -> int:
        """The rerolls that remain after the roll that is showing, or about to be made."""
        return self._game.rolls_left

    def roll(self, dice: DiceLike, number: int | None = None) -> "Match":
        """Return the match with these dice showing. `number` is as in `Game.roll`."""
        if self.is_over:
            raise PositionError("every card is full, so the match is over")
        return self._with(self._game.roll(dice, number), self._seats)

    def play(self, move: Action | str) -> "Match":
        """Return the match after a move, given as an action or as text such as "keep 34"."""
        played = self._with(self._game.play(move), self._seats)
        is_turn_over = played.kept is None and played.dice is None
        seat = _seat_from(self._seats[-1] + is_turn_over, played._games)
        vars(played).update(_seats=(*self._seats, seat))
        return played

    def undo(self) -> "Match":
        """Return the match before its last roll or move, whoever made it."""
        was_a_move = self.dice is None or self._game.has_just_announced
        seats = self._seats[:-1] if was_a_move else self._seats
        if not seats:
            raise IllegalMoveError("there is nothing to undo")
        return self._with(self._games[seats[-1]].undo(), seats)

    @staticmethod
    def parse(text: str) -> "Match":
        """Read a match's record. An error names its line."""
        written = split_record(text)
        if written.seating is None:
            raise NotationError("a match's record needs a line such as 'players Ann, Ben'")
        return _replayed(written, written.seating)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Match":
        """Read a match's record from a file of up to 256 KiB."""
        return parse_file(path, "a match's record", Match.parse)

    def to_text(self) -> str:
        """Return the match's record."""
        starts = {name: game.start for name, game in self.games.items()}
        lines = [record.write_rules(self.rules), f"players {', '.join(self.players)}"]
        lines += [
            f"card {n}: {record.write_card(c)}" for n, c in starts.items() if not record.is_fresh(c)
        ]
        if (first := self.players[self._seats[0]]) != next_to_move(starts):
            lines.append(f"first {first}")
        rolls = [iter(write_rolls(game)) for game in self._games]
        seats = self._seats if self.dice else self._seats[:-1]
        lines += [f"{self.players[seat]}: {next(rolls[seat])}" for seat in seats]
        return "\n".join(lines) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match's record. It replaces only another match's record."""
        write_file(path, FileKind("record of a match", Match.load), self.to_text().encode())

    def __repr__(self) -> str:
        totals = ", ".join(f"{name} {card.total}" for name, card in self.cards.items())
        progress = "over" if self.is_over else f"{self.to_move} to move"
        return f"<Match under {self.rules.name}: {totals}; {progress}>"

    @property
    def _game(self) -> Game:
        return self._games[self._seats[-1]]

    def _with(self, game: Game, seats: tuple[int, ...]) -> "Match":
        """Return a match in which this is the game of the last of these seats."""
        games, following = list(self._games), copy(self)
        games[seats[-1]] = game
        vars(following).update(_games=tuple(games), _seats=seats)
        return following


def next_to_move(cards: Mapping[str, State]) -> str:
    """Tell whose turn it is from the cards alone: the first who has yet to play this round."""
    return max(cards, key=lambda name: cards[name].turns_left)


def opponents_of(player: str, cards: Mapping[str, Scorecard]) -> dict[str, Scorecard]:
    """Return the other cards, in the order that they play after this player."""
    names = list(cards)
    seat = names.index(player)
    return {name: cards[name] for name in names[seat + 1 :] + names[:seat]}


def seat_to_move(played: Game | Match) -> tuple[Game, list[Scorecard]]:
    """Return the game of the player to move, and the other cards. At the end it is the first's."""
    if isinstance(played, Game):
        return played, []
    player = played.to_move or played.players[0]
    return played.games[player], list(opponents_of(player, played.cards).values())


def parse_game_or_match(text: str, rules: Rules | None = None) -> Game | Match:
    """`rules` are for a record with no rules line. A line that names others is an error."""
    written = split_record(text)
    if written.seating is None:
        return replayed_game(written, rules)
    return _replayed(written, written.seating, rules)


def _replayed(written: WrittenRecord, seating: Seating, given: Rules | None = None) -> Match:
    cards = dict(zip(seating.cards, record.read_cards(written, given), strict=True))
    return replay(Match(cards, first=seating.first), written.rolls, _own_game)


def _starting_cards(players: object, rules: "RulesLike | None") -> dict[str, Scorecard]:
    is_unordered = isinstance(players, set | frozenset)
    if not isinstance(players, Iterable) or isinstance(players, str | bytes) or is_unordered:
        raise NotationError(
            f"found {quoted(players)}, expected a list of names, or a mapping of names to cards"
        )
    names = checked_names(players)
    if not isinstance(players, Mapping):
        return dict.fromkeys(names, Scorecard("basic" if rules is None else rules))
    cards = {name: checked_card(players[name], f"the player {quoted(name)}") for name in names}
    common = cards[names[0]].rules if rules is None else Rules.load(rules)
    for name, card in cards.items():
        if card.rules != common:
            raise PositionError(
                f"the card of {quoted(name)} is under {card.rules}, but the match is under {common}"
            )
    return cards


def _seat_from(seat: int, games: tuple[Game, ...]) -> int:
    """Return the first seat from this one on whose card is not full, or 0 if there is none."""
    seats = ((seat + later) % len(games) for later in range(len(games)))
    return next((seat for seat in seats if not games[seat].is_over), 0)


def _own_game(match: Match, line: Line) -> Game:
    if match.to_move and line.player not in (None, match.to_move):
        raise PositionError(f"it is the turn of {quoted(match.to_move)}, not {quoted(line.player)}")
    return match._game
