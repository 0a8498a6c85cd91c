//! What is wrong with a record, in words.

use std::fmt;

use numplace::{Outcome, ReadError};

use crate::jobs::{Remark, Row, Verdict};

/// A row that displays as `path:line: status: cause`.
pub struct Problem<'a>(pub Row<'a>);

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (source, status) = (self.0.source, self.0.status().map_or("", |it| it.name()));
        match self.0.content {
            Ok((record, verdict)) => {
                write!(f, "{source}:{}: {status}", record.line())?;
                Detail::of(Ok(verdict)).map_or(Ok(()), |detail| write!(f, ": {detail}"))
            }
            Err(ReadError::Malformed(damage)) => {
                write!(f, "{source}:{}: {status}: {}", damage.line(), damage.cause())
            }
            Err(error) => write!(f, "{source}: {status}: {error}"),
        }
    }
}

/// The `detail` column.
pub(super) struct Detail<'a>(Result<&'a Verdict, &'a ReadError>);

impl<'a> Detail<'a> {
    /// `None` if nothing is wrong.
    #[inline]
    pub(super) fn of(content: Result<&'a Verdict, &'a ReadError>) -> Option<Self> {
        let is_fine = |verdict: &Verdict| {
            verdict.remarks().is_empty()
                && verdict.outcome.is_some() == verdict.solution().is_some()
        };
        (!content.is_ok_and(is_fine)).then_some(Self(content))
    }
}

impl fmt::Display for Detail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict: &Verdict = match self.0 {
            Ok(verdict) => verdict,
            Err(error) => return error.fmt(f),
        };
        let outcome: Option<String> = match &verdict.outcome {
            Some(Outcome::Unsolvable) => Some(format!("no solution under {} rules", verdict.rules)),
            Some(Outcome::Conflict(clash)) => Some(clash.to_string()),
            Some(outcome) if outcome.solution().is_none() => Some(Remark::Unfinished.to_string()),
            _ => None,
        };
        // The latest remark gives the status, so it comes first.
        let remarks = |are_advice: bool| {
            let all = verdict.remarks().iter().rev();
            all.filter(move |it| it.is_advice() == are_advice).map(Remark::to_string)
        };
        let parts: Vec<String> = remarks(false).chain(outcome).chain(remarks(true)).collect();
        f.write_str(&parts.join("; "))
    }
}
