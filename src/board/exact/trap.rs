//! Where a piece is caught for ever, and why.

use super::chain::{Chain, Node};
use super::reachability::{Reachability, may_be_trapped};
use crate::board::{Board, Overshoot, Setup, Square};
use crate::die::Then;
use crate::error::{Cure, Error, Result, Trap};
use crate::watch::Watch;

/// Refuses games that may never end, and names the place.
pub fn check_ends(setup: &Setup, watch: &mut Watch) -> Result<()> {
    let &Setup { ref board, starts } = setup;
    let Some((chain, start)) = first_endless(board, starts, watch)? else {
        return Ok(());
    };
    let reachability = Reachability::new(&chain, chain.node_of(start), watch)?;
    let trap = trap_on(&chain.board, furthest_trapped(&chain, &reachability, watch)?);
    let cure = cure(setup, &trap, watch)?;
    let board = Setup { board: board.clone(), starts: &[start] }.name();
    Err(match reachability.can_finish(reachability.origin) {
        true => Error::MayNeverEnd { board, trap, cure },
        false => Error::NeverEnds { board, trap, cure },
    })
}

/// A rule for overshooting is tried before it is said to work.
fn cure(Setup { board, starts }: &Setup, trap: &Trap, watch: &mut Watch) -> Result<Cure> {
    let mut ends_with = |overshoot| {
        let mut changed = board.clone();
        changed.overshoot = overshoot;
        first_endless(&changed, starts, watch).map(|endless| endless.is_none())
    };
    Ok(if board.name().k.is_some() {
        Cure::WiderSpacing
    } else if ends_with(Overshoot::Win)? {
        if ends_with(Overshoot::Bounce)? { Cure::WinOrBounce } else { Cure::Win }
    } else if trap.snakes.is_some() {
        Cure::FewerSnakes
    } else {
        Cure::WinAndFewerSnakes
    })
}

/// The first of `starts` from which a game may never end, with the chain that shows it.
fn first_endless(
    board: &Board,
    starts: &[Square],
    watch: &mut Watch,
) -> Result<Option<(Chain, Square)>> {
    // Where turns end makes no difference to where the piece goes.
    let chain = Chain::new(&board.with_die(board.die.without_again()))?;
    let may_be_trapped = may_be_trapped(&chain, watch)?;
    let start = starts.iter().find(|&&start| may_be_trapped[chain.node_of(start)]);
    Ok(start.map(|&start| (chain, start)))
}

/// Of the squares on which a piece can come to rest, the last from which it cannot finish.
fn furthest_trapped(
    chain: &Chain,
    reachability: &Reachability,
    watch: &mut Watch,
) -> Result<Square> {
    let origin = reachability.origin;
    let mut furthest = if reachability.can_finish(origin) { chain.start() } else { origin };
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
