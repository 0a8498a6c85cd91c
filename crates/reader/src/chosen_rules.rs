//! Giving finished records the rules that the user chose.

use numplace_core::{Geometry, GeometryError, Rule, Rules, Size};

use crate::malformed::Malformed;
use crate::notice::{Notice, NoticeKind, notice};
use crate::options::ChosenRules;
use crate::record::{Entry, Record};

/// Gives the `chosen` rules to each record that was read as a bare grid, and
/// adds a notice for each record whose own rules they overrule.
pub(crate) fn impose_rules(entries: &mut [Entry], chosen: ChosenRules, notices: &mut Vec<Notice>) {
    let Some(rules) = chosen.given() else { return };
    let geometry: Result<Geometry, GeometryError> = Geometry::new(Size::NINE, rules);
    for entry in entries {
        let Ok(record) = entry else { continue };
        record.has_chosen_rules = chosen != ChosenRules::Auto;
        match (record.own_rules, &geometry) {
            (Some(own), _) => notices.extend(disagreement(record, own, chosen)),
            // This covers every record of another size, since none is read as a bare grid.
            (None, _) if record.puzzle.rules() == rules => {}
            (None, Ok(geometry)) => _ = record.puzzle.set_geometry(geometry.clone()),
            (None, &Err(error)) => *entry = Err(Malformed::new(record.line, error.into()).into()),
        }
    }
}

fn disagreement(record: &Record, own: Rules, chosen: ChosenRules) -> Option<Notice> {
    let used: Rules = record.puzzle.rules();
    let name: &str = match chosen {
        ChosenRules::Auto if own.with(Rule::Diagonal) == used => return None,
        ChosenRules::Auto => "auto",
        _ if own == used => return None,
        _ => used.name(),
    };
    let cause = format!("the record's own rules are {own}, but --rules makes them {name}");
    Some(notice(record.line, NoticeKind::OtherRules, cause))
}
