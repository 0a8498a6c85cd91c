//! A record as its source states it, before the chosen rules make a puzzle of it.

mod clues;

use numplace_core::{Geometry, Puzzle, Regions, Rule, Rules};

use crate::fields::Fields;
use crate::malformed::Cause;
use crate::options::ChosenRules;
use crate::record::{Answer, Record};
pub(crate) use clues::Clues;

/// All that a source says of one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) clues: Clues,
    pub(crate) rules: Option<Rules>,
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
        let agreed: Option<Rules> = chosen.given().filter(|_| chosen.needs_regions());
        let own_rules: Option<Rules> = match regions {
            Some(_) => Some(rules.or(agreed).unwrap_or(Rules::Classic).with(Rule::Jigsaw)),
            None => rules,
        };
        let is_jigsaw: bool = own_rules.is_some_and(|rules| rules.contains(Rule::Jigsaw));
        match clues {
            Clues::PencilMarks(..) if chosen == ChosenRules::OwnForGrids => {
                return Err(Cause::PencilMarks);
            }
            _ if is_jigsaw && chosen == ChosenRules::OwnForGrids => return Err(Cause::Jigsaw),
            _ => {}
        }
        let rules: Rules = chosen.given().or(own_rules).unwrap_or_default();
        let geometry: Geometry = match regions {
            Some(regions) => Geometry::jigsaw(regions?, rules)?,
            None => Geometry::new(clues.size(), rules)?,
        };
        let puzzle: Puzzle = match clues {
            Clues::Givens(givens) => Puzzle::new(geometry, givens)?,
            Clues::PencilMarks(_, marks) => Puzzle::from_marks(geometry, &marks)?,
        };
        Ok(Record { line, puzzle, own_rules, has_chosen_rules: false, answer, fields })
    }

    /// As [`settle`](Self::settle), but a 9×9 puzzle that lacks the map which the `chosen` rules
    /// need keeps its own rules for now. The pairing step looks for its map in the next grid.
    pub(crate) fn settle_before_map(self, line: u64, chosen: ChosenRules) -> Result<Record, Cause> {
        let may_get_map: bool = chosen.needs_regions() && self.regions.is_none();
        self.settle(line, if may_get_map { ChosenRules::Own } else { chosen })
    }
}
