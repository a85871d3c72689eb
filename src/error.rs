//! Why a job was refused or stopped. The texts state the facts, and the bindings add advice.

use std::fmt;
use std::ops::RangeInclusive;

use crate::wide_float::WideFloat;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("a die needs a face with a weight above 0")]
    NoFaces,
    #[error("an exploding die needs at least 2 possible faces, got 1: the throw would never end")]
    EndlessThrow,
    #[error("SNAKES_SIMD must be {}, got {name:?}", one_of(known))]
    UnknownSimdLevel { name: String, known: &'static [&'static str] },
    #[error("a stored strategy is cut short")]
    StrategyCutShort,
    #[error("goal must be from 1 to {most} under rules that {cause}, got {goal}")]
    PigGoalTooHigh { goal: usize, most: usize, cause: &'static str },

    #[error("a game {board} can never end: {trap}; {cure}")]
    NeverEnds { board: BoardName, trap: Trap, cure: Cure },
    #[error("a game {board} may never end: {trap}; {cure}")]
    MayNeverEnd { board: BoardName, trap: Trap, cure: Cure },
    #[error(
        "a game {board} takes about {mean} {unit}{}, too many to play (the limit is {limit:e}){}",
        in_all(*mean, *games),
        beyond_a_float(*mean)
    )]
    TooLongToPlay { board: BoardName, mean: WideFloat, unit: Unit, games: u64, limit: f64 },
    #[error(
        "a game {board} takes about {mean} turns, too many to print: {} MB, and the limit is {} MB{}",
        WideFloat::from(bytes / 1e6),
        limit / 1e6,
        beyond_a_float(*mean)
    )]
    TooLongToPrint { board: BoardName, mean: WideFloat, bytes: f64, limit: f64 },
    #[error(
        "the games on these {boards} boards take more than {limit:e} turns in all, too many to play"
    )]
    GridTooLongToPlay { boards: usize, limit: f64 },
    #[error(
        "a throw of this exploding die takes about {} dice, too many to play (the limit is {limit})",
        WideFloat::from(*dice)
    )]
    ThrowTooLong { dice: f64, limit: f64 },
    #[error(
        "a game to {goal} between these strategies takes about {mean:.1e} turns, too many to play \
         {games} of (the limit is {limit:e} in all)"
    )]
    PigTooLongToPlay { goal: usize, mean: f64, games: usize, limit: f64 },
    #[error(
        "under these rules {players} would be wiped out too often to reach {goal}: a game takes \
         more than {limit:e} turns on average"
    )]
    PigWipesTooOften { goal: usize, players: &'static str, limit: f64 },

    #[error(
        "this board is too tangled to solve: it needs {} multiplications and {:.1} GB, and the \
         limits are {max_work:e} and {} GB",
        WideFloat::from(*work),
        bytes / 1e9,
        max_bytes / 1e9
    )]
    TooTangled { work: f64, bytes: f64, max_work: f64, max_bytes: f64 },
    #[error(
        "the lengths of a game {game} have not converged to a geometric tail within the solver's \
         budget"
    )]
    NoTail { game: GameName, known_turns: usize },
    #[error(
        "this answer needs the games {board} to be followed for some {turns:.0} turns, and the \
         solver's limit on work allows about {reach:.0}"
    )]
    TooFarToFollow { board: BoardName, turns: f64, reach: f64 },
    #[error(
        "the mode of a game {game} cannot be found: every length has a chance too small for a float"
    )]
    NoMode { game: GameName },
    #[error("a race from these squares has too many kinds of ending (the limit is {limit})")]
    RaceTooHard { limit: usize },
    #[error("the answer takes more work than was allowed for it")]
    OverBudget,
    #[error("Pig's solver has not converged in {rounds} rounds")]
    PigNotConverged { rounds: usize },

    #[error("a game {game} {}, which int64 cannot hold", how_long(*mean))]
    TooLongToDraw { game: GameName, mean: WideFloat },
    #[error("this needs at least {:.0} MB, which does not fit in memory", (bytes / 1e6).ceil())]
    OutOfMemory { bytes: f64 },
    /// Whoever watches the job has stopped it.
    #[error("interrupted")]
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;

/// Enough of a board to tell which one is meant. It completes "a game ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardName {
    pub length: u32,
    /// Only a homework board has one.
    pub k: Option<u64>,
    pub origin: Origin,
}

/// Where the games on a board begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Start,
    Square(u32),
    Squares,
}

impl fmt::Display for BoardName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.origin {
            Origin::Start => {}
            Origin::Square(square) => write!(f, "from square {square} ")?,
            Origin::Squares => f.write_str("from these squares ")?,
        }
        match self.k {
            Some(k) => write!(f, "with length={}, k={k}", self.length),
            None => write!(f, "on this board of {} squares", self.length),
        }
    }
}

/// Any game whose length has a distribution. It too completes "a game ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameName {
    Board(BoardName),
    PigAlone { goal: usize },
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board(board) => board.fmt(f),
            Self::PigAlone { goal } => write!(f, "of Pig alone to {goal}"),
        }
    }
}

/// A square from which no throw leads on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    pub square: u32,
    /// From the first to the last of the snakes that its throws land on.
    pub snakes: Option<RangeInclusive<u32>>,
    /// Whether they land on every square in between too.
    pub is_wall: bool,
    /// The total that would win, if the die can throw a higher one.
    pub needs: Option<u32>,
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a piece on square {} gets no further, since ", self.square)?;
        if let Some(total) = self.needs {
            write!(f, "it needs a total of {total}, which the dice cannot throw")?;
        }
        let Some((first, last)) = self.snakes.clone().map(RangeInclusive::into_inner) else {
            return Ok(());
        };
        f.write_str(self.needs.map_or("every throw", |_| ", and every lower one"))?;
        match self.is_wall {
            true if first == last => write!(f, " lands on the snake on {first}"),
            true => write!(f, " lands on the wall of snakes from {first} to {last}"),
            false => write!(f, " lands on a snake between {first} and {last}"),
        }
    }
}

/// What to change so that games end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cure {
    #[error(r#"with overshoot="win", every game would end"#)]
    Win,
    #[error(r#"with overshoot="bounce" or overshoot="win", every game would end"#)]
    WinOrBounce,
    #[error("with any k above 1, every game would end")]
    WiderSpacing,
    #[error("take away a snake there, or use a die that can pass them")]
    FewerSnakes,
    #[error(r#"overshoot="win" would free that piece, but snakes trap others"#)]
    WinAndFewerSnakes,
}

/// What the length of a game is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Turns,
    Throws,
    Dice,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Turns => "turns",
            Self::Throws => "throws",
            Self::Dice => "dice",
        })
    }
}

fn one_of(names: &[&str]) -> String {
    names
        .split_last()
        .map_or(String::new(), |(last, rest)| format!("{} or {last}", rest.join(", ")))
}

fn in_all(mean: WideFloat, games: u64) -> String {
    match games {
        1 => String::new(),
        _ => format!(", and {games} games about {}", mean * WideFloat::from(games as f64)),
    }
}

fn beyond_a_float(mean: WideFloat) -> &'static str {
    match mean.to_f64().is_finite() {
        true => "",
        false => ". Even its exact average is too large for a float",
    }
}

fn how_long(mean: WideFloat) -> String {
    match mean.is_finite() {
        true => format!("takes about {mean} turns, and may take over 9.2e18"),
        false => "may last for ever".into(),
    }
}
