//! Solves a puzzle with the core crate alone.

use numplace_core::{Grid, Outcome, ParseGridError, Solver};

fn main() -> Result<(), ParseGridError> {
    let puzzle: Grid =
        "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
            .parse()?;
    assert!(matches!(Solver::default().solve(&puzzle), Outcome::Unique(_)));
    println!("the core crate alone: ok");
    Ok(())
}
