//! What an elimination leaves behind: enough to solve any further system in three sweeps.
//!
//! Let `W` hold the weights of the edges, and the diagonal `D` each node's sum of them. The chain's
//! `I - Q` is then `D - W`, scaled by rows, and the two systems are
//!
//! ```text
//! solve:              (D - W) x = c      c(i) = Σ weight × cost, over the edges of node i
//! solve_transposed:   y (D - W) = p      p(i) = the pieces that set out from node i
//! ```
//!
//! Only the pivots and the spikes' rows and columns are stored. The rest follows from the edges.

use super::chain::{Chain, Edge, Node};
use crate::error::Result;
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

/// A spike at the moment it was eliminated.
pub struct Spike {
    pub node: Node,
    /// The later nodes whose rows led here, with the chances.
    pub entered_from: Box<[(Node, WideFloat)]>,
    /// The earlier spikes that its own row leads to, with the chances.
    pub falls_to: Box<[(Node, WideFloat)]>,
}

#[derive(Default)]
pub struct Factors {
    /// For each node, the weight of its edges that never comes back from later nodes.
    pivots: Vec<WideFloat>,
    /// From the last to the first.
    spikes: Vec<Spike>,
    is_spike: Vec<bool>,
}

impl Factors {
    pub(super) fn reset(&mut self, nodes: usize, spikes: usize) -> Result<()> {
        *self = Self {
            pivots: memory::filled(WideFloat::ZERO, nodes)?,
            spikes: memory::with_capacity(spikes)?,
            is_spike: memory::filled(false, nodes)?,
        };
        Ok(())
    }

    pub(super) fn record(&mut self, node: Node, pivot: WideFloat, spike: Option<Spike>) {
        (self.pivots[node], self.is_spike[node]) = (pivot, spike.is_some());
        self.spikes.extend(spike);
    }

    /// For each node, the expected sum of `cost` over the edges taken from there to the end.
    pub fn solve(
        &self,
        chain: &Chain,
        cost: impl Fn(Node, Edge) -> WideFloat,
        watch: &mut Watch,
    ) -> Result<Vec<WideFloat>> {
        let over_edges = |node: Node, totals: &[WideFloat], counts: fn(&Node, &Node) -> bool| {
            let onward = |to| if counts(&to, &node) { totals[to] } else { WideFloat::ZERO };
            let term =
                |edge: Edge| WideFloat::from(edge.weight) * (cost(node, edge) + onward(edge.to));
            chain.edges(node).map(term).sum::<WideFloat>() / self.pivots[node]
        };
        // First the cost until the piece falls back, as in the elimination.
        let mut totals = memory::filled(WideFloat::ZERO, chain.nodes() + 1)?;
        let mut until_falling = memory::with_capacity(self.spikes.len())?;
        for node in (0..chain.nodes()).rev() {
            let own = over_edges(node, &totals, Node::gt);
            totals[node] = own;
            if self.is_spike[node] {
                let spike = &self.spikes[until_falling.len()];
                spike.entered_from.iter().for_each(|&(from, chance)| totals[from] += chance * own);
                until_falling.push(own);
            }
            self.spend(chain, watch)?;
        }
        // Then the spikes from the first, and last the other nodes, whose edges now lead to answers.
        for (spike, own) in self.spikes.iter().zip(until_falling).rev() {
            totals[spike.node] = own + weighted_sum(&spike.falls_to, &totals);
            watch.spend(4 * spike.falls_to.len())?;
        }
        for node in (0..chain.nodes()).rev().filter(|&node| !self.is_spike[node]) {
            totals[node] = over_edges(node, &totals, Node::ne);
            self.spend(chain, watch)?;
        }
        Ok(totals)
    }

    /// For pieces that set out from the nodes in the given amounts: how often each node's edges are
    /// taken, for each unit of their weight. These are the sweeps of [`Self::solve`] in reverse.
    pub fn solve_transposed(
        &self,
        chain: &Chain,
        setting_out: &[WideFloat],
        watch: &mut Watch,
    ) -> Result<Vec<WideFloat>> {
        let mut taken = memory::filled(WideFloat::ZERO, chain.nodes())?;
        let mut pass_on =
            |node: Node, arriving: &mut [WideFloat], counts: fn(&Node, &Node) -> bool| {
                let times = arriving[node] / self.pivots[node];
                taken[node] += times;
                for edge in chain.edges(node).filter(|edge| counts(&edge.to, &node)) {
                    arriving[edge.to] += times * WideFloat::from(edge.weight);
                }
            };
        let mut arriving = memory::collect(setting_out.iter().copied())?;
        for node in (0..chain.nodes()).filter(|&node| !self.is_spike[node]) {
            pass_on(node, &mut arriving, Node::ne);
            self.spend(chain, watch)?;
        }
        for spike in &self.spikes {
            let here = arriving[spike.node];
            spike.falls_to.iter().for_each(|&(to, chance)| arriving[to] += chance * here);
            watch.spend(4 * spike.falls_to.len())?;
        }
        let mut onward = memory::filled(WideFloat::ZERO, chain.nodes() + 1)?;
        let mut spikes = self.spikes.iter().rev().peekable();
        for node in 0..chain.nodes() {
            if let Some(spike) = spikes.next_if(|spike| spike.node == node) {
                let returning = weighted_sum(&spike.entered_from, &onward);
                onward[node] += arriving[node] + returning;
            }
            pass_on(node, &mut onward, Node::gt);
            self.spend(chain, watch)?;
        }
        Ok(taken)
    }

    fn spend(&self, chain: &Chain, watch: &mut Watch) -> Result<()> {
        watch.spend(8 * chain.faces() + self.spikes.len().min(1 << 10))
    }
}

fn weighted_sum(chances: &[(Node, WideFloat)], values: &[WideFloat]) -> WideFloat {
    chances.iter().map(|&(node, chance)| chance * values[node]).sum()
}
