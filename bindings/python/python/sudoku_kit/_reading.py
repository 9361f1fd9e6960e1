"""Reading files of puzzles."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from . import _native
from ._inputs import Puzzle, draw_on, from_line


@dataclass(slots=True)
class Record:
    """One puzzle of a file, or one thing that should have been a puzzle. Every verb takes it."""

    puzzle: str
    """A `Puzzle`, or else the text that could not be read."""
    solution: Puzzle | None
    """The solution that came with it, which is not checked."""
    line: int
    note: str | None
    """Why it is invalid, or a remark of the reader."""
    fields: dict[str, Any]
    """A table's other columns as text, or an object's other keys with their types."""


def read(
    source: str | os.PathLike[str] | bytes | IO[Any],
    *,
    box: str | None = None,
    symbols: str | None = None,
    column: str | None = None,
    format: str | None = None,
    ignore_drawings: bool = False,
) -> Iterator[Record]:
    """The records of a path, an open file, bytes, or a string of several lines, in any format.

    `column` names the puzzles' column or key, and `format` names the format instead of detecting it.
    `ignore_drawings` reads a variant by its typed rules, although its drawings may be clues.
    """
    path, content = None, source.read() if hasattr(source, "read") else source
    if isinstance(content, str) and (content is not source or "\n" in content):
        content = content.encode()
    elif not isinstance(content, bytes):
        path, content = Path(content), b""
        if not path.is_fifo():
            path.open("rb").close()  # For the usual errors, such as FileNotFoundError.
    reader = _native.Reader(path, content, box, symbols, column, format, ignore_drawings)
    return _records(reader, box)


def _records(reader: _native.Reader, box: str | None) -> Iterator[Record]:
    while True:
        names, rows, remarks = reader.read()
        for remark in remarks:
            warnings.warn(remark, stacklevel=2)
        if not rows:
            return
        for row in rows:
            values = (json.loads(it or "null") if is_json else it for it, is_json in row["fields"])
            solution = row["solution"] and from_line(row["solution"], box)
            if row["is_variant"]:
                draw_on(row["text"], solution)
            yield Record(
                from_line(row["text"], box) if row["is_puzzle"] else row["text"],
                solution,
                row["line"],
                row["note"],
                dict(zip(names, values, strict=True)),
            )
