//! The order of a benchmark: every contender warms up, and then they take turns.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use numplace::{
    Algorithm, Board, Goal, Measured, Outcome, Puzzle, Searched, Settings, Solver, Timing, schedule,
};
use rayon::ThreadPool;

use super::peer::{Peer, PeerNote, Trial, check_answers};
use super::process::{ProcessError, PuzzleFile, Workspace, shared_rules};
use crate::stats::Times;

/// A run repeats its puzzles until it has lasted this long, or the clock's noise would decide.
const SHORTEST_RUN: Duration = Duration::from_millis(20);

/// A puzzle times out after the budget divided by this, so that one slow puzzle cannot use it all.
const PUZZLES_PER_BUDGET: u32 = 16;

/// A peer that takes this many budgets for puzzles that it once finished within one has hung.
const BUDGETS_PER_PROCESS: u32 = 5;

pub struct Benchmark<'a> {
    /// Our own engines come first, and then the peers.
    pub contenders: Vec<Contender<'a>>,
    /// The settings of our engines, apart from the algorithm, which is each contender's own.
    pub settings: Settings,
    pub goal: Goal,
    pub runs: usize,
    /// The time that a contender has for its warm-up.
    pub budget: Duration,
    /// The `numplace` command, which is timed in place of the library if there are peers.
    pub own_program: PathBuf,
    pub workspace: &'a Workspace,
}

pub enum Contender<'a> {
    /// One of our engines, on some number of threads.
    Own {
        algorithm: Algorithm,
        pool: &'a ThreadPool,
    },
    Peer(&'a Peer),
}

pub struct Results {
    /// The number of puzzles on which the contenders are compared: the common set.
    pub compared: usize,
    /// The first contender that finished the common set. Every speed is relative to it.
    pub baseline: usize,
    /// One for each contender.
    pub scores: Vec<Score>,
}

/// One contender's measurements on one input.
#[derive(Default)]
pub struct Score {
    /// The number of puzzles that it was timed on.
    pub puzzles: usize,
    /// Whether it was too slow for the common set, and was timed on the part that it finished.
    pub is_apart: bool,
    /// Puzzles a second in each run, ascending.
    pub rates: Vec<f64>,
    /// The baseline's median rate on the same puzzles.
    pub baseline_rate: Option<f64>,
    /// The time of each puzzle in each run.
    pub times: Times,
    /// The guesses that go with `times`.
    pub guesses: u64,
    /// The puzzles that it gave up on in its warm-up.
    pub timeouts: usize,
    /// The places of the puzzles for which this engine's result is wrong, or not the first engine's.
    pub disagreements: Vec<usize>,
    /// What became of its process.
    pub note: Option<PeerNote>,
}

/// What the check of a contender's answers found. Only right ones are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Right,
    Wrong,
    /// The contender printed nothing that could be checked.
    Unverified,
    /// The contender's process failed, or it finished no puzzle.
    Absent,
}

/// A contender, the puzzles that it is timed on, and its score so far.
struct Entrant<'a> {
    contender: &'a Contender<'a>,
    /// Its puzzles, by their places in the input.
    places: Vec<usize>,
    score: Score,
}

impl Benchmark<'_> {
    /// The number of times that [`run`](Self::run) calls its `step`.
    pub fn steps(&self) -> usize {
        self.contenders.len() * (self.runs + 1)
    }

    /// Whether there is a peer. It can only be timed as a whole process, so then our engines are too.
    pub fn times_processes(&self) -> bool {
        self.contenders.iter().any(|contender| matches!(contender, Contender::Peer(_)))
    }

    pub fn settings_for(&self, algorithm: Algorithm) -> Settings {
        Settings { algorithm, ..self.settings.clone() }
    }

    /// Times every contender on `puzzles`, calling `step` as each starts its warm-up or a run.
    pub fn run(&self, puzzles: &[Puzzle], step: impl Fn(&Contender<'_>)) -> Results {
        let mut expected: Vec<Option<Outcome<Board>>> = vec![None; puzzles.len()];
        let mut entrants: Vec<Entrant<'_>> = Vec::new();
        let mut common: Vec<usize> = Vec::new();
        for contender in &self.contenders {
            step(contender);
            let (places, score) = match *contender {
                Contender::Own { algorithm, pool } => {
                    self.warm_up_engine(algorithm, pool, puzzles, &mut expected)
                }
                Contender::Peer(peer) => self.warm_up_peer(peer, puzzles, &common, &expected),
            };
            entrants.push(Entrant { contender, places, score });
            if let Contender::Own { .. } = contender {
                common = common_set(&entrants);
            }
        }
        for Entrant { places, score, .. } in &mut entrants {
            places.retain(|place| common.binary_search(place).is_ok());
            (score.puzzles, score.is_apart) = (places.len(), places.len() < common.len());
        }

        // To compare like with like, the baseline is also timed on each part of the common set.
        let baseline: usize = entrants.iter().position(|it| !it.score.is_apart).unwrap_or(0);
        let shadow = |Entrant { places, .. }: &Entrant<'_>| Entrant {
            contender: &self.contenders[baseline],
            places: places.clone(),
            score: Score::default(),
        };
        let shadows: Vec<Entrant<'_>> =
            entrants.iter().filter(|it| it.score.is_apart).map(shadow).collect();
        entrants.extend(shadows);
        self.take_turns(&mut entrants, puzzles, step);

        let mut scores: Vec<Score> = entrants.into_iter().map(|entrant| entrant.score).collect();
        let mut shadows = scores.split_off(self.contenders.len()).into_iter();
        let usual: Option<f64> = scores[baseline].median_rate();
        for score in &mut scores {
            score.baseline_rate = match score.is_apart {
                true => shadows.next().and_then(|shadow| shadow.median_rate()),
                false => usual,
            };
        }
        Results { compared: common.len(), baseline, scores }
    }

    /// Returns the places of the puzzles that the engine finished, and checks its results against
    /// the first that any engine had.
    fn warm_up_engine(
        &self,
        algorithm: Algorithm,
        pool: &ThreadPool,
        puzzles: &[Puzzle],
        expected: &mut [Option<Outcome<Board>>],
    ) -> (Vec<usize>, Score) {
        let timeout: Duration = self.settings.timeout.min(self.budget / PUZZLES_PER_BUDGET);
        let settings = Settings { timeout, ..self.settings_for(algorithm) };
        let (results, _) = self.search(settings, pool, &Vec::from_iter(puzzles), self.budget);
        let (mut finished, mut score) = (Vec::new(), Score::default());
        for (place, result) in results.into_iter().enumerate() {
            match result.map(|it| it.outcome) {
                None => {}
                Some(Outcome::Timeout) => score.timeouts += 1,
                Some(outcome) => {
                    let first: &Outcome<Board> =
                        expected[place].get_or_insert_with(|| outcome.clone());
                    score
                        .disagreements
                        .extend((!agree(&puzzles[place], first, &outcome)).then_some(place));
                    finished.push(place);
                }
            }
        }
        (finished, score)
    }

    /// Returns the places of the puzzles in `common` that the peer finished, and checks its answers.
    fn warm_up_peer(
        &self,
        peer: &Peer,
        puzzles: &[Puzzle],
        common: &[usize],
        expected: &[Option<Outcome<Board>>],
    ) -> (Vec<usize>, Score) {
        if common.is_empty() {
            return Default::default();
        }
        match self.try_out(peer, puzzles, common) {
            Err(failure) => (Vec::new(), Score { note: Some(failure.into()), ..Score::default() }),
            Ok(Trial { mut finished, output, timeouts }) => {
                let solvable =
                    |&place: &usize| expected[place].as_ref()?.solution().and(puzzles.get(place));
                let note: PeerNote =
                    check_answers(&output, &Vec::from_iter(finished.iter().filter_map(solvable)));
                finished.sort();
                (finished, Score { note: Some(note), timeouts, ..Score::default() })
            }
        }
    }

    /// Offers a peer all of `common`, then a sample, and at last the easiest for plain backtracking,
    /// on which the simplest solvers take a thousandth of their usual time.
    fn try_out(
        &self,
        peer: &Peer,
        puzzles: &[Puzzle],
        common: &[usize],
    ) -> Result<Trial, ProcessError> {
        if let Some(trial) = peer.attempt(puzzles, common, self.budget, self.workspace)? {
            return Ok(trial);
        }
        let limits: (Duration, Duration) = (self.budget, self.budget / PUZZLES_PER_BUDGET);
        // Collections are often sorted. In this order, any start is spread evenly over the whole.
        let mut sample: Vec<usize> = common.to_vec();
        sample.sort_by_key(|place| place.reverse_bits());
        if let Some(trial) = peer.attempt_in_batches(puzzles, &sample, limits, self.workspace)? {
            return Ok(trial);
        }
        let timeout: Duration = limits.1 / PUZZLES_PER_BUDGET;
        let solver =
            Solver::with_settings(Settings { timeout, ..self.settings_for(Algorithm::Backtrack) });
        let work = |&place: &usize| {
            let Measured { value, effort, .. } = solver.measured().solve_any(&puzzles[place]);
            value.solution().map(|_| (effort.work, place))
        };
        let start = Instant::now();
        let easy: BTreeSet<(u64, usize)> =
            sample.iter().take_while(|_| start.elapsed() < self.budget).filter_map(work).collect();
        let easy: Vec<usize> = easy.into_iter().map(|(_, place)| place).collect();
        let trial = peer.attempt_in_batches(puzzles, &easy, limits, self.workspace)?;
        trial.ok_or(ProcessError::Hang)
    }

    /// Times each entrant once in every round, so that a slow spell of the machine hits them all.
    fn take_turns(
        &self,
        entrants: &mut [Entrant<'_>],
        puzzles: &[Puzzle],
        step: impl Fn(&Contender<'_>),
    ) {
        for round in 0..self.runs {
            for (number, Entrant { contender, places, score }) in entrants.iter_mut().enumerate() {
                if number < self.contenders.len() {
                    step(contender);
                }
                if places.is_empty() || matches!(score.note, Some(PeerNote::Failed(_))) {
                    continue;
                }
                let own: Vec<&Puzzle> = places.iter().map(|&place| &puzzles[place]).collect();
                // A whole process gives only a total, so the time of each puzzle is taken apart.
                if let (0, true, Contender::Own { algorithm, pool }) =
                    (round, self.times_processes(), *contender)
                {
                    self.time_in_memory(*algorithm, pool, &own, score);
                }
                match self.rate(contender, &own, score) {
                    Ok(rate) => score.rates.push(rate),
                    Err(failure) => (score.note, score.rates) = (Some(failure.into()), Vec::new()),
                }
                score.rates.sort_by(f64::total_cmp);
            }
        }
    }

    /// The puzzles a second of one run.
    fn rate(
        &self,
        contender: &Contender<'_>,
        puzzles: &[&Puzzle],
        score: &mut Score,
    ) -> Result<f64, ProcessError> {
        let repeat = |once: &mut dyn FnMut() -> Result<Duration, ProcessError>| {
            let (mut spent, mut solved) = (Duration::ZERO, 0);
            while spent < SHORTEST_RUN {
                (spent, solved) = (spent + once()?, solved + puzzles.len());
            }
            Ok(solved as f64 / spent.as_secs_f64())
        };
        let (words, limit, good_codes): (Vec<OsString>, Duration, &[i32]) = match *contender {
            Contender::Own { algorithm, pool } if !self.times_processes() => {
                return repeat(&mut || Ok(self.time_in_memory(algorithm, pool, puzzles, score)));
            }
            // Status 1 only says that a puzzle has no solution.
            Contender::Own { algorithm, pool } => {
                (self.own_command(algorithm, pool, puzzles), Duration::MAX, &[0, 1])
            }
            Contender::Peer(peer) => {
                (peer.words.clone(), self.budget.saturating_mul(BUDGETS_PER_PROCESS), &[0])
            }
        };
        let file: PuzzleFile = self.workspace.write(puzzles)?;
        repeat(&mut || self.workspace.time(&words, &file, limit, good_codes))
    }

    fn time_in_memory(
        &self,
        algorithm: Algorithm,
        pool: &ThreadPool,
        puzzles: &[&Puzzle],
        score: &mut Score,
    ) -> Duration {
        // Every puzzle was finished in the warm-up, and a timeout now would flatter the contender.
        let settings = Settings { timeout: Duration::MAX, ..self.settings_for(algorithm) };
        let (results, spent) = self.search(settings, pool, puzzles, Duration::MAX);
        for Searched { effort, .. } in results.iter().flatten() {
            score.times.record(effort.nanos());
            score.guesses += effort.guesses;
        }
        spent
    }

    /// Searches those of `puzzles` that start within `budget`, and says how long that took.
    fn search(
        &self,
        settings: Settings,
        pool: &ThreadPool,
        puzzles: &[&Puzzle],
        budget: Duration,
    ) -> (Vec<Option<Searched<Board>>>, Duration) {
        let mut results: Vec<Option<Searched<Board>>> = vec![None; puzzles.len()];
        let (solver, start, goal) = (Solver::with_settings(settings), Instant::now(), self.goal);
        let work = |quantum: Duration, puzzles: &[&Puzzle]| match start.elapsed() < budget {
            true => solver.search_some(quantum, puzzles, goal).into_iter().map(Some).collect(),
            false => Vec::new(),
        };
        pool.install(|| schedule::spread(puzzles, &mut results, &work));
        (results, start.elapsed())
    }

    /// The command line that solves a file of `puzzles` as this benchmark does.
    fn own_command(
        &self,
        algorithm: Algorithm,
        pool: &ThreadPool,
        puzzles: &[&Puzzle],
    ) -> Vec<OsString> {
        let (engine, threads) = (algorithm.name(), pool.current_num_threads());
        let sides: BTreeSet<usize> = puzzles.iter().map(|puzzle| puzzle.size().side()).collect();
        let flags: [Option<String>; 4] = [
            Some(format!("solve {{}} -q -f line --timeout 0 --engine {engine} -j {threads}")),
            // Where the rules differ, the file has a column for them.
            shared_rules(puzzles.iter().copied()).map(|rules| format!("--rules {rules}")),
            (self.goal == Goal::Any).then(|| "--first".into()),
            (self.settings.timing == Timing::Isolated).then(|| "--isolate".into()),
        ];
        let words = flags.iter().flatten().flat_map(|flag| flag.split(' ')).map(OsString::from);
        let sizes = sides.iter().map(|side| OsString::from(format!("--size={side}")));
        std::iter::once(self.own_program.clone().into()).chain(words).chain(sizes).collect()
    }
}

/// The puzzles that all these engines finished. An engine that finished under half as many as the
/// best has no say, or the others would be compared on too few.
fn common_set(engines: &[Entrant<'_>]) -> Vec<usize> {
    let Some(best) = engines.iter().map(|it| &it.places).max_by_key(|it| it.len()) else {
        return Vec::new();
    };
    let mut common: Vec<usize> = best.clone();
    for Entrant { places, .. } in engines.iter().filter(|it| 2 * it.places.len() >= best.len()) {
        common.retain(|place| places.binary_search(place).is_ok());
    }
    common
}

/// Engines may find different first solutions, so those need only be right.
fn agree(puzzle: &Puzzle, first: &Outcome<Board>, other: &Outcome<Board>) -> bool {
    (first == other || matches!((first, other), (Outcome::Solved(_), Outcome::Solved(_))))
        && other.solution().is_none_or(|it| Solver::default().verify(puzzle, it).is_ok())
}

impl Contender<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Own { algorithm, .. } => format!("numplace-{}", algorithm.name()),
            Self::Peer(peer) => peer.name.clone(),
        }
    }

    /// The number of threads, which for a peer is not known.
    pub fn threads(&self) -> Option<usize> {
        match self {
            Self::Own { pool, .. } => Some(pool.current_num_threads()),
            Self::Peer(_) => None,
        }
    }
}

impl fmt::Display for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.threads() {
            None => f.write_str(&self.name()),
            Some(1) => write!(f, "{}, 1 thread", self.name()),
            Some(threads) => write!(f, "{}, {threads} threads", self.name()),
        }
    }
}

impl Results {
    /// Whether an answer was wrong, a process failed, or nothing could be compared.
    pub fn has_fault(&self) -> bool {
        let is_faulty = |score: &Score| {
            score.answers() == Answers::Wrong || matches!(score.note, Some(PeerNote::Failed(_)))
        };
        self.compared == 0 || self.scores.iter().any(is_faulty)
    }

    /// Whether a peer printed no answers that could be checked.
    pub fn has_unverified(&self) -> bool {
        self.scores.iter().any(|score| score.answers() == Answers::Unverified)
    }
}

impl Score {
    pub fn answers(&self) -> Answers {
        match self.note {
            _ if !self.disagreements.is_empty() => Answers::Wrong,
            _ if self.puzzles == 0 => Answers::Absent,
            None | Some(PeerNote::Right) => Answers::Right,
            Some(PeerNote::Wrong { .. } | PeerNote::Miscounted { .. }) => Answers::Wrong,
            Some(PeerNote::Unchecked) => Answers::Unverified,
            Some(PeerNote::Failed(_)) => Answers::Absent,
        }
    }

    pub fn median_rate(&self) -> Option<f64> {
        let upper: f64 = *self.rates.get(self.rates.len() / 2)?;
        Some(upper.midpoint(self.rates[(self.rates.len() - 1) / 2]))
    }

    /// Its rate over the baseline's, if its answers are right.
    pub fn speed(&self) -> Option<f64> {
        Some(self.median_rate()? / self.baseline_rate?).filter(|_| self.answers() == Answers::Right)
    }

    /// The range of the rates over their median, given two runs or more.
    pub fn spread(&self) -> Option<f64> {
        let [slowest, .., fastest] = self.rates[..] else { return None };
        Some((fastest - slowest) / self.median_rate()?)
    }
}

impl Answers {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unverified => "unverified",
            Self::Absent => "absent",
        }
    }
}

#[cfg(test)]
mod tests {
    use numplace::{Grid, Rules};

    use super::*;

    #[test]
    fn engines_that_differ_or_are_wrong_are_caught() {
        let [classic, diagonal] =
            [Rules::Classic, Rules::Diagonal].map(|it| Puzzle::from_grid(Grid::EMPTY, it));
        let [right, other] = [&diagonal, &classic].map(|puzzle| Solver::default().solve(puzzle));
        assert!(agree(&diagonal, &right, &right));
        assert!(!agree(&classic, &other, &right));
        assert!(!agree(&diagonal, &other, &other));
    }
}
