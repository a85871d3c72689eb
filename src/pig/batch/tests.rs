//! Both schemes on every back end against the rules, played one roll at a time.

use proptest::prelude::*;
use proptest::strategy::Strategy;
use rand::RngExt;

use super::steps::{BUST, WIPE, steps};
use super::*;
use crate::bits::set_bits;
use crate::lanes::tests::one_by_one;
use crate::pig::rules::has_won;
use crate::pig::rules::tests::{any_rules, two_dice};
use crate::pig::{Decisions, Rules};
use crate::random::steps::IDLE;

#[derive(Clone, Debug, Default, PartialEq)]
struct Plain {
    totals: [Score; 2],
    turn: Score,
    turns: usize,
}

impl Plain {
    /// Tells whether the game is over. `rolls` gets the seat and the position.
    fn take(&mut self, step: u8, game: &Game, rolls: impl Fn(usize, [Score; 3]) -> bool) -> bool {
        let mover = self.turns % 2;
        let (own, opponent) = (self.totals[mover], self.totals[1 - mover]);
        self.totals[mover] = match step {
            IDLE => return false,
            WIPE => 0,
            BUST => own + game.rules.consolation(),
            gain => {
                self.turn += Score::from(gain);
                if !has_won(own, self.turn, game.goal) && rolls(mover, [own, opponent, self.turn]) {
                    return false;
                }
                own + self.turn
            }
        };
        (self.turn, self.turns) = (0, self.turns + 1);
        self.totals[mover] >= game.goal
    }
}

fn rows(level: Level, players: &Players, game: &Game, games: usize) -> Vec<[i64; 4]> {
    let (mut played, generator) = ([(); 4].map(|()| vec![-1; games]), Key([7; 4]).stream(games));
    let (columns, watch) = (played.each_mut().map(Vec::as_mut_slice), &mut Watch::nobody());
    level.run(Block { players, steps: &steps(&game.rules), generator, columns, watch }).unwrap();
    Vec::from_iter((0..games).map(|row| played.each_ref().map(|it| it[row])))
}

fn game_to(goal: Score, rules: Rules) -> Game {
    Game::new(rules, goal, &mut Watch::nobody()).unwrap()
}

fn check_rules_of_thumb(players: [Rule; 2], game: &Game, games: usize) {
    let rolls = |seat: usize, [own, opponent, turn]: [Score; 3]| {
        turn < players[seat].holds_from(own, opponent, game.goal)
    };
    let advance = |plain: &mut Plain, step| plain.take(step, game, rolls);
    let row = |Plain { totals: [first, second], turns, .. }| {
        [usize::from(second >= game.goal), turns, first, second].map(|value| value as i64)
    };
    let (steps, source) = (steps(&game.rules), Key([7; 4]).stream(games));
    let played = one_by_one(|_| Plain::default(), advance, &steps, source, games);
    let expected = Vec::from_iter(played.into_iter().map(row));
    for level in Level::available() {
        let played = rows(level, &Players::RulesOfThumb(players, game), game, games);
        assert_eq!(played, expected, "{level:?} with {players:?} in {game:?}");
    }
}

#[test]
fn at_the_edge_of_a_byte() {
    let (players, classic) = ([Rule::HoldAt(0), Rule::HoldAt(20), Rule::KeepPace], Rules::classic);
    for first in players {
        for second in players {
            check_rules_of_thumb([first, second], &game_to(250, classic()), 300);
        }
    }
    let reckless = [Rule::HoldAt(256), Rule::Chase { points: 9, threshold: 255 }];
    check_rules_of_thumb(reckless, &game_to(250, classic()), 300);
    check_rules_of_thumb([Rule::HoldAt(18); 2], &game_to(244, two_dice()), 300);
    let consoling = || Rules::new(vec![(1, 1.0)], 1.0, 0.0, 100);
    check_rules_of_thumb([Rule::HoldAt(3); 2], &game_to(156, consoling()), 300);
    for (goal, rules) in [(251, classic()), (245, two_dice()), (157, consoling())] {
        assert!(!rules_of_thumb::fits(&game_to(goal, rules)));
    }
}

/// Feeds the lanes random steps. Those that a lane does not let pass go to a plain game too.
struct InStep<'a> {
    game: &'a Game,
    players: [&'a Decisions; 2],
}

impl Kernel for InStep<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        match self.game.rules.has_wipes() {
            true => self.check::<V, true>(),
            false => self.check::<V, false>(),
        }
    }
}

impl InStep<'_> {
    fn check<V: Vector, const WIPES: bool>(self) {
        let Self { game, players } = self;
        let tables = Tables::new(game, players, &mut Watch::nobody()).unwrap();
        let (lanes, steps) = (Lanes::<V, WIPES>::new(&tables), steps(&game.rules));
        let rolls = |seat: usize, [own, opponent, turn]: [Score; 3]| {
            players[seat].row(own, opponent).rolls(turn)
        };
        let (mut position, mut generator) = (lanes.start(), Key([7; 4]).stream(0));
        let (mut plain, mut counted) = (vec![Plain::default(); V::BYTES], vec![0; V::BYTES]);
        for _ in 0..150 {
            let first_place = position.place;
            for _ in 0..lanes.round_length(0) {
                let mut taken = V::zeroed();
                taken.lanes_mut().fill_with(|| steps.step(generator.random(), &mut generator));
                for lane in set_bits(position.has_stopped.equals(V::zeroed()).bits()) {
                    plain[lane].take(taken.lanes_mut()[lane], game, rolls);
                }
                lanes.advance(&mut position, taken);
            }
            let (ends, ended) = (lanes.end_round(&mut position, first_place), position);
            let over = lanes.restart(&mut position).bits();
            for lane in set_bits(ends.bits()) {
                let (Plain { totals, turn, turns }, mover) =
                    (plain[lane].clone(), counted[lane] % 2);
                counted[lane] += 1;
                assert_eq!((turn, turns), (0, counted[lane]));
                assert_eq!(ended.totals(lane), [totals[mover], totals[1 - mover]]);
                assert_eq!(over >> lane & 1 == 1, totals[mover] >= game.goal);
                if totals[mover] >= game.goal {
                    (plain[lane], counted[lane]) = (Plain::default(), 0);
                }
            }
            assert_eq!(over & !ends.bits(), 0);
        }
    }
}

/// Holds where a hash of the position is a multiple of `rarity`.
fn erratic(goal: Score, rarity: usize) -> Decisions {
    let fill = |own: Score, opponent: Score, rolls: &mut [bool]| {
        for (turn, roll) in rolls.iter_mut().enumerate() {
            *roll = !(5 * own + 3 * opponent + turn * (turn + 1) / 2).is_multiple_of(rarity);
        }
        Ok::<_, Error>(())
    };
    Decisions::tabulate(goal, fill).unwrap()
}

#[test]
fn tables_beyond_a_byte() {
    let game = &game_to(300, Rules::new(vec![(1, 9.0), (30, 9.0), (100, 1.0)], 1.0, 0.0, 100));
    let players = [&erratic(300, 257), &erratic(300, 2)];
    Level::available().for_each(|level| level.run(InStep { game, players }));
}

fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        (0..60usize).prop_map(Rule::HoldAt),
        (0..300usize, 0..300usize)
            .prop_map(|(points, threshold)| Rule::Chase { points, threshold }),
        Just(Rule::KeepPace),
    ]
}

/// One that is soon over, whoever plays it.
fn any_game() -> impl Strategy<Value = Game> {
    let game = (prop_oneof![Just(Rules::classic()), any_rules()], 1..120usize);
    game.prop_filter_map("it may take long", |(rules, goal)| {
        Game::new(rules, goal, &mut Watch::nobody()).ok().filter(|game| game.most_turns() < 1e5)
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn any_rules_of_thumb(players in [any_rule(), any_rule()], game in any_game(), games in 0..200usize) {
        check_rules_of_thumb(players, &game, games);
    }

    #[test]
    fn any_tables(rarities in [1..40usize, 1..200usize], game in any_game(), games in 0..200usize) {
        let (game, [first, second]) = (&game, rarities.map(|rarity| erratic(game.goal, rarity)));
        let players = [&first, if games % 4 == 0 { &first } else { &second }];
        let tabulated = Players::Tabulated(Tables::new(game, players, &mut Watch::nobody())?);
        let portable = rows(Level::Portable, &tabulated, game, games);
        for level in Level::available() {
            level.run(InStep { game, players });
            prop_assert_eq!(&rows(level, &tabulated, game, games), &portable);
        }
    }
}
