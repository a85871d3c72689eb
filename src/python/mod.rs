//! The module `snakes._native`: arguments, errors, printing and signals, and no rules.

mod arguments;
mod board;
mod dice;
mod distribution;
mod errors;
mod grid;
mod homework;
mod job;
mod pig;

use pyo3::prelude::*;

// Borrowing the state of `random` relies on the GIL to keep other threads out.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        arguments::{flag, integer, shown},
        board::{NativeBoard, check_die},
        distribution::NativeDistribution,
        errors::{EndlessGameError, SolverError},
        grid::{expected_turns, simulate_batch},
        homework::{analyze_game, get_throw_total, print_board, simulate_game, turn},
        job::simd_level,
        pig::{NativeStrategy, pig_goal, pig_roll, turn_scores},
    };

    #[pymodule_export]
    const MAX_LENGTH: u32 = crate::board::limits::MAX_LENGTH;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        simd_level()?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
