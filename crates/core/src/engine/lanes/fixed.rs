//! The deducer of diagonal and classic 9×9 puzzles, whose geometry is fixed at compile time.

use super::board::{Board, Cells, Deducer, Ended, Guess, Progress, TILE};
use super::chute::{Anti, Band, Main, Orientation, Stack};
use super::vector::{Vector, unrolled};
use super::{board, chute, guess};
use crate::engine::backend::{Instructions, LaneSet, apart};
use crate::engine::node::{ALL_DIGITS, Branch, Digits, Node, SMALL, members};
use crate::engine::plan::Care;
use crate::geometry::{CELLS, Geometry, PlainRules};

pub(super) struct Fixed<I: Instructions> {
    board: Board<I>,
    rules: PlainRules,
}

impl<I: Instructions> Fixed<I> {
    #[inline(always)]
    pub(super) fn new(instructions: I, rules: PlainRules) -> Self {
        Self { board: Board::new(instructions), rules }
    }
}

impl<I: Instructions> Deducer<I> for Fixed<I> {
    #[inline(always)]
    fn stall(&self) -> u16 {
        16
    }

    #[inline(always)]
    fn adopt(&mut self, _: usize, _: &Geometry) {}

    #[inline(always)]
    fn set_node<const N: usize>(&mut self, lane: usize, node: &Node<N>) {
        self.board.set_node(lane, node);
    }

    #[inline(always)]
    fn read_node<const N: usize>(&self, lane: usize, node: &mut Node<N>) {
        self.board.read_node(lane, node);
    }

    #[inline(always)]
    fn candidates_mut(&mut self, lane: usize, cell: usize) -> &mut Digits {
        self.board.candidates_mut(lane, cell)
    }

    #[inline(always)]
    fn play(&mut self, busy: LaneSet, progress: &mut Progress<I>) -> Ended {
        if can_fold::<I>(self.rules, busy) {
            return play_folded(&mut self.board, busy, progress);
        }
        let (candidates, ended) = play_round(&mut self.board, self.rules, busy);
        progress.note(candidates);
        ended
    }

    #[inline(always)]
    fn best_guess<const N: usize>(&self, _: usize, branch: &Branch<N>, care: Care) -> Guess {
        let Branch { ref node, candidates } = *branch;
        let (none, cells) = (self.board.none(), node.0.first_chunk().unwrap_or(&[0; SMALL]));
        let cell = apart!(
            none.instructions(),
            guess::most_influential(none, cells, candidates, self.rules, care)
        );
        Guess::lowest_of(node, cell)
    }
}

/// With fewer sweeps, surveys and node moves dominate; with more, finished lanes idle too long.
pub(super) const SWEEPS: usize = 2;

/// A round is a few branch-free sweeps of deductions, and then a survey. Only the `busy` lanes hold nodes.
#[inline(always)]
fn play_round<I: Instructions>(
    board: &mut Board<I>,
    rules: PlainRules,
    busy: LaneSet,
) -> (Vector<I>, Ended) {
    board.by_cell(
        #[inline(always)]
        |cells| {
            let mut faults = cells[0].constant(0);
            for number in 0..SWEEPS {
                faults = faults | sweep(cells, rules, number == SWEEPS - 1);
            }
            let (candidates, emptied) = apart!(cells[0].instructions(), census(&cells[..CELLS]));
            let alive = busy & faults.zero_lanes() & !emptied;
            let full = alive & candidates.lanes_equal_to(CELLS as u16);
            // The last deductions may have filled the grid with a clash that no sweep has seen yet.
            let solved = if full == 0 { 0 } else { full & complete_lanes(cells, rules) };
            (candidates, Ended { dead: (busy & !alive) | (full & !solved), solved })
        },
    )
}

/// The result is not zero in the lanes that hit a contradiction.
#[inline(always)]
fn sweep<I: Instructions>(cells: &mut Cells<I>, rules: PlainRules, is_last: bool) -> Vector<I> {
    let mut faults = cells[0].constant(0);
    for band in 0..3 {
        faults = faults | chute::deduce::<I, Band>(&mut cells[band * 27..]);
    }
    match rules {
        PlainRules::Diagonal => {
            faults = faults | chute::deduce_diagonal::<I, Main>(cells);
            faults = faults | chute::deduce_diagonal::<I, Anti>(cells);
            // These deductions cost the most, and making them twice in a round finds little more.
            if is_last {
                chute::narrow_off_diagonal::<I, Main>(cells);
                chute::narrow_off_diagonal::<I, Anti>(cells);
            }
        }
        PlainRules::Classic => {}
    }
    for stack in 0..3 {
        faults = faults | chute::deduce::<I, Stack>(&mut cells[stack * 3..]);
    }
    faults
}

/// The number of candidates in each lane, and the lanes in which some cell has none.
#[inline(always)]
fn census<I: Instructions>(cells: &[Vector<I>]) -> (Vector<I>, LaneSet) {
    let none = cells[0].constant(0);
    let (mut ones, mut twos, mut fours, mut least) = (none, none, none, none.constant(ALL_DIGITS));
    // Counting bits is slow, so the cells are first added up bit by bit, as binary numbers.
    for row in cells.as_chunks::<9>().0 {
        let mut carries = [none; 3];
        let mut sums = [none; 3];
        for part in 0..3 {
            let [a, b, c] = [row[part * 3], row[part * 3 + 1], row[part * 3 + 2]];
            least = least.min(a.min(b).min(c));
            (sums[part], carries[part]) = add_bits([a, b, c]);
        }
        let ((one, two), (other_two, four)) = (add_bits(sums), add_bits(carries));
        ones = ones + one.count();
        twos = twos + two.count() + other_two.count();
        fours = fours + four.count();
    }
    let pairs = twos + fours + fours;
    (ones + pairs + pairs, least.zero_lanes())
}

/// The low and the high bit of the sum, in each position.
#[inline(always)]
pub(super) fn add_bits<I: Instructions>([a, b, c]: [Vector<I>; 3]) -> (Vector<I>, Vector<I>) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// The lanes in which every unit has all nine digits.
#[inline(always)]
fn complete_lanes<I: Instructions>(cells: &Cells<I>, rules: PlainRules) -> LaneSet {
    let mut common = match rules {
        PlainRules::Diagonal => {
            chute::diagonal_digits::<I, Main>(cells) & chute::diagonal_digits::<I, Anti>(cells)
        }
        PlainRules::Classic => cells[0].constant(ALL_DIGITS),
    };
    for number in 0..3 {
        common = common & chute::common_digits::<I, Band>(&cells[number * 27..]);
        common = common & chute::common_digits::<I, Stack>(&cells[number * 3..]);
    }
    common.lanes_equal_to(ALL_DIGITS)
}

const BAND_CELLS: usize = CELLS / 3;

/// The cells of a band, rounded up to whole tiles.
const TILED_CELLS: usize = BAND_CELLS.next_multiple_of(TILE);

struct FoldedStack;

impl Orientation for FoldedStack {
    const STEPS: [usize; 3] = [1, 3, 9];
    const HIDDEN_SINGLES: bool = chute::Stack::HIDDEN_SINGLES;
}

/// Whether the `busy` lanes can play a folded round.
#[inline(always)]
fn can_fold<I: Instructions>(rules: PlainRules, busy: LaneSet) -> bool {
    match rules {
        PlainRules::Classic => busy.count_ones() as usize <= Vector::<I>::LANES / 4,
        // A diagonal's deductions reach across the chutes.
        PlainRules::Diagonal => false,
    }
}

/// Plays rounds under classic rules for a few nodes, until one of them needs the search.
///
/// The three bands of a node are deduced independently, and so are its three stacks. Here each has
/// a lane of its own, so a sweep takes two passes in place of six. It deduces exactly what a plain
/// round does. A block of eight lanes holds two nodes, `a` and `b`:
///
/// ```text
/// by band    a0 b0 a1 b1 a2 b2 .. ..     vector 9r + 3s + c: row r of the band, column c of stack s
/// by stack   a0 a1 a2 .. b0 b1 b2 ..     vector 9r + 3b + c: row r of band b, column c of the stack
/// ```
#[inline(always)]
fn play_folded<I: Instructions>(
    board: &mut Board<I>,
    busy: LaneSet,
    progress: &mut Progress<I>,
) -> Ended {
    let none = board.none();
    let (mut cells, mut node) = ([none; TILED_CELLS], <Node>::BLANK);
    for (slot, lane) in members(busy).enumerate() {
        board.read_node(lane, &mut node);
        for band in 0..3 {
            board::write(&mut cells, band_lane(slot, band), &node.0[band * BAND_CELLS..]);
        }
    }
    board::transpose(&mut cells);
    let mut ended = Ended { dead: 0, solved: 0 };
    loop {
        let (chutes, mut candidates) = (sweep_folded(&mut cells), none);
        for (slot, lane) in members(busy).enumerate() {
            candidates.lanes_mut()[lane] = chutes.report(slot, lane, &mut ended);
        }
        progress.note(candidates);
        if (ended.dead | ended.solved | progress.stalled) & busy != 0 {
            break;
        }
    }
    board::transpose(&mut cells);

    for (slot, lane) in members(busy).enumerate() {
        // Each band overwrites the padding of the one before.
        for band in 0..3 {
            board::read(&cells, band_lane(slot, band), &mut node.0[band * BAND_CELLS..]);
        }
        board.set_node(lane, &node);
    }
    ended
}

/// The lane in which the node in `slot` has a band.
#[inline(always)]
const fn band_lane(slot: usize, band: usize) -> usize {
    slot / 2 * TILE + band * 2 + slot % 2
}

/// The state of each chute after a round.
struct Chutes<I: Instructions> {
    /// By band.
    candidates: Vector<I>,
    /// By band and by stack: the lanes with a contradiction, or a unit that lacks a digit.
    faulty: [LaneSet; 2],
    incomplete: [LaneSet; 2],
}

impl<I: Instructions> Chutes<I> {
    /// Notes whether the node in `slot` has ended, and returns its number of candidates.
    #[inline(always)]
    fn report(&self, slot: usize, lane: usize, ended: &mut Ended) -> u16 {
        let (first, counts) = (band_lane(slot, 0), self.candidates.lanes());
        let candidates = counts[first] + counts[first + 2] + counts[first + 4];
        let any = |[bands, stacks]: [LaneSet; 2]| {
            bands >> first & 0b10101 | stacks >> (slot * 4) & 0b111 != 0
        };
        let is_full = usize::from(candidates) == CELLS;
        let is_dead = any(self.faulty) | is_full & any(self.incomplete);
        ended.dead |= LaneSet::from(is_dead) << lane;
        ended.solved |= LaneSet::from(is_full & !is_dead) << lane;
        candidates
    }
}

#[inline(always)]
fn sweep_folded<I: Instructions>(cells: &mut [Vector<I>; TILED_CELLS]) -> Chutes<I> {
    let [mut in_bands, mut in_stacks, mut columns] = [cells[0].constant(0); 3];
    for sweep in 1..=SWEEPS {
        in_bands = in_bands | chute::deduce::<I, Band>(cells);
        apart!(cells[0].instructions(), turn::<I, 2>(cells));
        in_stacks = in_stacks | chute::deduce::<I, FoldedStack>(cells);
        if sweep == SWEEPS {
            columns = chute::common_digits::<I, FoldedStack>(cells);
        }
        apart!(cells[0].instructions(), turn::<I, 3>(cells));
    }
    let (candidates, emptied) = apart!(cells[0].instructions(), census(&cells[..BAND_CELLS]));
    let complete = [chute::common_digits::<I, Band>(cells), columns];
    Chutes {
        candidates,
        faulty: [!in_bands.zero_lanes() | emptied, !in_stacks.zero_lanes()],
        incomplete: [
            !complete[0].lanes_equal_to(ALL_DIGITS),
            !complete[1].lanes_equal_to(ALL_DIGITS),
        ],
    }
}

/// Two perfect shuffles of four vectors turn bands into stacks, and three more turn them back.
#[inline(always)]
fn turn<I: Instructions, const SHUFFLES: usize>(cells: &mut [Vector<I>; TILED_CELLS]) {
    unrolled!(for (ROW, COLUMN) in 3 x 3 {
        let [a, b, c] = const { [ROW * 9 + COLUMN, ROW * 9 + COLUMN + 3, ROW * 9 + COLUMN + 6] };
        let mut group = [cells[a], cells[b], cells[c], cells[c]];
        for _ in 0..SHUFFLES {
            group = board::riffle(group);
        }
        [cells[a], cells[b], cells[c], _] = group;
    });
}
