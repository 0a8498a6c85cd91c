//! The scheduling of the steps.
//!
//! Every step runs on the pool, and a chunk tends to stay on the core that took it. The calling
//! thread only does the waiting: for a silent pipe, or for room when the output lags.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use numplace_core::engine;
use rayon::{Scope, ThreadPool};

use super::in_order::{InOrder, Position};
use super::steps::{Job, Piece, Select, Sink};
use super::supply::{Batch, Chunk, Supply, Turn};
use super::throttle::{Permit, Throttle};

/// A job, and where it runs and reports.
pub struct Pipeline<'a, B, J: Job<B>, S> {
    pub pool: &'a ThreadPool,
    pub job: &'a J,
    /// Without one, a piece is rendered by the thread that made it, with no wait for its turn.
    pub select: Option<&'a mut dyn Select<B, J::Result>>,
    pub sink: &'a S,
}

impl<B: Batch, J: Job<B>, S: Sink<B, J::Result>> Pipeline<'_, B, J, S> {
    /// Runs the job on all of `supply`, or until the selection ends the run.
    pub fn run<C: Chunk<Batch = B>>(self, supply: impl Supply<Chunk = C>) {
        let throttle = Throttle::new(self.pool.current_num_threads());
        let may_break = self.select.as_ref().is_some_and(|select| select.may_break());
        let run = Run {
            job: self.job,
            sink: self.sink,
            throttle: &throttle,
            assembly: InOrder::new(C::Carry::default()),
            selection: self.select.map(|select| InOrder::new(select as &mut dyn Select<_, _>)),
            delivery: InOrder::new(()),
            is_ended: AtomicBool::new(false),
        };
        let is_over = || run.is_ended.load(Relaxed);
        self.pool.in_place_scope(|scope| {
            let mut intake = Intake { supply, chunks: 0, must_wait: false };
            loop {
                let (give_back, given_back) = mpsc::channel();
                scope.spawn(|scope| run.take_chunk(intake, give_back, scope));
                let Ok(returned) = given_back.recv() else { return };
                intake = returned;
                throttle.wait_for_room(is_over);
                if std::mem::take(&mut intake.must_wait) {
                    // A wait for input cannot be interrupted. So let the chunks in flight finish
                    // first, in case the selection ends the run.
                    if may_break {
                        throttle.wait_until_idle(is_over);
                    }
                    if !is_over() {
                        intake.supply.wait();
                    }
                }
            }
        });
    }
}

/// The supply, which is passed from task to task so that only one at a time takes from it.
struct Intake<P> {
    supply: P,
    /// The number of chunks taken so far.
    chunks: u64,
    /// Whether the supply has nothing yet, so that the calling thread must wait for it.
    must_wait: bool,
}

/// A piece's place in the output, and the permit that it shares with the rest of its batch.
type Ticket<'a> = (Range<Position>, Arc<Permit<'a>>);

/// The in-order step of a selection.
type Selection<'a, B, R> = InOrder<(Piece<B, R>, Ticket<'a>), &'a mut dyn Select<B, R>>;

struct Run<'a, C: Chunk, J: Job<C::Batch>, S: Sink<C::Batch, J::Result>> {
    job: &'a J,
    sink: &'a S,
    throttle: &'a Throttle,
    assembly: InOrder<(u64, C, Permit<'a>), C::Carry>,
    selection: Option<Selection<'a, C::Batch, J::Result>>,
    delivery: InOrder<(S::Rendered, Arc<Permit<'a>>), ()>,
    is_ended: AtomicBool,
}

impl<'a, C: Chunk, J: Job<C::Batch>, S: Sink<C::Batch, J::Result>> Run<'a, C, J, S> {
    /// Takes a chunk, passes the supply on to a new task, and then scans and assembles the chunk.
    /// If nothing can be taken now, the supply goes back to the calling thread through `give_back`.
    fn take_chunk<'s, P: Supply<Chunk = C> + 's>(
        &'s self,
        mut intake: Intake<P>,
        give_back: mpsc::Sender<Intake<P>>,
        scope: &Scope<'s>,
    ) {
        if self.is_ended.load(Relaxed) {
            return;
        }
        let mut chunk: C = match (!self.throttle.is_full()).then(|| intake.supply.take()) {
            Some(Turn::Ready(chunk)) => chunk,
            Some(Turn::Exhausted) => return,
            Some(Turn::MustWait) => {
                return drop(give_back.send(Intake { must_wait: true, ..intake }));
            }
            None => return drop(give_back.send(intake)),
        };
        let (number, mut permit) = (intake.chunks, self.throttle.admit(chunk.weight()));
        intake.chunks += 1;
        scope.spawn(move |scope| self.take_chunk(intake, give_back, scope));

        chunk.scan();
        permit.raise(chunk.weight());
        let span = (number, 0)..(number + 1, 0);
        self.assembly.submit(
            span,
            (number, chunk, permit),
            |carry, (number, mut chunk, mut permit)| {
                chunk.assemble(carry);
                permit.raise(chunk.weight());
                scope.spawn(move |scope| {
                    let batch = Arc::new(chunk.into_batch());
                    self.work(number, 0..batch.items(), batch, Arc::new(permit), scope);
                });
            },
        );
    }

    /// Does the start of `span` in chunk `number`, and offers the rest to the pool in two halves.
    fn work<'s>(
        &'s self,
        number: u64,
        span: Range<usize>,
        batch: Arc<C::Batch>,
        permit: Arc<Permit<'a>>,
        scope: &Scope<'s>,
    ) {
        if self.is_ended.load(Relaxed) {
            return;
        }
        let (done, results) = self.job.run(&batch, span.clone(), engine::quantum());
        let end = span.start + done;
        let middle = end.midpoint(span.end + 1).min(span.end);
        // A thread takes its own latest task first, so the earlier half goes last.
        for rest in [middle..span.end, end..middle].into_iter().filter(|rest| !rest.is_empty()) {
            let (batch, permit) = (Arc::clone(&batch), Arc::clone(&permit));
            scope.spawn(move |scope| self.work(number, rest, batch, permit, scope));
        }

        let next: Position = if end == batch.items() { (number + 1, 0) } else { (number, end) };
        let ticket: Ticket<'a> = ((number, span.start)..next, permit);
        let piece = Piece { batch, span: span.start..end, results, kept_before: 0 };
        let Some(selection) = &self.selection else { return self.finish(piece, ticket) };
        selection.submit(ticket.0.clone(), (piece, ticket), |select, (mut piece, ticket)| {
            if self.is_ended.load(Relaxed) {
                return;
            }
            if select.select(&mut piece).is_break() {
                self.is_ended.store(true, Relaxed);
                self.throttle.wake();
            }
            scope.spawn(move |_| self.finish(piece, ticket));
        });
    }

    fn finish(&self, piece: Piece<C::Batch, J::Result>, (span, permit): Ticket<'a>) {
        let rendered = (self.sink.render(piece), permit);
        self.delivery.submit(span, rendered, |(), (rendered, _permit)| self.sink.deliver(rendered));
    }
}
