"""Reading files of puzzles."""

import os
from contextlib import ExitStack
from typing import IO, Any, Literal

import numpy as np

from . import _native, _options
from ._labels import labels
from ._records import MalformedError, Notice, Records
from ._types import Candidates, Grids

# Each block takes the interpreter lock, which a busy thread gives up only every 5 ms.
_BLOCK = 4 << 20


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    input_format: str = "auto",
    answers_follow: bool = False,
    errors: Literal["raise", "collect"] = "raise",
    puzzle_field: str | None = None,
    answer_field: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
    variants: bool = False,
    rules: str | None = None,
    size: int | None = None,
) -> Records:
    """Read a file of puzzles, in any layout and encoding that the command reads.

    Args:
        source: A path or an open file. It may be compressed with gzip.
        input_format: ``auto``, or only one of ``numplace``, ``line``, ``grid``, ``csv`` and
            ``jsonl``.
        answers_follow: Take a full grid that follows a puzzle for its answer.
        errors: ``raise`` stops at the first damaged record, and ``collect`` lists them all.
        puzzle_field: The column, or the dotted JSON path, that holds the puzzle.
        answer_field: The same for the answer. An answer that is no grid is then not damage, and
            `check_batch` scores the records as ``numplace check --answer-field`` does.
        encoding: The label of the encoding, such as ``windows-1252``. None detects it. A file that
            is open as text has been decoded already.
        strict: Treat each notice as damage.
        variants: Accept jigsaws and pencil marks. Otherwise they are damage, since ``puzzles``
            alone would misrepresent them.
        rules: Give every puzzle these rules, in place of its own. It implies ``variants``.
        size: The number of rows, from 4 to 16, which is otherwise 9. It implies ``variants``.

    Raises:
        MalformedError: At a damaged puzzle or answer, unless they are collected.
        OSError: If the file cannot be read to its end.
    """
    if errors not in ("raise", "collect"):
        raise ValueError(f"errors: unknown name {errors!r}; choose from raise, collect")
    with ExitStack() as files:
        if isinstance(source, str | bytes | os.PathLike):
            # Unbuffered, a pipe gives what it has without waiting for a whole block.
            source = files.enter_context(open(source, "rb", buffering=0))
        options = {
            "input_format": input_format,
            "answers_follow": answers_follow,
            "puzzle_field": puzzle_field,
            "answer_field": answer_field,
            "encoding": "utf-8" if encoding and isinstance(source.read(0), str) else encoding,
            "variants": variants,
            "rules": rules,
            "size": None if size is None else _options.size(size),
            "stops_at_damage": errors == "raise",
        }
        found = _native.read(lambda: _next_block(source), options)

    name = getattr(source, "name", None)
    prefix = (
        f"{os.fsdecode(name)}: " if name and isinstance(name, str | bytes | os.PathLike) else ""
    )
    faults = sorted(found["damage"] + found["notices"]) if strict else found["damage"]
    damage = [MalformedError(prefix + message, line) for line, message in faults]
    if damage and errors == "raise":
        raise damage[0]
    puzzles: Grids = found["puzzles"].reshape(-1, size or 9, size or 9)
    return Records(
        puzzles,
        _padded(found["answers"], puzzles),
        found["lines"],
        damage,
        [Notice(prefix + message, line) for line, message in found["notices"]],
        labels(found["rules"], len(puzzles)),
        _padded(found["regions"], puzzles) if found["regions"].size else None,
        _marks(found, puzzles) if found["marked"] else None,
        None if answer_field is None else np.isin(np.arange(len(puzzles)), found["illegible"]),
    )


def _next_block(source: IO[bytes] | IO[str]) -> bytes:
    block = source.read(_BLOCK)
    return block.encode(errors="surrogateescape") if isinstance(block, str) else block


def _padded(cells: Grids, puzzles: Grids) -> Grids:
    """Return the cells, followed by zeros, in the shape of the puzzles."""
    if cells.size == puzzles.size:
        return cells.reshape(puzzles.shape)
    grids = np.zeros(puzzles.shape, np.uint8)
    grids.ravel()[: cells.size] = cells
    return grids


def _marks(found: dict[str, Any], puzzles: Grids) -> Candidates:
    """Return the pencil marks of each puzzle, or else what its givens allow."""
    size, givens = puzzles.shape[1], puzzles[..., np.newaxis]
    marks: Candidates = (givens == 0) | (givens == np.arange(1, size + 1))
    marks[found["marked"]] = found["marks"].reshape(-1, size, size, size)
    return marks
