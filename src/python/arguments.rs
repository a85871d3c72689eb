//! Checks arguments, with messages that name the argument, the value and what is allowed.

use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::board::Square;
use crate::board::limits::MAX_LENGTH;
use crate::memory;
use crate::parallel::Workers;

pub type Any<'py> = Bound<'py, PyAny>;

/// Anything with `__index__`, such as a NumPy integer, if it is in range.
#[pyfunction]
#[pyo3(signature = (name, value, low, high = i64::MAX))]
#[inline]
pub fn integer(name: &str, value: &Any, low: i64, high: i64) -> PyResult<i64> {
    match value.extract::<i64>() {
        Ok(number) if (low..=high).contains(&number) => Ok(number),
        other => Err(refusal(name, value, low, high, other)),
    }
}

#[cold]
fn refusal(name: &str, value: &Any, low: i64, high: i64, extracted: PyResult<i64>) -> PyErr {
    let allowed = match high {
        i64::MAX if extracted.is_ok() => format!("at least {low}"),
        i64::MAX => format!("from {low} to 2**63 - 1"),
        _ => format!("from {low} to {high}"),
    };
    match extracted {
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            PyTypeError::new_err(format!("{name} must be an integer, got {}", shown(value)))
        }
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => error,
        _ => PyValueError::new_err(format!("{name} must be {allowed}, got {}", shown(value))),
    }
}

/// A repr short enough for a message.
#[pyfunction]
pub fn shown(value: &Any) -> String {
    let text = value.py().import("reprlib").and_then(|it| it.call_method1("repr", (value,)));
    // Python refuses to print an integer of thousands of digits.
    text.map_or("a value too long to print".into(), |text| text.to_string())
}

/// A boolean of Python or NumPy, or the integer 0 or 1.
#[pyfunction]
pub fn flag(name: &str, value: &Any) -> PyResult<bool> {
    value.extract().or_else(|_| match value.extract::<u8>() {
        Ok(number @ 0..=1) => Ok(number == 1),
        _ => {
            Err(PyTypeError::new_err(format!("{name} must be True or False, got {}", shown(value))))
        }
    })
}

#[inline]
pub fn in_range(name: &str, value: &Any, range: RangeInclusive<u32>) -> PyResult<u32> {
    Ok(integer(name, value, (*range.start()).into(), (*range.end()).into())? as u32)
}

#[inline]
pub fn at_least(name: &str, value: &Any, low: i64) -> PyResult<u64> {
    Ok(integer(name, value, low, i64::MAX)? as u64)
}

#[inline]
pub fn length_and_k(length: &Any, k: &Any) -> PyResult<(Square, u64)> {
    Ok((in_range("length", length, 1..=MAX_LENGTH)?, at_least("k", k, 1)?))
}

pub fn workers(value: &Any) -> PyResult<Workers> {
    match integer("workers", value, i64::MIN, i64::MAX)? {
        -1 => Ok(Workers::EVERY_CORE),
        count @ 1.. => Ok(Workers(count as usize)),
        count => Err(PyValueError::new_err(format!(
            "workers must be at least 1, or -1 for every core, got {count}"
        ))),
    }
}

/// Refuses an array that would not fit.
#[pyfunction]
pub fn check_memory(bytes: f64) -> PyResult<()> {
    Ok(memory::check(bytes)?)
}

/// Tested for truth, as by `if`.
pub struct Truthy(pub bool);

impl FromPyObject<'_, '_> for Truthy {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.is_truthy().map(Self)
    }
}
