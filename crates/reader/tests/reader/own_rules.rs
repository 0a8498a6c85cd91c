//! The rules, regions and pencil marks that a table's row or a JSON object gives its puzzle.

use numplace_core::Rules;
use numplace_reader::{NoticeKind, ReadError, Reader, Record};

use crate::answers::expand;

const MAP: &str =
    "111112233411522223414522333414552333444456666777855696777885696788885996778899999";

fn with_map(template: &str) -> String {
    expand(template).replace("$M", MAP)
}

/// The rules, with `*` if the regions are those of `MAP` and `=` if there is an answer.
fn describe(entry: Result<Record, ReadError>) -> String {
    entry.map_or_else(
        |error| error.to_string(),
        |record| {
            let puzzle = record.as_puzzle();
            let map = puzzle.geometry().regions().map(|it| it.to_string().replace(MAP, "*"));
            let answer = if record.answer().is_some() { "=" } else { "" };
            format!("{}{}{answer}", puzzle.rules(), map.unwrap_or_default())
        },
    )
}

fn read(template: &str) -> Vec<String> {
    Reader::new(with_map(template).as_bytes()).map(describe).collect()
}

#[test]
fn a_record_has_its_own_rules() {
    let table = "Rules,puzzle\nhyper+X,$P\nclassic,$P\n,$P\nNormal rules apply,$P\n";
    assert_eq!(
        read(table),
        [
            "diagonal+windoku",
            "classic",
            "diagonal",
            "line 5: unknown rules \"Normal rules apply\"; name the rules with --rules"
        ]
    );
    assert_eq!(read(r#"{"rules":["anti-king","x"],"puzzle":"$P"}"#), ["diagonal+anti-king"]);
    let shared = r#"{"rules":"windoku","data":[{"x":"$P"},{"x":"$P","rules":"classic"}]}"#;
    assert_eq!(read(shared), ["windoku", "classic"]);
    assert_eq!(
        read(r#"{"rules":["classic","windoku"],"puzzle":["$P","$Q"]}"#),
        ["classic", "windoku"]
    );
}

#[test]
fn a_map_belongs_to_its_puzzle_and_is_no_answer() {
    let letters: String = MAP.bytes().map(|digit| char::from(digit - b'1' + b'a')).collect();
    let numbers: Vec<u8> = MAP.bytes().map(|digit| digit - b'1').collect();
    let rows: Vec<&[u8]> = numbers.chunks(9).collect();
    for (template, expected) in [
        ("puzzle,regions\n$P,$M\n", "jigsaw*"),
        ("regions,x,y\n$M,$P,$S\n", "jigsaw*="),
        ("puzzle,shape\n$P,$M\n", "jigsaw*"),
        (&format!("rules,regions,puzzle\ndiagonal,{letters},$P\n"), "jigsaw+diagonal*"),
        (&format!(r#"{{"x":"$P","regions":{rows:?}}}"#), "jigsaw*"),
        (r#"{"puzzle":"$P","shape":"$M","y":"$S"}"#, "jigsaw*="),
        (r#"["$P","$M"]"#, "jigsaw*"),
        ("puzzle,regions\n$P,\"Europe, Asia\"\n", "diagonal"),
        (r#"{"puzzle":"$P","regions":null}"#, "diagonal"),
    ] {
        assert_eq!(read(template), [expected], "{template}");
    }
}

#[test]
fn a_missing_or_impossible_map_is_malformed() {
    let (short, uneven) = (&MAP[1..], MAP.replacen('1', "2", 1));
    assert_eq!(
        read(&format!("rules,regions,puzzle\njigsaw,,$P\n,{short},$P\n,{uneven},$P\n")),
        [
            "line 2: a jigsaw needs a map of its regions, but none comes with these givens",
            "line 3: the map of regions has 80 cells, where the board has 81",
            "line 4: the region of r1c1 has 10 cells, where it needs 9",
        ]
    );
}

#[test]
fn chosen_rules_win_with_a_notice() {
    let text = with_map("rules,regions,puzzle\n,,$P\nclassic,,$P\nwindoku,,$P\n,$M,$P\n,,$P\n");
    let mut reader = Reader::new(text.as_bytes()).rules(Rules::Classic);
    let records: Vec<Record> = reader.by_ref().flatten().collect();
    assert_eq!(records[2].own_rules(), "windoku".parse::<Rules>().ok());
    let rules: Vec<String> = records.into_iter().map(Ok).map(describe).collect();
    assert_eq!(rules, ["classic", "classic", "classic", "jigsaw*", "classic"]);
    let notices: Vec<_> = reader.take_notices().iter().map(|it| (it.line(), it.kind())).collect();
    assert_eq!(notices, [(4, NoticeKind::OtherRules)]);
}
