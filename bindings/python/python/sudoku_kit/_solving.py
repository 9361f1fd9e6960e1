"""Solving one puzzle, or many."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import (
    Batch,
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
from ._table import Table

MOST_SOLUTIONS = 100_000

# In the order of `Verdict` in sudoku-core.
VERDICTS = np.array(["unique", "multiple", "solved", "none", "invalid", "unknown"])


class _Boxed:
    """The boxes of an array, which are no field of the result and serve only to draw it."""

    __slots__ = ("_box",)

    def _keep_box(self, box: str) -> None:
        self._box = box


@dataclass(slots=True)
class Solved(_Boxed):
    """What a search found."""

    verdict: str
    """`unique`, `multiple`, `solved` (uniqueness not settled), `none`, `invalid` or `unknown`."""
    solution: Grid | None
    """The first solution found."""
    count: int
    """How many solutions were found, up to the limit."""
    note: str | None = None
    """Why the verdict is `invalid`, or what it does not cover, such as rules in prose."""
    guesses: int | None = None
    dead_ends: int | None = None
    complete: bool = True
    """False if the time-out cut the search short, so that `count` is only a lower bound."""

    def _repr_svg_(self) -> str | None:
        if isinstance(self.solution, Puzzle):
            return self.solution._repr_svg_()
        if self.solution is None:
            return None
        return Puzzle(self.solution, box=getattr(self, "_box", None))._repr_svg_()


@dataclass(eq=False)
class Solutions(Table):
    """What was found for each puzzle, as arrays."""

    solutions: NDArray[Any]
    """The first solutions, shaped like the input. One that is missing is zeros, or `None`."""
    counts: NDArray[np.uint64]
    complete: NDArray[np.bool_]
    """False where the time-out cut the search short, so that the count is only a lower bound."""
    notes: dict[int, str]
    """The `note` of each puzzle that has one, by its index."""
    guesses: NDArray[np.uint64] | None
    dead_ends: NDArray[np.uint64] | None
    _codes: NDArray[np.uint8] = field(repr=False)
    box: str | None = None

    _COLUMNS: ClassVar = {
        "verdict": "verdicts",
        "solution": "solutions",
        "count": "counts",
        "complete": "complete",
        "guesses": "guesses",
        "dead_ends": "dead_ends",
        "note": "notes",
    }

    # As text they fill 32 bytes each, so they wait until they are wanted.
    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """The name of each verdict, as in `Solved`."""
        return VERDICTS[self._codes]


class Options:
    def __init__(
        self,
        limit: int | None,
        timeout: float | None,
        threads: int | None,
        solver: str | None,
        stats: bool,
    ) -> None:
        self.limit = 2**64 - 1 if limit is None else whole_number("limit", limit, 1)
        self.timeout = None if timeout is None else float(timeout)
        self.threads, self.solver, self.stats = thread_count(threads), solver, bool(stats)


def solve(
    puzzle: PuzzleLike,
    limit: int | None = 2,
    *,
    timeout: float | None = None,
    solver: str | None = None,
    stats: bool = False,
    threads: int | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> Solved:
    """Solves a puzzle. Givens that clash are the verdict `invalid`.

    `limit` is the solutions sought: 2 proves uniqueness, and `None` counts them all. `timeout` is
    in seconds. `solver` is a name from `sudoku solvers`. `stats` adds the guesses and dead ends.
    """
    others = (timeout, solver, threads, box, symbols)
    is_usual = limit == 2 and not stats and others == (None, None, None, None, None)
    is_text = type(puzzle) is str or (type(puzzle) is Puzzle and puzzle.box is None)
    if is_usual and is_text and (row := _native.solve_text(puzzle)):  # type: ignore[arg-type]
        grid = None if (line := row.line) is None else from_line(line)
        if row.is_variant:
            draw_on(str(puzzle), grid)
        return Solved(row.verdict, grid, row.count, row.note)
    batch = Batch.of_one(puzzle, box, symbols)
    options = Options(limit, timeout, threads, solver, stats)
    row = found(_native.solve(batch, options))
    guesses, dead_ends = row.work or (None, None)
    solution = None if row.line is None else batch.grid(row.line)
    if row.is_variant:
        draw_on(batch.texts[0], solution, symbols)
    solved = Solved(row.verdict, solution, row.count, row.note, guesses, dead_ends, row.complete)
    if box is not None:
        solved._keep_box(box)
    return solved


def solutions(
    puzzle: PuzzleLike,
    limit: int | None = None,
    *,
    timeout: float | None = None,
    solver: str | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> list[Grid]:
    """Every solution of a puzzle, or the first `limit` of them.

    It raises `PuzzleError` after `timeout` seconds, and with no limit past 100,000 solutions.
    """
    batch = Batch.of_one(puzzle, box, symbols)
    options = Options(MOST_SOLUTIONS + 1 if limit is None else limit, timeout, 1, solver, False)
    lines, is_in_time, is_variant = found(_native.solutions(batch, options))
    if not is_in_time:
        raise PuzzleError(f"the time ran out after {len(lines)} solutions", "unknown")
    if limit is None and len(lines) > MOST_SOLUTIONS:
        raise PuzzleError(f"it has over {MOST_SOLUTIONS} solutions: pass a limit", "multiple")
    grids = list(batch.grids(lines))
    if is_variant:
        for grid in grids:
            draw_on(batch.texts[0], grid, symbols)
    return grids


def solve_many(
    puzzles: PuzzlesLike,
    limit: int | None = 2,
    threads: int | None = None,
    *,
    timeout: float | None = None,
    solver: str | None = None,
    stats: bool = False,
    box: str | None = None,
    symbols: str | None = None,
) -> Solutions:
    """Solves strings, or an integer array of shape (n, 81) or (n, 9, 9), on all cores.

    The options are those of `solve`, and the time-out is for each puzzle.
    """
    batch = Batch(puzzles, box, symbols)
    options = Options(limit, timeout, threads, solver, stats)
    if batch.cells is None:
        columns, lines, variants = _native.solve_texts(batch, options)
        solutions = batch.grids(lines)
        for at in variants:
            draw_on(batch.texts[at], solutions[at], symbols)
    else:
        zeros = np.zeros(batch.cells.shape, np.uint8)
        columns = _native.solve_cells(batch, box or batch.usual_box, options, zeros)
        solutions = zeros.reshape(len(batch), *batch.grid_shape)
        # A number out of range makes its puzzle invalid, so only then is it looked for.
        if columns["notes"]:
            batch.check_range()
    work, codes = columns.pop("work"), columns.pop("verdicts")
    guesses, dead_ends = (work[0::2], work[1::2]) if stats else (None, None)
    return Solutions(
        solutions, guesses=guesses, dead_ends=dead_ends, _codes=codes, box=box, **columns
    )
