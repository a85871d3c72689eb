//! The five homework functions.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;

use super::arguments::{Any, Truthy, at_least, in_range, length_and_k};
use super::job::{self, ProgressBar};
use super::randint::Randint;
use crate::board::game::Series;
use crate::board::{Board, Setup, Square, forecast, limits, text};
use crate::die::Total;
use crate::wide_float::WideFloat;

/// Asking Python for each die is cheaper than borrowing its generator for fewer turns than this.
const TURNS_WORTH_BORROWING: f64 = 400.0;
/// About 10 ms. Between loans, signal handlers and other threads find the generator up to date.
const TURNS_PER_LOAN: u64 = 1 << 21;
const REMEMBERED_MEANS: usize = 4096;

/// Throw the die, and return the total. A six is thrown again and added.
///
/// >>> import random
/// >>> random.seed(19)
/// >>> snakes.get_throw_total()
/// 7
#[pyfunction]
pub fn get_throw_total(py: Python) -> PyResult<Total> {
    Randint::new(py)?.throw()
}

/// Print the board: `f` is the piece and `s` a snake, above the squares' numbers.
///
/// >>> snakes.print_board(2, 16, 4)
/// .f.s...s...s...s
/// 0000000001111111
/// 1234567890123456
#[pyfunction]
pub fn print_board(py: Python, position: &Any, length: &Any, k: &Any) -> PyResult<()> {
    let (length, k) = length_and_k(length, k)?;
    print(py, (text::picture(in_range("position", position, 1..=length)?, length, k),))
}

/// Play one turn from `position`, and return the new position.
///
/// A piece that lands on a snake, every `k`-th square, goes back to square 1. One that would pass
/// the last square stays. With `output`, print the total and the board after the turn.
///
/// >>> import random
/// >>> random.seed(19)
/// >>> snakes.turn(1, 12, 5, True)
/// Throw total: 7
/// ....s..f.s..
/// 000000000111
/// 123456789012
/// 8
#[pyfunction]
#[pyo3(signature = (position, length, k, output = Truthy(false)))]
#[pyo3(text_signature = "(position, length, k, output=False)")]
pub fn turn(py: Python, position: &Any, length: &Any, k: &Any, output: Truthy) -> PyResult<Square> {
    let (length, k) = length_and_k(length, k)?;
    let position = in_range("position", position, 1..=length)?;
    let total = Randint::new(py)?.throw()?;
    let position = Board::homework(length, k).advance(position, total);
    if output.0 {
        print_turn(py, total, position, length, k)?;
    }
    Ok(position)
}

/// Play a game from square 1 to the last square, and return the number of turns.
///
/// With `output`, print every turn. A game too long to play raises EndlessGameError.
///
/// >>> import random
/// >>> random.seed(1)
/// >>> snakes.simulate_game(20, 5)
/// 11
#[pyfunction]
#[pyo3(signature = (length, k, output = Truthy(false)))]
#[pyo3(text_signature = "(length, k, output=False)")]
pub fn simulate_game(py: Python, length: &Any, k: &Any, output: Truthy) -> PyResult<u64> {
    let (length, k) = length_and_k(length, k)?;
    play(py, length, k, 1, output.0)
}

/// Play `sim_count` games, and print their average length.
///
/// >>> import random
/// >>> random.seed(1)
/// >>> snakes.analyze_game(20, 5, 100)
/// Average length: 14.53
#[pyfunction]
pub fn analyze_game(py: Python, length: &Any, k: &Any, sim_count: &Any) -> PyResult<()> {
    let (length, k) = length_and_k(length, k)?;
    let games = at_least("sim_count", sim_count, 1)?;
    let turns = play(py, length, k, games, false)?;
    print(py, ("Average length:", turns as f64 / games as f64))
}

/// The turns of `games` games together. With the homework's die, each throw is a turn.
fn play(py: Python, length: Square, k: u64, games: u64, output: bool) -> PyResult<u64> {
    let setup @ Setup { board, .. } = &Setup::usual(Board::homework(length, k));
    let mean = remembered_mean(py, length, k)?;
    let expected_turns = forecast::total_throws(setup, mean, games, limits::MAX_HOMEWORK_THROWS)?;
    if output {
        forecast::check_text(board, mean)?;
    }
    let randint = Randint::new(py)?;
    let borrows = expected_turns > TURNS_WORTH_BORROWING && !output && !randint.is_replaced();
    let mut series = Series::new(board, games)?;
    let (mut bar, mut shown_as_left) = (ProgressBar::new(Some(games), "game", None), games);
    while !series.is_over() {
        if borrows {
            let due = series.throws() + TURNS_PER_LOAN;
            randint.borrow(|twister| {
                while !series.is_over() && series.throws() < due {
                    twister.throw(|totals| series.play_all(totals));
                }
            })?;
            py.detach(|| ());
            if !series.is_over() {
                bar.advance(py, shown_as_left - series.games_left())?;
                shown_as_left = series.games_left();
            }
        } else {
            let total = randint.throw()?;
            let position = series.play(total);
            if output {
                print_turn(py, total, position, length, k)?;
            }
        }
        py.check_signals()?;
    }
    Ok(series.throws())
}

/// Solving even a small board takes longer than playing on it once.
fn remembered_mean(py: Python, length: Square, k: u64) -> PyResult<WideFloat> {
    thread_local! {
        static MEANS: RefCell<BTreeMap<(Square, u64), WideFloat>> = const { RefCell::new(BTreeMap::new()) };
    }
    if let Some(mean) = MEANS.with_borrow(|means| means.get(&(length, k)).copied()) {
        return Ok(mean);
    }
    let setup = Setup::usual(Board::homework(length, k));
    let mean = job::run(py, |watch| forecast::mean_throws(&setup, watch))?;
    MEANS.with_borrow_mut(|means| {
        if means.len() == REMEMBERED_MEANS {
            means.clear();
        }
        means.insert((length, k), mean);
    });
    Ok(mean)
}

fn print_turn(py: Python, total: Total, position: Square, length: Square, k: u64) -> PyResult<()> {
    print(py, (format!("Throw total: {total}\n{}", text::picture(position, length, k)),))
}

/// Python's own `print`, which follows `sys.stdout` into a notebook and writes 10.0 as `10.0`.
fn print<'py>(py: Python<'py>, values: impl PyCallArgs<'py>) -> PyResult<()> {
    py.import(intern!(py, "builtins"))?.call_method1(intern!(py, "print"), values).map(drop)
}
