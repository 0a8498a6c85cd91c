//! Finding where a JSON value ends, in bytes that come piece by piece.
//!
//! serde_json parses the value once it is whole. This checks only enough to notice soon that a
//! value was cut, so that it does not swallow those after it.

use crate::limits::JSON_DEPTH;

/// The search for the end of one value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct EndFinder {
    /// The number of bytes that have been looked at.
    seen: usize,
    /// The closing bracket for each one that is open.
    closers: Vec<u8>,
    last: Token,
    has_key: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Token {
    /// Nothing, or punctuation that a value may follow.
    #[default]
    BeforeValue,
    BeforeKey,
    InString,
    /// A backslash in a string.
    Escape,
    /// Part of a number, or of a word such as `null`.
    InLiteral,
    AfterValue,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// The value has this length.
    At(usize),
    NotYet,
    Broken,
    TooDeep,
}

impl EndFinder {
    /// Whether an object's key has been seen, which no layout of text has.
    pub(super) fn has_key(&self) -> bool {
        self.has_key
    }

    pub(super) fn seen(&self) -> usize {
        self.seen
    }

    pub(super) fn is_in_string(&self) -> bool {
        matches!(self.last, Token::InString | Token::Escape)
    }

    /// Looks further in `bytes`, which start with the value and extend those of the last call.
    /// Once it has found the end, it gives the same again.
    pub(super) fn find(&mut self, bytes: &[u8]) -> End {
        while self.last != Token::AfterValue || !self.closers.is_empty() {
            let Some(&byte) = bytes.get(self.seen) else { return End::NotYet };
            let is_literal = byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
            if self.last == Token::InLiteral && !is_literal && self.closers.is_empty() {
                return End::At(self.seen);
            }
            self.last = match (self.last, byte) {
                (Token::InString | Token::Escape, b'\n' | b'\r') => return End::Broken,
                (Token::InString, b'"') => Token::AfterValue,
                (Token::InString, b'\\') => Token::Escape,
                (Token::InString | Token::Escape, _) => Token::InString,
                (Token::InLiteral, b' ' | b'\t' | b'\n' | b'\r') => Token::AfterValue,
                (last, b' ' | b'\t' | b'\n' | b'\r') => last,
                (Token::BeforeValue | Token::BeforeKey, b'"') => Token::InString,
                (Token::BeforeValue | Token::InLiteral, _) if is_literal => Token::InLiteral,
                (Token::BeforeValue, b'[' | b'{') if self.closers.len() == JSON_DEPTH => {
                    return End::TooDeep;
                }
                (Token::BeforeValue, b'[' | b'{') => {
                    self.closers.push(if byte == b'[' { b']' } else { b'}' });
                    self.before_item()
                }
                (Token::AfterValue | Token::InLiteral, b',') => self.before_item(),
                (Token::AfterValue, b':') if self.closers.last() == Some(&b'}') => {
                    self.has_key = true;
                    Token::BeforeValue
                }
                _ if self.closers.pop_if(|closer| *closer == byte).is_some() => Token::AfterValue,
                _ => return End::Broken,
            };
            self.seen += 1;
        }
        End::At(self.seen)
    }

    fn before_item(&self) -> Token {
        if self.closers.last() == Some(&b'}') { Token::BeforeKey } else { Token::BeforeValue }
    }
}
