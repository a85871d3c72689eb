//! Every kernel against the rules, played one lane and one byte at a time.

use proptest::prelude::*;
use rand::Rng;

use super::tables::STOPS;
use super::*;
use crate::board::{Overshoot, any_board};
use crate::die::Die;
use crate::die::tests::fair_die;
use crate::random::generator;

/// What the lanes should give, with no byte arithmetic and with rand's own generator.
fn by_the_rules(board: &Board, tables: &Tables, seeds: &Seeds, games: usize) -> Vec<i64> {
    let mut generators = seeds.map(generator);
    let mut lanes: Vec<_> = (0..LANES).map(|slot| (slot, board.start, 0, 0)).collect();
    let (mut lengths, mut next_slot) = (vec![0; games], LANES);
    while lanes.iter().any(|&(slot, ..)| slot < games) {
        let bytes = generators.iter_mut().flat_map(|generator| generator.next_u64().to_le_bytes());
        for ((slot, square, total, turns), byte) in lanes.iter_mut().zip(bytes) {
            let step = tables.steps[usize::from(byte)];
            *total += u64::from(step & !STOPS);
            if step & STOPS != 0 {
                *square = board.advance(*square, std::mem::take(total));
                *turns += 1;
            }
            if *square == board.length {
                if *slot < games {
                    lengths[*slot] = *turns;
                }
                (*slot, *square, *turns) = (next_slot, board.start, 0);
                next_slot += 1;
            }
        }
    }
    lengths
}

fn check_every_level(board: &Board, tables: &Tables, games: usize) -> Vec<i64> {
    let mut generator = Key([7; 4]).stream(games);
    let seeds = std::array::from_fn(|_| generator.random());
    let expected = by_the_rules(board, tables, &seeds, games);
    for level in Level::available() {
        let mut lengths = vec![0; games];
        level.play(tables, &seeds, &mut Tally::new(&mut lengths), &mut Watch::nobody()).unwrap();
        assert_eq!(lengths, expected, "{} on {board:?}", level.name());
    }
    expected
}

#[test]
fn at_the_edges_of_a_byte_and_of_a_block() {
    let mut checked = 0;
    for length in [2, 31, 32, 63, 64, 126, 127, 128, 129, 249, 250, 253, 254, 255, 256] {
        for overshoot in [Overshoot::Stay, Overshoot::Win, Overshoot::Bounce] {
            for (start, explode) in [(0, false), (1, false), (0, true), (1, true)] {
                let die = fair_die(6, explode);
                let board = Board::new(length, [(length - 1, 1)].into(), start, die, overshoot);
                let Some(tables) = Tables::new(&board) else { continue };
                for games in [0, 1, 63, 65, 300] {
                    check_every_level(&board, &tables, games);
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 120, "only {checked} boards fit in the lanes");
}

#[test]
fn runs_of_sixes_that_overflow_a_byte() {
    for overshoot in [Overshoot::Stay, Overshoot::Win] {
        let board = Board::new(254, [(250, 3)].into(), 1, Die::HOMEWORK, overshoot);
        let mut tables = Tables::new(&board).unwrap();
        // A loaded die: 15 bytes in 16 are a double six, so one throw in four passes 255.
        tables.die.thresholds = [15; 16];
        tables.die.below = [12; 16];
        tables.die.otherwise = std::array::from_fn(|column| (column as u8 % 5 + 1) | STOPS);
        tables.steps = std::array::from_fn(|byte| match byte {
            ..240 => 12,
            _ => tables.die.otherwise[byte % 16],
        });
        check_every_level(&board, &tables, 500);
    }
}

#[test]
fn games_too_long_to_count_in_sixteen_bits() {
    let board = Board::homework(200, 5);
    let lengths = check_every_level(&board, &Tables::new(&board).unwrap(), 65);
    assert!(lengths.iter().filter(|&&turns| turns > 65_535).count() > 10);
}

proptest! {
    #[test]
    fn on_any_board(board in any_board(260), games in 0..200usize) {
        let mean = forecast::mean_throws(&board, &mut Watch::nobody());
        let is_short = mean.is_ok_and(|mean| mean.to_f64() < 2000.0);
        if let Some(tables) = Tables::new(&board).filter(|_| is_short) {
            check_every_level(&board, &tables, games);
        }
    }
}
