//! The core's errors as Python exceptions, with advice that names Python calls.

use pyo3::create_exception;
use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOverflowError, PyRuntimeError, PyValueError,
};
use pyo3::prelude::*;

use crate::error::{BoardName, Error, Origin};

create_exception!(
    snakes,
    EndlessGameError,
    PyValueError,
    "A game may never end, or would take too long to play.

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

/// Advice is a note, so that the command can leave it out and give its own.
impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let exception = exception(&error);
        if let Some(advice) = advice(&error) {
            Python::attach(|py| _ = exception.add_note(py, advice));
        }
        exception
    }
}

fn exception(error: &Error) -> PyErr {
    use Error::*;
    let message = error.to_string();
    match error {
        NoFaces
        | EndlessThrow
        | UnknownSimdLevel { .. }
        | StrategyCutShort
        | PigGoalTooHigh { .. } => PyValueError::new_err(message),
        NeverEnds { .. }
        | MayNeverEnd { .. }
        | TooLongToPlay { .. }
        | TooLongToPrint { .. }
        | GridTooLongToPlay { .. }
        | ThrowTooLong { .. }
        | PigTooLongToPlay { .. }
        | PigWipesTooOften { .. } => EndlessGameError::new_err(message),
        TooTangled { .. }
        | NoTail { .. }
        | TooFarToFollow { .. }
        | NoMode { .. }
        | RaceTooHard { .. }
        | OverBudget
        | PigNotConverged { .. } => SolverError::new_err(message),
        TooLongToDraw { .. } => PyOverflowError::new_err(message),
        OutOfMemory { .. } => PyMemoryError::new_err(message),
        Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}

/// What to do instead.
fn advice(error: &Error) -> Option<String> {
    use Error::*;
    Some(match *error {
        NeverEnds { board, .. } => format!("As it is, {} is inf.", exact_call(board)),
        MayNeverEnd { board, .. } => format!(
            "As it is, {}.finish_probability() gives the chance that a game ends.",
            distribution_call(board)
        ),
        TooLongToPlay { mean, .. } | TooLongToPrint { mean, .. } if mean.to_f64().is_infinite() => {
            return None;
        }
        TooLongToPlay { board, .. } => {
            format!("{} gives the exact average at once.", exact_call(board))
        }
        TooLongToPrint { board, .. } => {
            format!("Play it without output, or let {} give the exact average.", exact_call(board))
        }
        GridTooLongToPlay { .. } => {
            "snakes.expected_turns gives the exact averages at once.".into()
        }
        ThrowTooLong { .. } => "A lighter top face would help, and on a board, \
                                board.expected_turns() gives the exact average."
            .into(),
        PigTooLongToPlay { .. } => "pig.win_probability gives the exact chances.".into(),
        PigWipesTooOften { .. } => "A lower goal or a smaller weight for wipe would help.".into(),
        TooTangled { .. } => "Fewer or shorter snakes would help, and board.simulate(games) can \
                              estimate the answer if games are not too long."
            .into(),
        NoTail { known_turns, .. } => format!(
            "pmf, cdf and sf are known up to {known_turns} turns, and mean and var do not need \
             the tail."
        ),
        TooFarToFollow { .. } => "mean and var follow no games, and board.simulate(games) can \
                                  estimate the answer if games are not too long."
            .into(),
        _ => return None,
    })
}

fn exact_call(board: BoardName) -> String {
    match (board.origin, board.k) {
        (Origin::Start, Some(k)) => format!("snakes.expected_turns({}, {k})", board.length),
        (Origin::Start, None) => "board.expected_turns()".into(),
        (Origin::Square(square), _) => format!("{}.remaining_turns()[{square}]", variable(board)),
        (Origin::Squares, _) => format!("{}.remaining_turns()[start]", variable(board)),
    }
}

fn distribution_call(board: BoardName) -> String {
    match board.origin {
        Origin::Square(square) => format!("{}.distribution(start={square})", variable(board)),
        _ => format!("{}.distribution()", variable(board)),
    }
}

/// The board in Python.
fn variable(board: BoardName) -> String {
    board.k.map_or("board".into(), |k| format!("snakes.Board.homework({}, {k})", board.length))
}
