"""Sample puzzles, an oracle that shares no code with the library, and the installed command."""

import csv
import io
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "numplace")

# It has one solution under diagonal rules, and 234 under classic ones.
PUZZLE = "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
SOLUTION = "978254361541369728236871495692145873485736912713982654127498536364527189859613247"
# Its clues clash in the main diagonal.
CLASSIC = "5.........41..2..8......3...59.1....2...784.1.......3..7...6.....38...5..1.2...86"
UNSOLVABLE = "4" + PUZZLE[1:]
CONFLICT = "11" + "." * 79
EMPTY = "." * 81
# It rates above 10 under classic rules.
HARD = "...4....94.....2...8...7.5..1..7...8...86..1......1..537...5.6...27....39...3...."
MIXED = [PUZZLE, CLASSIC, UNSOLVABLE, CONFLICT, EMPTY, SOLUTION]


def array(text: str) -> np.ndarray:
    return np.array([int(cell) for cell in text.replace(".", "0")], np.uint8).reshape(9, 9)


def line(grid: np.ndarray) -> str:
    return "".join(map(str, grid.ravel())).replace("0", ".")


def lines(grids: np.ndarray) -> list[str]:
    return [line(grid) for grid in grids]


def sample(name: str) -> list[str]:
    return (ROOT / "data" / name).read_text().split()


def _are_peers(a: int, b: int, rules: str) -> bool:
    (r, c), (s, d) = divmod(a, 9), divmod(b, 9)
    on_diagonal = (r == c and s == d) or r + c == s + d == 8
    in_box = (r // 3, c // 3) == (s // 3, d // 3)
    return a != b and (r == s or c == d or in_box or (rules == "diagonal" and on_diagonal))


_PEERS = {
    rules: [[b for b in range(81) if _are_peers(a, b, rules)] for a in range(81)]
    for rules in ("diagonal", "classic")
}


def solutions(puzzle: str, rules: str) -> Iterator[str]:
    """Find every solution of a puzzle whose clues do not clash, by backtracking."""
    free = (
        (set("123456789") - {puzzle[peer] for peer in _PEERS[rules][cell]}, cell)
        for cell in range(81)
        if puzzle[cell] == "."
    )
    digits, cell = min(free, key=lambda choice: len(choice[0]), default=((), None))
    if cell is None:
        yield puzzle
    for digit in digits:
        yield from solutions(puzzle[:cell] + digit + puzzle[cell + 1 :], rules)


def command(arguments: str, puzzles: list[str] | None = None) -> str:
    text = "".join(f"{puzzle}\n" for puzzle in puzzles or [])
    done = subprocess.run([COMMAND, *arguments.split()], input=text, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def report(arguments: str, puzzles: list[str]) -> dict[str, list[str]]:
    """Return the columns of the command's CSV report."""
    header, *rows = csv.reader(io.StringIO(command(f"{arguments} --format csv", puzzles)))
    return {name: [row[at] for row in rows] for at, name in enumerate(header)}
