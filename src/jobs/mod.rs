//! What the pipeline does to each puzzle. A job only adapts calls of the library.

mod check;
mod examine;
mod filter;
mod generate;
mod rate;
mod remark;
mod row;
mod search;
mod status;
mod verdict;

pub use check::{AnswerPolicy, Check};
pub use examine::{CanonicalNeed, Examine};
pub use filter::{FilterJob, Minimise};
pub use generate::{Generate, Made};
pub use rate::Rate;
pub use remark::{Original, Remark};
pub use row::{RecordPiece, Row};
pub use search::{Search, as_classic};
pub use status::Status;
pub use verdict::{Fingerprint, Verdict};
