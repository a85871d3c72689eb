//! Means, variances and visits.

use super::chain::{Chain, Edge, Node};
use super::elimination::Plan;
use super::factors::Factors;
use super::reach::Reach;
use crate::board::Board;
use crate::error::Result;
use crate::watch::Watch;
use crate::wide::Wide;

pub fn mean(board: &Board, watch: &mut Watch) -> Result<Wide> {
    Plan::new(&Chain::new(board), watch)?.mean(watch)
}

/// For each square, the mean turns still to play. Squares below the start hold NaN.
pub fn remaining_turns(board: &Board, watch: &mut Watch) -> Result<Vec<f64>> {
    let chain = Chain::new(board);
    let later = turns_after_this_throw(&chain, &Plan::new(&chain, watch)?.factors(watch)?, watch)?;
    Ok(by_square(&chain, f64::NAN, |node| Wide::from(chain.wait(node)) + later[node]))
}

/// For each square, the mean number of turns that begin there.
pub fn expected_visits(board: &Board, watch: &mut Watch) -> Result<Vec<f64>> {
    let chain = Chain::new(board);
    let pieces = one_piece(&chain);
    let flows = Plan::new(&chain, watch)?.factors(watch)?.flows(&chain, &pieces, watch)?;
    let visits = turns_begun(&chain, &pieces, &flows, watch)?;
    Ok(by_square(&chain, 0.0, |node| visits[node]))
}

/// The amounts on each node before a game.
pub fn one_piece(chain: &Chain) -> Vec<f64> {
    (0..=chain.nodes()).map(|node| f64::from(node == chain.start())).collect()
}

fn by_square(chain: &Chain, below_the_start: f64, value: impl Fn(Node) -> Wide) -> Vec<f64> {
    let mut values = vec![below_the_start; chain.board.length as usize + 1];
    for (square, node) in chain.squares() {
        values[square as usize] = value(node).to_f64();
    }
    values
}

/// For each node, the turns that `pieces` will begin there, given their `flows`.
pub fn turns_begun(
    chain: &Chain,
    pieces: &[f64],
    flows: &[Wide],
    watch: &mut Watch,
) -> Result<Vec<Wide>> {
    let mut arrivals: Vec<Wide> = pieces.iter().map(|&amount| amount.into()).collect();
    for (node, &flow) in flows.iter().enumerate() {
        chain.landings_from(node).iter().for_each(|&to| arrivals[to as Node] += flow);
        watch.spend(4 * chain.faces())?;
    }
    let waits = (0..).map(|node| Wide::from(chain.wait(node)));
    Ok(arrivals.into_iter().zip(waits).map(|(arrivals, wait)| arrivals * wait).collect())
}

/// The chances of finishing and of being trapped for ever, from the `flows` of some pieces.
pub fn fates(chain: &Chain, reach: &Reach, flows: &[Wide], watch: &mut Watch) -> Result<[Wide; 2]> {
    let (mut finished, mut trapped) = (Wide::ZERO, Wide::ZERO);
    for node in (0..chain.nodes()).filter(|&node| reach.can_finish(node)) {
        for edge in chain.edges(node) {
            if edge.to == chain.goal() {
                finished += flows[node] * edge.weight.into();
            } else if !reach.can_finish(edge.to) {
                trapped += flows[node] * edge.weight.into();
            }
        }
        watch.spend(2 * chain.faces())?;
    }
    Ok([finished, trapped])
}

fn turns_after_this_throw(
    chain: &Chain,
    factors: &Factors,
    watch: &mut Watch,
) -> Result<Vec<Wide>> {
    factors.totals(chain, |_, edge| chain.turns(edge).into(), watch)
}

/// The variance of the turns of a game that always ends.
pub fn variance(chain: &Chain, factors: &Factors, watch: &mut Watch) -> Result<Wide> {
    let later = turns_after_this_throw(chain, factors, watch)?;
    let start = Edge { to: chain.start(), weight: 1.0, lands: true };
    let wait_variance = |edge: Edge| chain.odds(edge.to).overshoots * chain.turns(edge).powi(2);

    // The mean square less the squared mean is accurate unless the two are close.
    let square_cost = |edge: Edge| {
        let wait = chain.turns(edge);
        Wide::from(wait_variance(edge) + wait * wait) + Wide::from(2.0 * wait) * later[edge.to]
    };
    let squares = factors.totals(chain, |_, edge| square_cost(edge), watch)?;
    let mean = Wide::from(chain.turns(start)) + later[start.to];
    let excess = ((square_cost(start) + squares[start.to]) / (mean * mean)).to_f64() - 1.0;
    if excess > 0.01 || mean.to_f64() > 1e15 {
        return Ok(Wide::from(excess) * mean * mean);
    }

    // Otherwise add up how far each die changes the mean, which is accurate unless that is huge.
    let surprise = |node: Node, edge: Edge| {
        let now = Wide::from(chain.turns(edge)) + later[edge.to];
        let (small, large) =
            if now < later[node] { (now, later[node]) } else { (later[node], now) };
        let change = large * Wide::from(1.0 - (small / large).to_f64());
        Wide::from(wait_variance(edge)) + change * change
    };
    Ok(Wide::from(wait_variance(start)) + factors.totals(chain, surprise, watch)?[start.to])
}
