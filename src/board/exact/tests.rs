//! Every kind of answer against dense matrices, built from the rules alone and solved as in a textbook.

use proptest::prelude::*;

use super::passage::Passage;
use super::quasi_stationary::QuasiStationary;
use super::renewal::{Renewal, longest_attempt};
use super::solver::Solver;
use super::*;
use crate::board::{Board, Overshoot, Square};
use crate::die::tests::any_die;
use crate::die::{Die, Then};
use crate::watch::Watch;

type Matrix = Vec<Vec<f64>>;

fn rules() -> impl Strategy<Value = (Square, Die, Overshoot)> {
    let overshoot = prop::sample::select(&[Overshoot::Stay, Overshoot::Win, Overshoot::Bounce]);
    (0..=1u32, any_die(7), overshoot)
}

fn small_board() -> impl Strategy<Value = Board> {
    (2..20u32, rules()).prop_flat_map(|(length, (start, die, overshoot))| {
        prop::collection::vec((start..length, start..=length), 0..6)
            .prop_map(move |jumps| Board::new(length, jumps, start, die.clone(), overshoot))
    })
}

fn board_of_restarts() -> impl Strategy<Value = Board> {
    (4..40u32, rules()).prop_flat_map(|(length, (start, die, overshoot))| {
        prop::collection::vec((start + 1..length, Just(start)), 1..6)
            .prop_map(move |jumps| Board::new(length, jumps, start, die.without_again(), overshoot))
    })
}

/// Follows each run of top faces for as long as it matters. `None` if a turn may never end.
fn dense_matrix(board: &Board) -> Option<Matrix> {
    let (side, total_weight) = (board.length as usize + 1, board.die.total_weight());
    let mut matrix = vec![vec![0.0; side]; side];
    for from in board.start..board.length {
        let row = &mut matrix[from as usize];
        let mut run = Some((from, 0, 1.0));
        for _ in 0..20_000 {
            let Some((square, total, chance)) = run.take().filter(|it| it.2 > 1e-40) else { break };
            for outcome in board.die.outcomes() {
                let total = total + u64::from(outcome.face);
                let chance = chance * outcome.weight / total_weight;
                match (outcome.then, board.advance(square, total)) {
                    (Then::Explode, _) => run = Some((square, total, chance)),
                    (Then::ThrowAgain, to) if to != board.length => run = Some((to, 0, chance)),
                    (_, to) => row[to as usize] += chance,
                }
            }
        }
        if run.is_some() {
            return None;
        }
    }
    Some(matrix)
}

/// Solves `(I - Q) x = right` by Gauss-Jordan elimination. `None` if that would lose many digits.
fn dense_solve(q: impl Fn(usize, usize) -> f64, right: &[f64]) -> Option<Vec<f64>> {
    let size = right.len();
    let row = |i| (0..size).map(|j| f64::from(i == j) - q(i, j)).chain([right[i]]).collect();
    let mut rows: Matrix = (0..size).map(row).collect();
    for column in 0..size {
        let pivot = Some(rows[column][column]).filter(|&pivot| pivot > 1e-4)?;
        let scaled = Vec::from_iter(rows[column].iter().map(|cell| cell / pivot));
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&scaled).for_each(|(cell, scaled)| *cell -= factor * scaled);
        }
        rows[column] = scaled;
    }
    Some(rows.iter().map(|row| row[size]).collect())
}

/// The pmf and sf for `turns` turns from 0.
fn dense_chances(matrix: &Matrix, origin: Square, turns: usize) -> Vec<(f64, f64)> {
    let side = matrix.len();
    let mut state = Vec::from_iter((0..side).map(|square| f64::from(square == origin as usize)));
    Vec::from_iter((0..turns).map(|_| {
        let chances = (std::mem::take(&mut state[side - 1]), state.iter().sum());
        state = (0..side).map(|to| (0..side).map(|i| state[i] * matrix[i][to]).sum()).collect();
        chances
    }))
}

#[track_caller]
fn assert_close(ours: &[f64], dense: &[f64], floor: f64) {
    assert_eq!(ours.len(), dense.len());
    let is_close = |(ours, dense): (&f64, &f64)| (ours - dense).abs() <= 1e-9 * dense + floor;
    assert!(ours.iter().zip(dense).all(is_close), "{ours:?}\n{dense:?}");
}

proptest! {
    #[test]
    fn moments_are_those_of_a_dense_solve(board in small_board()) {
        let (watch, first) = (&mut Watch::nobody(), board.start as usize);
        let Some(matrix) = dense_matrix(&board) else { return Ok(()) };
        let q = |from: usize, to: usize| matrix[first + from][first + to];
        let Some(means) = dense_solve(q, &vec![1.0; board.span()]) else { return Ok(()) };
        let on_the_board = first..board.length as usize;

        assert_close(&[mean(&board, watch)?.to_f64()], &means[..1], 0.0);
        assert_close(&remaining_turns(&board, watch)?[on_the_board.clone()], &means, 0.0);
        let one_piece = Vec::from_iter((0..board.span()).map(|square| f64::from(square == 0)));
        let visits = dense_solve(|from, to| q(to, from), &one_piece).unwrap();
        assert_close(&expected_visits(&board, watch)?[on_the_board], &visits, 1e-12);
        let square: f64 = visits.iter().zip(&means).map(|(v, mean)| v * (2.0 * mean - 1.0)).sum();
        let variance = distribution(&board, board.start, watch)?.game.variance(watch)?.to_f64();
        assert_close(&[variance], &[square - means[0].powi(2)], 1e-11);
    }

    #[test]
    fn chances_and_races_are_those_of_dense_products(board in small_board(), ahead in 0..20u32) {
        const TURNS: usize = 400;
        let watch = &mut Watch::nobody();
        let Some(matrix) = dense_matrix(&board) else { return Ok(()) };
        let squares = [board.start, (board.start + ahead).min(board.length)];
        let [first, second] = squares.map(|square| dense_chances(&matrix, square, TURNS));
        let mut distribution = distribution(&board, board.start, watch)?;
        for (turns, &(pmf, sf)) in first.iter().enumerate() {
            let chances = distribution.chances(turns as f64, watch)?;
            assert_close(&[chances.pmf, chances.sf], &[pmf, sf], 1e-30);
        }

        if first[TURNS - 1].1 * second[TURNS - 1].1 < 1e-16 {
            let sum = |term: fn((f64, f64), (f64, f64)) -> f64| -> f64 {
                first.iter().zip(&second).map(|(&first, &second)| term(first, second)).sum()
            };
            let wins = [sum(|a, b| a.0 * (b.0 + b.1)), sum(|a, b| a.1 * b.0)];
            let race = |watch: &mut Watch| Race::new(&board, &squares, watch).unwrap();
            assert_close(&race(watch).win_probabilities(watch)?, &wins, 1e-15);
            assert_close(&[race(watch).expected_rounds(watch)?], &[sum(|a, b| a.1 * b.1)], 0.0);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn both_searches_find_the_same_chances(board in board_of_restarts()) {
        let (watch, solver) = (&mut Watch::nobody(), Solver::new(&board)?);
        let (chain, start) = (&solver.chain, solver.chain.start());
        let mut all_games = Passage::new(&solver, start, watch)?.searched_by(QuasiStationary::new(chain, start)?);
        let mut attempts = Passage::new(&solver, start, watch)?.searched_by(Renewal::new(chain)?);
        let is_quick = |turns| turns < 150.0;
        if longest_attempt(chain, &attempts.reachability, watch)?.is_some_and(is_quick) {
            for turns in (0..40).chain([100, 1000, 1001, 10_000, 100_001, 1 << 40]).map(|turns: u64| turns as f64) {
                let [ours, theirs] = [&mut attempts, &mut all_games].map(|passage| {
                    let chances = passage.until(&solver, turns, watch, |table| table.at(turns)).unwrap();
                    [chances.pmf, chances.cdf, chances.sf]
                });
                assert_close(&ours, &theirs, 1e-300);
            }
        }
    }
}
