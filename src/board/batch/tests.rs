//! Every scheme on every back end against the rules, played one throw at a time.

use proptest::prelude::*;

use super::automaton::{self, Automaton};
use super::*;
use crate::board::{Board, Overshoot, Square, any_board};
use crate::die::tests::fair_die;
use crate::die::{Die, Then, Total};
use crate::lanes::tests::one_by_one;
use crate::random::Generator;
use crate::random::lanes::STEPS_PER_DRAW;
use crate::random::steps::{GOES_ON, IDLE};

#[derive(Clone)]
struct Game {
    square: Square,
    total: Total,
    turns: i64,
}

impl Game {
    /// Moves by `total`, and tells whether that ends the game.
    fn finish_throw(&mut self, board: &Board) -> bool {
        let total = std::mem::take(&mut self.total);
        self.square = board.advance(self.square, total);
        let goes_again = board.die.throws_again() && total == Total::from(board.die.faces());
        self.turns += i64::from(!goes_again || self.square == board.length);
        self.square == board.length
    }
}

fn in_lanes(board: &Board, generator: Generator, starts: &[Square]) -> Vec<i64> {
    let start =
        |slot| Game { square: *starts.get(slot).unwrap_or(&board.start), total: 0, turns: 0 };
    let advance = |game: &mut Game, step: u8| {
        if game.square == board.length {
            return true;
        }
        game.total += Total::from(step & !GOES_ON);
        let is_unfinished = step == IDLE || (board.die.explodes() && step & GOES_ON != 0);
        !is_unfinished && game.finish_throw(board)
    };
    let played = one_by_one(start, advance, &Steps::new(&board.die), generator, starts.len());
    played.iter().map(|game| game.turns).collect()
}

fn check_every_level(board: &Board, games: usize) -> Vec<i64> {
    check_from(board, &vec![board.start; games])
}

/// Plays a game from each of `starts`.
fn check_from(board: &Board, starts: &[Square]) -> Vec<i64> {
    let (setup, games, last) = (Setup { board: board.clone(), starts }, starts.len(), board.length);
    let (method, steps) = (&Method::new(board).unwrap(), &Steps::new(&board.die));
    let expected = match board.span() {
        0 => vec![0; games],
        _ => in_lanes(board, Key([7; 4]).stream(games), starts),
    };
    for level in Level::available() {
        let (turns, watch) = (&mut vec![-1; games], &mut Watch::nobody());
        let starts = (!setup.is_usual()).then(|| setup.block(1, 0));
        let generator = Key([7; 4]).stream(games);
        level.run(Block { method, steps, starts, last, generator, turns, watch }).unwrap();
        assert_eq!(*turns, expected, "{} on {board:?}", level.name());
    }
    expected
}

fn is_quick(board: &Board, starts: &[Square]) -> bool {
    let mean = forecast::mean_throws(&Setup { board: board.clone(), starts }, &mut Watch::nobody());
    mean.is_ok_and(|mean| mean.to_f64() < 3000.0)
}

#[test]
fn a_batch_that_is_begun_unsolved_plays_the_same_games() {
    let level = Level::available().last().unwrap();
    // It ends before the solve, goes on after it, and is given up for a progress bar's sake.
    for (length, games) in [(300, 100), (600, 256), (1100, 256)] {
        let snakes = (1..length / 40).map(|at| (40 * at, 0)).collect();
        let board = Board::new(length, snakes, 0, fair_die(6, false), Overshoot::Stay);
        let (setups, watch) = (std::iter::once(Setup::usual(board)), &mut Watch::nobody());
        let batch = Batch { games, key: Key([3; 4]), workers: Workers::ONE, level };
        let (mut unsolved, mut solved) = (vec![-1; games], vec![-1; games]);
        let left = batch.play_if_quick(setups.clone(), &mut unsolved, watch).unwrap();
        assert_eq!(left.is_some(), length == 1100);
        let work = batch.expected_work(setups.clone(), watch).unwrap();
        if left.is_none() {
            batch.play(setups, &work, &mut solved, watch).unwrap();
            assert_eq!(unsolved, solved);
        }
    }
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
        if is_quick(&board, &[board.start]) {
            check_every_level(&board, games);
        }
    }

    #[test]
    fn on_any_homework_board(length in 1..700u32, k in 1..150u64, games in 0..200usize) {
        let board = Board::homework(length, k);
        if is_quick(&board, &[1]) {
            check_every_level(&board, games);
        }
    }

    #[test]
    fn from_any_squares(
        board in prop_oneof![any_board(400), (1..500u32).prop_map(|it| Board::homework(it, 70))],
        steps in prop::collection::vec(prop_oneof![9 => 0..500u32, 1 => Just(0)], 1..200),
    ) {
        let squares = board.span() as u32 + 1;
        let starts = Vec::from_iter(steps.iter().map(|back| board.length - back % squares));
        if is_quick(&board, &starts) {
            check_from(&board, &starts);
        }
    }
}
