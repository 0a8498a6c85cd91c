//! Boards of other sizes than 9×9.

use fastrand::Rng;
use numplace_core::{Board, Rules, Size};
use numplace_reader::{ReadError, Reader, Record};

use crate::reading::Trickle;

const SYMBOLS: &[u8] = b".123456789ABCDEFG";

/// A board as rows of digits, with 0 for a blank.
type Rows = Vec<Vec<u8>>;

/// A full board with no digit twice in a row, and the same with about half of its cells blank.
fn answer_and_puzzle(rng: &mut Rng, side: usize) -> [Rows; 2] {
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    rng.shuffle(&mut digits);
    let answer: Rows =
        (0..side).map(|row| (0..side).map(|it| digits[(row + it) % side]).collect()).collect();
    let mut puzzle: Rows = answer.clone();
    let mut cells: Vec<&mut u8> = puzzle.iter_mut().flatten().collect();
    rng.shuffle(&mut cells);
    cells.into_iter().step_by(2).for_each(|cell| *cell = 0);
    [answer, puzzle]
}

fn symbols(row: &[u8]) -> String {
    row.iter().map(|&digit| char::from(SYMBOLS[usize::from(digit)])).collect()
}

fn line(rows: &Rows) -> String {
    symbols(&rows.concat())
}

fn numbers(row: &[u8], blank: &str, glue: &str) -> String {
    let cell = |&digit: &u8| if digit == 0 { blank.to_owned() } else { digit.to_string() };
    row.iter().map(cell).collect::<Vec<_>>().join(glue)
}

fn each_row(rows: &Rows, write: impl Fn(&[u8]) -> String) -> String {
    rows.iter().map(|row| write(row) + "\n").collect()
}

fn framed(rows: &Rows) -> String {
    let (height, width) = Size::new(rows.len()).unwrap().box_shape().unwrap();
    let border = format!("+{}", "---".repeat(width)).repeat(height) + "+\n";
    let stack =
        |cells: &[u8]| symbols(cells).chars().map(|it| format!(" {it} ")).collect::<String>() + "|";
    let row = |row: &Vec<u8>| format!("|{}\n", row.chunks(width).map(stack).collect::<String>());
    let band =
        |band: &[Vec<u8>]| band.iter().map(row).collect::<String>().replace('.', " ") + &border;
    border.clone() + &rows.chunks(height).map(band).collect::<String>()
}

type Layout = fn(&Rows) -> String;

const IN_ROWS: [Layout; 10] = [
    |rows| each_row(rows, |row| format!("  - {}", symbols(row))),
    |rows| each_row(rows, symbols),
    |rows| each_row(rows, |row| symbols(row).replace('.', "0").to_lowercase()),
    |rows| each_row(rows, |row| symbols(row).replace('.', " ") + "; a row"),
    |rows| each_row(rows, |row| numbers(row, ".", " ")),
    |rows| each_row(rows, |row| numbers(row, "", ",")),
    |rows| each_row(rows, |row| numbers(row, "0", "\t")),
    |rows| each_row(rows, |row| format!("| {} |", numbers(row, "", " | "))),
    |rows| each_row(rows, |row| format!("[{}],", numbers(row, "0", ", "))),
    framed,
];

const ON_ONE_LINE: [Layout; 9] = [
    |rows| line(rows) + "\n",
    |rows| format!("No. 7, {} # easy\n", line(rows).replace('.', "_")),
    |rows| numbers(&rows.concat(), "0", " ") + "\n",
    |rows| format!("id,puzzle\n1,{}\n", line(rows).replace('.', "0")),
    |rows| format!("puzzle,id\n\"{}\",1\n", each_row(rows, |row| numbers(row, ".", " "))),
    |rows| format!("{{\"x\":\"{}\"}}\n", line(rows)),
    |rows| format!("{{\"board\":[{}]}}\n", numbers(&rows.concat(), "null", ",")),
    |rows| format!("{rows:?}\n"),
    |rows| format!("{:#?}\n", rows.iter().map(|row| symbols(row)).collect::<Vec<_>>()),
];

fn show(entry: Result<Record, ReadError>) -> String {
    let record = match entry {
        Ok(record) => record,
        Err(error) => return format!("!{error}"),
    };
    let regions = record.as_puzzle().geometry().regions().map(|it| format!(" in {it}"));
    let answer = record.answer_board().map(Board::to_string);
    let answer =
        answer.or(record.has_illegible_answer().then(|| "?".into())).map(|it| format!(" = {it}"));
    format!("{}{}{}", record.as_puzzle(), regions.unwrap_or_default(), answer.unwrap_or_default())
}

/// The entries of `text`, which must be the same however it is cut.
fn read_under(rules: Option<Rules>, side: usize, text: &str) -> Vec<String> {
    let read = |source: &mut dyn std::io::Read| -> Vec<String> {
        let reader = Reader::new(source).size(Size::new(side).unwrap());
        rules.into_iter().fold(reader, Reader::rules).map(show).collect()
    };
    let whole = read(&mut text.as_bytes());
    assert_eq!(read(&mut Trickle(text.as_bytes(), Rng::with_seed(1))), whole, "{text}");
    whole
}

fn read(side: usize, text: &str) -> Vec<String> {
    read_under(None, side, text)
}

#[test]
fn every_layout_reads_at_every_size() {
    let mut rng = Rng::with_seed(1);
    for side in [4, 6, 8, 10, 12, 16] {
        for layout in IN_ROWS.iter().chain(&ON_ONE_LINE) {
            for separator in ["", "\n", "# next\n", "// next\n"] {
                let puzzles = [(); 3].map(|()| answer_and_puzzle(&mut rng, side)[1].clone());
                let text = puzzles.each_ref().map(layout).join(separator);
                assert_eq!(read(side, &text), puzzles.each_ref().map(line), "\n{text}");
            }
        }
    }
}

#[test]
fn an_answer_finds_its_puzzle() {
    let mut rng = Rng::with_seed(2);
    for side in [4, 6, 16] {
        let [answer, puzzle] = answer_and_puzzle(&mut rng, side);
        let (p, a) = (line(&puzzle), line(&answer));
        let mut texts = vec![
            format!("{p},{a}\n"),
            format!("{a},{p}\n"),
            format!("{{\"x\":\"Solve this: {p}\",\"y\":\"<answer>{a}</answer>\"}}\n"),
            format!("7|{p}|{a}|easy\n"),
            format!("{p}\nAnswer: {}\n", numbers(&answer.concat(), "0", " ")),
            format!("{p}\nAnswer: {}", each_row(&answer, |row| numbers(row, "0", " "))),
            format!("{p}\nSolution: {a}\n"),
            format!("{p}\nans\n{a}\n"),
            format!("x,y\n{p},{a}\n"),
            format!("{{\"puzzle\":{puzzle:?},\"solution\":\"{a}\"}}\n"),
        ];
        texts.extend(IN_ROWS.map(|it| format!("{}\nSolution\n{}\n", it(&puzzle), it(&answer))));
        for text in texts {
            assert_eq!(
                read(side, &text.repeat(2)),
                [(); 2].map(|()| format!("{p} = {a}")),
                "\n{text}"
            );
        }
        assert_eq!(read(side, &format!("{p},{}\n", &a[1..])), [format!("{p} = ?")]);
        let text = format!("{p}\n{a}\n");
        assert_eq!(read(side, &text), [p.clone(), a.clone()]);
        let reader = Reader::new(text.as_bytes()).size(Size::new(side).unwrap()).answers_follow();
        assert!(reader.map(show).eq([format!("{p} = {a}")]));
    }
}

#[test]
fn a_lost_or_extra_row_spoils_only_its_own_board() {
    let mut rng = Rng::with_seed(3);
    for side in [4, 6, 16] {
        for layout in IN_ROWS.iter().cycle().take(60) {
            let puzzles = [(); 3].map(|()| answer_and_puzzle(&mut rng, side)[1].clone());
            let mut texts = puzzles.each_ref().map(layout);
            let mut lines: Vec<&str> = texts[1].split_inclusive('\n').collect();
            let rows: Vec<usize> =
                (0..lines.len()).filter(|&at| !lines[at].starts_with('+')).collect();
            let at = rng.choice(rows).unwrap();
            if rng.bool() {
                _ = lines.remove(at)
            } else {
                lines.insert(at, lines[at])
            }
            texts[1] = lines.concat();
            let entries = read(side, &texts.join("\n"));
            let [first, damage, last] = &entries[..] else { panic!("{entries:?}\n{}", texts[1]) };
            assert_eq!([first, last], [&line(&puzzles[0]), &line(&puzzles[2])]);
            assert!(
                damage.contains(&format!("rows, where {side} are needed")),
                "{damage}\n{}",
                texts[1]
            );
        }
    }
}

#[test]
fn damage_is_named_by_line_and_cause() {
    let hex: String = (0..256).map(|at| format!("{:X}", (at + at / 16) % 16)).collect();
    for (side, text, expected) in [
        (4, "1..4..1..1..4..\n", "line 1: 15 cells, where a 4x4 puzzle has 16"),
        (4, "1..4\n..1.\n.5..\n4..1\n", "line 3: 5 is not a digit of a 4x4 puzzle"),
        (4, "1..4\n..1z\n.1..\n4..1\n", "line 2: stray character 'z'"),
        (4, "1..4\n..1.\n.1.\n4..1\n", "line 3: the row has 3 cells, where 4 are needed"),
        (6, "1..4\n..1.\n.1..\n4..1\n", "line 1: this seems to be a 4x4 board"),
        (6, "1..4..1..1..4..1\n", "line 1: this seems to be a 4x4 board"),
        (6, "id,puzzle\n1,1..4..1..1..4..1\n", "line 2: this seems to be a 4x4 board"),
        (4, &"1..4..7..\n".repeat(9), "line 1: this seems to be a 9x9 board"),
        (9, "id,puzzle\n1,1..4.2..1.5.3..4..1.2...3\n", "line 2: this seems to be a 5x5 board"),
        (5, "1..4.2..1.5.3..4..1.2...3\n", "line 1: a 5x5 board has no boxes"),
        (4, "X.X..XX.X..X.X.X\n", "line 1: this seems to be a pattern of clues"),
        (4, "id,puzzle\n1,3.10222E+15\n", "line 2: a spreadsheet seems"),
        (4, &"1..4\n.41.\n".repeat(6)[5..], "line 5: 3 rows left over"),
        (16, &hex, "line 1: this board seems to have other digits; read it with --symbols 0123"),
        (
            16,
            &hex.replace(['1', '7', 'A'], "."),
            "line 1: this board seems to have other digits; read it with --symbols 0123",
        ),
    ] {
        let entries = read(side, text);
        let damage: Vec<&String> = entries.iter().filter(|it| it.starts_with('!')).collect();
        assert!(matches!(damage[..], [only] if only[1..].starts_with(expected)), "{entries:?}");
    }
}

#[test]
fn a_jigsaw_takes_its_map() {
    let (givens, map, answer) = ("..43...1.2......", "1113133322442244", "2143342112344312");
    let rows =
        |cells: &str| (0..4).map(|row| format!("{}\n", &cells[4 * row..][..4])).collect::<String>();
    let (jigsaw, record) = ("jigsaw".parse().ok(), format!("{givens} in {map}"));
    let letters = "aaacacccbbddbbdd";
    for (rules, text) in [
        (None, format!("{givens}|{map}|,{answer}\n")),
        (None, format!("regions,puzzle,solution\n{map},{givens},{answer}\n")),
        (jigsaw, format!("{givens} {map} {answer}\n")),
        (jigsaw, format!("{givens}\n{letters}\nSolution: {answer}\n")),
        (jigsaw, format!("{}\n{}\nSolution\n{}", rows(givens), rows(letters), rows(answer))),
    ] {
        assert_eq!(read_under(rules, 4, &text), [format!("{record} = {answer}")], "{text}");
    }
    let entries = read_under(jigsaw, 4, &format!("{givens}\n{givens}\n{map}\n"));
    assert!(
        matches!(&entries[..], [lost, whole] if lost.contains("needs a map") && *whole == record)
    );
    assert!(read(4, &format!("{givens},{map}\n"))[0].contains("use --rules jigsaw"));
}

#[test]
fn a_puzzle_in_a_comment_gives_a_notice() {
    let text = "# 1..4..2..3..4..1\n1..4..1..1..4..1 # or .2.4..1..1..4..3\n# 2024\n";
    let mut reader = Reader::new(text.as_bytes()).size(Size::MIN);
    assert_eq!(reader.by_ref().count(), 1);
    assert!(reader.take_notices().iter().map(|notice| notice.line()).eq([1, 2]));
}

#[test]
fn rows_that_may_be_misread_give_a_notice() {
    for (text, line) in [
        ("# 31.2\n# 2...\n# .21.\n# .32.\n1..4..1..1..4..1\n", 1),
        ("Row 1: 3 1 0 2\nRow 2: 2 0 0 0\nRow 3: 0 2 1 0\nRow 4: 0 3 2 0\n", 1),
    ] {
        let mut reader = Reader::new(text.as_bytes()).size(Size::MIN);
        reader.by_ref().for_each(drop);
        assert!(reader.take_notices().iter().map(|notice| notice.line()).eq([line]), "{text}");
    }
}

#[test]
fn a_titled_answer_that_looks_like_a_map_is_still_an_answer() {
    let entries = read(4, "31.22....21..32.\nSolution\n1234\n1234\n1234\n1234\n");
    assert_eq!(entries, ["31.22....21..32. = 1234123412341234"]);
}

#[test]
fn a_date_above_the_smallest_board_is_a_title() {
    let text = "2024-03-15\n..43\n...1\n.2..\n....\n";
    let entries: Vec<_> = Reader::new(text.as_bytes()).size(Size::MIN).collect();
    assert!(matches!(&entries[..], [Ok(record)] if record.line() == 2), "{entries:?}");
}

#[test]
fn heavy_borders_show_the_boxes_of_a_frame_that_rules_every_cell() {
    let regions = |band: usize| {
        let row = |(at, row): (usize, &&str)| {
            let border = if at.is_multiple_of(band) { "+===" } else { "+---" }.repeat(6);
            format!("{border}+\n{}|\n", String::from_iter(row.chars().map(|it| format!("| {it} "))))
        };
        let rows = ["5412  ", " 6  14", "      ", "4  6 3", "  4 6 ", "  3  1"];
        let frame =
            String::from_iter(rows.iter().enumerate().map(row)) + &"+===".repeat(6) + "+\n\n";
        let text = frame.repeat(5);
        let records = Reader::new(text.as_bytes()).size(Size::new(6).unwrap());
        let map = |it: Record| it.as_puzzle().geometry().regions().map(ToString::to_string);
        Vec::from_iter(records.map(|it| map(it.unwrap())))
    };
    assert_eq!(regions(2), vec![None; 5]);
    assert_eq!(regions(3), vec![Some("112233".repeat(3) + &"445566".repeat(3)); 5]);
}

#[test]
fn broken_walls_are_named_in_double_lines_too() {
    let drawing = "+-----------+---+\n|         4 | 3 |\n|   +---   -+   |\n|   |         1 |\n\
        +---+-------+---+\n| 2     |       |\n|       |       |\n|       |       |\n+-------+-------+\n";
    let read = |text: &str| {
        let entries = Reader::new(text.as_bytes()).size(Size::MIN);
        Vec::from_iter(entries.map(|it| it.unwrap_err().to_string().contains("walls")))
    };
    assert_eq!([read(drawing), read(&drawing.replace('-', "═"))], [[true]; 2]);
}
