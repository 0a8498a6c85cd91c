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
pub(super) use fields::{Fields, Key};
pub(super) use row::{Listed, TableRow};

use numplace_core::engine::{Algorithm, Timing};

/// How rows become a table.
#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Columns,
    pub dialect: Dialect,
    pub blank: Blank,
    /// The content of the columns `engine` and `timing`.
    pub engine: (Algorithm, Timing),
}

impl Table {
    pub fn header(&self) -> Vec<u8> {
        self.dialect.header(self.columns.iter().map(|column| column.key.name()))
    }

    /// Appends rows to `out`.
    pub(super) fn fields<'a>(&self, out: &'a mut Vec<u8>) -> Fields<'a> {
        Fields::new(self.dialect, self.blank, out)
    }

    #[inline]
    pub(super) fn write<'a>(&self, row: &TableRow<'a>, fields: &mut Fields<'a>) {
        for column in self.columns.iter() {
            column.write(row, self.engine, fields.next(&column.key));
        }
        fields.end_row();
    }
}
