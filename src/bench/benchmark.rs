//! The order of a benchmark: every contender warms up, and then they take turns.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use numplace::{Puzzle, RuleChoice, Size, Solver};
use numplace_core::engine::{self, Algorithm, Goal, Settings, Timing};
use rayon::ThreadPool;

use super::contender::Contender;
use super::input::shared_rules;
use super::peer::{PeerNote, check_answers};
use super::process::{ProcessError, PuzzleFile, Workspace};
use super::score::{Answers, Score};
use super::warm_up::{Disagreement, Found, WarmUps};

/// A run repeats its puzzles until it has lasted this long, or the clock's noise would decide.
const SHORTEST_RUN: Duration = Duration::from_millis(20);

/// A puzzle times out after the budget divided by this, so that one slow puzzle cannot use it all.
const PUZZLES_PER_BUDGET: u32 = 16;

/// A process cannot be stopped part-way and scored, so it gets this many budgets.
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

pub struct Results {
    /// The number of puzzles on which the contenders are compared: the common set.
    pub compared: usize,
    /// One for each contender.
    pub scores: Vec<Score>,
    pub disagreements: Vec<Disagreement>,
}

impl Results {
    /// Whether an answer was wrong, a process failed, or nothing could be compared.
    pub fn has_fault(&self) -> bool {
        let mut notes = self.scores.iter().filter_map(|score| score.note.as_ref());
        self.compared == 0 || !self.disagreements.is_empty() || notes.any(PeerNote::is_fault)
    }

    /// Whether a peer printed no answers that could be checked.
    pub fn has_unverified(&self) -> bool {
        self.scores.iter().any(|score| score.answers() == Answers::Unverified)
    }
}

/// A contender, the puzzles that it is timed on, and its score so far.
struct Entrant<'a> {
    contender: &'a Contender<'a>,
    puzzles: Vec<Puzzle>,
    file: Option<PuzzleFile>,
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
        let mut warm_ups = WarmUps::new(puzzles);
        let mut entrants: Vec<Entrant<'_>> = Vec::new();
        for contender in &self.contenders {
            let mut score = Score::default();
            if let &Contender::Own { algorithm, pool } = contender {
                step(contender);
                let timeout = self.settings.timeout.min(self.budget / PUZZLES_PER_BUDGET);
                let settings = Settings { timeout, ..self.settings_for(algorithm) };
                score.timeouts = warm_ups.add(&self.search(settings, pool, puzzles, self.budget).0);
            }
            entrants.push(Entrant { contender, puzzles: Vec::new(), file: None, score });
        }

        let common: Vec<usize> = warm_ups.common_set();
        let expected = |&at: &usize| Some((&puzzles[at], warm_ups.expected[at].as_ref()?));
        for (number, entrant) in entrants.iter_mut().enumerate() {
            let own_set: Option<&[usize]> = warm_ups.own_set(number);
            entrant.puzzles =
                own_set.unwrap_or(&common).iter().map(|&at| puzzles[at].clone()).collect();
            (entrant.score.puzzles, entrant.score.is_apart) =
                (entrant.puzzles.len(), own_set.is_some());
            entrant.score.disagrees =
                warm_ups.disagreements.iter().any(|it| it.contender == number);
            if self.times_processes() && !entrant.puzzles.is_empty() {
                if let Contender::Peer(_) = entrant.contender {
                    step(entrant.contender);
                }
                let expected: Vec<(&Puzzle, &Found)> = common.iter().filter_map(expected).collect();
                let note = self.warm_up_process(number, entrant, &expected);
                entrant.score.note = note.unwrap_or_else(|failure| Some(failure.into()));
            }
        }

        for _ in 0..self.runs {
            for entrant in &mut entrants {
                step(entrant.contender);
                if let Err(failure) = self.time(entrant) {
                    (entrant.score.note, entrant.score.rates) = (Some(failure.into()), Vec::new());
                }
            }
        }
        let scores = entrants.into_iter().map(|entrant| entrant.score).collect();
        Results { compared: common.len(), scores, disagreements: warm_ups.disagreements }
    }

    /// Writes the entrant's file. For a peer, it then checks the answers. For our own engine, it
    /// times each puzzle in memory, since a whole process gives only a total.
    fn warm_up_process(
        &self,
        number: usize,
        entrant: &mut Entrant<'_>,
        expected: &[(&Puzzle, &Found)],
    ) -> Result<Option<PeerNote>, ProcessError> {
        let file = entrant.file.insert(self.workspace.write(number, &entrant.puzzles)?);
        match *entrant.contender {
            Contender::Own { algorithm, pool } => {
                self.time_in_memory(algorithm, pool, &entrant.puzzles, &mut entrant.score);
                Ok(None)
            }
            Contender::Peer(peer) => {
                let output = self.workspace.output(&peer.words, file, self.process_limit())?;
                Ok(Some(check_answers(&output, expected)))
            }
        }
    }

    fn process_limit(&self) -> Duration {
        self.budget.saturating_mul(BUDGETS_PER_PROCESS)
    }

    fn time(
        &self,
        Entrant { contender, puzzles, file, score }: &mut Entrant<'_>,
    ) -> Result<(), ProcessError> {
        if puzzles.is_empty() || matches!(score.note, Some(PeerNote::Failed(_))) {
            return Ok(());
        }
        let (mut spent, mut solved) = (Duration::ZERO, 0);
        while spent < SHORTEST_RUN {
            spent += match (&**contender, &*file) {
                (&Contender::Own { algorithm, pool }, None) => {
                    self.time_in_memory(algorithm, pool, puzzles, score)
                }
                (&Contender::Own { algorithm, pool }, Some(file)) => {
                    let words = self.own_command(algorithm, pool, puzzles);
                    // Status 1 only says that a puzzle has no solution.
                    self.workspace.time(&words, file, Duration::MAX, &[0, 1])?
                }
                (Contender::Peer(peer), Some(file)) => {
                    self.workspace.time(&peer.words, file, self.process_limit(), &[0])?
                }
                (Contender::Peer(_), None) => return Ok(()),
            };
            solved += puzzles.len();
        }
        score.rates.push(solved as f64 / spent.as_secs_f64());
        score.rates.sort_by(f64::total_cmp);
        Ok(())
    }

    fn time_in_memory(
        &self,
        algorithm: Algorithm,
        pool: &ThreadPool,
        puzzles: &[Puzzle],
        score: &mut Score,
    ) -> Duration {
        // Every puzzle was finished in the warm-up, and a timeout now would flatter the contender.
        let settings = Settings { timeout: Duration::MAX, ..self.settings_for(algorithm) };
        let (results, spent) = self.search(settings, pool, puzzles, Duration::MAX);
        for Found { effort, .. } in results.iter().flatten() {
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
        puzzles: &[Puzzle],
        budget: Duration,
    ) -> (Vec<Option<Found>>, Duration) {
        let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
        let mut results: Vec<Option<Found>> = vec![None; puzzles.len()];
        let (solver, start, goal) = (Solver::with_settings(settings), Instant::now(), self.goal);
        let work = |quantum: Duration, puzzles: &[&Puzzle]| match start.elapsed() < budget {
            true => solver.search_some(quantum, puzzles, goal).into_iter().map(Some).collect(),
            false => Vec::new(),
        };
        pool.install(|| engine::spread(&puzzles, &mut results, &work));
        (results, start.elapsed())
    }

    /// The command line that solves a file of `puzzles` as this benchmark does.
    fn own_command(
        &self,
        algorithm: Algorithm,
        pool: &ThreadPool,
        puzzles: &[Puzzle],
    ) -> Vec<OsString> {
        let (engine, threads) = (algorithm.name(), pool.current_num_threads());
        let flags: [Option<String>; 5] = [
            Some(format!("solve {{}} -q -f line --timeout 0 --engine {engine} -j {threads}")),
            match self.settings.choice {
                RuleChoice::Auto => Some("--rules auto".into()),
                // Where the rules differ, the file has a column for them.
                _ => shared_rules(puzzles).map(|rules| format!("--rules {rules}")),
            },
            puzzles
                .first()
                .map(Puzzle::size)
                .filter(|&size| size != Size::NINE)
                .map(|size| format!("--size {size}")),
            (self.goal == Goal::Any).then(|| "--first".into()),
            (self.settings.timing == Timing::Isolated).then(|| "--isolate".into()),
        ];
        let words = flags.iter().flatten().flat_map(|flag| flag.split(' ')).map(OsString::from);
        std::iter::once(self.own_program.clone().into()).chain(words).collect()
    }
}
