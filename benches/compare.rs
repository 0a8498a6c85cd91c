//! Times solver commands against each other, as whole processes.
//!
//! ```sh
//! cargo bench --bench compare -- --corpus data/classic.txt \
//!     'numplace=target/release/numplace -q -j1 -f line --rules classic {}' 'peer=./peer < {}'
//! ```

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use tempfile::NamedTempFile;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Each command gets the corpus repeated until its run lasts about this long.
const RUN: Duration = Duration::from_secs(1);

#[derive(Parser)]
struct Args {
    /// A file with a puzzle on each line; may be repeated
    #[arg(long, required = true)]
    corpus: Vec<PathBuf>,
    /// Interleaved runs of each command
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// NAME=COMMAND for `sh`, with {} for the file. It prints each solution as 81 digits.
    #[arg(required = true, value_parser = Solver::parse)]
    solvers: Vec<Solver>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone)]
struct Solver {
    name: String,
    command: String,
}

impl Solver {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, command) = text.split_once('=').ok_or("write NAME=COMMAND")?;
        Ok(Self { name: name.to_owned(), command: command.replace("{}", "\"$0\"") })
    }

    fn run(&self, input: &Path, output: Stdio) -> Fallible<(Duration, String)> {
        let start: Instant = Instant::now();
        let mut shell = Command::new("sh");
        let run = shell
            .arg("-c")
            .arg(&self.command)
            .arg(input)
            .stdout(output)
            .stderr(Stdio::inherit())
            .output()?;
        if !run.status.success() {
            return Err(format!("{} failed: {}", self.name, run.status).into());
        }
        Ok((start.elapsed(), String::from_utf8_lossy(&run.stdout).into_owned()))
    }

    fn solutions(&self, corpus: &Path) -> Fallible<Vec<String>> {
        let (_, output) = self.run(corpus, Stdio::piped())?;
        let words = output.split(|c: char| !('1'..='9').contains(&c));
        Ok(words.filter(|word| word.len() == 81).map(str::to_owned).collect())
    }

    /// A file that keeps this solver busy for a run, and how often it repeats `text`.
    fn workload(&self, text: &str) -> Fallible<(NamedTempFile, usize)> {
        let (file, mut repeats) = (NamedTempFile::new()?, 1);
        loop {
            fs::write(&file, text.repeat(repeats))?;
            let (time, _) = self.run(file.path(), Stdio::null())?;
            if time >= RUN {
                return Ok((file, repeats));
            }
            repeats = (repeats as f64 * 1.1 * RUN.div_duration_f64(time)).ceil() as usize;
        }
    }
}

fn main() -> Fallible<()> {
    let Args { corpus, rounds, solvers, .. } = Args::parse();
    corpus.iter().try_for_each(|corpus| compare(corpus, &solvers, rounds))
}

fn compare(corpus: &Path, solvers: &[Solver], rounds: u8) -> Fallible<()> {
    let text: String = fs::read_to_string(corpus)?.lines().flat_map(|line| [line, "\n"]).collect();
    let puzzles: usize = text.lines().count();
    let expected: Vec<String> = solvers[0].solutions(corpus)?;
    if expected.len() != puzzles {
        return Err(format!("{} solved {} of {puzzles}", solvers[0].name, expected.len()).into());
    }
    for solver in &solvers[1..] {
        if solver.solutions(corpus)? != expected {
            return Err(format!("{} disagrees with {}", solver.name, solvers[0].name).into());
        }
    }

    let workloads: Vec<_> =
        solvers.iter().map(|solver| solver.workload(&text)).collect::<Fallible<_>>()?;
    let mut micros: Vec<Vec<f64>> = vec![Vec::new(); solvers.len()];
    for _ in 0..rounds {
        for ((solver, (file, repeats)), micros) in solvers.iter().zip(&workloads).zip(&mut micros) {
            let (time, _) = solver.run(file.path(), Stdio::null())?;
            micros.push(time.as_secs_f64() * 1e6 / (puzzles * repeats) as f64);
        }
    }

    println!(
        "{}: {puzzles} puzzles, all answers agree; medians of {rounds} rounds",
        corpus.display()
    );
    for (solver, own) in solvers.iter().zip(&micros) {
        let ratio: f64 =
            median(own.iter().zip(&micros[0]).map(|(own, first)| own / first).collect());
        println!(
            "  {:<16}{:>10.3} µs a puzzle{ratio:>9.2} times the first",
            solver.name,
            median(own.clone())
        );
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}
