//! Checking that puzzles are fit to publish.

use std::time::Duration;

use super::Solve;
use crate::batch::{Detail, Job, Status, Verdict};
use crate::engine::{Engine, Finding, Goal, Probe};
use crate::puzzle::{CELLS, Cell, Grid};
use crate::reader::{Answer, Record};

/// With a search for every clue, this many puzzles fill a quantum.
const MINIMAL_AT_ONCE: usize = 64;

pub struct Check {
    /// Its goal must be [`Goal::Verdict`].
    pub solve: Solve,
    /// Whether every clue must be needed.
    pub minimal: bool,
}

/// A puzzle that needs more searching.
type Case<'a> = (&'a Grid, &'a mut Verdict);

impl Job for Check {
    type Verdict = Verdict;

    fn judge(&self, quantum: Duration, records: &[&Record]) -> Vec<Verdict> {
        let most: usize = if self.minimal { MINIMAL_AT_ONCE } else { usize::MAX };
        let mut verdicts: Vec<Verdict> =
            self.solve.judge(quantum, &records[..records.len().min(most)]);
        let (mut ambiguous, mut proper): (Vec<Case<'_>>, Vec<Case<'_>>) = Default::default();
        for (record, verdict) in records.iter().zip(&mut verdicts) {
            match (verdict.status, wrong_answer(&record.answer, verdict)) {
                (Status::Multiple, _) => ambiguous.push((&record.puzzle, verdict)),
                (Status::Unique, Some(detail)) => verdict.overrule(Status::WrongAnswer, detail),
                (Status::Unique, None) if self.minimal => proper.push((&record.puzzle, verdict)),
                _ => {}
            }
        }
        self.by_rules(&mut ambiguous, name_differences);
        self.by_rules(&mut proper, find_spare_clues);
        verdicts
    }
}

impl Check {
    /// Calls `examine` for the cases of each rule set in turn, since `auto` mixes them.
    fn by_rules(&self, cases: &mut [Case<'_>], examine: fn(&Engine, &mut [Case<'_>])) {
        cases.sort_by_key(|(_, verdict)| verdict.rules.name());
        for group in cases.chunk_by_mut(|a, b| a.1.rules == b.1.rules) {
            examine(&Engine { rules: group[0].1.rules, ..self.solve.engine() }, group);
        }
    }
}

fn wrong_answer(answer: &Answer, verdict: &Verdict) -> Option<Detail> {
    match answer {
        Answer::Absent => None,
        Answer::Illegible => Some(Detail::IllegibleAnswer),
        Answer::Given(answer) => {
            let solution: Grid = verdict.solution?;
            let at: usize = answer.differences(solution).next()?;
            Some(Detail::WrongCell {
                cell: Cell::at(at),
                given: answer.0[at],
                right: solution.0[at],
            })
        }
    }
}

/// Compares the smallest solution with the largest, so the cells depend on the puzzle alone.
fn name_differences(engine: &Engine, cases: &mut [Case<'_>]) {
    let reversed = |grid: &Grid| Grid(grid.0.map(|digit| (10 - digit) % 10));
    let puzzles: Vec<Grid> = cases.iter().map(|(puzzle, _)| reversed(puzzle)).collect();
    for ((_, verdict), finding) in cases.iter_mut().zip(engine.search(&puzzles, Goal::Verdict)) {
        verdict.effort += finding.effort;
        if let Some(smallest) = verdict.solution.filter(|_| !finding.timed_out) {
            let cells = smallest.differences(reversed(&finding.solution)).map(Cell::at);
            verdict.overrule(Status::Multiple, Detail::Differences(cells.collect()));
        }
    }
}

fn find_spare_clues(engine: &Engine, cases: &mut [Case<'_>]) {
    let probes = |puzzle: Grid| {
        let clues = (0..CELLS).filter(move |&cell| puzzle.0[cell] != 0);
        clues.map(move |cell| Probe { puzzle, cell, digit: puzzle.0[cell] })
    };
    let findings: Vec<Finding> =
        engine.search_alternatives(cases.iter().flat_map(|(puzzle, _)| probes(**puzzle)));
    let mut findings = findings.iter();
    for (puzzle, verdict) in cases {
        for (Probe { cell, digit, .. }, finding) in probes(**puzzle).zip(findings.by_ref()) {
            verdict.effort += finding.effort;
            if verdict.status != Status::NotMinimal && finding.is_refuted() {
                verdict.overrule(
                    Status::NotMinimal,
                    Detail::SpareClue { cell: Cell::at(cell), digit },
                );
            } else if verdict.status == Status::Unique && finding.solutions == 0 {
                verdict.overrule(Status::Timeout, Detail::Timeout);
            }
        }
    }
}
