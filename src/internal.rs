//! What the command line, the tests and the benchmarks use. It is not part of the API, and may
//! change in any release.

pub use crate::engine::{Algorithm, Backend, Goal, Searched, Settings, Timing};
#[cfg(feature = "cli")]
pub use crate::{
    bench::{Benchmark, Contender, Disagreement, Peer, Workspace},
    compare::{Comparison, LoadedReport, Measure},
    jobs::{
        Answers, Check, Examine, Generate, Made, Rate, RecordPiece, Row, Search, Status, Verdict,
    },
    pipeline::{Job, NumberBatch, Numbers, Piece, Pipeline, Select, Sink},
    puzzle::SYMMETRY_NAMES,
    report::{
        Amount, BenchmarkReport, Blank, Book, ColumnChoice, Columns, ComparisonReport, Details,
        Dialect, Disguise, FilterSummary, Format, Grouped, Implied, InputResults, Listing, Nanos,
        OwnColumns, Problem, Purpose, PuzzleWriter, Report, SolutionList, StepList, Summary, Table,
        is_gzip, is_own_output, is_own_report, plot_benchmark, plot_comparison, plot_ratings,
        plot_times, wrap,
    },
    select::{Classes, Conditions, Duplicates, Filter, FilterCounts, FirstFailure, Reason},
    sources::{Feed, RecordBatch, STDIN, Skip, SourceName, Sources},
    stats::{Tally, Times},
    sync::lock,
};
