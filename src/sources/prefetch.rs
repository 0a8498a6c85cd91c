//! Reading small files whole, many at once.

use std::fs::File;
use std::io::{self, Read};

use super::chunk::SourceRecords;
use super::{Found, Kind, Origin, Skip, SourceName, Sources};
use crate::reader::{Assembler, Context, Expectation, Splitter};

/// A file up to this size is read whole: about 200 puzzles.
const SMALL_FILE: usize = 16 << 10;

pub(super) enum Prefetched {
    Done(SourceRecords),
    /// It must be read block by block. It is not held open, or many would run out of descriptors.
    Later(Found),
}

pub(super) fn expectation(found: &Found) -> Expectation {
    match (found.origin, &found.kind) {
        (Origin::Walked, _) => Expectation::Anything,
        (Origin::Named, Kind::Stdin) => Expectation::Stream,
        (Origin::Named, _) => Expectation::Puzzles,
    }
}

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
pub(super) struct Prefetcher<'a> {
    sources: &'a Sources,
    buffer: Vec<u8>,
}

impl<'a> Prefetcher<'a> {
    pub(super) fn new(sources: &'a Sources) -> Self {
        Self { sources, buffer: Vec::with_capacity(SMALL_FILE + 1) }
    }

    pub(super) fn fetch(&mut self, found: Found) -> Prefetched {
        let name = || SourceName::new(&found.path);
        Prefetched::Done(match found.kind {
            Kind::Skipped(reason) => SourceRecords::whole(name(), Err(reason), 0),
            Kind::Unreadable(error) => {
                SourceRecords::unreadable(SourceName::new(&found.path), error)
            }
            Kind::Stdin if self.sources.typed.is_some() => {
                let text = self.sources.typed.clone().unwrap_or_default();
                let size = text.len() as u64;
                let mut assembler =
                    Assembler::new(Context::new(self.sources.format), Expectation::Stream);
                assembler.add_block(&Splitter::whole(text));
                assembler.finish();
                SourceRecords::whole(name(), Ok(assembler.take()), size)
            }
            Kind::Stdin | Kind::Special => return Prefetched::Later(found),
            Kind::File => match self.read(&found) {
                Ok(Some(part)) => part,
                Ok(None) => return Prefetched::Later(found),
                Err(error) => SourceRecords::unreadable(name(), error),
            },
        })
    }

    fn read(&mut self, found: &Found) -> io::Result<Option<SourceRecords>> {
        let file: File = File::open(&found.path)?;
        if self.sources.is_output(&file) {
            return Ok(Some(refuse_output(found)));
        }
        self.buffer.clear();
        let size: usize = file.take(SMALL_FILE as u64 + 1).read_to_end(&mut self.buffer)?;
        let entries = if found.origin == Origin::Walked && (self.sources.is_report)(&self.buffer) {
            Err(Skip::OwnReport)
        } else if size <= SMALL_FILE {
            let mut assembler =
                Assembler::new(Context::new(self.sources.format), expectation(found));
            assembler.add_block(&Splitter::whole(self.buffer.clone()));
            assembler.finish().then(|| assembler.take()).ok_or(Skip::NoPuzzle)
        } else {
            return Ok(None);
        };
        Ok(Some(SourceRecords::whole(SourceName::new(&found.path), entries, size as u64)))
    }
}
