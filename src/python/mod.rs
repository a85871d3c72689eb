//! The module `snakes._native`: arguments, errors, printing and signals, and no rules.

mod arguments;
mod batch;
mod board;
mod die;
mod distribution;
mod errors;
mod grader;
mod grid;
mod homework;
mod job;
mod pig;
mod randint;
mod text;

use pyo3::prelude::*;

// Borrowing the state of `random` relies on the GIL to keep other threads out.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    use crate::board::limits;

    #[pymodule_export]
    use super::{
        arguments::{check_memory, flag, integer, shown},
        board::NativeBoard,
        die::NativeDie,
        distribution::NativeDistribution,
        errors::{EndlessGameError, SolverError},
        grader::{cores, turn_chances},
        grid::{expected_turns, simulate_batch},
        homework::{analyze_game, get_throw_total, print_board, simulate_game, turn},
        job::simd_level,
        pig::{NativeGame, NativeRules, NativeStrategy, pig_goal},
        text::decoded,
    };

    #[pymodule_export]
    const MAX_LENGTH: u32 = limits::MAX_LENGTH;
    #[pymodule_export]
    const MAX_FACES: u32 = limits::MAX_FACES;
    #[pymodule_export]
    const MAX_WEIGHT_RATIO: f64 = limits::MAX_WEIGHT_RATIO;
    #[pymodule_export]
    const MAX_GAIN: usize = crate::pig::limits::MAX_GAIN;
    #[pymodule_export]
    const MAX_GOAL_FOR_TABLES: usize = crate::pig::limits::MAX_GOAL_FOR_TABLES;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        simd_level()?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
