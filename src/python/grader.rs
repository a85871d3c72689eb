//! What the grader needs beside the five functions.

use std::thread;

use pyo3::prelude::*;

use super::arguments::{Any, length_and_k};
use super::job;
use crate::board::Board;
use crate::board::exact;

/// Nothing as unlikely as this will ever be seen.
const NEGLIGIBLE: f64 = 1e-18;

/// The chance of each number of turns, in some homework games together.
///
/// It is a list, because importing NumPy would slow the start of each worker.
#[pyfunction]
pub fn turn_chances(py: Python, length: &Any, k: &Any, games: u32) -> PyResult<Vec<f64>> {
    let (length, k) = length_and_k(length, k)?;
    job::run(py, |watch| {
        let board = Board::homework(length, k);
        let mut distribution = exact::distribution(&board, board.start(), watch)?;
        let (mut one_game, mut tail) = (vec![], 1.0);
        while tail > NEGLIGIBLE {
            let chances = distribution.chances(one_game.len() as f64, watch)?;
            one_game.push(chances.pmf);
            tail = chances.sf;
        }
        Ok((0..games).fold(vec![1.0], |earlier, _| convolve(&earlier, &one_game)))
    })
}

fn convolve(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; first.len() + second.len() - 1];
    for (shift, a) in first.iter().enumerate() {
        sums[shift..].iter_mut().zip(second).for_each(|(sum, b)| *sum += a * b);
    }
    sums
}

/// The cores that this process may use, which a container or an affinity mask can limit.
#[pyfunction]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
