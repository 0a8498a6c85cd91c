//! The peers of each cell, for the searches that place one digit at a time.

use std::borrow::Cow;

use crate::geometry::{Cache, Geometry};

/// For each cell, the cells that must differ from it.
pub(super) fn peers(geometry: &Geometry) -> Cow<'static, [Vec<usize>]> {
    static SHARED: Cache<Vec<Vec<usize>>> = Cache::new();
    match geometry.regions() {
        Some(_) => geometry.peer_lists().into(),
        None => SHARED.get(geometry.size(), geometry.rules(), || geometry.peer_lists()).into(),
    }
}
