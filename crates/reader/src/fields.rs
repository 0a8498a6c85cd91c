//! Making a record of named fields, which is what a table's row and a JSON object both are.

use std::borrow::Cow;
use std::sync::Arc;

use numplace_core::{Answer, Board, Regions, Size};

use crate::boards::{Boards, Done};
use crate::cells::Alphabet;
use crate::draft::{Draft, Found, keeps_givens, read_map, read_rules};
use crate::message::Cause;
use crate::options::ReadOptions;
use crate::record::{FieldRole, Fields, Record};
use crate::scan::{Item, Scan};
use crate::{cages, names, one_line, plain, prose, text};

/// A name for the cages, such as `killercage`, shows them only if its field is longer than this.
const LONGEST_LABEL: usize = 16;

pub(crate) struct Value<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Whether the text is JSON as written, rather than the content of a string.
    pub(crate) is_json: bool,
    /// The first board inside, if it is a JSON list or object that is no board itself.
    pub(crate) inner: Option<Box<Self>>,
}

impl<'a> Value<'a> {
    #[inline]
    pub(crate) fn plain(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), is_json: false, inner: None }
    }

    fn is_empty(&self) -> bool {
        matches!(self.text.trim(), "" | "[]") || (self.is_json && self.text == "null")
    }
}

/// The names of some fields, and the places of those that the reader knows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Names {
    pub(crate) all: Arc<[String]>,
    /// Where the puzzle may be, best first.
    pub(crate) puzzles: Vec<usize>,
    pub(crate) answer: Option<usize>,
    pub(crate) rules: Option<usize>,
    pub(crate) regions: Option<usize>,
    pub(crate) cages: Option<usize>,
    /// Other fields whose names speak of cages.
    pub(crate) of_killers: Vec<usize>,
}

impl Names {
    pub(crate) fn new(all: Vec<String>, options: &ReadOptions) -> Self {
        let place = |wanted: &str| {
            let exact: Option<usize> = all.iter().position(|name| name == wanted);
            exact.or_else(|| all.iter().position(|name| names::is(name, wanted)))
        };
        let ranked = |rank: fn(&str) -> Option<usize>| {
            let mut places: Vec<usize> =
                (0..all.len()).filter(|&at| rank(&all[at]).is_some()).collect();
            places.sort_by_key(|&at| rank(&all[at]));
            places
        };
        let answer: Option<usize> = match &options.answer_field {
            Some(name) => place(name),
            None => ranked(names::answer_rank).first().copied(),
        };
        let puzzles: Vec<usize> = match &options.puzzle_field {
            Some(name) => Vec::from_iter(place(name)),
            None => {
                ranked(names::puzzle_rank).into_iter().filter(|&at| Some(at) != answer).collect()
            }
        };
        let answer: Option<usize> =
            answer.filter(|at| options.answer_field.is_some() || !puzzles.contains(at));
        let (rules, regions, cages) =
            (place(names::RULES), place(names::REGIONS), place(names::CAGES));
        let is_of_killer = |&at: &usize| {
            let name: String = all[at].to_ascii_lowercase();
            Some(at) != cages
                && (name.contains("cage") || name.contains("killer") || name == "sums")
        };
        let of_killers: Vec<usize> = (0..all.len()).filter(is_of_killer).collect();
        Self { all: all.into(), puzzles, answer, rules, regions, cages, of_killers }
    }

    fn get(&self, at: usize) -> &str {
        self.all.get(at).map_or("", String::as_str)
    }
}

/// Reads fields as the options say.
#[derive(Clone, Copy)]
pub(crate) struct FieldReader<'a> {
    pub(crate) options: &'a ReadOptions,
    pub(crate) alphabet: &'a Alphabet,
}

impl FieldReader<'_> {
    /// The board or the damage in `value`, which is read as text is.
    #[inline]
    pub(crate) fn read(self, value: &Value<'_>) -> Option<Found> {
        let text: &[u8] = value.text.as_bytes();
        match plain::read(text, self.alphabet) {
            Some(board) => Some(Found::Board(Draft::new(board))),
            None if text.len() < 7 => None,
            None => self.read_slowly(value),
        }
    }

    fn read_slowly(self, value: &Value<'_>) -> Option<Found> {
        let text: &[u8] = value.text.as_bytes();
        if value.is_json || text.starts_with(b"[") {
            let listed = one_line::listed(text, self.alphabet).map(Found::of);
            // A number may have a digit for each cell.
            if listed.is_some() || (value.is_json && !text[0].is_ascii_digit()) {
                return listed;
            }
        }
        let mut found: Vec<Found> = Vec::new();
        if memchr::memchr2(b'\n', b'\r', text).is_none() {
            if !text.trim_ascii_start().starts_with(b"#") {
                one_line::read(&crate::cells::fold(text), self.alphabet, &mut found);
            }
            return only(found);
        }
        let (mut boards, mut cages) = (Boards::new(self.alphabet.sizes, None), Ok(String::new()));
        let mut rules = None;
        let scan: Scan = text::scan(text, 1, &ReadOptions::default(), self.alphabet);
        let (mut items, mut digits) = (scan.items.into_iter(), &scan.digits[..]);
        while let Some((_, item)) = boards.take_rows(&mut items, &mut digits) {
            match item {
                Item::OneLine(it) => boards.done.push(Done::Other(*it)),
                Item::Plain(run) => boards.done.push(Done::Plain(run)),
                Item::Rules(named) => rules = Some(named),
                Item::Cages(more) => cages = cages.and_then(|all: String| Ok(all + " " + &more?)),
                _ => {}
            }
        }
        boards.end();
        for done in boards.done {
            match done {
                Done::Plain(run) => found.extend(run.records().map(|it| Found::Board(it.into()))),
                Done::Other(other) => found.push(other),
                Done::Number(..) => {}
            }
        }
        // Prose around a grid may look like damage, and a full grid after it is its answer.
        if let Some(first) = found.iter().position(|it| matches!(it, Found::Board(_))) {
            let mut rest: Vec<Found> = found.split_off(first + 1);
            rest.retain(|it| matches!(it, Found::Board(it) if !it.is_nearly_full()));
            found = found.pop().into_iter().chain(rest).collect();
        } else {
            found.truncate(1);
        }
        match (only(found), cages) {
            (Some(Found::Board(_)), Err(cause)) => Some(Found::of(Err(cause))),
            (Some(Found::Board(mut draft)), Ok(cages)) => {
                draft.cages += &cages;
                Some(Found::Board(Draft { rules: draft.rules.clone().or(rules), ..draft }))
            }
            (found, _) => found,
        }
    }

    /// Adds the place of the puzzle in `values` to `names`, if no name shows it. It is the first
    /// board that has many blanks, or else the board with the fewest digits.
    pub(crate) fn learn(self, names: &mut Names, values: &[Value<'_>]) {
        let named = || names.puzzles.iter().filter_map(|&at| values.get(at));
        if self.options.puzzle_field.is_some()
            || named().next().is_some_and(Value::is_empty)
            || named().any(|value| self.read(value).is_some())
        {
            return;
        }
        let rank = |(at, value): (usize, &Value<'_>)| {
            let is_taken: bool = [names.answer, names.regions, names.cages].contains(&Some(at))
                || names.of_killers.contains(&at)
                || self.map_of_cages(value).is_some();
            match self.read(value).filter(|_| !is_taken)? {
                Found::Board(draft) if !draft.is_nearly_full() => Some((0, at)),
                Found::Damage(_, true) => Some((1, at)),
                Found::Board(draft) if names.puzzles.is_empty() => Some((draft.givens.clues(), at)),
                _ => None,
            }
        };
        let has_cages: bool = names.cages.is_some() || !names.of_killers.is_empty();
        let best =
            values.iter().enumerate().filter_map(rank).min().filter(|it| it.0 < 2 || !has_cages);
        names.puzzles.extend(best.map(|(_, at)| at));
    }

    /// Adds the place of the first full board in `values` to `names`, if no name shows the answer.
    pub(crate) fn learn_answer(self, names: &mut Names, values: &[Value<'_>]) {
        let is_full = |at: &usize| {
            !names.puzzles.contains(at)
                && names.regions != Some(*at)
                && matches!(self.read(&values[*at]), Some(Found::Board(it)) if it.givens.is_full())
        };
        if names.answer.is_none() && self.options.answer_field.is_none() {
            names.answer = (0..values.len()).find(is_full);
        }
    }

    /// Adds the record of `values` to `scan`. Otherwise returns why there is none, and whether the
    /// fields clearly hold a damaged puzzle.
    pub(crate) fn add(
        self,
        names: &Names,
        values: &[Value<'_>],
        line: u64,
        scan: &mut Scan,
    ) -> Result<(), (Cause, bool)> {
        let sure = |cause: Cause| (cause, true);
        let value = |at: Option<usize>| values.get(at?).filter(|value| !value.is_empty());
        let puzzle = names.puzzles.iter().find_map(|&at| Some((at, self.read(values.get(at)?)?)));
        let (puzzle_at, mut draft) = match puzzle {
            Some((at, Found::Board(draft))) => (Some(at), draft),
            Some((_, Found::Damage(damage, is_sure))) => return Err((damage.cause, is_sure)),
            Some((_, Found::Map(..))) => return Err(sure(Cause::StrayMap)),
            None => (
                None,
                Draft {
                    lacks_grid: true,
                    ..Draft::new(Board::empty(self.alphabet.sizes.smallest()))
                },
            ),
        };
        let mut used: Vec<usize> = Vec::new();
        if names.cages.is_some() || !names.of_killers.is_empty() || puzzle_at.is_none() {
            self.add_cages(&mut draft, names, values, &mut used).map_err(sure)?;
        }
        if puzzle_at.is_none()
            && (draft.cages.is_empty()
                || names.puzzles.is_empty() && self.options.puzzle_field.is_some())
        {
            return Err(match (names.puzzles.is_empty(), &self.options.puzzle_field) {
                (true, Some(_)) => (Cause::NoPuzzleField, false),
                (true, None) => (Cause::NoField, false),
                (false, _) => (Cause::EmptyField, false),
            });
        }
        if puzzle_at.is_none()
            && let Some(cause) =
                names.puzzles.iter().find_map(|&at| self.miscount(&values.get(at)?.text))
        {
            return Err(sure(cause));
        }
        check_for_unread_cages(&draft, names, values).map_err(sure)?;
        let size: Size = draft.size();
        if let Some(rules) = value(names.rules) {
            let list = serde_json::from_str::<Vec<String>>(&rules.text).map(|list| list.join("+"));
            draft.rules = Some(read_rules(list.as_deref().unwrap_or(rules.text.trim())));
        }
        let mut regions_at: Option<usize> = names.regions;
        if let Some(map) = value(names.regions) {
            match read_regions(size, &map.text) {
                Some(map) => draft.regions = Some(map.map_err(sure)?),
                None => regions_at = None,
            }
        }
        let is_chosen: bool = self.options.answer_field.is_some();
        let mut answer_at: Option<usize> = names.answer;
        if let Some(answer) = value(names.answer) {
            match self.read(answer.inner.as_deref().unwrap_or(answer)) {
                Some(Found::Board(board)) if board.size() == size => {
                    if draft.is_nearly_full() && !board.is_nearly_full() {
                        scan.tell(line, "the answer's field");
                    }
                    draft.answer = Answer::Given(Box::new(board.givens))
                }
                // `solutions` may be their number.
                None if !is_chosen
                    && answer.text.len() <= size.side()
                    && !one_line::is_scientific(answer.text.as_bytes(), size) =>
                {
                    answer_at = None
                }
                _ => draft.answer = Answer::Illegible,
            }
        }
        let mut kept = Fields::default();
        let known = [puzzle_at, names.answer, names.rules, names.regions, names.cages];
        for (at, value) in values.iter().enumerate() {
            let is_short: bool =
                value.text.len() < size.cells().min(16) && !value.text.starts_with(['[', '{']);
            if is_short || known.contains(&Some(at)) || used.contains(&at) {
                continue;
            }
            let is_free: bool = answer_at.is_none() && !is_chosen;
            match (value.text.len() >= 3 * size.cells() / 4)
                .then(|| self.read(value.inner.as_deref().unwrap_or(value)))
                .flatten()
            {
                Some(Found::Map(_, map)) if draft.regions.is_none() && map.size() == size => {
                    (draft.regions, regions_at) = (Some(map), Some(at));
                }
                Some(Found::Board(other))
                    if other.is_nearly_full()
                        && other.size() == size
                        && (other.givens.is_full()
                            || !draft.is_nearly_full() && value.inner.is_none()) =>
                {
                    if is_free {
                        (draft.answer, answer_at) =
                            (Answer::Given(Box::new(other.givens)), Some(at));
                    } else if !is_chosen && draft.answer != Answer::Absent {
                        kept.contested_answer = answer_at.map(|at| names.get(at).into());
                    }
                }
                Some(Found::Board(other))
                    if at < names.all.len()
                        && (self.options.puzzle_field.is_some()
                            || belongs_to(
                                &other,
                                &draft,
                                puzzle_at.map_or("", |at| names.get(at)),
                            ))
                        && (!value.text.contains('\n')
                            || value.is_json
                            || !swallows_row(&value.text, names)) => {}
                None if value.text.starts_with(['[', '{']) && value.text.len() > 2 => {
                    kept.unread_keys += if kept.unread_keys.is_empty() { "" } else { ", " };
                    kept.unread_keys += names.get(at);
                }
                found
                    if matches!(found, Some(Found::Board(_))) || !prose::is_prose(&value.text) =>
                {
                    scan.tell(line, &format!("the field {:?}", names.get(at)))
                }
                _ if is_free && names.answer.is_none() && is_cut_answer(&value.text, &draft) => {
                    draft.answer = Answer::Illegible
                }
                _ => {}
            }
        }
        draft.line = line;
        let mut record: Record = draft.settle(self.options.rules).map_err(sure)?;
        record.has_zero_blanks = value(puzzle_at).is_some_and(|it| {
            it.text.bytes().take(size.cells()).any(|it| it == b'0')
                && !it.text.contains('.')
                && self.alphabet.is_usual
        });
        if self.options.keeps_fields {
            use FieldRole::*;
            // A list of solutions holds more than the answer.
            let is_whole = |&at: &usize| values.get(at).is_none_or(|it| it.inner.is_none());
            let roles = [
                (puzzle_at, Puzzle),
                (answer_at.filter(is_whole), Answer),
                (names.rules, Rules),
                (regions_at, Regions),
                (names.cages, Cages),
            ];
            kept.names = Arc::clone(&names.all);
            kept.text.reserve(values.iter().map(|value| value.text.len()).sum());
            kept.values.reserve(values.len().max(names.all.len()));
            for at in 0..values.len().max(names.all.len()) {
                let role: FieldRole =
                    roles.iter().find(|role| role.0 == Some(at)).map_or(Other, |role| role.1);
                kept.text += values.get(at).map_or("", |value| &value.text);
                kept.values.push((
                    kept.text.len(),
                    role,
                    values.get(at).is_some_and(|it| it.is_json),
                ));
            }
        }
        if self.options.keeps_fields
            || kept.contested_answer.is_some()
            || !kept.unread_keys.is_empty()
        {
            record.fields = Some(Arc::new(kept));
        }
        scan.records(line).push(Ok(record));
        Ok(())
    }

    /// Why the `givens` beside some cages are no board, if they are cells. With few clues or none,
    /// they look like nothing by themselves.
    fn miscount(self, givens: &str) -> Option<Cause> {
        let cells = || givens.bytes().filter(|byte| !b"[], \r\n".contains(byte));
        let count: usize = cells().count();
        let side: usize = count.isqrt();
        (side >= Size::MIN.side() && cells().all(|byte| self.alphabet.is_cell(byte))).then(|| {
            match side * side == count && self.alphabet.sizes.with_side(side).is_none() {
                true => Cause::OtherSize(side),
                false => Cause::Cells(count, self.alphabet.sizes.nearest(count, Size::cells)),
            }
        })
    }

    /// The size and the labels of `value`, if it is a map of cages.
    fn map_of_cages<'v>(self, value: &'v Value<'_>) -> Option<(Size, &'v [u8])> {
        let size: Size = self.alphabet.sizes.nearest(value.text.len(), Size::cells);
        Some((size, cages::map(value.text.trim().as_bytes(), size)?))
    }

    /// Gives `draft` the cages in `values`, and adds the places of a map and its sums to `used`.
    fn add_cages(
        self,
        draft: &mut Draft,
        names: &Names,
        values: &[Value<'_>],
        used: &mut Vec<usize>,
    ) -> Result<(), Cause> {
        let sizes = self.alphabet.sizes;
        let map = values.iter().enumerate().find_map(|(at, it)| Some((at, self.map_of_cages(it)?)));
        if let Some((map_at, (size, labels))) = map {
            let of_sums = |(at, sums): (usize, &Value<'_>)| {
                Some((at, cages::of_map(labels, &sums.text, size)?))
            };
            let no_sums =
                || Cause::UnreadCages("no field has a sum for each label of their map".into());
            let (sums_at, cages) =
                values.iter().enumerate().find_map(of_sums).ok_or_else(no_sums)?;
            used.extend([map_at, sums_at]);
            draft.add_cages(&cages, sizes);
            return Ok(());
        }
        if let Some(value) = names
            .cages
            .and_then(|at| values.get(at))
            // The field may have their number, or a word such as `NA`.
            .filter(|it| !it.is_empty() && it.text.parse::<u16>().is_err())
            .filter(|it| it.text.len() > 4 || !it.text.chars().all(char::is_alphabetic))
        {
            let text: &str = value.text.trim();
            let size: Size = if draft.lacks_grid { sizes.largest() } else { draft.size() };
            let cages: String =
                if text.starts_with('[') { cages::of_json(text, size)? } else { text.into() };
            draft.cages.clear();
            draft.add_cages(&cages, sizes);
        }
        Ok(())
    }
}

/// Fails if some of `values` are cages, or pieces of them, that `draft` lacks.
fn check_for_unread_cages(draft: &Draft, names: &Names, values: &[Value<'_>]) -> Result<(), Cause> {
    let has_cages = |&at: &usize| {
        let text: &str = &values[at].text;
        let is_list =
            || text.len() > LONGEST_LABEL && text.contains(|it: char| it.is_ascii_digit());
        !names.puzzles.contains(&at)
            && (cages::is_in(text)
                || cages::map(text.as_bytes(), draft.size()).is_some()
                || names.of_killers.contains(&at) && is_list())
    };
    let cause: String = match draft.cages.is_empty() {
        false if values.len() > names.all.len() => "a field with commas needs quotes".into(),
        false => return Ok(()),
        true => match (0..values.len()).find(has_cages) {
            Some(at) => format!("the field {:?}", names.get(at)),
            None => return Ok(()),
        },
    };
    Err(Cause::UnreadCages(cause.into()))
}

/// The first of what was `found` in a field, unless more would then be lost.
fn only(found: Vec<Found>) -> Option<Found> {
    let is_board = |it: &Found| matches!(it, Found::Board(_) | Found::Damage(_, true));
    match &found[..] {
        [Found::Board(_), rest @ ..] if rest.iter().any(is_board) => {
            Some(Found::of(Err(Cause::SeveralInField)))
        }
        _ => found.into_iter().next(),
    }
}

/// Whether the `other` board of a record belongs to its `puzzle`, as a canonical form does. Only a
/// known `name` of the puzzle's field shows that of a board with other clues.
fn belongs_to(other: &Draft, puzzle: &Draft, name: &str) -> bool {
    let is_related = || keeps_givens(&other.givens, &puzzle.givens) || names::is_of_puzzle(name);
    other.is_nearly_full() || (!puzzle.is_nearly_full() && is_related())
}

/// Whether a quoted field of several lines has taken in a row: a board beside a delimiter.
fn swallows_row(text: &str, names: &Names) -> bool {
    let is_row = |line: &str| {
        line.matches([',', ';', '\t']).count() < 2 * names.all.len()
            && line.contains([',', ';', '\t'])
            && prose::has_run(line)
    };
    text.lines().any(is_row)
}

/// Whether `text` is more than half of a full board that keeps the givens of `puzzle`.
fn is_cut_answer(text: &str, puzzle: &Draft) -> bool {
    let keeps = |(&clue, byte): (&u8, u8)| {
        byte.is_ascii_alphanumeric()
            && byte != b'0'
            && (clue == 0 || numplace_core::symbol(clue) == byte)
    };
    2 * text.len() > puzzle.size().cells()
        && puzzle.givens.clues() > 0
        && puzzle.givens.digits().iter().zip(text.bytes()).all(keeps)
}

/// The map in a field called `regions`, unless the field means something else, as `Europe` does.
fn read_regions(size: Size, text: &str) -> Option<Result<Regions, Cause>> {
    let text: &str = text.trim();
    if one_line::is_scientific(text.as_bytes(), size) {
        return Some(Err(Cause::Scientific));
    }
    let map = read_map(
        size,
        text.strip_suffix(".0").filter(|it| it.len() == size.cells()).unwrap_or(text),
    );
    let is_meant_as_map = || {
        let mut labels: Vec<char> = text.chars().filter(|it| it.is_alphanumeric()).collect();
        let (count, is_numeric) = (labels.len(), labels.iter().all(char::is_ascii_digit));
        labels.sort_unstable();
        labels.dedup();
        (is_numeric && count > size.side())
            || (labels.len() <= size.side() + 2 && 3 * count >= 2 * size.cells())
    };
    (map.is_ok() || is_meant_as_map()).then(|| map.map_err(Cause::from))
}
