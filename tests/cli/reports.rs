//! The output formats, the statistics and the plot.

use crate::run::{Sandbox, feed, lines, table};
use crate::support::*;

const HEADER: &str =
    "source,line,index,puzzle,clues,rules,status,solution,engine,timing,guesses,time_ns,detail\r\n";

#[test]
fn csv_has_the_documented_columns() {
    let ran = feed("-f csv", &format!("; note\n{}\n{}", numplace(EXAMPLE), &EXAMPLE[1..]));
    let start =
        format!("{HEADER}<stdin>,2,1,{EXAMPLE},28,diagonal,unique,{EXAMPLE_SOLUTION},simd,shared,");
    assert!(ran.stdout.starts_with(&start), "{ran:?}");
    assert!(ran.stdout.ends_with(
        "<stdin>,12,2,,,,malformed,,,,,,\"line 12: 80 cells, where a puzzle has 81\"\r\n"
    ));
    assert!(ran.column("time_ns")[0].parse::<u64>().unwrap() > 0);
    assert!(feed("-f csv --no-header", EXAMPLE).stdout.starts_with("<stdin>,1,1,"));
    for args in ["--isolate", "--engine singles"] {
        assert_eq!(feed(&format!("-f csv {args}"), EXAMPLE).column("timing"), ["isolated"]);
    }
}

#[test]
fn jsonl_has_the_fields_of_csv() {
    let input = lines(&[EXAMPLE, UNSOLVABLE, &EXAMPLE[1..]]);
    let (json, csv) = (feed("-f jsonl", &input), table(&feed("-f csv", &input).stdout));
    assert_eq!(json.lines().len(), 3);
    for (line, row) in json.lines().into_iter().zip(csv) {
        let object: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        assert_eq!(object.len(), row.len());
        for (key, value) in
            object.iter().filter(|(key, _)| *key != "time_ns" && !row[*key].is_empty())
        {
            assert_eq!(value.as_str().map_or(value.to_string(), str::to_owned), row[key]);
        }
        assert_eq!(object["solution"].is_null(), row["solution"].is_empty());
    }
}

#[test]
fn frames_are_those_of_the_original_program() {
    let ran = feed("-f grid", EXAMPLE);
    let (heading, frames) = ran.stdout.split_once('\n').unwrap();
    assert!(heading.starts_with("<stdin>:1  unique  "));
    assert_eq!(frames, include_str!("example-frames.txt").to_owned() + "\n");
}

#[test]
fn text_has_the_place_status_and_solution() {
    assert!(
        feed("", EXAMPLE).stdout.starts_with(&format!("<stdin>:1  unique  {EXAMPLE_SOLUTION}  "))
    );
}

#[test]
fn reports_read_back_as_their_puzzles() {
    let puzzles = [EXAMPLE, EMPTY, UNSOLVABLE, EXAMPLE_SOLUTION, CLASSIC];
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&puzzles));
    let commands = [
        "-o r.csv",
        "-o r.jsonl",
        "-o r.grid",
        "--excel -o r",
        "count --limit 9 -o c.csv",
        "check -o k.csv",
    ];
    for command in commands {
        sandbox.run(&format!("{command} in.txt")).exits(1);
        let report = command.split(' ').next_back().unwrap();
        assert_eq!(sandbox.run(&format!("{report} -f csv")).column("puzzle"), puzzles, "{command}");
    }
}

#[test]
fn excel_keeps_grids_as_text() {
    let ran = feed("--excel", EXAMPLE);
    assert!(ran.stdout.starts_with(&format!("\u{feff}{HEADER}")));
    assert_eq!(ran.column("solution"), [format!("=\"{EXAMPLE_SOLUTION}\"")]);
    feed("--excel -f line", EXAMPLE).exits(2);
}

#[test]
fn stats_list_the_ten_slowest() {
    let ran = feed("--stats -f csv --isolate", &lines(&minimal_puzzles(300))).says("Histogram");
    let slowest: Vec<&str> =
        ran.stderr.lines().skip_while(|line| *line != "Slowest puzzles").skip(1).collect();
    let times: Vec<u64> = ran.column("time_ns").iter().map(|time| time.parse().unwrap()).collect();
    let first_line: usize = slowest[0].split([':', '(']).nth(1).unwrap().trim().parse().unwrap();
    assert_eq!((slowest.len(), Some(&times[first_line - 1])), (10, times.iter().max()));
}

#[test]
fn the_plot_is_labelled_and_escapes_names() {
    let sandbox = Sandbox::new();
    sandbox.write("a&b.txt", lines(&minimal_puzzles(100)));
    sandbox.run("a&b.txt --plot times.svg").exits(0);
    let svg = sandbox.read("times.svg");
    assert!(
        ["a&amp;b.txt", "time per puzzle", "<polygon"].iter().all(|part| svg.contains(part)),
        "{svg}"
    );
    assert_eq!(sandbox.run("a&b.txt --plot no/such.svg").exits(2).stdout, "");
    sandbox.run("--plot empty.svg").exits(2).says("no puzzles");
}
