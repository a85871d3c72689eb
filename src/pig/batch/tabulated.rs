//! The scheme for any two strategies, any rules and any goal: a roll at a time.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::{Columns, record};
use crate::error::Result;
use crate::pig::rules::Roll;
use crate::pig::{Decisions, Game};
use crate::random::Generator;
use crate::watch::Watch;

pub fn play(
    game: &Game,
    players: [&Decisions; 2],
    mut generator: Generator,
    mut columns: Columns,
    watch: &mut Watch,
) -> Result<()> {
    let (rolls, chances): (Vec<_>, Vec<_>) = game.rules.rolls().unzip();
    let index = WeightedIndex::new(chances).expect("the chances add up to 1");
    for slot in 0..columns[0].len() {
        let (mut totals, mut turns) = ([0; 2], 0);
        while totals.iter().all(|&total| total < game.goal) {
            let (own, mut turn) = (totals[turns % 2], 0);
            let row = players[turns % 2].row(own, totals[1 - turns % 2]);
            totals[turns % 2] = loop {
                match rolls[generator.sample(&index)] {
                    Roll::Gain(gain) if row.rolls(turn + gain) => turn += gain,
                    Roll::Gain(gain) => break own + turn + gain,
                    Roll::Bust => break own + game.rules.consolation(),
                    Roll::Wipe => break 0,
                }
            };
            turns += 1;
            watch.spend(64)?;
        }
        let row = [1 - turns % 2, turns, totals[0], totals[1]];
        record(&mut columns, slot, row.map(|value| value as i64));
        watch.count(1);
    }
    Ok(())
}
