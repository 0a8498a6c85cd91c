//! Finding the records in JSON values.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::cells::{count_lines, lines};
use crate::draft::{Found, keeps_givens};
use crate::fields::{FieldReader, Names, Value};
use crate::message::{Cause, JSON_DEPTH};
use crate::scan::{Item, Scan};
use crate::{names, prose};

/// Where a value stands in a chunk, and whether it is an item of a top-level array.
pub(crate) type Span = (Range<usize>, bool);

/// Reads JSON Lines, of which the first has the number `line`.
pub(crate) fn scan_lines(text: &[u8], line: u64, reader: FieldReader<'_>) -> Scan {
    let mut finder = Finder::new(reader, text.len());
    for (line, bytes) in (line..).zip(lines(text)) {
        let text: Cow<'_, str> = decode(bytes);
        let text: &str = text.trim_start_matches('\u{feff}');
        let read = |finder: &mut Finder<'_>, text: &str| match finder.read(text.trim(), line, false)
        {
            // Files with no final newline may have been joined.
            Err(_) => {
                let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
                values
                    .collect::<Result<Vec<_>, _>>()?
                    .iter()
                    .try_for_each(|it| finder.read(it.get(), line, false))
            }
            read => read,
        };
        if let Err(error) = read(&mut finder, text)
            .or_else(|error| read(&mut finder, &without_nan(text)).or(Err(error)))
        {
            finder.scan.refuse(line, Cause::Json(error.column(), false), !prose::is_prose(text));
        }
    }
    finder.scan
}

/// Reads the values at the `spans` of `text`, which starts on `line`. They are valid JSON.
pub(crate) fn scan_values(
    text: &[u8],
    spans: &[Span],
    mut line: u64,
    reader: FieldReader<'_>,
) -> Scan {
    let (mut finder, mut counted) = (Finder::new(reader, text.len()), 0);
    for (span, is_item) in spans {
        line += count_lines(&text[std::mem::replace(&mut counted, span.start)..span.start]);
        if let Err(error) = finder.read(&decode(&text[span.clone()]), line, *is_item) {
            finder.scan.refuse(line, Cause::Json(error.column(), false), false);
        }
    }
    finder.scan
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// `text` with `null` for each `NaN` or `Infinity`, which Python writes.
pub(crate) fn without_nan(text: &str) -> String {
    let (mut json, mut is_in_string) = (String::new(), false);
    for part in text.split_inclusive('"') {
        if is_in_string {
            json += part;
            is_in_string =
                part.bytes().rev().skip(1).take_while(|&it| it == b'\\').count() % 2 == 1;
        } else {
            json +=
                &part.replace("-Infinity", "NaN").replace("Infinity", "NaN").replace("NaN", "null");
            is_in_string = true;
        }
    }
    json
}

/// The members of an object in their order, with each value as it is written.
pub(crate) struct Members<'a>(pub(crate) Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((value_of(key.get()).text, value));
        }
        Ok(self)
    }
}

/// The content of a string, or any other value as it is written.
pub(crate) fn value_of(raw: &str) -> Value<'_> {
    let content: Option<Cow<'_, str>> =
        match raw.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(content) if !content.contains('\\') => Some(content.into()),
            Some(_) => serde_json::from_str::<String>(raw).ok().map(Cow::from),
            None => None,
        };
    content.map_or(Value { text: raw.into(), is_json: true, inner: None }, Value::plain)
}

/// What a value has in it, at any depth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Nothing,
    /// A full board, or a map.
    Answer,
    /// A board with blanks, a damaged one, or cages.
    Puzzle,
}

struct Node<'a> {
    /// Its key in an object.
    name: Cow<'a, str>,
    raw: &'a str,
    holds: Holds,
    /// Whether it is a list or an object, and no board.
    is_container: bool,
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    fn is_object(&self) -> bool {
        self.raw.starts_with('{')
    }

    fn is_board(&self) -> bool {
        !self.is_container && self.holds != Holds::Nothing
    }

    fn child(&self, name: &str) -> Option<&Self> {
        match self.is_object() {
            true => self
                .children
                .iter()
                .find(|it| it.name == name)
                .or_else(|| self.children.iter().find(|it| names::is(&it.name, name))),
            false => self.children.get(name.parse::<usize>().ok()?),
        }
    }

    /// The value at a dotted `path`. A key may have dots of its own.
    fn at(&self, path: &str) -> Option<&Self> {
        let splits = || path.match_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..]));
        self.child(path).or_else(|| splits().find_map(|(first, rest)| self.child(first)?.at(rest)))
    }

    fn first_board(&self) -> Option<&Self> {
        let holder: Option<&Self> = self.children.iter().find(|it| it.holds == self.holds);
        if self.is_board() {
            Some(self)
        } else {
            holder.filter(|it| it.holds != Holds::Nothing)?.first_board()
        }
    }

    fn value(&self) -> Value<'a> {
        let inner = self.first_board().filter(|_| self.is_container && self.holds == Holds::Answer);
        Value { inner: inner.map(|it| Box::new(value_of(it.raw))), ..value_of(self.raw) }
    }

    /// Whether it has a board for each of many records, with perhaps a few missing.
    fn is_column(&self) -> bool {
        let fits = |it: &Self| {
            (it.is_board()
                || it.raw == "null"
                || it.raw.starts_with('"') && !self.is_object()
                || it.raw.len() < 8 && it.raw.starts_with('"'))
                && !names::is_of_puzzle(&it.name)
                && names::answer_rank(&it.name).is_none()
        };
        self.is_container
            && self.children.iter().any(Self::is_board)
            && self.children.iter().all(fits)
    }
}

/// A field of a record that is being put together: its name, and its value.
type Named<'n, 'a> = (&'n str, &'n Node<'a>);

struct Finder<'r> {
    reader: FieldReader<'r>,
    scan: Scan,
    /// The names of the last record, which the next is likely to have too.
    names: Option<Names>,
    /// The address of the current value, and a place in it with its line.
    start: usize,
    place: (usize, u64),
}

impl<'r> Finder<'r> {
    fn new(reader: FieldReader<'r>, bytes: usize) -> Self {
        let scan = Scan { room: (bytes / 100).min(1024), ..Scan::default() };
        Self { reader, scan, names: None, start: 0, place: (0, 0) }
    }

    /// Adds the records of the value `text`, which starts on `line`.
    fn read(&mut self, text: &str, line: u64, is_item: bool) -> serde_json::Result<()> {
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            if !prose::is_prose(text) {
                self.scan.tell(line, "this comment");
            }
            return Ok(());
        }
        if !text.starts_with('{') {
            serde_json::from_str::<&RawValue>(text)?;
        }
        (self.start, self.place) = (text.as_ptr().addr(), (0, line));
        match self.tree(Cow::Borrowed(""), text, 0)? {
            Some(root) => {
                self.tell_of_other_boards(text, &root);
                self.visit(text, &root, &[], is_item);
            }
            None => self.scan.refuse(line, Cause::DeepJson, false),
        }
        Ok(())
    }

    /// The tree of `raw`, unless it is nested too deeply.
    fn tree<'a>(
        &self,
        name: Cow<'a, str>,
        raw: &'a str,
        depth: usize,
    ) -> serde_json::Result<Option<Node<'a>>> {
        let holds: Holds =
            match (!raw.starts_with('{')).then(|| self.reader.read(&value_of(raw))).flatten() {
                Some(Found::Board(draft)) if draft.is_nearly_full() && draft.is_plain() => {
                    Holds::Answer
                }
                Some(Found::Map(..)) => Holds::Answer,
                Some(Found::Board(_) | Found::Damage(_, true)) => Holds::Puzzle,
                Some(Found::Damage(..)) if names::puzzle_rank(&name).is_some() => Holds::Puzzle,
                _ => Holds::Nothing,
            };
        let is_container: bool = holds == Holds::Nothing && raw.starts_with(['[', '{']);
        let mut node = Node { name, raw, holds, is_container, children: Vec::new() };
        let members: Vec<(Cow<'a, str>, &'a RawValue)> = match raw.as_bytes()[0] {
            _ if !is_container => return Ok(Some(node)),
            _ if depth == JSON_DEPTH => return Ok(None),
            b'{' => serde_json::from_str::<Members<'a>>(raw)?.0,
            _ => serde_json::from_str::<Vec<&RawValue>>(raw)?
                .into_iter()
                .map(|it| ("".into(), it))
                .collect(),
        };
        node.children.reserve_exact(members.len());
        for (name, raw) in members {
            let Some(child) = self.tree(name, raw.get(), depth + 1)? else { return Ok(None) };
            let has_cages: bool = names::is(&child.name, names::CAGES) && child.raw.len() > 4;
            node.holds = node.holds.max(if has_cages { Holds::Puzzle } else { child.holds });
            node.children.push(child);
        }
        Ok(Some(node))
    }

    /// The line on which `node` starts in the value `text`.
    fn line(&mut self, text: &str, node: &Node<'_>) -> u64 {
        let (at, (last, line)) = (node.raw.as_ptr().addr() - self.start, self.place);
        let between: u64 = count_lines(&text.as_bytes()[at.min(last)..at.max(last)]);
        self.place = (at, if at < last { line - between } else { line + between });
        self.place.1
    }

    /// Tells of each list or object beside the boards in `node` that seems to hold a board which
    /// cannot be read, as one of another size.
    fn tell_of_other_boards(&mut self, text: &str, node: &Node<'_>) {
        if node.holds == Holds::Nothing {
            return;
        }
        for child in node.children.iter().filter(|it| it.is_container) {
            if child.holds != Holds::Nothing {
                self.tell_of_other_boards(text, child);
            } else if node.is_object() && !prose::is_prose(child.raw) {
                let line: u64 = self.line(text, child);
                self.scan.tell(line, &format!("the key {:?}", child.name));
            }
        }
    }

    /// Adds at least one entry for `node`. Its records get the `outer` fields too.
    fn visit<'a>(&mut self, text: &str, node: &Node<'a>, outer: &[Named<'_, 'a>], is_item: bool) {
        let options = self.reader.options;
        let children = || node.children.iter();
        if !node.is_container {
            return self.add(
                text,
                node,
                outer,
                vec![(
                    options
                        .puzzle_field
                        .as_deref()
                        .filter(|_| !outer.is_empty())
                        .unwrap_or("puzzle"),
                    node,
                )],
            );
        }
        let chosen: Option<Named<'_, 'a>> =
            options.puzzle_field.as_deref().and_then(|path| Some((path, node.at(path)?)));
        let mut own: Vec<Named<'_, 'a>> = children().map(|it| (&*it.name, it)).collect();
        for path in [&options.puzzle_field, &options.answer_field].into_iter().flatten() {
            own.extend(
                node.at(path).filter(|it| !names::is(&it.name, path)).map(|it| (&**path, it)),
            );
        }
        if !node.is_object() && chosen.is_none() {
            // `[7, puzzle, answer]` is one record, but `[puzzle, null]` is a list with one lost.
            let puzzles: usize = children().filter(|it| it.holds == Holds::Puzzle).count();
            let is_tuple: bool = options.puzzle_field.is_none()
                && puzzles <= 1
                && children().filter(|it| it.is_board()).count() <= 3
                && (puzzles == 1
                    || children().filter(|it| it.is_board()).count() < children().count()
                    || node.children.len() == 2)
                && children().all(|it| !it.is_container || it.holds == Holds::Nothing)
                && node.name.is_empty()
                && (is_item
                    || children().all(|it| it.raw != "null")
                    || children().any(|it| !it.is_board() && it.raw != "null"));
            return match is_tuple || node.holds == Holds::Nothing {
                true => self.add(text, node, outer, own),
                false => self.visit_list(text, node, outer),
            };
        }
        if let (Some(columns), Some(rows)) = (node.child("columns"), node.child("data"))
            && !rows.children.is_empty()
            && rows
                .children
                .iter()
                .all(|row| row.raw.starts_with('[') && row.children.len() == columns.children.len())
        {
            let names: Vec<Cow<'_, str>> =
                columns.children.iter().map(|it| value_of(it.raw).text).collect();
            return rows.children.iter().for_each(|row| {
                self.add(
                    text,
                    row,
                    outer,
                    names.iter().map(|it| &**it).zip(&row.children).collect(),
                );
            });
        }
        let rank = |it: &&Node<'_>| names::puzzle_rank(&it.name);
        let named: Option<&Node<'a>> = match options.puzzle_field {
            Some(_) => chosen.map(|it| it.1),
            None => children()
                .filter(|it| rank(it).is_some() && it.holds != Holds::Nothing)
                .min_by_key(rank),
        };
        let is_bare = |it: &&Node<'_>| it.is_board() && it.holds == Holds::Puzzle;
        let is_holder = |it: &&Node<'_>| {
            it.is_container
                && it.holds != Holds::Nothing
                && (it.holds == node.holds || options.puzzle_field.is_some())
        };
        let holders: Vec<&Node<'a>> =
            named.map_or_else(|| children().filter(is_holder).collect(), |it| vec![it]);
        let has_cages: bool = node.child(names::CAGES).is_some_and(|it| {
            !it.is_column() && it.raw.len() > 4 && named.is_none_or(|it| !it.is_container)
        });
        let is_record: bool = named
            .is_some_and(|it| !it.is_container || it.holds == Holds::Nothing)
            || holders.is_empty()
            || has_cages
            || (named.is_none()
                && options.puzzle_field.is_none()
                && children().any(|it| is_bare(&it)));
        if named.is_none()
            && options.puzzle_field.is_none()
            && node.is_column()
            && children().filter(is_bare).count() > 1
        {
            return self.visit_list(text, node, outer);
        }
        if is_record {
            self.tell_of_lists(text, node, named.or(children().find(is_bare)));
            return self.add(text, node, outer, own);
        }
        own.retain(|(_, it)| {
            !holders.iter().any(|holder| std::ptr::eq(*holder, *it))
                || holders.len() > 1 && !it.is_container
        });
        if let [column] = holders[..]
            && column.is_column()
        {
            return self.visit_frame(
                text,
                (chosen.map_or(&*column.name, |it| it.0), column),
                &own,
                outer,
            );
        }
        for (_, other) in own.iter().filter(|(_, it)| it.holds == Holds::Puzzle) {
            let line: u64 = self.line(text, other);
            self.scan
                .tell(line, &format!("the key {:?}, which --puzzle-field can name,", other.name));
        }
        let puzzles =
            |node: &Node<'_>| node.children.iter().filter(|it| it.holds == Holds::Puzzle).count();
        let is_single = matches!(holders[..], [only] if only.is_object() && puzzles(only) <= 1);
        own.retain(|(name, it)| {
            is_single
                || names::is(name, names::RULES)
                || (!it.is_container && it.holds == Holds::Nothing && holders.len() == 1)
        });
        let outer: Vec<Named<'_, 'a>> = [outer, &own].concat();
        // Among records that have keys, `null` is one that was lost.
        let is_keyed: bool =
            holders.len() > 1 && children().all(|it| it.is_object() || it.raw == "null");
        for child in children()
            .filter(|it| is_keyed || holders.iter().any(|holder| std::ptr::eq(*holder, *it)))
        {
            self.visit(text, child, &outer, false);
        }
        if let Some((_, deep)) =
            chosen.filter(|(_, it)| !children().any(|child| std::ptr::eq(child, *it)))
        {
            self.visit(text, deep, &outer, false);
        }
    }

    /// Adds the items of a list. A full board after a puzzle is its answer.
    fn visit_list<'a>(&mut self, text: &str, list: &Node<'a>, outer: &[Named<'_, 'a>]) {
        let mut items = list.children.iter().peekable();
        while let Some(item) = items.next() {
            let is_answer = |next: &&Node<'_>| {
                item.is_board()
                    && item.holds == Holds::Puzzle
                    && next.is_board()
                    && next.holds == Holds::Answer
            };
            match items.next_if(is_answer) {
                Some(answer) => {
                    self.add(text, item, outer, vec![("puzzle", item), ("solution", answer)])
                }
                None => self.visit(text, item, outer, true),
            }
        }
    }

    /// Adds a record for each item of the `puzzles` column, with its items of the `others`.
    fn visit_frame<'a>(
        &mut self,
        text: &str,
        puzzles: Named<'_, 'a>,
        others: &[Named<'_, 'a>],
        outer: &[Named<'_, 'a>],
    ) {
        let (column, mut outer) = (puzzles.1, outer.to_vec());
        let mut columns: Vec<(Named<'_, 'a>, HashMap<&str, &Node<'a>>)> = Vec::new();
        for &(name, other) in others {
            let is_column: bool = other.is_container
                && other.is_object() == column.is_object()
                && (other.is_object() || other.children.len() == column.children.len());
            if other.holds == Holds::Puzzle
                && (!is_column || puzzles.0.ends_with('s'))
                && other.first_board().is_some()
            {
                let line: u64 = self.line(text, other);
                self.scan.tell(line, &format!("the key {name:?}, which --puzzle-field can name,"));
            } else if is_column {
                let by_key =
                    other.children.iter().filter(|_| other.is_object()).map(|it| (&*it.name, it));
                columns.push(((name, other), by_key.collect()));
            } else if other.holds == Holds::Nothing {
                outer.push((name, other));
            }
        }
        if columns.is_empty() && !column.is_object() && self.reader.options.puzzle_field.is_none() {
            return self.visit_list(text, column, &outer);
        }
        let before: usize =
            columns.iter().filter(|((_, it), _)| it.raw.as_ptr() < column.raw.as_ptr()).count();
        for (at, puzzle) in column.children.iter().enumerate() {
            let mut own: Vec<Named<'_, 'a>> = Vec::with_capacity(columns.len() + 1);
            for ((name, other), by_key) in &columns {
                own.extend(
                    if other.is_object() {
                        by_key.get(&*puzzle.name).copied()
                    } else {
                        other.children.get(at)
                    }
                    .map(|it| (*name, it)),
                );
            }
            let name: &str = if puzzle.is_board() || self.reader.options.puzzle_field.is_some() {
                puzzles.0
            } else {
                "puzzle"
            };
            own.insert(before.min(own.len()), (name, puzzle));
            self.add(text, puzzle, &outer, own);
        }
    }

    /// Tells of each list of further puzzles beside the `puzzle` of a `record`. The steps of a
    /// solution are none, since they keep its givens.
    fn tell_of_lists(&mut self, text: &str, record: &Node<'_>, puzzle: Option<&Node<'_>>) {
        let board = |node: &Node<'_>| match self.reader.read(&value_of(node.raw))? {
            Found::Board(draft) => Some(draft.givens),
            _ => None,
        };
        let is_news = |list: &&Node<'_>| {
            list.is_container
                && !list.is_object()
                && list.holds == Holds::Puzzle
                && self.reader.options.puzzle_field.is_none()
                && list
                    .first_board()
                    .and_then(board)
                    .zip(puzzle.and_then(board))
                    .is_some_and(|(first, own)| !keeps_givens(&first, &own))
        };
        for list in Vec::from_iter(record.children.iter().filter(is_news)) {
            let line: u64 = self.line(text, list);
            self.scan
                .tell(line, &format!("the key {:?}, which --puzzle-field can name,", list.name));
        }
    }

    /// Adds the record of the fields that `node` has of its `own`, and of the `outer` ones.
    fn add<'a>(
        &mut self,
        text: &str,
        node: &Node<'a>,
        outer: &[Named<'_, 'a>],
        own: Vec<Named<'_, 'a>>,
    ) {
        let line: u64 = self.line(text, node);
        let outer_name = |name: &'_ str| match own.iter().any(|it| it.0 == name) {
            true => format!("outer.{name}"),
            false => name.to_owned(),
        };
        let all = || {
            outer
                .iter()
                .map(|it| Cow::from(outer_name(it.0)))
                .chain(own.iter().map(|it| Cow::from(it.0)))
        };
        let values: Vec<Value<'a>> = outer.iter().chain(&own).map(|it| it.1.value()).collect();
        let is_same = |names: &mut Names| all().eq(names.all.iter().map(String::as_str));
        let mut names: Names = self
            .names
            .take_if(is_same)
            .unwrap_or_else(|| Names::new(all().map(String::from).collect(), self.reader.options));
        if own.iter().any(|(name, _)| prose::has_run(name)) {
            self.scan.tell(line, "a key");
        }
        let known: usize = names.puzzles.len();
        if !names
            .puzzles
            .first()
            .and_then(|&at| outer.iter().chain(&own).nth(at))
            .is_some_and(|it| it.1.is_board())
        {
            self.reader.learn(&mut names, &values);
        }
        if let Err((cause, is_sure)) = self.reader.add(&names, &values, line, &mut self.scan) {
            let has = |key: &str| {
                node.is_object() && node.children.iter().any(|it| names::is(&it.name, key))
            };
            let is_cell: bool = cause == Cause::NoField
                && node.children.len() <= 5
                && (has("row") || has("x") && has("y"));
            let cause: Cause = if is_cell
                || (cause == Cause::NoField && node.raw.matches("\"row\"").count() >= 16)
            {
                Cause::CellObjects
            } else {
                cause
            };
            self.scan.refuse(line, cause, is_sure);
            if !is_sure && !prose::is_prose(node.raw) {
                self.scan.push(line, Item::Suspect);
            }
        }
        names.puzzles.truncate(known);
        self.names = Some(names);
    }
}
