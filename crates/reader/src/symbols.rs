//! Other characters for the digits.

use std::fmt;
use std::str::FromStr;

use numplace_core::{Board, Size};

/// The characters that stand for a board's digits, in order, such as `0123456789ABCDEF`. Their
/// number is the board's size.
///
/// They are ASCII letters and digits. A letter is read in either case, unless both are symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    size: Size,
    /// The character of each digit, after the `.` of a blank.
    characters: [u8; Size::MAX.side() + 1],
}

/// Text that is not a list of [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("symbols are 4 to 16 different ASCII letters or digits, such as 0123456789ABCDEF")]
#[non_exhaustive]
pub struct ParseSymbolsError;

impl Symbols {
    /// The size of a board with these digits.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The character of `digit`, or `.` for the blank 0 and for a digit above the size.
    #[inline]
    pub fn symbol(&self, digit: u8) -> u8 {
        self.characters.get(usize::from(digit)).copied().unwrap_or(b'.')
    }

    /// Appends `board` on one line, with `blank` for an empty cell.
    pub fn write(&self, board: &Board, blank: u8, out: &mut Vec<u8>) {
        out.extend(board.digits().iter().map(|&it| if it == 0 { blank } else { self.symbol(it) }));
    }
}

impl FromStr for Symbols {
    type Err = ParseSymbolsError;

    fn from_str(text: &str) -> Result<Self, ParseSymbolsError> {
        let size: Size = Size::new(text.len()).ok_or(ParseSymbolsError)?;
        let mut characters = [b'.'; Size::MAX.side() + 1];
        for (digit, character) in (1..).zip(text.bytes()) {
            if !character.is_ascii_alphanumeric() || characters.contains(&character) {
                return Err(ParseSymbolsError);
            }
            characters[digit] = character;
        }
        Ok(Self { size, characters })
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.characters[1..=self.size.side()]))
    }
}
