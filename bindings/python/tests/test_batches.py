"""Replies, results as tables, and batches that are larger than one part."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import sudoku_kit as sk
from sudoku_kit._inputs import PART

PUZZLE = "1.3..4.22.4..3.1"
RIGHT = "1234341221434321"
WRONG = "1234341221434312"


def test_a_reply_is_read_as_the_command_reads_it(sudoku):
    replies = {
        f"First try {RIGHT}. No wait, final answer: {WRONG}": False,
        f"First try {WRONG}. No wait, final answer: {RIGHT}": True,
        f"{RIGHT} <answer>{RIGHT[1:]}</answer>": False,
        f"From {PUZZLE} I get $\\boxed{{{RIGHT}}}$": True,
        "- Row 1: 1 2 3 4\n- Row 2: 3 4 1 2\n- Row 3: 2 1 4 3\n- Row 4: 4 3 2 1": True,
    }
    row = json.dumps({"puzzle": PUZZLE, "responses": list(replies)})
    expected = list(replies.values())
    assert [it == "ok" for it in sudoku("check", stdin=row)] == expected
    assert [bool(sk.check(PUZZLE, it)) for it in replies] == expected
    assert list(sk.check_many([PUZZLE], [list(replies)]).ok) == expected


def test_samples_may_be_an_axis_and_a_reply_a_chat():
    wrong, right = (np.array(list(map(int, it))) for it in (WRONG, RIGHT))
    samples = np.array([[wrong, right, wrong]] * 2).reshape(2, 3, 4, 4)
    for grids in (samples, [list(row) for row in samples]):
        assert list(sk.check_many([PUZZLE] * 2, grids).ok) == [False, True, False] * 2
    large = sk.solve("." * 81).solution.array.ravel()
    assert sk.check_many(["." * 81], np.array([[large, large * 0]])).pass_at(1) == 0.5
    with pytest.raises(ValueError, match="shape"):
        sk.check_many([PUZZLE], np.eye(4, dtype=int)[right - 1].reshape(1, 4, 4, 4))
    draft, last = ({"role": "assistant", "content": it} for it in (RIGHT, WRONG))
    chats = [[draft], [draft, last], [{"role": "user", "content": RIGHT}], draft]
    assert list(sk.check_many([PUZZLE] * 4, chats).ok) == [True, False, False, True]
    parts = [{"type": "thinking", "thinking": WRONG}, {"type": "text", "text": RIGHT}]
    replies = [parts, {"role": "assistant", "content": parts}, parts[:1], [parts, [last]]]
    assert list(sk.check_many([PUZZLE] * 4, replies).ok) == [True, True, False, True, False]
    assert sk.check(PUZZLE, parts).ok


def test_a_column_of_messages_has_one_reply_for_each_row():
    messages = [{"role": "assistant", "content": it} for it in (RIGHT, WRONG)]
    for replies in messages, [[it] for it in messages]:
        for column in pl.Series(replies), pl.DataFrame({"reply": replies}), pd.Series(replies):
            assert sk.check_many([PUZZLE] * 2, column).ok.tolist() == [True, False]


def test_a_column_of_masked_grids_has_blanks():
    cells = np.array([list(map(int, RIGHT))] * 2)
    grids = np.ma.array(cells, mask=np.arange(32).reshape(2, 16) == 17)
    scores = sk.check_many([PUZZLE] * 2, pd.Series(list(grids)))
    assert scores.ok.tolist() == [True, False]


def test_samples_give_pass_at_k():
    scores = sk.check_many([PUZZLE] * 2, pd.Series([[WRONG, RIGHT, None], ["no", WRONG, WRONG]]))
    assert [scores.pass_at(k) for k in (1, 2, 3, 9)] == pytest.approx([1 / 6, 1 / 3, 1 / 2, 1 / 2])
    assert list(sk.check_many([PUZZLE], [["1234", "3412", "2143", "4321"]]).ok) == [True]
    large = sk.solve("." * 256).solution
    rows = [large[at : at + 16] for at in range(0, 256, 16)]
    assert list(sk.check_many(["." * 256] * 2, [rows, [large, np.nan]]).ok) == [True, True, False]


def test_lists_are_read_as_the_command_reads_them():
    cells = sk.Puzzle(RIGHT).array.tolist()
    for grids, expected in [
        ([json.dumps([WRONG, RIGHT]), str([RIGHT, "no"])], [False, True, True, False]),
        ([cells, None], [True, False]),
        ([[cells, None], cells[1:]], [True, False, False]),
        ([[None, None], []], [False] * 3),
        (["[draft] " + RIGHT, "no"], [True, False]),
    ]:
        assert list(sk.check_many([PUZZLE] * 2, grids).ok) == expected, grids
    assert sk.check_many([PUZZLE], pd.Series([np.nan])).accuracy == 0
    with pytest.raises(TypeError, match="one column"):
        sk.check_many([PUZZLE], pd.DataFrame({"solution": [RIGHT], "gpt4": ["no"]}))


def test_the_keys_of_a_json_row_keep_their_types():
    fields = {"id": 7, "held": True, "by": None, "tags": ["a"], "word": "null", "empty": ""}
    (record,) = sk.read(json.dumps({"puzzle": PUZZLE} | fields).encode())
    assert json.dumps(record.fields) == json.dumps(fields)


def test_a_masked_cell_is_a_blank_and_a_whole_float_is_a_digit():
    puzzle, right = sk.Puzzle(PUZZLE).array, sk.Puzzle(RIGHT).array
    masked = np.ma.array(right, mask=puzzle == 0)
    assert sk.Puzzle(masked) == PUZZLE
    assert not sk.check(puzzle, masked)
    for grids in masked[np.newaxis], [masked], [list(masked)]:
        assert sk.check_many([puzzle], grids).cell_accuracy == 0
    assert sk.check_many([PUZZLE], np.ma.array([RIGHT], mask=True)).accuracy == 0
    assert list(sk.check_many([puzzle] * 2, np.array([right * 1.0, right + 0.5])).ok) == [1, 0]


def test_results_slice_and_become_frames():
    made = sk.generate(4, seed=1, grade=True)
    puzzles = [*made, "1.3"]
    assert (list(made[1:3]), made[1:3].grades) == (puzzles[1:3], made.grades[1:3])
    for result in (
        sk.solve_many(puzzles),
        sk.rate_many(puzzles),
        sk.hint_many(puzzles),
        sk.check_many(puzzles, [*sk.solve_many(made).solutions, ""]),
        sk.shuffle_many(puzzles, 2),
        sk.minimize_many(puzzles),
        sk.canon_many(puzzles),
    ):
        assert (len(result[-3:]), max(result[-3:].notes)) == (3, 2)
        for frame in result.to_pandas(), pd.DataFrame(result), pl.DataFrame(result):
            assert len(frame) == len(result)
            assert "`1.3`" in list(frame["note"])[-1]
    assert list(pl.DataFrame(made)["puzzle"]) == puzzles[:4]
    assert list(sk.solve_many(made.puzzles).to_pandas()["solution"]) == list(
        made.to_dict()["solution"]
    )


def test_hints_and_solutions_of_many():
    assert sk.hint_many([PUZZLE], all=True).hints == [sk.hint(PUZZLE, all=True)]
    assert (len(set(sk.solutions("." * 16))), sk.solutions(PUZZLE)) == (288, [RIGHT])
    assert len(sk.solutions("." * 81, 5)) == 5
    with pytest.raises(sk.PuzzleError, match="pass a limit"):
        sk.solutions("." * 81)


def test_later_parts_of_a_batch_are_the_commands_too(sudoku):
    puzzles = [RIGHT] * (PART + 5)
    for verb, call in ("shuffle", sk.shuffle_many), ("minimize", sk.minimize_many):
        assert list(call(puzzles, seed=3).puzzles) == sudoku(
            verb, "--seed", 3, stdin=" a\n".join([*puzzles, ""])
        )
    assert list(sk.rate_many([*puzzles, "1.3"]).notes) == [len(puzzles)]


def test_the_recipe_labels_a_parquet_data_set_on_dask(tmp_path):
    page = (Path(__file__).parents[3] / "docs/recipes.md").read_text()
    (tmp_path / "label.py").write_text(page.split("```python\n")[1].split("```")[0])
    (tmp_path / "puzzles").mkdir()
    for part in range(4):
        frame = sk.generate(50, seed=1, start=50 * part, grade=True).to_pandas()
        frame = frame.rename(columns={"solution": "key", "grade": "known"})
        frame.to_parquet(tmp_path / f"puzzles/{part}.parquet")
    subprocess.run([sys.executable, "label.py"], cwd=tmp_path, check=True, timeout=300)
    labelled = pd.read_parquet(tmp_path / "labelled")
    assert len(set(labelled["puzzle"])) == 200
    assert list(labelled["solution"]) == list(labelled["key"])
    assert list(labelled["grade"]) == list(labelled["known"])
