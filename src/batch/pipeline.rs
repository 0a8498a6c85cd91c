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

use super::blanks::Blanks;
use super::feed::Feed;
use super::in_order::InOrder;
use super::parcel::{Assembly, Parcel, Sheaf};
use super::records::Batch;
use super::throttle::{Permit, Throttle};
use super::{Job, Row, Sink};
use crate::engine;
use crate::reader::Record;
use crate::sources::Sources;

/// Where parcels come from.
pub(super) trait Supply: Send {
    /// Gives the next parcel, unless that might take indefinitely long.
    fn take(&mut self) -> Turn;

    /// After [`Turn::MustWait`], takes as long as it must. This runs outside the pool.
    fn wait(&mut self) {}
}

pub(super) enum Turn {
    Ready(Parcel),
    MustWait,
    Exhausted,
}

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
        self.run(Blanks::new(count));
    }

    fn run(&self, supply: impl Supply) {
        let throttle = Throttle::new(self.pool.current_num_threads());
        let run = Run {
            job: self.job,
            sink: self.sink,
            throttle: &throttle,
            assembly: InOrder::new((Assembly::default(), 0)),
            delivery: InOrder::new(()),
        };
        self.pool.in_place_scope(|scope| {
            let mut pump = Pump { supply, parcels: 0, must_wait: false };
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
    parcels: u64,
    must_wait: bool,
}

struct Run<'a, J: Job, S: Sink<J::Verdict>> {
    job: &'a J,
    sink: &'a S,
    throttle: &'a Throttle,
    /// The state includes the number of records so far.
    assembly: InOrder<(Parcel, Permit<'a>), (Assembly, u64)>,
    delivery: InOrder<(S::Rendered, u64, Arc<Permit<'a>>), ()>,
}

impl<'a, J: Job, S: Sink<J::Verdict>> Run<'a, J, S> {
    /// Takes a parcel, hands the pump to whichever thread is free, and sees the parcel on its way.
    fn pump<'s, P: Supply + 's>(
        &'s self,
        mut pump: Pump<P>,
        park: mpsc::Sender<Pump<P>>,
        scope: &Scope<'s>,
    ) {
        let mut parcel: Parcel = match (!self.throttle.is_full()).then(|| pump.supply.take()) {
            Some(Turn::Ready(parcel)) => parcel,
            Some(Turn::Exhausted) => return,
            Some(Turn::MustWait) => return drop(park.send(Pump { must_wait: true, ..pump })),
            None => return drop(park.send(pump)),
        };
        let (number, permit) = (pump.parcels, self.throttle.admit(parcel.bytes()));
        pump.parcels += 1;
        scope.spawn(move |scope| self.pump(pump, park, scope));

        parcel.scan();
        self.assembly.submit(
            number..number + 1,
            (parcel, permit),
            |(assembly, records), (parcel, permit)| {
                let sheaves: Vec<Sheaf> = assembly.add(parcel);
                let position: u64 = *records;
                for sheaf in &sheaves {
                    match &sheaf.entries {
                        Ok(entries) => *records += entries.len() as u64,
                        Err(reason) => self.sink.skip(&sheaf.source, *reason),
                    }
                }
                scope.spawn(move |scope| {
                    let batch = Arc::new(Batch::new(position, sheaves, permit));
                    self.judge(&batch, 0..batch.entries.len(), scope);
                });
            },
        );
    }

    /// Judges and renders the start of `span`, and offers the rest to the pool in two halves.
    fn judge<'s>(&'s self, batch: &Arc<Batch<'a>>, span: Range<usize>, scope: &Scope<'s>) {
        if span.is_empty() {
            return;
        }
        let mut records: Vec<&Record> = Vec::with_capacity(span.len());
        records.extend(batch.entries[span.clone()].iter().flatten());
        let verdicts: Vec<J::Verdict> = self.job.judge(engine::quantum(), &records);
        let rows: Vec<Row<'_, J::Verdict>> = batch.rows(span.clone(), &verdicts);

        let end: usize = span.start + rows.len();
        let middle: usize = end.midpoint(span.end + 1).min(span.end);
        // A thread takes its own latest task first, so the earlier half goes last.
        for rest in [middle..span.end, end..middle].into_iter().filter(|rest| !rest.is_empty()) {
            let batch: Arc<Batch<'a>> = Arc::clone(batch);
            scope.spawn(move |scope| self.judge(&batch, rest, scope));
        }

        let bytes: u64 = batch.bytes * rows.len() as u64 / batch.entries.len() as u64;
        let piece = (self.sink.render(&rows), bytes, Arc::clone(&batch.permit));
        let positions: Range<u64> = batch.position + span.start as u64..batch.position + end as u64;
        self.delivery.submit(positions, piece, |(), (rendered, bytes, _permit)| {
            self.sink.deliver(rendered, bytes)
        });
    }
}
