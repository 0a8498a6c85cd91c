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
        Self { sources, buffer: Vec::with_capacity(SMALL_FILE + 1) }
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
        self.buffer.clear();
        let mut counted = file.take(u64::MAX);
        // After a failure the file is read again, so that what came before it counts.
        let size =
            Gunzip::new(&mut counted).take(SMALL_FILE as u64 + 1).read_to_end(&mut self.buffer);
        let entries = if found.origin == Origin::Walked && (self.sources.is_report)(&self.buffer) {
            Err(Skip::OwnReport)
        } else {
            size.ok().filter(|&size| size <= SMALL_FILE)?;
            let text = to_utf8(&self.buffer, self.sources.options.encoding);
            self.sources.parser(found).step(Event::End(&text)).map_err(Skip::from)
        };
        Some(SourceRecords::whole(name, entries, u64::MAX - counted.limit()))
    }
}
