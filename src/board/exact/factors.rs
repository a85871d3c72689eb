//! What an elimination leaves behind: enough to answer any further question in a few sweeps.
//!
//! Only the hubs' rows are stored. Every other node follows from its edges.

use super::chain::{Chain, Edge, Node};
use crate::error::Result;
use crate::watch::Watch;
use crate::wide::Wide;

/// A hub at the moment it was eliminated.
pub struct Hub {
    pub node: Node,
    /// The later nodes whose rows led here, with the chances.
    pub entered_from: Box<[(Node, Wide)]>,
    /// The earlier hubs that its own row leads to, with the chances.
    pub falls_to: Box<[(Node, Wide)]>,
}

#[derive(Default)]
pub struct Factors {
    /// For each node, the weight of its edges that never comes back from later nodes.
    pivots: Vec<Wide>,
    /// From the last to the first.
    hubs: Vec<Hub>,
    is_hub: Vec<bool>,
}

impl Factors {
    pub(super) fn reset(&mut self, nodes: usize) {
        *self = Self { pivots: vec![Wide::ZERO; nodes], hubs: vec![], is_hub: vec![false; nodes] };
    }

    pub(super) fn record(&mut self, node: Node, pivot: Wide, hub: Option<Hub>) {
        (self.pivots[node], self.is_hub[node]) = (pivot, hub.is_some());
        self.hubs.extend(hub);
    }

    /// For each node, the expected sum of `cost` over the edges taken from there to the end.
    pub fn totals(
        &self,
        chain: &Chain,
        cost: impl Fn(Node, Edge) -> Wide,
        watch: &mut Watch,
    ) -> Result<Vec<Wide>> {
        let over_edges = |node: Node, totals: &[Wide], counts: fn(&Node, &Node) -> bool| {
            let onward = |to| if counts(&to, &node) { totals[to] } else { Wide::ZERO };
            let term = |edge: Edge| Wide::from(edge.weight) * (cost(node, edge) + onward(edge.to));
            chain.edges(node).map(term).sum::<Wide>() / self.pivots[node]
        };
        // First the cost until the piece falls back, as in the elimination.
        let mut totals = vec![Wide::ZERO; chain.nodes() + 1];
        let mut until_falling = Vec::with_capacity(self.hubs.len());
        for node in (0..chain.nodes()).rev() {
            let own = over_edges(node, &totals, Node::gt);
            totals[node] = own;
            if self.is_hub[node] {
                let hub = &self.hubs[until_falling.len()];
                hub.entered_from.iter().for_each(|&(from, chance)| totals[from] += chance * own);
                until_falling.push(own);
            }
            self.spend(chain, watch)?;
        }
        for (hub, own) in self.hubs.iter().zip(until_falling).rev() {
            totals[hub.node] = own + weighted_sum(&hub.falls_to, &totals);
            watch.spend(4 * hub.falls_to.len())?;
        }
        for node in (0..chain.nodes()).rev().filter(|&node| !self.is_hub[node]) {
            totals[node] = over_edges(node, &totals, Node::ne);
            self.spend(chain, watch)?;
        }
        Ok(totals)
    }

    /// For pieces that set out from the nodes in the given amounts: how often each node's edges are
    /// taken, for each unit of their weight. These are the sweeps of [`Self::totals`] in reverse.
    pub fn flows(
        &self,
        chain: &Chain,
        setting_out: &[f64],
        watch: &mut Watch,
    ) -> Result<Vec<Wide>> {
        let mut flows = vec![Wide::ZERO; chain.nodes()];
        let mut pass_on = |node: Node, arriving: &mut [Wide], counts: fn(&Node, &Node) -> bool| {
            let flow = arriving[node] / self.pivots[node];
            flows[node] += flow;
            for edge in chain.edges(node).filter(|edge| counts(&edge.to, &node)) {
                arriving[edge.to] += flow * Wide::from(edge.weight);
            }
        };
        let mut arriving: Vec<Wide> = setting_out.iter().map(|&amount| amount.into()).collect();
        for node in (0..chain.nodes()).filter(|&node| !self.is_hub[node]) {
            pass_on(node, &mut arriving, Node::ne);
            self.spend(chain, watch)?;
        }
        for hub in &self.hubs {
            let here = arriving[hub.node];
            hub.falls_to.iter().for_each(|&(to, chance)| arriving[to] += chance * here);
            watch.spend(4 * hub.falls_to.len())?;
        }
        let mut onward = vec![Wide::ZERO; chain.nodes() + 1];
        let mut hubs = self.hubs.iter().rev().peekable();
        for node in 0..chain.nodes() {
            if let Some(hub) = hubs.next_if(|hub| hub.node == node) {
                let returning = weighted_sum(&hub.entered_from, &onward);
                onward[node] += arriving[node] + returning;
            }
            pass_on(node, &mut onward, Node::gt);
            self.spend(chain, watch)?;
        }
        Ok(flows)
    }

    fn spend(&self, chain: &Chain, watch: &mut Watch) -> Result<()> {
        watch.spend(8 * chain.faces() + self.hubs.len().min(1 << 10))
    }
}

fn weighted_sum(chances: &[(Node, Wide)], values: &[Wide]) -> Wide {
    chances.iter().map(|&(node, chance)| chance * values[node]).sum()
}
