//! The core's errors as Python exceptions.

use pyo3::create_exception;
use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOverflowError, PyRuntimeError, PyValueError,
};
use pyo3::prelude::*;

use crate::error::Error;

create_exception!(
    snakes,
    EndlessGameError,
    PyValueError,
    "A game may never end, or would take too long to play. Nothing has been thrown.

>>> snakes.simulate_game(1000, 5)
Traceback (most recent call last):
snakes.EndlessGameError: a game with length=1000, k=5 takes about 5.3e21 turns, ...
"
);
create_exception!(
    snakes,
    SolverError,
    PyRuntimeError,
    "An exact answer is beyond the solver's limits, or has not converged.

>>> tangle = {50_000 + square: square for square in range(20_000)}
>>> snakes.Board(100_000, tangle).expected_turns()
Traceback (most recent call last):
snakes.SolverError: this board is too tangled to solve: ...
"
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(message) => PyValueError::new_err(message),
            Error::Endless(message) => EndlessGameError::new_err(message),
            Error::Solver(message) => SolverError::new_err(message),
            Error::Overflow(message) => PyOverflowError::new_err(message),
            Error::Memory(message) => PyMemoryError::new_err(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        }
    }
}
