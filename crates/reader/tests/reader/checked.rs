//! Small files as data sets, programs and editors write them, with the records of each.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use numplace_reader::{ReadError, Reader};

use crate::reading::Trickle;
use crate::support::is_solution;

/// The puzzle and the status, as `checked.tsv` has them. Every puzzle there is unique.
fn judge(entry: Result<numplace_reader::Record, ReadError>) -> String {
    let Ok(record) = entry else { return "\tmalformed".to_owned() };
    let puzzle = record.puzzle().to_string();
    let is_wrong = record.has_illegible_answer()
        || record.answer().is_some_and(|answer| !is_solution(&puzzle, &answer.to_string(), true));
    format!("{puzzle}\t{}", if is_wrong { "wrong-answer" } else { "unique" })
}

#[test]
fn each_file_has_the_listed_records() {
    let rows = include_str!("checked.tsv").lines().skip(1);
    let rows: Vec<_> = rows.map(|row| row.split_once('\t').unwrap()).collect();
    for rows in rows.chunk_by(|a, b| a.0 == b.0) {
        let (name, expected) = (rows[0].0, rows.iter().map(|row| row.1).collect::<Vec<_>>());
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reader").join(name);
        let bytes = fs::read(path).unwrap();
        let label = match name {
            "checked/euc-jp.txt" => "euc-jp",
            "checked/shift-jis-header.csv" | "checked/circles-as-blanks.txt" => "shift_jis",
            _ => "utf-8",
        };
        let names_flag = |entry: Result<_, ReadError>| {
            entry.is_err_and(|it| it.to_string().contains("--encoding"))
        };
        assert_eq!(Reader::new(&bytes[..]).any(names_flag), label != "utf-8", "{name}");
        assert_eq!(
            Reader::new(&bytes[..]).encoding(label.parse().unwrap()).map(judge).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
        for seed in 0..20 {
            let reader =
                Reader::new(Trickle(&bytes, Rng::with_seed(seed))).encoding(label.parse().unwrap());
            assert_eq!(reader.map(judge).collect::<Vec<_>>(), expected, "{name} in pieces");
        }
    }
}
