//! The reader's invariant: whatever looks like a puzzle is in a record, or the user is told.

use std::iter::repeat;
use std::ops::RangeInclusive;

use fastrand::Rng;
use numplace_core::Size;
use numplace_reader::{NoticeKind, ReadError, Reader, Record};

use crate::layouts::{GRIDS, LINES, Layout, puzzles_with_blank_edges, random_puzzles};
use crate::support::{CLASSIC, EXAMPLE, numplace, rows};
use crate::variant_layouts::{SIZED, VARIANT_LINES, sized_puzzles};

/// All that a reader made of a text.
#[derive(Debug, Default)]
struct Reading {
    /// The first line and the puzzle of each record.
    records: Vec<(usize, String)>,
    /// Each error or notice, after the lines that it casts doubt on.
    messages: Vec<(RangeInclusive<usize>, String)>,
}

fn read(text: &str, side: usize) -> Reading {
    let mut reader = Reader::new(text.as_bytes()).size(Size::new(side).unwrap());
    let mut reading = Reading::default();
    let entries: Vec<_> = reader.by_ref().collect();
    let line_of = |entry: &Result<_, _>| match entry {
        Ok::<Record, _>(record) => record.line() as usize,
        Err(ReadError::Malformed(damage)) => damage.line() as usize,
        Err(failure) => panic!("{failure}"),
    };
    for (at, entry) in entries.iter().enumerate() {
        match entry {
            Ok(record) => {
                reading.records.push((line_of(entry), record.as_puzzle().givens().to_string()))
            }
            Err(error) => {
                let ReadError::Malformed(damage) = error else { unreachable!() };
                // An error stands for all the lines up to the next entry.
                let end = entries.get(at + 1).map_or(END, |next| line_of(next) - 1);
                let earliest = at.checked_sub(1).map_or(1, |last| line_of(&entries[last]) + 1);
                let start = damage
                    .shifted_from()
                    .map_or(earliest.max(line_of(entry).saturating_sub(14)), |line| line as usize);
                let start = start.min(damage.first_line() as usize);
                reading.messages.push((start..=end.max(line_of(entry)), error.to_string()));
            }
        }
    }
    for notice in reader.take_notices() {
        let line = notice.line() as usize;
        let end = if notice.kind() == NoticeKind::MayBeShifted { END } else { line };
        reading.messages.push((line..=end, notice.to_string()));
    }
    reading
}

const END: usize = 1000;

/// A file of puzzles. Each line has the number of the puzzle that it belongs to, if any.
struct File {
    side: usize,
    lines: Vec<(String, Option<usize>)>,
    puzzles: Vec<String>,
}

impl File {
    fn new(side: usize) -> Self {
        Self { side, lines: Vec::new(), puzzles: Vec::new() }
    }

    fn push(&mut self, text: &str, owner: Option<usize>) {
        for part in text.split_inclusive('\n') {
            match self.lines.last_mut() {
                Some((open, its_owner)) if !open.ends_with('\n') => {
                    open.push_str(part);
                    *its_owner = its_owner.or(owner);
                }
                _ => self.lines.push((part.to_owned(), owner)),
            }
        }
    }

    fn append(&mut self, rng: &mut Rng, layout: &Layout, count: usize) {
        let separators: Vec<_> =
            layout.separators.iter().filter(|it| !looks_like_a_row(it)).collect();
        let separator = rng.choice(separators).unwrap();
        self.push(layout.heading, None);
        let puzzles = match self.side {
            9 => random_puzzles(rng, count),
            side => sized_puzzles(rng, side, count),
        };
        for (at, puzzle) in puzzles.into_iter().enumerate() {
            self.push(if at == 0 { "" } else { separator }, None);
            self.push(&(layout.write)(&puzzle, at + 1), Some(self.puzzles.len()));
            self.puzzles.push(puzzle);
        }
        self.push(layout.footer, None);
    }

    fn text(&self) -> String {
        self.lines.iter().map(|line| line.0.as_str()).collect()
    }

    /// Damages one line. Returns how, and the puzzles that it touched.
    fn damage(&mut self, rng: &mut Rng) -> (String, Vec<usize>) {
        let at = rng.usize(..self.lines.len());
        let (line, owner) = self.lines[at].clone();
        let mut characters: Vec<char> = line.trim_end_matches('\n').chars().collect();
        let place = rng.usize(..characters.len().max(1));
        let mut touched = Vec::from_iter(owner);
        let how = rng
            .choice(["lose", "double", "cut end", "cut start", "stray", "drop", "comment", "join"])
            .unwrap();
        match how {
            "lose" => _ = self.lines.remove(at),
            "double" => self.lines.insert(at, (line, owner)),
            "join" if at + 1 < self.lines.len() => {
                let (next, next_owner) = self.lines.remove(at + 1);
                self.lines[at] = (line.replace('\n', "") + &next, owner.or(next_owner));
                touched.extend(next_owner);
            }
            _ => {
                match how {
                    "cut end" => characters.truncate(place),
                    "cut start" => _ = characters.drain(..place),
                    "stray" => characters
                        .insert(place, rng.choice(['l', '7', '"', ',', ';', '#']).unwrap()),
                    "drop" if !characters.is_empty() => _ = characters.remove(place),
                    _ => _ = characters.splice(..0, rng.choice(["# ", ";", "//"]).unwrap().chars()),
                }
                self.lines[at].0 = String::from_iter(characters) + "\n";
            }
        }
        (format!("{how} at line {}", at + 1), touched)
    }

    /// Each puzzle must be read unchanged or be told of. One that was `touched` may have changed,
    /// and may go unmentioned if hardly any of it is left.
    fn assert_accounted_for(&self, touched: &[usize], what: &str) {
        let (text, digits) =
            (self.text(), |text: &str| text.replace(|c| !('1'..='9').contains(&c), ""));
        let reading = read(&text, self.side);
        for (number, puzzle) in self.puzzles.iter().enumerate() {
            let own = || (1..).zip(&self.lines).filter(|(_, line)| line.1 == Some(number));
            let (Some((first, _)), Some((last, _))) = (own().next(), own().last()) else {
                continue;
            };
            let is_told = reading
                .messages
                .iter()
                .any(|(lines, _)| *lines.start() <= last && first <= *lines.end());
            let mut records =
                reading.records.iter().filter(|it| (first - 1..=last).contains(&it.0));
            let is_read = if touched.contains(&number) {
                let left: String = own().map(|(_, line)| digits(&line.0)).collect();
                let clues = digits(puzzle);
                let enough = if self.side == 9 { 16 } else { clues.len() };
                let is_recognisable =
                    (enough..=clues.len()).any(|end| left.contains(&clues[end - enough..end]));
                records.next().is_some() || !is_recognisable
            } else {
                records.any(|(_, read)| read == puzzle)
            };
            assert!(
                is_read || is_told,
                "{what}: lines {first}-{last}: {:?} {:?} in\n{text}",
                reading.records.iter().map(|it| it.0).collect::<Vec<_>>(),
                reading.messages
            );
        }
    }
}

/// Where borders or separators look like blank rows, damage can leave another valid file.
fn looks_like_a_row(separator: &str) -> bool {
    separator.len() >= 9 && !separator.starts_with('#') && !separator.contains("note")
}

const SIDES: [usize; 4] = [9, 4, 6, 16];

fn layouts(side: usize) -> Vec<&'static Layout> {
    let grids = GRIDS.iter().filter(|layout| layout.name != "ruled dashes");
    if side == 9 {
        grids.chain(LINES).chain(VARIANT_LINES).collect()
    } else {
        SIZED.iter().collect()
    }
}

fn seeded(seed: u64) -> Rng {
    Rng::with_seed(seed + std::env::var("SEED").map_or(0, |it| it.parse().unwrap()))
}

#[test]
fn an_undamaged_file_gets_no_notice() {
    let mut rng = seeded(1);
    for layout in GRIDS.iter().chain(LINES) {
        for separator in layout.separators {
            for count in [1, 2, 3, 12] {
                let text = layout
                    .join(&layout.records(&puzzles_with_blank_edges(&mut rng, count)), separator);
                let messages = read(&text, 9).messages;
                assert!(messages.is_empty(), "{}: {messages:?}\n{text}", layout.name);
            }
        }
    }
}

#[test]
fn one_damaged_line_loses_no_puzzle_in_silence() {
    let mut rng = seeded(2);
    for (side, layout) in SIDES.into_iter().flat_map(|side| repeat(side).zip(layouts(side))) {
        for count in (2..6).cycle().take(60) {
            let mut file = File::new(side);
            file.append(&mut rng, layout, count);
            let (how, touched) = file.damage(&mut rng);
            file.assert_accounted_for(&touched, &format!("{}, {how}", layout.name));
        }
    }
}

#[test]
fn two_joined_files_lose_no_puzzle_in_silence() {
    let mut rng = seeded(3);
    let pairs = |side| layouts(side).into_iter().flat_map(move |it| repeat(it).zip(layouts(side)));
    for (side, (first, second)) in SIDES.into_iter().flat_map(|side| repeat(side).zip(pairs(side)))
    {
        let mut file = File::new(side);
        file.append(&mut rng, first, 2);
        file.push(rng.choice(["", "\n", "# next file\n"]).unwrap(), None);
        file.append(&mut rng, second, 2);
        let name = format!("{} and {}", first.name, second.name);
        file.assert_accounted_for(&[], &name);
        let (how, touched) = file.damage(&mut rng);
        file.assert_accounted_for(&touched, &format!("{name}, {how}"));
    }
}

#[test]
fn a_grid_in_a_layout_that_is_not_read_is_told_of_and_spares_the_next() {
    let layouts: [fn(usize, Vec<String>) -> String; 3] = [
        |_, cells| format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>").replace('0', "")),
        |_, cells| format!("{} \\\\\n", cells.join(" & ").replace('0', " ")),
        |number, cells| format!("{number},{}\n", cells.join(",")),
    ];
    let zeros = EXAMPLE.replace('.', "0");
    for write in layouts {
        let cells = rows(&zeros).map(|row| row.chars().map(String::from).collect());
        let grid: String = cells.enumerate().map(|(number, row)| write(number, row)).collect();
        let reading = read(&format!("{grid}\n{}", numplace(CLASSIC)), 9);
        assert_eq!(reading.records, [(11, CLASSIC.to_owned())], "{grid}");
        assert!(matches!(&reading.messages[..], [(lines, _)] if lines.contains(&1)), "{reading:?}");
    }
}
