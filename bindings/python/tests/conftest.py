import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def sudoku():
    """Runs the `sudoku` command that came with the package, and gives its lines."""

    def run(*arguments, stdin=""):
        command = [Path(sys.executable).with_name("sudoku"), *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        assert done.returncode < 2, done.stderr
        return done.stdout.splitlines()

    return run
