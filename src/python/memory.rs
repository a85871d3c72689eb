//! The machine's memory, against which the core's vectors and Python's arrays are both held.

use pyo3::prelude::*;

use crate::memory;

/// Windows has no `sysconf` and needs none, since it grants only memory that it can back.
pub fn measure(py: Python) {
    let sysconf = |name| py.import("os")?.call_method1("sysconf", (name,))?.extract::<f64>();
    // A system that does not know gives -1.
    if let (Ok(pages @ 1.0..), Ok(bytes)) = (sysconf("SC_PHYS_PAGES"), sysconf("SC_PAGE_SIZE")) {
        _ = memory::MACHINE.set(pages * bytes);
    }
}

#[pyfunction]
pub fn check_memory(bytes: f64) -> PyResult<()> {
    Ok(memory::check(bytes)?)
}
