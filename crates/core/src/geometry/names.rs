//! How settings and digits are spelled.

use std::fmt;

/// A name that none of the choices has. It displays the right ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {name:?}; choose from {}", choices.join(", "))]
pub struct ParseNameError {
    name: String,
    choices: Vec<&'static str>,
}

impl ParseNameError {
    /// The error that `name` is none of `choices`.
    pub fn new(name: &str, choices: impl IntoIterator<Item = &'static str>) -> Self {
        Self { name: name.to_owned(), choices: choices.into_iter().collect() }
    }
}

/// The choice that is called `name`, in any letter case, and with or without `-`, `_` and spaces.
/// Each has its own name first, and then any aliases.
pub fn parse_name<T: Copy>(
    name: &str,
    choices: &[(T, &[&'static str])],
) -> Result<T, ParseNameError> {
    let is_called = |names: &[&str]| names.iter().any(|known| letters(known).eq(letters(name)));
    let found = choices.iter().find(|(_, names)| is_called(names));
    found
        .map(|&(choice, _)| choice)
        .ok_or_else(|| ParseNameError::new(name, choices.iter().map(|(_, names)| names[0])))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    let is_joint = |it: char| it == '-' || it == '_' || it.is_whitespace();
    name.chars().filter(move |&it| !is_joint(it)).map(|it| it.to_ascii_lowercase())
}

/// How a digit is written: `1` to `9` and `A` to `G`, or `.` for the blank 0.
#[inline]
pub const fn symbol(digit: u8) -> u8 {
    match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => digit.wrapping_add(b'A' - 10),
    }
}

/// A message that names digits. It displays them as [`symbol`] does.
pub trait NamesDigits {
    /// Writes the message, with what `symbol` gives for each digit.
    ///
    /// # Errors
    ///
    /// If `f` fails.
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result;

    /// Displays the message for a puzzle that is written in other symbols, such as letters.
    fn in_symbols(&self, symbol: impl Fn(u8) -> char) -> impl fmt::Display {
        InSymbols(self, symbol)
    }
}

struct InSymbols<'a, T: ?Sized, F>(&'a T, F);

impl<T: NamesDigits + ?Sized, F: Fn(u8) -> char> fmt::Display for InSymbols<'_, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(f, &self.1)
    }
}

/// Implements `Display` for a type that [`NamesDigits`].
macro_rules! display_in_digits {
    ($name:ty) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.write(f, &|digit| $crate::geometry::symbol(digit).into())
            }
        }
    };
}
pub(crate) use display_in_digits;
