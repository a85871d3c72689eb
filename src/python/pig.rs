//! What `snakes.pig` delegates to.

use numpy::{IntoPyArray, PyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes};

use super::arguments::{self, Any, in_range};
use super::job;
use super::randint::Randint;
use crate::pig::limits::{MAX_GOAL, MAX_POINTS, MAX_TURN_SCORES};
use crate::pig::rules::{Score, after_roll, has_won};
use crate::pig::{self, Decisions, Rule, Solution, Strategy, batch};
use crate::random::Key;

fn score(name: &str, value: &Any, most: Score) -> PyResult<Score> {
    Ok(in_range(name, value, 0..=most as u32)? as Score)
}

/// A position that has not won.
fn position(own: &Any, opponent: &Any, turn: &Any, goal: Score) -> PyResult<[Score; 3]> {
    let (own, opponent) = (score("own", own, goal - 1)?, score("opponent", opponent, goal - 1)?);
    let turn = score("turn", turn, MAX_POINTS)?;
    if has_won(own, turn, goal) {
        return Err(PyValueError::new_err(format!(
            "own + turn must be below the goal of {goal}, got {own} + {turn}: that has already won"
        )));
    }
    Ok([own, opponent, turn])
}

/// The goal, if it is allowed.
#[pyfunction]
pub fn pig_goal(goal: &Any) -> PyResult<Score> {
    Ok(in_range("goal", goal, 1..=MAX_GOAL as u32)? as Score)
}

/// Rolls with `random.randint`. Gives the face, the turn score unless it is lost, and whether that
/// wins.
#[pyfunction]
pub fn pig_roll(
    py: Python,
    own: Score,
    turn: Score,
    goal: Score,
) -> PyResult<(u32, Option<Score>, bool)> {
    let face = Randint::new(py)?.roll()?;
    let turn = after_roll(turn, face);
    Ok((face, turn, turn.is_some_and(|turn| has_won(own, turn, goal))))
}

#[pyfunction]
pub fn turn_scores<'py>(points: &Any<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
    Ok(pig::turn_scores(score("points", points, MAX_TURN_SCORES)?)?.into_pyarray(points.py()))
}

/// Python has checked every `goal` here, and that each strategy knows it.
#[pyclass(frozen, name = "Strategy", module = "snakes._native")]
pub struct NativeStrategy(Strategy);

#[pymethods]
impl NativeStrategy {
    #[staticmethod]
    fn hold_at(points: &Any) -> PyResult<Self> {
        Ok(Self(Strategy::Rule(Rule::HoldAt(score("points", points, MAX_POINTS)?))))
    }

    #[staticmethod]
    fn chase(points: &Any, threshold: &Any) -> PyResult<Self> {
        let points = score("points", points, MAX_POINTS)?;
        let threshold = score("threshold", threshold, MAX_POINTS)?;
        Ok(Self(Strategy::Rule(Rule::Chase { points, threshold })))
    }

    #[staticmethod]
    fn keep_pace() -> Self {
        Self(Strategy::Rule(Rule::KeepPace))
    }

    #[staticmethod]
    fn optimal(py: Python, goal: Score) -> PyResult<Self> {
        Ok(Self(Strategy::solved(job::run(py, |watch| Solution::optimal(goal, watch))?)))
    }

    fn best_response(&self, py: Python, goal: Score) -> PyResult<Self> {
        let solution =
            job::run(py, |watch| Solution::best_response(&*self.0.decisions(goal, watch)?, watch))?;
        Ok(Self(Strategy::solved(solution)))
    }

    /// `read` gets every answer that is no `bool`, with its position, and says whether it rolls.
    #[staticmethod]
    fn tabulate(function: &Any, read: &Any, goal: Score) -> PyResult<Self> {
        let decisions = Decisions::tabulate(goal, |own, opponent, rolls| {
            for (turn, roll) in rolls.iter_mut().enumerate().skip(1) {
                let answer = function.call1((own, opponent, turn))?;
                *roll = match answer.cast::<PyBool>() {
                    Ok(plain) => plain.is_true(),
                    Err(_) => read.call1((&answer, own, opponent, turn))?.is_truthy()?,
                };
            }
            function.py().check_signals()
        })?;
        Ok(Self(Strategy::Tabulated(decisions)))
    }

    #[staticmethod]
    fn from_bytes(goal: &Any, bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(Strategy::Tabulated(Decisions::from_bytes(pig_goal(goal)?, bytes)?)))
    }

    fn to_bytes<'py>(&self, py: Python<'py>, goal: Score) -> PyResult<Bound<'py, PyBytes>> {
        let decisions = job::run(py, |watch| self.0.decisions(goal, watch))?;
        // `PyBytes::new` would panic where this raises MemoryError.
        PyBytes::new_with(py, decisions.as_bytes().len(), |bytes| {
            bytes.copy_from_slice(decisions.as_bytes());
            Ok(())
        })
    }

    #[getter]
    fn goal(&self) -> Option<Score> {
        self.0.goal()
    }

    fn rolls(&self, own: &Any, opponent: &Any, turn: &Any, goal: Score) -> PyResult<bool> {
        let [own, opponent, turn] = match self.0 {
            // A user's function may ask a rule about a game to any goal.
            Strategy::Rule(_) => [
                score("own", own, MAX_POINTS)?,
                score("opponent", opponent, MAX_POINTS)?,
                score("turn", turn, MAX_POINTS)?,
            ],
            _ => position(own, opponent, turn, goal)?,
        };
        Ok(self.0.rolls(own, opponent, turn, goal))
    }

    fn advise(&self, own: &Any, opponent: &Any, turn: &Any) -> PyResult<(bool, f64, f64)> {
        let Strategy::Solved(solution, _) = &self.0 else {
            return Err(PyValueError::new_err("only a solved strategy knows its chances"));
        };
        let [own, opponent, turn] = position(own, opponent, turn, solution.goal())?;
        let advice = solution.advise(own, opponent, turn);
        Ok((advice.roll, advice.win_if_roll, advice.win_if_hold))
    }

    fn table(&self, py: Python, goal: Score, mut table: PyReadwriteArray1<bool>) -> PyResult<()> {
        let table = table.as_slice_mut()?;
        job::run(py, |watch| {
            let decisions = self.0.decisions(goal, watch)?;
            table.chunks_mut(goal).enumerate().try_for_each(|(row, rolls)| {
                let (own, opponent) = (row / goal, row % goal);
                for (turn, roll) in rolls[..goal - own].iter_mut().enumerate() {
                    *roll = decisions.rolls(own, opponent, turn);
                }
                watch.spend(goal)
            })
        })
    }

    fn win_probability(
        &self,
        py: Python,
        second: &Self,
        goal: Score,
        scores: [Score; 2],
    ) -> PyResult<f64> {
        job::run(py, |watch| pig::win_probability([&self.0, &second.0], goal, scores, watch))
    }

    fn simulate(
        &self,
        second: &Self,
        goal: Score,
        mut columns: [PyReadwriteArray1<i64>; 4],
        key: [u64; 4],
        workers: &Any,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let (py, workers) = (workers.py(), arguments::workers(workers)?);
        let [a, b, c, d] = columns.each_mut().map(PyReadwriteArray1::as_slice_mut);
        let columns = [a?, b?, c?, d?];
        let batch = batch::Batch { goal, key: Key(key), workers, level: job::level()? };
        job::run_with_progress(py, &progress, |watch| {
            batch.simulate([&self.0, &second.0], columns, watch)
        })
    }
}
