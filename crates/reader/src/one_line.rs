//! Whole puzzles on one line, among ids, ratings and markup.

use numplace_core::{Answer, Board, DigitSet, Puzzle, Regions, Size};

use crate::cages;
use crate::cells::written::*;
use crate::cells::{Alphabet, BoardCells, FOREIGN_LETTER, is_near, stray_in};
use crate::draft::{Draft, Found, as_map, has_runs, keeps_givens, read_flags, read_map};
use crate::message::{Cause, Malformed};
use crate::row::{Body, has_digit_twice};
use crate::{plain, prose};

/// Text that shows the notation of another program, which may hide other rules, and its name.
const NOTATIONS: [(&str, &str); 6] = [
    ("?sudoku/", "a puzz.link address"),
    ("puzzles.com/?load=", "an f-puzzles address"),
    ("fpuzzlesN4", "an f-puzzles address"),
    ("killersudoku.htm?", "a sudokuwiki address of a killer"),
    ("KillerSudoku.htm?", "a sudokuwiki address of a killer"),
    ("killersudoku.aspx?", "a sudokuwiki address of a killer"),
];

/// Adds what is on the line `text` to `found`. Returns the comment that follows it.
pub(crate) fn read<'a>(text: &'a [u8], alphabet: &Alphabet, found: &mut Vec<Found>) -> &'a [u8] {
    let mut line = Line { alphabet, found, odd_words: Vec::new() };
    if memchr::memchr2(b':', b'?', text).is_some() {
        let whole: &str = &String::from_utf8_lossy(text);
        let mut rest: &str = whole;
        while let Some([before, code, after]) = cages::forum_code(rest) {
            line.read_beside(before);
            line.add_forum_code(code);
            rest = after;
        }
        if rest.len() < whole.len() {
            line.read_beside(rest);
            return &[];
        }
        if let Some(name) = notation(whole) {
            line.refuse(Cause::Notation(name), true);
            return &[];
        }
        if let Some(start) = cages::start(text) {
            line.add_killer(&text[..start], &String::from_utf8_lossy(&text[start..]));
            return &[];
        }
    }
    line.read(text)
}

fn notation(text: &str) -> Option<&'static str> {
    // As in `3x3x:a2_5c1…` or `9jk:…`, where letters stand for runs of blanks.
    let is_solo_id = |word: &str| {
        word.rsplit('#').next().and_then(|id| id.split_once(':')).is_some_and(|(shape, cells)| {
            matches!(shape.as_bytes(), [b'2'..=b'9', b'x' | b'j', ..])
                && cells.len() >= 8
                && cells.contains(|it: char| it.is_ascii_lowercase() && it != 'x')
                && cells.bytes().all(|it| it.is_ascii_alphanumeric() || b"_,".contains(&it))
        })
    };
    // As in `:0100:3:.+5.…:::`, which starts with a technique's number and its candidates.
    let fields: Vec<&str> = text.trim_start().splitn(5, ':').collect();
    let is_hodoku = matches!(fields[..], ["", technique, _, cells, _] if cells.len() >= 81
        && technique.get(..4).is_some_and(|number| number.parse::<u16>().is_ok()));
    let address = NOTATIONS.iter().find(|(mark, _)| text.contains(mark)).map(|it| it.1);
    address
        .or(text.split_whitespace().any(is_solo_id).then_some("a game id of Simon Tatham's Solo"))
        .or(is_hodoku.then_some("a line of a HoDoKu library"))
}

/// Whether each byte can be part of a word of cells, damaged or not.
const IS_IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        let it = byte as u8;
        table[byte] = it.is_ascii_alphanumeric()
            || matches!(it, b'.' | b'-' | b'_' | b'*' | b'?' | b'+' | FOREIGN_LETTER..);
        byte += 1;
    }
    table
};

/// Splits `text` after its first word, which may be empty.
#[inline]
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let end = text.iter().position(|&byte| !IS_IN_WORD[usize::from(byte)]);
    text.split_at(end.unwrap_or(text.len()))
}

struct Line<'a, 'b> {
    alphabet: &'a Alphabet,
    found: &'a mut Vec<Found>,
    /// The longer words that are no boards.
    odd_words: Vec<&'b [u8]>,
}

impl<'b> Line<'_, 'b> {
    fn refuse(&mut self, cause: Cause, is_sure: bool) {
        self.found.push(Found::Damage(Malformed::new(0, cause), is_sure));
    }

    fn last(&mut self) -> Option<&mut Draft> {
        if let Some(Found::Board(draft)) = self.found.last_mut() { Some(draft) } else { None }
    }

    /// Adds a board. Of two in a row, one that is nearly full is the other's answer.
    fn add(&mut self, mut draft: Draft) {
        if draft.is_plain()
            && let Some(map) = as_map(draft.givens.digits(), draft.size())
        {
            return self.found.push(Found::Map(0, map));
        }
        let is_map_between: bool = matches!(self.found[..], [.., Found::Board(_), Found::Map(..)]);
        let place: Option<usize> = self.found.len().checked_sub(1 + usize::from(is_map_between));
        let is_first: bool = place == Some(0);
        if let Some(Found::Board(last)) = place.map(|at| &mut self.found[at])
            && (last.answer == Answer::Absent && last.size() == draft.size())
        {
            let is_answer = |answer: &Draft, puzzle: &Draft| {
                answer.is_plain()
                    && answer.is_nearly_full()
                    && answer.givens.clues() >= puzzle.givens.clues()
            };
            if !is_answer(&draft, last) && is_first && is_answer(last, &draft) {
                std::mem::swap(last, &mut draft);
            }
            if is_answer(&draft, last) {
                return last.answer = Answer::Given(Box::new(draft.givens));
            }
        }
        self.found.push(Found::Board(draft));
    }

    fn add_cells(&mut self, cells: Result<Board, Cause>) {
        match cells {
            Ok(board) => self.add(Draft::new(board)),
            Err(cause) => self.refuse(cause, true),
        }
    }

    fn read(&mut self, text: &'b [u8]) -> &'b [u8] {
        let (mut rest, shortest) = (text, self.alphabet.sizes.smallest().side());
        let mut comment: &[u8] = &[];
        while !rest.is_empty() {
            let (word, after) = split_word(rest);
            rest = if word.len() >= shortest.min("4.3E+78".len()) {
                self.add_word(word, after)
            } else {
                after
            };
            let is_comment: bool = match rest {
                [b'#', ..] | [b'/', b'/', ..] => word.is_empty(),
                [b';', b' ', after @ ..] => split_word(after).0.len() < shortest * shortest,
                _ => false,
            };
            if is_comment && !self.found.is_empty() {
                comment = rest;
                break;
            }
            rest = rest.get(1..).unwrap_or_default();
        }
        let text: &[u8] = &text[..text.len() - comment.len()];
        if self.found.iter().all(is_lone_answer) && text.len() >= 2 * shortest {
            self.read_spaced(text);
        }
        for word in std::mem::take(&mut self.odd_words) {
            self.judge_odd_word(word);
        }
        comment
    }

    /// Adds the boards in `word`, with any regions and flags `after` it. Returns what is left.
    fn add_word(&mut self, word: &'b [u8], after: &'b [u8]) -> &'b [u8] {
        let (alphabet, sizes) = (self.alphabet, self.alphabet.sizes);
        let board = |cells: &[u8]| {
            let general = || BoardCells::of(cells, alphabet).board(sizes).ok();
            plain::read(cells, alphabet).or_else(general).map(Draft::new)
        };
        // A rule of 81 dashes is no empty board.
        if word.len() < sizes.smallest().cells() || word.iter().all(|it| b"-_*xX".contains(it)) {
            self.odd_words.push(word);
            return after;
        }
        let as_float = || word.strip_suffix(b".0").filter(|it| !it.contains(&b'.')).and_then(board);
        if let Some(mut draft) = board(word).or_else(as_float).or_else(|| self.pencil_marks(word)) {
            match self.add_parts(&mut draft, after) {
                Ok(rest) => {
                    self.add(draft);
                    return rest;
                }
                Err(cause) => self.refuse(cause, true),
            }
            return &[];
        }
        let cells: Option<usize> =
            sizes.iter().map(Size::cells).filter(|&it| word.len().is_multiple_of(it)).last();
        let run = cells.filter(|_| self.misplaced_marks(word).is_none());
        match run.and_then(|cells| word.chunks(cells).map(board).collect::<Option<Vec<Draft>>>()) {
            Some(drafts) => self.found.extend(drafts.into_iter().map(Found::Board)),
            None => self.odd_words.push(word),
        }
        after
    }

    /// Adds the `|regions|flags` at the start of `text` to `draft`, unless those are other fields.
    /// Returns what is left.
    fn add_parts(&self, draft: &mut Draft, text: &'b [u8]) -> Result<&'b [u8], Cause> {
        let Some(parts) = text.strip_prefix(b"|") else { return Ok(text) };
        let (size, (map, mut rest)) = (draft.size(), split_word(parts));
        let (flags, after_flags) = rest.strip_prefix(b"|").map(split_word).unzip();
        // Anything long or numeric in the place of flags is an answer or a rating.
        let flags: Option<&[u8]> = flags.filter(|flags| {
            flags.len() < size.cells() && flags.first().is_none_or(u8::is_ascii_alphabetic)
                || read_flags(&String::from_utf8_lossy(flags)).is_ok()
        });
        let rules = flags.map(|flags| read_flags(&String::from_utf8_lossy(flags)));
        let second: Option<Board> = BoardCells::of(map, self.alphabet).board(size.into()).ok();
        let is_map: bool = match second {
            _ if map.is_empty() => false,
            Some(board) if board.clues() + size.side() < size.cells() => false,
            _ if has_runs(map, size) => true,
            // The rows of a scattered map may repeat no label, but it does not keep the givens.
            Some(board) if keeps_givens(&board, &draft.givens) && !has_repeat(&board) => false,
            Some(board) if has_repeat(&board) && read_map(size, &board.to_string()).is_ok() => {
                !keeps_givens(&board, &draft.givens) || rules.is_some() || draft.givens.clues() == 0
            }
            // Labels are the same whatever the symbols of the digits are.
            None if !self.alphabet.is_usual && Regions::new(size, map).is_ok() => true,
            _ => matches!(rules, Some(Ok(_))) && (flags != Some(b"") || map.len() == size.cells()),
        };
        if is_map {
            draft.regions = Some(read_map(size, &String::from_utf8_lossy(map))?);
        } else if !map.is_empty()
            || !matches!(rules, Some(Ok(_))) && flags.is_none_or(|it| it.len() > 1)
        {
            return Ok(text);
        }
        if let Some(after_flags) = after_flags.filter(|_| rules.is_some()) {
            (draft.rules, rest) = (rules, after_flags);
        }
        Ok(rest)
    }

    /// How many characters of `word` are not in their place, if it is meant as pencil marks, which
    /// have a character for each digit of each cell.
    fn misplaced_marks(&self, word: &[u8]) -> Option<(Size, usize)> {
        let size: Size = self.alphabet.sizes.nearest(word.len(), |size| size.side().pow(3));
        let digit = |byte: u8| usize::from(self.alphabet.code(byte) & DIGIT);
        if !is_near(word.len(), size.side().pow(3)) {
            return None;
        }
        // After a lost or an extra character, the places count from the end.
        let is_misplaced = |&(at, &byte): &(usize, &u8)| {
            let places = [at % size.side() + 1, size.side() - (word.len() - 1 - at) % size.side()];
            !self.alphabet.is_cell(byte) || (digit(byte) != 0 && !places.contains(&digit(byte)))
        };
        let misplaced: usize = word.iter().enumerate().filter(is_misplaced).count();
        let digits: usize = word.iter().filter(|&&byte| digit(byte) != 0).count();
        (digits >= size.cells() / 2 && 8 * misplaced < digits).then_some((size, misplaced))
    }

    fn pencil_marks(&self, word: &[u8]) -> Option<Draft> {
        let (size, 0) = self.misplaced_marks(word)? else { return None };
        let digits = |cell: &[u8]| -> DigitSet {
            (1..)
                .zip(cell)
                .filter(|(_, byte)| self.alphabet.is_digit(**byte))
                .map(|it| it.0)
                .collect()
        };
        (word.len() == size.side().pow(3))
            .then(|| Draft::of_marks(size, word.chunks(size.side()).map(digits).collect()))
    }

    /// A longer word that is no board is a map, damage, an answer that was cut, or just an id.
    fn judge_odd_word(&mut self, word: &[u8]) {
        let (alphabet, sizes) = (self.alphabet, self.alphabet.sizes);
        let size: Size = sizes.nearest(word.len(), Size::cells);
        let count = |test: &dyn Fn(u8) -> bool| word.iter().filter(|&&byte| test(byte)).count();
        let (digits, strays) =
            (count(&|it| alphabet.is_digit(it)), count(&|it| !alphabet.is_cell(it)));
        let has_puzzle: bool =
            self.last().is_some_and(|it| !it.is_nearly_full() || it.answer != Answer::Absent);
        if let Some(puzzle) = self.last().filter(|it| has_puzzle && it.answer == Answer::Absent) {
            let agrees = |(&clue, &byte): (&u8, &u8)| {
                [0, alphabet.code(byte) & DIGIT].contains(&clue.into())
            };
            let is_start = || {
                digits == word.len()
                    && digits >= size.side()
                    && puzzle.givens.digits().iter().zip(word).all(agrees)
                    && (1..size.side()).all(|at| !word[..at].contains(&word[at]))
            };
            if (2 * word.len() > size.cells()
                && 9 * digits >= 8 * word.len()
                && !has_runs(word, size))
                || is_start()
            {
                return puzzle.answer = Answer::Illegible;
            }
        }
        if is_scientific(word, size) {
            let is_refused = matches!(self.found.last(), Some(Found::Damage(..)));
            return match self.last().filter(|_| has_puzzle) {
                Some(puzzle) if puzzle.answer == Answer::Absent => {
                    puzzle.answer = Answer::Illegible
                }
                Some(_) => {}
                None if is_refused => {}
                None => self.replace_answer(Cause::Scientific, true),
            };
        }
        if word.len() <= 2 * sizes.largest().side().min(size.side()) {
            return;
        }
        if let Some(map) = as_map(word, size) {
            return self.found.push(Found::Map(0, map));
        }
        if cages::map(word, size).is_some() {
            return self.replace_answer(
                Cause::UnreadCages("a map of cages needs a table with a header".into()),
                true,
            );
        }
        let is_sure: bool = !word.contains(&FOREIGN_LETTER)
            && prose::has_run(&String::from_iter(word.iter().copied().map(char::from)));
        let is_cells: bool = strays <= 2.max(word.len() / 10)
            && (digits >= 3
                || (strays == 0
                    && count(&|it| b".0".contains(&it)) > 0
                    && count(&|it| it != word[0]) > 0));
        if is_sure || (is_cells && !has_puzzle) {
            let marks: Option<(Size, usize)> = self.misplaced_marks(word);
            let miscount = marks.filter(|(size, _)| word.len() != size.side().pow(3));
            let odd_cell = || {
                word.iter().enumerate().find(|(at, byte)| {
                    alphabet.is_digit(**byte)
                        && usize::from(alphabet.code(**byte)) != at % size.side() + 1
                })
            };
            let cause: Cause =
                match (miscount, stray_in(word, alphabet), marks.and_then(|_| odd_cell())) {
                    (Some((size, _)), ..) => Cause::MarkCount(word.len(), size),
                    (_, Some(stray), _) if is_near(word.len(), size.cells()) || strays <= 2 => {
                        stray
                    }
                    (_, _, Some((_, &byte))) => Cause::Stray(byte.into()),
                    _ => BoardCells::of(word, alphabet)
                        .board(sizes)
                        .err()
                        .unwrap_or(Cause::UnevenGroups),
                };
            self.replace_answer(cause, is_sure);
        }
    }

    /// Refuses a puzzle. A full board on its line is its answer, and so is no record.
    fn replace_answer(&mut self, cause: Cause, is_sure: bool) {
        let is_answer =
            |it: &Draft| it.is_plain() && it.is_nearly_full() && it.answer == Answer::Absent;
        let had_answer: bool =
            self.found.pop_if(|it| matches!(it, Found::Board(it) if is_answer(it))).is_some();
        self.found.pop_if(|it| matches!(it, Found::Map(..)));
        // The other half of a puzzle that a stray character has split.
        if !matches!(self.found.last(), Some(Found::Damage(..))) {
            self.refuse(cause, is_sure || had_answer);
        }
    }

    /// Looks for a board that has spaces for blanks, or separators between its cells.
    fn read_spaced(&mut self, text: &[u8]) {
        let (alphabet, sizes) = (self.alphabet, self.alphabet.sizes);
        let answers: Vec<Found> = std::mem::take(self.found);
        for field in text.split(|byte| b",;:\t|\"'".contains(byte)) {
            let size: Size = sizes.nearest(field.len(), Size::cells);
            if is_near(field.len(), size.cells()) && field.len() > 2 * size.side() {
                let cells = BoardCells::of(field, alphabet);
                let is_wide = || memchr::memmem::find(field.trim_ascii(), b"  ").is_some();
                let is_sound: bool = cells.count == size.cells() && !cells.has_stray();
                let is_damaged = || {
                    !answers.is_empty()
                        && is_wide()
                        && field.iter().filter(|&&it| !alphabet.is_cell(it)).count() <= 2
                };
                if cells.written & (SPACE | DOT | ZERO) == SPACE
                    && cells.written & DIGIT != 0
                    && (is_sound || is_damaged())
                {
                    self.add_cells(
                        stray_in(field, alphabet).map_or_else(|| cells.board(sizes), Err),
                    );
                }
            }
        }
        if self.found.is_empty() {
            match listed(text, alphabet) {
                Some(board) => self.add_cells(board),
                None => self.read_separated(text),
            }
        }
        if !self.found.is_empty() {
            self.odd_words.clear();
        }
        for answer in answers {
            match (answer, self.found.last()) {
                (Found::Board(_), Some(Found::Damage(..))) => {}
                (Found::Board(answer), Some(_)) => self.add(answer),
                (other, _) => self.found.push(other),
            }
        }
    }

    /// Reads each stretch of single cells, or of groups of one length, that is longer than a row.
    fn read_separated(&mut self, text: &[u8]) {
        let (alphabet, sizes) = (self.alphabet, self.alphabet.sizes);
        let is_field_list = |it: &u8| {
            memchr::memchr_iter(*it, text).count() + 1 >= sizes.smallest().cells()
                && !text.contains(&b'[')
        };
        let words: Vec<&[u8]> = match b",;\t".iter().find(|it| is_field_list(it)) {
            Some(delimiter) => text.split(|byte| byte == delimiter).collect(),
            None => text
                .split_inclusive(|byte| b" \t,;|/[]{}()\"'=:<>".contains(byte))
                .map(|word| if word.ends_with(b":") { word } else { split_word(word).0 })
                .filter(|word| !word.is_empty())
                .collect(),
        };
        let codes: Vec<u16> = words.iter().map(|word| alphabet.word_code(word)).collect();
        let rows_of_no_board: usize =
            if memchr::memmem::find(text, b"[[").is_some() { 1 } else { 2 };
        for mut run in codes.split(|&code| code == STRAY) {
            let size: Size = sizes.nearest(run.len(), Size::cells);
            let cells = |run: &[u16]| {
                let mut cells = BoardCells::new();
                run.iter().for_each(|&code| cells.push(code));
                cells.board(sizes)
            };
            if run.len() <= rows_of_no_board * size.side()
                || run.iter().all(|code| code & (DIGIT | DOT | ZERO) == 0)
            {
                continue;
            }
            if let [filled @ .., EMPTY] = run
                && !filled.contains(&EMPTY)
                && filled.len() % size.cells() <= 1
            {
                run = filled;
            }
            // One cell too many is an id, if it is first and all the rest is sound.
            if run.len() % size.cells() == 1
                && run[0] != EMPTY
                && cells(&run[1..=size.cells()]).is_ok_and(|board| !has_repeat(&board))
            {
                run = &run[1..];
            }
            match run.len() % size.cells() {
                0 => run.chunks(size.cells()).for_each(|board| self.add_cells(cells(board))),
                _ if matches!(self.found.last(), Some(Found::Damage(..))) => {}
                _ => self.refuse(
                    Cause::Cells(run.len(), size),
                    prose::has_run(&String::from_utf8_lossy(text)),
                ),
            }
        }
        if self.found.iter().any(|found| matches!(found, Found::Board(_))) {
            return;
        }
        for groups in words.chunk_by(|a, b| a.len() == b.len()).filter(|it| it.len() > 1) {
            if groups[0].len() > 1 && sizes.with_cells(groups.len() * groups[0].len()).is_some() {
                let cells = BoardCells::of(&groups.concat(), alphabet);
                if !cells.has_stray() && cells.written & DIGIT != 0 {
                    self.found.clear();
                    self.add_cells(cells.board(sizes));
                }
            }
        }
    }

    fn add_forum_code(&mut self, code: &str) {
        match Puzzle::from_forum_code(code) {
            _ if self.alphabet.sizes.with_side(9).is_none() => {
                self.refuse(Cause::OtherSize(9), true)
            }
            Ok(killer) => {
                let cages: String =
                    killer.geometry().cages().map(ToString::to_string).unwrap_or_default();
                self.add(Draft {
                    cages,
                    rules: Some(Ok(killer.rules())),
                    ..Draft::new(killer.givens().clone())
                });
            }
            Err(error) => self.refuse(error.into(), true),
        }
    }

    /// Adds the puzzle in `givens` with the `cages` that follow it, and any answer after those.
    fn add_killer(&mut self, givens: &'b [u8], cages: &str) {
        let is_answer = |word: &&str| word.len() >= self.alphabet.sizes.smallest().cells();
        let answer: &str =
            cages.rsplit([',', ';', ' ', '\t', '"']).next().filter(is_answer).unwrap_or("");
        self.read(
            givens
                .strip_suffix(b"|")
                .filter(|it| it.iter().filter(|&&it| it == b'|').count() != 1)
                .unwrap_or(givens),
        );
        match &mut self.found[..] {
            [Found::Board(draft)] => {
                draft.cages = cages[..cages.len() - answer.len()].replace('"', " ")
            }
            [Found::Damage(..)] => return,
            _ => {
                self.found.clear();
                return self.refuse(
                    Cause::UnreadCages("they follow no single puzzle on their line".into()),
                    true,
                );
            }
        }
        self.read_beside(answer);
    }

    /// Adds the boards in the `text` beside a killer, such as its answer.
    fn read_beside(&mut self, text: &str) {
        Line { alphabet: self.alphabet, found: self.found, odd_words: Vec::new() }
            .read(text.as_bytes());
    }
}

/// Whether `found` is a nearly full board that no puzzle has taken.
fn is_lone_answer(found: &Found) -> bool {
    matches!(found, Found::Board(it) if it.is_nearly_full() && it.answer == Answer::Absent)
}

/// Whether a row of `board` has a digit twice.
pub(crate) fn has_repeat(board: &Board) -> bool {
    board.digits().chunks(board.size().side()).any(has_digit_twice)
}

/// Whether `word` is like `4.3E+78`: what a spreadsheet leaves of a number with a digit for each
/// cell. Up to half of those may have been leading zeros.
pub(crate) fn is_scientific(word: &[u8], size: Size) -> bool {
    let parts = || str::from_utf8(word).ok()?.split_once('+');
    word.len() <= 32
        && parts().is_some_and(|(mantissa, exponent)| {
            mantissa.strip_suffix(['E', 'e']).is_some_and(|it| it.parse::<f64>().is_ok())
                && exponent.parse().is_ok_and(|it| (size.cells() / 2..=size.cells()).contains(&it))
        })
}

/// The board in a list of cells, or of rows that are lists or strings, as JSON or Python write it.
/// A list of anything else, such as boards, gives `None`.
pub(crate) fn listed(text: &[u8], alphabet: &Alphabet) -> Option<Result<Board, Cause>> {
    let (mut cells, mut rows) = (BoardCells::new(), Vec::new());
    let (mut rest, mut depth, mut strays) = (text.trim_ascii(), 0, 0);
    let longest_row: usize = 2 * alphabet.sizes.largest().side();
    while let [first, after @ ..] = rest {
        rest = after;
        match first {
            b'[' if depth < 2 && (depth > 0 || cells.count == 0) => depth += 1,
            b']' if depth > 0 => {
                depth -= 1;
                rows.extend((depth == 1).then_some(cells.count));
            }
            b',' | b' ' | b'\t' | b'\n' | b'\r' => {}
            _ if depth == 0 || cells.count > 2 * cells.digits.len() || b"[{".contains(first) => {
                return None;
            }
            b'"' | b'\'' => {
                let (string, after) = rest.split_at(memchr::memchr(*first, rest)?);
                rest = &after[1..];
                if string.len() <= 2 || alphabet.word_code(string) != STRAY && string[0] != b' ' {
                    cells.push(if string.is_empty() { DOT } else { alphabet.word_code(string) });
                } else if let Some(row) = Body::of(string).row(alphabet) {
                    row.digits[..row.size?.side()]
                        .iter()
                        .for_each(|&digit| cells.push(digit.into()));
                    cells.written |= row.written;
                    rows.push(cells.count);
                } else if string.len() <= longest_row.min(alphabet.sizes.smallest().cells() - 2) {
                    cells.extend(string, alphabet);
                    rows.push(cells.count);
                    strays += string.iter().filter(|&&byte| !alphabet.is_cell(byte)).count();
                } else {
                    return None;
                }
            }
            _ => {
                let length: usize = rest.iter().position(|byte| b",] \t\n\r".contains(byte))?;
                let start: usize = text.trim_ascii().len() - rest.len() - 1;
                let code: u16 = alphabet.word_code(&text.trim_ascii()[start..=start + length]);
                strays += usize::from(code == STRAY);
                cells.push(code);
                rest = &rest[length..];
            }
        }
    }
    let size: Size = alphabet.sizes.nearest(cells.count, Size::cells);
    let ends = || std::iter::once(&0).chain(&rows);
    let mut widths = ends().zip(&rows).map(|(start, end)| end - start);
    if depth > 0
        || 2 * cells.count < size.cells()
        || 4 * strays > cells.count
        || (rows.len() > 1 && widths.clone().any(|width| width > longest_row))
    {
        return None;
    }
    Some(match widths.find(|&width| width != size.side() && rows.len() > 1) {
        Some(width) => Err(Cause::RowWidth(width, size)),
        None => cells.board(alphabet.sizes),
    })
}
