//! Running a job over a supply of work: in parallel, in order, and in bounded memory.
//!
//! ```text
//!   take  ──▶  scan  ──▶  assemble  ──▶  job  ──▶  select  ──▶  render  ──▶  deliver
//!  serial    parallel     in order    parallel    in order    parallel     in order
//! ```
//!
//! The pipeline knows nothing of puzzles. Every step runs on the pool, and a load tends to stay on
//! the core that took it. The calling thread only does the waiting: for a silent pipe, or for room
//! when the output lags.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::time::Duration;

use numplace::schedule;
use rayon::{Scope, ThreadPool};

use crate::sync::lock;

/// A series of loads of work, which one thread at a time takes from.
pub trait Supply: Send {
    type Load: Load;

    /// Gives the next load, unless that might take indefinitely long.
    fn take(&mut self) -> Turn<Self::Load>;

    /// Blocks until there may be more, after [`Turn::MustWait`]. This runs outside the pool.
    fn wait(&mut self) {}
}

/// The result of asking a supply for its next load.
pub enum Turn<L> {
    Ready(L),
    MustWait,
    Exhausted,
}

/// Raw work, such as a block of bytes. `scan`, `assemble` and `into_batch` turn it into a batch.
pub trait Load: Send {
    /// What one load leaves for the next.
    type Carry: Default + Send;
    type Batch: Batch;

    /// About how many bytes the load and its results will hold until they are delivered. It is
    /// asked again after each step, as the records become known.
    fn weight(&self) -> u64;

    /// Runs on any thread, in any order.
    fn scan(&mut self) {}

    /// Runs in order, so it should do little.
    fn assemble(&mut self, _carry: &mut Self::Carry) {}

    /// Runs on any thread, in any order.
    fn into_batch(self) -> Self::Batch;
}

/// Items of work, which threads share out by ranges of indices.
pub trait Batch: Send + Sync {
    fn items(&self) -> usize;
}

/// The consecutive items of a batch that one call of the job got through, and their results.
pub struct Piece<B, R> {
    pub batch: Arc<B>,
    /// The items' places in the batch. It is empty only if the batch is.
    pub span: Range<usize>,
    pub results: Vec<R>,
    /// How many results the selection has kept from earlier pieces, if it counts them.
    pub kept_before: u64,
}

/// What is done to each item. It runs on many threads, in any order.
pub trait Job<B>: Sync {
    type Result: Send;

    /// Does the first item of `span`, and as many more as can start within `quantum`. Returns the
    /// number of items done, and their results.
    fn run(&self, batch: &B, span: Range<usize>, quantum: Duration) -> (usize, Vec<Self::Result>);
}

/// A step that sees every piece in order, so that a result can depend on earlier ones.
pub trait Select<B, R>: Send {
    /// Amends a piece. `Break` ends the run, with this piece as its last.
    fn select(&mut self, piece: &mut Piece<B, R>) -> ControlFlow<()>;

    /// Whether [`select`](Self::select) might break.
    fn may_break(&self) -> bool {
        false
    }
}

/// Where the results go.
pub trait Sink<B, R>: Sync {
    type Rendered: Send;

    /// Prepares a piece. This runs on many threads, in any order.
    fn render(&self, piece: Piece<B, R>) -> Self::Rendered;

    /// Takes what was rendered, in input order.
    fn deliver(&self, rendered: Self::Rendered);
}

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
    pub fn run<L: Load<Batch = B>>(self, supply: impl Supply<Load = L>) {
        let throttle = Throttle::new(self.pool.current_num_threads());
        let may_break = self.select.as_ref().is_some_and(|select| select.may_break());
        let run = Run {
            job: self.job,
            sink: self.sink,
            throttle: &throttle,
            assembly: InOrder::new(L::Carry::default()),
            selection: self.select.map(|select| InOrder::new(select as &mut dyn Select<_, _>)),
            delivery: InOrder::new(()),
            is_ended: AtomicBool::new(false),
        };
        let is_over = || run.is_ended.load(Relaxed);
        self.pool.in_place_scope(|scope| {
            let mut intake = Intake { supply, loads: 0, must_wait: false };
            loop {
                let (give_back, given_back) = mpsc::channel();
                scope.spawn(|scope| run.take_load(intake, give_back, scope));
                let Ok(returned) = given_back.recv() else { return };
                intake = returned;
                throttle.wait_for_room(is_over);
                if std::mem::take(&mut intake.must_wait) {
                    // A wait for input cannot be interrupted. So let the loads in flight finish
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
    /// The number of loads taken so far.
    loads: u64,
    /// Whether the supply has nothing yet, so that the calling thread must wait for it.
    must_wait: bool,
}

/// A piece's place in the output, and the permit that it shares with the rest of its batch.
type Ticket<'a> = (Range<Position>, Arc<Permit<'a>>);

/// The in-order step of a selection.
type Selection<'a, B, R> = InOrder<(Piece<B, R>, Ticket<'a>), &'a mut dyn Select<B, R>>;

struct Run<'a, L: Load, J: Job<L::Batch>, S: Sink<L::Batch, J::Result>> {
    job: &'a J,
    sink: &'a S,
    throttle: &'a Throttle,
    assembly: InOrder<(u64, L, Permit<'a>), L::Carry>,
    selection: Option<Selection<'a, L::Batch, J::Result>>,
    delivery: InOrder<(S::Rendered, Arc<Permit<'a>>), ()>,
    is_ended: AtomicBool,
}

impl<'a, L: Load, J: Job<L::Batch>, S: Sink<L::Batch, J::Result>> Run<'a, L, J, S> {
    /// Takes a load, passes the supply on to a new task, and then scans and assembles the load.
    /// If nothing can be taken now, the supply goes back to the calling thread through `give_back`.
    fn take_load<'s, P: Supply<Load = L> + 's>(
        &'s self,
        mut intake: Intake<P>,
        give_back: mpsc::Sender<Intake<P>>,
        scope: &Scope<'s>,
    ) {
        if self.is_ended.load(Relaxed) {
            return;
        }
        let mut load: L = match (!self.throttle.is_full()).then(|| intake.supply.take()) {
            Some(Turn::Ready(load)) => load,
            Some(Turn::Exhausted) => return,
            Some(Turn::MustWait) => {
                return drop(give_back.send(Intake { must_wait: true, ..intake }));
            }
            None => return drop(give_back.send(intake)),
        };
        let (number, mut permit) = (intake.loads, self.throttle.admit(load.weight()));
        intake.loads += 1;
        scope.spawn(move |scope| self.take_load(intake, give_back, scope));

        load.scan();
        permit.raise(load.weight());
        let span = (number, 0)..(number + 1, 0);
        self.assembly.submit(
            span,
            (number, load, permit),
            |carry, (number, mut load, mut permit)| {
                load.assemble(carry);
                permit.raise(load.weight());
                scope.spawn(move |scope| {
                    let batch = Arc::new(load.into_batch());
                    self.work(number, 0..batch.items(), batch, Arc::new(permit), scope);
                });
            },
        );
    }

    /// Does the start of `span` in load `number`, and offers the rest to the pool in two halves.
    fn work<'s>(
        &'s self,
        number: u64,
        span: Range<usize>,
        batch: Arc<L::Batch>,
        permit: Arc<Permit<'a>>,
        scope: &Scope<'s>,
    ) {
        if self.is_ended.load(Relaxed) {
            return;
        }
        let (done, results) = self.job.run(&batch, span.clone(), schedule::quantum());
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

    fn finish(&self, piece: Piece<L::Batch, J::Result>, (span, permit): Ticket<'a>) {
        let rendered = (self.sink.render(piece), permit);
        self.delivery.submit(span, rendered, |(), (rendered, _permit)| self.sink.deliver(rendered));
    }
}

/// The number of a load, and the place of an item in it.
type Position = (u64, usize);

/// Items that arrive in any order, and the state `S` that must see them in order.
///
/// A thread adds its item to the queue. If no other thread holds the state, it takes the state and
/// processes every item that is next in order. Otherwise it returns at once, and the holder will
/// process the item.
struct InOrder<T, S>(Mutex<Queue<T, S>>);

struct Queue<T, S> {
    next: Position,
    /// The items that wait for their turn, by the start of their span, each with the span's end.
    early: BTreeMap<Position, (Position, T)>,
    /// The state is taken out while a thread is processing items.
    state: Option<S>,
}

impl<T, S> InOrder<T, S> {
    fn new(state: S) -> Self {
        Self(Mutex::new(Queue { next: (0, 0), early: BTreeMap::new(), state: Some(state) }))
    }

    /// Submits the item for `span`. The spans must be non-empty, and follow each other with no gap.
    fn submit(&self, span: Range<Position>, item: T, mut step: impl FnMut(&mut S, T)) {
        let mut queue = lock(&self.0);
        queue.early.insert(span.start, (span.end, item));
        let Some(mut state) = queue.state.take() else { return };
        while let next = queue.next
            && let Some((end, item)) = queue.early.remove(&next)
        {
            queue.next = end;
            drop(queue);
            step(&mut state, item);
            queue = lock(&self.0);
        }
        queue.state = Some(state);
    }
}

/// The bytes that may be read but not yet written, for each thread: a few blocks, to keep it busy.
const BYTES_A_THREAD: u64 = 1 << 20;

/// Even an empty load takes some memory.
const LEAST_WEIGHT: u64 = 4 << 10;

struct Throttle {
    limit: u64,
    in_flight: Mutex<u64>,
    eased: Condvar,
}

/// Counts a load as in flight until it is dropped.
struct Permit<'a> {
    throttle: &'a Throttle,
    weight: u64,
}

impl Throttle {
    fn new(threads: usize) -> Self {
        let limit = threads as u64 * BYTES_A_THREAD;
        Self { limit, in_flight: Mutex::new(0), eased: Condvar::new() }
    }

    fn is_full(&self) -> bool {
        *lock(&self.in_flight) >= self.limit
    }

    /// Waits until there is room, or until `is_over`.
    fn wait_for_room(&self, is_over: impl Fn() -> bool) {
        self.wait(|in_flight| in_flight < self.limit || is_over());
    }

    /// Waits until nothing is in flight, or until `is_over`.
    fn wait_until_idle(&self, is_over: impl Fn() -> bool) {
        self.wait(|in_flight| in_flight == 0 || is_over());
    }

    fn wait(&self, is_done: impl Fn(u64) -> bool) {
        drop(self.eased.wait_while(lock(&self.in_flight), |in_flight| !is_done(*in_flight)));
    }

    /// Wakes the waiting thread, to check whether the run is over.
    fn wake(&self) {
        let _held = lock(&self.in_flight);
        self.eased.notify_one();
    }

    fn admit(&self, weight: u64) -> Permit<'_> {
        let weight = weight.max(LEAST_WEIGHT);
        *lock(&self.in_flight) += weight;
        Permit { throttle: self, weight }
    }
}

impl Permit<'_> {
    /// Counts the load as `weight` from now on, if that is more.
    fn raise(&mut self, weight: u64) {
        if weight > self.weight {
            *lock(&self.throttle.in_flight) += weight - std::mem::replace(&mut self.weight, weight);
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut in_flight = lock(&self.throttle.in_flight);
        if *in_flight >= self.throttle.limit || *in_flight == self.weight {
            self.throttle.eased.notify_one();
        }
        *in_flight -= self.weight;
    }
}

/// Enough for a job to keep the vector lanes full, and few enough to share out evenly.
const AT_ONCE: u64 = 1024;

/// About the size of a puzzle and its solution, both as results and as text.
const BYTES_A_NUMBER: u64 = 400;

pub struct Numbers(pub Range<u64>);

pub struct NumberBatch(pub Range<u64>);

impl Supply for Numbers {
    type Load = NumberBatch;

    fn take(&mut self) -> Turn<NumberBatch> {
        let taken = self.0.start..self.0.end.min(self.0.start.saturating_add(AT_ONCE));
        self.0.start = taken.end;
        if taken.is_empty() { Turn::Exhausted } else { Turn::Ready(NumberBatch(taken)) }
    }
}

impl Load for NumberBatch {
    type Carry = ();
    type Batch = Self;

    fn weight(&self) -> u64 {
        self.items() as u64 * BYTES_A_NUMBER
    }

    fn into_batch(self) -> Self {
        self
    }
}

impl Batch for NumberBatch {
    fn items(&self) -> usize {
        (self.0.end - self.0.start) as usize
    }
}
