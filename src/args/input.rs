//! What to read.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use globset::{Glob, GlobSetBuilder};
use numplace::{Answers, Encoding, InputFormat, ReadOptions, Rules, Size, Sizes, Symbols};

use crate::console::{self, Reply};
use crate::failure::Failure;
use crate::own_output::is_report;
use crate::sources::{STDIN, Sources};

#[derive(Args)]
pub struct InputArgs {
    /// Files and folders, or - for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// In folders, read only the files that match; may be repeated
    #[arg(long, value_name = "PATTERN", help_heading = "Input")]
    glob: Vec<Glob>,
    /// The layout of the input
    #[arg(long, value_name = "FORMAT", default_value_t, help_heading = "Input")]
    #[arg(value_parser = super::values::input_format())]
    input_format: InputFormat,
    /// Take a full grid that follows a puzzle for its answer
    #[arg(long, help_heading = "Input")]
    answers_follow: bool,
    /// The size of the boards, from 4 to 16; or several, as in 4,6 [default: 9]
    #[arg(long, value_name = "N", value_delimiter = ',', help_heading = "Input")]
    size: Vec<Size>,
    /// The characters of the digits, in order, such as 0123456789ABCDEF; results are written in them
    #[arg(long, value_name = "DIGITS", help_heading = "Input")]
    pub symbols: Option<Symbols>,
    /// The column, or the dotted JSON path, that holds the puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    puzzle_field: Option<String>,
    /// The column, or the dotted JSON path, that holds the answer
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    answer_field: Option<String>,
    /// The encoding of the input, such as windows-1252 or shift_jis [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<Encoding>,
}

impl InputArgs {
    pub(super) fn first_path(&self) -> Option<&Path> {
        self.paths.first().map(PathBuf::as_path)
    }

    /// Whether the user has said where the answers are, so that every record should have one.
    pub fn chooses_answer(&self) -> bool {
        self.answer_field.is_some()
    }

    /// The sizes that the boards may have.
    pub fn sizes(&self) -> Sizes {
        self.symbols.map_or_else(|| self.size.iter().copied().collect(), |it| it.size().into())
    }

    /// Whether [`sources`](Self::sources) will ask the user.
    pub fn needs_prompt(&self) -> bool {
        self.paths.is_empty() && io::stdin().is_terminal()
    }

    pub(super) fn sources(&self, rules: Option<Rules>) -> Result<Sources, Failure> {
        if !self.sizes().are_distinct() {
            return Err(Failure::usage(
                "--size cannot list 4 with a size above 12, whose rows look like whole 4x4 boards",
            ));
        }
        if let Some(size) = self.symbols.map(|it| it.size())
            && self.size.iter().any(|&it| it != size)
        {
            return Err(Failure::usage(format!(
                "--symbols names {size} digits, so --size must be {size}"
            )));
        }
        let mut options = ReadOptions {
            rules,
            format: self.input_format,
            puzzle_field: self.puzzle_field.clone(),
            answer_field: self.answer_field.clone(),
            encoding: self.encoding,
            sizes: self.sizes(),
            symbols: self.symbols,
            answers: if self.answers_follow { Answers::Following } else { Answers::Unneeded },
            ..ReadOptions::default()
        };
        let reply = self.needs_prompt().then(|| console::ask_for_puzzles(&mut options));
        let (paths, typed) = match reply.transpose()? {
            Some(Reply::File(path)) => (vec![path], None),
            Some(Reply::Pasted(text)) => (vec![STDIN.into()], Some(text)),
            None if self.paths.is_empty() => (vec![STDIN.into()], None),
            None => (expand_wildcards(&self.paths), None),
        };
        let mut globs = GlobSetBuilder::new();
        for glob in &self.glob {
            globs.add(glob.clone());
        }
        Ok(Sources {
            paths,
            typed,
            globs: globs.build().map_err(Failure::usage)?,
            options,
            is_report,
            ..Sources::default()
        })
    }
}

/// Windows shells leave wildcards to the program. A pattern that matches nothing stays, to be
/// reported as a missing file.
#[cfg(windows)]
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let matches = |path: &PathBuf| {
        let pattern = path.to_str().filter(|it| it.contains(['*', '?']) && !path.exists())?;
        let found = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
        let found = found.map(|entry| entry.unwrap_or_else(|error| error.path().to_owned()));
        Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

/// The shell has done it.
#[cfg(not(windows))]
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.to_vec()
}
