"""Ratings, hints and a solver's steps."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import Batch, PuzzleError, PuzzleLike, PuzzlesLike, found, thread_count, whole_number
from ._table import Table

# The seconds that `sudoku rate` and `sudoku hint` allow.
TIMEOUT = 30.0


@dataclass(slots=True)
class Rating:
    """How hard a puzzle is: its grade, its numbers on the Sudoku Explainer scale, or its depth."""

    grade: str | None
    """`easy`, `medium`, `hard`, `expert` or `extreme`."""
    technique: str | None
    """The hardest technique that it needs."""
    er: float | None = None
    """The hardest step."""
    ep: float | None = None
    """The hardest step up to the first placement."""
    ed: float | None = None
    """The first step."""
    te_depth: int | None = None
    """The trial-and-error depth."""


@dataclass(eq=False)
class Ratings(Table):
    """The parts of a `Rating` as arrays. What is missing is empty text, or NaN."""

    verdicts: NDArray[np.str_]
    grades: NDArray[np.str_]
    techniques: NDArray[np.str_]
    er: NDArray[np.float64]
    ep: NDArray[np.float64]
    ed: NDArray[np.float64]
    notes: dict[int, str]
    """Why a puzzle has no rating, by its index."""
    te_depth: NDArray[np.float64] | None = None

    _COLUMNS: ClassVar = {
        "verdict": "verdicts",
        "grade": "grades",
        "technique": "techniques",
        "er": "er",
        "ep": "ep",
        "ed": "ed",
        "te_depth": "te_depth",
        "note": "notes",
    }


@dataclass(slots=True)
class Hint:
    """A player's mistakes, or else the next step. It prints as words."""

    status: str
    """`hint`, `mistakes`, `solved`, or `stuck` where logic has run out."""
    steps: list[dict[str, Any]]
    """As in the JSON of `sudoku hint`."""
    mistakes: list[dict[str, Any]]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(eq=False)
class Hints(Table):
    """The hint for each puzzle."""

    texts: list[str | None]
    """Each hint in words."""
    _json: list[str | None] = field(repr=False)
    notes: dict[int, str]
    """Why a puzzle has no hint, by its index."""

    _COLUMNS: ClassVar = {"text": "texts", "note": "notes"}

    @cached_property
    def hints(self) -> list[Hint | None]:
        """Each as a `Hint`. They are made on first use, since they take several times the memory."""
        pairs = zip(self._json, self.texts)
        return [_hint(data, text or "") if data else None for data, text in pairs]


@dataclass(slots=True)
class Trace:
    """A search, step by step."""

    verdict: str
    solution: str | None
    steps: list[dict[str, Any]] = field(repr=False)
    """As in the lines of `sudoku watch --trace`."""
    complete: bool
    """False if the search was cut short at `max_steps`."""


def _rate(
    batch: Batch,
    se: bool,
    te: bool,
    ceiling: float | None,
    timeout: float | None,
    threads: int | None,
) -> Ratings:
    if se and te:
        raise ValueError("se and te are two scales: pass one")
    scale = "se" if se else "te" if te else "grade"
    if ceiling is not None and not se:
        raise ValueError("ceiling is on the Sudoku Explainer scale: pass se=True")
    highest = None if ceiling is None else str(ceiling)
    types = {"verdicts": str, "grades": str, "techniques": str, "scores": float, "depths": float}
    columns: dict[str, list[NDArray[Any]]] = {name: [] for name in types}
    notes: dict[int, str] = {}
    for start, part in batch.parts():
        rated = _native.rate(part, scale, highest, timeout, threads)
        notes |= {start + at: note for at, note in rated["notes"].items()}
        for name, column in columns.items():
            column.append(np.array(rated[name], types[name]))
    joined = (np.concatenate(columns.pop(name)) for name in types)
    verdicts, grades, techniques, scores, depths = joined
    er, ep, ed = scores[0::3], scores[1::3], scores[2::3]
    return Ratings(verdicts, grades, techniques, er, ep, ed, notes, depths if te else None)


def rate(
    puzzle: PuzzleLike,
    *,
    se: bool = False,
    te: bool = False,
    ceiling: float | None = None,
    timeout: float | None = TIMEOUT,
    box: str | None = None,
    symbols: str | None = None,
) -> Rating:
    """Grades a puzzle with one solution. `se` rates a 9x9 on the Sudoku Explainer scale instead.

    That raises `PuzzleError` at a step above `ceiling`, after `timeout` seconds, or where the
    techniques of the scale run out. `te` gives Denis Berthier's trial-and-error depth.
    """
    it = _rate(Batch.of_one(puzzle, box, symbols), se, te, ceiling, timeout, 1)
    if it.notes:
        raise PuzzleError(it.notes[0], it.verdicts.item())
    if it.te_depth is not None:
        return Rating(None, None, te_depth=int(it.te_depth.item()))
    scores = (it.er.item(), it.ep.item(), it.ed.item()) if se else ()
    return Rating(it.grades.item() or None, it.techniques.item() or None, *scores)


def rate_many(
    puzzles: PuzzlesLike,
    threads: int | None = None,
    *,
    se: bool = False,
    te: bool = False,
    ceiling: float | None = None,
    timeout: float | None = TIMEOUT,
    box: str | None = None,
    symbols: str | None = None,
) -> Ratings:
    """Like `rate`, on all cores."""
    return _rate(Batch(puzzles, box, symbols), se, te, ceiling, timeout, thread_count(threads))


def hint(
    puzzle: PuzzleLike,
    position: PuzzleLike | None = None,
    *,
    stage: Literal["where", "technique", "move"] = "move",
    all: bool = False,
    se: bool = False,
    timeout: float | None = TIMEOUT,
    box: str | None = None,
    symbols: str | None = None,
) -> Hint:
    """The next move from a player's `position`, or from the start, revealed as far as `stage`.

    `all` gives every step to the solution. `se` uses the Sudoku Explainer's techniques, which are
    for 9x9 and run out only on the hardest pencil-mark puzzles.
    """
    reached = None if position is None else Batch.of_one(position)
    batches = Batch.of_one(puzzle, box, symbols), reached
    return _hint(*found(_native.hint(*batches, stage, bool(all), bool(se), timeout, 1)[0]))


def _hint(data: str, text: str) -> Hint:
    parts = json.loads(data)
    return Hint(parts["status"], parts["steps"], parts["mistakes"], text)


def hint_many(
    puzzles: PuzzlesLike,
    threads: int | None = None,
    *,
    stage: Literal["where", "technique", "move"] = "move",
    all: bool = False,
    se: bool = False,
    timeout: float | None = TIMEOUT,
    box: str | None = None,
    symbols: str | None = None,
) -> Hints:
    """Like `hint` from the start of each puzzle, on all cores."""
    hints = Hints([], [], {})
    # A whole path is a thousand times the size of its puzzle, so the parts are small.
    for start, part in Batch(puzzles, box, symbols).parts(256):
        answers = _native.hint(
            part, None, stage, bool(all), bool(se), timeout, thread_count(threads)
        )
        hints._json += [None if isinstance(it, dict) else it[0] for it in answers]
        hints.texts += [None if isinstance(it, dict) else it[1] for it in answers]
        hints.notes |= {at: it["note"] for at, it in enumerate(answers, start) if type(it) is dict}
    return hints


def trace(
    puzzle: PuzzleLike,
    solver: str = "dlx",
    *,
    limit: int = 2,
    max_steps: int = 100_000,
    box: str | None = None,
    symbols: str | None = None,
) -> Trace:
    """The guesses, deductions and retreats of a solver's search."""
    limits = whole_number("limit", limit, 1), whole_number("max_steps", max_steps, 1)
    events = found(_native.trace(Batch.of_one(puzzle, box, symbols), solver, *limits))
    _start, *steps, end = map(json.loads, events)
    return Trace(end["verdict"], end["solution"], steps, end["complete"])
