//! JSON Lines and JSON documents.

use std::io::{self, Read};

use numplace_reader::Reader;

use crate::answers::{assert_reads, expand, shorthand};
use crate::support::EXAMPLE;

const DOCUMENTS: &[(&str, &str)] = &[
    (r#"[{"puzzle":"$P","solution":"$S"},{"solution":null,"puzzle":&Q}]"#, "PS Q"),
    (r#"[{"puzzle":"$P","rating":NaN,"note":"NaN"},{"puzzle":"$Q","ok":True}]"#, "P Q"),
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
            "P Syntax@2 Syntax@3 Syntax@4 Q P",
        ),
        (
            "[\n {\n  \"puzzle\": \"$P,\n  \"solution\": \"$S\"\n },\n {\n  \"puzzle\": \"$Q\"\n }\n]\n",
            "Syntax@2 Q",
        ),
        (
            r#"[{"puzzle":"$P"},{"puzzle":nul},{},null,{"puzzle":"$Q"}]"#,
            "P Syntax@1 NoPuzzle@1 NoPuzzle@1 Q",
        ),
        (r#"[{"puzzle":"$P"},{"puzzle":"$Q"},{"puz"#, "P Q Syntax@1"),
        (r#"[{"puzzle":"$P"},"#, "P Syntax@1"),
        (
            r#"{"puzzle":{"0":"$P","1":null,"2":"$Q"},"solution":{"0":"$S","1":"$S","2":"$T"}}"#,
            "PS NoPuzzle@1 QT",
        ),
        (r#"{"puzzle":null,"label":"$S"}"#, "NoPuzzle@1"),
        (r#"{"puzzle":"$P.","label":"$S"}"#, "Shape@1"),
        (r#"[{"puzzle":null},{"puzzle":"$S"},{"puzzle":"$P"}]"#, "NoPuzzle@1 S P"),
        (r#"{"puzzles":["$P","$S","oops"]}"#, "P S NoPuzzle@1"),
    ]);
}

#[test]
fn source_code_is_left_to_the_rules_for_text() {
    assert_reads(&[
        ("[\n \"$P\", # easy\n '$Q',\n]\n", "P Q"),
        ("[\n {\n  \"puzzle\": \"$P\",\n  \"answer\": \"$S\",\n },\n]\n", "PS"),
        ("[Puzzle]\n%P\n[1]\n%Q\n", "P Q"),
        ("{\n \"$P\",\n \"$Q\"\n};\n", "P Q"),
        ("{'puzzle': '$P', 'solution': '$S'}\n", "PS"),
    ]);
}

#[test]
fn nesting_is_limited_to_64() {
    let nested =
        |depth: usize| format!("{}\"$P\"{}\n$Q\n", "{\"a\":".repeat(depth), "}".repeat(depth));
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
