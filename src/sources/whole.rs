//! Reading a little input at once, outside the pipeline.

use numplace_reader::stages::{Answers, Context, Entry, Event, Expectation, Parser, ReadOptions};

/// The records in `bytes`, damaged or not.
pub fn entries_in(bytes: &[u8], options: &ReadOptions) -> Vec<Entry> {
    let context = Context::new(options.clone().into());
    let mut parser = Parser::new(context, Expectation::Stream, Answers::Dropped);
    parser.step(Event::End(bytes)).unwrap_or_default().finish().0
}
