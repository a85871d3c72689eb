//! What `snakes.Board` delegates to.

use std::cmp::Ordering::{self, Greater, Less};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use numpy::ndarray::FoldWhile::{Continue, Done};
use numpy::ndarray::Zip;
use numpy::{
    IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArrayDyn, PyReadwriteArray1,
    PyReadwriteArrayDyn,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arguments::{Any, at_least, in_range, length_and_k, shown};
use super::batch::Options;
use super::die::NativeDie;
use super::distribution::NativeDistribution;
use super::job;
use crate::board::exact::{self, Race};
use crate::board::limits::{MAX_LENGTH, MAX_PLAYERS};
use crate::board::{Board, Course, Overshoot, Setup, Square, batch, forecast};
use crate::die::Total;
use crate::memory;
use crate::random::Key;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

fn overshoot_rule(name: &Any) -> PyResult<Overshoot> {
    let refusal = || format!("overshoot must be 'stay', 'win' or 'bounce', got {}", shown(name));
    let text = name.cast::<PyString>().map_err(|_| PyTypeError::new_err(refusal()))?;
    match &*text.to_string_lossy() {
        "stay" => Ok(Overshoot::Stay),
        "win" => Ok(Overshoot::Win),
        "bounce" => Ok(Overshoot::Bounce),
        _ => Err(PyValueError::new_err(refusal())),
    }
}

/// An argument that lists jumps.
struct Kind {
    name: &'static str,
    each: &'static str,
    examples: [(Square, Square); 2],
    /// How a jump's end must compare with its first square, and the word for that.
    way: Option<(Ordering, &'static str)>,
}

const KINDS: [Kind; 3] = [
    Kind { name: "jumps", each: "jump", examples: [(4, 14), (16, 6)], way: None },
    Kind {
        name: "snakes",
        each: "snake",
        examples: [(16, 6), (47, 26)],
        way: Some((Less, "down")),
    },
    Kind {
        name: "ladders",
        each: "ladder",
        examples: [(4, 14), (9, 31)],
        way: Some((Greater, "up")),
    },
];

impl Kind {
    /// From a mapping, or from pairs.
    fn read(
        &self,
        given: &Any,
        squares: RangeInclusive<Square>,
        jumps: &mut Vec<(Square, Square)>,
    ) -> PyResult<()> {
        let Self { name, each, examples, way } = *self;
        let refusal = |_| {
            PyTypeError::new_err(format!(
                "{name} must be a mapping such as {:?} or pairs such as {examples:?}, got {}",
                BTreeMap::from(examples),
                shown(given)
            ))
        };
        let is_mapping = given.hasattr("items")?;
        let pairs = if is_mapping { given.call_method0("items")? } else { given.clone() };
        let first_square = match is_mapping {
            true => format!("each key of {name}"),
            false => format!("the first square of each {each}"),
        };
        for pair in pairs.try_iter().map_err(refusal)? {
            given.py().check_signals()?;
            let [from, to]: [Any; 2] = pair?.extract().map_err(refusal)?;
            let from = in_range(&first_square, &from, squares.clone())?;
            let end = match is_mapping {
                true => format!("{name}[{from}]"),
                false => format!("the end of the {each} from {from}"),
            };
            let to = in_range(&end, &to, squares.clone())?;
            if let Some((_, word)) = way.filter(|&(order, _)| to.cmp(&from) != order) {
                return Err(PyValueError::new_err(format!(
                    "the {each} on square {from} leads to {to}, but a {each} must lead {word}"
                )));
            } else if from != *squares.end() {
                memory::push(jumps, (from, to))?;
            } else if to != from {
                return Err(PyValueError::new_err(format!(
                    "{name} has one from {from}, but no jump may begin on the last square"
                )));
            }
        }
        Ok(())
    }
}

/// All that the arguments of [`KINDS`] list.
fn merged(given: &[Any; 3], squares: RangeInclusive<Square>) -> PyResult<Vec<(Square, Square)>> {
    let mut jumps = vec![];
    for (kind, given) in KINDS.iter().zip(given).filter(|(_, given)| !given.is_none()) {
        kind.read(given, squares.clone(), &mut jumps)?;
    }
    jumps.sort_unstable();
    match jumps.windows(2).find(|both| both[0].0 == both[1].0 && both[0] != both[1]) {
        Some(&[(from, one), (_, other)]) => Err(PyValueError::new_err(format!(
            "a square can have only one jump, but there are two from {from}, to {one} and to {other}"
        ))),
        _ => Ok(jumps),
    }
}

/// The square of each seat, from a number of players or from a sequence of squares.
fn seats(players: &Any, board: &Board) -> PyResult<Vec<Square>> {
    let count = match players.len() {
        Ok(count) if !players.is_instance_of::<PyString>() => count,
        _ => {
            return Ok(vec![
                board.start();
                in_range("players", players, 1..=MAX_PLAYERS)? as usize
            ]);
        }
    };
    if !(1..=MAX_PLAYERS as usize).contains(&count) {
        return Err(PyValueError::new_err(format!(
            "players must list from 1 to {MAX_PLAYERS} squares, got {count}"
        )));
    }
    // A set or a mapping would not say who throws next.
    let squares: Vec<Any> = players.extract().map_err(|_| {
        PyTypeError::new_err(format!(
            "players must be an integer or a sequence of squares, got {}",
            shown(players)
        ))
    })?;
    let on_the_board =
        |square| in_range("each square in players", square, board.start()..=board.length());
    squares.iter().map(on_the_board).collect()
}

/// Python has checked that the `starts` are on the board.
fn setup<'a>(board: &Board, starts: &'a Option<PyReadonlyArray1<Square>>) -> PyResult<Setup<'a>> {
    Ok(match starts {
        Some(starts) => Setup { board: board.clone(), starts: starts.as_slice()? },
        None => Setup::usual(board.clone()),
    })
}

#[pyclass(frozen, name = "Board", module = "snakes._native")]
pub struct NativeBoard(Board);

#[pymethods]
impl NativeBoard {
    #[new]
    fn new(
        length: &Any,
        jumps: [Any; 3],
        start: &Any,
        die: &NativeDie,
        overshoot: &Any,
    ) -> PyResult<Self> {
        let length = in_range("length", length, 1..=MAX_LENGTH)?;
        let start = in_range("start", start, 0..=1)?;
        let jumps = merged(&jumps, start..=length)?;
        Ok(Self(Board::new(length, jumps, start, die.0.clone(), overshoot_rule(overshoot)?)))
    }

    #[staticmethod]
    fn homework(length: &Any, k: &Any) -> PyResult<Self> {
        let (length, k) = length_and_k(length, k)?;
        Ok(Self(Board::homework(length, k)))
    }

    #[getter]
    fn length(&self) -> Square {
        self.0.length()
    }

    #[getter]
    fn start(&self) -> Square {
        self.0.start()
    }

    #[getter]
    fn k(&self) -> Option<u64> {
        self.0.name().k
    }

    /// Where each begins, and where it ends.
    fn jumps<'py>(&self, py: Python<'py>) -> PyResult<[Array<'py, Square>; 2]> {
        let from = memory::collect(self.0.jumps().map(|(from, _)| from))?;
        let to = memory::collect(from.iter().filter_map(|&from| self.0.jump_from(from)))?;
        Ok([from, to].map(|squares| squares.into_pyarray(py)))
    }

    fn advance(&self, position: &Any, total: &Any) -> PyResult<Square> {
        let position = in_range("position", position, self.0.start()..=self.0.length())?;
        Ok(self.0.advance(position, at_least("total", total, 1)?))
    }

    /// Where a throw leaves the piece before any jump.
    fn landing(&self, position: Square, total: u32) -> Square {
        self.0.landing(Total::from(position) + Total::from(total)).unwrap_or(position)
    }

    /// Moves each of `squares` by its total, from its square in `before` if that is given. Python
    /// has checked them all, and given them one shape.
    fn advance_all(
        &self,
        py: Python,
        mut squares: PyReadwriteArrayDyn<i64>,
        totals: PyReadonlyArrayDyn<i64>,
        before: Option<PyReadonlyArrayDyn<i64>>,
    ) -> PyResult<()> {
        let (board, moves) = (&self.0, Zip::from(squares.as_array_mut()).and(totals.as_array()));
        let before = before.as_ref().map(|before| before.as_array());
        job::run(py, |watch| {
            // The table pays for itself with a few moves for every hundred squares.
            let course =
                (32 * moves.size() > board.span()).then(|| Course::new(board)).transpose()?;
            let mut advance = |from: i64, total: i64, square: &mut i64| {
                let (from, total) = (from as Square, total as Total);
                *square = match &course {
                    Some(course) => course.square_after(from, total).into(),
                    None => board.advance(from, total).into(),
                };
                watch.spend(2).map_or_else(|error| Done(Err(error)), |()| Continue(Ok(())))
            };
            let moved = match before {
                Some(before) => moves
                    .and(before)
                    .fold_while(Ok(()), |_, square, &total, &from| advance(from, total, square)),
                None => {
                    moves.fold_while(Ok(()), |_, square, &total| advance(*square, total, square))
                }
            };
            moved.into_inner()
        })
    }

    fn simulate(
        &self,
        py: Python,
        starts: Option<PyReadonlyArray1<Square>>,
        mut turns: PyReadwriteArrayDyn<i64>,
        options: Options,
    ) -> PyResult<()> {
        let unit = if self.0.die().throws_again() { "throw" } else { "turn" };
        let setups = std::iter::once(setup(&self.0, &starts)?);
        super::batch::simulate(py, setups, turns.as_slice_mut()?, options.read(unit)?)
    }

    fn positions(
        &self,
        py: Python,
        starts: Option<PyReadonlyArray1<Square>>,
        turns: usize,
        mut cells: PyReadwriteArrayDyn<i32>,
        options: Options,
    ) -> PyResult<()> {
        let (setup, cells) = (setup(&self.0, &starts)?, cells.as_slice_mut()?);
        let (batch, mut bar) = options.read("position")?;
        bar.total = Some(cells.len() as u64);
        bar.during(py, |watch| batch.positions(&setup, turns, cells, watch))?;
        bar.finish(py)
    }

    fn trace<'py>(&self, games: &Any<'py>, key: [u64; 4]) -> PyResult<[Array<'py, i64>; 4]> {
        let (py, games) = (games.py(), at_least("games", games, 0)?);
        let columns =
            job::run(py, |watch| batch::trace(&self.0, games, Key(key), job::level()?, watch))?;
        Ok(columns.map(|column| column.into_pyarray(py)))
    }

    fn expected_turns(&self, py: Python) -> PyResult<f64> {
        Ok(job::run(py, |watch| exact::mean(&self.0, watch))?.to_f64())
    }

    fn remaining_turns<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        Ok(job::run(py, |watch| exact::remaining_turns(&self.0, watch))?.into_pyarray(py))
    }

    fn expected_visits<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        Ok(job::run(py, |watch| exact::expected_visits(&self.0, watch))?.into_pyarray(py))
    }

    fn transition_matrix(&self, py: Python, mut matrix: PyReadwriteArray1<f64>) -> PyResult<()> {
        let matrix = matrix.as_slice_mut()?;
        job::run(py, |watch| exact::transition_matrix(&self.0, matrix, watch))
    }

    fn expected_jumps<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        Ok(job::run(py, |watch| exact::expected_jumps(&self.0, watch))?.into_pyarray(py))
    }

    fn expected_rounds(&self, py: Python, players: &Any) -> PyResult<f64> {
        let seats = seats(players, &self.0)?;
        job::run(py, |watch| Race::new(&self.0, &seats, watch)?.expected_rounds(watch))
    }

    fn win_probabilities(&self, py: Python, players: &Any) -> PyResult<Vec<f64>> {
        let seats = seats(players, &self.0)?;
        job::run(py, |watch| Race::new(&self.0, &seats, watch)?.win_probabilities(watch))
    }

    /// What playing a game costs. It refuses a game that may never end.
    fn expected_throws(&self, py: Python) -> PyResult<f64> {
        let setup = Setup::usual(self.0.clone());
        Ok(job::run(py, |watch| forecast::mean_throws(&setup, watch))?.to_f64())
    }

    /// Refuses a board on which a game may never end, and names the place.
    fn check_ends(&self, py: Python, start: &Any) -> PyResult<()> {
        let starts = &[in_range("start", start, self.0.start()..=self.0.length())?];
        job::run(py, |watch| exact::check_ends(&Setup { board: self.0.clone(), starts }, watch))
    }

    /// All its answers together may take `budget` steps of work.
    fn distribution(&self, start: &Any, budget: Option<u64>) -> PyResult<NativeDistribution> {
        let start = in_range("start", start, self.0.start()..=self.0.length())?;
        let board = self.0.clone();
        Ok(NativeDistribution::new(budget, move |watch| exact::distribution(&board, start, watch)))
    }
}
