//! What is wrong with a record, in words.

use std::fmt;

use crate::batch::Row;
use crate::reader::ReadError;

/// A row that displays as `path:line: status: cause`.
pub struct Problem<'a>(pub &'a Row<'a>);

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (source, status) = (self.0.source, self.0.status());
        match self.0.content {
            Ok((record, verdict)) => {
                write!(f, "{source}:{}: {status}", record.line)?;
                verdict.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
            }
            Err(ReadError::Malformed(damage)) => {
                write!(f, "{source}:{}: {status}: {}", damage.line, damage.cause)
            }
            Err(ReadError::Io(error)) => write!(f, "{source}: {status}: {error}"),
        }
    }
}

/// The `detail` column.
pub(super) fn detail<'a>(row: &Row<'a>) -> Option<&'a dyn fmt::Display> {
    match row.content {
        Ok((_, verdict)) => verdict.detail.as_ref().map(|detail| detail as &dyn fmt::Display),
        Err(error) => Some(error),
    }
}
