//! An encoding that the user has named.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// A text encoding.
///
/// It parses from any label of the [Encoding Standard](https://encoding.spec.whatwg.org), such as
/// `windows-1252`, `latin1` or `shift_jis`. As that standard says, a byte order mark overrides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding {0:?}; use a label such as utf-8, windows-1252, shift_jis or utf-16le")]
pub struct ParseEncodingError(String);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Self, ParseEncodingError> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| ParseEncodingError(label.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// A whole source as UTF-8. With no `encoding`, the bytes are left for the scan to judge.
pub fn to_utf8(source: &[u8], encoding: Option<Encoding>) -> Cow<'_, [u8]> {
    match encoding.map(|encoding| encoding.0.decode(source).0) {
        None => Cow::Borrowed(source),
        Some(text) => Cow::Owned(text.into_owned().into_bytes()),
    }
}

/// Turns a stream into UTF-8, piece by piece.
pub(super) struct Decoder(encoding_rs::Decoder);

impl Decoder {
    pub(super) fn new(encoding: Encoding) -> Self {
        Self(encoding.0.new_decoder())
    }

    /// The text of the next `bytes`. No bytes mean the end of the stream.
    pub(super) fn decode(&mut self, bytes: &[u8]) -> String {
        let room: usize = self.0.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        // With that much room, one call takes all the bytes.
        let _ = self.0.decode_to_string(bytes, &mut text, bytes.is_empty());
        text
    }
}
