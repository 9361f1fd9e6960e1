"""Making puzzles, and making more from those at hand."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import (
    SYMBOLS,
    Batch,
    Cells,
    Failure,
    Grid,
    Puzzle,
    PuzzleError,
    PuzzleLike,
    PuzzlesLike,
    found,
    from_line,
    notes_of,
    thread_count,
    whole_number,
)

_UNPROVED = "some clues were not shown to be needed: raise effort or timeout"
_LINE = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS)


@dataclass(eq=False)
class Generated:
    """Puzzles as arrays of shape (n, cells). Indexing or iterating gives each as a `Puzzle`."""

    puzzles: Cells
    solutions: Cells
    """Zeros for puzzles that were made to have none."""
    minimal: NDArray[np.bool_]
    """Whether each is proved to have no clue to spare. Past 16x16 it seldom is."""
    seed: int
    grades: list[str]
    """Each puzzle's grade, if `grade` or `difficulty` was given."""
    er: list[float]
    """Each puzzle's Sudoku Explainer rating, if `se` was given."""
    box: str | None

    def __len__(self) -> int:
        return len(self.puzzles)

    def __getitem__(self, index: int) -> Puzzle:
        line = self.puzzles[int(index)].tobytes().translate(_LINE)
        # The library knows which oblong boxes need a tag.
        if self.box and len(set(self.box.split("x"))) > 1:
            return Puzzle(line.decode(), box=self.box)
        return from_line(line.decode(), self.box)

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.__getitem__, range(len(self)))


@dataclass(eq=False)
class Grids:
    """Grids in the form that the puzzles came in. One that is missing is zeros, or `None`."""

    puzzles: NDArray[Any]
    solutions: NDArray[Any] | None
    notes: dict[int, str]
    """Why a puzzle has no result, by its index in the input."""

    def __len__(self) -> int:
        return len(self.puzzles)


@dataclass(eq=False)
class Minimized(Grids):
    """Puzzles without their spare clues, and their solutions."""

    minimal: NDArray[np.bool_]
    """Whether each is proved minimal. One that is not may have clues to spare, and has a note."""


def _seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole_number("seed", seed, 0)


def generate(
    count: int = 1,
    seed: int | None = None,
    *,
    box: str | None = None,
    clues: int | None = None,
    symmetry: str = "none",
    difficulty: str | Sequence[str] = (),
    se: str | tuple[float, float] | None = None,
    pattern: str | None = None,
    solutions: Literal["one", "several", "none"] = "one",
    hardest: bool = False,
    distinct: bool = False,
    grade: bool = False,
    effort: int | None = None,
    start: int = 0,
    threads: int | None = None,
) -> Generated:
    """Makes minimal 9x9 puzzles with one solution, or as the options say, on all cores.

    The options and the puzzles of a seed are those of `sudoku generate`: other targets give unrelated
    puzzles. `start` is the index of the first, so that workers can each make a part of one set.
    """
    seed, start = _seed(seed), whole_number("start", start, 0, 2**63)
    grades = difficulty.split(",") if isinstance(difficulty, str) else list(difficulty)
    options = {
        "seed": seed,
        "box": box,
        "clues": None if clues is None else whole_number("clues", clues, 0, 625),
        "symmetry": symmetry,
        "difficulty": grades,
        "se": f"{se[0]}-{se[1]}" if isinstance(se, tuple) else se,
        "pattern": pattern,
        "solutions": solutions,
        "hardest": bool(hardest),
        "distinct": bool(distinct),
        "grade": bool(grade or grades),
        "effort": None if effort is None else whole_number("effort", effort, 1),
        "threads": thread_count(threads),
    }
    end = start + whole_number("count", count, 0, 2**32)
    return Generated(seed=seed, box=box, **_native.generate(start, end, options))


def _grids(batch: Batch, rows: Sequence[Sequence[Any] | Failure], notes: dict[int, str]) -> Grids:
    pairs = [(None, None) if isinstance(it, dict) else it for it in rows]
    solutions = [it[1] for it in pairs]
    solved = batch.grids(solutions) if any(solutions) else None
    return Grids(batch.grids([it[0] for it in pairs]), solved, notes)


def _shuffle(
    batch: Batch, solutions: Batch | None, count: int, seed: int | None, threads: int | None
) -> Grids:
    if solutions is not None and len(solutions) != len(batch):
        raise ValueError(f"{len(batch)} puzzles, but {len(solutions)} solutions")
    # A call's isomorphs are all in memory, and no machine has room for more than this.
    count = whole_number("count", count, 1, 2**28 // max(len(batch), 1))
    answers = _native.shuffle(batch, solutions, count, _seed(seed), thread_count(threads))
    rows: list[tuple[str, str | None] | Failure] = []
    for answer in answers:
        rows.extend([answer] * count if isinstance(answer, dict) else answer)
    return _grids(batch, rows, notes_of(answers))


def shuffle(
    puzzle: PuzzleLike,
    count: int = 1,
    seed: int | None = None,
    *,
    solution: PuzzleLike | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> Grids:
    """Random isomorphs of a puzzle, with its `solution` transformed alike."""
    solved = None if solution is None else Batch.of_one(solution)
    grids = _shuffle(Batch.of_one(puzzle, box, symbols), solved, count, seed, 1)
    if grids.notes:
        raise PuzzleError(grids.notes[0])
    return grids


def shuffle_many(
    puzzles: PuzzlesLike,
    count: int = 1,
    seed: int | None = None,
    *,
    solutions: PuzzlesLike | None = None,
    threads: int | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> Grids:
    """`count` isomorphs of the first puzzle, then of the second, and so on, on all cores."""
    solved = None if solutions is None else Batch(solutions)
    return _shuffle(Batch(puzzles, box, symbols), solved, count, seed, threads)


def minimize(
    puzzle: PuzzleLike,
    seed: int | None = None,
    *,
    effort: int = 1,
    timeout: float | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> Grid:
    """Takes clues out of a puzzle with one solution, in seeded order, until none can go.

    The search for each clue has `timeout` seconds. Past 16x16 it also has 100 guesses, and four
    times as many at each step of `effort`. If either leaves a clue open, this raises `PuzzleError`.
    """
    batch, effort = Batch.of_one(puzzle, box, symbols), whole_number("effort", effort, 1, 32)
    line, _, is_minimal = found(_native.minimize(batch, _seed(seed), effort, timeout, 1)[0])
    if not is_minimal:
        raise PuzzleError(f"{_UNPROVED}, or take it unproved from minimize_many", "unique")
    return batch.grid(line)


def minimize_many(
    puzzles: PuzzlesLike,
    seed: int | None = None,
    *,
    effort: int = 1,
    timeout: float | None = None,
    threads: int | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> Minimized:
    """Like `minimize`, on all cores. A puzzle that is not proved minimal is kept, and marked."""
    batch, effort = Batch(puzzles, box, symbols), whole_number("effort", effort, 1, 32)
    answers = _native.minimize(batch, _seed(seed), effort, timeout, thread_count(threads))
    minimal = np.array([not isinstance(it, dict) and it[2] for it in answers], bool)
    notes = dict.fromkeys(np.flatnonzero(~minimal).tolist(), _UNPROVED) | notes_of(answers)
    return Minimized(**vars(_grids(batch, answers, notes)), minimal=minimal)


def spare_clues(
    puzzle: PuzzleLike,
    *,
    timeout: float | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> list[int]:
    """The cells, from 0 in reading order, whose clues could each go. A minimal puzzle has none."""
    spare, unproved = found(_native.spare_clues(Batch.of_one(puzzle, box, symbols), timeout))
    if unproved and not spare:
        raise PuzzleError(f"{len(unproved)} clues were not shown to be needed in time", "unique")
    return spare


def canon(puzzle: PuzzleLike, *, box: str | None = None, symbols: str | None = None) -> Grid:
    """The form that a 4x4, 6x6 or 9x9 shares with its isomorphs, and with no other puzzle."""
    batch = Batch.of_one(puzzle, box, symbols)
    return batch.grid(found(_native.canon(batch, 1)[0])[0])


def canon_many(
    puzzles: PuzzlesLike,
    threads: int | None = None,
    *,
    box: str | None = None,
    symbols: str | None = None,
) -> Grids:
    """Like `canon`, on all cores."""
    batch = Batch(puzzles, box, symbols)
    answers = _native.canon(batch, thread_count(threads))
    return _grids(batch, answers, notes_of(answers))
