//! Gaussian elimination without subtraction, after Grassmann, Taksar and Heyman.
//!
//! With `w` the weights of node `i`'s edges, the turns `m` that follow it satisfy
//!
//! ```text
//! m(i) Σ w = Σ w (turns(edge) + m(edge.to))
//! ```
//!
//! Nodes are eliminated from the last to the first. Each gets a *row*: the turns that pass until a
//! piece there finishes or falls back to an earlier node, and the chance of each such way out. Most
//! edges lead forward, so the matrix is triangular but for a few columns, its *spikes*: the nodes
//! that can be fallen back to. When a spike's turn comes, the chance of returning to it is dropped
//! and the others are divided by their sum, the *pivot*, where the textbook divides by one minus the
//! dropped one. Its row then replaces it in all other rows.
//!
//! As in a frontal solver, a row is kept only while some earlier node still needs it. So a homework
//! board, whose one spike is the start, takes seven rows of three numbers.

use std::ops::{Add, Div, Mul};

use super::chain::{Chain, Node};
use super::factors::{Factors, Spike};
use crate::board::limits::{MAX_SOLVE_BYTES, MAX_SOLVE_WORK};
use crate::error::{Error, Result};
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// The first columns of a row. Each spike still to come has one of the others.
const TURNS: usize = 0;
const FINISHES: usize = 1;
const FIRST_SPIKE: usize = 2;

const NONE: u32 = u32::MAX;

/// The shape of an elimination, which gives its cost before it starts.
pub struct Plan<'a> {
    pub chain: &'a Chain,
    /// For each node, the earliest node with an edge forward to it.
    last_user: Vec<u32>,
    rows: usize,
    columns: usize,
    spikes: usize,
}

impl<'a> Plan<'a> {
    pub fn new(chain: &'a Chain, watch: &mut Watch) -> Result<Self> {
        let mut last_user = memory::filled(NONE, chain.nodes() + 1)?;
        let (mut kept, mut most_kept) = (0, 0);
        for node in 0..chain.nodes() {
            kept -= usize::from(last_user[node] != NONE);
            chain.for_each_edge(
                node,
                #[inline(always)]
                |edge| {
                    if edge.to > node && last_user[edge.to] == NONE {
                        last_user[edge.to] = node as u32;
                        kept += 1;
                    }
                },
            );
            most_kept = most_kept.max(kept);
            watch.spend(chain.faces())?;
        }
        let mut is_spike = memory::filled(false, chain.nodes() + 1)?;
        let (mut spikes, mut open, mut most_open) = (0, 0, 0);
        for node in (0..chain.nodes()).rev() {
            chain.for_each_edge(
                node,
                #[inline(always)]
                |edge| {
                    if edge.to < node && !is_spike[edge.to] {
                        is_spike[edge.to] = true;
                        (spikes, open) = (spikes + 1, open + 1);
                    }
                },
            );
            most_open = most_open.max(open);
            open -= usize::from(is_spike[node]);
            watch.spend(chain.faces())?;
        }
        // One row is being built, and the start's is kept to the end.
        Ok(Self { chain, last_user, rows: most_kept + 2, columns: FIRST_SPIKE + most_open, spikes })
    }

    /// An upper bound on the multiplications.
    pub fn work(&self) -> f64 {
        let edges = self.chain.nodes() as f64 * self.chain.faces() as f64;
        (edges + self.spikes as f64 * self.rows as f64) * self.columns as f64
    }

    fn bytes(&self) -> f64 {
        let (rows, columns, spikes) = (self.rows as f64, self.columns as f64, self.spikes as f64);
        rows * columns * size_of::<WideFloat>() as f64
            + spikes * (rows + columns) * size_of::<(Node, WideFloat)>() as f64
    }

    /// The mean turns of a game. It is infinite exactly if a game may never end.
    pub fn mean(&self, watch: &mut Watch) -> Result<WideFloat> {
        self.run(None, watch)
    }

    pub fn factors(&self, watch: &mut Watch) -> Result<Factors> {
        let mut factors = Factors::default();
        self.run(Some(&mut factors), watch)?;
        Ok(factors)
    }

    fn run(&self, mut factors: Option<&mut Factors>, watch: &mut Watch) -> Result<WideFloat> {
        let (work, bytes) = (self.work(), self.bytes());
        let (max_work, max_bytes) = (MAX_SOLVE_WORK, MAX_SOLVE_BYTES);
        if work > max_work || bytes > max_bytes {
            return Err(Error::TooTangled { work, bytes, max_work, max_bytes });
        }
        memory::check(bytes)?;
        if let Some(mean) = Front::<f64>::new(self)?.run(factors.as_deref_mut(), watch)? {
            return Ok(mean);
        }
        let mean = Front::<WideFloat>::new(self)?.run(factors, watch)?;
        Ok(mean.expect("wide numbers hold any mean"))
    }
}

/// Plain floats are several times as fast as [`WideFloat`], and serve unless games are very long.
trait Number:
    Copy
    + PartialEq
    + From<f64>
    + Into<WideFloat>
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// Whether chances that underflow are negligible beside this many dice.
    fn holds(dice: Self) -> bool;
    fn flushed(self) -> Self;
}

impl Number for f64 {
    fn holds(dice: f64) -> bool {
        dice < 1e250
    }

    /// Subnormal floats are slow on some CPUs.
    fn flushed(self) -> f64 {
        if self < 1e-300 { 0.0 } else { self }
    }
}

impl Number for WideFloat {
    fn holds(_: WideFloat) -> bool {
        true
    }

    fn flushed(self) -> WideFloat {
        self
    }
}

/// Lends a few indices to many nodes in turn.
struct Pool {
    index_of: Vec<u32>,
    owners: Vec<Option<Node>>,
    free: Vec<usize>,
}

impl Pool {
    fn new(nodes: usize, indices: std::ops::Range<usize>) -> Result<Self> {
        let owners = memory::filled(None, indices.end)?;
        Ok(Self {
            index_of: memory::filled(NONE, nodes + 1)?,
            owners,
            free: memory::collect(indices)?,
        })
    }

    #[inline]
    fn get_or_take(&mut self, node: Node) -> usize {
        if self.index_of[node] == NONE {
            let index = self.free.pop().expect("the plan counted the indices needed");
            (self.index_of[node], self.owners[index]) = (index as u32, Some(node));
        }
        self.index_of[node] as usize
    }

    #[inline]
    fn release(&mut self, node: Node) -> Option<usize> {
        let index = std::mem::replace(&mut self.index_of[node], NONE);
        (index != NONE).then(|| {
            self.owners[index as usize] = None;
            self.free.push(index as usize);
            index as usize
        })
    }

    fn taken(&self) -> impl Iterator<Item = (usize, Node)> {
        self.owners.iter().enumerate().filter_map(|(index, owner)| Some((index, (*owner)?)))
    }
}

/// The rows that are still needed.
struct Front<'a, N> {
    plan: &'a Plan<'a>,
    cells: Vec<N>,
    rows: Pool,
    columns: Pool,
}

impl<'a, N: Number> Front<'a, N> {
    fn new(plan: &'a Plan) -> Result<Self> {
        Ok(Self {
            plan,
            cells: memory::filled(N::from(0.0), plan.rows * plan.columns)?,
            rows: Pool::new(plan.chain.nodes(), 0..plan.rows)?,
            columns: Pool::new(plan.chain.nodes(), FIRST_SPIKE..plan.columns)?,
        })
    }

    /// The mean turns of a game, or `None` if `N` cannot be trusted with it.
    fn run(
        mut self,
        mut factors: Option<&mut Factors>,
        watch: &mut Watch,
    ) -> Result<Option<WideFloat>> {
        let (chain, zero) = (self.plan.chain, N::from(0.0));
        if let Some(factors) = &mut factors {
            factors.reset(chain.nodes(), self.plan.spikes)?;
        }
        let mut row = memory::filled(zero, self.plan.columns)?;
        let dice_per_turn = N::from(chain.chance_of_a_last_face().recip());
        for node in (0..chain.nodes()).rev() {
            self.add_up_edges(node, &mut row);
            let own_column = self.columns.release(node);
            if let Some(column) = own_column {
                row[column] = zero;
            }
            let pivot = row[FINISHES..].iter().fold(zero, |sum, &chance| sum + chance);
            row.iter_mut().for_each(|cell| *cell = (*cell / pivot).flushed());
            if !N::holds(row[TURNS] * dice_per_turn) {
                return Ok(None);
            }
            if pivot == zero {
                // No way out: this ends the game too, after infinitely many turns.
                row[FINISHES] = N::from(1.0);
            }
            let spike = own_column.map(|column| self.substitute(node, column, &row, watch));
            let spike = spike.transpose()?;
            if let Some(factors) = &mut factors {
                factors.record(node, pivot.into(), spike);
            }
            if self.plan.last_user[node] != NONE || node == chain.start() {
                let index = self.rows.get_or_take(node);
                self.cells[index * row.len()..][..row.len()].copy_from_slice(&row);
            }
            watch.spend(chain.faces() * (row.len() + 4))?;
        }
        let start = self.rows.get_or_take(chain.start());
        Ok(Some(WideFloat::from(chain.wait(chain.start())) + self.cells[start * row.len()].into()))
    }

    #[inline]
    fn add_up_edges(&mut self, node: Node, row: &mut [N]) {
        let chain = self.plan.chain;
        row.fill(N::from(0.0));
        let mut turns = 0.0;
        chain.for_each_edge(
            node,
            #[inline(always)]
            |edge| {
                let weight = N::from(edge.weight);
                turns += edge.weight * chain.turns(edge);
                if edge.to == chain.goal() {
                    row[FINISHES] = row[FINISHES] + weight;
                } else if edge.to > node {
                    let index = self.rows.index_of[edge.to] as usize;
                    add_multiple(row, weight, &self.cells[index * row.len()..]);
                } else if edge.to < node {
                    let column = self.columns.get_or_take(edge.to);
                    row[column] = row[column] + weight;
                }
            },
        );
        row[TURNS] = row[TURNS] + N::from(turns);
        chain.for_each_edge(
            node,
            #[inline(always)]
            |edge| {
                if self.plan.last_user[edge.to] == node as u32 && edge.to != chain.start() {
                    self.rows.release(edge.to);
                }
            },
        );
    }

    /// Puts a spike's row in place of its column.
    fn substitute(
        &mut self,
        node: Node,
        column: usize,
        row: &[N],
        watch: &mut Watch,
    ) -> Result<Spike> {
        let zero = N::from(0.0);
        let mut entered_from = vec![];
        for (index, owner) in self.rows.taken() {
            let other = &mut self.cells[index * row.len()..][..row.len()];
            let chance = std::mem::replace(&mut other[column], zero);
            if chance != zero {
                add_multiple(other, chance, row);
                memory::push(&mut entered_from, (owner, chance.into()))?;
            }
            watch.spend(row.len())?;
        }
        let falls = self.columns.taken().filter(|&(column, _)| row[column] != zero);
        let falls_to =
            memory::collect(falls.map(|(column, spike)| (spike, row[column].into())))?.into();
        Ok(Spike { node, entered_from: entered_from.into(), falls_to })
    }
}

#[inline]
fn add_multiple<N: Number>(sum: &mut [N], factor: N, row: &[N]) {
    for (sum, &cell) in sum.iter_mut().zip(row) {
        *sum = *sum + factor * cell;
    }
}
