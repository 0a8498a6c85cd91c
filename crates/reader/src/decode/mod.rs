//! From a source's bytes to text: gzip, binary files, UTF-16 and the Japanese encodings.

mod binary;
mod blocks;
mod encoding;
mod gzip;
mod text;
mod utf16;

pub use binary::Packaging;
pub(super) use binary::{Binary, Opening, sniff};
pub use blocks::{BLOCK_SIZE, Blocks};
pub use encoding::{Encoding, ParseEncodingError, to_utf8};
pub use gzip::{GZIP_SIGNATURE, Gunzip};
pub(super) use text::{decode, fold, plain_text};
pub(super) use utf16::Transcoder;
