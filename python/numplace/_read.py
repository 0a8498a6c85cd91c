"""Reading files of puzzles."""

import codecs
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

# The codecs whose name in Python is no label of the web's, even with hyphens for underscores.
_LABELS = {
    "cp874": "windows-874",
    "cp932": "shift_jis",
    "cp949": "euc-kr",
    "cp950": "big5",
    "big5hkscs": "big5",
    "iso2022-jp": "iso-2022-jp",
    "iso8859-16": "iso-8859-16",
    "mac-cyrillic": "x-mac-cyrillic",
    "mac-roman": "macintosh",
    "utf-8-sig": "utf-8",
    "utf-16-be": "utf-16be",
    "utf-16-le": "utf-16le",
}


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
    symbols: str | None = None,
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
        encoding: A name such as ``cp932`` or ``windows-1252``, for a file that is not UTF-8 and has
            no byte order mark. A file that is open as text has been decoded already.
        strict: Treat each notice as damage.
        variants: Accept jigsaws, killers and pencil marks. Otherwise they are damage, since
            ``puzzles`` alone would misrepresent them.
        rules: Give every puzzle these rules, in place of its own. It implies ``variants``.
        size: The number of rows, from 4 to 16, which is otherwise 9. It implies ``variants``.
        symbols: The board's digits in order, such as ``0123456789ABCDEF``. They set the size.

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
            "encoding": encoding and _label(encoding, source),
            "variants": variants,
            "rules": rules,
            "size": None if size is None else _options.size(size),
            "symbols": symbols,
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
    puzzles: Grids = found["puzzles"].reshape(-1, found["size"], found["size"])
    return Records(
        puzzles,
        _padded(found["answers"], puzzles),
        found["lines"],
        damage,
        [Notice(prefix + message, line) for line, message in found["notices"]],
        labels([name or _options.RULES for name in found["rules"]], len(puzzles)),
        _padded(found["regions"], puzzles) if found["regions"].size else None,
        _marks(found, puzzles) if found["marked"] else None,
        None if answer_field is None else np.isin(np.arange(len(puzzles)), found["illegible"]),
        labels([found["cages"].get(at) for at in range(len(puzzles))]) if found["cages"] else None,
    )


def _label(encoding: str, source: IO[bytes] | IO[str]) -> str:
    """Return the library's label for the bytes that `_next_block` gives."""
    if isinstance(source.read(0), str):
        return "utf-8"
    try:
        name = codecs.lookup(encoding).name.replace("_", "-")
    except LookupError:
        return encoding
    return _LABELS.get(name, name)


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
