//! Scanning a block: each part of it goes to the parser for its kind, be it JSON, a table or text.
//!
//! What a source yields does not depend on where its blocks are cut.

mod context;
mod groups;
mod json;
mod packed;
mod plain;
mod scanner;
mod sized;
mod text;

use crate::decode::BLOCK_SIZE;
use crate::sized::SizedPart;
pub use context::{AfterBlock, Context};
pub(super) use groups::{LineGroup, ScannedLines};
pub(super) use packed::PackedRows;
use scanner::Scanner;

/// A scanned block.
#[derive(Debug)]
pub struct Scan {
    pub(crate) scanned: ScannedLines,
    /// At other sizes than 9×9, all that precedes `scanned`'s groups.
    pub(crate) parts: Vec<SizedPart>,
    /// The context for the next block.
    pub context: Context,
}

impl Scan {
    /// About how many records the block holds.
    pub fn records(&self) -> usize {
        let records = |part: &SizedPart| match part {
            SizedPart::Group(LineGroup::Puzzles(records)) => records.len(),
            _ => 1,
        };
        self.scanned.records() + self.parts.iter().map(records).sum::<usize>()
    }

    /// Scans `block`, which starts in `context`.
    pub fn new(block: &[u8], after_block: AfterBlock, mut context: Context) -> Self {
        let decoded = context.transcoder.convert(block, after_block != AfterBlock::More);
        let mut fresh = &decoded[..];
        if !fresh.is_empty() && std::mem::take(&mut context.after_carriage_return) {
            fresh = fresh.strip_prefix(b"\n").unwrap_or(fresh);
        }
        let mut unread = std::mem::take(&mut context.unread);
        let mut scanner = Scanner::new(context, after_block);
        if unread.is_empty() {
            let rest: &[u8] = scanner.read(fresh);
            unread = match scanner.awaits_value() {
                true => keep_rest(&mut scanner, fresh.to_vec(), rest.len()),
                false => rest.to_vec(),
            };
        } else {
            // Doubling would reserve twice the size of a large JSON value.
            if unread.capacity() < unread.len() + fresh.len() {
                unread.reserve_exact(fresh.len() + unread.len() / 4);
            }
            unread.extend_from_slice(fresh);
            if scanner.can_advance(fresh, &unread) {
                let rest: usize = scanner.read(&unread).len();
                unread = keep_rest(&mut scanner, unread, rest);
            }
        }
        let (mut scanned, parts, mut context) = scanner.finish();
        scanned.has_content = block.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace());
        context.after_carriage_return |= unread.is_empty() && fresh.ends_with(b"\r");
        Self { scanned, parts, context: Context { unread, ..context } }
    }
}

/// The bytes that stay unread, once `scanner` has read all of `buffer` but the last `rest`. If it
/// stopped at a large JSON value, it takes over the buffer for that, and reads on.
fn keep_rest(scanner: &mut Scanner, mut buffer: Vec<u8>, mut rest: usize) -> Vec<u8> {
    while scanner.awaits_value() {
        let after: Vec<u8> = buffer.split_off(buffer.len() - rest);
        scanner.keep_value(std::mem::replace(&mut buffer, after));
        rest = scanner.read(&buffer).len();
    }
    if rest < buffer.len() {
        buffer.drain(..buffer.len() - rest);
        buffer.shrink_to(2 * rest + BLOCK_SIZE);
    }
    buffer
}
