//! Scoring answers, with the statuses of the command's `check`.

use numplace::{
    AnswerFault, Board, Clue, Puzzle, PuzzleMinimality, PuzzleOutcome, Solver, Symmetry,
};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray3};
use pyo3::prelude::*;

use crate::arrays::Column;
use crate::batch::{Batch, Part};
use crate::options::{named, value_error};
use crate::solve::{self, Solved, VerdictColumns, Verdicts, solver};

/// What a check asks of each puzzle.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Demands {
    require_answers: bool,
    /// The symmetry under which no clue may be spare, if that is asked.
    minimal: Option<String>,
    wants_details: bool,
}

/// What is wrong with a puzzle or its answer, beyond the outcome of its search.
enum Fault {
    Wrong(AnswerFault),
    Illegible,
    Missing,
    Spare(Clue),
    Unfinished,
}

impl Fault {
    fn status(&self) -> &'static str {
        match self {
            Self::Wrong(_) | Self::Illegible => "wrong-answer",
            Self::Missing => "no-answer",
            Self::Spare(_) => "not-minimal",
            Self::Unfinished => PuzzleOutcome::Timeout.name(),
        }
    }

    fn detail(&self) -> Option<String> {
        Some(match self {
            Self::Wrong(fault) => fault.to_string(),
            Self::Illegible => "the answer is not a grid of this size".into(),
            Self::Missing => "there is no answer".into(),
            Self::Spare(clue) => format!("{clue} can be removed"),
            Self::Unfinished => return None,
        })
    }
}

/// The results for a part. It has no details unless they were wanted.
struct Checked {
    verdicts: Verdicts,
    are_correct: Vec<bool>,
    details: Vec<Option<String>>,
}

type Columns<'py> = (VerdictColumns<'py>, Column<'py, bool>, Vec<Option<String>>);

/// The statuses and the rules, which answers are correct, and the details. An absent answer is all
/// zeros. Each puzzle is replaced by its solution, or else by zeros.
#[pyfunction]
pub fn check_batch<'py>(
    batch: &Batch,
    answers: PyReadonlyArray3<'py, u8>,
    are_illegible: PyReadonlyArray1<'py, bool>,
    demands: Demands,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<Columns<'py>> {
    let (py, solver, cells) = (answers.py(), solver(batch.choice, timeout)?, batch.size.cells());
    let (answers, are_illegible) = (answers.as_slice()?, are_illegible.as_slice()?);
    let minimal: Option<Symmetry> =
        demands.minimal.as_deref().map(|it| named("symmetry", it)).transpose()?;
    let check = |part: &mut Part<'_>| {
        let solver = solver.clone().cancel_on(part.cancel);
        let solved: Vec<Solved> = solver.measured().solve_puzzles(part.puzzles);
        let puzzles: Vec<Puzzle> = solve::as_solved(part.puzzles, &solved)?;
        let (mut faults, mut are_correct): (Vec<Option<Fault>>, Vec<bool>) = Default::default();
        for (index, puzzle) in (part.first..).zip(&puzzles) {
            let answer =
                Board::new(batch.size, &answers[index * cells..][..cells]).map_err(value_error)?;
            let fault: Option<Fault> = match answer.clues() {
                _ if are_illegible[index] => Some(Fault::Illegible),
                0 => Some(Fault::Missing),
                _ => Solver::default().verify_puzzle(puzzle, &answer).err().map(Fault::Wrong),
            };
            are_correct.push(fault.is_none());
            faults
                .push(fault.filter(|it| demands.require_answers || !matches!(it, Fault::Missing)));
        }
        if let Some(symmetry) = minimal {
            find_spare_clues(&solver, &puzzles, &solved, symmetry, &mut faults);
        }
        part.overwrite(solved.iter().map(|it| it.value.solution()));

        let cases = solved.iter().map(|it| &it.value).zip(&faults);
        // As in the command, a puzzle's own fault counts for more than that of its answer.
        let statuses = cases.clone().map(|case| match case {
            (PuzzleOutcome::Unique(_), Some(fault)) => fault.status(),
            (outcome, _) => outcome.name(),
        });
        let details = cases.filter(|_| demands.wants_details);
        let details = details
            .map(|(outcome, fault)| solve::detail(outcome).or_else(|| fault.as_ref()?.detail()));
        Ok(Checked {
            verdicts: Verdicts::new(batch, statuses, &solved),
            are_correct,
            details: details.collect(),
        })
    };
    let parts: Vec<Checked> = batch.in_parts(py, threads, check)?;
    Ok((
        Verdicts::join(py, batch, parts.iter().map(|part| &part.verdicts))?,
        PyArray1::from_iter(py, parts.iter().flat_map(|part| &part.are_correct).copied()),
        parts.into_iter().flat_map(|part| part.details).collect(),
    ))
}

/// Adds a fault to each proper puzzle that has none so far, but has a clue to spare.
fn find_spare_clues(
    solver: &Solver,
    puzzles: &[Puzzle],
    solved: &[Solved],
    symmetry: Symmetry,
    faults: &mut [Option<Fault>],
) {
    let is_open =
        |&at: &usize| faults[at].is_none() && matches!(solved[at].value, PuzzleOutcome::Unique(_));
    let open: Vec<usize> = (0..puzzles.len()).filter(is_open).collect();
    let proper: Vec<Puzzle> = open.iter().map(|&at| puzzles[at].clone()).collect();
    for (at, minimality) in open.into_iter().zip(solver.minimality_puzzles(&proper, symmetry)) {
        faults[at] = match minimality {
            PuzzleMinimality::Minimal => None,
            PuzzleMinimality::Spare(groups) => {
                groups.into_iter().flatten().next().map(Fault::Spare)
            }
            _ => Some(Fault::Unfinished),
        };
    }
}
