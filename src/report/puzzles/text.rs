//! Puzzles as plain text: the formats `line`, `numplace` and `grid`.

use numplace::{Board, Puzzle, Rule};
use numplace_core::notation::symbol;
use numplace_reader::stages::flags_of_rules;

use crate::report::{Blank, Format, Frames, Style};

/// Whether `|regions|flags` on a line can state the rules of `puzzle`.
///
/// Diagonal and classic puzzles are always bare lines, which is what other programs read.
pub(super) fn line_states_rules(puzzle: &Puzzle) -> bool {
    !puzzle.rules().is_plain() && flags_of_rules(puzzle.rules()).is_some()
}

/// Appends `givens`, or `givens|regions|flags`, and then any solution after a comma.
#[inline]
pub(super) fn write_line(
    puzzle: &Puzzle,
    solution: Option<&Board>,
    states_rules: bool,
    style: Style,
    out: &mut Vec<u8>,
) {
    style.write_puzzle(puzzle, out);
    let regions = puzzle.geometry().regions();
    if regions.is_some() || (states_rules && line_states_rules(puzzle)) {
        let map: String = regions.map(ToString::to_string).unwrap_or_default();
        append!(out, "|{map}|{}", flags_of_rules(puzzle.rules()).unwrap_or_default());
    }
    if let Some(solution) = solution {
        out.push(b',');
        style.write_board(solution, out);
    }
    out.push(b'\n');
}

/// Appends the puzzle in rows, and then any solution. Returns whether that states its rules.
///
/// The `grid` format shows regions and shaded units, and names unusual rules in a comment. Its frames
/// are bare under `--blank`, which is for other programs. Pencil marks get bare frames in both
/// formats, as forums post them. Where no walls show a jigsaw's regions, a second grid maps them.
pub(super) fn write_rows(
    puzzle: &Puzzle,
    solution: Option<&Board>,
    format: Format,
    chosen_blank: Option<Blank>,
    out: &mut Vec<u8>,
) -> bool {
    let style = Style { blank: chosen_blank.unwrap_or(Blank::Space), symbols: None };
    let blank: u8 = style.blank.mark();
    let frames: Option<Frames<'_>> = match format {
        _ if puzzle.marks().is_some() => Some(Frames::plain(puzzle, style)),
        Format::Grid if chosen_blank.is_some() => Some(Frames::plain(puzzle, style)),
        Format::Grid => Some(Frames::shaded(puzzle, style, false)),
        _ => None,
    };
    if format == Format::Grid && !puzzle.rules().is_plain() {
        append!(out, "# {}\n", puzzle.rules());
    }
    let write_board = |board: &Board, out: &mut Vec<u8>| match &frames {
        Some(frames) => frames.write_board(board, out),
        None => write_numplace(board, blank, out),
    };
    match &frames {
        Some(frames) => frames.write_puzzle(out),
        None => write_numplace(puzzle.givens(), blank, out),
    }
    let has_walls: bool = frames.as_ref().is_some_and(Frames::has_walls);
    if let Some(regions) = puzzle.geometry().regions().filter(|_| !has_walls)
        && let Ok(map) = Board::new(regions.size(), regions.numbers())
    {
        out.push(b'\n');
        write_board(&map, out);
    }
    if let Some(solution) = solution {
        out.extend_from_slice(b"\nSolution\n");
        write_board(solution, out);
    }
    // Walls alone say `jigsaw`.
    has_walls && puzzle.rules() == Rule::Jigsaw.into()
}

#[inline]
fn write_numplace(board: &Board, blank: u8, out: &mut Vec<u8>) {
    if board.as_grid().is_some() {
        // Rows of a fixed length take a third of the instructions.
        for row in board.digits().as_chunks::<9>().0 {
            out.extend_from_slice(&row.map(|digit| if digit == 0 { blank } else { b'0' + digit }));
            out.extend_from_slice(b";\n");
        }
        return;
    }
    for row in board.digits().chunks(board.size().side()) {
        out.extend(row.iter().map(|&digit| if digit == 0 { blank } else { symbol(digit) }));
        out.extend_from_slice(b";\n");
    }
}
