//! The scanner's steps through text at other sizes than 9×9.

use numplace_core::{Geometry, Puzzle, Rules};

use super::context::ScanState;
use super::scanner::Scanner;
use crate::classify::{Line, Text};
use crate::comments::without_comment;
use crate::decode::plain_text;
use crate::format::InputFormat;
use crate::lines::after_line_end;
use crate::malformed::{Cause, Confidence};
use crate::passed_over::PassedText;
use crate::record::{Answer, Record};
use crate::sized::{self, SizedLine, SizedPart, read_plain_puzzle};

impl Scanner {
    /// The short cut for lines of one puzzle and nothing else. Returns the bytes after them.
    pub(super) fn take_sized_puzzles<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let options = &self.context.options;
        let rules: Rules = options.rules.given().unwrap_or_default();
        let sizes = options.sizes.iter().filter(|_| options.format != InputFormat::Jsonl);
        for geometry in sizes.filter_map(|size| Geometry::new(size, rules).ok()) {
            let cells: usize = geometry.size().cells();
            let read = |line: u64, bytes: &'a [u8]| {
                let (text, after) = bytes.split_at_checked(cells)?;
                let after: &[u8] = after_line_end(after)?;
                let puzzle =
                    Puzzle::new(geometry.clone(), read_plain_puzzle(geometry.size(), text)?)
                        .ok()?;
                Some((
                    Record {
                        has_chosen_rules: false,
                        line,
                        puzzle,
                        own_rules: None,
                        answer: Answer::Absent,
                        fields: None,
                    },
                    after,
                ))
            };
            let mut line: u64 = self.scanned.lines;
            if read(line, rest).is_some() {
                let room: usize = if self.parts.is_empty() { rest.len() / (cells + 1) } else { 0 };
                let records = self.scanned.puzzles(room);
                while let Some((record, after)) = read(line + 1, rest) {
                    records.push(Ok(record));
                    (line, rest) = (line + 1, after);
                }
                self.scanned.lines = line;
            }
        }
        rest
    }

    /// Adds the current `line`, which is no JSON and no row of a table.
    pub(super) fn sized_line(&mut self, line: &[u8]) {
        let (text, number) = (plain_text(line), self.scanned.lines + 1);
        let options = &self.context.options;
        let content: SizedLine = sized::read_line(number, &text, options);
        let (unread, kind): (&str, PassedText) = match content {
            SizedLine::Gap => (&text, PassedText::Comment),
            SizedLine::Title => (&text, PassedText::Title),
            _ => (&text[without_comment(&text).len()..], PassedText::Comment),
        };
        self.scanned.pass_over(0, unread, kind);
        if matches!(content, SizedLine::Gap | SizedLine::Title) {
            self.scanned.passed_over.check_for_row(number, &text, kind);
        }
        // The table parser needs only the kind of line: a title or a comment may be a header, and
        // any other line shows that the one before it was not.
        let for_tables: Line = match content {
            SizedLine::Gap if text.trim().is_empty() => Line::Empty,
            SizedLine::Gap => Line::Comment,
            SizedLine::Title | SizedLine::AnswerTitle(_) => Line::Text(Text::Prose),
            _ => Line::Puzzles(Vec::new()),
        };
        let is_title: bool = matches!(content, SizedLine::Title);
        let judged = self.may_have_tables().then(|| {
            self.context.tables.check_for_header(line, &text, for_tables, &mut self.fields, options)
        });
        match judged {
            // In a table, one word is a row that has lost all but its id.
            Some(Line::Text(Text::Prose)) if is_title && self.context.tables.is_in_rows() => {
                self.scanned.put(0, Line::Damage(Cause::EmptyColumn, Confidence::High));
            }
            _ if options.format == InputFormat::Jsonl && !matches!(content, SizedLine::Gap) => {
                self.scanned.put(0, Line::Damage(Cause::Text, Confidence::Low));
            }
            _ => {
                self.parts.extend(self.scanned.groups.drain(..).map(SizedPart::Group));
                self.parts.push(SizedPart::Line(number, content));
            }
        }
        self.scanned.lines += 1;
        self.context.state = ScanState::Lines;
    }
}
