//! Sets of the nodes in a batch.

use std::ops::{BitAnd, BitOr, BitXor, Range};

const WORD: usize = u64::BITS as usize;
const WORDS: usize = 8;

/// The nodes in a [`HalfSet`].
pub(super) const HALF: usize = WORDS / 2 * WORD;

/// A set whose word number `$word` is `$value`. It is spelled out so that it needs no optimiser to
/// be quick, and little of one to become vector operations.
macro_rules! words {
    (|$word:ident| $value:expr) => { words!($word [0 1 2 3 4 5 6 7] $value) };
    ($word:ident [$($number:literal)*] $value:expr) => {
        NodeSet([$({ const $word: usize = $number; $value }),*])
    };
}

/// A bit for each node.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct NodeSet([u64; WORDS]);

/// A set of the nodes that are yet to be [doubled](NodeSet::doubled).
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct HalfSet([u64; WORDS / 2]);

impl HalfSet {
    #[inline(always)]
    pub(super) fn of(nodes: Range<usize>) -> Self {
        let below = |end: usize, word: usize| {
            !u64::MAX.unbounded_shl(end.saturating_sub(word * WORD) as u32)
        };
        Self(std::array::from_fn(|word| below(nodes.end, word) ^ below(nodes.start, word)))
    }

    pub(super) fn insert(&mut self, node: usize) {
        self.0[node / WORD] |= 1 << (node % WORD);
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        matches!(self.0, [a, b, c, d] if a | b | c | d == 0)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $symbol:tt),*) => {$(
        impl $operator for NodeSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                words!(|W| self.0[W] $symbol other.0[W])
            }
        }
    )*};
}

operators!(BitAnd::bitand = &, BitOr::bitor = |, BitXor::bitxor = ^);

impl NodeSet {
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);
    /// The second of each two copies.
    pub(super) const SECOND: Self = Self([0xaaaa_aaaa_aaaa_aaaa; WORDS]);

    #[inline(always)]
    pub(super) fn all_if(condition: bool) -> Self {
        Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    /// Each node twice, side by side. That keeps the nodes in depth-first order, so that those of a
    /// batch are close relatives and have few candidates between them.
    #[inline(always)]
    pub(super) fn doubled(half: HalfSet) -> Self {
        let mut set = words!(|W| half.0[W / 2] >> [0, 32][W % 2] & 0xffff_ffff);
        set = set.spread(16, 0x0000_ffff_0000_ffff).spread(8, 0x00ff_00ff_00ff_00ff);
        set = set.spread(4, 0x0f0f_0f0f_0f0f_0f0f).spread(2, 0x3333_3333_3333_3333);
        set.spread(1, 0x5555_5555_5555_5555).spread(1, u64::MAX)
    }

    #[inline]
    fn spread(self, distance: u32, kept: u64) -> Self {
        words!(|W| (self.0[W] | self.0[W] << distance) & kept)
    }

    #[inline]
    pub(super) fn without(self, other: Self) -> Self {
        words!(|W| self.0[W] & !other.0[W])
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn contains(&self, node: usize) -> bool {
        self.0[node / WORD] >> (node % WORD) & 1 == 1
    }

    /// Moves the nodes that are `moving` down by `distance`, within their words.
    #[inline]
    fn lowered(self, moving: Self, distance: u32) -> Self {
        words!(|W| self.0[W] & !moving.0[W] | (self.0[W] & moving.0[W]) >> distance)
    }
}

/// Renumbers the nodes that are `kept` from 0, in order, and drops the others from `sets`.
#[inline(always)]
pub(super) fn pack(sets: &mut [NodeSet], kept: NodeSet) {
    let [a, b, c, d, e, f] = packing_steps(kept);
    for set in one_by_one(sets) {
        let halfway = (*set & kept).lowered(a, 1).lowered(b, 2).lowered(c, 4);
        *set = halfway.lowered(d, 8).lowered(e, 16).lowered(f, 32);
    }
    let mut start = kept.0[0].count_ones() as usize;
    for word in 1..WORDS {
        let (target, shift) = (start / WORD % WORDS, start % WORD);
        start += kept.0[word].count_ones() as usize;
        for NodeSet(words) in one_by_one(sets) {
            let nodes = std::mem::take(&mut words[word]);
            words[target] |= nodes << shift;
            if start > (target + 1) * WORD {
                words[(target + 1) % WORDS] = nodes >> (WORD - shift);
            }
        }
    }
}

/// Keeps the compiler from vectorising a loop across sets, which for AVX-512 it does with slow
/// gathers and scatters.
#[inline(always)]
pub(super) fn one_by_one<T>(sets: &mut [T]) -> impl Iterator<Item = &mut T> {
    sets.iter_mut().inspect(|_| std::hint::black_box(()))
}

/// Within its word, a node must move down by the number of gaps below it. Step `k` moves by `2ᵏ` the
/// nodes that have bit `k` set in that number. This is the "compress" of Warren's *Hacker's Delight*.
#[inline(always)]
fn packing_steps(mut nodes: NodeSet) -> [NodeSet; 6] {
    let (mut steps, mut gaps) = ([NodeSet::NONE; 6], words!(|W| !nodes.0[W] << 1));
    for (step, moving) in steps.iter_mut().enumerate() {
        let mut above_odd_gaps = gaps;
        for distance in [1, 2, 4, 8, 16, 32] {
            above_odd_gaps = above_odd_gaps ^ words!(|W| above_odd_gaps.0[W] << distance);
        }
        *moving = nodes & above_odd_gaps;
        nodes = nodes.lowered(*moving, 1 << step);
        gaps = gaps.without(above_odd_gaps);
    }
    steps
}

/// A move of some nodes into one word of a [`HalfSet`].
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The node that would land at the start of the word, modulo the size of a set.
    origin: usize,
    word: usize,
    targets: u64,
}

impl Move {
    /// The moves that give `nodes` the numbers from `to` upwards.
    #[inline(always)]
    pub(super) fn all(nodes: Range<usize>, to: usize) -> impl Iterator<Item = Self> {
        let (targets, origin) =
            (HalfSet::of(to..to + nodes.len()), nodes.start + WORDS * WORD - to);
        let of_word = move |(word, targets)| Self { origin: origin + word * WORD, word, targets };
        targets.0.into_iter().enumerate().map(of_word).filter(|it| it.targets != 0)
    }

    #[inline(always)]
    pub(super) fn copy(self, from: &NodeSet, to: &mut HalfSet) {
        let (first, shift) = (self.origin / WORD, self.origin % WORD);
        let pair =
            u128::from(from.0[(first + 1) % WORDS]) << WORD | u128::from(from.0[first % WORDS]);
        to.0[self.word % (WORDS / 2)] |= (pair >> shift) as u64 & self.targets;
    }
}
