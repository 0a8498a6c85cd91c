//! Killers in each notation, and under each command that reports.

use crate::run::{Sandbox, feed};

const CAGES: &str = "3: r1c2 r1c3\n4: r1c4 r2c4\n7: r2c3 r3c3\n3: r4c3 r4c4\n";
const SOLUTION: &str = "4123234112343412";

#[test]
fn every_notation_gives_the_same_killer() {
    let list = r#"[{"sum":3,"cells":[1,2]},{"sum":4,"cells":["R1C4","r2c4"]},
        {"sum":7,"cells":[6,10]},{"sum":3,"cells":[14,15]}]"#;
    let field = "3:r1c2,r1c3 4:r1c4,r2c4 7:r2c3,r3c3 3:r4c3,r4c4";
    for input in [
        CAGES.to_owned(),
        "....\n".repeat(4) + CAGES,
        format!("id\tcages\n1\t{field}\n"),
        format!("{{\"cages\": \"{field}\"}}\n"),
        format!("{{\"cages\": {list}}}\n"),
    ] {
        let ran = feed("--size 4 --strict -f csv", &input).exits(0);
        assert_eq!(ran.column("puzzle"), [format!("{} {field}", ".".repeat(16))], "{input}");
        assert_eq!([ran.column("rules"), ran.column("timing")], [["killer"], ["isolated"]]);
    }
}

#[test]
fn every_engine_solves_counts_and_checks() {
    for engine in ["simd", "singles", "backtrack"] {
        let run = |command: &str, input: &str| {
            feed(&format!("{command} --size 4 -f line --engine {engine}"), input).stdout
        };
        assert_eq!(run("solve", CAGES).trim(), SOLUTION);
        // Of 288 grids, one in six has 1 and 2 there.
        assert_eq!(run("count", "3: r1c1 r1c2\n").trim(), "48");
        let answered = |answer| run("check", &format!("{CAGES}Solution\n{answer}\n"));
        assert_eq!(answered(SOLUTION).trim(), "unique");
        assert_eq!(answered("1234341221434321").trim(), "wrong-answer");
    }
}

#[test]
fn a_report_and_a_solution_file_read_back_as_the_killer() {
    let sandbox = Sandbox::new();
    sandbox.write("in/k.txt", CAGES).run("in --size 4 --into out -o report.csv").exits(0);
    for file in ["report.csv", "out/k.solution.txt"] {
        let ran = sandbox.run(&format!("{file} --size 4 --strict -f line")).exits(0);
        assert_eq!(ran.lines(), [SOLUTION]);
    }
}

#[test]
fn a_bad_cage_is_named() {
    feed("--size 4", "30: r1c1 r1c2\n").exits(1).says("conflict: the cage of 30 at r1c1");
    feed("--size 4", "3: r1c1 r1c1\n").exits(2).says("r1c1 twice");
    feed("--size 4", "3: r1c1 r5c1\n").exits(2).says("r5c1");
}

#[test]
fn cages_that_fill_another_board_are_told_their_size() {
    for size in [4, 6, 12] {
        let made = feed(&format!("generate -r killer --seed 1 --size {size}"), "").exits(0);
        let cages = made.lines()[1 + size..].join("\n");
        feed(&format!("--size {size}"), &cages).exits(0).says("1 unique");
        feed("", &cages).exits(2).says(&format!("read it with --size {size}"));
    }
}

#[test]
fn ratings_and_explanations_are_refused() {
    for command in ["rate", "explain"] {
        feed(command, CAGES).exits(2).says("a killer has no rating");
    }
}

#[test]
fn a_small_killer_with_few_cages_is_written_with_its_size() {
    for format in ["numplace", "grid", "line", "csv", "jsonl"] {
        let written = feed(&format!("filter --size 4 -f {format}"), CAGES).exits(0).stdout;
        assert_eq!(feed("--strict --size 4,9 -f line", &written).exits(0).lines(), [SOLUTION]);
        feed("--strict", &written).exits(2);
    }
}
