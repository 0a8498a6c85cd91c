//! Solving and counting.

use numplace::{
    Board, Cancel, Count, Measured, Puzzle, PuzzleOutcome, RuleChoice, RuleSet, Solver,
};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Column, GridArray, to_array};
use crate::batch::Batch;
use crate::labels::{Labels, Names, names};
use crate::options::{self, Lone};
use crate::pool;

pub type Solved = Measured<PuzzleOutcome, RuleSet>;

/// The statuses and the rules.
pub type VerdictColumns<'py> = (Names<'py>, Names<'py>);

pub fn solver(choice: RuleChoice, timeout: Option<f64>) -> PyResult<Solver> {
    Ok(Solver::from(choice).timeout(options::timeout(timeout)?))
}

/// The status and the rules of each puzzle of a part.
pub struct Verdicts {
    statuses: Labels,
    rules: Labels,
}

impl Verdicts {
    pub fn new<T>(
        batch: &Batch,
        statuses: impl Iterator<Item = &'static str>,
        results: &[Measured<T, RuleSet>],
    ) -> Self {
        let rules = results.iter().map(|result| result.rules.name());
        let rules = if batch.only_rules().is_some() { Labels::default() } else { rules.collect() };
        Self { statuses: statuses.collect(), rules }
    }

    /// The two columns. Rules that all puzzles share are named once, and the package broadcasts them.
    pub fn join<'a, 'py>(
        py: Python<'py>,
        batch: &Batch,
        parts: impl Iterator<Item = &'a Self> + Clone,
    ) -> PyResult<VerdictColumns<'py>> {
        let shared: Labels = batch.only_rules().map(RuleSet::name).into_iter().collect();
        let rules: Vec<&Labels> = parts.clone().map(|part| &part.rules).chain([&shared]).collect();
        Ok((names(py, parts.map(|part| &part.statuses))?, names(py, rules)?))
    }
}

/// The status, the solution, the rules and the detail.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzle: Lone<'py>,
    first: bool,
    timeout: Option<f64>,
) -> PyResult<(&'static str, Option<GridArray<'py>>, &'static str, Option<String>)> {
    let (puzzle, choice) = puzzle.settle()?;
    let solver = solver(choice, timeout)?;
    let solve = |solver: Solver| match first {
        true => solver.measured().solve_any_puzzle(&puzzle),
        false => solver.measured().solve_puzzle(&puzzle),
    };
    // No plain 9×9 grid takes more than some milliseconds, so Ctrl-C can wait for it.
    let Measured { value: outcome, rules, .. } = match puzzle.as_grid() {
        Some(_) => py.detach(|| solve(solver)),
        None => pool::run(py, 1, |cancel: &Cancel| Ok(solve(solver.cancel_on(cancel))))?,
    };
    let solution = outcome.solution().map(|solution| to_array(py, solution)).transpose()?;
    Ok((outcome.name(), solution, rules.name(), detail(&outcome)))
}

pub fn detail(outcome: &PuzzleOutcome) -> Option<String> {
    match outcome {
        PuzzleOutcome::Conflict(clash) => Some(clash.to_string()),
        _ => None,
    }
}

/// The statuses and the rules. Each puzzle is replaced by its solution, or else by zeros.
#[pyfunction]
pub fn solve_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    first: bool,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<VerdictColumns<'py>> {
    let solver = solver(batch.choice, timeout)?;
    let parts = batch.in_parts(py, threads, |part| {
        let solver = solver.clone().cancel_on(part.cancel).measured();
        let solved: Vec<Solved> = match first {
            true => solver.solve_any_puzzles(part.puzzles),
            false => solver.solve_puzzles(part.puzzles),
        };
        part.overwrite(solved.iter().map(|it| it.value.solution()));
        Ok(Verdicts::new(batch, solved.iter().map(|it| it.value.name()), &solved))
    })?;
    Verdicts::join(py, batch, parts.iter())
}

/// The statuses and the rules, the counts, and whether they are exact.
#[pyfunction]
pub fn count_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    limit: Option<u64>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(VerdictColumns<'py>, Column<'py, i64>, Column<'py, bool>)> {
    let solver = solver(batch.choice, timeout)?;
    let parts: Vec<(Verdicts, Vec<Count>)> = batch.in_parts(py, threads, |part| {
        let counted =
            solver.clone().cancel_on(part.cancel).measured().count_puzzles(part.puzzles, limit);
        let statuses = (part.puzzles.iter().zip(&counted))
            .map(|(puzzle, it)| status_of_count(puzzle, it.rules, it.value, limit));
        let verdicts = Verdicts::new(batch, statuses, &counted);
        Ok((verdicts, counted.iter().map(|it| it.value).collect()))
    })?;
    let counts = parts.iter().flat_map(|(_, counts)| counts);
    Ok((
        Verdicts::join(py, batch, parts.iter().map(|(verdicts, _)| verdicts))?,
        // NumPy turns a sum of signed and unsigned integers into a float.
        PyArray1::from_iter(py, counts.clone().map(|count| count.found().cast_signed())),
        PyArray1::from_iter(py, counts.map(|count| matches!(count, Count::Exact(_)))),
    ))
}

/// The status that a `count` under `rules` amounts to, if the search would stop at `limit`.
pub fn status_of_count(
    puzzle: &Puzzle,
    rules: RuleSet,
    count: Count,
    limit: Option<u64>,
) -> &'static str {
    // A count keeps no solution, so an empty board stands in.
    let solution = Board::empty(puzzle.size());
    let outcome: PuzzleOutcome = match count {
        Count::Exact(0) => {
            let clash = puzzle.with_rules(rules).ok().and_then(|puzzle| puzzle.clash());
            clash.map_or(PuzzleOutcome::Unsolvable, PuzzleOutcome::Conflict)
        }
        Count::Exact(1) => PuzzleOutcome::Unique(solution),
        Count::AtLeast(found) if Some(found) != limit => PuzzleOutcome::Timeout,
        Count::AtLeast(1) => PuzzleOutcome::Solved(solution),
        Count::Exact(_) | Count::AtLeast(_) => PuzzleOutcome::Multiple(solution),
    };
    outcome.name()
}

/// Each puzzle under the rules by which it was solved, which `auto` may have changed.
pub fn as_solved(puzzles: &[Puzzle], solved: &[Solved]) -> PyResult<Vec<Puzzle>> {
    let settled =
        puzzles.iter().zip(solved).map(|(puzzle, solved)| puzzle.with_rules(solved.rules));
    settled.collect::<Result<_, _>>().map_err(options::value_error)
}
