//! Parsing the names of settings.

/// A name that none of the choices has. It displays the right ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {name:?}; choose from {}", choices.join(", "))]
pub struct ParseNameError {
    name: String,
    choices: Vec<&'static str>,
}

/// The choice that is called `name`, in any letter case. Each has its own name first, and then
/// any aliases.
pub fn parse_name<T: Copy>(
    name: &str,
    choices: &[(T, &[&'static str])],
) -> Result<T, ParseNameError> {
    let is_called = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let found = choices.iter().find(|(_, names)| is_called(names));
    found.map(|&(choice, _)| choice).ok_or_else(|| ParseNameError {
        name: name.to_owned(),
        choices: choices.iter().filter_map(|(_, names)| names.first().copied()).collect(),
    })
}

/// The own name of `choice`, from the list that [`parse_name`] reads.
pub fn name_of<T: PartialEq>(choice: T, choices: &[(T, &[&'static str])]) -> &'static str {
    choices.iter().find(|(it, _)| *it == choice).map_or("", |(_, names)| names[0])
}
