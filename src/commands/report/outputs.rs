//! The outputs of `solve`, `check`, `count` and `rate`: one report, solution files, or both.

use std::path::Path;

use super::curves::Curves;
use crate::args::{FormatChoice, Formats, ReportArgs};
use crate::console::{PieceMessages, RunLog};
use crate::failure::Failure;
use crate::jobs::{RecordPiece, Verdict};
use crate::output::{Deferred, Mirror, Output};
use crate::own_output::is_report_table;
use crate::pipeline::Sink;
use crate::report::{Columns, Dialect, Format, Implied, Report};
use crate::sources::RecordBatch;

/// The formats that the flags ask for.
pub struct ChosenFormats {
    /// For `-o` or standard output. `--into` without `-o` has none.
    pub report: Option<FormatChoice>,
    /// For the files of `--into`.
    pub files: Option<FormatChoice>,
}

impl ChosenFormats {
    /// With both `--into` and `-o`, `--format` is for the files. It is for the report too, unless
    /// the report's name implies a format.
    pub fn new(args: &ReportArgs, into: Option<&Path>, columns: &Columns) -> Result<Self, Failure> {
        let output: Option<&Path> = args.output.as_deref();
        let choose = |stated| args.table.apply(Formats::REPORT.choose(stated, output)?);
        if into.is_none() {
            return Ok(Self { report: Some(choose(args.format)?), files: None });
        }
        let report: Option<FormatChoice> = output
            .map(|path| {
                choose(args.format.filter(|_| Format::implied_by(path) == Implied::Nothing))
            })
            .transpose()?;
        let files: FormatChoice = match report {
            // The flags of tables are then about the report alone.
            Some(_) if !args.format.is_some_and(Format::is_table) => {
                FormatChoice { format: args.format, dialect: Dialect::Csv, has_header: true }
            }
            _ => args.table.apply(args.format)?,
        };
        let (flags, advice) = match files.format {
            Some(Format::Line) => ("--format line", "choose another format"),
            Some(format) if format.is_table() && !files.has_header && format != Format::Jsonl => {
                ("--no-header", "keep the header")
            }
            Some(format)
                if format.is_table()
                    && !is_report_table(&Vec::from_iter(
                        columns.iter().map(|it| it.key.name()),
                    )) =>
            {
                ("these --columns", "add one that only a report has, such as time_ns")
            }
            _ => return Ok(Self { report, files: Some(files) }),
        };
        Err(Failure::usage(format!(
            "--into with {flags} would write files that a later run could not tell from puzzles; \
             {advice}, or use -o"
        )))
    }
}

/// Takes each piece to all the outputs.
pub struct Reporter<'a> {
    pub report: Option<&'a Report>,
    pub columns: &'a Columns,
    pub output: &'a Output,
    pub mirror: Option<&'a Mirror>,
    pub curves: Option<&'a Curves>,
    pub log: &'a RunLog,
}

impl Sink<RecordBatch, Verdict> for Reporter<'_> {
    type Rendered = (Vec<u8>, Option<Deferred>, PieceMessages);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        self.curves.inspect(|curves| curves.observe(&piece));
        let rows: Vec<u8> = self.report.map(|report| report.render(&piece)).unwrap_or_default();
        let messages = self.log.observe(&piece).with_guessed_text(&piece, self.columns);
        (rows, self.mirror.map(|mirror| mirror.write_inner(&piece)), messages)
    }

    fn deliver(&self, (rows, deferred, messages): Self::Rendered) {
        self.output.write(&rows);
        self.log.record(messages);
        if let Some((mirror, deferred)) = self.mirror.zip(deferred) {
            mirror.write_edges(deferred, self.log);
        }
    }
}
