//! Writing puzzles of other rules and sizes, and pencil marks.

use crate::run::{Sandbox, feed};
use crate::support::*;

const ALL_OF_A_PUZZLE: &str = "--columns puzzle,rules,regions,cages";

fn generate(args: &str) -> crate::run::Ran {
    feed(&format!("generate -q -n 3 --seed 1 {args}"), "").exits(0)
}

/// `EXAMPLE` as pencil marks, with a 9 ruled out wherever the solution has another digit.
pub fn pencil_marks() -> String {
    let marks = |(given, solution): (char, char)| {
        ('1'..='9').map(move |digit| match digit {
            _ if digit == solution || (given == '.' && digit != '9') => digit,
            _ => '.',
        })
    };
    EXAMPLE.chars().zip(EXAMPLE_SOLUTION.chars()).flat_map(marks).collect()
}

#[test]
fn every_kind_of_puzzle_reads_back_from_every_format() {
    for (size, rules) in [
        (9, "windoku"),
        (9, "jigsaw"),
        (9, "jigsaw+diagonal"),
        (9, "jigsaw+anti-king"),
        (9, "anti-knight"),
        (4, "classic"),
        (5, "jigsaw"),
        (6, "jigsaw+diagonal"),
        (8, "disjoint"),
        (12, "diagonal"),
        (16, "classic"),
    ] {
        let kind = format!("--size {size} --rules {rules}");
        let args = format!("{kind} --min-clues {}", size * size / 2);
        let expected = generate(&format!("{args} {ALL_OF_A_PUZZLE}")).stdout;
        for format in ["line", "numplace", "grid", "csv", "jsonl", "csv --excel"] {
            for more in ["", "--solutions", "--solutions --blank 0"] {
                let (case, text) = (
                    format!("{kind} -f {format} {more}"),
                    generate(&format!("{args} -f {format} {more}")),
                );
                // Only a line may lack its rules, and the reader must then be told them.
                let is_told =
                    format == "line" && (text.stderr.contains("--rules") || rules == "classic");
                let flags = if is_told { &kind } else { &format!("--size {size}") };
                let read =
                    feed(&format!("filter {flags} --blank . {ALL_OF_A_PUZZLE}"), &text.stdout);
                assert_eq!((read.code, &read.stdout), (0, &expected), "{case}\n{}", read.stderr);
                if !more.is_empty() {
                    let checked = feed(&format!("check {flags} --require-answers"), &text.stdout);
                    assert_eq!(checked.code, 0, "{case}\n{}", checked.stderr);
                }
            }
        }
    }
}

#[test]
fn a_mixed_collection_keeps_its_rules_or_says_so() {
    let flagged = generate("-r windoku -f line").stdout + &generate("-r jigsaw+x").stdout;
    assert!(flagged.lines().all(|line| line.ends_with("||H") || line.ends_with("|X")));
    let (sandbox, input) = (Sandbox::new(), format!("{EXAMPLE}\n{flagged}"));
    sandbox.write("in", &input);
    for format in ["line", "numplace", "grid", "csv", "jsonl"] {
        let written = sandbox.run(&format!("filter in -q -f {format}")).exits(0);
        assert_eq!(feed("filter", &written.stdout).exits(0).stdout, input);
        assert_eq!(written.stderr, "");
    }
    assert!(sandbox.run("filter in -f grid").stdout.contains("\n; rules: windoku\n+-"));
    sandbox.run("filter in --columns puzzle").exits(1).says("in:2: the output cannot hold");
    let without_regions = sandbox.run("filter in --columns puzzle,rules").exits(0);
    assert_eq!(feed("filter", &without_regions.stdout).exits(0).stdout, input);
    sandbox.run("filter in --columns clues").exits(0);

    let knights = generate("-r anti-knight -f csv").stdout;
    feed("filter -q", &knights).exits(1).says("cannot hold the rules anti-knight");
    feed("filter -q -r anti-knight", &knights).exits(0).says("notice: the output cannot hold");
    let classic = format!("puzzle,rules\n{CLASSIC},classic\n");
    assert_eq!(feed("filter", &classic).exits(0).says("--rules classic").lines(), [CLASSIC]);
    assert_eq!(feed("filter -q -r classic", &classic).exits(0).stderr, "");
    assert_eq!(feed("filter -r windoku -f csv", &classic).column("rules"), ["windoku"]);
}

#[test]
fn a_grid_shows_regions_and_shaded_units() {
    let jigsaw = generate("-r jigsaw -f grid");
    assert!(jigsaw.stderr.is_empty() && !jigsaw.stdout.contains("+---------+---------+---------+"));
    let shaded = generate("-r x+windoku -f grid").stdout;
    assert_eq!(['(', '[', '{'].map(|it| shaded.matches(it).count() / 3), [5, 24, 12]);
}

#[test]
fn pencil_marks_read_back_and_are_drawn() {
    let marks = pencil_marks();
    for input in [marks.clone(), format!("puzzle,rules\n{marks},diagonal+windoku")] {
        for format in ["line", "numplace", "grid", "csv", "jsonl", "line --blank 0"] {
            let written = feed(&format!("filter -f {format}"), &input).stdout;
            assert_eq!(feed("filter -f csv", &written).exits(0).column("puzzle"), [&marks[..]]);
        }
    }
    for format in ["line", "grid"] {
        let solved = feed(&format!("filter --solutions -f {format}"), &marks).exits(0).stdout;
        feed("check --require-answers", &solved).exits(0);
    }
    let small = "12..1......4..3..234..34.2..1...1.34.2..1.3....41.341.34123..2.4";
    for format in ["line", "numplace", "grid", "csv"] {
        let written = feed(&format!("filter --size 4 -r classic --solutions -f {format}"), small);
        let read = feed("filter --size 4 --columns puzzle,answer", &written.stdout);
        assert_eq!(read.exits(0).lines()[1], format!("{small},2143342112344312"));
    }
    let drawn = feed("filter -f svg", &marks).exits(0).stdout;
    assert_eq!(drawn.matches("<text").count(), marks.matches(char::is_numeric).count());
}

#[test]
fn equivalents_are_found_under_other_rules_and_at_small_sizes() {
    for kind in ["-r windoku", "-r anti-knight", "--size 4 -r classic", "--size 6"] {
        let (sandbox, made) = (Sandbox::new(), generate(&format!("{kind} -f csv --solutions")));
        sandbox.write("a.csv", &made.stdout);
        let run = |args: &str| sandbox.run(&format!("{args} {kind}")).exits(0).stdout;
        run("filter a.csv --scramble 3 -o b.csv");
        run("check b.csv --require-answers");
        assert_ne!(sandbox.read("b.csv"), made.stdout);
        assert_eq!(run("filter a.csv --canonical"), run("filter b.csv --canonical"));
        assert_eq!(run("filter a.csv b.csv --distinct"), run("filter a.csv --distinct"));
        assert_eq!(run("filter a.csv --not-in b.csv"), "");
    }
}

#[test]
fn what_a_kind_of_puzzle_lacks_is_refused_by_name() {
    let mixed = format!("{EXAMPLE}\n{}{}\n", generate("-r jigsaw").stdout, pencil_marks());
    for flag in ["--distinct", "--canonical", "--scramble 1", "--distinct --clues 0 --invert"] {
        let ran =
            feed(&format!("filter {flag}"), &mixed).exits(2).says("a jigsaw has no canonical");
        assert_eq!(ran.says("pencil marks").lines().len(), 1);
    }
    for (args, cause) in [
        ("filter -r jigsaw --scramble 1", "jigsaw"),
        ("filter --size 16 --distinct", "16x16"),
        ("filter --size 6 --technique x-wing", "9x9"),
        ("generate --size 6 --difficulty easy,hard", "9x9"),
        ("generate --size 6 --columns +rating", "9x9"),
        ("generate --size 6 -r windoku", "windoku"),
        ("generate --size 4 --min-clues 17", "16 cells"),
    ] {
        assert_eq!(feed(args, "").exits(2).says(cause).stdout, "");
    }
    let impossible = feed("generate -r diagonal+windoku+anti-knight+anti-king -f csv", "");
    assert_eq!(impossible.exits(1).stdout, "");
}

#[test]
fn a_book_explains_each_kind_of_puzzle_in_it() {
    let small = generate("--size 4,6 -r classic --difficulty easy -f line").stdout;
    let book = feed("filter --size 4,6 -r classic -f html", &small).exits(0).stdout;
    for words in ["<h2>Classic 4×4<", "<h2>Classic 6×6<", "holds 1 to 4", "holds 1 to 6"] {
        assert!(book.contains(words), "{words}");
    }
    let book = generate("-r jigsaw+anti-king --difficulty easy -f html").stdout;
    assert!(book.contains("outlined region") && book.contains("a king's move apart"));
}

#[test]
fn killers_keep_their_cages_in_every_format() {
    let plain = generate("-r killer,killer+x -f line").stdout;
    assert!(plain.starts_with("3x3::k:") && plain.contains("\n3x3:d:k:"));
    assert!(generate("-r killer").stdout.starts_with("; rules: killer\n"));
    assert_eq!(generate("-r killer -f csv").lines()[0], "puzzle,rules,cages");
    // The forums' code holds neither givens nor such cages.
    let odd = format!("puzzle,cages\n{CLASSIC},\"0:r1c1,r1c2 12:r1c2,r5c5\"\n");
    for input in [plain, odd] {
        let expected = feed(&format!("filter {ALL_OF_A_PUZZLE}"), &input).exits(0).stdout;
        for format in ["line", "numplace", "grid", "csv", "jsonl", "csv --columns puzzle"] {
            let written = feed(&format!("filter -f {format}"), &input).exits(0).stdout;
            let read = feed(&format!("filter {ALL_OF_A_PUZZLE}"), &written).exits(0);
            assert_eq!(read.stdout, expected, "{format}");
        }
    }
}

#[test]
fn killers_are_never_taken_for_their_givens() {
    let (sandbox, killers) = (Sandbox::new(), generate("-r killer -f line").stdout);
    sandbox.write("killers", &killers).write("plain", EXAMPLE);
    assert_eq!(sandbox.run("filter killers --status unique").exits(0).stdout, killers);
    for flags in
        ["--distinct", "--canonical", "--scramble 1", "--not-in plain", "--difficulty easy"]
    {
        let ran = sandbox.run(&format!("filter -q killers {flags}")).exits(2).says("killer");
        assert!(ran.stdout.is_empty() && !ran.stderr.contains("duplicate"));
    }
    assert_eq!(sandbox.run("filter plain --not-in killers").exits(2).says("killer").stdout, "");
}

#[test]
fn other_symbols_and_jigsaw_killers_read_back_from_rows() {
    for (rules, symbols) in [
        ("x", "012345678"),
        ("x", "987654321"),
        ("jigsaw", "ABCDEFGHI"),
        ("jigsaw+killer", "123456"),
    ] {
        let made = |format| generate(&format!("-r {rules} --symbols {symbols} -f {format}")).stdout;
        for format in ["numplace", "grid"] {
            let read = feed(&format!("filter --strict --symbols {symbols}"), &made(format));
            assert_eq!(read.exits(0).stdout, made("line"));
        }
    }
    feed("generate --symbols 0123 --blank 0", "").exits(2).says("--blank");
}

#[test]
fn assumed_rules_are_not_written_down_for_a_classic_puzzle() {
    for (flags, code) in [
        ("--columns +rules", 2),
        ("--columns +status", 2),
        ("--columns +level", 2),
        ("--solutions", 1),
        ("-f html", 1),
    ] {
        feed(&format!("filter -q {flags}"), CLASSIC).exits(code).says("--rules");
    }
}

#[test]
fn auto_lets_no_copy_of_an_ambiguous_puzzle_through() {
    let sandbox = Sandbox::new();
    sandbox.write("test", format!("{}\n", CLASSIC.replace(['1', '2'], ".")).repeat(20));
    sandbox.run("filter -r classic --scramble 1 test -o copies").exits(0);
    assert_eq!(sandbox.run("filter -r auto --not-in test copies").exits(0).stdout, "");
}

#[test]
fn jigsaws_read_back_with_boxes_for_regions_and_in_other_symbols() {
    for (flags, puzzle, format) in [
        ("--size 4", "..43...1.2......|1122112233443344|", "grid"),
        ("--symbols ABCD", ".C.B........A.D.|1124114332234342|", "csv"),
    ] {
        let report = feed(&format!("{flags} -f {format}"), puzzle).exits(0).stdout;
        let read = feed(&format!("filter --strict {flags}"), &report).exits(0).stdout;
        assert_eq!(read, feed(&format!("filter {flags}"), puzzle).stdout);
    }
}
