//! The one pipeline of every command.
//!
//! ```text
//!   read  ──▶  scan  ──▶  assemble  ──▶  judge, render  ──▶  deliver
//!  serial    parallel     in order         parallel          in order
//! ```
//!
//! Every step runs on the pool, and a block tends to stay on the core that read it. The calling
//! thread only does the waiting: for a silent pipe, or for room when the output lags.

use std::ops::Range;
use std::sync::{Arc, mpsc};

use rayon::{Scope, ThreadPool};

use super::{Generate, Job, Row, Sink};
use crate::engine;
use crate::pipeline::in_order::InOrder;
use crate::pipeline::throttle::{Permit, Throttle};
use crate::pipeline::{Chunk, Supply, Turn};
use crate::puzzle::Grid;
use crate::reader::Record;
use crate::sources::{Feed, RecordBatch, SourceName, Sources};

/// A job, and where it runs and reports.
pub struct Pipeline<'a, J, S> {
    pub pool: &'a ThreadPool,
    pub job: &'a J,
    pub sink: &'a S,
}

impl<J: Job, S: Sink<J::Verdict>> Pipeline<'_, J, S> {
    /// Runs the job on every record of `sources`.
    pub fn read(&self, sources: &Sources) {
        self.run(Feed::new(sources));
    }

    /// Runs the job on `count` empty grids, whose line numbers count from 1.
    pub fn fill(&self, count: u64) {
        let source = SourceName::new(std::path::Path::new(""));
        for first in (0..count).step_by(Generate::AT_ONCE) {
            let numbers = (first..count).take(Generate::AT_ONCE);
            let records: Vec<Record> = numbers.map(|n| Record::new(n + 1, Grid::EMPTY)).collect();
            let verdicts = self.job.judge(engine::quantum(), &records.iter().collect::<Vec<_>>());
            let rows: Vec<_> = (first + 1..)
                .zip(records.iter().zip(&verdicts))
                .map(|(index, content)| Row { source: &source, index, content: Ok(content) })
                .collect();
            self.sink.deliver(self.sink.render(&rows), 0);
        }
    }

    fn run<C: Chunk<Batch = RecordBatch>>(&self, supply: impl Supply<Chunk = C>) {
        let throttle = Throttle::new(self.pool.current_num_threads());
        let run = Run {
            job: self.job,
            sink: self.sink,
            throttle: &throttle,
            assembly: InOrder::new(C::Carry::default()),
            delivery: InOrder::new(()),
        };
        self.pool.in_place_scope(|scope| {
            let mut pump = Pump { supply, chunks: 0, must_wait: false };
            loop {
                let (park, parked) = mpsc::channel();
                scope.spawn(|scope| run.pump(pump, park, scope));
                let Ok(returned) = parked.recv() else { return };
                pump = returned;
                throttle.wait_for_room();
                if std::mem::take(&mut pump.must_wait) {
                    pump.supply.wait();
                }
            }
        });
    }
}

/// The right to read. One task holds it at a time.
struct Pump<P> {
    supply: P,
    chunks: u64,
    must_wait: bool,
}

type Numbered<'a> = (u64, RecordBatch, Arc<Permit<'a>>);

struct Run<'a, C: Chunk, J: Job, S: Sink<J::Verdict>> {
    job: &'a J,
    sink: &'a S,
    throttle: &'a Throttle,
    assembly: InOrder<(u64, C, Permit<'a>), C::Carry>,
    delivery: InOrder<(S::Rendered, u64, Arc<Permit<'a>>), ()>,
}

impl<'a, C: Chunk<Batch = RecordBatch>, J: Job, S: Sink<J::Verdict>> Run<'a, C, J, S> {
    /// Takes a chunk, hands the pump to whichever thread is free, and sees the chunk on its way.
    fn pump<'s, P: Supply<Chunk = C> + 's>(
        &'s self,
        mut pump: Pump<P>,
        park: mpsc::Sender<Pump<P>>,
        scope: &Scope<'s>,
    ) {
        let mut chunk: C = match (!self.throttle.is_full()).then(|| pump.supply.take()) {
            Some(Turn::Ready(chunk)) => chunk,
            Some(Turn::Exhausted) => return,
            Some(Turn::MustWait) => return drop(park.send(Pump { must_wait: true, ..pump })),
            None => return drop(park.send(pump)),
        };
        let (number, permit) = (pump.chunks, self.throttle.admit(chunk.weight()));
        pump.chunks += 1;
        scope.spawn(move |scope| self.pump(pump, park, scope));

        chunk.scan();
        let step = |carry: &mut C::Carry, (number, mut chunk, permit): (u64, C, Permit<'a>)| {
            chunk.assemble(carry);
            scope.spawn(move |scope| {
                let batch = Arc::new((number, chunk.into_batch(), Arc::new(permit)));
                batch.1.skipped.iter().for_each(|(source, why)| self.sink.skip(source, *why));
                self.judge(&batch, 0..batch.1.entries.len(), scope);
            });
        };
        self.assembly.submit(number..number + 1, (number, chunk, permit), step);
    }

    /// Judges and renders the start of `span`, and offers the rest to the pool in two halves.
    fn judge<'s>(&'s self, shared: &Arc<Numbered<'a>>, span: Range<usize>, scope: &Scope<'s>) {
        let (number, batch, permit) = &**shared;
        let records: Vec<&Record> = batch.entries[span.clone()].iter().flatten().collect();
        let verdicts: Vec<J::Verdict> = self.job.judge(engine::quantum(), &records);
        let (mut rows, mut verdicts) = (Vec::with_capacity(span.len()), verdicts.iter());
        'rows: for (source, first, entries) in batch.by_source(span.clone()) {
            for (index, entry) in (first..).zip(entries) {
                let content = match entry {
                    Ok(record) => match verdicts.next() {
                        Some(verdict) => Ok((record, verdict)),
                        None => break 'rows,
                    },
                    Err(error) => Err(error),
                };
                rows.push(Row { source, index, content });
            }
        }

        let end: usize = span.start + rows.len();
        let middle: usize = end.midpoint(span.end + 1).min(span.end);
        // A thread takes its own latest task first, so the earlier half goes last.
        for rest in [middle..span.end, end..middle].into_iter().filter(|rest| !rest.is_empty()) {
            let shared = Arc::clone(shared);
            scope.spawn(move |scope| self.judge(&shared, rest, scope));
        }

        let bytes: u64 = batch.bytes * rows.len() as u64 / batch.entries.len().max(1) as u64;
        let piece = (self.sink.render(&rows), bytes, Arc::clone(permit));
        let next: u64 = if end == batch.entries.len() { 1 << 32 } else { end as u64 };
        let positions = (number << 32) + span.start as u64..(number << 32) + next;
        self.delivery.submit(positions, piece, |(), (rendered, bytes, _permit)| {
            self.sink.deliver(rendered, bytes)
        });
    }
}
