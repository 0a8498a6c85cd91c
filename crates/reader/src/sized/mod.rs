//! Boards of other sizes than 9×9. Their size is known, so a few strict layouts are enough, and
//! none of the guesswork of `classify` and `assemble` applies. `docs/sizes.md` lists the layouts.

mod cells;
mod row;
mod sizes;
mod value;

pub(crate) use cells::Cells;
pub use sizes::Sizes;
pub(crate) use value::{is_text_layout, other_size, read_value};
