//! Where a piece is caught for ever, and why.

use super::chain::{Chain, Node};
use super::reachability::Reachability;
use crate::board::{Board, Square};
use crate::die::Then;
use crate::error::{Error, Result, Trap};
use crate::watch::Watch;

/// Refuses a board on which a game may never end, and names the place.
pub fn check_ends(board: &Board, watch: &mut Watch) -> Result<()> {
    // Where turns end makes no difference to where the piece goes.
    let chain = Chain::new(&board.with_die(board.die.without_again()))?;
    let reachability = Reachability::new(&chain, chain.start(), watch)?;
    if reachability.always_finishes() {
        return Ok(());
    }
    let trap = trap_on(&chain.board, furthest_trapped(&chain, &reachability, watch)?);
    Err(match reachability.can_finish(chain.start()) {
        true => Error::MayNeverEnd { board: board.name(), trap },
        false => Error::NeverEnds { board: board.name(), trap },
    })
}

/// Of the squares on which a piece can come to rest, the last from which it cannot finish.
fn furthest_trapped(
    chain: &Chain,
    reachability: &Reachability,
    watch: &mut Watch,
) -> Result<Square> {
    let mut furthest: Node = chain.start();
    for node in reachability.reached() {
        let rests = chain.edges(node).filter(|edge| edge.then == Then::EndTurn).map(|edge| edge.to);
        furthest = rests.filter(|&to| !reachability.can_finish(to)).fold(furthest, Node::max);
        watch.spend(2 * chain.faces())?;
    }
    Ok(chain.board.start + (furthest - chain.start()) as Square)
}

/// No piece gets beyond the furthest trapped square, so each throw from there that stays on the
/// board lands on a snake.
fn trap_on(board: &Board, square: Square) -> Trap {
    let (die, left) = (&board.die, board.length - square);
    let last_faces = die.outcomes().filter(|outcome| outcome.then == Then::EndTurn);
    let explosions = if die.explodes() { left / die.faces() } else { 0 };
    let totals = (0..=explosions)
        .flat_map(|tops| last_faces.clone().map(move |last| tops * die.faces() + last.face));
    let heads = totals.filter(|&total| total < left).map(|total| square + total);
    let snakes = heads.clone().min().zip(heads.clone().max()).map(|(first, last)| first..=last);
    let overshoots = die.explodes() || die.faces() > left;
    let is_wall = snakes.clone().is_some_and(|snakes| snakes.count() == heads.count());
    Trap { square, snakes, is_wall, needs: overshoots.then_some(left) }
}
