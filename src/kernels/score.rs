//! Scoring many guesses against many answers.
//!
//! In every built-in game a reply number comes from a sum with a term for each different letter of the answer,
//! and a term depends only on the guess, the letter and the places where the answer has it.
//! Few such terms occur in a list: `abbey` and `ebbed` share "b in the second and third
//! places". So each term is worked out once for all guesses, as a *plane*, with repeated letters
//! already accounted for, and an answer's row is the sum of its planes.
//!
//! With a rule of one's own there is nothing to work out, and the replies are copied from its table.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fnv::FnvHashMap;

use super::grid::{Cell, with_cell};
use super::level::prefetch;
use super::marks::table;
use super::{BLOCK, Columns, Grid, Shape, SimdLevel, Stop};
use crate::games::{Game, KernelTerm, pegs};
use crate::parallel;
use crate::words::{Letter, MASK_BITS, MAX_LENGTH, Word};

/// The number of blocks of guesses that are scored together. The planes of a five-letter list then
/// stay in a 1 MiB cache.
const STRIP: usize = 48;

/// The most memory for one thread's planes. Long words have many terms, and get a narrower strip.
const MOST_PLANE_BYTES: usize = 2 << 20;

/// A letter, and a bit for each place where the answer has it.
type Term = (Letter, u16);

/// Scores guesses against a fixed list of answers.
pub(crate) enum Scorer<'a> {
    ByLetters(Planes),
    /// The answers are these `rows` of a table that has a lane for each word of the guess list.
    FromTable {
        table: &'a Grid,
        rows: Vec<u32>,
    },
}

/// The terms of some answers, from which their planes are made.
pub(crate) struct Planes {
    level: SimdLevel,
    kind: KernelTerm,
    terms: Vec<Term>,
    sums: Vec<AnswerTerms>,
}

/// The terms of one answer, as indices into the scorer's.
struct AnswerTerms {
    terms: [u32; MAX_LENGTH],
    count: usize,
    /// The lane in which the answer is itself the guess.
    own_lane: usize,
}

impl Scorer<'_> {
    /// `answers` gives each answer with its lane among the guesses.
    pub(crate) fn new<'a>(
        level: SimdLevel,
        game: Game,
        answers: impl Iterator<Item = (&'a Word, usize)>,
    ) -> Self {
        let kind = game.rule().kernel_term;
        let mut terms = Vec::new();
        // The index of each term. Nearly all alphabets are small enough for a table, which is quicker.
        let (mut table, mut others) = (Vec::new(), FnvHashMap::default());
        let sum = |(answer, own_lane): (&Word, usize)| {
            table.resize(MASK_BITS << answer.letters().len(), None);
            let mut sum = AnswerTerms { terms: [0; MAX_LENGTH], count: 0, own_lane };
            for letter in answer.distinct_letters() {
                let places = match kind {
                    KernelTerm::Colours | KernelTerm::Pegs => answer.places(letter),
                    // Only the number of copies matters, so more answers can share a plane.
                    KernelTerm::SharedCopies => (1 << answer.copies(letter)) - 1,
                };
                let index = if usize::from(letter) < MASK_BITS {
                    &mut table[usize::from(places) * MASK_BITS + usize::from(letter)]
                } else {
                    others.entry((letter, places)).or_default()
                };
                sum.terms[sum.count] = *index.get_or_insert_with(|| {
                    terms.push((letter, places));
                    terms.len() as u32 - 1
                });
                sum.count += 1;
            }
            sum
        };
        let sums = answers.map(sum).collect();
        Self::ByLetters(Planes { level, kind, terms, sums })
    }

    /// Fills `grid` with the replies to the guesses from `first_block` on, on all threads. After
    /// a `stop`, it is only partly filled.
    pub(crate) fn fill(&self, guesses: &Columns, first_block: usize, grid: &mut Grid, stop: Stop) {
        with_cell!(grid.shape(), C => match self {
            Self::ByLetters(planes) => planes.fill_cells::<C>(guesses, first_block, grid, stop),
            Self::FromTable { table, rows } => {
                copy::<C>(table, rows, &guesses.indices()[first_block * BLOCK..], grid, stop);
            }
        });
    }
}

/// The fewest strips that are worth another thread. A grid of a few rows is filled before one would wake.
fn least_strips(shape: Shape) -> usize {
    if shape.rows <= 128 && shape.bytes() < 2 << 20 { usize::MAX } else { 1 }
}

/// Fills `grid` with some `rows` of a `table`, and with as many of its `lanes` as there is room for.
fn copy<C: Cell>(table: &Grid, rows: &[u32], lanes: &[u32], grid: &mut Grid, stop: Stop) {
    let stride = table.shape().stride();
    let least = least_strips(grid.shape());
    let strips = grid.strips::<C>(STRIP).into_iter().zip(lanes.chunks(STRIP * BLOCK));
    parallel::for_each(strips, least, |(mut lines, lanes)| {
        for (line, &row) in lines.iter_mut().zip(rows).take_while(|_| !stop()) {
            let source = table.blocks::<C>()[row as usize * stride..][..stride].as_flattened();
            line.iter_mut().zip(lanes).for_each(|(cell, &lane)| *cell = source[lane as usize]);
        }
    });
}

impl Planes {
    fn fill_cells<C: Cell>(
        &self,
        guesses: &Columns,
        first_block: usize,
        grid: &mut Grid,
        stop: Stop,
    ) {
        let shape = grid.shape();
        let end = first_block + shape.lanes.div_ceil(BLOCK);
        let block_bytes = self.terms.len().max(1) * BLOCK * size_of::<C>();
        let strip = (MOST_PLANE_BYTES / block_bytes).clamp(1, STRIP);
        parallel::for_each(
            grid.strips::<C>(strip).into_iter().enumerate(),
            least_strips(shape),
            |(index, mut rows)| {
                if stop() {
                    return;
                }
                let start = first_block + index * strip;
                let blocks = start..end.min(start + strip);
                dispatch!(self.level.level, simd => self.fill_strip(simd, guesses, blocks, shape, &mut rows));
            },
        );
    }

    #[inline(always)]
    fn fill_strip<S: Simd, C: Cell>(
        &self,
        simd: S,
        guesses: &Columns,
        blocks: Range<usize>,
        shape: Shape,
        rows: &mut [&mut [C]],
    ) {
        let (lanes, width) = (C::Native::<S>::LEN, blocks.len() * BLOCK);
        let mut memory = vec![C::default(); self.terms.len() * width + BLOCK];
        let aligned = memory.as_ptr().addr().wrapping_neg() % BLOCK / size_of::<C>();
        let planes = &mut memory[aligned..];

        let (mut low, mut high, mut matching) = (Vec::new(), Vec::new(), Vec::new());
        for (i, block) in blocks.clone().enumerate() {
            let letters = guesses.block(block);
            for lane in (0..BLOCK).step_by(lanes) {
                load::<S, C>(simd, letters.low, lane, &mut low);
                load::<S, C>(simd, letters.high.unwrap_or_default(), lane, &mut high);
                for (plane, &(letter, places)) in planes.chunks_exact_mut(width).zip(&self.terms) {
                    // A letter whose high byte differs is given a low byte that differs too.
                    let [letter, page] = letter.to_le_bytes();
                    matching.clear();
                    for (&low, &high) in low.iter().zip(&high) {
                        let other = C::Native::<S>::splat(simd, C::from(!letter));
                        matching.push(high.simd_eq(C::from(page)).select(low, other));
                    }
                    let guess = if high.is_empty() { &low } else { &matching };
                    let value = match self.kind {
                        KernelTerm::Colours => colours::<S, C>(simd, guess, letter, places),
                        KernelTerm::SharedCopies => {
                            shared_copies::<S, C>(simd, guess, letter, places)
                        }
                        KernelTerm::Pegs => pegs::<S, C>(simd, guess, letter, places),
                    };
                    value.store_slice(&mut plane[i * BLOCK + lane..][..lanes]);
                }
            }
        }

        let (ahead, win) = (shape.stride() * BLOCK, C::clamped(shape.win));
        for (row, sum) in rows.iter_mut().zip(&self.sums) {
            let plane = |i: usize| &planes[sum.terms[i] as usize * width..][..width];
            // Most answers have four or five different letters. The widest cells are for words so
            // long that hardly any do.
            match sum.count {
                4 if const { size_of::<C>() < 4 } => add::<S, C, 4>(
                    simd,
                    [plane(0), plane(1), plane(2), plane(3)],
                    row,
                    ahead,
                    false,
                ),
                5 if const { size_of::<C>() < 4 } => add::<S, C, 5>(
                    simd,
                    [plane(0), plane(1), plane(2), plane(3), plane(4)],
                    row,
                    ahead,
                    false,
                ),
                count => {
                    for i in 0..count {
                        add::<S, C, 1>(simd, [plane(i)], row, ahead, i > 0);
                    }
                }
            }
            if const { size_of::<C>() == 1 } && self.kind == KernelTerm::Pegs {
                number_pegs(simd, bytemuck::cast_slice_mut(row));
            }
            // In a game that only counts letters, the sum cannot tell the win from an anagram.
            if let Some(cell) = row.get_mut(sum.own_lane.wrapping_sub(blocks.start * BLOCK)) {
                *cell = win;
            }
        }
    }
}

/// Overwrites `vectors` with the vector of each column that starts at `lane`.
#[inline(always)]
fn load<S: Simd, C: Cell>(
    simd: S,
    columns: &[[u8; BLOCK]],
    lane: usize,
    vectors: &mut Vec<C::Native<S>>,
) {
    vectors.clear();
    for column in columns {
        vectors.push(C::Native::<S>::from_fn(simd, |i| column[lane + i].into()));
    }
}

/// Writes the sum of `planes` to `row`, on top of what it holds if `accumulate` is set. The
/// next row to be written is `ahead` cells on.
#[inline(always)]
fn add<S: Simd, C: Cell, const N: usize>(
    simd: S,
    planes: [&[C]; N],
    row: &mut [C],
    ahead: usize,
    accumulate: bool,
) {
    let lanes = C::Native::<S>::LEN;
    let blocks = row.as_chunks_mut::<BLOCK>().0;

    for (i, block) in blocks.iter_mut().enumerate() {
        prefetch(simd.level(), block.as_ptr().wrapping_add(ahead));
        for first in (0..BLOCK).step_by(lanes) {
            let cells = &mut block[first..][..lanes];
            let mut sum = if accumulate {
                C::Native::<S>::from_slice(simd, cells)
            } else {
                C::Native::<S>::splat(simd, 0.into())
            };
            for plane in planes {
                sum += C::Native::<S>::from_slice(simd, &plane[i * BLOCK + first..][..lanes]);
            }
            sum.store_slice(cells);
        }
    }
}

/// The base-3 value of the tiles that hold the term's letter.
#[inline(always)]
fn colours<S: Simd, C: Cell>(
    simd: S,
    guess: &[C::Native<S>],
    letter: u8,
    places: u16,
) -> C::Native<S> {
    let zero = C::Native::<S>::splat(simd, 0.into());
    let (letter, one) = (C::from(letter), C::from(1));
    let mut spare = zero + C::clamped(places.count_ones());
    for place in crate::bits::ones(places.into()) {
        spare = guess[place].simd_eq(letter).select(spare - one, spare);
    }
    let mut value = zero;
    for (place, &own) in guess.iter().enumerate() {
        value = value + value + value;
        if places >> place & 1 == 1 {
            value = own.simd_eq(letter).select(value + C::from(2), value);
        } else {
            let yellow = own.simd_eq(letter) & spare.simd_gt(zero);
            value = yellow.select(value + one, value);
            spare = yellow.select(spare - one, spare);
        }
    }
    value
}

/// The copies of the term's letter that both words have.
#[inline(always)]
fn shared_copies<S: Simd, C: Cell>(
    simd: S,
    guess: &[C::Native<S>],
    letter: u8,
    places: u16,
) -> C::Native<S> {
    let mut copies = C::Native::<S>::splat(simd, 0.into());
    for &own in guess {
        copies = own.simd_eq(C::from(letter)).select(copies + C::from(1), copies);
    }
    copies.min(C::clamped(places.count_ones()))
}

/// The shared copies of the term's letter times 16, plus those of them that are in place.
#[inline(always)]
fn pegs<S: Simd, C: Cell>(
    simd: S,
    guess: &[C::Native<S>],
    letter: u8,
    places: u16,
) -> C::Native<S> {
    let mut value = shared_copies::<S, C>(simd, guess, letter, places);
    for _ in 0..4 {
        value += value;
    }
    for place in crate::bits::ones(places.into()) {
        value = guess[place].simd_eq(C::from(letter)).select(value + C::from(1), value);
    }
    value
}

/// Turns each sum of [`pegs`] in a `row` into the number of its reply.
#[inline(always)]
fn number_pegs<S: Simd>(simd: S, row: &mut [u8]) {
    let firsts = table(simd, &std::array::from_fn(|shared| pegs::first_number(shared) as u8));
    for cells in row.chunks_exact_mut(S::u8s::LEN) {
        let sums = S::u8s::from_slice(simd, cells);
        (firsts.swizzle_dyn_within_blocks(sums >> 4) + (sums & 0xf)).store_slice(cells);
    }
}
