//! Any puzzle in any layout reads back the same.

use std::io::{self, Read};
use std::iter::repeat;

use fastrand::Rng;
use numplace_core::Size;
use numplace_reader::{Origin, ReadError, ReadOptions, Reader, Record, read_all};

use crate::variant_layouts::{SIZED, sized_puzzles};

use crate::layouts::{GRIDS, LINES, named, puzzles_with_blank_edges, random_puzzles};
use crate::support::{EXAMPLE, minimal_puzzles, numplace, rows};

/// Each record's puzzle, or its error after a `!`.
pub fn read(source: impl Read) -> Vec<String> {
    Reader::new(source)
        .map(|entry| entry.map_or_else(|error| format!("!{error}"), |it| it.puzzle().to_string()))
        .collect()
}

/// Gives its bytes in pieces of random size.
pub struct Trickle<'a>(pub &'a [u8], pub Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let longest = self.1.choice([3, 200]).unwrap();
        let most = self.1.usize(1..longest).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn encode(rng: &mut Rng, text: &str) -> Vec<u8> {
    let text = text.replace('\n', rng.choice(["\n", "\r\n", "\r"]).unwrap());
    match rng.u8(..7) {
        0 => format!("\u{feff}{text}").into_bytes(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

#[test]
fn every_layout_reads_back() {
    let mut rng = Rng::with_seed(1);
    for layout in GRIDS.iter().chain(LINES) {
        for separator in layout.separators {
            for count in [1, 1, 1, 2, 2, 3, 4, 5, 12, 30] {
                let puzzles = puzzles_with_blank_edges(&mut rng, count);
                let text = layout.join(&layout.records(&puzzles), separator);
                let text = if rng.bool() { text.strip_suffix('\n').unwrap() } else { &text };
                let bytes = encode(&mut rng, text);
                assert_eq!(read(&bytes[..]), puzzles, "{}:\n{text}", layout.name);
                assert_eq!(
                    read(Trickle(&bytes, rng.fork())),
                    puzzles,
                    "{} in pieces:\n{text}",
                    layout.name
                );
            }
        }
    }
}

#[test]
fn files_of_any_kinds_can_be_joined() {
    let mut rng = Rng::with_seed(2);
    let layouts: Vec<_> = GRIDS.iter().chain(LINES).filter(|it| it.is_text()).collect();
    for _ in 0..300 {
        let (mut stream, mut expected, mut texts) = (Vec::new(), Vec::new(), String::new());
        for _ in 0..3 {
            let (layout, puzzles) =
                (layouts[rng.usize(..layouts.len())], random_puzzles(&mut rng, 2));
            let text = layout
                .join(&layout.records(&puzzles), layout.separators[1 % layout.separators.len()])
                + "\n";
            stream.extend(text.bytes());
            expected.extend(puzzles);
            texts += &text;
        }
        assert_eq!(read(&stream[..]), expected, "\n{texts}");
    }
}

#[test]
fn comments_may_stand_anywhere_and_hold_anything() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let count = rng.usize(1..8);
        let (puzzles, mut stream) = (random_puzzles(&mut rng, count), Vec::new());
        for row in puzzles.iter().flat_map(|puzzle| rows(puzzle)) {
            let comment = |rng: &mut Rng| -> Vec<u8> {
                let noise: Vec<u8> = (0..rng.usize(..30))
                    .map(|_| rng.u8(..))
                    .filter(|byte| !b"\r\n".contains(byte))
                    .collect();
                [
                    b";",
                    rng.choice([&noise[..], format!(" {EXAMPLE}").as_bytes(), b"123456789", b""])
                        .unwrap(),
                    b"\n",
                ]
                .concat()
            };
            if rng.u8(..5) == 0 {
                stream.extend(" ".repeat(rng.usize(..8)).bytes().chain(comment(&mut rng)));
            }
            stream.extend(row.replace('.', " ").bytes().chain(comment(&mut rng)));
        }
        assert_eq!(read(&stream[..]), puzzles, "\n{}", stream.escape_ascii());
    }
}

#[test]
fn a_comment_may_line_up_with_those_of_the_rows() {
    let grid = numplace(EXAMPLE).replace(';', "; c");
    let rows: Vec<&str> = grid.split_inclusive('\n').cycle().take(36).collect();
    for at in 0..=36 {
        let text = format!("{}         ; note\n{}", rows[..at].concat(), rows[at..].concat());
        assert_eq!(read(text.as_bytes()), [EXAMPLE; 4], "\n{text}");
    }
}

#[test]
fn trimmed_rows_are_padded() {
    let trimmed = |puzzle: &str| {
        rows(puzzle)
            .map(|row| row.replace('.', " ").trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    let puzzles = minimal_puzzles(1000);
    for puzzle in &puzzles {
        assert_eq!(read(trimmed(puzzle).as_bytes()), [*puzzle]);
    }
    let without_blank_rows: Vec<&str> =
        puzzles.into_iter().filter(|puzzle| rows(puzzle).all(|row| row != ".........")).collect();
    for stream in without_blank_rows.chunks(7) {
        for separator in ["", "\n"] {
            let text =
                stream.iter().map(|puzzle| trimmed(puzzle)).collect::<Vec<_>>().join(separator);
            assert_eq!(read(text.as_bytes()), stream, "\n{text}");
        }
    }
}

#[test]
fn puzzles_may_run_together() {
    let puzzles = minimal_puzzles(3000);
    assert_eq!(read(puzzles.concat().as_bytes()), puzzles);
    assert_eq!(read(puzzles[..9].concat().as_bytes()), puzzles[..9]);
}

#[test]
fn empty_rows_may_separate_sheets() {
    let sheet = named("comma sheet");
    let puzzles: Vec<String> = minimal_puzzles(1000).into_iter().map(str::to_owned).collect();
    for count in [2, 3, 4, 5, 9, 10, 40, 1000] {
        for stream in puzzles.chunks(count).take(60) {
            for separator in [",,,,,,,,\n", ""] {
                let text = sheet.join(&sheet.records(stream), separator);
                assert_eq!(read(text.as_bytes()), stream, "\n{text}");
            }
        }
    }
}

#[test]
fn sheets_that_all_start_with_blank_rows_keep_their_rhythm() {
    let sheet = named("comma sheet");
    for blank_rows in 1..5 {
        let blanked = |puzzle: &str| ".".repeat(9 * blank_rows) + &puzzle[9 * blank_rows..];
        let puzzles: Vec<String> = minimal_puzzles(30).into_iter().map(blanked).collect();
        for (count, separator) in (1..=30).flat_map(|n| [(n, ",,,,,,,,\n"), (n, "")]) {
            let text = sheet.join(&sheet.records(&puzzles[..count]), separator);
            assert_eq!(read(text.as_bytes()), puzzles[..count], "\n{text}");
        }
    }
}

#[test]
fn two_readings_are_both_named() {
    let topless = format!(".........{}", &EXAMPLE[9..]);
    let entries = read(((named("comma sheet").write)(&topless, 1) + ",,,,,,,,\n").as_bytes());
    assert!(matches!(&entries[..], [only] if only.contains("line 1 or on line 2")), "{entries:?}");
}

#[test]
fn the_short_cuts_agree_with_the_rules() {
    let mut rng = Rng::with_seed(7);
    let entries = |text: &str, side: usize, keeps_fields: bool| {
        let sizes = Size::new(side).unwrap().into();
        let options = ReadOptions { sizes, keeps_fields, ..ReadOptions::default() }.into();
        let (entries, notices) =
            read_all(text.as_bytes(), &options, Origin::Stream).unwrap().into_parts();
        let show = |it: Record| {
            (it.line(), it.as_puzzle().clone(), it.given_answer().clone(), it.has_zero_blanks())
        };
        (
            Vec::from_iter(entries.into_iter().map(|it| it.map(show).map_err(|it| it.to_string()))),
            notices,
        )
    };
    let nines = GRIDS.iter().chain(LINES).map(|layout| (9, layout));
    let others = [4, 6, 16].into_iter().flat_map(|side| repeat(side).zip(SIZED));
    for (side, layout) in nines.chain(others).filter(|it| !it.1.name.contains("json")) {
        for separator in layout.separators.iter().cycle().take(8) {
            let puzzles = match side {
                9 => puzzles_with_blank_edges(&mut rng, 30),
                _ => sized_puzzles(&mut rng, side, 30),
            };
            let text = layout.join(&layout.records(&puzzles), separator);
            let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
            for _ in 0..rng.usize(..3) {
                let (at, line) =
                    (rng.usize(..lines.len()), ["", "\n", ";\n", "12\n", "Solution\n"]);
                lines[at] = rng.choice(line).unwrap();
            }
            // An invisible character bars the short cuts of text, and keeping fields that of tables.
            let mark = if layout.is_text() { "\u{200b}" } else { "" };
            let slow: String =
                lines.iter().filter(|it| !it.is_empty()).map(|it| format!("{mark}{it}")).collect();
            let quick = entries(&lines.concat(), side, false);
            assert_eq!(quick, entries(&slow, side, true), "{}:\n{slow}", layout.name);
        }
    }
}

#[test]
fn an_id_may_stand_before_the_cells() {
    let puzzles = minimal_puzzles(12);
    let cells = |puzzle: &str, delimiter| puzzle.replace('.', "0").replace("", delimiter);
    for count in [1, 2, 9, 12] {
        type Writer<'a> = &'a dyn Fn(usize, &str) -> String;
        let write: [Writer<'_>; 3] = [
            &|id, puzzle| format!("{};{puzzle}\n", 123_456_700 + id),
            &|id, puzzle| format!("{id}{}\n", cells(puzzle, ",").trim_end_matches(',')),
            &|id, puzzle| format!("{id}{}\n", cells(puzzle, " ")),
        ];
        for write in write {
            let text: String = (0..count).map(|id| write(id, puzzles[id])).collect();
            assert_eq!(read(text.as_bytes()), puzzles[..count], "\n{text}");
        }
    }
}

#[test]
fn line_numbers_survive_block_boundaries() {
    let text: String = minimal_puzzles(5000)
        .iter()
        .map(|puzzle| format!("{puzzle}\r\n\r\n{}", numplace(puzzle)))
        .collect();
    let lines: Vec<u64> = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().line()).collect();
    assert_eq!(lines, (0..5000).flat_map(|n| [11 * n + 1, 11 * n + 3]).collect::<Vec<_>>());
}

#[test]
fn overlong_lines_are_refused_unless_they_are_comments() {
    let long = |start: &'static str, fill| start.as_bytes().chain(io::repeat(fill).take(9 << 20));
    let rest = format!("\r\n{EXAMPLE}\n");
    assert_eq!(
        read(long("", b'1').chain(rest.as_bytes())),
        ["!line 1: the line is longer than 8 MiB", EXAMPLE]
    );
    let mut reader = Reader::new(long("; ", b'1').chain(rest.as_bytes()));
    assert_eq!(reader.next().unwrap().unwrap().line(), 2);
}

#[test]
fn a_failing_source_keeps_what_was_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let text = numplace(EXAMPLE);
    let entries: Vec<_> = Reader::new(text.as_bytes().chain(Broken)).collect();
    assert!(matches!(entries[..], [Ok(_), Err(ReadError::Io(_))]), "{entries:?}");
}

#[test]
fn one_line_records_survive_being_joined_without_a_newline() {
    let [a, b] = minimal_puzzles(2)[..] else { unreachable!() };
    assert_eq!(read(format!("{a};{b};").replace('.', " ").as_bytes()), [a, b]);
}

#[test]
fn stray_empty_lines_and_rows_are_harmless() {
    let grid = numplace(EXAMPLE);
    for row in 1..9 {
        let gapped = format!("{}\n{}", &grid[..row * 11], &grid[row * 11..]);
        assert_eq!(read(format!("{grid}\n{gapped}\n{grid}").as_bytes()), [EXAMPLE; 3]);
    }
    let sheet = named("comma sheet").write;
    assert_eq!(
        read(format!("My puzzle,,,,,,,,\n,,,,,,,,\n{}", sheet(EXAMPLE, 1)).as_bytes()),
        [EXAMPLE]
    );
}

#[test]
fn long_streams_read_alike_whole_and_in_small_pieces() {
    let mut rng = Rng::with_seed(6);
    let numbered = |source: &mut dyn Read| -> Vec<_> {
        Reader::new(source).map(|entry| entry.map_err(|error| error.to_string())).collect()
    };
    for (separator, line_end) in [("", "\n"), ("", "\r\n"), ("\n", "\n"), ("\n\n", "\r\n")] {
        let puzzles = random_puzzles(&mut rng, 3000);
        let mut records: Vec<String> = puzzles.iter().map(|puzzle| numplace(puzzle)).collect();
        assert_eq!(read(records.join(separator).replace('\n', line_end).as_bytes()), puzzles);
        records[1500].replace_range(..11, "");
        records[2999].replace_range(..1, "?");
        let text = records.join(separator).replace('\n', line_end);
        assert_eq!(
            numbered(&mut text.as_bytes()),
            numbered(&mut Trickle(text.as_bytes(), rng.fork()))
        );
    }
}

#[test]
fn a_read_that_ends_after_nine_lines_changes_no_record() {
    let rows = Vec::from_iter(rows(EXAMPLE).map(|it| it.replace('.', " ").trim_end().to_owned()));
    let first = rows.join("\n") + "\n";
    let rest = format!("\n{first}\n{}\n", rows[..6].join("\n"));
    let whole = read((first.clone() + &rest).as_bytes());
    assert!(whole[..2] == [EXAMPLE; 2] && whole[2].contains("6 rows"), "{whole:?}");
    assert_eq!(read(first.as_bytes().chain(rest.as_bytes())), whole);
}
