//! The `csv`, `tsv` and `jsonl` formats: the same columns in three notations.

mod column;
mod columns;
mod dialect;
mod fields;
mod row;
mod text;

pub(super) use column::{Column, INPUT, level};
pub use columns::{ColumnChoice, Columns};
pub use dialect::{Blank, Dialect};
pub(crate) use fields::{FieldWriter, Key};
use numplace_core::engine::{Algorithm, Timing};
pub(super) use row::{ListPlace, TableRow};

/// How rows become a table.
#[derive(Clone, Debug)]
pub struct TableWriter {
    pub columns: Columns,
    pub dialect: Dialect,
    pub blank: Blank,
    /// The content of the columns `engine` and `timing`.
    pub engine: (Algorithm, Timing),
}

impl TableWriter {
    pub fn header(&self) -> Vec<u8> {
        self.dialect.header(self.columns.iter().map(|column| column.key.name()))
    }

    /// Appends rows to `out`.
    pub(super) fn fields<'a>(&self, out: &'a mut Vec<u8>) -> FieldWriter<'a> {
        FieldWriter::new(self.dialect, self.blank, out)
    }

    #[inline]
    pub(super) fn write<'a>(&self, row: &TableRow<'a>, fields: &mut FieldWriter<'a>) {
        for column in self.columns.iter() {
            column.write(row, self.engine, fields.next(&column.key));
        }
        fields.end_row();
    }
}
