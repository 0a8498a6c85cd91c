//! CSV and TSV under a header.

use numplace_reader::Reader;

use crate::answers::{assert_reads, expand};
use crate::support::{EXAMPLE, EXAMPLE_SOLUTION};

fn numbered(prefix: &str) -> String {
    (0..81).map(|cell| format!("{prefix}{cell}")).collect::<Vec<_>>().join(",")
}

#[test]
fn quotes_follow_the_specification() {
    assert_reads(&[
        ("puzzle,note,solution\n$P,\"a\n\"\"b\"\",\n$Q\",$S\n$Q,,$T", "PS QT"),
        ("id,puzzle,solution\n1,\"%P\",\"%S\"\n2,\"%Q\n\",\n", "PS Q"),
        ("puzzle\n\"%P\"\n\"\"\n\"%Q\"\n", "P NoPuzzle@11 Q"),
        ("\"\",\"puzzle\"\n\"1\",\"$P\"\n", "P"),
        ("puzzle,solution\n\"=\"\"$P\"\"\",'$S\n", "PS"),
        ("note\tpuzzle\n5\" disk\t$P\n6\" disk\t$Q\n", "P Q"),
    ]);
}

#[test]
fn a_stray_quote_swallows_no_row() {
    assert_reads(&[
        ("puzzle\tnote\n$P\t\"open\n$Q\tx\n$P\ty\n", "Syntax@2 Q P"),
        ("puzzle\tnote\n$P\t\"open\n$Q\t\"open too\n$P\ty\n", "Syntax@2 Syntax@3 P"),
        ("note,puzzle\ny,$P\n\"open,$P\nx,$Q\n", "P Syntax@3 Q"),
    ]);
}

#[test]
fn prose_is_no_row_but_a_lone_id_is() {
    assert_reads(&[
        ("id,puzzle\n1,$P\nPart two\n2,$Q\nTotal: 2 puzzles\n", "P Q"),
        ("puzzle,id\n$P,1\n(1 row)\n", "P"),
        ("puzzle,solution,id\n$P,$S,1\n,,\n$Q,$T,2\n,,\n,,\n```\n", "PS QT"),
        ("puzzle,a,b,c,d,e,f,g,h\n$P,,,,,,,,\n,,,,,,,,\n,,,,,,,,\n", "P"),
        ("id,puzzle\nA1,$P\nA2\nA3,$Q\n4", "P NoPuzzle@3 Q NoPuzzle@5"),
    ]);
}

#[test]
fn only_a_short_line_is_a_comment() {
    assert_reads(&[
        ("id,puzzle\n# a note\n#1,$P\n// 2,$Q\n;3,$P\n# 4,\n", "P Q P NoPuzzle@6"),
        ("id;puzzle\n;$P\n;$Q\n", "P Q"),
        ("puzzle,solution\n#N/A,$S\n# $Q,$T\n$P,$S\n", "NoPuzzle@2 PS"),
        ("#,puzzle\n1,\n2,$P\n", "NoPuzzle@2 P"),
    ]);
}

#[test]
fn no_row_is_lost_or_invented() {
    assert_reads(&[
        ("id,puzzle\n1,$P\n2\n3,$Q\nfour\n5,$P\n", "P NoPuzzle@3 Q NoPuzzle@5 P"),
        ("puzzle,solution,note\n,$S,like $Q\n$P,,\n,,\n", "NoPuzzle@2 P"),
        ("source,puzzle,level\nsudoku,,easy\nx,$P,hard\n", "NoPuzzle@2 P"),
        ("id,puzzle\n1,$P\nid,puzzle\n1,$Q\nsolution\tquiz\n$S\t$P\n", "P Q PS"),
        ("id,puzzle,score (1=easy)\n1,$P,1\n2,,2\n", "P NoPuzzle@3"),
        ("id,\"long\nname\",puzzle\n1,a,$P\n2,b,\n", "P NoPuzzle@4"),
        ("# id,puzzle\n1,$P\n2,\n", "P NoPuzzle@3"),
        ("id,puzzle,solution\n1,$P,$S\n12345", "PS NoPuzzle@3"),
        ("id|note|puzzle\n1|; x|$P\n2|ok|\n", "P NoPuzzle@3"),
        ("Sudoku, easy\n$P,$S\nNo. 2, revised\n$Q,$T\n", "PS QT"),
    ]);
}

#[test]
fn columns_are_known_by_name_or_else_by_content() {
    assert_reads(&[
        ("x,y\n$P,$S\n,$T\n$Q,$T9\n", "PS NoPuzzle@3 Q?"),
        (";puzzle;solution\n0;;$T\n1;&P;&S\n", "NoPuzzle@2 PS"),
        ("x\ty\n&P\t&S\n", "PS"),
        ("target,input\n$S,$P\n", "PS"),
        ("puzzle,grid,solutions\n1,$P,1\n", "P"),
        ("puzzle,solutions,label\n$P,1,$S\n", "PS"),
        ("puzzle,solution\n$P,8.6E+80\n4.3E+78,$S\n", "P? Cell@3"),
        (&format!(",{}\n0,@P\n1,@Q\n2,3\n", numbered("")), "P Q NoPuzzle@4"),
        (&format!("{},{},level\n@P,@S,1\n", numbered("p"), numbered("s")), "PS"),
    ]);
}

#[test]
fn fields_are_kept_as_written() {
    let fields = |template: &str| -> Vec<String> {
        let record = Reader::new(expand(template).as_bytes()).flatten().next().unwrap();
        record.fields().map(|(name, text)| format!("{name}={text}")).collect()
    };
    let (puzzle, solution) = (format!("puzzle={EXAMPLE}"), format!("solution={EXAMPLE_SOLUTION}"));
    assert_eq!(
        fields("id,puzzle,メモ,level\n007,$P,\"ａ,\"\"\nb\"\n"),
        ["id=007", &puzzle, "メモ=ａ,\"\nb", "level="]
    );
    assert_eq!(
        fields(&format!("id,{},{}\n7,@P,@S\n", numbered("p"), numbered("s"))),
        ["id=7", &puzzle.replace('.', "0"), &solution]
    );
    assert_eq!(
        fields(r#"{"id": 1.50, "puzzle": "$P", "tags": ["a"], "note": "ａ\n"}"#),
        ["id=1.50", &puzzle, r#"tags=["a"]"#, "note=ａ\n"]
    );
    assert_eq!(
        fields("id,by,note,puzzle\nA,Bo,gone\nB,Cy,,$P\n"),
        ["id=B", "by=Cy", "note=", &puzzle]
    );
    assert_eq!(fields(r#"{"id": 1, "data": {"puzzle": "$P"}}"#), ["id=1", &puzzle]);
    assert_eq!(fields(r#"{"columns": ["id", "puzzle"], "data": [[1, "$P"]]}"#), ["id=1", &puzzle]);
    assert_eq!(fields(r#"{"id": {"3": "a"}, "puzzle": {"3": "$P"}}"#), ["id=a", &puzzle]);
}

#[test]
fn a_second_header_must_name_the_puzzle() {
    assert_reads(&[
        ("puzzle,id\n$P,1\ncells,note\n$Q,x\n", "P NoPuzzle@3 Q"),
        ("puzzle,solution\n$P,$S\nid,x,y\n1,$Q,$T\n", "PS NoPuzzle@3 NoPuzzle@4"),
        ("puzzle,id\n$P,1\nmissing,2\n$Q,3\n", "P NoPuzzle@3 Q"),
        ("puzzle,author\n$P,Ann\nmissing,Bob\n$Q,Cy\n", "P NoPuzzle@3 Q"),
        ("id;puzzle;note\n1;$P;a\n;$Q\n", "P Q"),
    ]);
}

#[test]
fn a_row_that_a_quoted_field_swallowed_gives_a_notice() {
    for (template, expected) in [
        ("puzzle,author\n$P,Ann\n$P,\"\n$Q,\"\n$P,Bob\n", &[3][..]),
        ("author,puzzle\nAnn,$P\n\",$Q\n\",$P\n", &[3]),
        ("puzzle,note,solution\n$P,\"a,\nb\",$S\n", &[]),
        ("puzzle,canonical\n\"%P\",\"%Q\"\n$P,$Q\n", &[]),
    ] {
        let text = expand(template);
        let mut reader = Reader::new(text.as_bytes());
        assert!(reader.by_ref().all(|entry| entry.is_ok()), "{template}");
        let lines: Vec<u64> = reader.take_notices().iter().map(|it| it.line()).collect();
        assert_eq!(lines, expected, "{template}");
    }
}

#[test]
fn surplus_fields_after_a_grid_are_kept() {
    let text = expand("id,puzzle\n1,$P,hard,2020\n2,$P,\n");
    let records: Vec<_> = Reader::new(text.as_bytes()).flatten().collect();
    assert!(records[0].fields().skip(2).eq([("", "hard"), ("", "2020")]));
    assert_eq!(records[1].fields().count(), 2);
}

#[test]
fn other_numbered_columns_do_not_hide_a_named_puzzle() {
    let header = format!("puzzle,{},{},{}", numbered("a"), numbered("b"), numbered("c"));
    assert_reads(&[(&format!("{header}\n$P{}\n", ",x".repeat(243)), "P")]);
}
