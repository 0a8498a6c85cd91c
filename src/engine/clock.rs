//! Measuring the processor time of this thread, so that a preemption is charged to no puzzle.
//!
//! The thread's own clock takes a system call, which can cost more than a puzzle. The wall clock is
//! cheap, and tells the same over any stretch that is too short to hold a preemption.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A scheduler's slice is far longer than this, and a system call far shorter.
const UNBROKEN: Duration = Duration::from_micros(100);

thread_local! {
    /// The latest reading of both clocks at once.
    static LATEST: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

/// It must be read on the thread that started it.
#[derive(Clone, Copy)]
pub(super) struct Stopwatch {
    wall: Instant,
    /// The latest reading of both clocks at the start, where the thread has a clock.
    anchor: Option<(Instant, Duration)>,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        let wall = Instant::now();
        match LATEST.get() {
            Some(latest) if wall < latest.0 + UNBROKEN => Self { wall, anchor: Some(latest) },
            _ => {
                let anchor = read_both();
                Self { wall: anchor.map_or(wall, |(wall, _)| wall), anchor }
            }
        }
    }

    pub(super) fn wall_time(&self) -> Duration {
        self.wall.elapsed()
    }

    pub(super) fn elapsed(&self) -> Duration {
        let wall = self.wall_time();
        if wall >= UNBROKEN
            && let Some((anchor_wall, anchor_thread)) = self.anchor
            && let Some((_, thread)) = read_both()
        {
            return thread.saturating_sub(anchor_thread + (self.wall - anchor_wall));
        }
        wall
    }
}

fn read_both() -> Option<(Instant, Duration)> {
    LATEST.set(thread_time().map(|thread| (Instant::now(), thread)));
    LATEST.get()
}

#[cfg(any(target_os = "linux", target_os = "android", target_os = "macos", target_os = "freebsd"))]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(any(
    target_os = "linux",
    target_os = "android",
    target_os = "macos",
    target_os = "freebsd"
)))]
fn thread_time() -> Option<Duration> {
    None
}
