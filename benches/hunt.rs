//! Hunts for the grids that cost the default engine the most, by hill-climbing.
//!
//! ```sh
//! cargo bench --bench hunt -- --seconds 60 --rules anti-king < starting-grids.txt
//! ```
//!
//! It prints the summit of each climb: microseconds, guesses, work and the grid.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use fastrand::Rng;
use numplace::{Board, Effort, Geometry, MeasuredSolver, Puzzle, Regions, Rules, Size, Solver};

/// A climb ends after this many steps with no gain.
const PATIENCE: u32 = 1500;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value_t)]
    rules: Rules,
    #[arg(long, default_value_t)]
    size: Size,
    /// The map of a jigsaw, one character a cell
    #[arg(long)]
    regions: Option<String>,
    /// Count up to this many solutions, in place of solving
    #[arg(long)]
    limit: Option<u64>,
    #[arg(long, value_enum, default_value_t = Measure::Work)]
    measure: Measure,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// What a climb maximises. Work is repeatable, and roughly in proportion to time.
#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    Work,
    Time,
}

struct Hunter {
    solver: MeasuredSolver,
    geometry: Geometry,
    limit: Option<u64>,
    measure: Measure,
    rng: Rng,
}

impl Hunter {
    /// The quickest of some tries, since noise only ever adds time.
    fn search(&self, grid: &Board, tries: usize) -> Effort {
        let puzzle =
            Puzzle::new(self.geometry.clone(), grid.clone()).expect("the size of the hunt");
        let efforts = (0..tries).map(|_| match self.limit {
            Some(limit) => self.solver.count(&puzzle, Some(limit)).effort,
            None => self.solver.solve(&puzzle).effort,
        });
        efforts.min_by_key(|effort| effort.time()).expect("at least one try")
    }

    fn cost(&self, grid: &Board, tries: usize) -> u64 {
        match self.measure {
            Measure::Work => self.search(grid, 1).work,
            Measure::Time => self.search(grid, tries).time().as_nanos() as u64,
        }
    }

    /// Adds, changes, moves or removes a few clues.
    fn mutate(&mut self, grid: &Board) -> Board {
        let (mut digits, size): (Vec<u8>, Size) = (grid.digits().into(), grid.size());
        for _ in 0..self.rng.u8(1..=3) {
            let clues: Vec<usize> = (0..size.cells()).filter(|&cell| digits[cell] != 0).collect();
            let anywhere = self.rng.usize(..size.cells());
            let clue = self.rng.choice(clues).unwrap_or(anywhere);
            match self.rng.u8(..4) {
                0 => digits[anywhere] = self.rng.u8(1..=size.side() as u8),
                1 => digits[clue] = self.rng.u8(1..=size.side() as u8),
                2 => digits.swap(clue, anywhere),
                _ => digits[clue] = 0,
            }
        }
        Board::new(size, &digits).expect("digits of the size")
    }

    fn climb(&mut self, mut best: Board, deadline: Instant) -> Board {
        let (mut height, mut idle) = (self.cost(&best, 3), 0);
        while idle < PATIENCE && Instant::now() < deadline {
            let next = self.mutate(&best);
            idle += 1;
            if self.cost(&next, 1) >= height
                && let cost = self.cost(&next, 3)
                && cost >= height
            {
                idle *= u32::from(cost == height);
                (best, height) = (next, cost);
            }
        }
        best
    }
}

fn main() {
    let Args { seconds, seed, rules, size, regions, limit, measure, .. } = Args::parse();
    let mut starts: Vec<Board> = vec![Board::empty(size)];
    if !io::stdin().is_terminal() {
        starts.extend(
            io::stdin().lines().map_while(Result::ok).flat_map(|line| Board::parse(size, &line)),
        );
    }
    // On more threads, the work of a count would differ from run to run.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_thread.build_global().expect("the first pool");
    let geometry = match regions {
        Some(map) => Regions::new(size, map.as_bytes()).and_then(|it| Geometry::jigsaw(it, rules)),
        None => Geometry::new(size, rules),
    };
    let (geometry, solver) = (
        geometry.expect("a possible geometry"),
        Solver::default().timeout(Duration::from_secs(seconds)).measured(),
    );
    let mut hunter = Hunter { solver, geometry, limit, measure, rng: Rng::with_seed(seed) };
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while Instant::now() < deadline {
        let start = starts[hunter.rng.usize(..starts.len())].clone();
        let summit = hunter.climb(start, deadline);
        let effort = hunter.search(&summit, 5);
        println!("{}\t{}\t{}\t{summit}", effort.time().as_micros(), effort.guesses, effort.work);
    }
}
