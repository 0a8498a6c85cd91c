//! What solving, checking and counting say about a puzzle.

use std::fmt;

use crate::engine::{Count, Effort, Outcome};
use crate::puzzle::{Cell, Conflict, Grid, Rules};

/// Every record gets exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Unique,
    Multiple,
    Solved,
    Unsolvable,
    Conflict,
    Timeout,
    WrongAnswer,
    NotMinimal,
    Malformed,
    Unreadable,
}

impl Status {
    /// In the order of their declaration.
    pub const ALL: [Self; 10] = [
        Self::Unique,
        Self::Multiple,
        Self::Solved,
        Self::Unsolvable,
        Self::Conflict,
        Self::Timeout,
        Self::WrongAnswer,
        Self::NotMinimal,
        Self::Malformed,
        Self::Unreadable,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Conflict => "conflict",
            Self::Timeout => "timeout",
            Self::WrongAnswer => "wrong-answer",
            Self::NotMinimal => "not-minimal",
            Self::Malformed => "malformed",
            Self::Unreadable => "unreadable",
        }
    }

    /// Whether the record is not a puzzle at all.
    pub const fn is_bad_input(self) -> bool {
        matches!(self, Self::Malformed | Self::Unreadable)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub status: Status,
    /// The rules under which the status holds.
    pub rules: Rules,
    pub solution: Option<Grid>,
    pub count: Count,
    pub effort: Effort,
    pub detail: Option<Box<Detail>>,
}

impl Verdict {
    #[inline]
    pub(super) fn new(outcome: Outcome, rules: Rules, count: Count, effort: Effort) -> Self {
        let (status, detail) = match outcome {
            Outcome::Unique(_) => (Status::Unique, None),
            Outcome::Multiple(_) => (Status::Multiple, None),
            Outcome::Solved(_) => (Status::Solved, None),
            Outcome::Unsolvable => (Status::Unsolvable, Some(Detail::NoSolution(rules).into())),
            Outcome::Conflict(conflict) => {
                (Status::Conflict, Some(Detail::Conflict(conflict).into()))
            }
            Outcome::Timeout => (Status::Timeout, Some(Detail::Timeout.into())),
        };
        Self { status, rules, solution: outcome.solution().copied(), count, effort, detail }
    }

    pub(super) fn overrule(&mut self, status: Status, detail: Detail) {
        (self.status, self.detail) = (status, Some(Box::new(detail)));
    }
}

/// What is wrong with a puzzle.
#[derive(Clone, Debug)]
pub enum Detail {
    NoSolution(Rules),
    Conflict(Conflict),
    Timeout,
    /// Two solutions differ in these cells.
    Differences(Vec<Cell>),
    /// The first cell in which the record's answer is not the solution. 0 is a blank.
    WrongCell {
        cell: Cell,
        given: u8,
        right: u8,
    },
    IllegibleAnswer,
    SpareClue {
        cell: Cell,
        digit: u8,
    },
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CELLS: usize = 8;
        match self {
            Self::NoSolution(rules) => write!(f, "no solution under {rules} rules"),
            Self::Conflict(conflict) => conflict.fmt(f),
            Self::Timeout => f.write_str("not finished within the timeout"),
            Self::Differences(cells) => {
                f.write_str("two solutions differ at")?;
                cells.iter().take(MOST_CELLS).try_for_each(|cell| write!(f, " {cell}"))?;
                match cells.len().saturating_sub(MOST_CELLS) {
                    0 => Ok(()),
                    more => write!(f, " and {more} more"),
                }
            }
            Self::WrongCell { cell, given: 0, right } => {
                write!(f, "the answer is blank at {cell}, where the solution has {right}")
            }
            Self::WrongCell { cell, given, right } => {
                write!(f, "the answer has {given} at {cell}, where the solution has {right}")
            }
            Self::IllegibleAnswer => f.write_str("the answer is not a grid of 81 cells"),
            Self::SpareClue { cell, digit } => {
                write!(f, "the clue {digit} at {cell} can be removed")
            }
        }
    }
}
