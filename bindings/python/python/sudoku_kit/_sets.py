"""Making puzzles, and making more from those at hand."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._inputs import (
    PART,
    Batch,
    Cells,
    Grid,
    Puzzle,
    PuzzleError,
    PuzzleLike,
    PuzzlesLike,
    draw_on,
    found,
    from_line,
    thread_count,
    whole_number,
)
from ._table import Table, line_of

T = TypeVar("T", bound="Grids")
_UNPROVED = "some clues were not shown to be needed: raise effort or timeout"


@dataclass(eq=False)
class Generated(Table):
    """Puzzles as arrays of shape (n, cells). Indexing or iterating gives each as a `Puzzle`."""

    puzzles: NDArray[Any]
    """Variants are text instead, of shape (n,), since their cells alone are another puzzle."""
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

    _COLUMNS: ClassVar = {
        "puzzle": "puzzles",
        "solution": "solutions",
        "minimal": "minimal",
        "grade": "grades",
        "er": "er",
    }

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice | ArrayLike) -> Generated: ...
    def __getitem__(self, index: int | slice | ArrayLike) -> Puzzle | Generated:
        if isinstance(index, int | np.integer):
            puzzle = self.puzzles[index]
            if isinstance(puzzle, Puzzle):
                return puzzle
            return from_line(line_of(puzzle, self.box), self.box)
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Puzzle]:
        return (self[index] for index in range(len(self)))

    def solution(self, index: int) -> Puzzle:
        """One of `solutions` as text, which draws itself with its puzzle's regions and clues."""
        solution = from_line(str(line_of(self.solutions[index], self.box)), self.box)
        if self.puzzles.ndim == 1:
            draw_on(self.puzzles[index], solution)
        return solution


@dataclass(eq=False)
class Grids(Table):
    """Grids in the form that the puzzles came in. One that is missing is zeros, or `None`."""

    puzzles: NDArray[Any]
    solutions: NDArray[Any] | None
    notes: dict[int, str]
    """Why a puzzle has no result, by its index in the input. In a slice, by its index there."""
    box: str | None
    _count: int = field(repr=False)

    _COLUMNS: ClassVar = {"puzzle": "puzzles", "solution": "solutions", "note": "notes"}

    def _by_row(self: T) -> T:  # noqa: PYI019
        count, notes = self._count, self.notes.items()
        by_row = {at * count + copy: note for at, note in notes for copy in range(count)}
        return replace(self, notes=by_row, _count=1)

    def __getitem__(self: T, rows: slice | ArrayLike) -> T:  # noqa: PYI019
        return Table.__getitem__(self._by_row(), rows)

    def to_dict(self) -> dict[str, Any]:
        return Table.to_dict(self._by_row())


@dataclass(eq=False)
class Minimized(Grids):
    """Puzzles without their spare clues, and their solutions."""

    minimal: NDArray[np.bool_]
    """Whether each is proved minimal. One that is not may have clues to spare, and has a note."""

    _COLUMNS: ClassVar = Grids._COLUMNS | {"minimal": "minimal"}


def _seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole_number("seed", seed, 0)


def se_range(se: str | tuple[float, float] | None) -> str | None:
    return f"{se[0]}-{se[1]}" if isinstance(se, tuple) else se


def generate(
    count: int = 1,
    seed: int | None = None,
    *,
    box: str | None = None,
    size: int | None = None,
    rules: str | Sequence[str] = (),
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
    `rules`, such as `"killer,diagonal"`, makes variants.
    """
    seed, start = _seed(seed), whole_number("start", start, 0, 2**63)
    grades = difficulty.split(",") if isinstance(difficulty, str) else list(difficulty)
    if box is not None and size is not None:
        raise ValueError("give size or box, and not both")
    options = {
        "seed": seed,
        "box": box,
        "size": None if size is None else whole_number("size", size, 4, 25),
        "rules": rules.split(",") if isinstance(rules, str) else list(rules),
        "clues": None if clues is None else whole_number("clues", clues, 0, 625),
        "symmetry": symmetry,
        "difficulty": grades,
        "se": se_range(se),
        "pattern": pattern,
        "solutions": solutions,
        "hardest": bool(hardest),
        "distinct": bool(distinct),
        "grade": bool(grade or grades),
        "effort": None if effort is None else whole_number("effort", effort, 1),
        "threads": thread_count(threads),
    }
    end = start + whole_number("count", count, 0, 2**32)
    columns = _native.generate(start, end, options)
    lines = columns.pop("lines")
    if options["rules"]:
        columns["puzzles"] = np.fromiter(map(from_line, lines), object, len(lines))
    return Generated(seed=seed, box=box, **columns)


def _gather(batch: Batch, parts: Iterable[tuple[int, dict[str, Any]]], count: int = 1) -> Grids:
    """Joins what the native module gives for each part, which is `count` grids for each puzzle."""

    def empty() -> NDArray[Any]:
        if batch.cells is None:
            return np.empty(len(batch) * count, object)
        return np.zeros((len(batch) * count, *batch.grid_shape), np.uint8)

    def fill(column: NDArray[Any], start: int, grids: bytes | list[str | None]) -> None:
        if isinstance(grids, bytes):
            part = np.frombuffer(grids, np.uint8).reshape(-1, *batch.grid_shape)
        else:
            part = batch.grids(grids)
        column[start * count :][: len(part)] = part

    grids = Grids(empty(), None, {}, batch.box, count)
    for start, part in parts:
        fill(grids.puzzles, start, part["puzzles"])
        if part["has_solutions"]:
            grids.solutions = empty() if grids.solutions is None else grids.solutions
            fill(grids.solutions, start, part["solutions"])
            for row in (start * count + at for at in part["variants"]):
                draw_on(grids.puzzles[row], grids.solutions[row])
        notes = {at: it["note"] for at, it in part["failures"].items()}
        notes |= dict.fromkeys(part["unproved"], _UNPROVED)
        grids.notes |= {start + at: notes[at] for at in sorted(notes)}
    return grids


def _only(batch: Batch, part: dict[str, Any]) -> Grid:
    """The grid for a batch of one, unless it failed."""
    found(part["failures"].get(0))
    grid: Grid = _gather(batch, [(0, part)]).puzzles[0]
    return grid


def _shuffle(
    batch: Batch, solutions: Batch | None, count: int, seed: int | None, threads: int | None
) -> Grids:
    if solutions is not None and len(solutions) != len(batch):
        raise ValueError(f"{len(batch)} puzzles, but {len(solutions)} solutions")
    # A call's isomorphs are all in memory, and no machine has room for more than this.
    count = whole_number("count", count, 1, 2**28 // max(len(batch), 1))
    size, options = max(PART // count, 1), (count, _seed(seed), thread_count(threads))
    keys = None if solutions is None else solutions.parts(size)
    parts = (
        (start, _native.shuffle(part, next(keys)[1] if keys else None, start, *options))
        for start, part in batch.parts(size)
    )
    return _gather(batch, parts, count)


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

    The search for each clue has `timeout` seconds. Past 16x16, and for a variant, it also has a
    budget that grows with `effort`. If either leaves a clue open, this raises `PuzzleError`.
    """
    batch, effort = Batch.of_one(puzzle, box, symbols), whole_number("effort", effort, 1, 32)
    part = _native.minimize(batch, 0, _seed(seed), effort, timeout, 1)
    if part["unproved"]:
        raise PuzzleError(f"{_UNPROVED}, or take it unproved from minimize_many", "unique")
    return _only(batch, part)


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
    options = _seed(seed), effort, timeout, thread_count(threads)
    grids = _gather(batch, ((at, _native.minimize(it, at, *options)) for at, it in batch.parts()))
    minimal = np.ones(len(batch), bool)
    minimal[list(grids.notes)] = False
    return Minimized(**vars(grids), minimal=minimal)


def spare_clues(
    puzzle: PuzzleLike,
    *,
    timeout: float | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> list[Any]:
    """The cells, from 0 in reading order, whose clues could each go. A minimal puzzle has none.

    The spare drawn clues of a variant follow by name, such as `"17 cage at r1c1"`.
    """
    cells, names, unproved = found(_native.spare_clues(Batch.of_one(puzzle, box, symbols), timeout))
    if unproved and not cells and not names:
        raise PuzzleError(f"{unproved} clues were not shown to be needed in time", "unique")
    return [*cells, *names]


def canon(puzzle: PuzzleLike, *, box: str | None = None, symbols: str | None = None) -> Grid:
    """The form that a 4x4, 6x6 or 9x9 shares with its isomorphs, and with no other puzzle."""
    batch = Batch.of_one(puzzle, box, symbols)
    return _only(batch, _native.canon(batch, 1))


def canon_many(
    puzzles: PuzzlesLike,
    threads: int | None = None,
    *,
    box: str | None = None,
    symbols: str | None = None,
) -> Grids:
    """Like `canon`, on all cores."""
    batch = Batch(puzzles, box, symbols)
    threads = thread_count(threads)
    return _gather(batch, ((at, _native.canon(it, threads)) for at, it in batch.parts()))
