import gzip
import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import numplace
import support
from support import CLASSIC, EMPTY, PUZZLE, ROOT, SOLUTION, array, lines

TABLE = f"id,puzzle,solution\n1,{CLASSIC},\n2,{PUZZLE},{SOLUTION}\n3,{CLASSIC},\n"
DAMAGED = f"{PUZZLE}\n{PUZZLE[1:]}\n{CLASSIC}\n{PUZZLE}1\n"


def test_puzzles_come_with_their_answers_and_lines(tmp_path: Path) -> None:
    path = tmp_path / "train.csv"
    path.write_text(TABLE, "utf-16")
    for source in (path, str(path), io.BytesIO(TABLE.encode()), io.StringIO(TABLE)):
        data = numplace.read(source)
        expected = np.array([array(CLASSIC), array(PUZZLE), array(CLASSIC)])
        np.testing.assert_array_equal(data.puzzles, expected, strict=True)
        assert lines(data.answers) == [EMPTY, SOLUTION, EMPTY]
        assert (data.lines.tolist(), data.damage) == ([2, 3, 4], [])


def test_a_stream_reads_as_the_command_reads_it() -> None:
    path = ROOT / "data/stream.txt"
    data, expected = numplace.read(path), support.report("solve", [path.read_text()])
    assert lines(data.puzzles) == expected["puzzle"]
    assert data.lines.tolist() == [int(line) for line in expected["line"]]
    np.testing.assert_array_equal(data.answers, np.zeros_like(data.puzzles), strict=True)


def test_a_file_may_span_many_blocks() -> None:
    data = numplace.read(io.StringIO(f"{PUZZLE}\n{CLASSIC}\n" * 30_000))
    assert numplace.to_string_batch(data.puzzles) == [PUZZLE, CLASSIC] * 30_000


def test_damage_raises_an_error_that_names_the_line(tmp_path: Path) -> None:
    path = tmp_path / "bad.txt"
    path.write_text(DAMAGED)
    with pytest.raises(numplace.MalformedError) as raised:
        numplace.read(path)
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (str(error), error.line) == (f"{path}: line 2: 80 cells, where a puzzle has 81", 2)


def test_damage_can_be_collected() -> None:
    data = numplace.read(io.StringIO(DAMAGED), errors="collect")
    assert (lines(data.puzzles), data.lines.tolist()) == ([PUZZLE, CLASSIC], [1, 3])
    assert [error.line for error in data.damage] == [2, 4]


def test_a_damaged_answer_is_damage() -> None:
    table = TABLE.replace(SOLUTION, SOLUTION[1:])
    with pytest.raises(numplace.MalformedError, match="line 3"):
        numplace.read(io.StringIO(table))
    data = numplace.read(io.StringIO(table), errors="collect")
    assert (data.lines.tolist(), [error.line for error in data.damage]) == ([2, 4], [3])


def test_gzip_is_unpacked_and_must_be_whole() -> None:
    packed = gzip.compress(TABLE.encode())
    assert numplace.read(io.BytesIO(packed)).lines.tolist() == [2, 3, 4]
    with pytest.raises((OSError, numplace.MalformedError)):
        numplace.read(io.BytesIO(packed[:-10]))


def test_the_layout_can_be_stated() -> None:
    text = f"{PUZZLE}\n{SOLUTION}\n"
    assert len(numplace.read(io.StringIO(text), input_format="line").puzzles) == 2
    with pytest.raises(numplace.MalformedError):
        numplace.read(io.StringIO(text), input_format="jsonl")
    assert lines(numplace.read(io.StringIO(text), answers_follow=True).answers) == [SOLUTION]
    for option in ("input_format", "errors"):
        with pytest.raises(ValueError, match=f"^{option}: "):
            numplace.read(io.StringIO(text), **{option: "ignore"})


def test_a_failure_of_the_source_is_passed_on(tmp_path: Path) -> None:
    class Failing(io.StringIO):
        def read(self, size: int | None = -1) -> str:
            if text := super().read(size):
                return text
            raise LookupError

    with pytest.raises(LookupError):
        numplace.read(Failing(TABLE), errors="collect")
    with pytest.raises(FileNotFoundError):
        numplace.read(tmp_path / "missing.txt")


def test_fields_can_be_chosen() -> None:
    table = f"puzzle,solution,draft,guess\n{PUZZLE},{SOLUTION},{CLASSIC},{SOLUTION[::-1]}\n"
    data = numplace.read(io.StringIO(table), puzzle_field="draft", answer_field="guess")
    assert (lines(data.puzzles), lines(data.answers)) == ([CLASSIC], [SOLUTION[::-1]])


def test_the_encoding_can_be_named() -> None:
    table = f"énigme,n\n{PUZZLE},1\n"
    for source in (io.BytesIO(table.encode("cp1252")), io.StringIO(table)):
        data = numplace.read(source, puzzle_field="énigme", encoding="windows-1252")
        assert lines(data.puzzles) == [PUZZLE]
    with pytest.raises(ValueError, match=r"^encoding: "):
        numplace.read(io.BytesIO(), encoding="morse")


def test_a_notice_is_listed_and_is_damage_if_strict() -> None:
    text = f"{PUZZLE}\n# {CLASSIC}\n"
    data = numplace.read(io.StringIO(text))
    assert ([notice.line for notice in data.notices], data.damage) == ([2], [])
    with pytest.raises(numplace.MalformedError) as raised:
        numplace.read(io.StringIO(text), strict=True)
    assert str(raised.value) == str(data.notices[0])


@pytest.mark.parametrize(
    "encoding",
    ["cp932", "sjis", "euc_jp", "utf_16_le", "utf-16-be", "utf-8-sig", "gbk", "cp949", "cp950"],
)
def test_encodings_have_their_names_in_python(encoding: str) -> None:
    table = f"題,解\n{PUZZLE},{SOLUTION}\n".encode(encoding)
    data = numplace.read(io.BytesIO(table), encoding=encoding, puzzle_field="題", answer_field="解")
    assert numplace.check_batch(data).correct.tolist() == [True]


@pytest.mark.parametrize("encoding", ["latin-1", "latin_1", "cp1252", "mac_roman", "iso8859_15"])
def test_western_encodings_have_their_names_in_python(encoding: str) -> None:
    table = f"énigme\n{PUZZLE}\n".encode(encoding)
    assert (
        len(numplace.read(io.BytesIO(table), encoding=encoding, puzzle_field="énigme").lines) == 1
    )


def test_symbols_name_the_digits_and_the_size() -> None:
    data = numplace.read(io.StringIO("..DC...A.B......\n"), symbols="ABCD")
    assert data.puzzles[0, 0].tolist() == [0, 0, 4, 3]
