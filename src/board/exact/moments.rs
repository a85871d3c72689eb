//! Sums over a whole game: means, variances, visits and fates.

use super::chain::{Chain, Edge, Node};
use super::elimination::Plan;
use super::reachability::Reachability;
use super::solver::Solver;
use crate::board::{Board, Square};
use crate::die::Then;
use crate::error::Result;
use crate::memory;
use crate::watch::Watch;
use crate::wide_float::WideFloat;

pub fn mean(board: &Board, watch: &mut Watch) -> Result<WideFloat> {
    Plan::new(&Chain::new(board)?, watch)?.mean(watch)
}

/// The mean turns of a game from a square that is picked at random among `starts`.
pub fn mean_over(plan: &Plan, starts: &[Square], watch: &mut Watch) -> Result<WideFloat> {
    let chain = plan.chain;
    if starts.iter().all(|&start| start == chain.board.start) {
        return plan.mean(watch);
    }
    let later = plan.factors(watch)?.solve(chain, |_, edge| chain.turns(edge).into(), watch)?;
    let mut sum = WideFloat::ZERO;
    for node in starts.iter().map(|&start| chain.node_of(start)) {
        sum += WideFloat::from(chain.wait(node)) + later[node];
        watch.spend(8)?;
    }
    Ok(sum / WideFloat::from(starts.len() as f64))
}

/// For each square, the mean turns still to play. Squares below the start hold NaN.
pub fn remaining_turns(board: &Board, watch: &mut Watch) -> Result<Vec<f64>> {
    let solver = Solver::new(board)?;
    let (chain, later) = (&solver.chain, later_turns(&solver, watch)?);
    by_square(chain, f64::NAN, |node| WideFloat::from(chain.wait(node)) + later[node])
}

/// For each square, the mean number of turns that begin there.
pub fn expected_visits(board: &Board, watch: &mut Watch) -> Result<Vec<f64>> {
    let solver = Solver::new(board)?;
    let visits = Future::of_one_piece(&solver, solver.chain.start(), watch)?.visits(watch)?;
    by_square(&solver.chain, 0.0, |node| visits[node])
}

/// For each jump in order, the mean number of times that a game takes it.
pub fn expected_jumps(board: &Board, watch: &mut Watch) -> Result<Vec<f64>> {
    // Where turns end makes no difference to where the piece goes.
    let solver = Solver::new(&board.with_die(board.die.without_again()))?;
    let (chain, future) =
        (&solver.chain, Future::of_one_piece(&solver, solver.chain.start(), watch)?);
    let mut landed = memory::filled(WideFloat::ZERO, board.length as usize + 1)?;
    for (node, &dice) in future.dice.iter().enumerate() {
        for &(face, weight) in chain.last_faces() {
            if let Some(square) = chain.square_at(node + face) {
                landed[square as usize] += dice * weight.into();
            }
        }
        watch.spend(8 * chain.faces())?;
    }
    memory::collect(board.jumps().map(|(from, _)| landed[from as usize].to_f64()))
}

fn by_square(
    chain: &Chain,
    below_the_start: f64,
    value: impl Fn(Node) -> WideFloat,
) -> Result<Vec<f64>> {
    let mut values = memory::filled(below_the_start, chain.board.length as usize + 1)?;
    for (square, node) in chain.squares() {
        values[square as usize] = value(node).to_f64();
    }
    Ok(values)
}

/// All that some pieces will do from now on.
pub struct Future<'a> {
    chain: &'a Chain,
    /// The amount on each node that is about to begin a turn.
    pieces: Vec<WideFloat>,
    /// How often each node's edges are taken, for each unit of their weight.
    dice: Vec<WideFloat>,
}

impl<'a> Future<'a> {
    pub fn new(
        solver: &'a Solver,
        amounts: impl Iterator<Item = f64>,
        watch: &mut Watch,
    ) -> Result<Self> {
        let (chain, pieces) = (&solver.chain, memory::collect(amounts.map(WideFloat::from))?);
        let dice = solver.factors(watch)?.solve_transposed(chain, &pieces, watch)?;
        Ok(Self { chain, pieces, dice })
    }

    pub fn of_one_piece(solver: &'a Solver, origin: Node, watch: &mut Watch) -> Result<Self> {
        Self::new(solver, (0..=solver.chain.nodes()).map(|node| f64::from(node == origin)), watch)
    }

    /// For each node, the turns that they will begin there.
    pub fn visits(self, watch: &mut Watch) -> Result<Vec<WideFloat>> {
        let Self { chain, pieces: mut visits, dice } = self;
        for (node, visits) in visits.iter_mut().enumerate() {
            *visits = *visits * chain.wait(node).into();
        }
        for (node, dice) in dice.into_iter().enumerate() {
            chain.for_each_edge(node, |edge| {
                // Most edges add one turn, with a weight of 1.
                match edge.weight * chain.turns(edge) {
                    1.0 => visits[edge.to] += dice,
                    turns => visits[edge.to] += dice * turns.into(),
                }
            });
            watch.spend(8 * chain.faces())?;
        }
        Ok(visits)
    }

    /// The amounts that will finish, and that will fall into a trap.
    pub fn fates(&self, reachability: &Reachability, watch: &mut Watch) -> Result<[WideFloat; 2]> {
        let (chain, mut finished, mut trapped) = (self.chain, WideFloat::ZERO, WideFloat::ZERO);
        for node in (0..chain.nodes()).filter(|&node| reachability.can_finish(node)) {
            for edge in chain.edges(node) {
                if edge.to == chain.goal() {
                    finished += self.dice[node] * edge.weight.into();
                } else if !reachability.can_finish(edge.to) {
                    trapped += self.dice[node] * edge.weight.into();
                }
            }
            watch.spend(2 * chain.faces())?;
        }
        Ok([finished, trapped])
    }
}

/// For each node, the mean turns that begin after the piece has left it.
fn later_turns(solver: &Solver, watch: &mut Watch) -> Result<Vec<WideFloat>> {
    let chain = &solver.chain;
    solver.factors(watch)?.solve(chain, |_, edge| chain.turns(edge).into(), watch)
}

/// The mean turns from `origin`. From the start, it needs no factors.
pub fn mean_from(solver: &Solver, origin: Node, watch: &mut Watch) -> Result<WideFloat> {
    if origin == solver.chain.start() {
        return Plan::new(&solver.chain, watch)?.mean(watch);
    }
    Ok(WideFloat::from(solver.chain.wait(origin)) + later_turns(solver, watch)?[origin])
}

/// The variance of the turns from `origin`, where every game ends.
pub fn variance(solver: &Solver, origin: Node, watch: &mut Watch) -> Result<WideFloat> {
    let (chain, factors) = (&solver.chain, solver.factors(watch)?);
    let later = later_turns(solver, watch)?;
    let start = Edge { to: origin, weight: 1.0, then: Then::EndTurn };

    // The mean square less the squared mean is accurate unless the two are close.
    let square_cost = |edge: Edge| {
        let turns = chain.turns(edge);
        WideFloat::from(chain.variance_of_turns(edge) + turns * turns)
            + WideFloat::from(2.0 * turns) * later[edge.to]
    };
    let later_square = factors.solve(chain, |_, edge| square_cost(edge), watch)?[start.to];
    let mean = WideFloat::from(chain.turns(start)) + later[start.to];
    let excess = (square_cost(start) + later_square) / (mean * mean);
    if excess.to_f64() > 1.01 || mean.to_f64() > 1e15 {
        return Ok(excess.distance_from(WideFloat::ONE) * mean * mean);
    }

    // Otherwise add up how far each die changes the mean, which is accurate unless that is huge.
    let surprise = |node: Node, edge: Edge| {
        let change = later[node].distance_from(WideFloat::from(chain.turns(edge)) + later[edge.to]);
        WideFloat::from(chain.variance_of_turns(edge)) + change * change
    };
    let later_surprise = factors.solve(chain, surprise, watch)?[start.to];
    Ok(WideFloat::from(chain.variance_of_turns(start)) + later_surprise)
}
