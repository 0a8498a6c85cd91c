//! Mending drafts: suggestions, and removing spare clues.

use numplace::{
    Board, Clue, Edit, Goal, MendError, Minimality, Outcome, Puzzle, Searched, Solver, Status,
    Suggestion, Symmetry,
};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Candidate, Labels, Names, candidate, names, to_puzzle_array};
use crate::batch::Batch;
use crate::options::{named, solver};

/// Solves each puzzle, and gives it to `mend` with its outcome. Returns the statuses too,
/// in which a puzzle that `mend` could not finish is a timeout.
fn mend_each<T: Send + Default>(
    solver: &Solver,
    puzzles: &[Puzzle],
    mend: impl Fn(&Solver, &Puzzle, &Outcome<Board>) -> Result<T, MendError> + Sync,
) -> (Labels, Vec<T>) {
    let solved: Vec<Searched<Board>> = solver.search_batch(puzzles, Goal::Verdict);
    let mended =
        puzzles.par_iter().zip(&solved).with_max_len(1).map(|(puzzle, solved)| {
            match mend(solver, &puzzle.under(solved.rules), &solved.outcome) {
                Ok(mended) => (solved.outcome.status(), mended),
                Err(MendError::Improper) => (solved.outcome.status(), T::default()),
                Err(_) => (Status::Timeout, T::default()),
            }
        });
    let (statuses, mended): (Vec<Status>, Vec<T>) = mended.unzip();
    (statuses.into_iter().map(Status::name).collect(), mended)
}

/// The statuses, and the puzzles less their spare clues.
#[pyfunction]
pub fn minimise_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    symmetry: &str,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Bound<'py, PyAny>)> {
    let (solver, symmetry) = (solver(batch.choice, timeout)?, named("symmetry", symmetry)?);
    let parts = batch.in_parts(py, threads, |part| {
        let solver: Solver = solver.clone().cancel_on(part.cancel);
        let puzzles = part.puzzles_of_sure_rules(&solver)?;
        Ok(mend_each(&solver, &puzzles, |solver, it, _| solver.minimise(it, symmetry).map(Some)))
    })?;
    let statuses = names(py, parts.iter().map(|(statuses, _)| statuses))?;
    let puzzles: Vec<Option<Puzzle>> = parts.into_iter().flat_map(|(_, puzzles)| puzzles).collect();
    Ok((statuses, to_puzzle_array(py, batch.size, &puzzles)?))
}

/// The fields of `numplace.Suggestion`.
type Fields<'py> = (Bound<'py, PyAny>, bool, Vec<Candidate>, Vec<Candidate>, String);

/// The statuses, and the suggestions for each puzzle.
#[pyfunction]
pub fn suggest_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    minimal: bool,
    symmetry: &str,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Vec<Vec<Fields<'py>>>)> {
    let (solver, symmetry) = (solver(batch.choice, timeout)?, named("symmetry", symmetry)?);
    let suggest = |solver: &Solver, puzzle: &Puzzle, outcome: &Outcome<Board>| {
        let suggestions: Vec<Suggestion> = match outcome {
            Outcome::Unique(_) if minimal => removals(solver, puzzle, symmetry)?,
            _ => solver.suggest(puzzle, symmetry)?,
        };
        Ok(suggestions.into_iter().map(|it| (it.apply(puzzle), it)).collect::<Vec<_>>())
    };
    let parts = batch.in_parts(py, threads, |part| {
        Ok(mend_each(&solver.clone().cancel_on(part.cancel), &part.puzzles()?, suggest))
    })?;
    let statuses = names(py, parts.iter().map(|(statuses, _)| statuses))?;
    let lists = parts.into_iter().flat_map(|(_, lists)| lists).map(|list| {
        py.check_signals()?;
        list.into_iter().map(|(mended, suggestion)| to_fields(py, mended, &suggestion)).collect()
    });
    Ok((statuses, lists.collect::<PyResult<_>>()?))
}

/// A suggestion for each spare group of clues.
fn removals(
    solver: &Solver,
    puzzle: &Puzzle,
    symmetry: Symmetry,
) -> Result<Vec<Suggestion>, MendError> {
    match solver.minimality(puzzle, symmetry) {
        Minimality::Minimal => Ok(Vec::new()),
        Minimality::Spare(groups) => Ok(groups.iter().map(|it| Suggestion::removing(it)).collect()),
        _ => Err(MendError::Unfinished),
    }
}

fn to_fields<'py>(
    py: Python<'py>,
    mended: Puzzle,
    suggestion: &Suggestion,
) -> PyResult<Fields<'py>> {
    let (mut removed, mut added): (Vec<Candidate>, Vec<Candidate>) = Default::default();
    for edit in &suggestion.edits {
        match *edit {
            Edit::Remove(Clue::Given(cell, digit) | Clue::Exclusion(cell, digit)) => {
                removed.push(candidate(cell, digit));
            }
            Edit::Change { cell, from, to } => {
                removed.push(candidate(cell, from));
                added.push(candidate(cell, to));
            }
            Edit::Add(cell, digit) => added.push(candidate(cell, digit)),
            _ => {}
        }
    }
    let puzzle = to_puzzle_array(py, mended.size(), &[Some(mended)])?.get_item(0)?;
    Ok((puzzle, suggestion.is_unique, removed, added, suggestion.to_string()))
}
