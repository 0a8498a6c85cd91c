//! The `html` format.

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

/// The grid that each figure shows.
fn grids(book: &str) -> Vec<String> {
    let grid = |figure: &str| {
        figure.split("<text ").skip(1).fold(EMPTY.to_owned(), |grid, text| {
            let parts: Vec<&str> = text.split('"').collect();
            let [x, y] = [parts[3], parts[5]].map(|it| it.parse::<f64>().unwrap() as usize / 10);
            with_cell(&grid, y * 9 + x, parts[6].chars().nth(1).unwrap())
        })
    };
    book.split("<figure>").skip(1).map(grid).collect()
}

#[test]
fn a_book_has_its_puzzles_and_then_their_answers() {
    let (sandbox, args) = (Sandbox::new(), "generate -n 5 --seed 1 --difficulty medium");
    sandbox.run(&format!("{args} --per-page 2 -o book.html")).exits(0);
    let (book, puzzles) = (sandbox.read("book.html"), feed(&format!("{args} -f line"), ""));
    let grids = grids(&book);
    assert_eq!(
        (&grids[..5], grids.len()),
        (&puzzles.lines().iter().map(|it| it.to_string()).collect::<Vec<_>>()[..], 10)
    );
    assert!((0..5).all(|at| is_solution(&grids[at], &grids[at + 5], true)));
    let count = |part: &str| book.matches(part).count();
    assert_eq!(
        [count("<section"), count("</section>"), count(">medium<"), count("No. 5<")],
        [4, 4, 5, 2]
    );
    assert_eq!(count("<path class=\"diagonals\""), 10);
    assert!(["<script", "src=", "href=", "url(", "@import"].iter().all(|part| count(part) == 0));
}

#[test]
fn classic_grids_are_unshaded_and_titles_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", CLASSIC);
    let title = ["--title", "</title><script>a&b"];
    let book = sandbox.run_with("filter in.txt -r classic -f html", &title).exits(0).stdout;
    assert!(!book.contains("<script") && !book.contains("<path class=\"diagonals\""));
    assert!(book.contains("&#60;script&#62;a&#38;b"));
}

#[test]
fn a_book_of_improper_puzzles_does_not_pass() {
    let ran =
        feed("filter -f html", &lines(&[EXAMPLE, EMPTY])).exits(1).says("<stdin>:2: multiple");
    assert!(ran.stdout.contains(">multiple<"));
    feed("generate --title x", "").exits(2).says("for a book");
}
