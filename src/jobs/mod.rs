//! What the pipeline does to each puzzle. A job only adapts calls of the library.

mod check;
mod examine;
mod filter;
mod generate;
mod remark;
mod row;
mod status;
mod verdict;

pub use check::{AnswerPolicy, Check};
pub use examine::{Examine, Rate, Search};
pub use filter::{FilterJob, Minimise};
pub use generate::{Generate, Made};
pub use remark::{Original, Remark};
pub use row::{Detail, ListPlace, RecordPiece, Row};
pub use status::Status;
pub use verdict::{CanonicalNeed, Demand, Fingerprint, Verdict};
