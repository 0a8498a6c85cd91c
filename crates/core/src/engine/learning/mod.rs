//! A search that learns from its contradictions.
//!
//! Some sparse grids have no solution, or a vast subtree without one, for a reason that involves
//! only a few cells. Plain backtracking finds that reason again under every unrelated guess, a
//! million times over. Conflict-driven clause learning finds it once.

mod groups;
mod learner;
mod leftovers;
mod trail;

pub(super) use learner::Learner;
pub(super) use trail::Literal;
