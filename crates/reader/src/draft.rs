//! A record as its source states it, and how the chosen rules make a puzzle of that.

use numplace_core::notation::symbol;
use numplace_core::{
    Board, DigitSet, Geometry, GeometryError, Puzzle, Regions, Rule, RuleSet, Size,
};

use crate::fields::Fields;
use crate::malformed::{Cause, Malformed};
use crate::notice::{Notice, NoticeKind, notice};
use crate::options::ChosenRules;
use crate::record::{Answer, Entry, Record, is_nearly_full};

/// What a puzzle gives of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clues {
    Givens(Board),
    /// The candidates of each cell.
    Marks(Size, Box<[DigitSet]>),
}

impl Clues {
    /// Reads pencil marks on one line: for each digit of each cell, the digit itself, `.` or `0`.
    pub(crate) fn read_marks(size: Size, text: &[u8]) -> Option<Self> {
        let candidates = |marks: &[u8]| {
            let add = |bits: u16, (digit, mark): (u8, &u8)| match mark.to_ascii_uppercase() {
                b'.' | b'0' => Some(bits),
                mark => (mark == symbol(digit)).then(|| bits | DigitSet::only(digit).bits()),
            };
            (1..).zip(marks).try_fold(0, add).map(DigitSet::from_bits)
        };
        let cells = (text.len() == size.side() * size.cells()).then(|| text.chunks(size.side()))?;
        let marks: Box<[DigitSet]> = cells.map(candidates).collect::<Option<_>>()?;
        // With fewer candidates than cells, it is more likely to be sparse puzzles run together.
        let total: usize = marks.iter().map(|set| set.len()).sum();
        (total >= size.cells()).then_some(Self::Marks(size, marks))
    }

    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Givens(givens) => givens.size(),
            Self::Marks(size, _) => *size,
        }
    }

    /// Whether too much is open for these to be an answer.
    #[inline]
    pub(crate) fn is_puzzle(&self) -> bool {
        !matches!(self, Self::Givens(givens) if is_nearly_full(givens))
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self, Self::Givens(givens) if givens.is_full())
    }

    /// Whether both are givens, and these have every one of `earlier`.
    pub(crate) fn follows_from(&self, earlier: &Self) -> bool {
        let (Self::Givens(later), Self::Givens(earlier)) = (self, earlier) else { return false };
        let is_kept = |(&digit, &clue): (&u8, &u8)| clue == 0 || clue == digit;
        std::iter::zip(later.digits(), earlier.digits()).all(is_kept)
    }
}

/// All that a source says of one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) clues: Clues,
    pub(crate) rules: Option<RuleSet>,
    /// The map of a jigsaw, or why it is impossible.
    pub(crate) regions: Option<Result<Regions, Cause>>,
    pub(crate) answer: Answer,
    pub(crate) fields: Option<Box<Fields>>,
}

impl Draft {
    pub(crate) fn new(clues: Clues) -> Self {
        Self { clues, rules: None, regions: None, answer: Answer::Absent, fields: None }
    }

    /// The record of this puzzle under the `chosen` rules, or why there can be none.
    pub(crate) fn settle(self, line: u64, chosen: ChosenRules) -> Result<Record, Cause> {
        let Self { clues, rules, regions, answer, fields } = self;
        // A map alone says `jigsaw`, and so agrees with any chosen rules that have that one.
        let agreed: Option<RuleSet> = chosen.given().filter(|_| chosen.needs_regions());
        let own_rules: Option<RuleSet> = match regions {
            Some(_) => Some(rules.or(agreed).unwrap_or(RuleSet::CLASSIC).with(Rule::Jigsaw)),
            None => rules,
        };
        let is_jigsaw: bool = own_rules.is_some_and(|rules| rules.contains(Rule::Jigsaw));
        match clues {
            Clues::Marks(..) if chosen == ChosenRules::OwnForGrids => {
                return Err(Cause::PencilMarks);
            }
            _ if is_jigsaw && chosen == ChosenRules::OwnForGrids => return Err(Cause::Jigsaw),
            _ => {}
        }
        let rules: RuleSet = chosen.given().or(own_rules).unwrap_or_default();
        let geometry: Geometry = match regions {
            Some(regions) => Geometry::jigsaw(regions?, rules)?,
            None => Geometry::new(clues.size(), rules)?,
        };
        let puzzle: Puzzle = match clues {
            Clues::Givens(givens) => Puzzle::new(geometry, givens)?,
            Clues::Marks(_, marks) => Puzzle::from_marks(geometry, &marks)?,
        };
        Ok(Record { line, puzzle, own_rules, answer, fields })
    }

    /// As [`settle`](Self::settle), but a 9×9 puzzle that lacks the map which the `chosen` rules
    /// need keeps its own rules for now. The pairing step looks for its map in the next grid.
    pub(crate) fn settle_before_map(self, line: u64, chosen: ChosenRules) -> Result<Record, Cause> {
        let may_get_map: bool = chosen.needs_regions() && self.regions.is_none();
        self.settle(line, if may_get_map { ChosenRules::Own } else { chosen })
    }
}

/// Gives the `chosen` rules to each record that was read as a bare grid, with no [`Draft`], and
/// adds a notice for each record whose own rules they overrule.
pub(crate) fn impose_rules(entries: &mut [Entry], chosen: ChosenRules, notices: &mut Vec<Notice>) {
    let Some(rules) = chosen.given() else { return };
    let geometry: Result<Geometry, GeometryError> = Geometry::new(Size::NINE, rules);
    for entry in entries {
        let Ok(record) = entry else { continue };
        match (record.own_rules, &geometry) {
            (Some(own), _) => notices.extend(disagreement(record, own, chosen)),
            // This covers every record of another size, since none is read as a bare grid.
            (None, _) if record.puzzle.rules() == rules => {}
            (None, Ok(geometry)) => _ = record.puzzle.set_geometry(geometry.clone()),
            (None, &Err(error)) => *entry = Err(Malformed::new(record.line, error.into()).into()),
        }
    }
}

fn disagreement(record: &Record, own: RuleSet, chosen: ChosenRules) -> Option<Notice> {
    let used: RuleSet = record.puzzle.rules();
    let name: &str = match chosen {
        ChosenRules::Auto if own.with(Rule::Diagonal) == used => return None,
        ChosenRules::Auto => "auto",
        _ if own == used => return None,
        _ => used.name(),
    };
    let cause = format!("the record's own rules are {own}, but --rules makes them {name}");
    Some(notice(record.line, NoticeKind::OtherRules, cause))
}
