//! A six-sided die, thrown exactly as `random.randint(1, 6)` would throw it.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::arguments::{Any, in_range};
use crate::die::{Die, Face, Total};
use crate::random::Twister;

/// The parts of `random` that stay the same whatever a test patches.
struct Random {
    module: Py<PyModule>,
    randint: Py<PyAny>,
    getrandbits: Py<PyAny>,
    /// These two are the C base class's. They run no Python code, so no other thread gets in
    /// between them, and they leave `gauss_next` alone.
    getstate: Py<PyAny>,
    setstate: Py<PyAny>,
}

impl Random {
    fn get(py: Python<'_>) -> PyResult<&'static Self> {
        static RANDOM: PyOnceLock<Random> = PyOnceLock::new();
        RANDOM.get_or_try_init(py, || {
            let module = py.import("random")?;
            let shared = module.getattr("_inst")?;
            let base = py.import("_random")?.getattr("Random")?;
            let method = |name| base.getattr(name)?.call_method1("__get__", (&shared,));
            Ok(Self {
                randint: shared.getattr("randint")?.unbind(),
                getrandbits: method("getrandbits")?.unbind(),
                getstate: method("getstate")?.unbind(),
                setstate: method("setstate")?.unbind(),
                module: module.unbind(),
            })
        })
    }
}

pub struct Randint<'py> {
    py: Python<'py>,
    random: &'static Random,
    /// What stands in for `random.randint`, if anything does.
    replacement: Option<Any<'py>>,
}

impl<'py> Randint<'py> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        let random = Random::get(py)?;
        let randint = random.module.bind(py).getattr(intern!(py, "randint"))?;
        let is_genuine = random.randint.bind(py).eq(&randint)?;
        Ok(Self { py, random, replacement: (!is_genuine).then_some(randint) })
    }

    pub fn is_replaced(&self) -> bool {
        self.replacement.is_some()
    }

    pub fn throw(&self) -> PyResult<Total> {
        Die::HOMEWORK.throw(|| self.roll())
    }

    pub fn roll(&self) -> PyResult<Face> {
        if let Some(randint) = &self.replacement {
            self.py.check_signals()?;
            let faces = Die::HOMEWORK.faces();
            return in_range(
                "what random.randint(1, 6) returns",
                &randint.call1((1, faces))?,
                1..=faces,
            );
        }
        loop {
            let bits = self.random.getrandbits.bind(self.py).call1((Twister::BITS_PER_DIE,))?;
            if let Some(face) = Twister::face(bits.extract()?) {
                return Ok(face);
            }
        }
    }

    /// Lends the generator's state to `play`, which runs no Python code, and gives it back.
    pub fn borrow(&self, play: impl FnOnce(&mut Twister)) -> PyResult<()> {
        let mut twister =
            Twister::from_state(&self.random.getstate.bind(self.py).call0()?.extract()?);
        play(&mut twister);
        self.random.setstate.bind(self.py).call1((PyTuple::new(self.py, twister.state())?,))?;
        Ok(())
    }
}
