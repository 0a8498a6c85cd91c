//! Naming the size of a source in which the rules for 9×9 find no puzzle.
//!
//! Those rules know the commonest layouts of other sizes, and refuse them by name. For the rest,
//! the start of the source is read once more, as `--size` would read it. Whatever that flag would
//! read thus gets a refusal that names the flag.

use numplace_core::Size;

use crate::malformed::{Cause, Malformed};
use crate::options::{ChosenRules, ReadOptions};
use crate::pairing::Answers;
use crate::parser::{Event, Parser};
use crate::record::{Entry, ReadError};
use crate::scan::Context;
use crate::screening::Expectation;
use crate::sized::is_convincing_puzzle;

/// How much of a source is kept. It holds a 16×16 puzzle in any layout.
const HEAD_BYTES: usize = 16 << 10;

/// The sides that are tried together. A row of 16 cells is as long as a whole 4×4, so there are two
/// sets. Sizes with no boxes are left out, since they cannot be read without their regions.
const SIDES: [&[usize]; 2] = [&[4, 6, 8, 10, 12], &[14, 15, 16]];

/// The first bytes of a source that has given no record yet.
#[derive(Default)]
pub(crate) struct Head {
    bytes: Vec<u8>,
    /// Whether the source has had more bytes than these.
    is_cut: bool,
}

impl Head {
    pub(crate) fn extend(&mut self, block: &[u8]) {
        let room: usize = HEAD_BYTES - self.bytes.len();
        self.bytes.extend_from_slice(&block[..block.len().min(room)]);
        self.is_cut |= block.len() > room;
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// A refusal for each board, if most of the head's entries are puzzles of another size.
    pub(crate) fn refusals(&self, options: &ReadOptions) -> Option<Vec<Malformed>> {
        let is_puzzle = |entry: &&Entry| {
            entry.as_ref().is_ok_and(|record| is_convincing_puzzle(record.puzzle.givens()))
        };
        let mut readings = SIDES.into_iter().map(|sides| self.read(sides, options));
        let entries = readings.find(|all| 2 * all.iter().filter(is_puzzle).count() > all.len())?;
        let refuse = |entry: Entry| match entry {
            Ok(record) => {
                Some(Malformed::new(record.line, Cause::BoardSize(record.puzzle.size().side())))
            }
            Err(ReadError::Malformed(damage)) => Some(damage),
            Err(ReadError::Io(_)) => None,
        };
        Some(entries.into_iter().filter_map(refuse).collect())
    }

    fn read(&self, sides: &[usize], options: &ReadOptions) -> Vec<Entry> {
        let options = ReadOptions {
            sizes: sides.iter().copied().filter_map(Size::new).collect(),
            // Rules such as windoku exist at 9×9 alone.
            rules: if options.rules.needs_regions() { options.rules } else { ChosenRules::Own },
            keeps_fields: false,
            ..options.clone()
        };
        let context = Context::new(options.into());
        let mut parser = Parser::new(context, Expectation::Anything, Answers::Dropped);
        parser.step(Event::End(&self.bytes)).unwrap_or_default().finish().0
    }
}
