"""Entering a Python function in the benchmark."""

from __future__ import annotations

import inspect
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cloudpickle


def bench(
    function: Callable[[str], Any],
    *arguments: str,
    name: str | None = None,
    sides: str = "9",
    rules: bool = False,
) -> int:
    """Runs `sudoku bench` with a function among the solvers, and gives its exit status.

    The function takes a puzzle as one line, with dots for blanks. If it returns a solution or
    `None`, every solver is timed to the first solution. If it yields each solution in turn, they
    all prove uniqueness too. `arguments` go to the command, and `sides` are the sides of the grids
    that the function takes, such as "4-16". With `rules` it also runs on corpora of variants, each
    of which it gets as a line of ISS text. On Ctrl-C it reports what it has measured, and then raises
    `KeyboardInterrupt`.
    """
    name = name or re.sub(r"\W", "", getattr(function, "__name__", "python"))
    has_limit = any(it.split("=")[0] == "--limit" for it in arguments)
    limit = [] if has_limit or inspect.isgeneratorfunction(function) else ["--limit", "1"]
    # The function runs in a process of its own, which the benchmark can stop at a time-out.
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "function.pickle")
        saved.write_bytes(cloudpickle.dumps(function))
        declared = f"sides={sides}" + (" rules=yes" if rules else "")
        runner = shlex.join([sys.executable, "-m", "sudoku_kit._runner", str(saved), declared])
        command = ["-m", "sudoku_kit", "bench", "--external", f"{name}={runner}", *limit]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        with subprocess.Popen([sys.executable, *command, *arguments], env=environment) as child:
            try:
                return child.wait()
            except KeyboardInterrupt:
                _let_report(child)
                raise


def _let_report(child: subprocess.Popen[bytes]) -> None:
    """Waits for an interrupted benchmark to report. Another Ctrl-C ends it."""
    try:
        # A terminal or a notebook has signalled the child too, and a second signal would end it.
        child.wait(timeout=10)
    except subprocess.TimeoutExpired:
        child.terminate()
        child.wait()
    finally:
        child.kill()
