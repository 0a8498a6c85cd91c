//! The flags of the commands that write puzzles.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use numplace::{Rating, Rules, Size, Status, Symbols, Symmetry, Technique};

use super::input::InputArgs;
use super::shared::{MessageArgs, SearchArgs, ThreadArgs};
use super::table::{Formats, TableArgs};
use super::values::{clue_range, difficulty, puzzle_status, symmetry};
use crate::failure::Failure;
use crate::report::book::{Design, Language, Paper, Wording};
use crate::report::{Blank, Format, Style};

#[derive(Args)]
pub struct PuzzleOutputArgs {
    /// The layout [default: by the extension of FILE, else line; generate writes numplace, or line for jigsaws]
    #[arg(short, long, value_parser = Formats::PUZZLES.parser(), help_heading = "Output")]
    pub format: Option<Format>,
    /// Write to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Write a new file for each puzzle into a folder
    #[arg(long, value_name = "DIR", conflicts_with = "output", help_heading = "Output")]
    pub into: Option<PathBuf>,
    /// Replace FILE whatever it holds
    #[arg(long, requires = "output", help_heading = "Output")]
    pub force: bool,
    /// Add each puzzle's solution
    #[arg(long, help_heading = "Output")]
    pub solutions: bool,
    /// How to write a blank [default: by the format; a table keeps the input's zeros]
    #[arg(long, value_name = "CHAR", help_heading = "Output")]
    pub blank: Option<Blank>,
    #[command(flatten)]
    pub table: TableArgs,
    #[command(flatten)]
    pub book: BookArgs,
}

#[derive(Args)]
pub struct BookArgs {
    /// The title [default: Sudoku]
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    title: Option<String>,
    /// A line for the title page
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    author: Option<String>,
    /// A4, A5, B5 (Japanese, 182x257 mm), ISO-B5, Letter, 8.5x11 or 6x9 [default: A4]
    #[arg(long, value_name = "SIZE", ignore_case = true, hide_possible_values = true)]
    #[arg(help_heading = "Book")]
    paper: Option<Paper>,
    /// Puzzles on a page, up to 12, as far as their type stays legible [default: by paper and size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=12))]
    #[arg(help_heading = "Book")]
    per_page: Option<u8>,
    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N", help_heading = "Book")]
    first_number: Option<u32>,
    /// The language of a book or a drawing [default: en]
    #[arg(long, value_name = "CODE", ignore_case = true, help_heading = "Book")]
    language: Option<Language>,
}

impl BookArgs {
    /// Refuses the flags that do not apply to `format`.
    pub fn design(&self, format: Format, symbols: Option<Symbols>) -> Result<Design, Failure> {
        let given: [(&str, bool); 6] = [
            ("--title", self.title.is_some()),
            ("--author", self.author.is_some()),
            ("--paper", self.paper.is_some()),
            ("--per-page", self.per_page.is_some()),
            ("--first-number", self.first_number.is_some()),
            ("--language", self.language.is_some() && format != Format::Svg),
        ];
        if let Some((flag, _)) = given.iter().find(|it| it.1 && format != Format::Html) {
            return Err(Failure::usage(format!("{flag} is for a book: use -o book.html")));
        }
        let (language, style) =
            (self.language.unwrap_or_default(), Style { symbols, ..Style::default() });
        Ok(Design {
            title: self.title.clone(),
            author: self.author.clone(),
            wording: Wording { language, style },
            paper: self.paper.unwrap_or_default(),
            per_page: self.per_page.map(usize::from),
            first_number: self.first_number.unwrap_or(1).into(),
        })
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
    /// Keep N of those puzzles, chosen at random, in input order
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    #[arg(conflicts_with = "limit", help_heading = "Conditions")]
    pub sample: Option<u64>,
    /// Choose the same sample on any machine [default: random, and printed]
    #[arg(
        long,
        value_name = "N",
        requires = "sample",
        conflicts_with = "limit",
        help_heading = "Conditions"
    )]
    pub seed: Option<u64>,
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

impl FilterArgs {
    /// Whether some condition depends on a puzzle's solutions or rating.
    pub fn judges(&self) -> bool {
        self.minimal
            || !(self.status.is_empty() && self.difficulty.is_empty() && self.technique.is_empty())
    }

    /// Whether the output stands before inputs like it, as `-o *.txt` leaves it.
    pub fn may_have_lost_output_name(&self) -> bool {
        let is_lost = |(output, input): (&Path, &Path)| {
            let mut later = std::env::args_os().skip_while(|word| word != output).skip(1);
            later.next().is_some_and(|word| word == input)
                && (output.parent(), output.extension()) == (input.parent(), input.extension())
        };
        self.puzzles.output.as_deref().zip(self.input.first_path()).is_some_and(is_lost)
    }

    pub fn compares(&self) -> bool {
        self.distinct || !self.not_in.is_empty()
    }

    /// Whether the run only converts, so that no puzzle need be looked at.
    pub fn keeps_all(&self) -> bool {
        let counts: bool = self.clues.is_some() || self.limit > Some(0) || self.sample.is_some();
        !(self.judges() || self.compares() || counts || self.invert)
    }
}

#[derive(Args)]
pub struct GenerateArgs {
    /// How many puzzles to make, for each item of the lists below [default: 1]
    #[arg(short, long, value_name = "N")]
    pub number: Option<u64>,
    /// The rules, joined by +: diagonal (or x), classic, windoku, percent, disjoint, asterisk,
    /// centre-dot, girandola, anti-knight, anti-king, jigsaw, killer; or a list, as in classic,killer
    #[arg(short, long, value_delimiter = ',', default_value = "diagonal")]
    pub rules: Vec<Rules>,
    /// The size of the boards, from 4 to 16; or a list, as in 4,6 [default: 9]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    size: Vec<Size>,
    /// Put the clues in exactly the cells that each grid in FILE marks
    #[arg(long, value_name = "FILE", conflicts_with_all = ["min_clues", "symmetry"])]
    pub pattern: Option<PathBuf>,
    /// Make easy, medium, hard, expert or extreme ones, a range such as 4.0..6.2, or a list of these
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = difficulty)]
    pub difficulty: Vec<RangeInclusive<Rating>>,
    /// Make puzzles whose hardest step is this, such as x-wing, or each of a list
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub technique: Vec<Technique>,
    /// Make the same puzzles on any machine [default: random, and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Begin at the seed's Nth puzzle, counting from 0, to share a seed among machines
    #[arg(long, value_name = "N", default_value_t = 0, requires = "seed")]
    pub start: u64,
    /// Keep at least N clues [default: 36 for easy and 30 for medium at 9x9, else 0]
    #[arg(long, value_name = "N")]
    pub min_clues: Option<usize>,
    /// The symmetry of the clues [default: none; rotational in a book with no --difficulty]
    #[arg(long, value_name = "KIND", value_parser = symmetry())]
    pub symmetry: Option<Symmetry>,
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub puzzles: PuzzleOutputArgs,
    /// Write the digits as these symbols, in order, as in ABCDEFGHIJKLMNOP
    #[arg(long, value_name = "SYMBOLS", help_heading = "Output")]
    pub symbols: Option<Symbols>,
    /// Print no progress and no summary
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

impl GenerateArgs {
    /// The sizes of `--size`, or else that of `--symbols`.
    pub fn sizes(&self) -> Result<Vec<Size>, Failure> {
        match self.symbols.map(|symbols| symbols.size()) {
            Some(size) if self.size.iter().any(|&other| other != size) => {
                Err(Failure::usage(format!("--symbols has {size} symbols, but --size is another")))
            }
            size if self.size.is_empty() => Ok(vec![size.unwrap_or(Size::NINE)]),
            _ => Ok(self.size.clone()),
        }
    }

    pub fn is_graded(&self) -> bool {
        !self.difficulty.is_empty() || !self.technique.is_empty()
    }
}
