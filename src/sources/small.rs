//! Reading small files whole, many at once.

use std::fs::File;
use std::io::{self, Read};

use numplace_reader::stages::{Event, Gunzip, to_utf8};

use super::batch::SourceRecords;
use super::name::SourceName;
use super::options::{SMALL_FILE, Sources};
use super::skip::Skip;
use super::walk::{Found, Origin, SourceKind};

/// What becomes of a source that turns out to be one of this run's outputs.
pub(super) fn refuse_output(found: &Found) -> SourceRecords {
    let name = SourceName::new(&found.path);
    match found.origin {
        Origin::Walked => SourceRecords::whole(name, Err(Skip::Output), 0),
        Origin::Named => {
            SourceRecords::unreadable(name, io::Error::other("it is also the output of this run"))
        }
    }
}

/// Reads many files through one buffer.
pub(super) struct SmallFiles<'a> {
    sources: &'a Sources,
    buffer: Vec<u8>,
}

impl<'a> SmallFiles<'a> {
    pub(super) fn new(sources: &'a Sources) -> Self {
        Self { sources, buffer: vec![0; SMALL_FILE + 1] }
    }

    /// Gives `found` back if it must be read block by block. It is not held open, or many would
    /// run out of descriptors.
    pub(super) fn read(&mut self, found: Found) -> Result<SourceRecords, Found> {
        let name = SourceName::new(&found.path);
        match found.kind {
            SourceKind::Skipped(reason) => Ok(SourceRecords::whole(name, Err(reason), 0)),
            SourceKind::Unreadable(error) => Ok(SourceRecords::unreadable(name, error)),
            SourceKind::Stdin | SourceKind::Special => Err(found),
            SourceKind::File => match File::open(&found.path) {
                Err(error) => Ok(SourceRecords::unreadable(name, error)),
                Ok(file) if self.sources.is_output(&file) => Ok(refuse_output(&found)),
                Ok(file) => self.read_file(file, &found, name).ok_or(found),
            },
        }
    }

    fn read_file(&mut self, file: File, found: &Found, name: SourceName) -> Option<SourceRecords> {
        let mut counted = file.take(u64::MAX);
        // After a failure the file is read again, so that what came before it counts.
        let (size, result) = fill(&mut self.buffer, Gunzip::new(&mut counted));
        let head: &[u8] = &self.buffer[..size];
        let entries = if found.origin == Origin::Walked && (self.sources.is_report)(head) {
            Err(Skip::OwnReport)
        } else {
            result.ok().filter(|()| size <= SMALL_FILE)?;
            let text = to_utf8(head, self.sources.options.encoding);
            self.sources.parser(found).step(Event::End(&text)).map_err(Skip::from)
        };
        Some(SourceRecords::whole(name, entries, u64::MAX - counted.limit()))
    }
}

/// Reads until `buffer` is full, or `source` ends or fails. Returns the number of bytes in any case.
///
/// `read_to_end` would zero 8 KiB for each file, which takes longer than parsing a puzzle.
fn fill(buffer: &mut [u8], mut source: impl Read) -> (usize, io::Result<()>) {
    let mut size: usize = 0;
    while size < buffer.len() {
        match source.read(&mut buffer[size..]) {
            Ok(0) => break,
            Ok(count) => size += count,
            Err(error) => return (size, Err(error)),
        }
    }
    (size, Ok(()))
}
