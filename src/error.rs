//! Why a job was refused or stopped. Each text is a whole message for the user.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The arguments break a rule.
    #[error("{0}")]
    Invalid(String),
    /// Playing would take for ever, or far too long.
    #[error("{0}")]
    Endless(String),
    /// An exact answer is beyond the solver's limits.
    #[error("{0}")]
    Solver(String),
    /// The result does not fit in its integer type.
    #[error("{0}")]
    Overflow(String),
    /// The result does not fit in memory.
    #[error("{0}")]
    Memory(String),
    /// Whoever watches the job has stopped it.
    #[error("interrupted")]
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;
