"""Checking filled grids, and scoring predictions."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import Batch, PuzzleLike, PuzzlesLike, found, notes_of, thread_count


@dataclass(slots=True)
class Checked:
    """How one grid did. It is true if the grid is right."""

    ok: bool
    note: str | None
    """Its first flaw."""

    def __bool__(self) -> bool:
        return self.ok


@dataclass(eq=False)
class Scores:
    """How each grid did, as arrays."""

    ok: NDArray[np.bool_]
    blanks: NDArray[np.int64]
    """The blank cells of each puzzle, or 0 if the grid is wrong and the solution is not unique."""
    blanks_right: NDArray[np.int64]
    notes: dict[int, str]
    """The first flaw of each wrong grid, by its index."""

    @property
    def accuracy(self) -> float:
        """The share of the grids that are right."""
        return float(self.ok.mean())

    @property
    def cell_accuracy(self) -> float:
        """The share of the blank cells that are right."""
        return float(self.blanks_right.sum() / self.blanks.sum())

    def __len__(self) -> int:
        return len(self.ok)


def check(
    puzzle: PuzzleLike, grid: PuzzleLike, *, box: str | None = None, symbols: str | None = None
) -> Checked:
    """Checks that a grid is full, keeps the puzzle's givens and repeats no digit in a house."""
    puzzles, grids = Batch.of_one(puzzle, box, symbols), _predictions(Batch.of_one(grid))
    note, _, _ = found(_native.check(puzzles, grids, 1e-9, 1)[0])
    return Checked(note is None, note)


def check_many(
    puzzles: PuzzlesLike,
    grids: PuzzlesLike,
    threads: int | None = None,
    *,
    timeout: float | None = 2.0,
    box: str | None = None,
    symbols: str | None = None,
) -> Scores:
    """Scores one grid for each puzzle. A grid that cannot be read is wrong.

    The cells of a wrong grid are scored by solving its puzzle, within `timeout` seconds.
    """
    batches = Batch(puzzles, box, symbols), _predictions(Batch(grids))
    answers = _native.check(*batches, timeout, thread_count(threads))
    rows = [("", 0, 0) if isinstance(it, dict) else it for it in answers]
    flaws = {index: row[0] for index, row in enumerate(rows) if row[0]}
    return Scores(
        np.array([row[0] is None for row in rows], bool),
        np.array([row[2] for row in rows], np.int64),
        np.array([row[1] for row in rows], np.int64),
        flaws | notes_of(answers),
    )


def _predictions(grids: Batch) -> Batch:
    """A model's number that is no digit spoils that cell, and is not the caller's mistake."""
    if grids.cells is not None:
        grids.cells = np.where((grids.cells < 0) | (grids.cells > grids.side), 0, grids.cells)
    return grids
