//! Drafts under any rules and at any size.

mod draft;
mod fill;
mod jigsaw;
mod links;
mod search;

pub(super) use draft::Drafter;
