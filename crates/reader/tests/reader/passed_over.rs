//! What stands beside a puzzle is read or told of, unless it is prose or source code.

use numplace_reader::{Origin, ReadOptions, Reader, Rejection, read_all};

use crate::support::{CLASSIC, EXAMPLE, EXAMPLE_SOLUTION, numplace, rows};

/// The number of records, and the errors and notices.
fn outcome(text: &str) -> (usize, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes());
    let (records, errors): (Vec<_>, Vec<_>) = reader.by_ref().partition(Result::is_ok);
    let errors = errors.into_iter().map(|it| it.unwrap_err().to_string());
    (records.len(), errors.chain(reader.take_notices().iter().map(|it| it.to_string())).collect())
}

fn assert_told(text: &str, records: usize, words: &str) {
    let (read, messages) = outcome(text);
    assert!(read == records && messages.len() == 1, "{text}\n{read} {messages:?}");
    assert!(messages[0].contains(words), "{text}\n{messages:?}");
}

fn walked(text: &str) -> Result<usize, Rejection> {
    let records = read_all(text.as_bytes(), &ReadOptions::default().into(), Origin::Walked)?;
    let (entries, notices) = records.into_parts();
    Ok(entries.len() + notices.len())
}

/// The forums' code of a killer whose cages are its rows.
fn code() -> String {
    (0..81).fold("3x3::k:".into(), |code, cell| format!("{code}{}:", 45 * 256 + cell / 9))
}

#[test]
fn source_code_and_prose_give_no_message() {
    for text in [
        "if __name__ == '__main__':\n    main()\n",
        "[0.3.10]: compare/v0.3.9...v0.3.10\n[0.1.2]: compare/v0.1.1...v0.1.2\n",
        "SERVER_AUTH = '1.3.6.1.5.5.7.3.1'\n",
        "table = b'\\x00\\x01\\x02\\x03\\x04\\x05\\x06\\x07\\x08\\t\\n\\x0b\\x0c\\r\\x0e'\n",
        "IN = 0x0001;\nPRI = 0x0002;\nOUT = 0x0004;\nERR = 0x0008;\nHUP = 0x0010;\n",
        "struct Iter {\n    input: Input,\n    grid,\n    at: usize,\n}\n",
        "It saves the\n   input, and then goes on.\n\n   It returns 1, or 0.\n",
        "| magic word    |\n| header size   |\n| data size     |\n| sample rate   |\n",
        "commit 2b1f096145d00fdeb5e0f4990408205350460130\n",
        "[v0.10.0]: compare/v0.9.1...v0.10.0\n",
        &"assert distance(G2, G3) == 7\n".repeat(9),
        "Copyright 2003, 2004, 2005, 2008 the authors\n",
        "pub struct ring_entry__inner_ty_1__inner_ty_1 {\n",
        "    (0, 1),\n    (1, 2),\n    (2, 3),\n    (3, 4),\n",
        &("Authors\n".to_owned() + &"An Author (1998-2001)\n".repeat(8)),
    ] {
        assert_eq!(walked(text), Err(Rejection::NoPuzzle), "{text}");
    }
    assert_eq!(outcome(&(numplace(EXAMPLE) + "1. r1c1 = 9\n")), (1, vec![]));
}

#[test]
fn a_walk_passes_over_no_small_board() {
    for text in ["  4 ;\n    ;\n 2  ;\n3  1;\n", "0,0,4,0\n0,0,0,0\n0,2,0,0\n3,0,0,1\n"] {
        assert_eq!(walked(text), Ok(1), "{text}");
    }
}

#[test]
fn no_board_hides_behind_its_blanks_or_its_symbols() {
    let listed = |blank: &str| -> String {
        let cell = |it: char| if it == '.' { blank.to_owned() } else { it.to_string() };
        let row = |row: &str| format!("[{}],\n", Vec::from_iter(row.chars().map(cell)).join(", "));
        ["3...1.", "....2.", "42...3", "..3...", ".6...5", "....4."].map(row).concat()
    };
    let cell = |at: usize| match (at + at / 16 * 5) % 16 {
        _ if at.is_multiple_of(7) => '.',
        digit => char::from_digit(digit as u32, 16).unwrap(),
    };
    let dense_hex = format!("{{\"puzzle\":\"{}\"}}\n", String::from_iter((0..256).map(cell)));
    let in_rows = |symbols: &str| -> String {
        let cell = |it: char| {
            it.to_digit(10).map_or('.', |at| symbols.chars().nth(at as usize - 1).unwrap())
        };
        Vec::from_iter(rows(EXAMPLE).map(|row| String::from_iter(row.chars().map(cell)))).join(" ")
    };
    for board in [
        in_rows("一二三四五六七八九"),
        in_rows("SNATCHERO"),
        listed("None"),
        listed("NaN"),
        ",,,3\n1,,,\n,,,\n,2,4,\n".into(),
        dense_hex,
    ] {
        assert!(walked(&board).is_ok_and(|messages| messages > 0), "{board}");
        let (records, messages) = outcome(&format!("{}\n{board}", numplace(EXAMPLE)));
        assert!(records == 1 && !messages.is_empty(), "{board}");
    }
    let mini = format!("[{}]", listed("0").replace('\n', "").trim_end_matches(','));
    assert_told(&format!(r#"{{"puzzle":"{EXAMPLE}","mini":{mini}}}"#), 1, "\"mini\"");
}

#[test]
fn a_second_puzzle_in_a_record_is_read_or_named() {
    assert_eq!(outcome(&format!("day,easy,hard\n1,{EXAMPLE},{CLASSIC}\n")), (2, vec![]));
    let object = format!(r#"{{"day":"2024-03-01","easy":"{EXAMPLE}","hard":"{CLASSIC}"}}"#);
    assert_told(&object, 1, "\"hard\"");
    let begun = EXAMPLE_SOLUTION[..20].to_owned() + &EXAMPLE[20..];
    assert_eq!(outcome(&object.replace(CLASSIC, &begun)), (1, vec![]));
}

#[test]
fn a_walk_passes_over_no_killer_in_another_notation() {
    // Each row has three cages of three cells.
    let cages = |write: fn(usize, [usize; 3]) -> String| -> String {
        (0..27).map(|at| write(at / 3, [0, 1, 2].map(|it| at % 3 * 3 + it)) + "\n").collect()
    };
    for text in [
        cages(|row, [a, b, c]| format!("(15, [({row}, {a}), ({row}, {b}), ({row}, {c})]),")),
        cages(|row, columns| format!("{:?} 15", columns.map(|it| 9 * row + it + 1))),
        cages(|row, [a, b, _]| format!("9 = r{0}c{1} r{0}c{2}", row + 1, a + 1, b + 1)),
        cages(|row, [a, b, _]| format!("Cage {row}: sum=9, cells=({row},{a}) ({row},{b})")),
        "F<<".repeat(3) + &"^<<".repeat(24),
    ] {
        assert!(walked(&text).is_ok_and(|messages| messages > 0), "{text}");
    }
}

#[test]
fn the_givens_beside_cages_are_not_dropped() {
    for (givens, words) in [
        (".".repeat(36), "--size 6"),
        ("2".to_owned() + &".".repeat(15), "--size 4"),
        (".".repeat(80), "80 cells"),
    ] {
        assert_told(&format!("puzzle\tcages\n{givens}\t3:r1c1,r1c2\n"), 0, words);
    }
    assert_eq!(outcome(&format!("puzzle,cages\n{EXAMPLE},NA\n")), (1, vec![]));
}

#[test]
fn headers_dates_and_form_feeds_are_no_rows() {
    let cells = |row: &str, glue: &str| Vec::from_iter(row.chars().map(String::from)).join(glue);
    let sheet: String = rows(EXAMPLE).map(|it| cells(&it.replace('.', "0"), ",") + "\n").collect();
    let table: String = rows(EXAMPLE).map(|it| format!("| {} |\n", cells(it, " | "))).collect();
    let header = format!("| c{} |\n|{}\n", cells("123456789", " | c"), "---|".repeat(9));
    for text in [
        format!("0,1,2,3,4,5,6,7,8\n{sheet}"),
        header + &table,
        format!("1.3.24\n{sheet}"),
        format!("12:30\n{sheet}"),
        format!("\x0c{}", numplace(EXAMPLE)),
    ] {
        assert_eq!(crate::reading::read(text.as_bytes()), [EXAMPLE], "{text}");
    }
}

#[test]
fn a_puzzle_joined_to_a_field_is_not_lost() {
    assert_told(&format!("puzzle\n{EXAMPLE}\n{EXAMPLE}{CLASSIC}\n"), 1, "several boards");
    assert_told(&format!(r#"{{"puzzle":"{EXAMPLE}\n{CLASSIC}\n"}}"#), 0, "several boards");
    assert_eq!(outcome(&format!(r#"{{"puzzle":"{EXAMPLE}\n{EXAMPLE_SOLUTION}"}}"#)), (1, vec![]));
    let table = format!("puzzle,solution\n{EXAMPLE},{EXAMPLE_SOLUTION}{CLASSIC}\n");
    assert!(Reader::new(table.as_bytes()).next().unwrap().unwrap().has_illegible_answer());
}

#[test]
fn a_latex_table_and_a_cut_array_are_told_of() {
    let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(" & ");
    let latex: String =
        rows(EXAMPLE).map(|it| row(it).replace('.', " ") + "\\\\ \\hline\n").collect();
    assert_told(&format!("{CLASSIC}\n\n{latex}"), 1, "seems to hold a puzzle");
    let cut = "board = [[9, 4, 0, 1, 7, 6, 3, 0, 0], [0, 7, 6, 0, 5, 8, 9, 4, 2], ";
    assert_told(&format!("{CLASSIC}\n{cut}"), 1, "18 cells");
}

#[test]
fn cages_in_any_other_field_are_not_dropped() {
    for text in [
        format!("puzzle,cages\n{EXAMPLE},3:r1c1,r1c2 7:r2c1,r2c2\n"),
        format!("puzzle\tsums\n{EXAMPLE}\t3:r1c1,r1c2\n"),
        format!("puzzle\tmore\n{EXAMPLE}\t3:r1c1,r1c2\n"),
        format!("puzzle,code\n{EXAMPLE},{}\n", code()),
        format!(r#"{{"puzzle":"{EXAMPLE}","more":{{"cages":[{{"sum":3,"cells":[0,1]}}]}}}}"#),
    ] {
        let (records, messages) = outcome(&text);
        assert!(records == 0 && messages[0].contains("cages that are not read"), "{text}");
    }
}

#[test]
fn a_damaged_line_among_cages_spoils_its_killer() {
    for line in ["    r1c3", "l5: r5c7 r5c8", ": r2c1 r3c1", "17:", "17: rlcl r3cl"] {
        assert_told(&format!("3: r1c1 r1c2\n{line}\n4: r9c1 r9c2\n"), 0, "line 2: cages");
        assert_told(&format!("3: r1c1 r1c2\n{line}\n"), 0, "line 2: cages");
    }
    assert_told(&(numplace(EXAMPLE) + "l5: r5c7 r5c8\n4: r9c1 r9c2\n"), 0, "line 10: cages");
    assert_eq!(outcome("1:\n3: r1c1 r1c2\nKiller 2\n4: r9c1 r9c2\n"), (2, vec![]));
}

#[test]
fn the_forums_code_hides_nothing_beside_it() {
    let code = code();
    assert_eq!(outcome(&format!("{EXAMPLE} {code} {code}\n")), (3, vec![]));
    assert_told(&format!("{EXAMPLE}\n# {code}\n"), 1, "this comment");
    assert_told(&format!("; rules: thermo\n{code}\n"), 0, "thermo");
    let text = format!("; rules: anti-king\n{code}\n");
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(record.as_puzzle().rules(), "killer+anti-king".parse().unwrap());
}

#[test]
fn rules_above_a_table_are_not_ignored_in_silence() {
    assert_told(&format!("; rules: classic\npuzzle\n{CLASSIC}\n"), 1, "needs a rules field");
}
