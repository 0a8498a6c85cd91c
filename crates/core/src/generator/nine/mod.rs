//! Drafts of diagonal and classic 9×9 puzzles, which are made on bit sets and probed in the lanes.

mod draft;
mod fill;
mod shortcuts;

pub(super) use draft::Drafter;
