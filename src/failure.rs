//! Exit statuses, and the failures that end a run early.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::sources::SourceName;

/// The exit status. The worst that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// The input was read, and a puzzle failed.
    Negative = 1,
    /// Bad input, wrong usage or a failed write.
    Error = 2,
}

impl Exit {
    pub const fn negative_if(has_failed: bool) -> Self {
        if has_failed { Self::Negative } else { Self::Success }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Why a run cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("the user left the prompt")]
    Quit,
    #[error("cannot write {destination}: {cause}")]
    Write { destination: String, cause: io::Error },
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Failure {
    pub fn usage(message: impl ToString) -> Self {
        Self::Usage(message.to_string())
    }

    /// A failed write to the file at `path`, or else to standard output.
    pub fn write(path: Option<&Path>, cause: io::Error) -> Self {
        let name = |path: &Path| SourceName::new(path).to_string();
        Self::Write {
            destination: path.map_or_else(|| "to standard output".to_owned(), name),
            cause,
        }
    }
}
