//! The help, and the examples in the documentation.

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

#[test]
fn help_is_short_and_ends_with_examples() {
    for command in
        " solve check count enumerate rate explain filter generate bench compare".split(' ')
    {
        let ran = feed(&format!("{command} -h"), "").exits(0);
        assert!(ran.lines().len() <= 66, "{}", ran.stdout);
        assert!(ran.lines().last().unwrap().starts_with("  numplace "));
    }
}

#[test]
fn the_long_help_has_the_rare_flags_too() {
    for command in ["", "check", "filter"] {
        let has_flag = |help| feed(&format!("{command} {help}"), "").stdout.contains("--encoding");
        assert_eq!(["-h", "--help"].map(has_flag), [false, true]);
    }
}

#[test]
fn a_misspelt_command_is_suggested_unless_it_is_a_file() {
    for (typed, meant) in [("chekc --minimal", "check"), ("genrate", "generate"), ("Rate", "rate")]
    {
        feed(&format!("{typed} f.txt"), "").exits(2).says(&format!("did you mean '{meant}'?"));
    }
    feed("puzzles", "").exits(2).says("puzzles: unreadable");
    Sandbox::new().write("chekc", EXAMPLE).run("chekc").exits(0).says("1 unique");
}

#[test]
fn summaries_fit_in_80_columns() {
    let mixed = [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC, &EXAMPLE[1..], EXAMPLE, EXAMPLE_SOLUTION];
    for command in
        ["solve", "check --minimal --duplicates", "rate", "filter --status unique --distinct"]
    {
        let ran = feed(command, &lines(&mixed).repeat(200));
        let mut summary = ran.stderr.lines().filter(|line| !line.starts_with("<stdin>"));
        assert!(summary.all(|line| line.chars().count() < 80), "{}", ran.stderr);
    }
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(feed(&format!("completions {shell}"), "").exits(0).stdout.contains("min-clues"));
    }
    let page = feed("man", "").exits(0).stdout;
    assert!(
        [".TH numplace", "\\-\\-isolate", "\\-\\-min\\-clues", "\\-\\-budget"]
            .iter()
            .all(|part| page.contains(part))
    );
}

#[cfg(unix)]
mod examples {
    use std::fs;

    use crate::run::{Sandbox, project};

    /// The contents of a document's code blocks in one language.
    fn blocks(document: &str, language: &str) -> Vec<String> {
        let text = fs::read_to_string(project(document)).unwrap();
        let blocks = text.split("```").skip(1).step_by(2);
        blocks
            .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
            .collect()
    }

    /// The words of a line, with a mark for each measurement and its unit.
    fn without_timings(line: &str) -> Vec<&str> {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        for at in 1..words.len() {
            if ["ns", "µs", "ms", "s", "puzzles/s"]
                .contains(&words[at].trim_end_matches([',', ';']))
            {
                words[at - 1..=at].fill("#");
            }
        }
        words
    }

    #[test]
    fn console_sessions_are_true() {
        let pages = ["usage", "collections", "rating", "analysis", "variants"]
            .map(|it| format!("docs/{it}.md"));
        for document in
            ["README.md", "README.ja.md"].into_iter().chain(pages.iter().map(|it| &it[..]))
        {
            let sandbox = Sandbox::new();
            sandbox.shell(&format!("cp -R '{}' data", project("data").display())).exits(0);
            let sessions = format!("\n{}", blocks(document, "console").concat());
            assert!(sessions.contains("\n$ "));
            for example in sessions.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let command = command.replace("cargo run --release -q --", "numplace");
                let ran = sandbox.shell(&format!("{{ {command}; }} 2>&1"));
                let actual: Vec<_> = ran.stdout.lines().map(without_timings).collect();
                let shown: Vec<_> = shown.lines().map(without_timings).collect();
                match shown.iter().position(|line| line[..] == ["..."]) {
                    Some(cut) => assert!(
                        actual.starts_with(&shown[..cut]) && actual.ends_with(&shown[cut + 1..]),
                        "{command}\n{}",
                        ran.stdout
                    ),
                    None => assert_eq!(actual, shown, "{command}"),
                }
            }
        }
    }

    /// The printing itself is tested with the books.
    #[test]
    fn the_recipes_for_books_and_drawings_run() {
        let sandbox = Sandbox::new();
        let recipes = blocks("docs/books.md", "sh").concat();
        let data = project("data");
        sandbox
            .shell(&format!(
                "set -e; chromium() {{ :; }}; cp -R '{}' data\n{recipes}",
                data.display()
            ))
            .exits(0);
        assert!(sandbox.read("book.html").contains("100 puzzles, with answers"));
        assert!(sandbox.read("children.html").contains("Classic 6×6"));
        assert!(sandbox.read("ja.html").contains("対角線"));
        assert_eq!(sandbox.names("drawings").len(), 10);
    }

    #[test]
    fn the_pictures_of_the_rules_are_drawings_of_the_samples() {
        let script = format!(
            "set -e; for sample in '{}'/*; do name=$(basename \"$sample\")
             numplace filter --limit 1 \"$sample\" -o \"${{name%.*}}.svg\"; done; diff -rq . '{}'",
            project("data/variants").display(),
            project("docs/variants").display()
        );
        Sandbox::new().shell(&script).exits(0);
    }

    #[test]
    fn the_picture_of_the_heart_is_what_its_command_draws() {
        let (pattern, picture) = (project("data/heart.pattern"), project("docs/heart.svg"));
        let script = format!(
            "numplace generate -q --pattern '{}' --seed 1 --format svg | cmp - '{}'",
            pattern.display(),
            picture.display()
        );
        Sandbox::new().shell(&script).exits(0);
    }

    /// This also pins what a seed generates, on every machine that runs the tests.
    #[test]
    fn the_data_can_be_made_again() {
        let script = blocks("data/README.md", "sh").concat();
        let data = project("data");
        Sandbox::new()
            .shell(&format!(
                "{script}diff -r -x README.md -x example.txt -x pencil-marks.txt -x heart.pattern . '{}'",
                data.display()
            ))
            .exits(0);
    }
}
