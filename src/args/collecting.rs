//! The flags of the commands that write puzzles.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, value_parser};
use numplace::{Rating, Rules, Size, Status, Symmetry, Technique};

use super::input::InputArgs;
use super::shared::{MessageArgs, SearchArgs, ThreadArgs};
use super::table::{Formats, TableArgs};
use super::values::{clue_range, difficulty, puzzle_status, symmetry};
use crate::report::puzzles::{BookDesign, Paper};
use crate::report::{Blank, Format};

#[derive(Args)]
pub struct PuzzleOutputArgs {
    /// The layout [default: by the extension of FILE, else line; generate writes numplace, or line for jigsaws]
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
    /// Keep easy, medium, hard, expert or extreme, a range such as 4.0..6.2, or a list of these
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = difficulty)]
    #[arg(help_heading = "Conditions")]
    pub difficulty: Vec<RangeInclusive<Rating>>,
    /// Keep the puzzles whose hardest step is one of these, such as x-wing
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Conditions")]
    pub technique: Vec<Technique>,
    /// Keep the puzzles that have one solution and no spare clue
    #[arg(long, group = "spare_clues", help_heading = "Conditions")]
    pub minimal: bool,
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
    /// Remove spare clues, before the conditions apply
    #[arg(long, visible_alias = "minimize", group = "spare_clues", help_heading = "Output")]
    pub minimise: bool,
    /// For --minimise and --minimal, take clues in the groups of this pattern
    #[arg(long, value_name = "KIND", value_parser = symmetry(), requires = "spare_clues")]
    #[arg(hide_possible_values = true, help_heading = "Output")]
    pub symmetry: Option<Symmetry>,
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
    /// How many puzzles to make, of each size, difficulty and technique
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    pub number: u64,
    /// The rules, joined by +: diagonal (or x), classic, windoku, percent, disjoint, asterisk,
    /// centre-dot, girandola, anti-knight, anti-king, jigsaw
    #[arg(short, long, default_value = "diagonal")]
    pub rules: Rules,
    /// The size of the boards, from 4 to 16; or several, as in 4,6
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "9")]
    pub size: Vec<Size>,
    /// Make easy, medium, hard, expert or extreme ones, a range such as 4.0..6.2, or a list of these
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = difficulty)]
    pub difficulty: Vec<RangeInclusive<Rating>>,
    /// Make puzzles whose hardest step is this, such as x-wing, or each of a list
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub technique: Vec<Technique>,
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
    pub min_clues: usize,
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
