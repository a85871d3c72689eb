//! What `snakes.pig` delegates to.

use numpy::{IntoPyArray, PyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments::{self, Any, in_range};
use super::distribution::NativeDistribution;
use super::job;
use crate::error::Result;
use crate::lengths::Distribution;
use crate::pig::limits::{MAX_GOAL, MAX_POINTS, MAX_TURN_SCORES};
use crate::pig::rules::{Score, has_won};
use crate::pig::solitaire::{self, Fastest, Solitaire};
use crate::pig::{
    self, Decisions, Game, Method, Rule, Rules, Solution, Strategy, batch, both_decisions, tables,
};
use crate::random::Key;
use crate::watch::Watch;

fn score(name: &str, value: &Any, most: Score) -> PyResult<Score> {
    Ok(in_range(name, value, 0..=most as u32)? as Score)
}

/// A position whose totals are at most `most`.
fn position(own: &Any, opponent: &Any, turn: &Any, most: Score) -> PyResult<[Score; 3]> {
    let (own, opponent) = (score("own", own, most)?, score("opponent", opponent, most)?);
    Ok([own, opponent, score("turn", turn, MAX_POINTS)?])
}

/// The goal, if it is allowed.
#[pyfunction]
pub fn pig_goal(goal: &Any) -> PyResult<Score> {
    Ok(in_range("goal", goal, 1..=MAX_GOAL as u32)? as Score)
}

#[pyclass(frozen, name = "Rules", module = "snakes._native")]
pub struct NativeRules(Rules);

#[pymethods]
impl NativeRules {
    /// Python has checked these.
    #[new]
    fn new(gains: Vec<(Score, f64)>, bust: f64, wipe: f64, consolation: Score) -> Self {
        Self(Rules::new(gains, bust, wipe, consolation))
    }

    fn turn_scores<'py>(&self, points: &Any<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let chances = pig::turn_scores(&self.0, score("points", points, MAX_TURN_SCORES)?)?;
        Ok(chances.into_pyarray(points.py()))
    }
}

#[pyclass(frozen, name = "Game", module = "snakes._native")]
pub struct NativeGame(Game);

#[pymethods]
impl NativeGame {
    #[new]
    fn new(py: Python, rules: &NativeRules, goal: Score) -> PyResult<Self> {
        job::run(py, |watch| Game::new(rules.0.clone(), goal, watch)).map(Self)
    }

    fn best_chance(&self, py: Python, turns: u64) -> PyResult<f64> {
        job::run(py, |watch| solitaire::best_chance(&self.0, turns, watch))
    }

    fn round_robin(
        &self,
        players: Vec<Py<NativeStrategy>>,
        mut chances: PyReadwriteArray1<f64>,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let (py, chances) = (chances.py(), chances.as_slice_mut()?);
        let players = Vec::from_iter(players.iter().map(|player| &player.get().0));
        job::run_with_progress(py, &progress, |watch| {
            pig::round_robin(&self.0, &players, chances, watch)
        })
    }
}

/// Python has checked every goal and game here, and that each strategy knows it.
#[pyclass(frozen, name = "Strategy", module = "snakes._native")]
pub struct NativeStrategy(Strategy);

impl NativeStrategy {
    fn solved(
        py: Python,
        solve: impl FnOnce(&mut Watch) -> Result<Method> + Send,
    ) -> PyResult<Self> {
        Ok(Self(job::run(py, solve)?.into()))
    }

    fn solution(&self) -> PyResult<&Solution> {
        let unsolved = || PyValueError::new_err("only a solved strategy knows its chances");
        self.0.solution().ok_or_else(unsolved)
    }
}

#[pymethods]
impl NativeStrategy {
    #[staticmethod]
    fn hold_at(points: &Any) -> PyResult<Self> {
        Ok(Self(Rule::HoldAt(score("points", points, MAX_POINTS)?).into()))
    }

    #[staticmethod]
    fn chase(points: &Any, threshold: &Any) -> PyResult<Self> {
        let points = score("points", points, MAX_POINTS)?;
        let threshold = score("threshold", threshold, MAX_POINTS)?;
        Ok(Self(Rule::Chase { points, threshold }.into()))
    }

    #[staticmethod]
    fn keep_pace() -> Self {
        Self(Rule::KeepPace.into())
    }

    #[staticmethod]
    fn optimal(py: Python, game: &NativeGame) -> PyResult<Self> {
        Self::solved(py, |watch| Solution::optimal(&game.0, watch).map(Method::Solved))
    }

    #[staticmethod]
    fn fastest(py: Python, game: &NativeGame) -> PyResult<Self> {
        Self::solved(py, |watch| Fastest::new(&game.0, watch).map(Method::Fastest))
    }

    fn best_response(&self, py: Python, game: &NativeGame) -> PyResult<Self> {
        Self::solved(py, |watch| {
            let opponent = self.0.decisions(game.0.goal(), watch)?;
            Solution::best_response(&game.0, &opponent, watch).map(Method::Solved)
        })
    }

    /// `choices` gets each own total, and gives a byte for each opponent's total and turn score
    /// from 1, which is 1 to roll. The last opponent's total that it gives stands for the rest.
    #[staticmethod]
    fn tabulate(choices: &Any, goal: Score) -> PyResult<Self> {
        let mut given = PyBytes::new(choices.py(), &[]);
        let decisions = Decisions::tabulate::<PyErr>(goal, |own, opponent, rolls| {
            if opponent == 0 {
                given = choices.call1((own,))?.cast_into()?;
            }
            let row = given.as_bytes().iter().skip(opponent * (rolls.len() - 1));
            rolls[1..].iter_mut().zip(row).for_each(|(roll, &choice)| *roll = choice == 1);
            Ok(())
        })?;
        Ok(Self(Method::Tabulated(decisions).into()))
    }

    /// A byte for each position in these columns, which is 1 where it rolls.
    fn choices(&self, positions: [Vec<Score>; 3], goal: Score) -> Vec<u8> {
        let [owns, opponents, turns] = positions;
        let rolls = |((own, opponent), turn)| self.0.rolls(own, opponent, turn, goal).into();
        owns.into_iter().zip(opponents).zip(turns).map(rolls).collect()
    }

    #[staticmethod]
    fn from_bytes(goal: &Any, bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(Method::Tabulated(Decisions::from_bytes(pig_goal(goal)?, bytes)?).into()))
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
        // A user's function may ask a rule about a game to any goal.
        let most = self.0.goal().map_or(MAX_POINTS, |goal| goal - 1);
        let [own, opponent, turn] = position(own, opponent, turn, most)?;
        Ok(self.0.rolls(own, opponent, turn, goal))
    }

    fn advise(&self, own: &Any, opponent: &Any, turn: &Any) -> PyResult<(bool, f64, f64)> {
        let solution = self.solution()?;
        let goal = solution.game.goal();
        let [own, opponent, turn] = position(own, opponent, turn, goal - 1)?;
        if has_won(own, turn, goal) {
            return Err(PyValueError::new_err(format!(
                "own + turn must be below the goal of {goal}, got {own} + {turn}: that has already \
                 won"
            )));
        }
        let advice = solution.advise(own, opponent, turn);
        Ok((advice.roll, advice.win_if_roll, advice.win_if_hold))
    }

    fn table(&self, py: Python, goal: Score, mut table: PyReadwriteArray1<bool>) -> PyResult<()> {
        let table = table.as_slice_mut()?;
        job::run(py, |watch| tables::rolls(&*self.0.decisions(goal, watch)?, table, watch))
    }

    fn win_table(
        &self,
        second: &Self,
        game: &NativeGame,
        mut table: PyReadwriteArray1<f64>,
    ) -> PyResult<()> {
        let (py, table) = (table.py(), table.as_slice_mut()?);
        job::run(py, |watch| {
            let [first, second] = both_decisions([&self.0, &second.0], &game.0, watch)?;
            tables::wins(&game.0, [&first, &second], table, watch)
        })
    }

    fn losses(&self, optimal: &Self, mut table: PyReadwriteArray1<f64>) -> PyResult<()> {
        let (py, table, solution) = (table.py(), table.as_slice_mut()?, optimal.solution()?);
        job::run(py, |watch| {
            let [mine, best] = both_decisions([&self.0, &optimal.0], &solution.game, watch)?;
            tables::losses(solution, [&mine, &best], table, watch)
        })
    }

    fn solitaire(slf: Py<Self>, game: &NativeGame, budget: Option<u64>) -> NativeDistribution {
        let game = game.0.clone();
        NativeDistribution::new(budget, move |watch| {
            Solitaire::new(&game, &slf.get().0, watch).map(Distribution::new)
        })
    }

    fn win_probabilities(
        &self,
        py: Python,
        second: &Self,
        game: &NativeGame,
        scores: [Score; 2],
    ) -> PyResult<[f64; 2]> {
        job::run(py, |watch| pig::win_probabilities(&game.0, [&self.0, &second.0], scores, watch))
    }

    fn simulate(
        &self,
        second: &Self,
        game: &NativeGame,
        mut columns: [PyReadwriteArray1<i64>; 4],
        key: [u64; 4],
        workers: &Any,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let (py, workers) = (workers.py(), arguments::workers(workers)?);
        let [a, b, c, d] = columns.each_mut().map(PyReadwriteArray1::as_slice_mut);
        let columns = [a?, b?, c?, d?];
        let batch = batch::Batch { game: &game.0, key: Key(key), workers, level: job::level()? };
        job::run_with_progress(py, &progress, |watch| {
            batch.simulate([&self.0, &second.0], columns, watch)
        })
    }
}
