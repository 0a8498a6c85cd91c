//! Boards of other sizes than 9×9. Their size is known, so a few strict layouts are enough, and
//! none of the guesswork of `classify` and `assemble` applies. `docs/sizes.md` lists the layouts.

mod assembler;
mod cells;
mod digits;
mod line;
mod row;
mod rows;
mod sizes;
mod unread;
mod value;
mod written;

pub(crate) use assembler::{SizedAssembler, SizedPart, SizedState};
pub(crate) use cells::{Cells, read_plain_puzzle};
pub(crate) use digits::digits_of;
pub(crate) use line::{SizedLine, read_line};
pub use sizes::Sizes;
pub(crate) use unread::{
    has_no_repeat, holds_puzzle, is_convincing_puzzle, is_varied, row_after_label,
};
pub(crate) use value::{is_text_layout, other_size, read_value};
