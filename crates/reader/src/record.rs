//! What the reader yields: a record, or the reason why there is none.

use std::io;
use std::sync::Arc;

use numplace_core::{Answer, Board, Grid, Puzzle, Rules};

use crate::message::{Cause, Malformed, Notice, NoticeKind};

/// One record, read or refused.
pub type Entry = Result<Record, ReadError>;

/// Why a [`Reader`](crate::Reader) has no record to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One record is damaged. Reading goes on after it.
    #[error(transparent)]
    Malformed(#[from] Malformed),
    /// The source failed. Nothing follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A puzzle, and where it stands in its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) own_rules: Option<Rules>,
    pub(crate) rules_origin: RulesOrigin,
    pub(crate) has_zero_blanks: bool,
    pub(crate) answer: Answer,
    /// Unlike a box, this is dropped without a call where it is absent.
    pub(crate) fields: Option<Arc<Fields>>,
}

/// Where the rules of a record's puzzle come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RulesOrigin {
    /// The record names them, or has regions or cages.
    Own,
    /// They were [chosen](crate::Reader::rules) for the reader.
    Chosen,
    /// Nothing says what they are, so they are diagonal.
    Assumed,
}

impl Record {
    /// The line on which the puzzle starts, counted from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The givens of an ordinary 9×9 puzzle.
    ///
    /// No grid can hold another size, regions, cages or pencil marks, and solving the givens alone
    /// would give a wrong solution. So for such a puzzle this is [`Grid::EMPTY`], which has no
    /// single solution. [`as_puzzle`](Self::as_puzzle) gives any puzzle whole.
    #[inline]
    pub fn puzzle(&self) -> &Grid {
        let geometry = self.puzzle.geometry();
        let is_more: bool = self.puzzle.marks().is_some()
            || geometry.regions().is_some()
            || geometry.cages().is_some();
        self.puzzle.givens().as_grid().filter(|_| !is_more).unwrap_or(&Grid::EMPTY)
    }

    /// The whole puzzle, with its size, rules, regions, cages and pencil marks.
    #[inline]
    pub fn as_puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether the puzzle's rules are the record's own, were chosen, or are only assumed.
    #[inline]
    pub fn rules_origin(&self) -> RulesOrigin {
        self.rules_origin
    }

    /// The rules that the record itself gives, even if others were chosen for it.
    #[inline]
    pub fn own_rules(&self) -> Option<Rules> {
        self.own_rules
    }

    /// Whether the puzzle is in a table or in JSON, and writes its blanks as `0`.
    #[inline]
    pub fn has_zero_blanks(&self) -> bool {
        self.has_zero_blanks
    }

    /// The solution that the source gives beside a 9×9 puzzle, unverified.
    #[inline]
    pub fn answer(&self) -> Option<&Grid> {
        self.answer_board()?.as_grid()
    }

    /// The [`answer`](Self::answer) at any size.
    #[inline]
    pub fn answer_board(&self) -> Option<&Board> {
        match &self.answer {
            Answer::Given(answer) => Some(answer),
            Answer::Absent | Answer::Illegible => None,
        }
    }

    /// What the source gives as the solution, for [`Solver::check`](numplace_core::Solver::check).
    #[inline]
    pub fn given_answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether the source gives a solution that is no grid, so that [`answer`](Self::answer) has
    /// none.
    #[inline]
    pub fn has_illegible_answer(&self) -> bool {
        self.answer == Answer::Illegible
    }

    /// The name of the field that the answer came from, if other fields hold full grids too.
    #[inline]
    pub fn contested_answer(&self) -> Option<&str> {
        self.fields.as_ref()?.contested_answer.as_deref()
    }

    /// The notice for a program that finds several solutions, if the record has lists or objects
    /// that were not read. They may be rules that numplace lacks, such as `thermos`.
    pub fn unread_fields(&self) -> Option<Notice> {
        let keys: &str = Some(&self.fields.as_ref()?.unread_keys).filter(|it| !it.is_empty())?;
        let cause =
            format!("the puzzle has several solutions, and these fields were not read: {keys}");
        Some(Notice::new(self.line, NoticeKind::UnreadFields, cause))
    }

    /// The text of the first field called `name`, if the record is a table's row or a JSON object.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|field| field.0 == name).map(|field| field.1)
    }

    /// The name and text of each field, in the source's order. Text is kept as written, so `007`
    /// stays `007`. A JSON string gives its content, and any other JSON value its source. A row's
    /// fields beyond those of its header have an empty name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.full_fields().map(|field| (field.name, field.text))
    }

    /// The [`fields`](Self::fields), each with what the reader made of it.
    pub fn full_fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields.iter().flat_map(|fields| fields.iter())
    }
}

/// One value of a record, as its source gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// The column or key.
    pub name: &'a str,
    /// The value.
    pub text: &'a str,
    /// What the record takes from the field.
    pub role: FieldRole,
    /// Whether the text is a JSON value as written, rather than the content of a string.
    pub is_json: bool,
}

impl Field<'_> {
    /// The notice for a program that writes this field of the record on `line`, if some of its
    /// bytes could not be decoded.
    pub fn undecodable(&self, line: u64) -> Option<Notice> {
        const CAUSE: &str = "a field is not valid text, and so is garbled; name the file's \
            encoding with --encoding";
        let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        (is_garbled(self.text) || is_garbled(self.name))
            .then(|| Notice::new(line, NoticeKind::Undecodable, CAUSE))
    }
}

/// What the reader made of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldRole {
    /// The puzzle.
    Puzzle,
    /// The answer, or nothing in its place.
    Answer,
    /// The record's own rules, or nothing in their place.
    Rules,
    /// The map of a jigsaw, or nothing in its place.
    Regions,
    /// The cages of a killer, or nothing in their place.
    Cages,
    /// Anything else.
    Other,
}

/// What is kept of a table's row or a JSON object. The rows of a table share their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fields {
    pub(crate) names: Arc<[String]>,
    /// All the values, end to end.
    pub(crate) text: String,
    /// For each value: where it ends in `text`, its role, and whether it is JSON.
    pub(crate) values: Vec<(usize, FieldRole, bool)>,
    pub(crate) contested_answer: Option<Box<str>>,
    pub(crate) unread_keys: String,
}

impl Fields {
    fn iter(&self) -> impl Iterator<Item = Field<'_>> {
        let mut start: usize = 0;
        self.values.iter().enumerate().map(move |(at, &(end, role, is_json))| {
            let text: &str = &self.text[std::mem::replace(&mut start, end)..end];
            Field { name: self.names.get(at).map_or("", String::as_str), text, role, is_json }
        })
    }
}

/// Neighbouring records of text.
///
/// The first place is left free for the puzzle that has been held back before them. They then become
/// the entries of their chunk without being moved.
pub(crate) struct Run(Vec<Entry>);

impl Run {
    pub(crate) fn with_room(records: usize) -> Self {
        let mut entries: Vec<Entry> = Vec::with_capacity(records + 2);
        entries.push(Err(io::Error::from(io::ErrorKind::Other).into()));
        Self(entries)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, record: Record) {
        self.0.push(Ok(record));
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, records: impl Iterator<Item = Record>) {
        self.0.extend(records.map(Ok));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.len() < 2
    }

    pub(crate) fn pop(&mut self) -> Option<Record> {
        self.0.pop()?.ok()
    }

    pub(crate) fn records(self) -> impl Iterator<Item = Record> {
        self.0.into_iter().flatten()
    }
}

/// The most doubtful damage that is kept of a source with no puzzle. Any more is only counted.
const MOST_DOUBTFUL: usize = 10_000;

/// Neighbouring entries of one source, and the notices about their lines.
#[derive(Debug, Default)]
pub struct Records {
    entries: Vec<Entry>,
    notices: Vec<Notice>,
    /// Whether the source so far has had a record, any damage, and damage that clearly was a puzzle.
    pub(crate) has_record: bool,
    pub(crate) has_damage: bool,
    pub(crate) has_sure_damage: bool,
    /// Whether any of the entries may have rules of its own.
    has_own_rules: bool,
}

impl Records {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries. There may still be notices.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The entries and the notices, each in the order of their lines. This may look at every entry,
    /// so it is best called outside a step that runs in order.
    pub fn into_parts(mut self) -> (Vec<Entry>, Vec<Notice>) {
        let is_overruled = |record: &&Record| {
            record.rules_origin == RulesOrigin::Chosen
                && record.own_rules.is_some_and(|own| own != record.puzzle.rules())
        };
        let entries: &[Entry] = if self.has_own_rules { &self.entries } else { &[] };
        for record in entries.iter().flatten().filter(is_overruled) {
            let (own, used) = (record.own_rules.unwrap_or_default(), record.puzzle.rules());
            let cause = format!("the record's own rules are {own}, but --rules makes them {used}");
            self.notices.push(Notice::new(record.line, NoticeKind::OtherRules, cause));
        }
        self.notices.sort_by_key(Notice::line);
        (self.entries, self.notices)
    }

    /// Moves the entries and the notices out.
    pub(crate) fn take(&mut self) -> Self {
        let Self { has_record, has_damage, has_sure_damage, .. } = *self;
        std::mem::replace(self, Self { has_record, has_damage, has_sure_damage, ..Self::default() })
    }

    #[inline]
    pub(crate) fn add(&mut self, record: Record) {
        self.has_record = true;
        self.has_own_rules |= record.own_rules.is_some();
        self.entries.push(Ok(record));
    }

    pub(crate) fn append(&mut self, records: Vec<Entry>) {
        (self.has_record, self.has_own_rules) = (true, true);
        match self.entries.is_empty() {
            true => self.entries = records,
            false => self.entries.extend(records),
        }
    }

    pub(crate) fn append_run(&mut self, Run(mut run): Run) {
        self.has_record = true;
        if self.entries.len() < run.len() {
            std::mem::swap(&mut self.entries, &mut run);
            self.entries.splice(..1, run);
        } else {
            self.entries.extend(run.into_iter().skip(1));
        }
    }

    pub(crate) fn refuse(&mut self, damage: Malformed, is_sure: bool) {
        (self.has_damage, self.has_sure_damage) = (true, self.has_sure_damage | is_sure);
        let is_doubtful: bool = !self.has_record && !self.has_sure_damage;
        match self.entries.get_mut(MOST_DOUBTFUL).filter(|_| is_doubtful) {
            Some(Err(ReadError::Malformed(last))) => {
                last.cause =
                    Cause::More(if let Cause::More(count) = last.cause { count + 1 } else { 2 });
            }
            _ => self.entries.push(Err(damage.into())),
        }
    }

    /// Puts `damage` in the place of the first entry, if there is one.
    pub(crate) fn replace_first(&mut self, damage: Malformed) {
        self.entries.splice(..self.entries.len().min(1), [Err(damage.into())]);
        (self.has_damage, self.has_sure_damage) = (true, true);
    }

    pub(crate) fn clear_entries(&mut self) {
        self.entries.clear();
    }

    pub(crate) fn fail(&mut self, error: io::Error) {
        self.entries.push(Err(error.into()));
    }

    pub(crate) fn tell(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(crate) fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }
}

/// The entry of a source that cannot be opened.
impl From<io::Error> for Records {
    fn from(error: io::Error) -> Self {
        Self { entries: vec![Err(error.into())], ..Self::default() }
    }
}
