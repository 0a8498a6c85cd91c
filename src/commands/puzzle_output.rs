//! The output of `filter` and `generate`.

use numplace::{Rater, Record, Rules, Size, Transform};

use crate::args::{FormatChoice, Formats, PuzzleOutputArgs};
use crate::failure::Failure;
use crate::output::{Existing, Output};
use crate::report::puzzles::{Book, Equivalent, InputHeader, PuzzleTable, PuzzleWriter};
use crate::report::{ColumnSet, Columns, Format};
use crate::sources::Sources;

/// How puzzles are to be written.
pub struct OutputPlan {
    pub writer: PuzzleWriter,
    /// The columns of `--columns` and `--solutions`.
    pub asked_columns: Columns,
    /// Whether `asked_columns` follow the input's columns, rather than replace them.
    pub keeps_defaults: bool,
    choice: FormatChoice,
}

/// The text of some puzzles.
#[derive(Default)]
pub struct PuzzleText {
    pub text: Vec<u8>,
    /// Under `--into`, the offset in `text` at which each puzzle's file ends.
    ends: Vec<usize>,
}

impl OutputPlan {
    /// The format is the `usual` one unless a flag or the name of the output chooses it.
    pub fn new(
        args: &PuzzleOutputArgs,
        reads: bool,
        usual: Format,
        equivalent: Equivalent,
    ) -> Result<Self, Failure> {
        let choice =
            args.table.apply(Formats::PUZZLES.choose(args.format, args.output.as_deref())?)?;
        let format = choice.format.unwrap_or(usual);
        if format == Format::Html && args.into.is_some() {
            return Err(Failure::usage("a book is one file: use -o, not --into"));
        }
        if format != Format::Html && args.book.are_given() {
            return Err(Failure::usage(
                "--title, --author, --paper, --per-page and --first-number are for a book: use \
                 -o book.html",
            ));
        }
        let chosen = args.table.columns.as_ref();
        let asked = chosen
            .map(|it| it.named(&ColumnSet { defaults: "puzzle", more: "solution", reads }))
            .transpose()
            .map_err(Failure::usage)?;
        let writer = PuzzleWriter {
            format,
            blank: args.blank,
            adds_solutions: args.solutions,
            equivalent,
            is_separate: args.into.is_some(),
            book: Book::new(args.book.design()),
        };
        let (asked, keeps_defaults) = (asked.unwrap_or_default(), chosen.is_none_or(|it| it.adds));
        let asked = if args.solutions { asked.with_solution(keeps_defaults) } else { asked };
        Ok(Self { writer, asked_columns: asked, keeps_defaults, choice })
    }

    /// Refuses a column that puzzles of this size and these rules cannot fill.
    pub fn check_columns(&self, size: Size, rules: Rules) -> Result<(), Failure> {
        if self.asked_columns.need_rating() {
            Rater::check_size(size).map_err(Failure::usage)?;
        }
        if self.asked_columns.need_canonical() {
            Transform::check(size, rules).map_err(Failure::usage)?;
        }
        Ok(())
    }

    pub fn is_book(&self) -> bool {
        self.writer.format == Format::Html
    }

    /// Refuses to put this many `puzzles` into one drawing.
    pub fn check_room(&self, puzzles: u64) -> Result<(), Failure> {
        match puzzles {
            _ if !self.is_one_drawing() => Ok(()),
            0 => Err(Failure::usage("there is no puzzle to draw")),
            1 => Ok(()),
            _ => Err(Failure::usage(
                "an svg file holds one puzzle, and there are more: use --into DIR --format svg, \
                 or -o book.html",
            )),
        }
    }

    pub fn is_one_drawing(&self) -> bool {
        self.writer.format == Format::Svg && !self.writer.is_separate
    }

    pub fn can_hold_answers(&self) -> bool {
        self.writer.format.is_table() || self.writer.adds_solutions || self.is_book()
    }

    pub fn needs_rating(&self) -> bool {
        self.is_book() || self.asked_columns.need_rating()
    }

    /// Whether the output copies the fields of `record` that a wrong guess at its encoding garbles.
    pub fn copies_guessed_text(&self, record: &Record) -> bool {
        self.writer.format.is_table()
            && (self.keeps_defaults || self.asked_columns.copy_guessed_text(record))
    }

    /// The table for an input with these columns.
    pub fn table(&self, input: InputHeader) -> PuzzleTable {
        let (dialect, blank) = (self.choice.dialect, self.writer.blank.unwrap_or_default());
        let input: InputHeader = match self.keeps_defaults {
            false => InputHeader::default(),
            true if input.is_empty() => InputHeader::for_rules(Rules::default()),
            true => input,
        };
        PuzzleTable::new(input, &self.asked_columns, dialect, blank)
    }

    /// What comes before the first puzzle of a file.
    pub fn opening(&self, table: &PuzzleTable) -> Vec<u8> {
        let has_header: bool = self.writer.format.is_table() && self.choice.has_header;
        if has_header { table.header() } else { Vec::new() }
    }

    /// Appends one puzzle to `written` by calling `write`. Under `--into`, each gets a header.
    #[inline]
    pub fn add<T>(
        &self,
        written: &mut PuzzleText,
        table: &PuzzleTable,
        write: impl FnOnce(&mut Vec<u8>) -> T,
    ) -> T {
        if !self.writer.is_separate {
            return write(&mut written.text);
        }
        written.text.extend(self.opening(table));
        let result: T = write(&mut written.text);
        written.ends.push(written.text.len());
        result
    }

    pub fn open(
        &self,
        args: &PuzzleOutputArgs,
        existing: Existing,
        sources: &mut Sources,
    ) -> Result<Output, Failure> {
        match &args.into {
            Some(folder) => Output::open_folder(folder, self.writer.format, sources),
            None => Output::open(args.output.as_deref(), existing, sources),
        }
    }

    /// Writes the header, unless each puzzle is a file with a header of its own.
    pub fn begin(&self, output: &Output, table: &PuzzleTable) {
        if !self.writer.is_separate {
            output.write(&self.opening(table));
        }
    }

    pub fn end(&self, output: &Output) {
        if self.is_book() {
            self.writer.book.write(|page| output.write(page));
        }
    }
}

impl PuzzleText {
    /// No text yet, and room for so many `puzzles` on a line each.
    pub fn with_room_for(puzzles: usize) -> Self {
        Self { text: Vec::with_capacity(puzzles * (Size::NINE.cells() + 1)), ends: Vec::new() }
    }

    pub fn deliver(&self, output: &Output) {
        let mut start: usize = 0;
        for end in self.ends.iter().copied().chain([self.text.len()]) {
            output.write(&self.text[std::mem::replace(&mut start, end)..end]);
        }
    }
}
