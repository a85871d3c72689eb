//! One turn for all possible games at once: where the probability on each square goes.

use std::ops::Range;

use super::chain::{Chain, Node};
use crate::board::Board;
use crate::error::Result;
use crate::watch::Watch;

/// The amount that stands for probability 1. It is large so that every probability that a float
/// can hold keeps all its digits, with room below for what is negligible.
pub const CERTAIN: f64 = f64::from_bits((1023 + 200) << 52);
/// Smaller amounts, probabilities below 1e-345, are dropped before they become slow subnormals.
const VANISHING: f64 = 1e-285;

/// An amount of probability on each node and on the goal.
#[derive(Clone)]
pub struct Spread {
    pub amounts: Vec<f64>,
    /// The nodes outside it hold nothing.
    pub occupied: Range<Node>,
    /// Scratch, zero between turns: the amount that throws each face, from each node. It has one
    /// die's length of padding at both ends.
    per_face: Vec<f64>,
}

impl Spread {
    pub fn new(chain: &Chain, node: Node) -> Self {
        let mut amounts = vec![0.0; chain.nodes() + 1];
        amounts[node] = CERTAIN;
        let per_face = vec![0.0; chain.nodes() + 2 * chain.faces()];
        Self { amounts, occupied: node..chain.nodes().min(node + 1), per_face }
    }

    /// Plays one turn, and gives the work that it took. The goal gains what finishes.
    pub fn advance(&mut self, chain: &Chain) -> usize {
        let (faces, mut throwers) = (chain.faces(), self.occupied.clone());
        let shares = &mut self.per_face[faces..][throwers.clone()];
        for (share, amount) in shares.iter_mut().zip(&self.amounts[throwers.clone()]) {
            *share = amount / faces as f64;
        }
        let near_the_end = chain.first_to_overshoot().clamp(throwers.start, throwers.end);
        self.amounts[throwers.start..near_the_end].fill(0.0);
        for node in near_the_end..throwers.end {
            self.amounts[node] *= chain.odds(node).overshoots;
        }

        let mut work = 0;
        while !throwers.is_empty() {
            let mut turning = vec![];
            if chain.board.die.explodes() {
                throwers.end = self.carry_straight_on(chain, &throwers);
                turning = self.carry_past_the_end(chain);
            }
            self.land(chain, &throwers);
            work += (throwers.len() + faces) * (faces + 6);
            // Only on a ring does a throw come round again.
            throwers = 0..turning.iter().map(|&(node, _)| node + 1).max().unwrap_or(0);
            turning.iter().for_each(|&(node, share)| self.per_face[faces + node] += share);
        }

        for amount in &mut self.amounts[self.occupied.clone()] {
            *amount = if *amount < VANISHING { 0.0 } else { *amount };
        }
        let (range, holds_some) = (self.occupied.clone(), |&node: &Node| self.amounts[node] > 0.0);
        let first = range.clone().find(holds_some).unwrap_or(0);
        self.occupied = first..range.rev().find(holds_some).map_or(0, |last| last + 1);
        work
    }

    /// Follows top faces for as far as they carry anything, and gives the end of that stretch.
    fn carry_straight_on(&mut self, chain: &Chain, throwers: &Range<Node>) -> Node {
        let faces = chain.faces();
        let (chance, mut end) = ((faces as f64).recip(), throwers.end);
        let shares = &mut self.per_face[faces..faces + chain.nodes()];
        let mut node = throwers.start;
        while node < end && node + faces < shares.len() {
            if shares[node] >= VANISHING {
                shares[node + faces] += shares[node] * chance;
                end = end.max(node + faces + 1);
            }
            node += 1;
        }
        end
    }

    /// Takes the top faces of the last few nodes to the goal, or gives the shares that they add to
    /// the first few nodes of a ring.
    fn carry_past_the_end(&mut self, chain: &Chain) -> Vec<(Node, f64)> {
        let (faces, mut turning) = (chain.faces(), vec![]);
        for node in chain.nodes().saturating_sub(faces)..chain.nodes() {
            let share = self.per_face[faces + node];
            match chain.carry_from(node).filter(|_| share >= VANISHING) {
                Some(to) if to == chain.goal() => self.amounts[to] += share,
                Some(to) => turning.push((to, share / faces as f64)),
                None => {}
            }
        }
        turning
    }

    fn land(&mut self, chain: &Chain, throwers: &Range<Node>) {
        // Short enough for the cache, and summed a face at a time so that it is vectorised.
        const STRETCH: usize = 64;
        let (faces, stopping) = (chain.faces(), chain.stopping_faces());
        let places = throwers.start + 1..chain.landings().len().min(throwers.end + stopping);
        let landings = &chain.landings()[places.clone()];
        for (first, landings) in places.step_by(STRETCH).zip(landings.chunks(STRETCH)) {
            let mut arriving = [0.0; STRETCH];
            for face in 1..=stopping {
                let shares = &self.per_face[faces + first - face..][..landings.len()];
                arriving.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
            }
            let Range { mut start, mut end } = self.occupied;
            for (&to, amount) in landings.iter().zip(arriving) {
                self.amounts[to as Node] += amount;
                (start, end) = (start.min(to as Node), end.max(to as Node + 1));
            }
            self.occupied = start..end.min(chain.nodes());
        }
        self.per_face[faces..][throwers.clone()].fill(0.0);
    }
}

/// Fills a zeroed square matrix with the chance of going from each square to each in one turn. A
/// piece on the last square, or below the start, stays there.
pub fn transition_matrix(board: &Board, matrix: &mut [f64], watch: &mut Watch) -> Result<()> {
    let (chain, side) = (Chain::new(board), board.length as usize + 1);
    if board.start == 1 {
        matrix[0] = 1.0;
    }
    for (from, node) in chain.squares() {
        let mut spread = Spread::new(&chain, node);
        watch.spend(spread.advance(&chain) + 4 * side)?;
        // Zeros are not written, so the pages that hold only zeros take no memory.
        for (to, node) in chain.squares().filter(|&(_, node)| spread.amounts[node] > 0.0) {
            matrix[from as usize * side + to as usize] = spread.amounts[node] / CERTAIN;
        }
    }
    Ok(())
}
