//! A step as the caller sees it.

use std::fmt;

use crate::geometry::Cell;
use crate::rating::scale::{Rating, Technique};

/// A digit in a cell. It displays as `r1c1=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit, from 1 to 9.
    pub digit: u8,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

/// One fact in a branch of a chain. It displays as `r1c1=5` or `r1c1≠5`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// What the fact is about.
    pub candidate: Candidate,
    /// Whether the cell holds the digit.
    pub is_on: bool,
    /// The indices of the earlier links of the branch from which this one follows. The branch's
    /// assumption has none.
    pub premises: Vec<usize>,
    /// The pattern or chain by which it follows, where that is more than a single.
    pub nested: Option<Box<Step>>,
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.candidate;
        write!(f, "{cell}{}{digit}", if self.is_on { '=' } else { '≠' })
    }
}

/// One deduction, in the puzzle's own coordinates.
///
/// It displays as a sentence that gives the reason and the conclusion. The links of a chain follow
/// on indented lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) rating: Rating,
    pub(super) technique: Technique,
    pub(super) cells: Vec<Cell>,
    pub(super) placements: Vec<Candidate>,
    pub(super) removals: Vec<Candidate>,
    pub(super) links: Vec<Vec<Link>>,
    pub(super) sentence: String,
}

impl Step {
    /// How hard the step is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The technique that it uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The cells of the pattern or chain, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The digits that it places.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// The candidates that it removes, apart from those that a placement rules out.
    pub fn removals(&self) -> &[Candidate] {
        &self.removals
    }

    /// The branches of a chain, each from its assumption to its last fact. A contradiction has two,
    /// which end in opposite facts. A cycle ends in its first fact. A pattern has none.
    pub fn links(&self) -> &[Vec<Link>] {
        &self.links
    }

    /// Writes the sentence, and the branches as runs of links that each follow from the one before.
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        f.write_str(&self.sentence)?;
        let mut told: Vec<&Link> = Vec::new();
        for (number, branch) in self.links.iter().enumerate() {
            // Branches that start alike, as those of a contradiction do, tell shared links once.
            if number > 0 && self.links[number - 1].first() != branch.first() {
                told.clear();
            }
            let known = told.len();
            let mut run_end = None;
            for (index, link) in branch.iter().enumerate() {
                let is_same =
                    |old: &&Link| (old.candidate, old.is_on) == (link.candidate, link.is_on);
                if !told[..known].iter().any(is_same) {
                    write_link(f, branch, link, run_end, indent + 2)?;
                    run_end = link.nested.is_none().then_some(index);
                    told.push(link);
                }
            }
        }
        Ok(())
    }
}

/// Continues the run that ends in the link `run_end`, or starts another on a new line.
fn write_link(
    f: &mut fmt::Formatter<'_>,
    branch: &[Link],
    link: &Link,
    run_end: Option<usize>,
    indent: usize,
) -> fmt::Result {
    let join = |premises: &mut dyn Iterator<Item = &usize>| {
        premises.map(|&index| branch[index].to_string()).collect::<Vec<_>>().join(", ")
    };
    match run_end.filter(|end| link.premises.contains(end)) {
        Some(_) if link.premises.len() == 1 => write!(f, " → {link}")?,
        Some(end) => {
            let others = join(&mut link.premises.iter().filter(|&&index| index != end));
            write!(f, " (with {others}) → {link}")?;
        }
        None if link.premises.is_empty() => write!(f, "\n{:indent$}{link}", "")?,
        None => write!(f, "\n{:indent$}{} → {link}", "", join(&mut link.premises.iter()))?,
    }
    if let Some(nested) = &link.nested {
        write!(f, " by {}:\n{:indent$}  ", nested.technique, "")?;
        nested.write(f, indent + 2)?;
    }
    Ok(())
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
