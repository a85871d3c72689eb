//! Rows against the rules. Whether they have the right chances is tested from Python.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::board::{Board, Overshoot, Square, any_board};
use crate::die::{Die, Then};
use crate::parallel::Workers;
use crate::random::Key;
use crate::vector::Level;

fn rows(setup: &Setup, games: usize, turns: usize, level: Level) -> Vec<Vec<Square>> {
    let (mut cells, mut counted) = (vec![-1; setup.starts.len() * games * (turns + 1)], 0);
    let mut watch = Watch::new(|done| {
        counted += done;
        Ok(())
    });
    let batch = Batch { games, key: Key([7; 4]), workers: Workers::ONE, level };
    batch.positions(setup, turns, &mut cells, &mut watch).unwrap();
    drop(watch);
    assert_eq!(counted, cells.len() as u64);
    cells.chunks(turns + 1).map(|row| row.iter().map(|&it| it as Square).collect()).collect()
}

/// Whether a turn can lead from one square to the other.
fn is_a_turn(board: &Board, from: Square, to: Square) -> bool {
    let (die, mut seen, mut throwing) = (&board.die, BTreeSet::new(), vec![from]);
    while let Some(square) = throwing.pop() {
        if square == board.length {
            if to == square {
                return true;
            }
            continue;
        }
        for tops in 0..if die.explodes() { 600 } else { 1 } {
            for outcome in die.outcomes() {
                let ended = board.advance(square, (tops * die.faces() + outcome.face).into());
                match outcome.then {
                    Then::EndTurn if ended == to => return true,
                    Then::ThrowAgain if seen.insert(ended) => throwing.push(ended),
                    _ => {}
                }
            }
        }
    }
    false
}

#[test]
fn a_die_of_one_face_walks_every_row_alike_at_the_edges_of_a_tile_and_of_a_byte() {
    for (length, overshoot) in
        [(254, Overshoot::Stay), (255, Overshoot::Win), (300, Overshoot::Stay)]
    {
        let board =
            Board::new(length, [].into(), 0, Die::fair(1, Then::EndTurn).unwrap(), overshoot);
        let starts = &Vec::from_iter((0..=length).rev());
        let setup = &Setup { board, starts };
        for turns in [0, 1, 6, 7, 8, 15, 127, 128, 700] {
            let walk =
                |&start| Vec::from_iter((start..).take(turns + 1).map(|it: Square| it.min(length)));
            let expected = Vec::from_iter(starts.iter().map(walk));
            Level::available().for_each(|level| assert_eq!(rows(setup, 1, turns, level), expected));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn every_level_gives_the_same_rows_of_legal_turns(
        board in prop_oneof![any_board(40), any_board(400)],
        games in 1..50usize,
        turns in 0..40usize,
    ) {
        prop_assume!(board.die.throws_per_turn().is_finite());
        let starts = &[board.length - 1, board.start, board.length];
        let setup = &Setup { board: board.clone(), starts };
        let portable = rows(setup, games, turns, Level::Portable);
        for (game, row) in portable.iter().enumerate() {
            prop_assert_eq!(row[0], starts[game / games]);
            prop_assert!(row.windows(2).all(|it| is_a_turn(&board, it[0], it[1])), "{row:?}");
        }
        for level in Level::available() {
            prop_assert_eq!(&rows(setup, games, turns, level), &portable);
        }
    }
}
