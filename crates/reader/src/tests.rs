//! What the public reader cannot show. Pauses are events here, so no test depends on a clock.

#[path = "../tests/reader/layouts.rs"]
mod layouts;

use fastrand::Rng;

use super::assemble::Pause;
use super::options::ReadOptions;
use super::pairing::Answers;
use super::parser::{Event, Parser};
use super::scan::Context;
use super::screening::Expectation;
use layouts::{GRIDS, LINES, named, puzzles_with_blank_edges, random_puzzles};

/// A source that is written bit by bit.
struct Conversation(Parser);

impl Conversation {
    fn new() -> Self {
        Self::keeping(false)
    }

    fn keeping(fields: bool) -> Self {
        let context =
            Context::new(ReadOptions { keeps_fields: fields, ..Default::default() }.into());
        Self(Parser::new(context, Expectation::Stream, Answers::Titled))
    }

    /// Each puzzle that `event` releases, with any answer, or its error after a `!`.
    fn step(&mut self, event: Event<'_>) -> Vec<String> {
        let entries = self.0.step(event).unwrap().finish().0.into_iter();
        let show = |record: super::Record| match record.answer() {
            Some(answer) => format!("{} {answer}", record.puzzle),
            None => record.puzzle.to_string(),
        };
        entries.map(|entry| entry.map_or_else(|error| format!("!{error}"), show)).collect()
    }

    fn say(&mut self, text: &str, pause: Pause) -> Vec<String> {
        [self.step(Event::Block(text.as_bytes())), self.step(Event::Pause(pause))].concat()
    }

    fn tell<'a>(parts: impl IntoIterator<Item = &'a str>, pause: Pause) -> Vec<String> {
        let mut source = Self::new();
        let heard: Vec<String> = parts.into_iter().flat_map(|it| source.say(it, pause)).collect();
        [heard, source.step(Event::End(&[]))].concat()
    }
}

#[test]
fn every_layout_reads_the_same_when_cut_at_every_line() {
    let mut rng = Rng::with_seed(1);
    for layout in GRIDS.iter().chain(LINES) {
        for separator in layout.separators {
            for count in [1, 1, 2, 2, 3, 5, 15] {
                let puzzles = puzzles_with_blank_edges(&mut rng, count);
                let text = layout.join(&layout.records(&puzzles), separator);
                let whole = Conversation::new().step(Event::End(text.as_bytes()));
                let found: Vec<&str> = whole.iter().map(|it| it.get(..81).unwrap_or(it)).collect();
                assert_eq!(found, puzzles, "{}:\n{text}", layout.name);

                let lines = || text.split_inclusive('\n');
                assert_eq!(
                    Conversation::tell(lines(), Pause::Long),
                    whole,
                    "{}:\n{text}",
                    layout.name
                );
                let cut = lines().take(rng.usize(..=lines().count())).map(str::len).sum();
                let halves = Conversation::tell([&text[..cut], &text[cut..]], Pause::Long);
                assert_eq!(halves, whole, "{} cut at {cut}:\n{text}", layout.name);
            }
        }
    }
}

#[test]
fn a_writer_that_waits_gets_each_grid() {
    let mut rng = Rng::with_seed(2);
    for (name, end) in [
        ("numplace", ""),
        ("dots", ""),
        ("numbered", ""),
        ("titled", ""),
        ("gaps between bands", ""),
        ("own frames", ""),
        ("zero sheet", ""),
        ("comma sheet", "\n"),
        ("dashes", "\n"),
        ("no semicolons", "\n"),
    ] {
        let mut source = Conversation::new();
        assert!(source.say("", Pause::Long).is_empty());
        for (number, puzzle) in (1..).zip(puzzles_with_blank_edges(&mut rng, 30)) {
            let text = (named(name).write)(&puzzle, number) + end;
            assert_eq!(source.say(&text, Pause::Brief), [puzzle], "{name}:\n{text}");
        }
    }
}

#[test]
fn damage_after_a_pause_is_still_reported() {
    let puzzle = &random_puzzles(&mut Rng::with_seed(3), 1)[0];
    let grid = (named("numplace").write)(puzzle, 1);
    let entries = Conversation::tell([&grid[..], "236  1 9 ;\n"], Pause::Long);
    assert!(matches!(&entries[..], [first, rest] if first == puzzle && rest.contains("left over")));

    let mut source = Conversation::new();
    assert!(source.say(&format!("{}\n", &grid[11..]), Pause::Brief).is_empty());
    assert_eq!(source.say("", Pause::Long), ["!line 1: the grid has 8 rows, where 9 are needed"]);
}

#[test]
fn a_puzzle_waits_for_its_answer() {
    let answer =
        "978254361541369728236871495692145873485736912713982654127498536364527189859613247";
    let puzzle = answer.replace(['1', '2', '3'], ".");
    let grid = |cells: &str| (named("dots").write)(cells, 1);
    let text = format!("{}\nSolution\n{}\n", grid(&puzzle), grid(answer)).repeat(3);
    let pair = format!("{puzzle} {answer}");
    assert_eq!(Conversation::tell(text.split_inclusive('\n'), Pause::Brief), [&pair[..]; 3]);

    let wrong = format!("Solution\n{}", grid(&answer.replacen('9', "1", 1)));
    let late = Conversation::tell([&grid(&puzzle)[..], &wrong], Pause::Long);
    assert_eq!(late, [&puzzle, "!line 11: this answer does not solve the puzzle on line 1"]);
}

#[test]
fn a_table_of_pairs_reads_the_same_with_and_without_its_fields() {
    let pairs = LINES.iter().find(|layout| layout.name == "pairs").unwrap();
    let mut rows = pairs.records(&random_puzzles(&mut Rng::with_seed(4), 200));
    for (at, row) in rows.iter_mut().enumerate().skip(30) {
        row.replace_range(at % 163..=at % 163, ["", "0", "?", ","][at % 4]);
    }
    let text = format!("puzzle,solution\n{}", rows.concat());
    let [short_cut, full] =
        [false, true].map(|keeps| Conversation::keeping(keeps).step(Event::End(text.as_bytes())));
    assert_eq!((short_cut.len(), &short_cut), (200, &full));
}

#[test]
fn whatever_another_size_would_read_is_refused_by_that_size() {
    let refusal =
        |line| format!("!line {line}: this seems to be a 4x4 board; read it with --size 4");
    for (text, lines) in [
        ("3;1;;2\n2;;;\n;2;1;\n;3;2;\n", &[1][..]),
        ("1\n31.2\n2...\n.21.\n.32.\n\n2\n31.2\n2...\n.21.\n.32.\n", &[2, 8]),
        ("3 1 -1 2\n2 -1 -1 -1\n-1 2 1 -1\n-1 3 2 -1\n", &[1]),
    ] {
        let expected: Vec<String> = lines.iter().map(refusal).collect();
        assert_eq!(Conversation::tell(text.split_inclusive('\n'), Pause::Brief), expected);
    }
}
