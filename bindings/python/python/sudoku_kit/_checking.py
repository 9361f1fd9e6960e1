"""Checking filled grids, and scoring predictions."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import Batch, PuzzleLike, PuzzlesLike, found, notes_of, thread_count, whole_number
from ._table import Table


@dataclass(slots=True)
class Checked:
    """How one grid did. It is true if the grid is right."""

    ok: bool
    note: str | None
    """Its first flaw."""

    def __bool__(self) -> bool:
        return self.ok


@dataclass(eq=False)
class Scores(Table):
    """How each grid did, as arrays."""

    ok: NDArray[np.bool_]
    blanks: NDArray[np.int64]
    """The blank cells of each puzzle, or 0 if the grid is wrong and the solution is not unique."""
    blanks_right: NDArray[np.int64]
    notes: dict[int, str]
    """The first flaw of each wrong grid, by its index."""
    rows: NDArray[np.intp]
    """The index of each grid's puzzle, which repeats where a puzzle has several replies."""

    _COLUMNS: ClassVar = {
        "row": "rows",
        "ok": "ok",
        "blanks": "blanks",
        "blanks_right": "blanks_right",
        "note": "notes",
    }

    @property
    def accuracy(self) -> float:
        """The share of the grids that are right."""
        return float(self.ok.mean())

    @property
    def cell_accuracy(self) -> float:
        """The share of the blank cells that are right."""
        return float(self.blanks_right.sum() / self.blanks.sum())

    def pass_at(self, k: int) -> float:
        """The chance that `k` of a puzzle's replies include a right one, or all if it has fewer."""
        k = whole_number("k", k, 1)
        samples, right = np.bincount(self.rows), np.bincount(self.rows, self.ok).astype(int)
        kinds = Counter(zip(samples[samples > 0].tolist(), right[samples > 0].tolist()))
        misses = sum(
            rows * math.comb(n - c, min(k, n)) / math.comb(n, min(k, n))
            for (n, c), rows in kinds.items()
        )
        return 1 - misses / kinds.total()


def check(
    puzzle: PuzzleLike, grid: PuzzleLike, *, box: str | None = None, symbols: str | None = None
) -> Checked:
    """Checks that a grid is full, keeps the puzzle's givens and repeats no digit in a house.

    Text may be a model's whole reply, which is read as `sudoku check` reads it.
    """
    puzzles, grids = Batch.of_one(puzzle, box, symbols), Batch.of_one(grid, are_answers=True)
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
    """Scores a grid, a reply or a list of replies for each puzzle. What cannot be read is wrong.

    The cells of a wrong grid are scored by solving its puzzle, within `timeout` seconds.
    """
    batch, (answers, counts) = Batch(puzzles, box, symbols), _answers(grids)
    if len(batch) != len(counts):
        raise ValueError(f"{len(batch)} puzzles, but {len(counts)} grids")
    batch.check_range()
    rows = np.arange(len(batch)).repeat(counts)
    blanks = np.zeros((2, len(rows)), np.int64)
    scores = Scores(np.zeros(len(rows), bool), blanks[0], blanks[1], {}, rows)
    for start, part in answers.parts():
        span = slice(start, start + len(part))
        results = _native.check(batch.take(rows[span]), part, timeout, thread_count(threads))
        scored = [("", 0, 0) if isinstance(it, dict) else it for it in results]
        scores.ok[span] = [it[0] is None for it in scored]
        scores.blanks_right[span] = [it[1] for it in scored]
        scores.blanks[span] = [it[2] for it in scored]
        scores.notes |= {at: it[0] for at, it in enumerate(scored, start) if it[0]}
        scores.notes |= notes_of(results, start)
    return scores


def _answers(grids: PuzzlesLike) -> tuple[Batch, NDArray[np.intp]]:
    """All the replies, and how many each puzzle has."""
    is_numbers = hasattr(grids, "__array__") and np.asarray(grids).dtype.kind not in "OSUT"
    if not is_numbers and not isinstance(grids, str | bytes):
        grids = np.ma.asarray(grids).tolist() if hasattr(grids, "__array__") else list(grids)  # type: ignore[arg-type]
        if any(map(_is_texts, grids)):
            samples = [_samples(it) for it in grids]
            replies = [reply for row in samples for reply in row]
            return Batch(replies), np.array([len(it) for it in samples], np.intp)
    batch = Batch(grids, are_answers=True)
    return batch, np.ones(len(batch), np.intp)


def _is_texts(row: Any) -> bool:
    return isinstance(row, list | tuple | np.ndarray) and any(isinstance(it, str) for it in row)


def _samples(row: Any) -> list[Any]:
    """The replies to one puzzle. A list of the rows or the cells of a grid is one reply."""
    if not isinstance(row, list | tuple | np.ndarray):
        return [row]
    texts = [it for it in row if isinstance(it, str)]
    numbers = [sum(map(str.isdigit, it)) for it in texts if not any(map(str.islower, it))]
    if len(texts) > 3 and 2 * sum(0 < it < 16 for it in numbers) > len(texts):
        return ["\n".join(texts)]
    return list(row) or [None]
