//! The flags of the commands that write puzzles.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, value_parser};
use numplace::{Rating, Rules, Symmetry};

use super::input::InputArgs;
use super::shared::{MessageArgs, SearchArgs, ThreadArgs};
use super::table::{Formats, TableArgs};
use super::values::{clue_range, difficulty, fixed_rules, puzzle_status, symmetry};
use crate::jobs::Status;
use crate::report::puzzles::{BookDesign, Paper};
use crate::report::{Blank, Format};

#[derive(Args)]
pub struct PuzzleOutputArgs {
    /// The layout [default: by the extension of FILE, else line; numplace for generate]
    #[arg(short, long, value_parser = Formats::PUZZLES.parser(), help_heading = "Output")]
    pub format: Option<Format>,
    /// Write to a file, which for generate must be new
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Write a new file for each puzzle into a folder
    #[arg(long, value_name = "DIR", conflicts_with = "output", help_heading = "Output")]
    pub into: Option<PathBuf>,
    /// Add each puzzle's solution
    #[arg(long, help_heading = "Output")]
    pub solutions: bool,
    /// How to write a blank
    #[arg(long, value_name = "CHAR", help_heading = "Output")]
    pub blank: Option<Blank>,
    #[command(flatten)]
    pub table: TableArgs,
    #[command(flatten)]
    pub book: BookArgs,
}

#[derive(Args, Default, PartialEq)]
pub struct BookArgs {
    /// The title [default: Sudoku]
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    title: Option<String>,
    /// A line for the title page
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    author: Option<String>,
    /// A4, Letter, A5, 6x9 or 8.5x11 [default: A4]
    #[arg(long, value_name = "SIZE", ignore_case = true, hide_possible_values = true)]
    #[arg(help_heading = "Book")]
    paper: Option<Paper>,
    /// Puzzles on a page, up to 12 [default: by paper and size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=12))]
    #[arg(help_heading = "Book")]
    per_page: Option<u8>,
    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N", help_heading = "Book")]
    first_number: Option<u32>,
}

impl BookArgs {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn design(&self) -> BookDesign {
        BookDesign {
            title: self.title.as_deref().unwrap_or("Sudoku").to_owned(),
            author: self.author.clone(),
            paper: self.paper.unwrap_or_default(),
            per_page: self.per_page.map(usize::from),
            first_number: self.first_number.unwrap_or(1).into(),
        }
    }
}

#[derive(Args)]
pub struct FilterArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// Keep the puzzles that check gives one of these statuses
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = puzzle_status())]
    #[arg(help_heading = "Conditions")]
    pub status: Vec<Status>,
    /// Keep a number of clues, or a range such as 17..24, ..24 or 30..
    #[arg(long, value_name = "RANGE", value_parser = clue_range, help_heading = "Conditions")]
    pub clues: Option<RangeInclusive<usize>>,
    /// Keep easy, medium, hard, expert or extreme, or a range such as 4.0..6.2
    #[arg(long, value_name = "LEVEL", value_parser = difficulty, help_heading = "Conditions")]
    pub difficulty: Option<RangeInclusive<Rating>>,
    /// Keep the first of each class of equivalent puzzles
    #[arg(long, help_heading = "Conditions")]
    pub distinct: bool,
    /// Drop the equivalents of the puzzles in PATH; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Conditions")]
    pub not_in: Vec<PathBuf>,
    /// Keep what the conditions drop
    #[arg(long, help_heading = "Conditions")]
    pub invert: bool,
    /// Stop once N puzzles are kept; 0 for no limit
    #[arg(long, value_name = "N", help_heading = "Conditions")]
    pub limit: Option<u64>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub puzzles: PuzzleOutputArgs,
    /// Write each puzzle's canonical form: its smallest equivalent
    #[arg(long, help_heading = "Output")]
    pub canonical: bool,
    /// Write a random equivalent of each puzzle
    #[arg(long, value_name = "SEED", conflicts_with = "canonical", help_heading = "Output")]
    pub scramble: Option<u64>,
    #[command(flatten)]
    pub messages: MessageArgs,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    pub number: u64,
    /// The rules under which they are unique
    #[arg(short, long, default_value = "diagonal", value_parser = fixed_rules())]
    pub rules: Rules,
    /// Make easy, medium, hard, expert or extreme ones, or a range such as 4.0..6.2
    #[arg(long, value_name = "LEVEL", value_parser = difficulty)]
    pub difficulty: Option<RangeInclusive<Rating>>,
    /// Make the same puzzles on any machine. A seed has the same full grids at any --min-clues and
    /// --symmetry, so give a training set and its test set different seeds [default: random, and
    /// printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Begin at the seed's Nth puzzle, counting from 0, to share a seed among machines
    #[arg(long, value_name = "N", default_value_t = 0, requires = "seed")]
    pub start: u64,
    /// Keep at least N clues
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u8).range(..=81))]
    pub min_clues: u8,
    /// The pattern of the clues
    #[arg(long, value_name = "KIND", default_value = "none", value_parser = symmetry())]
    pub symmetry: Symmetry,
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub puzzles: PuzzleOutputArgs,
    /// Print no progress and no summary
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}
