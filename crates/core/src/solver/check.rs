//! Checking that a puzzle is fit to publish, and that the answer beside it is right.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use super::clue::{Clue, Suggestion};
use super::minimal::Minimality;
use super::outcome::{Outcome, Searched, Status};
use super::search::Solver;
use super::solvable::Solvable;
use crate::engine::{Effort, Goal};
use crate::geometry::{Cell, NamesDigits, Rules, Size, Symmetry, display_in_digits};
use crate::puzzle::{Board, Conflict, Puzzle};

/// Puzzles that may take many searches each are checked this many at a time, to share them out.
const COSTLY_AT_ONCE: usize = 16;

/// A longer list of cells would tell a reader nothing more.
const MOST_CELLS: usize = 8;

/// What a check asks beyond one solution, and a right answer if there is an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checks {
    /// Whether a puzzle fails if it has no answer.
    pub requires_answer: bool,
    /// Whether a puzzle fails if a clue can be removed.
    pub requires_minimal: bool,
    /// The pattern in whose groups clues are removed, or added by a suggestion.
    pub symmetry: Symmetry,
    /// Whether to find the cells in which an ambiguous puzzle's solutions differ.
    pub names_differences: bool,
    /// Whether to find how a failing puzzle can be mended.
    pub suggests: bool,
}

impl Checks {
    /// Whether a puzzle may take many searches.
    pub const fn is_costly(&self) -> bool {
        self.requires_minimal || self.suggests
    }
}

/// What stands beside a puzzle as its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answer {
    /// Nothing.
    #[default]
    Absent,
    /// Some digits, unverified.
    Given(Box<Board>),
    /// Something that is no grid.
    Illegible,
}

impl From<Board> for Answer {
    fn from(board: Board) -> Self {
        Self::Given(Box::new(board))
    }
}

/// The result of [`Solver::check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// What solving the puzzle gave.
    pub searched: Searched<Board>,
    /// What the check found beyond that.
    pub review: Review,
}

impl Checked {
    /// The status of the last remark that has one, or else that of the outcome. Only
    /// [`Status::Unique`] is a pass.
    pub fn status(&self) -> Status {
        let overruled: Option<Status> = self.review.remarks.iter().rev().find_map(Remark::status);
        overruled.unwrap_or(self.searched.outcome.status())
    }
}

/// A puzzle that has been solved, for [`Solver::review`].
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// The rules that its search reported.
    pub rules: Rules,
    /// What [`Solver::solve`] gave.
    pub outcome: &'a Outcome<Board>,
    /// The answer beside it.
    pub answer: &'a Answer,
}

/// What a check finds beyond the outcome of the search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// What is wrong, and then how to mend it.
    pub remarks: Vec<Remark>,
    /// What the searches for differences and spare clues cost.
    pub effort: Effort,
    /// Whether the answer is a solution, though perhaps one of several.
    pub is_answer_right: bool,
}

/// One thing that a check has to say about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The smallest and the largest solution differ in these cells.
    Differences(Vec<Cell>),
    /// The answer is not the one solution.
    WrongCell {
        /// The first cell in which they differ.
        cell: Cell,
        /// The answer's digit, or 0 for a blank.
        given: u8,
        /// The solution's digit.
        right: u8,
    },
    /// The answer is none of the puzzle's several solutions.
    NoneOfTheSolutions(WrongAnswer),
    /// The answer is not a board of this size.
    IllegibleAnswer(Size),
    /// An answer is required, and there is none.
    MissingAnswer,
    /// The first clue that can be removed, with its group under the symmetry.
    SpareClue(Clue, Symmetry),
    /// The ways to mend the puzzle, best first, of which any one will do.
    Suggestions(Vec<Suggestion>),
    /// Every spare clue or group of clues, of which any one can go.
    Removals(Vec<Suggestion>),
    /// Time ran out in the search for suggestions.
    UnfinishedSuggestions,
    /// Time ran out in the search for spare clues.
    Unfinished,
}

impl Remark {
    /// Whether the remark says how to mend the puzzle, rather than what is wrong with it.
    pub const fn is_advice(&self) -> bool {
        matches!(self, Self::Suggestions(_) | Self::Removals(_) | Self::UnfinishedSuggestions)
    }

    /// The status that replaces the outcome's, if any. A puzzle's own fault counts for more than
    /// that of its answer.
    pub const fn status(&self) -> Option<Status> {
        match self {
            Self::WrongCell { .. } | Self::IllegibleAnswer(_) => Some(Status::WrongAnswer),
            Self::MissingAnswer => Some(Status::NoAnswer),
            Self::SpareClue(..) => Some(Status::NotMinimal),
            Self::Unfinished => Some(Status::Timeout),
            _ => None,
        }
    }
}

/// Why an answer is not a solution of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WrongAnswer {
    /// The answer has this size, and the puzzle another.
    Size(Size),
    /// The answer leaves this cell blank.
    Blank(Cell),
    /// The answer has another digit in place of a clue.
    ChangedClue {
        /// Where the clue stands.
        cell: Cell,
        /// The puzzle's digit.
        clue: u8,
        /// The answer's digit.
        digit: u8,
    },
    /// The answer has a digit that is not among the pencil marks of its cell.
    NoCandidate {
        /// Where the digit stands.
        cell: Cell,
        /// The answer's digit.
        digit: u8,
    },
    /// The digits of the answer break a rule.
    Conflict(Conflict),
}

impl Solver {
    /// Checks that `answer` is a solution of `puzzle`, though perhaps not the only one.
    ///
    /// # Errors
    ///
    /// The first cell that is blank or that the puzzle does not allow, or else the first conflict.
    pub fn verify<P: Solvable>(&self, puzzle: &P, answer: &P::Digits) -> Result<(), WrongAnswer> {
        verify(&self.settle(puzzle), &answer.clone().into())
    }

    /// Checks that `puzzle` has one solution, that `answer` is that one, and whatever else `checks`
    /// asks for.
    ///
    /// ```
    /// use numplace_core::{Answer, Board, Checks, Geometry, Puzzle, Rules, Solver, Status};
    ///
    /// let givens: Board = ".......4.3....2.".parse()?;
    /// let puzzle = Puzzle::new(Geometry::new(givens.size(), Rules::Diagonal)?, givens)?;
    /// let answer = Answer::from("1432321423414132".parse::<Board>()?);
    /// let checked = Solver::default().check(&puzzle, &answer, &Checks::default());
    /// assert_eq!(checked.status(), Status::WrongAnswer);
    /// let remark = checked.review.remarks[0].to_string();
    /// assert_eq!(remark, "the answer has 3 at r4c3, where the solution has 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check<P: Solvable>(&self, puzzle: &P, answer: &Answer, checks: &Checks) -> Checked {
        let puzzle: &Puzzle = &self.puzzle_of(puzzle);
        let searched: Searched<Board> = self.search_one(puzzle, Goal::Verdict);
        let case = Case { puzzle, rules: searched.rules, outcome: &searched.outcome, answer };
        Checked { review: self.review([case], checks).remove(0), searched }
    }

    /// [`check`](Self::check) for each puzzle and the answer at its index. Puzzles beyond the last
    /// answer have none.
    pub fn check_batch<P: Solvable>(
        &self,
        puzzles: &[P],
        answers: &[Answer],
        checks: &Checks,
    ) -> Vec<Checked> {
        let answers = answers.iter().chain(std::iter::repeat(&Answer::Absent));
        let pairs: Vec<(&P, &Answer)> = puzzles.iter().zip(answers).collect();
        let at_once: usize = if checks.is_costly() { COSTLY_AT_ONCE } else { usize::MAX };
        let cancelled = |&(puzzle, _): &(&P, &Answer)| Checked {
            searched: self.cancelled(puzzle),
            review: Review::default(),
        };
        self.spread(&pairs, cancelled, |quantum, pairs| {
            let some: Vec<Cow<'_, Puzzle>> =
                pairs.iter().take(at_once).map(|&(puzzle, _)| self.puzzle_of(puzzle)).collect();
            let found: Vec<Searched<Board>> = self.search_some(quantum, &some, Goal::Verdict);
            let cases = found.iter().zip(&some).zip(pairs).map(|((it, puzzle), &(_, answer))| {
                Case { puzzle, rules: it.rules, outcome: &it.outcome, answer }
            });
            let reviews: Vec<Review> = self.review(cases, checks);
            found
                .into_iter()
                .zip(reviews)
                .map(|(searched, review)| Checked { searched, review })
                .collect()
        })
    }

    /// The rest of [`check`](Self::check) for puzzles that have been solved, on this thread.
    pub fn review<'a>(
        &self,
        cases: impl IntoIterator<Item = Case<'a>>,
        checks: &Checks,
    ) -> Vec<Review> {
        let cases: Vec<Case<'_>> = cases.into_iter().collect();
        let mut reviews: Vec<Review> =
            cases.iter().map(|case| case.review_answer(checks)).collect();
        let (mut ambiguous, mut proper): (Vec<FollowUp<'_>>, Vec<FollowUp<'_>>) =
            Default::default();
        for (case, review) in cases.iter().zip(&mut reviews) {
            let (list, solution) = match case.outcome {
                Outcome::Multiple(it) if checks.names_differences => (&mut ambiguous, it),
                Outcome::Unique(it) if checks.requires_minimal && review.remarks.is_empty() => {
                    (&mut proper, it)
                }
                _ => continue,
            };
            list.push(FollowUp { puzzle: case.puzzle.under(case.rules), solution, review });
        }
        self.name_differences(ambiguous);
        self.find_spare_clues(proper, checks);
        for (case, review) in cases.iter().zip(&mut reviews).filter(|_| checks.suggests) {
            if case.outcome.is_refuted() || matches!(case.outcome, Outcome::Multiple(_)) {
                let found =
                    self.suggest_for(&case.puzzle.under(case.rules), case.outcome, checks.symmetry);
                review
                    .remarks
                    .push(found.map_or(Remark::UnfinishedSuggestions, Remark::Suggestions));
            }
        }
        reviews
    }

    /// Compares the smallest solution with the largest, so the cells depend on the puzzle alone.
    fn name_differences(&self, ambiguous: Vec<FollowUp<'_>>) {
        // Reversing the order of the digits turns the largest solution into the smallest.
        let reversed: Vec<Puzzle> =
            ambiguous.iter().map(|it| it.puzzle.with_digits_reversed()).collect();
        let found: Vec<Searched<Board>> =
            self.search(Duration::MAX, Goal::Verdict).results(&reversed);
        for (largest, FollowUp { solution, review, .. }) in found.into_iter().zip(ambiguous) {
            review.effort += largest.effort;
            if let Some(largest) = largest.outcome.solution().map(Board::with_digits_reversed) {
                review.remarks.push(Remark::Differences(differences(solution, &largest).collect()));
            }
        }
    }

    fn find_spare_clues(&self, proper: Vec<FollowUp<'_>>, checks: &Checks) {
        let puzzles: Vec<&Puzzle> = proper.iter().map(|it| &*it.puzzle).collect();
        let found = self.minimality_of_proper_puzzles(&puzzles, checks.symmetry);
        for (minimality, FollowUp { review, .. }) in found.into_iter().zip(proper) {
            review.effort += minimality.effort;
            match minimality.value {
                Minimality::Spare(groups) => {
                    review.remarks.push(Remark::SpareClue(groups[0][0], checks.symmetry));
                    if checks.suggests {
                        let removals = groups.iter().map(|group| Suggestion::removing(group));
                        review.remarks.push(Remark::Removals(removals.collect()));
                    }
                }
                Minimality::Unfinished => review.remarks.push(Remark::Unfinished),
                Minimality::Minimal | Minimality::Improper => {}
            }
        }
    }
}

/// A puzzle that needs more searching, under its settled rules.
struct FollowUp<'a> {
    puzzle: Cow<'a, Puzzle>,
    solution: &'a Board,
    review: &'a mut Review,
}

impl Case<'_> {
    #[inline]
    fn review_answer(&self, checks: &Checks) -> Review {
        let size: Size = self.puzzle.size();
        let verified = |answer: &Board| verify(&self.puzzle.under(self.rules), answer);
        let (remark, is_answer_right): (Option<Remark>, bool) = match (self.outcome, self.answer) {
            (Outcome::Unique(solution), Answer::Given(answer)) if **answer == *solution => {
                (None, true)
            }
            (Outcome::Unique(solution), Answer::Given(answer)) if answer.size() == size => {
                let wrong = |cell: Cell| Remark::WrongCell {
                    cell,
                    given: answer.get(cell),
                    right: solution.get(cell),
                };
                (differences(solution, answer).next().map(wrong), false)
            }
            (Outcome::Unique(_), Answer::Absent) => {
                (checks.requires_answer.then_some(Remark::MissingAnswer), false)
            }
            (Outcome::Unique(_), _) => (Some(Remark::IllegibleAnswer(size)), false),
            (Outcome::Multiple(_), Answer::Given(answer)) => match verified(answer) {
                Ok(()) => (None, true),
                Err(fault) => (Some(Remark::NoneOfTheSolutions(fault)), false),
            },
            (_, Answer::Given(answer)) => (None, verified(answer).is_ok()),
            _ => (None, false),
        };
        Review {
            remarks: remark.map_or_else(Vec::new, |it| vec![it]),
            effort: Effort::default(),
            is_answer_right,
        }
    }
}

fn verify(puzzle: &Puzzle, answer: &Board) -> Result<(), WrongAnswer> {
    let size: Size = puzzle.size();
    if answer.size() != size {
        return Err(WrongAnswer::Size(answer.size()));
    }
    let mut digits = answer.digits().iter().copied().enumerate();
    if let Some((index, digit)) = digits.find(|&(index, it)| !puzzle.allowed_at(index).contains(it))
    {
        let cell: Cell = size.cell_at(index);
        return Err(match (digit, puzzle.givens().get(cell)) {
            (0, _) => WrongAnswer::Blank(cell),
            (_, 0) => WrongAnswer::NoCandidate { cell, digit },
            (_, clue) => WrongAnswer::ChangedClue { cell, clue, digit },
        });
    }
    Conflict::find(answer, puzzle.geometry()).map_or(Ok(()), |it| Err(WrongAnswer::Conflict(it)))
}

/// The cells of `board` in which `other` has another digit.
fn differences(board: &Board, other: &Board) -> impl Iterator<Item = Cell> {
    board.size().all_cells().filter(|&cell| board.get(cell) != other.get(cell))
}

impl std::error::Error for WrongAnswer {}

display_in_digits!(WrongAnswer);

impl NamesDigits for WrongAnswer {
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result {
        match *self {
            Self::Size(size) => write!(f, "the answer is {size}x{size}, and the puzzle is not"),
            Self::Blank(cell) => write!(f, "the answer is blank at {cell}"),
            Self::ChangedClue { cell, clue, digit } => {
                let [clue, digit] = [clue, digit].map(symbol);
                write!(f, "the answer has {digit} at {cell}, where the clue is {clue}")
            }
            Self::NoCandidate { cell, digit } => {
                write!(
                    f,
                    "the answer has {} at {cell}, which is not a candidate there",
                    symbol(digit)
                )
            }
            Self::Conflict(conflict) => write!(f, "in the answer, {}", conflict.in_symbols(symbol)),
        }
    }
}

display_in_digits!(Remark);

impl NamesDigits for Remark {
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result {
        let any_of = |suggestions: &[Suggestion]| {
            let words = suggestions.iter().map(|it| it.in_symbols(symbol).to_string());
            words.collect::<Vec<String>>().join(" or ")
        };
        match self {
            Self::Differences(cells) => {
                f.write_str("two solutions differ at")?;
                cells.iter().take(MOST_CELLS).try_for_each(|cell| write!(f, " {cell}"))?;
                match cells.len().saturating_sub(MOST_CELLS) {
                    0 => Ok(()),
                    more => write!(f, " and {more} more"),
                }
            }
            Self::WrongCell { cell, given, right } => {
                match *given {
                    0 => write!(f, "the answer is blank at {cell}")?,
                    digit => write!(f, "the answer has {} at {cell}", symbol(digit))?,
                }
                write!(f, ", where the solution has {}", symbol(*right))
            }
            Self::NoneOfTheSolutions(fault) => {
                write!(f, "the answer is no solution: {}", fault.in_symbols(symbol))
            }
            Self::IllegibleAnswer(size) => {
                write!(f, "the answer is not a grid of {} cells", size.cells())
            }
            Self::MissingAnswer => f.write_str("the record has no answer"),
            Self::SpareClue(clue, symmetry) => {
                let group: &str =
                    if *symmetry == Symmetry::None { "" } else { ", with its symmetric group" };
                write!(f, "{} can be removed{group}", clue.in_symbols(symbol))
            }
            Self::Removals(removals) => write!(f, "it stays unique if you {}", any_of(removals)),
            Self::Suggestions(all) if all.is_empty() => {
                f.write_str("no change to a single clue gives a solution")
            }
            Self::Suggestions(all) => {
                let lists = all.chunk_by(|a, b| a.is_unique == b.is_unique).map(|alike| {
                    let result: &str =
                        if alike[0].is_unique { "a unique solution" } else { "several solutions" };
                    format!("for {result}, {}", any_of(alike))
                });
                f.write_str(&lists.collect::<Vec<String>>().join("; "))
            }
            Self::UnfinishedSuggestions => {
                f.write_str("no suggestion was found within the timeout")
            }
            Self::Unfinished => f.write_str("not finished within the timeout"),
        }
    }
}
