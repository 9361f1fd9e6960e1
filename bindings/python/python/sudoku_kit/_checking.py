"""Checking filled grids, and scoring predictions."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import (
    SYMBOLS,
    Batch,
    PuzzleError,
    PuzzleLike,
    PuzzlesLike,
    as_text,
    thread_count,
    unmasked,
    whole_number,
)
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
        _, rows, samples = np.unique(self.rows, return_inverse=True, return_counts=True)
        right = np.bincount(rows, self.ok).astype(int)
        return _native.pass_at(whole_number("k", k, 1), samples.tolist(), right.tolist())


def check(
    puzzle: PuzzleLike, grid: PuzzleLike, *, box: str | None = None, symbols: str | None = None
) -> Checked:
    """Checks that a grid is full, keeps the puzzle's givens and repeats no digit in a house.

    Text may be a model's whole reply, which is read as `sudoku check` reads it.
    """
    puzzles = Batch.of_one(puzzle, box, symbols)
    grids = Batch.of_one(_last_message(grid), are_answers=True)
    scored = _native.check(puzzles, grids, 1e-9, 1)
    if scored["has_invalid_puzzle"]:
        raise PuzzleError(scored["notes"][0])
    return Checked(not scored["notes"], scored["notes"].get(0))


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
    batch = Batch(puzzles, box, symbols)
    batch.check_range()
    answers, rows = _answers(batch, grids)
    blanks, right = np.zeros((2, len(rows)), np.int64)
    scores = Scores(np.ones(len(rows), bool), blanks, right, {}, rows)
    for start, part in answers.parts():
        span = slice(start, start + len(part))
        scored = _native.check(batch.take(rows[span]), part, timeout, thread_count(threads))
        blanks[span], right[span] = scored["blanks"], scored["blanks_right"]
        scores.notes |= {start + at: note for at, note in scored["notes"].items()}
    scores.ok[list(scores.notes)] = False
    return scores


def _answers(puzzles: Batch, grids: Any) -> tuple[Batch, NDArray[np.intp]]:
    """All the replies, and the index of each one's puzzle."""
    has_lists = False
    if not isinstance(grids, str | bytes) and _is_numbers(grids):
        grids = unmasked(grids)
        # Scores for each digit have as many axes, but are floats, or zeros and ones.
        has_samples = grids.ndim == 4 or (grids.ndim == 3 and grids.shape[2] >= len(SYMBOLS))
        if has_samples and grids.dtype.kind in "iu" and grids.size and grids.max() > 1:
            _refuse_other_length(puzzles, len(grids))
            answers = Batch(grids.reshape(-1, *grids.shape[2:]), are_answers=True)
            return answers, np.arange(len(puzzles)).repeat(grids.shape[1])
    elif not isinstance(grids, str | bytes):
        if len(getattr(grids, "columns", ())) > 1:
            raise TypeError("expected one column of replies, since another may be the answer key")
        grids = [_last_message(it) for it in _as_list(grids)]
        # A table that went through CSV has its lists as text.
        has_lists = any(_is_list(it) or (isinstance(it, str) and it[:1] == "[") for it in grids)
    answers = grids if has_lists else Batch(grids, are_answers=True)
    _refuse_other_length(puzzles, len(answers))
    if not has_lists:
        return answers, np.arange(len(puzzles))
    samples: list[list[str]] = []
    for start, part in puzzles.parts():
        samples += _native.replies(part, [_field(it) for it in grids[start : start + len(part)]])
    replies = Batch([reply for row in samples for reply in row])
    return replies, np.arange(len(puzzles)).repeat([len(row) for row in samples])


def _as_list(column: Any) -> list[Any]:
    # Polars gives NumPy a struct as its values alone, which would pass for samples.
    column = column.to_series() if hasattr(column, "to_series") else column
    if hasattr(column, "to_list"):
        return list(column.to_list())
    return list(np.ma.asarray(column).tolist() if hasattr(column, "__array__") else column)


def _refuse_other_length(puzzles: Batch, grids: int) -> None:
    if len(puzzles) != grids:
        raise ValueError(f"{len(puzzles)} puzzles, but {grids} grids")


def _last_message(reply: Any) -> Any:
    """The text of a chat's last message, or of a message's typed parts, if the reply is one."""
    is_list = isinstance(reply, list | np.ndarray) and np.iterable(reply) and len(reply)
    last = reply[-1] if is_list else reply
    if not isinstance(last, dict):
        return reply
    if "role" in last:
        content = last.get("content") if last["role"] == "assistant" else None
        return "" if content is None else _last_message(content)
    parts = [it for it in (reply if is_list else [reply]) if isinstance(it, dict)]
    texts = [it.get("text") or "" for it in parts if it.get("type") in ("text", "output_text")]
    has_reasoning = any(it.get("type") in ("thinking", "reasoning") for it in parts)
    return "\n".join(texts) if texts or has_reasoning else reply


def _is_numbers(grids: Any) -> bool:
    """Whether they are one array of numbers, or lists that make one."""
    if isinstance(grids, list | tuple):
        if not all(_is_list(row) and len(row) and not isinstance(row[0], str) for row in grids):
            return False
    elif not hasattr(grids, "__array__"):
        return False
    try:
        array = np.asarray(grids)
    except ValueError:
        return False
    # pandas reads a column of missing replies as floats.
    return array.dtype.kind not in "OSUT" and (array.ndim, array.dtype.kind) != (1, "f")


def _field(row: Any) -> str:
    """A puzzle's replies as a table would hold them."""
    return json.dumps(_texts(row), ensure_ascii=False) if _is_list(row) else str(_texts(row))


def _is_list(item: object) -> bool:
    return isinstance(item, list | tuple | np.ndarray)


def _texts(item: Any) -> Any:
    if item is np.ma.masked:
        return ""
    item = _last_message(item)
    if _is_list(item):
        return [_texts(it) for it in item]
    return str(item) if isinstance(item, str | int | float | np.number) else as_text(item)
