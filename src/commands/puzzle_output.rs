//! The output of `filter` and `generate`.

use std::sync::{Mutex, Once};

use numplace::{Rater, Rules, Size, Symbols, Transform};

use crate::args::{FormatChoice, Formats, PuzzleOutputArgs};
use crate::failure::Failure;
use crate::jobs::Row;
use crate::output::{Existing, Output};
use crate::report::book::write_book;
use crate::report::puzzles::{Equivalent, InputHeader, Loss, Placement, PuzzleTable, PuzzleWriter};
use crate::report::{Blank, ColumnSet, Columns, Format};
use crate::sources::Sources;
use crate::sync::lock;

/// How puzzles are to be written.
pub struct OutputPlan {
    pub writer: PuzzleWriter,
    /// The columns of `--columns` and `--solutions`.
    pub asked_columns: Columns,
    /// Whether `asked_columns` follow the input's columns, rather than replace them.
    pub keeps_defaults: bool,
    choice: FormatChoice,
    header: Once,
}

/// The text of some puzzles.
pub struct PuzzleText {
    text: Vec<u8>,
    /// Under `--into`, the offset in `text` at which each puzzle's file ends.
    ends: Vec<usize>,
}

impl PuzzleText {
    /// No text yet, and room for so many `puzzles` on a line each.
    pub fn with_room_for(puzzles: usize) -> Self {
        Self { text: Vec::with_capacity(puzzles * (Size::NINE.cells() + 1)), ends: Vec::new() }
    }
}

impl OutputPlan {
    /// The format is the `usual` one unless a flag or the name of the output chooses it.
    pub fn new(
        args: &PuzzleOutputArgs,
        reads: bool,
        usual: Format,
        symbols: Option<Symbols>,
        equivalent: Equivalent,
    ) -> Result<Self, Failure> {
        let choice: FormatChoice =
            args.table.apply(Formats::PUZZLES.choose(args.format, args.output.as_deref())?)?;
        let format: Format = choice.format.unwrap_or(usual);
        if format == Format::Html && args.into.is_some() {
            return Err(Failure::usage("a book is one file: use -o, not --into"));
        }
        if args.blank == Some(Blank::Zero) && symbols.is_some_and(|it| it.to_string().contains('0'))
        {
            return Err(Failure::usage("0 is one of the --symbols, so it cannot be the --blank"));
        }
        let writer = PuzzleWriter {
            format,
            blank: args.blank,
            adds_solutions: args.solutions,
            equivalent,
            is_separate: args.into.is_some(),
            design: args.book.design(format, symbols)?,
            book: Mutex::default(),
        };
        let set = ColumnSet { defaults: "puzzle", more: "solution", reads };
        let chosen = args.table.columns.as_ref();
        let asked = chosen.map(|it| it.named(&set)).transpose().map_err(Failure::usage)?;
        let (asked, keeps_defaults) = (asked.unwrap_or_default(), chosen.is_none_or(|it| it.adds));
        let asked_columns =
            if args.solutions { asked.with_solution(keeps_defaults) } else { asked };
        Ok(Self { writer, asked_columns, keeps_defaults, choice, header: Once::new() })
    }

    /// Refuses a column that puzzles of this size and these rules cannot fill.
    pub fn check_columns(&self, size: Size, rules: Rules) -> Result<(), Failure> {
        if self.asked_columns.need_rating() {
            Rater::check(size, rules).map_err(Failure::usage)?;
        }
        if self.asked_columns.need_canonical() {
            Transform::check(size, rules).map_err(Failure::usage)?;
        }
        Ok(())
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

    pub fn is_book(&self) -> bool {
        self.writer.format == Format::Html
    }

    pub fn is_one_drawing(&self) -> bool {
        self.writer.format == Format::Svg && !self.writer.is_separate
    }

    /// Whether the output is a table that has the columns of the input.
    pub fn copies_fields(&self) -> bool {
        self.writer.format.is_table() && self.keeps_defaults
    }

    pub fn needs_rating(&self) -> bool {
        self.is_book() || self.asked_columns.need_rating()
    }

    /// The table for an input with these columns.
    pub fn table(&self, input: InputHeader, assumes_rules: bool) -> PuzzleTable {
        let input: InputHeader = if self.keeps_defaults { input } else { InputHeader::default() };
        PuzzleTable::new(input, &self.asked_columns, self.choice.dialect, assumes_rules)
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

    /// What comes before the first puzzle of a file.
    fn opening(&self, table: &PuzzleTable) -> Vec<u8> {
        let has_header: bool = self.writer.format.is_table() && self.choice.has_header;
        if has_header { table.header() } else { Vec::new() }
    }

    /// Appends the puzzle of `row` to `written`. `number` counts the puzzles before it in the output.
    #[inline]
    pub fn add(
        &self,
        number: u64,
        row: Row<'_>,
        placement: Placement<'_>,
        written: &mut PuzzleText,
    ) -> Option<Loss> {
        if self.writer.is_separate {
            written.text.extend(self.opening(placement.table));
        }
        let loss: Option<Loss> = self.writer.write(number, row, placement, &mut written.text);
        if self.writer.is_separate {
            written.ends.push(written.text.len());
        }
        loss
    }

    /// Writes the header of `table`, unless that is done or each puzzle has a header of its own.
    fn begin(&self, table: &PuzzleTable, output: &Output) {
        if !self.writer.is_separate {
            self.header.call_once(|| output.write(&self.opening(table)));
        }
    }

    /// Writes some puzzles. The `table` is asked for only if there are any.
    pub fn deliver<'a>(
        &self,
        PuzzleText { text, ends }: PuzzleText,
        table: impl FnOnce() -> &'a PuzzleTable,
        output: &Output,
    ) {
        if !text.is_empty() {
            self.begin(table(), output);
        }
        let mut start: usize = 0;
        for end in ends.into_iter().chain([text.len()]) {
            output.write(&text[std::mem::replace(&mut start, end)..end]);
        }
    }

    /// Completes the output, and returns any notices about a book.
    pub fn end(&self, table: &PuzzleTable, output: &Output) -> Result<Vec<String>, Failure> {
        self.begin(table, output);
        if !self.is_book() {
            return Ok(Vec::new());
        }
        let mut placed = std::mem::take(&mut *lock(&self.writer.book));
        placed.sort_unstable_by_key(|&(place, _)| place);
        let puzzles = placed.into_iter().map(|(_, puzzle)| puzzle).collect();
        write_book(&self.writer.design, puzzles, |page| output.write(page)).map_err(Failure::usage)
    }
}
