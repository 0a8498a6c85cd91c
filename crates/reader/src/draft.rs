//! A puzzle as its source states it, before the chosen rules make a record of it.

use numplace_core::{
    Answer, Board, Cages, DigitSet, Geometry, GeometryError, Grid, Puzzle, Regions, Rule, Rules,
    Size,
};

use crate::cages;
use crate::message::{Cause, LINE_BYTES, Malformed};
use crate::options::Sizes;
use crate::record::{Record, RulesOrigin};

/// The flags of Andoku's `givens|regions|flags`.
const FLAGS: [(char, Rule); 4] =
    [('X', Rule::Diagonal), ('H', Rule::Windoku), ('P', Rule::Percent), ('C', Rule::Disjoint)];

/// All that a source says of one puzzle.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) line: u64,
    pub(crate) givens: Board,
    pub(crate) marks: Vec<DigitSet>,
    /// The rules that it names, or a name that is not known.
    pub(crate) rules: Option<Result<Rules, Box<str>>>,
    pub(crate) regions: Option<Regions>,
    /// Whether the regions are only boxes of another shape, which say nothing of the rules.
    pub(crate) has_other_boxes: bool,
    /// Whether walls are drawn that make no regions.
    pub(crate) has_broken_walls: bool,
    pub(crate) cages: String,
    /// Whether it is cages alone, so that only those show its size.
    pub(crate) lacks_grid: bool,
    pub(crate) answer: Answer,
}

/// What a line or some rows turn out to be.
pub(crate) enum Found {
    Board(Draft),
    /// A jigsaw's map, on this line, whose labels are not all digits.
    Map(u64, Regions),
    /// Damage, and whether hardly anything but a puzzle looks like it.
    Damage(Malformed, bool),
}

impl Found {
    /// A board, or what was clearly meant as one, whose line is not yet known.
    pub(crate) fn of(board: Result<Board, Cause>) -> Self {
        match board {
            Ok(board) => match as_map(board.digits(), board.size()) {
                Some(map) => Self::Map(0, map),
                None => Self::Board(Draft::new(board)),
            },
            Err(cause) => Self::Damage(Malformed::new(0, cause), true),
        }
    }
}

impl Draft {
    #[inline]
    pub(crate) fn new(givens: Board) -> Self {
        Self {
            line: 0,
            givens,
            marks: Vec::new(),
            rules: None,
            regions: None,
            has_other_boxes: false,
            has_broken_walls: false,
            cages: String::new(),
            lacks_grid: false,
            answer: Answer::Absent,
        }
    }

    pub(crate) fn of_marks(size: Size, marks: Vec<DigitSet>) -> Self {
        Self { marks, ..Self::new(Board::empty(size)) }
    }

    pub(crate) fn size(&self) -> Size {
        self.givens.size()
    }

    /// Whether it is givens and at most an answer.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.marks.is_empty()
            && self.rules.is_none()
            && self.regions.is_none()
            && self.cages.is_empty()
    }

    /// Whether it is full enough to be an answer or a map. A ninth of the digits may be missing.
    #[inline]
    pub(crate) fn is_nearly_full(&self) -> bool {
        9 * self.givens.clues() >= 8 * self.size().cells()
    }

    /// Adds `cages`. With no grid, the board is the smallest of the `sizes` that they fit on.
    pub(crate) fn add_cages(&mut self, cages: &str, sizes: Sizes) {
        let fits = |size: &Size| *size >= self.size() && Cages::parse(*size, cages).is_ok();
        if self.lacks_grid
            && let Some(size) = sizes.iter().find(fits)
        {
            self.givens = Board::empty(size);
        }
        // So much text has too many cages in any case.
        if self.cages.len() < LINE_BYTES {
            self.cages.extend([" ", cages]);
        }
    }

    /// Whether its rules, or else the `chosen` ones, have `rule`.
    pub(crate) fn is_under(&self, rule: Rule, chosen: Option<Rules>) -> bool {
        let own: Option<Rules> = self.rules.clone().and_then(Result::ok);
        [chosen, own].into_iter().flatten().any(|rules| rules.contains(rule))
    }

    /// The record under the `chosen` rules, or else under its own, or else under diagonal ones.
    #[inline]
    pub(crate) fn settle(self, chosen: Option<Rules>) -> Result<Record, Cause> {
        let (size, line) = (self.size(), self.line);
        let named: Option<Rules> = match self.rules {
            Some(Err(name)) if chosen.is_none() => return Err(Cause::UnknownRules(name)),
            rules => rules.and_then(Result::ok),
        };
        let is_variant: bool =
            (self.regions.is_some() && !self.has_other_boxes) || !self.cages.is_empty();
        let own: Option<Rules> =
            named.or((is_variant && chosen.is_none()).then_some(Rules::Classic));
        let (rules, rules_origin) = rules_to_use(chosen, own);
        match self.regions {
            None if self.has_broken_walls => return Err(Cause::BrokenWalls),
            None if self.lacks_grid && size.box_shape().is_none() => return Err(Cause::NoMap),
            None if rules.contains(Rule::Jigsaw) => return Err(Cause::NoMap),
            _ => {}
        }
        let cages =
            (!self.cages.is_empty()).then(|| Cages::parse(size, &self.cages)).transpose()?;
        // With no grid, a smaller killer would pass for the corner of a board.
        let filled = cages.as_ref().filter(|_| self.lacks_grid).and_then(cages::filled_size);
        if let Some(other) = filled.filter(|&other| other != size) {
            return Err(Cause::OtherSize(other.side()));
        }
        let implied =
            [self.regions.as_ref().and(Some(Rule::Jigsaw)), cages.as_ref().and(Some(Rule::Killer))];
        let own_rules: Option<Rules> =
            own.map(|own| implied.into_iter().flatten().fold(own, Rules::with));
        let geometry = Geometry::from_parts(size, rules, self.regions, cages)?;
        let puzzle: Puzzle = match self.marks.is_empty() {
            true => Puzzle::new(geometry, self.givens)?,
            false => Puzzle::from_marks(geometry, &self.marks)?,
        };
        let (answer, has_zero_blanks) = (self.answer, false);
        Ok(Record { line, puzzle, own_rules, rules_origin, has_zero_blanks, answer, fields: None })
    }
}

/// What [`Draft::settle`] gives any puzzle of one size that is nothing but givens.
#[derive(Clone)]
pub(crate) struct Setting {
    geometry: Geometry,
    own_rules: Option<Rules>,
    rules_origin: RulesOrigin,
}

impl Setting {
    /// That of puzzles with these `own_rules`, unless givens are not enough for them.
    pub(crate) fn new(size: Size, chosen: Option<Rules>, own_rules: Option<Rules>) -> Option<Self> {
        let (rules, rules_origin) = rules_to_use(chosen, own_rules);
        Some(Self { geometry: Geometry::new(size, rules).ok()?, own_rules, rules_origin })
    }

    /// The record of a `grid`, if the setting is for 9×9.
    #[inline(always)]
    pub(crate) fn of_grid(&self, line: u64, grid: Grid) -> Record {
        // A setting has neither rule. Knowing that, the compiler keeps the grid in registers.
        let rules: Rules = self.geometry.rules().without(Rule::Jigsaw).without(Rule::Killer);
        self.of_puzzle(line, Puzzle::from_grid(grid, rules))
    }

    /// The record of `givens`, which have the setting's size.
    #[inline]
    pub(crate) fn of_board(&self, line: u64, givens: Board) -> Record {
        let puzzle = Puzzle::new(self.geometry.clone(), givens);
        puzzle.map_or_else(|_| self.of_grid(line, Grid::EMPTY), |it| self.of_puzzle(line, it))
    }

    #[inline(always)]
    fn of_puzzle(&self, line: u64, puzzle: Puzzle) -> Record {
        let Self { own_rules, rules_origin, .. } = *self;
        let (answer, has_zero_blanks) = (Answer::Absent, false);
        Record { line, puzzle, own_rules, rules_origin, has_zero_blanks, answer, fields: None }
    }
}

fn rules_to_use(chosen: Option<Rules>, own: Option<Rules>) -> (Rules, RulesOrigin) {
    match (chosen, own) {
        (Some(chosen), _) => (chosen, RulesOrigin::Chosen),
        (None, Some(own)) => (own, RulesOrigin::Own),
        (None, None) => (Rules::Diagonal, RulesOrigin::Assumed),
    }
}

/// Undoes the settling of a [plain](Draft::is_plain) draft.
impl From<Record> for Draft {
    fn from(record: Record) -> Self {
        let Record { line, answer, puzzle, .. } = record;
        Self { line, answer, ..Self::new(puzzle.givens().clone()) }
    }
}

/// Whether `board` has at least half of the clues of `givens`. An unrelated one has about a ninth.
pub(crate) fn keeps_givens(board: &Board, givens: &Board) -> bool {
    let pairs = std::iter::zip(givens.digits(), board.digits());
    2 * pairs.filter(|&(clue, digit)| *clue != 0 && clue == digit).count() >= givens.clues()
}

/// The rules that `names` name, or else the names, cut to the length of a message.
pub(crate) fn read_rules(names: &str) -> Result<Rules, Box<str>> {
    names.parse().map_err(|_| names.chars().take(60).collect())
}

/// The last part of a `givens|regions|flags` line, if there are flags for all of `rules`.
pub fn flags_of_rules(rules: Rules) -> Option<String> {
    let flag = |rule: Rule| Some(FLAGS.iter().find(|(_, known)| *known == rule)?.0);
    rules.without(Rule::Jigsaw).iter().map(flag).collect()
}

/// The rules of some `flags`, or of names in their place. No flags mean classic.
pub(crate) fn read_flags(flags: &str) -> Result<Rules, Box<str>> {
    let rule = |flag: char| Some(FLAGS.iter().find(|it| it.0.eq_ignore_ascii_case(&flag))?.1);
    flags.chars().map(rule).collect::<Option<Rules>>().map_or_else(|| read_rules(flags), Ok)
}

/// The map in `text`, which has one character for each cell, or else one word.
pub(crate) fn read_map(size: Size, text: &str) -> Result<Regions, GeometryError> {
    if text.len() == size.cells() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Regions::new(size, text.as_bytes());
    }
    let is_separator = |it: char| it.is_whitespace() || ",;|/\"'=[]()".contains(it);
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let characters = || words().flat_map(str::chars);
    match (words().count(), characters().count()) {
        // The length comes first, so that 10 follows 9.
        (count, _) if count == size.cells() => {
            Regions::new(size, &words().map(|word| (word.len(), word)).collect::<Vec<_>>())
        }
        (_, count) if count == size.cells() => Regions::new(size, &Vec::from_iter(characters())),
        (words, count) => Err(GeometryError::MapLength(
            if 2 * words > size.cells() { words } else { count },
            size,
        )),
    }
}

/// Whether many of the `labels` equal the one to their right or below. In an answer, none do.
pub(crate) fn has_runs(labels: &[u8], size: Size) -> bool {
    let equal_pairs =
        |step: usize| labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| a == b).count();
    labels.len() > size.side() && equal_pairs(1) + equal_pairs(size.side()) >= labels.len() / 2
}

/// The regions that `labels` draw, if they are plainly a map rather than a puzzle or an answer.
#[inline]
pub(crate) fn as_map(labels: &[u8], size: Size) -> Option<Regions> {
    // In a map of connected regions the last cell has a neighbour like it. That is quick to see.
    let [.., beside, last] = *labels else { return None };
    let above: Option<&u8> = labels.iter().nth_back(size.side());
    let is_even = || labels.iter().filter(|&&label| label == last).count() == size.side();
    ((last == beside || above == Some(&last)) && is_even() && has_runs(labels, size))
        .then(|| Regions::new(size, labels).ok())?
}
