//! The `html` and `svg` formats.

use std::collections::HashSet;

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

/// The text between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The digits that a drawing shows, on one line. Pencil marks are left out.
fn digits(drawing: &str) -> String {
    let width = between(drawing, "viewBox=\"-1 -1 ", " ")[0];
    let side = width.parse::<usize>().unwrap() / 10;
    let mut cells = vec!['.'; side * side];
    for text in between(drawing, "<text class=", "</text>") {
        let parts: Vec<&str> = text.split('"').collect();
        let [x, y] = [parts[3], parts[5]].map(|it| it.parse::<f64>().unwrap() as usize / 10);
        if parts[1] != "mark" {
            cells[y * side + x] = text.chars().last().unwrap();
        }
    }
    cells.into_iter().collect()
}

fn figures(book: &str) -> Vec<String> {
    between(book, "<figure>", "</figure>").into_iter().map(digits).collect()
}

#[test]
fn a_book_has_its_puzzles_and_then_their_answers() {
    let (sandbox, args) = (Sandbox::new(), "generate -n 5 --seed 1 --difficulty medium");
    sandbox.run(&format!("{args} --per-page 2 --first-number 101 -o book.html")).exits(0);
    let (book, puzzles) = (sandbox.read("book.html"), feed(&format!("{args} -f line"), ""));
    let grids = figures(&book);
    assert!(grids[..5] == puzzles.lines() && grids.len() == 10);
    assert!((0..5).all(|at| is_solution(&grids[at], &grids[at + 5], true)));
    let level = "Diagonal: medium";
    assert_eq!(between(&book, "<h2>", "<"), ["How to play", level, level, level, "Answers"]);
    assert_eq!(between(&book, "No. ", "<"), ["101", "102", "103", "104", "105"].repeat(2));
    assert_eq!(between(&book, "Answer on page ", "<"), ["6"; 5]);
    assert!(between(&book, "<figure>", "</figure>").iter().all(|it| it.contains("\"shaded\"")));
    assert!(["<script", "src=", "href=", "url(", "@import"].iter().all(|it| !book.contains(it)));
}

#[test]
fn mixed_puzzles_are_gathered_into_chapters_unless_they_are_in_order() {
    let made = |flags: &str| feed(&format!("generate --seed 1 -f line {flags}"), "").stdout;
    let [easy, hard] = ["easy", "hard"].map(|level| made(&format!("--difficulty {level}")));
    let classic = made("--difficulty easy -r classic");
    let headings = |input: &[&str]| {
        let book = feed("filter -r auto -f html", &input.concat()).exits(0).stdout;
        let rules = between(&book, "</h2><p class=\"rules\">", "<");
        assert_eq!(rules.iter().filter(|it| it.contains("shaded diagonal")).count(), 2);
        between(&book, "<h2>", "<")[2..5].join(", ")
    };
    assert_eq!(
        headings(&[&hard, &classic, &easy, &hard]),
        "Diagonal: easy, Diagonal: hard, Classic: easy"
    );
    assert_eq!(
        headings(&[&hard, &classic, &easy]),
        "Diagonal: hard, Classic: easy, Diagonal: easy"
    );
}

#[test]
fn classic_grids_are_unshaded_and_titles_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", CLASSIC);
    let texts = ["--title", "</title><script>a&b", "--author", "<script>"];
    let book = sandbox.run_with("filter in.txt -r classic -f html", &texts).exits(0).stdout;
    assert!(!book.contains("<script") && !book.contains("shaded"));
    assert!(book.contains("&#60;script&#62;a&#38;b"));
}

#[test]
fn a_book_of_improper_puzzles_does_not_pass() {
    let ran =
        feed("filter -f html", &lines(&[EXAMPLE, EMPTY])).exits(1).says("<stdin>:2: multiple");
    assert!(ran.stdout.contains(">multiple<"));
    feed("generate --title x", "").exits(2).says("for a book");
    feed("generate --paper a5", "").exits(2).says("for a book");
}

#[test]
fn a_drawing_is_of_one_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("d/one.txt", EXAMPLE).write("two.txt", lines(&[EXAMPLE, EMPTY]));
    sandbox.run("filter d -o d/puzzle.svg").exits(0);
    assert_eq!(digits(&sandbox.read("d/puzzle.svg")), EXAMPLE);
    assert_eq!(digits(&sandbox.run("filter d -f svg --solutions").stdout), EXAMPLE_SOLUTION);
    sandbox.run("filter two.txt --into d/each -f svg").exits(0);
    assert_eq!(digits(&sandbox.read("d/each/q2.svg")), EMPTY);
    for args in ["filter two.txt", "generate -n 2"] {
        sandbox.run(&format!("{args} -o two.svg")).exits(2).says("--into DIR --format svg");
    }
    assert_eq!(sandbox.names(""), ["d", "two.txt"]);

    sandbox.run("filter d -o d/book.html").exits(0);
    sandbox.run("filter d -o d/book.html").exits(0);
    sandbox.run("check d").exits(0).says("1 puzzle: 1 unique; 4 files skipped");
}

/// Prints a book with Chromium, and returns the text of each page and the paper's size in points.
#[cfg(unix)]
fn print(sandbox: &Sandbox, book: &str) -> (Vec<String>, Vec<f64>) {
    let script = format!(
        "set -e; [ \"$(id -u)\" != 0 ] || as_root=--no-sandbox
         chromium --headless $as_root --disable-gpu --disable-quic --no-first-run --disable-sync \
           --disable-background-networking --disable-component-update --user-data-dir=profile \
           --no-pdf-header-footer --print-to-pdf=book.pdf {book}
         pdftotext -layout book.pdf; pdfinfo book.pdf"
    );
    let info = sandbox.shell(&script).exits(0).stdout;
    let size = between(&info, "Page size:", "pts")[0].split('x').map(|it| it.trim().parse());
    let pages = sandbox.read("book.txt").split_terminator('\x0c').map(str::to_owned).collect();
    (pages, size.map(Result::unwrap).collect())
}

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium and poppler"]
fn the_printed_pages_are_where_the_book_says() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 30 --seed 2 --min-clues 26 --paper 6x9 -o book.html").exits(0);
    let (pages, size) = print(&sandbox, "book.html");
    assert_eq!(size.iter().map(|it| it.round()).collect::<Vec<_>>(), [6.0 * 72.0, 9.0 * 72.0]);
    assert_eq!(pages.len(), sandbox.read("book.html").matches("<section").count());

    let numbers = |page: &str, after: &str| -> Vec<usize> {
        let number = |rest: &str| rest.split_whitespace().next().unwrap().parse().unwrap();
        page.split(after).skip(1).map(number).collect()
    };
    let (mut promised, mut found) =
        (std::collections::HashMap::new(), std::collections::HashMap::new());
    for (number, page) in (1..).zip(&pages).skip(1) {
        let footer = page.trim_end().lines().last().unwrap();
        assert!(footer.split_whitespace().any(|word| word == number.to_string()), "{page}");
        if page.trim_start().starts_with("Answers") {
            found.extend(numbers(page, "No. ").into_iter().map(|puzzle| (puzzle, number)));
        }
        promised.extend(numbers(page, "No. ").into_iter().zip(numbers(page, "Answer on page ")));
    }
    assert!(promised == found && found.len() == 30);

    let contents: Vec<&str> = pages[1].lines().filter(|line| !line.trim().is_empty()).collect();
    assert!(contents.len() > 5);
    for line in &contents[1..contents.len() - 1] {
        let (heading, number) = line.trim().rsplit_once(' ').unwrap();
        let is_headed = |at: usize| pages[at - 1].trim_start().starts_with(heading.trim());
        assert!(
            is_headed(number.parse().unwrap()) && !is_headed(number.parse::<usize>().unwrap() - 1)
        );
    }
}

#[test]
fn a_default_book_has_three_levels_and_symmetric_clues() {
    let book = feed("generate -n 7 --seed 1 -r classic,diagonal -f html", "").exits(0).stdout;
    let chapters = ["Classic", "Diagonal"]
        .map(|it| ["easy", "medium", "hard"].map(|level| format!("{it}: {level}")));
    assert_eq!(between(&book, "<h2>", "<")[2..8], chapters.concat());
    let grids = figures(&book);
    assert_eq!(grids.len(), 2 * 14);
    for grid in &grids[..14] {
        assert!(grid.chars().zip(grid.chars().rev()).all(|(a, b)| (a == '.') == (b == '.')));
    }
    assert!(grids[..3].iter().all(|easy| easy.matches(char::is_numeric).count() >= 32));
}

#[test]
fn no_two_puzzles_of_a_book_share_an_answer_or_are_equivalent() {
    let args = "generate --size 4 -r classic --difficulty easy --seed 1 -f html";
    let book = feed(&format!("{args} -n 100 -j1"), "").exits(0).stdout;
    assert_eq!(feed(&format!("{args} -n 100 -j3"), "").stdout, book);
    let grids = figures(&book);
    assert_eq!(grids[100..].iter().collect::<HashSet<_>>().len(), 100);
    feed("check --size 4 -r classic --duplicates", &grids[..100].join("\n")).exits(0);
    let short = feed(&format!("{args} --size 6 -n 289"), "").exits(1).says("a chapter ends early");
    assert_eq!(figures(&short.stdout).iter().filter(|it| it.len() == 36).count(), 2 * 289);
    let twice = lines(&[EXAMPLE, &disguised(EXAMPLE)]);
    feed("filter -f html", &twice)
        .exits(0)
        .says("No. 2 has the answer of an earlier puzzle, or is");
}

/// The thinnest line and the smallest type in the drawings of a book, in points.
fn finest(book: &str) -> [f64; 2] {
    ["stroke-width=\"", "font-size=\""].map(|attribute| {
        let sizes = between(book, "<svg ", "</svg>").into_iter().flat_map(|drawing| {
            let number = |start, end| between(drawing, start, end)[0].parse::<f64>().unwrap();
            let scale = number(" width=\"", "mm") / number("viewBox=\"-1 -1 ", " ") * 72.0 / 25.4;
            between(drawing, attribute, "\"")
                .into_iter()
                .map(move |it| it.parse::<f64>().unwrap() * scale)
        });
        sizes.fold(f64::MAX, f64::min)
    })
}

#[test]
fn lines_and_type_are_large_enough_to_print_in_black_ink() {
    let made =
        |flags: &str| feed(&format!("generate --seed 1 -f jsonl {flags}"), "").exits(0).stdout;
    let marks = format!("{{\"puzzle\":\"{}\"}}\n", crate::filter::variants::pencil_marks());
    let input = made("-r killer,disjoint,x+asterisk,anti-king")
        + &made("--size 16 --min-clues 200")
        + &marks;
    for flags in ["--paper A5 --per-page 12", "--paper B5 --language ja", "--per-page 1"] {
        let ran = feed(&format!("filter --size 9,16 -f html {flags}"), &input).exits(0);
        let [line, letters] = finest(&ran.stdout);
        assert!(line >= 0.75 && letters >= 7.0, "{flags}: {line} {letters}");
        assert_eq!(ran.stderr.contains("Killer gets 1 to a page"), flags.contains("12"));
        for colour in between(&ran.stdout, "=\"#", "\"") {
            assert!(colour.len() == 3 && colour.matches(&colour[..1]).count() == 3, "{colour}");
        }
    }
}

#[test]
fn a_japanese_book_has_no_english() {
    let rules = "classic,x+windoku,disjoint,jigsaw+anti-king,killer,asterisk+centre-dot+girandola";
    let args = format!("generate --seed 1 -r {rules} --difficulty easy --language ja --paper b5");
    let book = feed(&format!("{args} -f html"), "").exits(0).stdout;
    assert!(book.contains("lang=\"ja\"") && book.contains("size: 182mm 257mm"));
    assert!(
        ["目次", "遊び方", "ナンプレ　初級", "第6問", "解答"].iter().all(|it| book.contains(it))
    );
    for text in between(between(&book, "<body>", "</body>")[0], ">", "<") {
        assert!(!text.contains(|it: char| it.is_ascii_alphabetic()), "{text}");
    }
    feed("generate --language ja", "").exits(2).says("for a book");
}

#[test]
fn a_killer_is_drawn_with_an_outline_and_a_sum_for_each_cage() {
    let drawn =
        |cages: &str| feed("filter -f svg", &format!("puzzle,cages\n{EMPTY},\"{cages}\"\n"));
    let drawing = drawn("16:r1c1,r1c2,r2c1 7:r2c3,r2c2").exits(0).stdout;
    assert_eq!(
        between(&drawing, "stroke-dasharray=\"1 .8\" d=\"M", "z"),
        [
            "19.1 0.9 19.1 9.1 9.1 9.1 9.1 19.1 0.9 19.1 0.9 0.9",
            "29.1 10.9 29.1 19.1 10.9 19.1 10.9 10.9"
        ]
    );
    assert_eq!(between(&drawing, "\"start\">", "<"), ["16", "7"]);
    assert!(drawing.contains("dashed cage"));
    drawn("36:r1c1,r1c2,r1c3,r2c1,r2c3,r3c1,r3c2,r3c3").exits(0);
    for odd in ["3:r1c1,r2c2", "3:r1c1,r1c2 4:r1c2,r1c3"] {
        drawn(odd).exits(1).says("cannot show cages");
    }
}
