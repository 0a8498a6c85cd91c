//! Adding lines of text to a scan, and accounting for what their classification leaves unread.

use super::groups::ScannedLines;
use crate::classify::{FEWEST_GRID_CELLS, Line, Text, classify};
use crate::comments::without_comment;
use crate::decode::plain_text;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::passed_over::{PassedText, may_end_in_row, may_hold_puzzle};

/// How many bytes of an overlong line are looked at. Any row or puzzle is far shorter.
const SAMPLE: usize = 1024;

impl ScannedLines {
    /// Adds the current line, whose `bytes` decode to `text` and were classified as `content`.
    pub(super) fn add_text(&mut self, bytes: &[u8], text: &str, content: Line) {
        let (kind, puzzles_read): (PassedText, usize) = match &content {
            Line::Empty | Line::Damage(..) => return self.add(content),
            Line::Draft(_) => {
                self.pass_over(0, &text[without_comment(text).len()..], PassedText::Comment);
                return self.add(content);
            }
            Line::Text(_) => (PassedText::Title, 0),
            Line::Puzzles(found) | Line::RowOrPuzzles(_, found) => {
                (PassedText::Comment, found.len())
            }
            _ => (PassedText::Comment, 0),
        };
        let line: u64 = self.lines + 1;
        let is_worth_a_look: bool = match &content {
            Line::Text(_) => true,
            // Of a line with puzzles, only what follows a `;` can have gone unread.
            _ if puzzles_read > 0 => {
                text.contains(';') && text.len() >= FEWEST_GRID_CELLS * (puzzles_read + 1)
            }
            _ => may_hold_puzzle(bytes),
        };
        if is_worth_a_look {
            self.passed_over.check(line, text, kind, puzzles_read);
        }
        let is_unread = matches!(content, Line::Comment | Line::Text(Text::Prose | Text::Heading));
        if is_unread && may_end_in_row(bytes) {
            self.passed_over.check_for_row(line, text, kind);
        }
        if matches!(content, Line::Text(Text::Prose | Text::Heading)) {
            self.passed_over.check_title(line, text);
        }
        self.add(content);
    }

    /// Refuses the overlong line that starts `input`, unless only its comment is long.
    pub(super) fn put_long_line(&mut self, input: &[u8], options: &ReadOptions) {
        let text = plain_text(&input[..SAMPLE]);
        let content: Line = match classify(&text, options) {
            Line::Comment if text.trim_start().starts_with([';', '#', '/']) => Line::Comment,
            line @ (Line::Row(_) | Line::Puzzles(_)) if text.contains("; ") => line,
            Line::Row(row) if row.semicolon > 0 => Line::Row(row),
            line => {
                let has_cells =
                    matches!(line, Line::Puzzles(_) | Line::Damage(_, Confidence::High));
                return self.put(0, Line::Damage(Cause::LongLine, Confidence::high_if(has_cells)));
            }
        };
        if let Some((_, comment)) = text.split_once([';', '#', '/']) {
            self.pass_over(0, comment, PassedText::Comment);
        }
        self.put(0, content);
    }
}
