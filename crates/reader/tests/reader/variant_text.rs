//! Regions, flags and pencil marks in text.

use fastrand::Rng;
use numplace_core::{DigitSet, Rules, Size};
use numplace_reader::{ReadError, Reader, Record};

use crate::answers::expand;
use crate::reading::{Trickle, read};
use crate::support::{CLASSIC, EXAMPLE, EXAMPLE_SOLUTION, rows};

const MAP: &str =
    "111112233411522223414522333414552333444456666777855696777885696788885996778899999";

/// Writes out `$M` and `%M`, the map on one line and on nine, and the grids that [`expand`] knows.
fn with_map(template: &str, map: &str) -> String {
    expand(template).replace("$M", map).replace("%M", &rows(map).collect::<Vec<_>>().join("\n"))
}

/// Each record as its givens, `M` for the map, `S` for the answer and its rules; or its error.
fn describe(entries: impl Iterator<Item = Result<Record, ReadError>>) -> Vec<String> {
    let show = |record: Record| {
        let puzzle = record.as_puzzle();
        let givens = puzzle.givens().to_string().replace(EXAMPLE, "P").replace(CLASSIC, "Q");
        let is_map = |numbers: &[u8]| {
            let same =
                |a: usize, b: usize| (numbers[a] == numbers[b]) == (MAP[a..=a] == MAP[b..=b]);
            (0..81).all(|a| (0..81).all(|b| same(a, b)))
        };
        let map = puzzle
            .geometry()
            .regions()
            .map_or("", |it| if is_map(it.numbers()) { "M" } else { "?" });
        let answer = record.answer().map(|it| it.to_string().replace(EXAMPLE_SOLUTION, "S"));
        format!("{givens}{map}{} {}", answer.unwrap_or_default(), puzzle.rules())
    };
    entries.map(|entry| entry.map_or_else(|error| error.to_string(), show)).collect()
}

fn assert_entries(found: &[String], expected: &[&str], what: &str) {
    let is_like = |(found, expected): (&String, &&str)| {
        found == expected || (expected.starts_with("line") && found.starts_with(expected))
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_like),
        "{what}: {found:?}"
    );
}

#[test]
fn a_line_carries_its_regions_and_flags() {
    let cases: [(&str, &[&str]); 24] = [
        ("7 $P|$M|X\n8,$P||H\n9|$P|$M", &["PM jigsaw+diagonal", "P windoku", "PM jigsaw"]),
        ("\"$P|$M|\",", &["PM jigsaw"]),
        ("$P|$M|;$S", &["PMS jigsaw"]),
        ("$P|$M|X$Q|$M|X", &["PM jigsaw", "line 1: 82 cells"]),
        ("$P,$M", &["line 1: this seems to be a map of regions"]),
        ("id,puzzle\n1,$P|$M|", &["PM jigsaw"]),
        (r#"{"puzzle":"$P||H"}"#, &["P windoku"]),
        (
            "puzzle,regions\n$P,1.1111E+80",
            &["line 2: a spreadsheet seems to have turned the cells"],
        ),
        ("$P|$M", &["PM jigsaw"]),
        ("$P|$M|", &["PM jigsaw"]),
        ("$P|$M|X\n$Q||H\n$P", &["PM jigsaw+diagonal", "Q windoku", "P diagonal"]),
        ("$P||P\n$P||C\n$P||", &["P percent", "P disjoint", "P classic"]),
        ("$P|$M|X,$S", &["PMS jigsaw+diagonal"]),
        ("$P|$M|$S", &["PMS jigsaw"]),
        ("$P||,$S ; note", &["PS classic"]),
        // These are tables with no header.
        ("$P|$S", &["PS diagonal"]),
        ("$P|$S|7.2", &["PS diagonal"]),
        ("$P|$S|X", &["PS diagonal"]),
        ("$P||7.2\n$P|easy", &["P diagonal", "P diagonal"]),
        ("$P|$Q", &["P diagonal", "Q diagonal"]),
        ("$P|$M|Z", &["line 1: unknown rules \"Z\""]),
        ("$P|$M9|X\n$Q", &["line 1: the map of regions has 82 cells", "Q diagonal"]),
        ("$P|12345|X", &["line 1: the map of regions has 5 cells"]),
        ("$P.|$M|X", &["line 1: 82 cells"]),
    ];
    for (template, expected) in cases {
        let text = with_map(template, MAP);
        assert_entries(&describe(Reader::new(text.as_bytes())), expected, template);
    }
}

#[test]
fn under_the_jigsaw_rule_the_next_grid_is_the_map() {
    let missing = "line 1: a jigsaw needs a map";
    let cases: [(&str, &[&str]); 13] = [
        ("%P\n\n%M\n\n%Q\n\n%M\n", &["PM jigsaw", "QM jigsaw"]),
        ("%P\n%M\n%Q\n%M\n", &["PM jigsaw", "QM jigsaw"]),
        ("$P\n$M\n$Q\n$M\n", &["PM jigsaw", "QM jigsaw"]),
        ("%P\nRegions\n%M\nSolution\n%S\n", &["PMS jigsaw"]),
        ("$P|$M\n$Q\n$M\n", &["PM jigsaw", "QM jigsaw"]),
        ("$P\n", &[missing]),
        ("$P\n$Q\n$M\n", &[missing, "QM jigsaw"]),
        ("%P\nSolution\n%S\n\n%Q\n\n%M\n", &[missing, "QM jigsaw"]),
        ("$P,$S\n", &[missing]),
        ("$P.\n$M\n$Q\n$M\n", &["line 1: 82 cells", "QM jigsaw"]),
        ("%P\n\n%M9\n\n%Q\n\n%M\n", &["line 19: the row has 10 cells", "QM jigsaw"]),
        ("%P\n\n%M\n\n%Q\n", &["PM jigsaw", "line 21: a jigsaw needs a map"]),
        ("%P.\n\n%M\n\n%Q\n\n%M\n", &["line 9: the row has 10 cells", "QM jigsaw"]),
    ];
    let relabel =
        |first: u8| MAP.bytes().map(|label| char::from(label - b'1' + first)).collect::<String>();
    let jigsaw: Rules = "jigsaw".parse().unwrap();
    let read = |text: &str| {
        describe(Reader::new(Trickle(text.as_bytes(), Rng::with_seed(1))).rules(jigsaw))
    };
    for (at, (template, expected)) in cases.into_iter().enumerate() {
        assert_entries(&read(&with_map(template, MAP)), expected, template);
        for first_label in [b'0', b'A', b'a'].into_iter().filter(|_| at < 5) {
            assert_entries(&read(&with_map(template, &relabel(first_label))), expected, template);
        }
    }
    assert_entries(
        &read(&with_map("$P,$M\n$P $M $S\n", MAP)),
        &["PM jigsaw", "PMS jigsaw"],
        "beside",
    );
    let colours: String =
        MAP.bytes().map(|it| char::from(b"rgbcmykwo"[usize::from(it - b'1')])).collect();
    assert_entries(
        &read(&with_map("$P,$M\n$Q\n$M\n", &colours)),
        &["PM jigsaw", "QM jigsaw"],
        "any labels",
    );
    let impossible = with_map("$P\n$M\n", &MAP.replacen('1', "2", 1));
    assert_entries(&read(&impossible), &["line 2: the region of r1c"], "impossible");
    let text = with_map("%P\n\n%M\n\n%S\n\n%Q\n\n%M\n", MAP);
    let reader = Reader::new(text.as_bytes()).rules(jigsaw).answers_follow();
    assert_eq!(describe(reader), ["PMS jigsaw", "QM jigsaw"]);
}

#[test]
fn a_map_without_the_jigsaw_rule_is_refused_and_is_no_answer() {
    for first_label in [b'0', b'1', b'A'] {
        let map: String = MAP.bytes().map(|label| char::from(label - b'1' + first_label)).collect();
        for (template, line) in [("$P\n$M\n", 2), ("%P\n\n%M\n", 11)] {
            let text = with_map(template, &map);
            let entries = describe(Reader::new(text.as_bytes()).answers_follow());
            assert_entries(
                &entries,
                &["P diagonal", &format!("line {line}: this seems to be a map")],
                &text,
            );
        }
    }
}

#[test]
fn walls_and_shading_read_back() {
    let drawing = "\
+-----------+---+
|( )      4 |(3)|
|   +-------+   |
|   |         1 |
+---+---+-------+
|     2 |       |
|       |       |
|       |       |
+-------+-------+
";
    let read = |text: &str| -> Vec<String> {
        let show = |record: Record| {
            let puzzle = record.as_puzzle();
            format!("{}: {puzzle} in {}", record.line(), puzzle.geometry().regions().unwrap())
        };
        let reader = Reader::new(Trickle(text.as_bytes(), Rng::with_seed(1))).size(Size::MIN);
        reader.map(|entry| entry.map_or_else(|error| error.to_string(), show)).collect()
    };
    let jigsaw = |line: u64| format!("{line}: ..43...1.2...... in 1112122233443344");
    assert_eq!(read(&drawing.repeat(2).replace('\n', "\r\n")), [jigsaw(2), jigsaw(11)]);
    assert!(read(&drawing[..5 * 18])[0].contains("2 rows"));
    assert!(read(&drawing.replace("4 |(3)", "4  (3)"))[0].contains("the drawing of this jigsaw"));

    let shade = |(at, cell): (usize, char)| {
        let (left, right) = [(' ', ' '), ('(', ')'), ('[', ']'), ('{', '}')][at % 4];
        let bar = ["|", "", ""][at % 3];
        format!("{bar}{left}{cell}{right}{}", if at % 9 == 8 { "|\n" } else { "" })
    };
    let shaded: String = EXAMPLE.replace('.', " ").chars().enumerate().map(shade).collect();
    assert_eq!(describe(Reader::new(shaded.as_bytes())), ["P diagonal"]);
}

/// Candidates that include the digits of a solution. About one row in five is solved.
fn random_marks(rng: &mut Rng) -> Vec<DigitSet> {
    let open_rows: u16 = rng.u16(..) | rng.u16(..) | 0b10;
    let cell = |(at, digit): (usize, u8)| {
        let others =
            if open_rows >> (at / 9) & 1 == 1 { rng.u16(..512) & rng.u16(..512) } else { 0 };
        DigitSet::from_bits(others | 1 << (digit - b'1'))
    };
    EXAMPLE_SOLUTION.bytes().enumerate().map(cell).collect()
}

fn on_one_line(marks: &[DigitSet], blank: char) -> String {
    let mark = |(cell, digit): (&DigitSet, u8)| {
        if cell.contains(digit) { char::from(b'0' + digit) } else { blank }
    };
    marks
        .iter()
        .flat_map(|cell| (1..=9).map(move |digit| (cell, digit)))
        .map(mark)
        .collect::<String>()
        + "\n"
}

fn in_frames(marks: &[DigitSet], border: &str) -> String {
    let triad = |cells: &[DigitSet]| {
        cells.iter().map(|cell| format!("{:<10}", cell.to_string())).collect::<String>()
    };
    let row = |cells: &[DigitSet]| {
        format!("| {}|\n", cells.chunks(3).map(triad).collect::<Vec<_>>().join("| "))
    };
    let bands: Vec<String> =
        marks.chunks(27).map(|band| band.chunks(9).map(row).collect()).collect();
    format!("{border}{}{border}", bands.join(border))
}

fn marks_in(text: &str) -> Vec<Result<Vec<DigitSet>, String>> {
    let marks = |record: Record| record.as_puzzle().marks().unwrap_or_default().to_vec();
    Reader::new(text.as_bytes())
        .map(|entry| entry.map(marks).map_err(|it| it.to_string()))
        .collect()
}

#[test]
fn pencil_marks_read_back() {
    let mut rng = Rng::with_seed(2);
    let layouts: [fn(&[DigitSet]) -> String; 7] = [
        |marks| format!("{{\"puzzle\": {:?}}}\n", in_frames(marks, "+---+\n")),
        |marks| on_one_line(marks, '.'),
        |marks| format!("17 {}", on_one_line(marks, '0')),
        |marks| in_frames(marks, "+------------+------------+------------+\n"),
        |marks| in_frames(marks, "'----------'----------'----------'\n"),
        |marks| in_frames(marks, "*--------------------------------*\n") + "\n",
        |marks| format!("Position\n{}", in_frames(marks, "").replace('|', "")),
    ];
    for write in layouts.into_iter().cycle().take(60) {
        let puzzles = [(); 6].map(|()| random_marks(&mut rng));
        let text: String = puzzles.iter().map(|marks| write(marks)).collect();
        assert_eq!(marks_in(&text), puzzles.map(Ok), "\n{text}");
    }
}

#[test]
fn annotations_leave_the_candidates_as_they_were() {
    let plain = "| 57 5789 79 | 6 3 1 | 2 789 4 |\n".repeat(9);
    let annotated =
        plain.replacen("5789", "a579-8", 1).replacen(" 79 ", " *79# ", 1).replacen('6', "(6)", 1);
    assert!(marks_in(&plain)[0].is_ok());
    assert_eq!(marks_in(&annotated), marks_in(&plain));
}

#[test]
fn damaged_pencil_marks_are_refused_once() {
    let marks = random_marks(&mut Rng::with_seed(3));
    let (line, framed) = (on_one_line(&marks, '.'), "| 57 5789 79 | 6 3 1 | 2 789 4 |\n".repeat(9));
    for (text, cause) in [
        (line[1..].to_owned(), "728 characters"),
        (format!("{}.{}", &line[..400], &line[400..]), "730 characters"),
        (format!("{}5{}", &line[..9], &line[10..]), "stray character '5'"),
        (framed.replacen("6 3 ", "6 ", 1), "the row has 8 cells"),
        (framed.replacen("5789", "5,789", 1), "line 1"),
        (framed.replacen("57 5789 79 | 6 3 1 | 2 789", ". . . | 6 3 1 | 2 .", 1), "blank cell"),
        (framed[33..].to_owned(), "8 rows"),
    ] {
        let found = marks_in(&text);
        assert!(matches!(&found[..], [Err(error)] if error.contains(cause)), "{cause}: {found:?}");
    }
}

#[test]
fn no_grid_stands_for_a_jigsaw_or_for_pencil_marks() {
    let marks = random_marks(&mut Rng::with_seed(4));
    let text = with_map("$P|$M|X\n", MAP) + &on_one_line(&marks, '.') + &in_frames(&marks, "");
    let entries = read(text.as_bytes());
    assert_eq!(entries, [crate::support::EMPTY; 3]);
}
