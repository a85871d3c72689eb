//! Every scheme on every back end against the rules, played one throw at a time.

use proptest::prelude::*;

use super::*;
use crate::board::{Overshoot, any_board};
use crate::die::tests::fair_die;
use crate::die::{Die, Then, Total};
use crate::lanes::tests::one_by_one;
use crate::random::steps::{GOES_ON, IDLE};

#[derive(Clone)]
struct Game {
    square: Square,
    total: Total,
    turns: i64,
}

impl Game {
    fn new(board: &Board) -> Self {
        Self { square: board.start, total: 0, turns: 0 }
    }

    /// Moves by `total`, and tells whether that ends the game.
    fn finish_throw(&mut self, board: &Board) -> bool {
        let total = std::mem::take(&mut self.total);
        self.square = board.advance(self.square, total);
        let goes_again = board.die.throws_again() && total == Total::from(board.die.faces());
        self.turns += i64::from(!goes_again || self.square == board.length);
        self.square == board.length
    }
}

fn in_lanes(board: &Board, generator: Generator, games: usize) -> Vec<i64> {
    let advance = |game: &mut Game, step: u8| {
        game.total += Total::from(step & !GOES_ON);
        let is_unfinished = step == IDLE || (board.die.explodes() && step & GOES_ON != 0);
        !is_unfinished && game.finish_throw(board)
    };
    let played = one_by_one(Game::new(board), advance, &Steps::new(&board.die), generator, games);
    played.iter().map(|game| game.turns).collect()
}

fn check_every_level(board: &Board, games: usize) -> Vec<i64> {
    let (method, generator) = (&Method::new(board).unwrap(), Key([7; 4]).stream(games));
    let expected = match board.span() {
        0 => vec![0; games],
        _ => in_lanes(board, generator.clone(), games),
    };
    for level in Level::available() {
        let (turns, watch) = (&mut vec![-1; games], &mut Watch::nobody());
        level.run(Block { method, generator: generator.clone(), turns, watch }).unwrap();
        assert_eq!(*turns, expected, "{} on {board:?}", level.name());
    }
    expected
}

fn is_quick(board: &Board) -> bool {
    forecast::mean_throws(board, &mut Watch::nobody()).is_ok_and(|mean| mean.to_f64() < 3000.0)
}

#[test]
fn at_the_edges_of_a_table_and_of_a_block() {
    for length in [2, 31, 32, 63, 64, 126, 127, 128, 129, 249, 250, 251, 254, 255, 256, 257] {
        for overshoot in [Overshoot::Stay, Overshoot::Win, Overshoot::Bounce] {
            for (start, explode) in [(0, false), (1, false), (0, true), (1, true)] {
                let die = fair_die(6, explode);
                let board = Board::new(length, [(length - 1, 1)].into(), start, die, overshoot);
                for games in [0, 1, 17, 33, 65, 200] {
                    check_every_level(&board, games);
                }
            }
        }
    }
}

#[test]
fn homework_boards_take_the_lanes_up_to_the_edge_of_sixteen_bits() {
    let spacings = [100, 128, 255, 256, 3000, 4096, 16_383, 32_766, 32_767, 1 << 15, 1 << 16, !0];
    for length in [255, 256, 257, 300, 512, 32_765, 32_766] {
        for k in spacings.into_iter().filter(|&k| u64::from(length) / k < 11) {
            let board = Board::homework(length, k);
            assert!(matches!(Method::new(&board), Ok(Method::Short(..) | Method::Long(..))));
            check_every_level(&board, if length < 1000 { 70 } else { 3 });
        }
    }
    check_every_level(&Board::homework(32_767, 20_000), 3);
}

#[test]
fn runs_of_sixes_that_overflow_a_lane() {
    let die = |faces: usize, top| {
        let weights = [vec![1.0; faces - 1], vec![top]].concat();
        Die::weighted(&weights, Then::Explode).unwrap()
    };
    for overshoot in [Overshoot::Stay, Overshoot::Win, Overshoot::Bounce] {
        for (length, top) in [(254, 150.0), (700, 150.0), (700, 10.0)] {
            let board = Board::new(length, [(250, 3)].into(), 1, die(6, top), overshoot);
            check_every_level(&board, 100);
        }
    }
    // One throw in four passes the end of 16 bits.
    let weights = [vec![0.0; 98], vec![1.0, 230.0]].concat();
    let die = Die::weighted(&weights, Then::Explode).unwrap();
    check_every_level(&Board::homework(300, 100).with_die(die), 5);
}

#[test]
fn a_throw_may_last_for_many_draws() {
    let die = Die::weighted(&[1.0, 5000.0], Then::Explode).unwrap();
    check_every_level(&Board::new(20_000, [].into(), 0, die, Overshoot::Win), 20);
}

#[test]
fn a_ladder_to_the_last_square_ends_a_turn_that_would_go_on() {
    let die = Die::fair(6, Then::ThrowAgain).unwrap();
    let board = Board::new(400, [(6, 400), (12, 400)].into(), 0, die, Overshoot::Stay);
    assert!(check_every_level(&board, 200).contains(&1));
}

#[test]
fn at_the_edge_of_sixteen_bit_states() {
    let sizes = [32_313, 32_314].map(|length| {
        let jumps = [(7, length - 40), (length - 2, 31_000)].into();
        let board = Board::new(length, jumps, 0, fair_die(6, false), Overshoot::Stay);
        check_every_level(&board, 20);
        Automaton::new(&board, STEPS_PER_DRAW as Square).unwrap().next.len()
    });
    assert_eq!(sizes, [automaton::SMALL, 1 << 17]);
}

#[test]
fn games_too_long_to_count_in_sixteen_bits() {
    let lengths = check_every_level(&Board::homework(200, 5), 65);
    assert!(lengths.iter().filter(|&&turns| turns > 65_535).count() > 10);
}

proptest! {
    #[test]
    fn on_any_board(board in any_board(300), games in 0..200usize) {
        if is_quick(&board) {
            check_every_level(&board, games);
        }
    }

    #[test]
    fn on_any_homework_board(length in 1..700u32, k in 1..150u64, games in 0..200usize) {
        let board = Board::homework(length, k);
        if is_quick(&board) {
            check_every_level(&board, games);
        }
    }
}
