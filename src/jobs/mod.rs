//! What the pipeline does to each puzzle. A job only adapts calls of the library.

mod examine;
mod row;
mod verdict;

pub use examine::{Examine, Rate, Solving};
pub use row::{ListPlace, RecordPiece, Row};
pub use verdict::{CanonicalNeed, Demand, Fingerprint, Original, Remark, Verdict};
