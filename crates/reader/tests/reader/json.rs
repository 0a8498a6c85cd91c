//! JSON Lines and JSON documents.

use std::io::{self, Read};

use numplace_reader::Reader;

use crate::answers::{assert_reads, expand, shorthand};
use crate::support::EXAMPLE;

const DOCUMENTS: &[(&str, &str)] = &[
    (r#"[{"puzzle":"$P","solution":"$S"},{"solution":null,"puzzle":&Q}]"#, "PS Q"),
    (r#"{"input":{"puzzle":"$P"},"output":{"solution":"$T"}}"#, "PT"),
    (r#"["$P","$Q"]"#, "P Q"),
    (r#"[&P,&Q]"#, "P Q"),
    (r#"[[@P],[@Q]]"#, "P Q"),
    (r#"&P"#, "P"),
    (r#"[["$P","$S"],["$Q","$T"]]"#, "PS QT"),
    (r#"{"count":2,"data":{"items":[{"value":&P,"label":&S},{"value":&Q}]}}"#, "PS Q"),
    (r#"{"puzzle":{"id":7,"cells":"$P"},"solution":{"cells":"$S"}}"#, "PS"),
    (r#"{"puzzle":7,"grid":"$P","clues":28,"solutions":1}"#, "P"),
    (r#"{"puzzle":"$P","parent":"$Q","solutions":["$S","$T"]}"#, "PS"),
    (r#"{"puzzle":"$P","solution":"123456789123"}"#, "P?"),
    (r#"{"easy":["$P"],"hard":["$Q","$P"]}"#, "P Q P"),
    (r#"{"puzzles":["$P","$Q"],"solutions":["$S","$T"]}"#, "PS QT"),
    (r#"{"puzzle":{"0":"$P","1":"$Q"},"solution":{"1":"$T","0":null}}"#, "P QT"),
    (r#"{"x":{"a":"$P","b":"$Q"},"y":{"a":"$S","b":"$T"}}"#, "PS QT"),
    (r#"{"0":{"puzzle":"$P"},"1":{"puzzle":"$Q","solution":"$T"}}"#, "P QT"),
    (
        r#"{"columns":["id","puzzle","solution"],"index":[0,1],"data":[[1,"$P","$S"],[2,"$Q",null]]}"#,
        "PS Q",
    ),
];

/// Puts every value on a line of its own. No string of the documents has punctuation.
fn indented(document: &str, indent: &str) -> String {
    let mut depth = 0;
    let lay_out = |c: char| {
        depth = depth + usize::from("[{".contains(c)) - usize::from("]}".contains(c));
        match c {
            '[' | '{' | ',' => format!("{c}\n{}", indent.repeat(depth)),
            ']' | '}' => format!("\n{}{c}", indent.repeat(depth)),
            _ => c.to_string(),
        }
    };
    expand(document).chars().map(lay_out).collect()
}

#[test]
fn documents_read_alike_in_any_indentation() {
    assert_reads(DOCUMENTS);
    for (document, expected) in DOCUMENTS {
        for indent in ["", "  ", "\t"] {
            let twice = format!("{0}\n{0}{document}\n", indented(document, indent));
            assert_reads(&[(&twice, &[*expected; 3].join(" "))]);
        }
    }
}

#[test]
fn a_cell_is_a_value() {
    let cells =
        |write: fn(char) -> String| EXAMPLE.chars().map(write).collect::<Vec<_>>().join(",");
    let blanks = [
        cells(|c| if c == '.' { "null".into() } else { format!("{c}.0") }),
        cells(|c| if c == '.' { "\"\"".into() } else { format!("\"{c}\"") }),
    ];
    for cells in blanks {
        assert_reads(&[(&format!("{{\"board\":[{cells}]}}"), "P")]);
    }
    for (from, to) in [("[0,0,", "[10,"), ("[0,", "[true,"), ("[0,", "[0.5,"), ("],[0,", ",0],[")] {
        let text = expand(r#"{"board":&P}"#).replacen(from, to, 1);
        assert!(Reader::new(text.as_bytes()).map(|entry| entry.is_err()).eq([true]), "{text}");
    }
}

#[test]
fn damage_stays_in_its_record() {
    assert_reads(&[
        (
            "{\"puzzle\":\"$P\"}\n{\"puzzle\":\"..3\n{\"id\":1,\n{\"puzzle\":\n{\"puzzle\":\"$Q\"}\n$P\n",
            "P Syntax@2 Syntax@3 Syntax@4 Q Syntax@6",
        ),
        (
            "[\n {\n  \"puzzle\": \"$P,\n  \"solution\": \"$S\"\n },\n {\n  \"puzzle\": \"$Q\"\n }\n]\n",
            "Syntax@3",
        ),
        (r#"[{"puzzle":"$P"},{"puzzle":nul},{},null,{"puzzle":"$Q"}]"#, "P Syntax@1"),
        (r#"[{"puzzle":"$P"},{},null,{"puzzle":"$Q"}]"#, "P NoPuzzle@1 NoPuzzle@1 Q"),
        ("{\"x\":\"$P\",\"y\":NaN}\n{\"x\":\"$Q\",\"NaN\":-Infinity}", "P Q"),
        (r#"[{"puzzle":"$P"},{"puzzle":"$Q"},{"puz"#, "P Q Syntax@1"),
        (r#"[{"puzzle":"$P"},"#, "P Syntax@1"),
        (
            r#"{"puzzle":{"0":"$P","1":null,"2":"$Q"},"solution":{"0":"$S","1":"$S","2":"$T"}}"#,
            "PS NoPuzzle@1 QT",
        ),
        (r#"{"puzzle":null,"label":"$S"}"#, "NoPuzzle@1"),
        (r#"{"puzzle":"$P.","label":"$S"}"#, "Shape@1"),
        (r#"[{"puzzle":null},{"puzzle":"$S"},{"puzzle":"$P"}]"#, "NoPuzzle@1 S P"),
        (r#"{"puzzles":["$P","$S","oops"]}"#, "PS NoPuzzle@1"),
    ]);
}

#[test]
fn source_code_is_left_to_the_rules_for_text() {
    assert_reads(&[
        ("[\n \"$P\", # easy\n '$Q',\n]\n", "P Q"),
        ("[Puzzle]\n%P\n[1]\n%Q\n", "P Q"),
        ("{\n \"$P\",\n \"$Q\"\n};\n", "P Q"),
        ("{'puzzle': '$P', 'solution': '$S'}\n", "PS"),
    ]);
}

#[test]
fn nesting_is_limited_to_64() {
    let nested =
        |depth: usize| format!("{}\"$P\"{}\n&Q\n", "{\"a\":".repeat(depth), "}".repeat(depth));
    assert_reads(&[(&nested(64), "P Q"), (&nested(65), "Limit@1 Q"), (&nested(5000), "Limit@1 Q")]);
}

#[test]
fn a_list_is_read_before_it_ends() {
    struct Endless(Vec<u8>, usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + count) % self.0.len();
            Ok(count)
        }
    }
    let items = expand(&format!(r#"{{"puzzle":"$P","pad":"{}"}},"#, "a".repeat(20_000)));
    let reader = Reader::new(b"[".chain(Endless(items.into_bytes(), 0)));
    assert_eq!(shorthand(reader.skip(600).take(2)), "P P");
}

#[test]
fn a_lost_item_is_damage_with_or_without_keys() {
    assert_reads(&[
        ("[&P,[[3 4,null,null],[null,7,8]],&Q]", "Syntax@1"),
        ("[\n &P,\n [\n  [\n   3\n   4\n  ]\n ],\n &Q\n]\n", "P Shape@5 Q"),
        ("[&P,nul,&Q]", "Syntax@1"),
        ("[&P,null]", "P NoPuzzle@1"),
        ("[null,&P]", "NoPuzzle@1 P"),
        ("&P\n[[null,1,null],[null,2,nu\n&Q\n[[7,", "P Syntax@2 Q Syntax@4"),
        ("[\"$P\",\"$S\"]\n[\"..3.2.", "PS Syntax@2"),
        ("[\n\"$P\",\n\"..3.2.6\n]\n", "P Shape@3"),
        (r#"{"data":["$P",null]}"#, "P NoPuzzle@1"),
        (r#"{"data":["$P","..3.2.6..9"]}"#, "P NoPuzzle@1"),
        (r#"{"data":["$P","$S",null,"$Q","$T"]}"#, "PS NoPuzzle@1 QT"),
        (r#"{"a":"$P","b":null,"c":"$Q"}"#, "P NoPuzzle@1 Q"),
        (r#"{"a":{"puzzle":"$P"},"b":null,"c":{"puzzle":"$Q"}}"#, "P NoPuzzle@1 Q"),
        (r#"{"puzzle":{"a":"$P","b":"?"},"solution":{"a":"$S","b":"$T"}}"#, "PS NoPuzzle@1"),
        // These nulls are values that a record lacks.
        (r#"[["$P",null],["$Q","$T"]]"#, "P QT"),
        (r#"[7,"$P",null]"#, "P"),
        (r#"{"easy":["$P"],"note":null,"hard":["$Q"]}"#, "P Q"),
    ]);
}

#[test]
fn a_second_list_gives_a_notice_and_a_records_own_fields_do_not() {
    let step = EXAMPLE.replacen('.', "9", 1);
    for (document, expected) in [
        (r#"{"puzzles":["$P","$Q"],"bonus":["$Q","$P"]}"#, 1),
        (r#"{"puzzles":[{"x":"$P"},{"x":"$Q"}],"more":[{"x":"$P"}],"example":"$Q"}"#, 2),
        (r#"{"puzzle":"$P","bonus":["$Q"]}"#, 1),
        (r#"{"puzzles":["$P"],"grid":&Q}"#, 1),
        (r#"{"$P":"$S"}"#, 1),
        (r#"{"puzzle":"$P","canonical":"$Q","parent":&Q,"meta":{"from":"$Q"}}"#, 0),
        (r#"{"puzzle":["$P","$Q"],"canonical":["$Q","$P"],"solution":["$S","$T"]}"#, 0),
        (r#"{"puzzle":{"0":"$P","1":"$Q"},"parent":{"0":"$Q","1":"$P"}}"#, 0),
        (&format!(r#"{{"puzzle":"$P","steps":["{step}","$S"]}}"#), 0),
    ] {
        let text = expand(document);
        let mut reader = Reader::new(text.as_bytes());
        assert!(reader.by_ref().all(|entry| entry.is_ok()), "{document}");
        assert_eq!(reader.take_notices().len(), expected, "{document}");
    }
}

#[test]
fn a_grid_of_cell_objects_is_refused_once() {
    let cell = |at: usize| format!(r#"{{"row":{},"col":{},"value":{}}}"#, at / 9, at % 9, at % 7);
    let list = |cells: &[String]| format!("[{}]", cells.join(","));
    let cells: Vec<String> = (0..81).map(cell).collect();
    let rows: Vec<String> = cells.chunks(9).map(list).collect();
    for grid in [list(&cells), list(&rows)] {
        for text in [grid.clone(), indented(&grid, " "), format!(r#"{{"id":1,"cells":{grid}}}"#)] {
            let entries: Vec<_> = Reader::new(text.as_bytes()).collect();
            let [Err(refusal)] = &entries[..] else { panic!("{} entries", entries.len()) };
            assert!(refusal.to_string().contains("an object for each cell"), "{refusal}");
        }
    }
}

#[test]
fn a_large_value_is_read_in_slices_with_its_lines() {
    let count = 5000;
    let each =
        |write: &dyn Fn(usize) -> String| (0..count).map(write).collect::<Vec<_>>().join(",\n");
    let puzzles = each(&|at| format!(r#""{at}":"$P""#));
    let answers = each(&|at| format!(r#""{}":"$S""#, count - 1 - at));
    for document in [
        format!(r#"{{"data":[{}]}}"#, each(&|_| r#"{"x":"$P","y":"$S"}"#.into())),
        format!(r#"{{"columns":["x","y"],"data":[{}]}}"#, each(&|_| r#"["$P","$S"]"#.into())),
        format!(r#"{{"puzzle":{{{puzzles}}},"solution":{{{answers}}}}}"#),
    ] {
        let text = expand(&format!("{document}\n&Q\n"));
        let records: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        let lines = (1..=count).chain([text.lines().count()]).map(|line| line as u64);
        assert!(records.iter().map(|record| record.line()).eq(lines));
        assert_eq!(shorthand(records.into_iter().map(Ok)), "PS ".repeat(count) + "Q");
    }
}

#[test]
fn no_field_is_dropped_or_garbled() {
    let text =
        expand(r#"{"id":1,"data":{"id":2,"puzzle":"$P","note":"\ud83d","solutions":["$S","$T"]}}"#);
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let fields = ["outer.id", "id", "note", "solutions"].map(|name| record.field(name).unwrap());
    assert_eq!(fields, ["1", "2", r#""\ud83d""#, &expand(r#"["$S","$T"]"#)]);
}

#[test]
fn a_nearly_full_puzzle_keeps_its_answer() {
    let puzzle = expand("$S").replacen(['1', '2'], ".", 4);
    for template in [r#"{"x":"$N","y":"$T"}"#, r#"{"y":"$T","x":"$N"}"#, r#"[7,"$N","$T"]"#] {
        assert_reads(&[(&template.replace("$N", &puzzle), &format!("{puzzle}T"))]);
    }
}

#[test]
fn a_broken_first_line_spares_the_rest_however_it_arrives() {
    let (first, second) = ("{\"puzzle\":7..8}\n", format!("{{\"puzzle\":\"{EXAMPLE}\"}}\n"));
    let entries = crate::reading::read(first.as_bytes().chain(second.as_bytes()));
    assert!(entries[0].contains("invalid JSON") && entries[1..] == [EXAMPLE], "{entries:?}");
}
