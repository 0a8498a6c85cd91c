//! The notations of other programs, which are refused by name because they may hide other rules.

use numplace_core::notation::CELLS;

/// The name of the notation that `text` is in, if it is one of these.
pub(super) fn notation(text: &str) -> Option<&'static str> {
    if !text.contains([':', '?']) {
        None
    } else if text.contains("?sudoku/") && (text.contains("puzz.link") || text.contains("pzv")) {
        Some("a puzz.link address")
    } else if text.split_whitespace().any(is_solo_id) {
        Some("a game id of Simon Tatham's Solo")
    } else {
        is_hodoku_entry(text.trim()).then_some("a line of a HoDoKu library")
    }
}

/// As in `3x3x:a2_5c1…`, where letters stand for runs of blanks.
fn is_solo_id(word: &str) -> bool {
    let id = word.rsplit('#').next().and_then(|id| id.strip_prefix("3x3")?.split_once(':'));
    id.is_some_and(|(options, cells)| {
        options.bytes().all(|byte| byte.is_ascii_lowercase())
            && cells.contains(|c: char| c.is_ascii_lowercase() && c != 'x')
    })
}

/// As in `:0100:3:.+5.…:::`, which starts with a technique's number and its candidates.
fn is_hodoku_entry(text: &str) -> bool {
    let fields: Vec<&str> = text.splitn(5, ':').collect();
    let is_technique = |field: &str| {
        field.split('-').next().is_some_and(|code| code.len() == 4 && code.parse::<u16>().is_ok())
    };
    let ["", technique, _, cells, _] = fields[..] else { return false };
    is_technique(technique) && cells.len() >= CELLS
}
