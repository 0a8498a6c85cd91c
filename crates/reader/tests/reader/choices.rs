//! The fields and the encoding that a user names.

use fastrand::Rng;
use numplace_reader::{Encoding, NoticeKind, Reader};

use crate::answers::{expand, shorthand};
use crate::reading::Trickle;
use crate::support::EXAMPLE;

/// Reads `template` with the given names for the puzzle and the answer. An empty name is none.
fn read(template: &str, puzzle: &str, answer: &str) -> String {
    let text = expand(template);
    let mut reader = Reader::new(Trickle(text.as_bytes(), Rng::with_seed(1)));
    if !puzzle.is_empty() {
        reader = reader.puzzle_field(puzzle);
    }
    shorthand(if answer.is_empty() { reader } else { reader.answer_field(answer) })
}

#[test]
fn a_column_can_be_chosen() {
    let table = "puzzle,other,solution,guess\n$P,$Q,$S,$T\n$P,$Q,$S,\n$P,$Q,$S,N/A\n$P,,$S,$Q\n";
    assert_eq!(read(table, "", ""), "PS PS PS PS");
    assert_eq!(read(table, "", "guess"), "PT P P? PQ");
    assert_eq!(read(table, "Other", ""), "QS QS QS NoPuzzle@5");
    assert_eq!(read("a,b\n$P,$Q\n", "b", ""), "Q");
    assert_eq!(read("a,b\n$P,$Q\n", "", "a"), "QP");
}

#[test]
fn a_misspelt_column_is_never_replaced_by_a_guess() {
    assert_eq!(read("puzzle,solution\n$P,$S\n", "puzle", ""), "NoPuzzle@2");
    assert_eq!(read("puzzle,solution\n$P,$S\n", "", "soluton"), "NoPuzzle@2");
    assert_eq!(read("a,b\n$P,$Q\n", "c", ""), "NoPuzzle@2");
    assert_eq!(read(r#"{"puzzle":"$P","solution":"$S"}"#, "puzle", ""), "NoPuzzle@1");
    assert_eq!(read(r#"{"puzzle":"$P","solution":"$S"}"#, "", "soluton"), "P");
}

#[test]
fn a_json_path_can_be_chosen() {
    let chat = r#"{"input":[{"content":"like $Q"},{"content":"$P"}],"out":{"a":"$S","b":"$T"}}"#;
    for (document, puzzle, answer, expected) in [
        (chat, "input.1.content", "out.b", "PT"),
        (&format!("[{chat},{{}},{chat}]"), "input.0.content", "out.a", "QS NoPuzzle@1 QS"),
        (&format!(r#"{{"rows":[{chat},{chat}]}}"#), "input.1.content", "", "PS PS"),
        (r#"{"a.b":"$P","a":{"c":"$Q"}}"#, "a.b", "", "P"),
        (r#"{"puzzles":["$P"],"bonus":["$Q","$P"]}"#, "bonus", "", "Q P"),
        (r#"{"x":["$P","$Q"],"y":["$S","$S"],"z":["$T",null]}"#, "x", "z", "PT Q"),
        (r#"{"columns":["a","b","c"],"data":[["$P","$Q","$T"]]}"#, "b", "c", "QT"),
        (r#"["$P","$Q","$S","$T"]"#, "1", "3", "QT"),
        (r#"{"x":"$P","guess":"$Q","solution":"$S"}"#, "", "guess", "PQ"),
        (r#"{"puzzle":"$P","guess":"no idea"}"#, "", "guess", "P?"),
    ] {
        assert_eq!(read(document, puzzle, answer), expected, "{document}");
    }
}

#[test]
fn the_verified_field_is_named_if_others_hold_full_grids() {
    for (template, expected) in [
        ("puzzle,solution,guess\n$P,$S,$T\n", Some("solution")),
        ("puzzle,a,b\n$P,$S,$T\n", Some("a")),
        (r#"{"puzzle":"$P","guess":"$T","answer":"$S"}"#, Some("answer")),
        ("puzzle,solution,canonical\n$P,$S,$Q\n", None),
    ] {
        let record = Reader::new(expand(template).as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.contested_answer(), expected, "{template}");
    }
}

#[test]
fn a_named_encoding_needs_no_guess() {
    let sheet = [b"by,puzzle\nFran\xe7ois,", EXAMPLE.as_bytes()].concat();
    let mut guessing = Reader::new(&sheet[..]);
    assert_eq!(guessing.by_ref().flatten().count(), 1);
    let kinds: Vec<NoticeKind> = guessing.take_notices().iter().map(|it| it.kind()).collect();
    assert_eq!(kinds, [NoticeKind::Undecodable]);

    let text = format!("by,puzzle\nFrançois,{EXAMPLE}");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (bytes, label, name, notices) in [
        (&sheet, "latin1", "François", 0),
        (&utf16, "UTF-16BE", "François", 0),
        (&sheet, "utf-8", "Fran\u{fffd}ois", 1),
    ] {
        let source = Trickle(bytes, Rng::with_seed(1));
        let mut reader = Reader::new(source).encoding(label.parse().unwrap());
        assert_eq!(reader.next().unwrap().unwrap().field("by"), Some(name));
        assert_eq!(reader.take_notices().len(), notices, "{label}");
    }
    assert!("klingon".parse::<Encoding>().is_err());
}
