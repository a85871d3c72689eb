//! Text files in whatever encoding a spreadsheet chose.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use pyo3::prelude::*;

/// A byte-order mark decides the encoding, and without one it is detected.
#[pyfunction]
pub fn decoded(content: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(content, true);
    detector.guess(None, Utf8Detection::Allow).decode(content).0
}
