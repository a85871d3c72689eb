//! The rules of thumb on every back end against the rules, played one roll at a time.

use proptest::prelude::*;
use proptest::strategy::Strategy;

use super::rules_of_thumb::STEPS;
use super::*;
use crate::lanes::tests::one_by_one;
use crate::pig::Rule;
use crate::pig::rules::{Score, has_won};
use crate::random::steps::IDLE;

#[derive(Clone, Default)]
struct Game {
    totals: [Score; 2],
    turn: Score,
    turns: usize,
}

fn by_the_rules(rules: [Rule; 2], goal: Score, source: Generator, games: usize) -> Vec<[i64; 4]> {
    let advance = |game: &mut Game, step: u8| {
        if step == IDLE {
            return false;
        }
        let mover = game.turns % 2;
        let (own, opponent) = (game.totals[mover], game.totals[1 - mover]);
        game.turn = if step == 1 { 0 } else { game.turn + Score::from(step) };
        let wins = has_won(own, game.turn, goal);
        if game.turn == 0 || wins || game.turn >= rules[mover].holds_from(own, opponent, goal) {
            game.totals[mover] += std::mem::take(&mut game.turn);
            game.turns += 1;
        }
        wins
    };
    let row = |Game { totals: [first, second], turns, .. }| {
        [usize::from(second >= goal), turns, first, second].map(|value| value as i64)
    };
    one_by_one(Game::default(), advance, &STEPS, source, games).into_iter().map(row).collect()
}

fn check_every_level(rules: [Rule; 2], goal: Score, games: usize) {
    let (game, generator) = (Match::new(rules, goal).unwrap(), Key([7; 4]).stream(games));
    let expected = by_the_rules(rules, goal, generator.clone(), games);
    for level in Level::available() {
        let mut played = [(); 4].map(|()| vec![-1; games]);
        let (columns, watch) = (played.each_mut().map(Vec::as_mut_slice), &mut Watch::nobody());
        level.run(Block { game, generator: generator.clone(), columns, watch }).unwrap();
        let rows = Vec::from_iter((0..games).map(|row| played.each_ref().map(|it| it[row])));
        assert_eq!(rows, expected, "{} with {rules:?} to {goal}", level.name());
    }
}

#[test]
fn at_the_edge_of_a_byte() {
    let rules = [Rule::HoldAt(0), Rule::HoldAt(20), Rule::KeepPace];
    for first in rules {
        for second in rules {
            check_every_level([first, second], 250, 300);
        }
    }
    check_every_level([Rule::HoldAt(256), Rule::Chase { points: 9, threshold: 255 }], 250, 300);
    assert!(Match::new([Rule::KeepPace; 2], 251).is_none());
}

fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        (0..60usize).prop_map(Rule::HoldAt),
        (0..300usize, 0..300usize)
            .prop_map(|(points, threshold)| Rule::Chase { points, threshold }),
        Just(Rule::KeepPace),
    ]
}

proptest! {
    #[test]
    fn for_any_rules(rules in [any_rule(), any_rule()], goal in 1..120usize, games in 0..200usize) {
        check_every_level(rules, goal, games);
    }
}
