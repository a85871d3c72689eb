//! Plays one batch on one thread and prints its turns, for counting instructions under an emulator.
//!
//! usage: play LEVEL GAMES CASE, where CASE is `pig`, a homework board such as `100/5`, or the
//! squares and jumps of a board with a plain die, such as `1000+100`

use std::error::Error;

use snakes::board::{self, Board, Overshoot, Setup};
use snakes::die::{Die, Then};
use snakes::parallel::Workers;
use snakes::pig::{self, Game, Rule, Rules, Strategy};
use snakes::random::Key;
use snakes::vector::Level;
use snakes::watch::Watch;

fn board(case: &str) -> Result<Board, Box<dyn Error>> {
    if let Some((length, k)) = case.split_once('/') {
        return Ok(Board::homework(length.parse()?, k.parse()?));
    }
    let (length, jumps) = case.split_once('+').ok_or("unknown case")?;
    let (length, jumps): (u32, u32) = (length.parse()?, jumps.parse()?);
    let jumps = (1..=jumps).map(|at| (at * length / (jumps + 1), at * 7919 % length));
    Ok(Board::new(length, jumps.collect(), 0, Die::fair(6, Then::EndTurn)?, Overshoot::Stay))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, level, games, case] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: play LEVEL GAMES CASE".into());
    };
    let (level, games) = (Level::capped_at(level)?, games.parse()?);
    let (key, workers, watch) = (Key([1; 4]), Workers::ONE, &mut Watch::nobody());
    let mut columns = [(); 4].map(|()| vec![0; games]);
    if case != "pig" {
        let batch = board::batch::Batch { games, key, workers, level };
        batch.simulate(std::iter::once(Setup::usual(board(case)?)), &mut columns[1], watch)?;
    } else {
        let player = Strategy::from(Rule::HoldAt(20));
        let game = &Game::new(Rules::classic(), 100, watch)?;
        let batch = pig::batch::Batch { game, key, workers, level };
        batch.simulate([&player; 2], columns.each_mut().map(Vec::as_mut_slice), watch)?;
    }
    println!("{}", columns[1].iter().sum::<i64>());
    Ok(())
}
