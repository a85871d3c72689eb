//! One turn for all possible games at once: `x Q`, for a row `x` of probabilities by node.
//!
//! With `T` the chances of the top face taking a turn on from node to node, and `L` those of the
//! other faces ending it, the dice thrown from each node in one turn are `d = x (I - T)⁻¹`, and
//! `x Q = d L`, plus what overshoots and stays.

use std::ops::Range;

use super::chain::{Chain, Node};
use super::reachability::Reachability;
use super::runs::Runs;
use crate::board::Board;
use crate::die::Then;
use crate::error::Result;
use crate::memory;
use crate::watch::Watch;

/// The *amount* that stands for probability 1. It is large so that every probability that a float
/// can hold keeps all its digits, with room below for what is negligible.
pub const CERTAIN: f64 = f64::from_bits((1023 + 200) << 52);
/// Smaller amounts, probabilities below 1e-345, are dropped before they become slow subnormals.
const VANISHING: f64 = 1e-285;

pub fn flushed(amount: f64) -> f64 {
    if amount < VANISHING { 0.0 } else { amount }
}

/// Marked cold to keep it a branch, so that a long run of zeros is no chain of dependent steps.
#[cold]
fn vanished() -> f64 {
    0.0
}

/// Whether two amounts are the same to eleven digits, or differ by a probability below 1e-328,
/// which can change no float in a result.
pub fn agree(amount: f64, other: f64) -> bool {
    (amount - other).abs() <= 1e-11 * amount + 1e-268
}

/// An amount of probability on each node and on the goal.
pub struct StateVector {
    pub amounts: Vec<f64>,
    /// The nodes outside it hold nothing.
    occupied: Range<Node>,
}

impl StateVector {
    pub fn certainly_on(node: Node, chain: &Chain) -> Result<Self> {
        let mut amounts = memory::filled(0.0, chain.nodes() + 1)?;
        amounts[node] = CERTAIN;
        Ok(Self { amounts, occupied: node..chain.nodes().min(node + 1) })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let amounts = memory::collect(self.amounts.iter().copied())?;
        Ok(Self { amounts, occupied: self.occupied.clone() })
    }

    /// The amount on all nodes together.
    pub fn total(&self) -> f64 {
        // Short sums can run side by side, and round less than one long one.
        let stretches = self.amounts[self.occupied.clone()].chunks(16);
        stretches.map(|stretch| stretch.iter().sum::<f64>()).sum()
    }

    pub fn is_multiple_of(&self, other: &Self, factor: f64) -> bool {
        let (ours, theirs) = (&self.occupied, &other.occupied);
        let mut nodes = ours.start.min(theirs.start)..ours.end.max(theirs.end);
        nodes.all(|node| agree(self.amounts[node], factor * other.amounts[node]))
    }

    pub fn take(&mut self, node: Node) -> f64 {
        std::mem::take(&mut self.amounts[node])
    }

    /// Takes away what can no longer finish.
    pub fn take_trapped(&mut self, reachability: &Reachability) -> f64 {
        if reachability.always_finishes() {
            return 0.0;
        }
        let traps = self.occupied.clone().filter(|&node| !reachability.can_finish(node));
        traps.map(|node| self.take(node)).sum()
    }

    fn trim(&mut self) {
        let range = self.occupied.clone();
        self.amounts[range.clone()].iter_mut().for_each(|amount| *amount = flushed(*amount));
        let holds_some = |&node: &Node| self.amounts[node] > 0.0;
        let first = range.clone().find(holds_some).unwrap_or(0);
        self.occupied = first..range.rev().find(holds_some).map_or(0, |last| last + 1);
    }
}

/// So many places at a time fit in registers, where a face is added to all of them at once.
const STRETCH: usize = 16;

/// Multiplies state vectors by `Q`. Its arrays hold zeros between turns.
pub struct Stepper {
    /// `d` over the die's total weight, with a die's length of padding before, and a stretch more after.
    shares: Vec<f64>,
    /// Only where a top face can lead backwards: the shares that have just done so.
    turned_back: Option<(Runs, Vec<f64>)>,
    /// What lands here is left for the caller to take, and does not count as occupying the node.
    sink: Node,
}

impl Stepper {
    pub fn new(chain: &Chain) -> Result<Self> {
        let turns_back = |node| chain.after_top(node).is_some_and(|next| next <= node);
        let turned_back = match (0..chain.nodes()).any(turns_back) {
            true => Some((chain.runs()?, memory::filled(0.0, chain.nodes() + 1)?)),
            false => None,
        };
        let shares = memory::filled(0.0, chain.nodes() + 2 * chain.faces() + STRETCH)?;
        Ok(Self { shares, turned_back, sink: Node::MAX })
    }

    pub fn with_sink(self, sink: Node) -> Self {
        Self { sink, ..self }
    }

    /// Plays one turn, and gives the work that it took. The goal gains what finishes.
    pub fn advance(&mut self, chain: &Chain, state: &mut StateVector) -> usize {
        let (faces, mut throwers) = (chain.faces(), state.occupied.clone());
        let total_weight = chain.board.die.total_weight();
        let shares = &mut self.shares[faces..][throwers.clone()];
        for (share, amount) in shares.iter_mut().zip(&state.amounts[throwers.clone()]) {
            *share = amount / total_weight;
        }
        // A throw that overshoots leaves the piece where the throw began.
        let throws_again = chain.top().is_some_and(|top| top.then == Then::ThrowAgain);
        let may_stay = if throws_again { throwers.end } else { chain.first_to_overshoot() };
        let may_stay = may_stay.clamp(throwers.start, throwers.end);
        state.amounts[throwers.start..may_stay].fill(0.0);
        for node in may_stay..throwers.end {
            state.amounts[node] *= chain.fit(node).overshoots;
        }

        if let Some(top) = chain.top() {
            let finishing = self.follow_runs(chain, top.weight / total_weight, &mut throwers);
            state.amounts[chain.goal()] += finishing * top.weight;
        }
        if throws_again {
            self.throw_until_a_last_face(chain, &throwers, state);
        }
        self.land(chain, &throwers, state);
        state.trim();
        Self::work(chain, throwers.len())
    }

    /// That of a turn in which games cover so many nodes.
    pub fn work(chain: &Chain, nodes: usize) -> usize {
        (nodes + chain.faces()) * (chain.last_faces().len() + 6)
    }

    /// Adds the dice that follow top faces to the shares, and widens `throwers` to cover them.
    /// Gives the shares whose top face ends the game.
    fn follow_runs(&mut self, chain: &Chain, chance: f64, throwers: &mut Range<Node>) -> f64 {
        let shares = &mut self.shares[chain.faces()..][..chain.nodes()];
        let (mut finishing, mut has_turned_back) = (0.0, false);
        let mut node = throwers.start;
        if chain.board.die.explodes() {
            // The same as the next loop, for the nodes from which the top face leads straight on.
            let (faces, mut end) = (chain.faces(), throwers.end);
            while node < end && node + faces < shares.len() {
                if shares[node] >= VANISHING {
                    shares[node + faces] += shares[node] * chance;
                    end = end.max(node + faces + 1);
                }
                node += 1;
            }
            throwers.end = end;
        }
        while node < throwers.end {
            let share = shares[node];
            match chain.after_top(node).filter(|_| share >= VANISHING) {
                None => {}
                Some(next) if next == chain.goal() => finishing += share,
                Some(next) if next > node => {
                    shares[next] += share * chance;
                    throwers.end = throwers.end.max(next + 1);
                }
                Some(next) => {
                    let (_, turned) = self.turned_back.as_mut().expect("new has looked for these");
                    turned[next] += share * chance;
                    has_turned_back = true;
                }
            }
            node += 1;
        }

        let Some((runs, turned)) = self.turned_back.as_mut().filter(|_| has_turned_back) else {
            return finishing;
        };
        let onward = |share: f64| if share < VANISHING { vanished() } else { share * chance };
        let mut throw = |node: Node, share: f64| {
            if share > 0.0 {
                shares[node] += share;
                *throwers = throwers.start.min(node)..throwers.end.max(node + 1);
            }
            onward(share)
        };
        for node in runs.outside_circles() {
            let share = std::mem::take(&mut turned[node]);
            match (chain.after_top(node), throw(node, share)) {
                (Some(next), _) if next == chain.goal() => finishing += share,
                (Some(next), share) => turned[next] += share,
                (None, _) => {}
            }
        }
        let log_of_chance = (-chain.chance_of_a_last_face()).ln_1p();
        for circle in runs.circles() {
            // What comes round to its first node does so again and again: a geometric series.
            let nodes = circle.iter().map(|&node| node as Node);
            let mut arrivals = nodes.clone().map(|node| turned[node]).skip_while(|&it| it == 0.0);
            let Some(first) = arrivals.next() else { continue };
            let once = chance * arrivals.fold(first, |sum, arriving| onward(sum) + arriving);
            let always = once / -(circle.len() as f64 * log_of_chance).exp_m1();
            nodes.fold(always, |sum, node| throw(node, sum + std::mem::take(&mut turned[node])));
        }
        finishing
    }

    /// Where a top face overshoots and stays, the die is thrown until it shows another face.
    fn throw_until_a_last_face(
        &mut self,
        chain: &Chain,
        throwers: &Range<Node>,
        state: &mut StateVector,
    ) {
        let (total_weight, last) = (chain.board.die.total_weight(), chain.chance_of_a_last_face());
        for node in throwers.clone().rev().take_while(|&node| chain.after_top(node).is_none()) {
            let share = &mut self.shares[chain.faces() + node];
            state.amounts[node] = *share * total_weight * chain.fit(node).overshoots;
            *share /= last;
        }
    }

    fn land(&mut self, chain: &Chain, throwers: &Range<Node>, state: &mut StateVector) {
        let (faces, sink) = (chain.faces(), self.sink);
        let places = throwers.start + 1..chain.landings().len().min(throwers.end + faces);
        let landings = &chain.landings()[places.clone()];
        let Range { mut start, mut end } = *throwers;
        for (first, landings) in places.step_by(STRETCH).zip(landings.chunks(STRETCH)) {
            let mut arriving = [0.0; STRETCH];
            for &(face, weight) in chain.last_faces() {
                let shares = &self.shares[faces + first - face..][..STRETCH];
                arriving.iter_mut().zip(shares).for_each(|(sum, share)| *sum += weight * share);
            }
            let jumps =
                landings.iter().zip(first as u32..).fold(0, |any, (to, at)| any | (to ^ at));
            if jumps == 0 && landings.len() == STRETCH {
                let amounts = &mut state.amounts[first..first + STRETCH];
                amounts.iter_mut().zip(arriving).for_each(|(sum, amount)| *sum += amount);
                end = end.max(first + STRETCH);
                continue;
            }
            for (&to, amount) in landings.iter().zip(arriving) {
                let to = to as Node;
                state.amounts[to] += amount;
                (start, end) =
                    (start.min(if to == sink { Node::MAX } else { to }), end.max(to + 1));
            }
        }
        state.occupied = start..end.min(chain.nodes());
        self.shares[faces..][throwers.clone()].fill(0.0);
    }
}

/// Fills a zeroed square matrix with the chance of going from each square to each in one turn. A
/// piece on the last square, or below the start, stays there.
pub fn transition_matrix(board: &Board, matrix: &mut [f64], watch: &mut Watch) -> Result<()> {
    let (chain, side) = (Chain::new(board)?, board.length as usize + 1);
    let mut stepper = Stepper::new(&chain)?;
    for square in [0].into_iter().filter(|_| board.start == 1).chain([side - 1]) {
        matrix[square * side + square] = 1.0;
    }
    for (from, node) in chain.squares().take(board.span()) {
        let mut state = StateVector::certainly_on(node, &chain)?;
        watch.spend(stepper.advance(&chain, &mut state) + 4 * side)?;
        // Zeros are not written, so the pages that hold only zeros take no memory.
        for (to, node) in chain.squares().filter(|&(_, node)| state.amounts[node] > 0.0) {
            matrix[from as usize * side + to as usize] = state.amounts[node] / CERTAIN;
        }
    }
    Ok(())
}
