"""Working with the libraries in which people hold data sets."""

import dataclasses
import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import numplace
import support
from support import MIXED, PUZZLE, array, lines

# A table of 81 puzzles is as wide as it is long, so its shape cannot show a transposition.
SQUARE = support.sample("minimal.txt")[:81]
CELLS = np.array([array(puzzle).ravel() for puzzle in SQUARE])
COLUMNS = {f"cell{number}": column for number, column in enumerate(CELLS.T)}


@pytest.mark.parametrize("rows", [81, 5, 1])
def test_a_table_is_read_by_rows(rows: int) -> None:
    for table in (pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch):
        assert lines(numplace.to_array_batch(table(COLUMNS)[:rows])) == SQUARE[:rows]


def test_a_column_may_hold_strings_or_lists() -> None:
    nested = CELLS.reshape(-1, 9, 9).tolist()
    for values in (SQUARE, CELLS.tolist(), nested):
        arrow = pa.array(values)
        for column in (pl.Series(values), arrow, pa.chunked_array([arrow[:2], arrow[2:]])):
            assert lines(numplace.to_array_batch(column)) == SQUARE
            assert numplace.to_string(column[3]) == SQUARE[3]
    for kind in (pa.large_string(), pa.binary(), pa.dictionary(pa.int8(), pa.string())):
        assert lines(numplace.to_array_batch(pa.array(SQUARE).cast(kind))) == SQUARE


def test_a_gap_or_a_whole_data_set_is_refused() -> None:
    for column in (pl.Series, pa.array):
        with pytest.raises(ValueError, match=r"^puzzles\[1\]: None"):
            numplace.solve_batch(column([PUZZLE, None]))
    for table in (pd.DataFrame, pl.DataFrame, pa.table):
        with pytest.raises(ValueError, match=r"shape \(6, 2\).*pass that column"):
            numplace.solve_batch(table({"puzzle": MIXED, "id": range(6)}))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_results_load_without_pickle(save: object) -> None:
    calls = [numplace.solve_batch, numplace.count_batch, numplace.rate_batch]
    for batch in [call(MIXED) for call in calls] + [numplace.generate_batch(2)]:
        fields, file = dataclasses.asdict(batch), io.BytesIO()
        save(file, **fields)
        for name, loaded in np.load(io.BytesIO(file.getvalue())).items():
            if loaded.dtype.kind == "U":
                assert loaded.tolist() == [label or "" for label in fields[name]]
            else:
                np.testing.assert_array_equal(loaded, fields[name])


def test_labels_stay_labels_when_cut_joined_or_pickled() -> None:
    levels = numplace.rate_batch(MIXED).levels
    some = pickle.loads(pickle.dumps(np.concatenate([levels[:2], levels[levels == "easy"]])))
    np.save(file := io.BytesIO(), some)
    assert np.load(io.BytesIO(file.getvalue())).tolist() == ["medium", "", "easy"]
    assert type(levels == "easy") is np.ndarray


def test_an_absent_label_is_missing_in_a_table() -> None:
    levels = numplace.rate_batch(MIXED).levels
    assert pd.Series(levels).isna().sum() == pa.array(levels).null_count == 4
    assert pl.Series(levels).null_count() == 4


RECIPES = re.findall(
    r"^```python\n(.*?)^```", (support.ROOT / "docs/analysis.md").read_text("utf-8"), re.M | re.S
)


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize(
    ("row", "flags"),
    [
        (f"{PUZZLE},diagonal,", "--columns +canonical,regions"),
        # Every grid of a full board of size 4 fits in an integer, so nothing fails to convert.
        ("1234341221434321,jigsaw,1122112233443344", "--size 4 --columns +regions"),
        ("1234341221434321,classic,", "--size 4 --columns +canonical"),
    ],
)
def test_the_manuals_recipes_keep_grids_as_text(
    number: int, row: str, flags: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("007").write_text(f"puzzle,rules,regions\n{row}\n")
    for name in ("report.csv", "report.jsonl"):
        support.command(f"007 {flags} -o {name}")
    names: dict = {}
    exec(RECIPES[number], names)
    written = json.loads(Path("report.jsonl").read_text())
    assert written["status"] == "unique"
    for column, value in written.items():
        if isinstance(value, str) or column == "clues":
            assert names["report"][column][0] == value, column
