//! Where runs of top faces lead within one turn.
//!
//! The top face takes each node to at most one other. So every run either stops, or ends up going
//! round a *circle*: through a snake, off a bounce, or round a ring.

use crate::error::Result;
use crate::memory;

pub struct Runs {
    /// The nodes outside circles, each before the one that it leads to. Then circle after circle.
    order: Vec<u32>,
    /// Where in `order` each circle begins, and last its length.
    bounds: Vec<u32>,
}

impl Runs {
    /// Peels off the nodes that nothing leads to, as in Kahn's sort. What is left are the circles.
    pub fn new(nodes: usize, next: impl Fn(usize) -> Option<usize>) -> Result<Self> {
        let mut ways_in = memory::filled(0u32, nodes)?;
        (0..nodes).filter_map(&next).for_each(|to| ways_in[to] += 1);
        let mut order = memory::with_capacity(nodes)?;
        order.extend((0..nodes as u32).filter(|&node| ways_in[node as usize] == 0));
        let mut peeled = 0;
        while let Some(&node) = order.get(peeled) {
            if let Some(to) = next(node as usize) {
                ways_in[to] -= 1;
                order.extend((ways_in[to] == 0).then_some(to as u32));
            }
            peeled += 1;
        }
        let mut bounds = vec![order.len() as u32];
        for first in 0..nodes {
            let (mut node, before) = (first, order.len());
            while std::mem::take(&mut ways_in[node]) > 0 {
                order.push(node as u32);
                node = next(node).expect("a circle goes on");
            }
            if order.len() > before {
                memory::push(&mut bounds, order.len() as u32)?;
            }
        }
        Ok(Self { order, bounds })
    }

    /// Each comes before the node that it leads to.
    pub fn outside_circles(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.order[..self.bounds[0] as usize].iter().map(|&node| node as usize)
    }

    /// Each in the order in which a run goes round it.
    pub fn circles(&self) -> impl Iterator<Item = &[u32]> {
        self.bounds.windows(2).map(|ends| &self.order[ends[0] as usize..ends[1] as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_lead_into_circles_or_stop() {
        let next = [Some(3), Some(0), None, Some(4), Some(3), Some(5)];
        let runs = Runs::new(next.len(), |node| next[node]).unwrap();
        assert_eq!(Vec::from_iter(runs.outside_circles()), [1, 2, 0]);
        assert_eq!(Vec::from_iter(runs.circles()), [&[3, 4][..], &[5]]);
    }
}
