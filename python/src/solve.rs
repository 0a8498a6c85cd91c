//! Solving, counting, listing and checking.

use std::num::NonZeroU64;
use std::time::Duration;

use numplace::{
    Answer, Board, Checked, Checks, Count, Goal, Outcome, Puzzle, Rules, Searched, Solver, Status,
};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray3};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Column, GridArray, Labels, Names, names, to_array};
use crate::batch::{Batch, Lone, Part};
use crate::options::{named, solver, value_error};
use crate::pool;

/// The statuses and the rules.
type VerdictColumns<'py> = (Names<'py>, Names<'py>);

/// The status and the rules of each puzzle of a part.
struct Verdicts {
    statuses: Labels,
    rules: Labels,
}

impl Verdicts {
    fn new(batch: &Batch, all: impl Iterator<Item = (Status, Rules)> + Clone) -> Self {
        let rules = all.clone().map(|(_, rules)| rules.name());
        let rules = if batch.only_rules().is_some() { Labels::default() } else { rules.collect() };
        Self { statuses: all.map(|(status, _)| status.name()).collect(), rules }
    }

    fn of<D>(batch: &Batch, found: &[Searched<D>]) -> Self {
        Self::new(batch, found.iter().map(|it| (it.outcome.status(), it.rules)))
    }

    /// The two columns. Rules that all puzzles share are named once, and the package broadcasts them.
    fn join<'a, 'py>(
        py: Python<'py>,
        batch: &Batch,
        parts: impl Iterator<Item = &'a Self> + Clone,
    ) -> PyResult<VerdictColumns<'py>> {
        let shared: Labels = batch.only_rules().map(Rules::name).into_iter().collect();
        let rules: Vec<&Labels> = parts.clone().map(|part| &part.rules).chain([&shared]).collect();
        Ok((names(py, parts.map(|part| &part.statuses))?, names(py, rules)?))
    }
}

fn goal(first: bool) -> Goal {
    if first { Goal::Any } else { Goal::Verdict }
}

/// The status, the solution, the rules and the detail.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzle: Lone<'py>,
    first: bool,
    timeout: Option<f64>,
) -> PyResult<(&'static str, Option<GridArray<'py>>, &'static str, Option<String>)> {
    let (settled, choice) = puzzle.settle()?;
    let (solver, puzzle) = (solver(choice, timeout)?, [&settled.puzzle]);
    let solve = |solver: Solver| solver.search_some(Duration::MAX, &puzzle, goal(first)).remove(0);
    // No plain 9×9 grid takes more than some milliseconds, so Ctrl-C can wait for it.
    let Searched { outcome, rules, .. } = match settled.puzzle.as_grid() {
        Some((_, rules)) if rules.is_plain() => py.detach(|| solve(solver)),
        _ => pool::run(py, 1, |cancel| Ok(solve(solver.cancel_on(cancel))))?,
    };
    let solution = outcome.solution().map(|solution| to_array(py, solution)).transpose()?;
    Ok((outcome.status().name(), solution, rules.name(), conflict(&outcome)))
}

fn conflict(outcome: &Outcome<Board>) -> Option<String> {
    match outcome {
        Outcome::Conflict(conflict) => Some(conflict.to_string()),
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
    let parts: Vec<Verdicts> = batch.in_parts(py, threads, |part| {
        let solver: Solver = solver.clone().cancel_on(part.cancel);
        if let Some(grids) = part.grids() {
            let found = solver.search_batch(&grids, goal(first));
            part.overwrite(found.iter().map(|it| Some(&it.outcome.solution()?.digits()[..])));
            return Ok(Verdicts::of(batch, &found));
        }
        let found = solver.search_batch(&part.puzzles()?, goal(first));
        part.overwrite(found.iter().map(|it| it.outcome.solution().map(Board::digits)));
        Ok(Verdicts::of(batch, &found))
    })?;
    Verdicts::join(py, batch, parts.iter())
}

/// The statuses and the rules, the counts, and whether they are exact.
#[pyfunction]
pub fn count_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    limit: Option<NonZeroU64>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(VerdictColumns<'py>, Column<'py, i64>, Column<'py, bool>)> {
    let solver = solver(batch.choice, timeout)?;
    let parts: Vec<(Verdicts, Vec<Count>)> = batch.in_parts(py, threads, |part| {
        let goal = Goal::Count(limit.unwrap_or(NonZeroU64::MAX));
        let found = solver.clone().cancel_on(part.cancel).search_batch(&part.puzzles()?, goal);
        Ok((Verdicts::of(batch, &found), found.iter().map(|it| it.count).collect()))
    })?;
    let counts = parts.iter().flat_map(|(_, counts)| counts);
    Ok((
        Verdicts::join(py, batch, parts.iter().map(|(verdicts, _)| verdicts))?,
        // NumPy turns a sum of signed and unsigned integers into a float.
        PyArray1::from_iter(py, counts.clone().map(|count| count.found().cast_signed())),
        PyArray1::from_iter(py, counts.map(|count| matches!(count, Count::Exact(_)))),
    ))
}

/// The first solutions of one puzzle.
struct List {
    status: Status,
    /// The solutions, end to end.
    cells: Vec<u8>,
    is_cut: bool,
    rules: Rules,
}

impl List {
    fn new(solver: &Solver, puzzle: &Puzzle, solved: &Searched<Board>, limit: usize) -> Self {
        let (mut solutions, mut cells) = (solver.solutions(puzzle), Vec::<u8>::new());
        solutions.by_ref().take(limit).for_each(|solution| cells.extend(solution.digits()));
        // Looking one further tells a list that fits the limit exactly from one that is cut.
        let has_more: bool = solutions.next().is_some();
        let is_late: bool = !has_more && !solutions.is_finished();
        let status: Status = if is_late { Status::Timeout } else { solved.outcome.status() };
        Self { status, cells, is_cut: has_more || is_late, rules: solved.rules }
    }
}

/// The status, the solutions end to end, whether the list is cut, and the rules.
type ListFields<'py> = (&'static str, Column<'py, u8>, bool, &'static str);

#[pyfunction]
pub fn solutions_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    limit: Option<usize>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<Vec<ListFields<'py>>> {
    let (solver, limit) = (solver(batch.choice, timeout)?, limit.unwrap_or(usize::MAX));
    let parts: Vec<Vec<List>> = batch.in_parts(py, threads, |part| {
        let solver: Solver = solver.clone().cancel_on(part.cancel);
        let puzzles = part.puzzles()?;
        let solved: Vec<Searched<Board>> = solver.search_batch(&puzzles, Goal::Verdict);
        let list = |(puzzle, solved)| List::new(&solver, puzzle, solved, limit);
        Ok(puzzles.par_iter().zip(&solved).map(list).collect())
    })?;
    let to_fields = |List { status, cells, is_cut, rules }: List| {
        (status.name(), PyArray1::from_vec(py, cells), is_cut, rules.name())
    };
    Ok(parts.into_iter().flatten().map(to_fields).collect())
}

/// What a check asks of each puzzle.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Demands {
    require_answers: bool,
    minimal: bool,
    symmetry: String,
    wants_details: bool,
}

/// The statuses and the rules, which answers are correct, and the details if they were wanted. An
/// absent answer is all zeros. Each puzzle is replaced by its solution, or else by zeros.
#[pyfunction]
pub fn check_batch<'py>(
    batch: &Batch,
    answers: PyReadonlyArray3<'py, u8>,
    are_illegible: PyReadonlyArray1<'py, bool>,
    demands: Demands,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(VerdictColumns<'py>, Column<'py, bool>, Vec<Option<String>>)> {
    let (py, solver, cells) = (answers.py(), solver(batch.choice, timeout)?, batch.size.cells());
    let (answers, are_illegible) = (answers.as_slice()?, are_illegible.as_slice()?);
    let checks = Checks {
        requires_answer: demands.require_answers,
        requires_minimal: demands.minimal,
        symmetry: named("symmetry", &demands.symmetry)?,
        ..Checks::default()
    };
    let answer = |index: usize| {
        let board = Board::new(batch.size, &answers[index * cells..][..cells]);
        board.map_err(value_error).map(|board| match board.clues() {
            _ if are_illegible[index] => Answer::Illegible,
            0 => Answer::Absent,
            _ => board.into(),
        })
    };
    let detail = |checked: &Checked| {
        let remark = || checked.review.remarks.first().map(ToString::to_string);
        conflict(&checked.searched.outcome).or_else(remark)
    };
    let check = |part: &mut Part<'_>| {
        let puzzles = part.puzzles()?;
        let answers: Vec<Answer> =
            (part.first..).take(puzzles.len()).map(answer).collect::<PyResult<_>>()?;
        let all = solver.clone().cancel_on(part.cancel).check_batch(&puzzles, &answers, &checks);
        part.overwrite(all.iter().map(|it| it.searched.outcome.solution().map(Board::digits)));
        Ok((
            Verdicts::new(batch, all.iter().map(|it| (it.status(), it.searched.rules))),
            all.iter().map(|it| it.review.is_answer_right).collect(),
            all.iter().filter(|_| demands.wants_details).map(detail).collect(),
        ))
    };
    let parts: Vec<(Verdicts, Vec<bool>, Vec<Option<String>>)> =
        batch.in_parts(py, threads, check)?;
    Ok((
        Verdicts::join(py, batch, parts.iter().map(|(verdicts, ..)| verdicts))?,
        PyArray1::from_iter(py, parts.iter().flat_map(|(_, are_right, _)| are_right).copied()),
        parts.into_iter().flat_map(|(.., details)| details).collect(),
    ))
}
