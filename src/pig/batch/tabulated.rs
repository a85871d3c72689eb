//! The scheme for any two strategies, any rules and any goal: a turn in each round.
//!
//! Between rounds, scalar code looks up each new turn's [`Window`]: how far off its first stop is,
//! and which of the 16 turn scores from there are stops. In a round, vectors roll with no branch
//! and no lookup, and a lane whose turn is over lets the other steps pass. A long turn goes on in
//! the next round. One that jumps every stop in its window gets the next, from a *deeper* layer of
//! the table or, if there is none, from the strategy itself.

use std::hint::black_box;
use std::sync::atomic::{Ordering, compiler_fence};

use bytemuck::{cast_slice, cast_slice_mut};

use super::Seats;
use super::steps::Rolls;
use crate::bits::set_bits;
use crate::error::Result;
use crate::lanes::{Round, Scheme};
use crate::memory;
use crate::pig::rules::Score;
use crate::pig::{Decisions, Game};
use crate::vector::{ROW, Vector};
use crate::watch::Watch;

/// A turn's *place* is a byte that rises with its score. The window has the places from this one
/// to 127, so a place's column is its bit there, and its sign says that it is past the window.
const WINDOW: u8 = 128 - u16::BITS as u8;
/// No gain leads from the window to this place.
const SETBACK: u8 = u8::MAX;
/// Smaller tables are padded to this size, where an index of 16 bits needs no bounds check.
const SMALL_TABLE: usize = 1 << u16::BITS;

struct Window {
    stops: u16,
    /// That of the turn score from which the window was looked up.
    place: u16,
}

impl Window {
    /// How far the turn score that follows this window is from the one where it was looked up.
    fn reach(&self) -> Score {
        128 - Score::from(self.place)
    }

    #[inline]
    fn new(stops: u128) -> Self {
        let ahead = stops.trailing_zeros().min(Decisions::STOPS_AT_ONCE - u16::BITS);
        Self { stops: (stops >> ahead) as u16, place: u16::from(WINDOW) - ahead as u16 }
    }
}

pub struct Tables<'a> {
    pub game: &'a Game,
    players: [&'a Decisions; 2],
    /// By layer, seat, own total and opponent's total. The place is the high half. The first layer
    /// is for a turn score of 0, and each other for the one that follows the window above it.
    windows: Vec<u32>,
    /// The rows before those of the second seat. A player against itself has none of its own there.
    second_seat: Score,
    rows_in_a_layer: usize,
    layers: usize,
}

impl<'a> Tables<'a> {
    pub fn new(game: &'a Game, players: [&'a Decisions; 2], watch: &mut Watch) -> Result<Self> {
        let (goal, is_mirror) = (game.goal, std::ptr::eq(players[0], players[1]));
        let distinct = &players[usize::from(is_mirror)..];
        let (rows_in_a_layer, greatest_gain) = (distinct.len() * goal, game.rules.greatest_gain());
        let layer = rows_in_a_layer * goal;
        let layers = (SMALL_TABLE / layer).clamp(1, goal.div_ceil(u16::BITS as usize));
        let mut windows = memory::filled(0, SMALL_TABLE.max(layer))?;
        for row in 0..rows_in_a_layer {
            let (player, own) = (distinct[row / goal], row % goal);
            for opponent in 0..goal {
                let mut turn = 0;
                for at in (0..layers).map(|depth| depth * layer + row * goal + opponent) {
                    let window = Window::new(player.stops_from(own, opponent, turn));
                    windows[at] = u32::from(window.stops) | u32::from(window.place) << 16;
                    if window.stops.trailing_ones() as usize >= greatest_gain {
                        break; // No roll jumps so many stops.
                    }
                    turn += window.reach();
                }
            }
            watch.spend(16 * goal)?;
        }
        let second_seat = if is_mirror { 0 } else { goal };
        Ok(Self { game, players, windows, second_seat, rows_in_a_layer, layers })
    }

    /// The stops and the places of the windows at these rows and columns. The compiler turns the
    /// loops before and after the lookups into vector code, as long as they are kept apart.
    #[inline(always)]
    fn look_up<V: Vector>(&self, mut rows: Wide<V>, columns: Wide<V>) -> [Wide<V>; 2] {
        let (windows, goal, mut words) =
            (&self.windows[..], self.game.goal as u16, [V::zeroed(); 4]);
        let words: &mut [u32] = cast_slice_mut(&mut words);
        let (rows, columns): (&mut [u16], &[u16]) =
            (cast_slice_mut(&mut rows), cast_slice(&columns));
        if let Ok(windows) = <&[u32; SMALL_TABLE]>::try_from(windows) {
            for at in 0..V::BYTES {
                rows[at] = rows[at] * goal + columns[at];
            }
            black_box(rows.as_mut_ptr());
            for at in 0..V::BYTES {
                words[at] = windows[usize::from(rows[at])];
                // A gather instruction is slower than this on many CPUs.
                compiler_fence(Ordering::Release);
            }
        } else {
            for at in 0..V::BYTES {
                words[at] = u32::from(rows[at]) * u32::from(goal) + u32::from(columns[at]);
            }
            black_box(words.as_mut_ptr());
            words.iter_mut().for_each(|word| *word = windows[*word as usize]);
        }
        black_box(words.as_mut_ptr());
        let mut found = [[V::zeroed(); 2]; 2];
        let [stops, places] = found.each_mut().map(|wide| cast_slice_mut::<V, u16>(wide));
        for at in 0..V::BYTES {
            (stops[at], places[at]) = (words[at] as u16, (words[at] >> 16) as u16);
        }
        found
    }
}

/// Sixteen bits for each byte lane: those of the even lanes, and those of the odd ones.
type Wide<V> = [V; 2];
const LOW_BYTES: u16 = 0x00ff;

#[inline(always)]
fn widened<V: Vector>(bytes: V) -> Wide<V> {
    [bytes.and(V::splat(LOW_BYTES)), bytes.shift_right_u64::<8>().and(V::splat(LOW_BYTES))]
}

#[inline(always)]
fn widened_mask<V: Vector>(mask: V) -> Wide<V> {
    [V::zeroed().exceeds_i16(mask.shift_left_u64::<8>()), V::zeroed().exceeds_i16(mask)]
}

#[inline(always)]
fn low_bytes<V: Vector>([even, odd]: Wide<V>) -> V {
    V::splat(LOW_BYTES).select(even, odd.shift_left_u64::<8>())
}

#[inline(always)]
fn high_bytes<V: Vector>([even, odd]: Wide<V>) -> V {
    V::splat(LOW_BYTES).select(even.shift_right_u64::<8>(), odd)
}

#[inline(always)]
fn in_lane<V: Vector>(wide: &Wide<V>, lane: usize) -> Score {
    cast_slice::<V, u16>(wide)[lane % 2 * V::BYTES / 2 + lane / 2].into()
}

/// As in [`super::rules_of_thumb`], the totals are swapped when a turn ends.
#[derive(Clone, Copy)]
pub struct Position<V> {
    own: Wide<V>,
    opponent: Wide<V>,
    turn: Wide<V>,
    pub(super) place: V,
    /// The low and the high byte of each window.
    stops: [V; 2],
    /// The layer of the table in which the turn last looked.
    depth: V,
    /// Masks of the lanes where the second player moves, where a turn needs a window from the
    /// table, where it has stopped rolling in this round, and where it has been wiped out in it.
    is_second: V,
    needs_window: V,
    pub(super) has_stopped: V,
    is_wiped: V,
}

impl<V: Vector> Position<V> {
    #[inline(always)]
    fn set_windows(&mut self, mask: V, [place, low, high]: [V; 3]) {
        self.place = mask.select(place, self.place);
        self.stops = [mask.select(low, self.stops[0]), mask.select(high, self.stops[1])];
    }
}

/// Without `WIPES`, the rules must have no wipe-outs.
pub struct Lanes<'a, V: Vector, const WIPES: bool> {
    tables: &'a Tables<'a>,
    bit_by_column: V::Table,
    /// In 16-bit lanes. `last` is the highest total that has not won.
    last: V,
    consolation: V,
    second_seat: V,
    rows_in_a_layer: V,
    /// In bytes.
    deepest: V,
    round: usize,
}

impl<'a, V: Vector, const WIPES: bool> Lanes<'a, V, WIPES> {
    pub fn new(tables: &'a Tables) -> Self {
        let bit_by_column = std::array::from_fn(|column| 1 << (column % (ROW / 2)));
        let Game { rules, goal, .. } = tables.game;
        let [last, consolation, second_seat, rows_in_a_layer] =
            [goal - 1, rules.consolation(), tables.second_seat, tables.rows_in_a_layer]
                .map(|score| V::splat(score as u16));
        // About the rolls until a setback. An even round leaves no tiny one at the end of a draw.
        let setback: f64 = rules.setbacks(0).iter().map(|&(_, chance)| chance).sum();
        let round = 2 * (0.5 / setback).round().clamp(2.0, 4.0) as usize;
        Self {
            tables,
            bit_by_column: V::table(&bit_by_column),
            last,
            consolation,
            second_seat,
            rows_in_a_layer,
            deepest: V::splat(tables.layers as u8 - 1),
            round,
        }
    }

    /// The bit of each place in its byte of the window, and 0 past the window. Without a look-up,
    /// each of the place's three lowest bits rules out half of the eight.
    #[inline(always)]
    fn bit(&self, place: V) -> V {
        let mut bit = place.exceeds_i8(V::splat(-1i8));
        if !V::BY_LANES {
            let found = place.look_up_column(&self.bit_by_column);
            return if V::BY_SHUFFLES { found } else { found.and(bit) };
        }
        for (digit, if_set) in [(1u8, 0xaa_u8), (2, 0xcc), (4, 0xf0)] {
            bit = bit.and(place.and(V::splat(digit)).equals(V::zeroed()).xor(V::splat(if_set)));
        }
        bit
    }

    #[inline(always)]
    fn stops(&self, &Position { place, stops: [low, high], .. }: &Position<V>) -> V {
        let stops = place.exceeds_i8(V::splat(WINDOW + 7)).select(high, low);
        let stops = stops.and(place.exceeds_i8(V::splat(WINDOW - 1)));
        self.bit(place).and_not(stops).equals(V::zeroed())
    }

    /// Banks each turn that is over, and gives a mask of those. The round began at `first_place`.
    #[inline(always)]
    pub(super) fn end_round(&self, position: &mut Position<V>, first_place: V) -> V {
        let Position { place, has_stopped, is_wiped, .. } = *position;
        let is_wiped = if WIPES { is_wiped } else { V::zeroed() };
        let is_setback = place.equals(V::splat(SETBACK));
        let is_past = V::zeroed().exceeds_i8(place).and_not(is_setback);
        let ends = has_stopped.and_not(is_past);
        let gained = widened(place.wrapping_sub(first_place));
        let (is_setback, is_wiped) = (widened_mask(is_setback), widened_mask(is_wiped));
        for (half, ends) in widened_mask(ends).into_iter().enumerate() {
            let (own, opponent) = (position.own[half], position.opponent[half]);
            let turn = position.turn[half].saturating_add_i16(gained[half]);
            let banked = is_setback[half].select_i16(self.consolation, turn);
            let total = own.saturating_add_i16(banked).and_not(is_wiped[half]);
            position.own[half] = ends.select_i16(opponent, own);
            position.opponent[half] = ends.select_i16(total, opponent);
            position.turn[half] = turn.and_not(ends);
        }
        let goes_deeper = is_past.and(self.deepest.exceeds_i8(position.depth));
        position.is_second = position.is_second.xor(ends);
        position.depth = position.depth.wrapping_sub(goes_deeper).and_not(ends);
        position.needs_window = ends.or(goes_deeper);
        // The next window's place is added to how far the turn is past this one.
        position.place = place.xor(goes_deeper.and(V::splat(128u8))).and_not(ends);
        let is_off_the_table = is_past.and_not(goes_deeper);
        if is_off_the_table.bits() != 0 {
            self.look_further(position, is_off_the_table);
        }
        ends
    }

    /// Gives another window to each turn that `is_past` its own.
    #[inline(always)]
    fn look_further(&self, position: &mut Position<V>, is_past: V) {
        let Position { own, opponent, turn, is_second, .. } = *position;
        let (totals, mut found) = ([own, opponent, turn], [V::zeroed(); 3]);
        let is_second = is_second.bits();
        for lane in set_bits(is_past.bits()) {
            let [own, opponent, turn] = [0, 1, 2].map(|part| in_lane(&totals[part], lane));
            let player = self.tables.players[(is_second >> lane & 1) as usize];
            let Window { stops, place } = Window::new(player.stops_from(own, opponent, turn));
            for (vector, byte) in found.iter_mut().zip([place, stops, stops >> 8]) {
                vector.lanes_mut()[lane] = byte as u8;
            }
        }
        position.set_windows(is_past, found);
    }

    /// Gives a window to each turn that needs one. It is quicker to look up those of all lanes than
    /// to ask which.
    #[inline(always)]
    fn begin_round(&self, position: &mut Position<V>) {
        let mut rows = position.own;
        let (is_second, depth) = (widened_mask(position.is_second), widened(position.depth));
        for (half, rows) in rows.iter_mut().enumerate() {
            let above = depth[half].wrapping_mul_i16(self.rows_in_a_layer);
            *rows = rows
                .saturating_add_i16(is_second[half].and(self.second_seat))
                .saturating_add_i16(above);
        }
        let [stops, places] = self.tables.look_up(rows, position.opponent);
        let places = low_bytes(places).saturating_add(position.place);
        position.set_windows(position.needs_window, [places, low_bytes(stops), high_bytes(stops)]);
        (position.has_stopped, position.is_wiped) = (self.stops(position), V::zeroed());
    }
}

impl<V: Vector, const WIPES: bool> Scheme<V> for Lanes<'_, V, WIPES> {
    type State = Position<V>;

    #[inline(always)]
    fn start(&self) -> Position<V> {
        let (zero, all) = (V::zeroed(), V::splat(u8::MAX));
        let mut position = Position {
            own: [zero; 2],
            opponent: [zero; 2],
            turn: [zero; 2],
            place: zero,
            stops: [zero; 2],
            is_second: zero,
            depth: zero,
            needs_window: all,
            has_stopped: zero,
            is_wiped: zero,
        };
        self.begin_round(&mut position);
        position
    }

    /// Turns are counted when the round is over.
    #[inline(always)]
    fn advance(&self, position: &mut Position<V>, steps: V) -> V {
        let rolls = Rolls::new(steps.and_not(position.has_stopped));
        position.place = position.place.saturating_add(rolls.gain).or(rolls.is_setback);
        if WIPES {
            position.is_wiped = position.is_wiped.or(rolls.is_wipe);
        }
        position.has_stopped = self.stops(position);
        V::zeroed()
    }

    #[inline(always)]
    fn restart(&self, position: &mut Position<V>) -> V {
        let mut is_over = [V::zeroed(); 2];
        for (half, is_over) in is_over.iter_mut().enumerate() {
            *is_over = position.opponent[half].exceeds_i16(self.last);
            position.own[half] = position.own[half].and_not(*is_over);
            position.opponent[half] = position.opponent[half].and_not(*is_over);
        }
        let is_over = low_bytes(is_over);
        position.is_second = position.is_second.and_not(is_over);
        self.begin_round(position);
        is_over
    }

    #[inline(always)]
    fn round_length(&self, _: usize) -> usize {
        self.round
    }

    #[inline(always)]
    fn play_round(&self, position: &mut Position<V>, turns: &mut V, round: Round<V>) {
        let first_place = position.place;
        round.for_each(
            #[inline(always)]
            |steps| _ = self.advance(position, steps),
        );
        *turns = turns.wrapping_sub(self.end_round(position, first_place));
    }
}

impl<V: Vector> Seats for Position<V> {
    #[inline(always)]
    fn totals(&self, lane: usize) -> [Score; 2] {
        [in_lane(&self.opponent, lane), in_lane(&self.own, lane)]
    }
}
