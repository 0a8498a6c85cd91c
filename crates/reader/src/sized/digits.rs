//! The digits on a line whose board has an unknown size.

use numplace_core::Size;

use super::cells::value;
use super::row::split;
use super::sizes::Sizes;

/// The cells of `line`, with 0 for a blank, if it could be a row or a board at some size.
pub(crate) fn digits_of(line: &str) -> Option<Vec<u8>> {
    let all: Sizes = (Size::MIN.side()..=Size::MAX.side()).filter_map(Size::new).collect();
    split(line, all).into_iter().map(|cell| value(cell).ok()).collect()
}
