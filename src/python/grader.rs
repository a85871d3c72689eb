//! What the grader's child process needs beside the five functions.

use std::fs::File;
use std::time::Duration;
use std::{io, process, thread};

use pyo3::prelude::*;

use super::arguments::{Any, length_and_k};
use super::job;
use crate::board::Board;
use crate::board::exact;

/// Nothing as unlikely as this will ever be seen.
const NEGLIGIBLE: f64 = 1e-18;
/// Python has this long to clear up after the supervisor has gone.
const GRACE: Duration = Duration::from_secs(2);

/// The chance of each number of turns, in some homework games together.
///
/// It is a list, because importing NumPy would take a fifth of a child's time.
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

/// A private copy of standard input: a pipe whose other end the supervisor holds while it lives.
#[pyclass(frozen, module = "snakes._native")]
pub struct Lifeline(File);

#[pymethods]
impl Lifeline {
    #[new]
    fn new() -> io::Result<Self> {
        #[cfg(unix)]
        let pipe = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
        #[cfg(windows)]
        let pipe = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
        Ok(Self(pipe.into()))
    }

    /// Returns when the supervisor has gone. The process then ends soon, even if the student's code
    /// never gives up the GIL.
    fn wait(&self, py: Python) {
        py.detach(|| {
            // A broken pipe means the same as a closed one.
            let _ = io::copy(&mut &self.0, &mut io::sink());
            thread::spawn(|| {
                thread::sleep(GRACE);
                process::exit(1)
            });
        });
    }
}
