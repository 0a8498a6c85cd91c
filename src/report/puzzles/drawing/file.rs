//! The `svg` format: one puzzle in a file.

use numplace::{Board, Puzzle};

use super::{FONT, Kind, draw_board, draw_digits, outer_width};

/// How the file starts and ends. A walk knows it for our own output by these.
pub const START: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"numplace-puzzle\"\n";
pub const END: &str = "</svg>\n";

/// The height of a caption, and its font size unless the text is then too wide.
const CAPTION_HEIGHT: usize = 7;
const CAPTION_FONT_SIZE: f64 = 4.0;

/// More than the average width of a character, as a share of the font size.
const CHARACTER_WIDTH: f64 = 0.6;

/// Appends the file. A unit of the drawing is a millimetre. If some rule cannot be seen in the
/// grid, a caption names the rules.
pub fn write_svg_file(puzzle: &Puzzle, solution: Option<&Board>, out: &mut Vec<u8>) {
    let (kind, width) = (Kind::of(puzzle), outer_width(puzzle.geometry()));
    let (name, has_caption) = (kind.name(), kind.has_unseen_rule());
    let height: usize = width + if has_caption { CAPTION_HEIGHT } else { 0 };
    append!(out, "{START} width=\"{width}mm\" height=\"{height}mm\"");
    append!(out, " viewBox=\"-1 -1 {width} {height}\" {FONT}>\n");
    append!(out, "<title>{name}</title><desc>{}</desc>\n", kind.rules_in_brief());
    append!(out, "<path fill=\"#fff\" d=\"M-1-1h{width}v{height}h-{width}z\"/>");
    draw_board(puzzle.geometry(), out);
    draw_digits(puzzle, solution, out);
    if has_caption {
        let fitting: f64 = width as f64 / (name.chars().count() as f64 * CHARACTER_WIDTH);
        let (x, y, font_size) = (width / 2 - 1, height - 3, fitting.min(CAPTION_FONT_SIZE));
        append!(out, "<text x=\"{x}\" y=\"{y}\" font-size=\"{font_size:.1}\">{name}</text>");
    }
    append!(out, "\n{END}");
}
