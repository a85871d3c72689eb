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
    /// Scratch, zero between turns: the amount that throws each face from each node.
    per_face: Vec<f64>,
    /// Scratch, zero between turns: the amounts to throw from each node.
    throwing: Vec<f64>,
}

impl Spread {
    pub fn new(chain: &Chain, node: Node) -> Self {
        let mut amounts = vec![0.0; chain.nodes() + 1];
        let (per_face, throwing) = (vec![0.0; chain.nodes() + 2 * chain.faces()], amounts.clone());
        amounts[node] = CERTAIN;
        Self { amounts, occupied: node..chain.nodes().min(node + 1), per_face, throwing }
    }

    /// Plays one turn, and gives the work that it took. The goal gains what finishes.
    pub fn advance(&mut self, chain: &Chain) -> usize {
        let mut throwers = self.occupied.clone();
        for node in throwers.clone() {
            self.throwing[node] = self.amounts[node];
            self.amounts[node] *= chain.odds(node).overshoots;
        }
        let mut work = 0;
        // Only on a ring does a throw come round again.
        while !throwers.is_empty() {
            let (thrown, again) = self.throw(chain, throwers);
            work += (thrown.len() + chain.faces()) * (chain.faces() + 6);
            self.land(chain, thrown);
            throwers = again;
        }
        for amount in &mut self.amounts[self.occupied.clone()] {
            *amount = if *amount < VANISHING { 0.0 } else { *amount };
        }
        let (range, holds_some) = (self.occupied.clone(), |&node: &Node| self.amounts[node] > 0.0);
        let first = range.clone().find(holds_some).unwrap_or(0);
        self.occupied = first..range.rev().find(holds_some).map_or(0, |last| last + 1);
        work
    }

    /// Shares `throwing` among the faces, following top faces as far as they carry anything. Gives
    /// the nodes that threw, and those that must throw again.
    fn throw(&mut self, chain: &Chain, throwers: Range<Node>) -> (Range<Node>, Range<Node>) {
        let faces = chain.faces();
        let (mut node, mut end, mut again) = (throwers.start, throwers.end, 0);
        while node < end {
            let share = std::mem::take(&mut self.throwing[node]) / faces as f64;
            self.per_face[faces + node] = share;
            match chain.carry_from(node).filter(|_| share >= VANISHING) {
                None => {}
                Some(to) if to == chain.goal() => self.amounts[to] += share,
                Some(to) => {
                    self.throwing[to] += share;
                    let bound = if to > node { &mut end } else { &mut again };
                    *bound = (*bound).max(to + 1);
                }
            }
            node += 1;
        }
        (throwers.start..end, 0..again)
    }

    fn land(&mut self, chain: &Chain, thrown: Range<Node>) {
        let (faces, stopping) = (chain.faces(), chain.stopping_faces());
        let places = thrown.start + 1..chain.landings().len().min(thrown.end + stopping);
        let windows = self.per_face[faces + places.start - stopping..].windows(stopping);
        let Range { mut start, mut end } = self.occupied;
        for (&to, shares) in chain.landings()[places].iter().zip(windows) {
            let to = to as Node;
            self.amounts[to] += shares.iter().sum::<f64>();
            if to != chain.goal() {
                (start, end) = (start.min(to), end.max(to + 1));
            }
        }
        self.occupied = start..end;
        self.per_face[faces + thrown.start..faces + thrown.end].fill(0.0);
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
