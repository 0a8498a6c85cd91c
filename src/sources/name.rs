//! The names of sources, made safe to print, and the reasons for passing over one.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use numplace::{Packaging, Rejection};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// A path as text. Bytes that are not UTF-8 are written as `\xNN`, so distinct files stay distinct.
///
/// It displays with control characters escaped, so that no name can steer a terminal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceName {
    text: String,
    /// The path, if the text does not spell it.
    other_path: Option<PathBuf>,
}

impl SourceName {
    pub fn new(path: &Path) -> Self {
        if path.as_os_str() == STDIN {
            return Self { text: "<stdin>".to_owned(), other_path: Some(path.to_owned()) };
        }
        let mut name = String::new();
        for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
            name.push_str(chunk.valid());
            name.extend(chunk.invalid().escape_ascii().map(char::from));
        }
        Self { other_path: (path.as_os_str() != &*name).then(|| path.to_owned()), text: name }
    }

    /// The path from which the name was made.
    pub fn path(&self) -> &Path {
        self.other_path.as_deref().unwrap_or(Path::new(&self.text))
    }

    /// The name with its control characters, for formats that have their own way to escape them.
    pub(crate) fn unescaped(&self) -> &str {
        &self.text
    }

    /// Whether a terminal or an XML parser would act on `character` rather than show it.
    pub(crate) fn is_unprintable(character: char) -> bool {
        character.is_control()
            || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    }
}

impl fmt::Display for SourceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.text.contains(Self::is_unprintable) {
            return f.write_str(&self.text);
        }
        self.text.chars().try_for_each(|character| match Self::is_unprintable(character) {
            true => write!(f, "{}", character.escape_default()),
            false => f.write_char(character),
        })
    }
}

/// Why a walk passed over an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Hidden,
    Special,
    Output,
    OwnReport,
    NoPuzzle,
    Unopenable(Packaging),
}

impl Skip {
    /// Whether puzzles may have gone unread, so that the user should hear of it in any case.
    pub fn may_hold_puzzles(self) -> bool {
        matches!(self, Self::Unopenable(_))
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "hidden",
            Self::Special => "not a regular file",
            Self::Output => "the output of this run",
            Self::OwnReport => "a numplace report",
            Self::NoPuzzle => "nothing like a puzzle in it",
            Self::Unopenable(packaging) => return packaging.fmt(f),
        })
    }
}

impl From<Rejection> for Skip {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::NoPuzzle => Self::NoPuzzle,
            Rejection::Unopenable(packaging) => Self::Unopenable(packaging),
        }
    }
}
