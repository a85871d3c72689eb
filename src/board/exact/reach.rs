//! What can happen at all. This is read from the graph, where no chance is too small to see.

use std::collections::VecDeque;

use super::chain::{Chain, Edge, Node};
use crate::error::Result;
use crate::watch::Watch;

const UNREACHED: u32 = u32::MAX;

pub struct Reach {
    /// For each node, the fewest turns that are over when a die is thrown there.
    fewest_turns: Vec<u32>,
    can_finish: Vec<bool>,
    always_finishes: bool,
}

impl Reach {
    pub fn new(chain: &Chain, watch: &mut Watch) -> Result<Self> {
        let (fewest_turns, can_finish) = (fewest_turns(chain, watch)?, can_finish(chain, watch)?);
        let always_finishes =
            fewest_turns.iter().zip(&can_finish).all(|(&turns, &can)| can || turns == UNREACHED);
        Ok(Self { fewest_turns, can_finish, always_finishes })
    }

    pub fn can_finish(&self, node: Node) -> bool {
        self.can_finish[node]
    }

    pub fn always_finishes(&self) -> bool {
        self.always_finishes
    }

    fn is_reached(&self, node: Node) -> bool {
        self.fewest_turns[node] != UNREACHED
    }

    /// The turns of the shortest game, if any game ends.
    pub fn shortest_game(&self) -> Option<u32> {
        self.fewest_turns.last().copied().filter(|&turns| turns != UNREACHED)
    }

    /// The turns of the longest game, if there is one: the longest path, in topological order.
    pub fn longest_game(&self, chain: &Chain, watch: &mut Watch) -> Result<Option<u32>> {
        let reached = || (0..chain.nodes()).filter(|&node| self.is_reached(node));
        if !self.always_finishes() || reached().any(|node| chain.may_stay(node)) {
            return Ok(None);
        }
        // On a ring one throw goes round and round, so the nodes that it passes count as one.
        let groups =
            if chain.is_ring() { gcd(chain.faces(), chain.nodes()) } else { chain.nodes() };
        let group = |node| if node == chain.goal() { groups } else { node % groups };
        let edges = |node| chain.edges(node).filter(|edge| edge.lands || !chain.is_ring());

        let mut edges_in = vec![0u32; groups + 1];
        for node in reached() {
            edges(node).for_each(|edge| edges_in[group(edge.to)] += 1);
            watch.spend(4 * chain.faces())?;
        }
        let mut most_turns = vec![0; groups + 1];
        let mut ready = Vec::from_iter(Some(group(chain.start())).filter(|&g| edges_in[g] == 0));
        while let Some(from) = ready.pop() {
            if from == groups {
                return Ok(Some(most_turns[from]));
            }
            for edge in (from..chain.nodes()).step_by(groups).flat_map(edges) {
                let to = group(edge.to);
                most_turns[to] = most_turns[to].max(most_turns[from] + turns_ended(chain, edge));
                edges_in[to] -= 1;
                if edges_in[to] == 0 {
                    ready.push(to);
                }
                watch.spend(4)?;
            }
        }
        Ok(None)
    }
}

fn turns_ended(chain: &Chain, edge: Edge) -> u32 {
    u32::from(edge.lands || edge.to == chain.goal())
}

fn fewest_turns(chain: &Chain, watch: &mut Watch) -> Result<Vec<u32>> {
    let mut fewest = vec![UNREACHED; chain.nodes() + 1];
    fewest[chain.start()] = 0;
    let mut queue = VecDeque::from([chain.start()]);
    while let Some(node) = queue.pop_front() {
        if node == chain.goal() {
            continue;
        }
        for edge in chain.edges(node) {
            let turns = fewest[node] + turns_ended(chain, edge);
            if turns < fewest[edge.to] {
                fewest[edge.to] = turns;
                if turns == fewest[node] {
                    queue.push_front(edge.to)
                } else {
                    queue.push_back(edge.to)
                }
            }
        }
        watch.spend(2 * chain.faces())?;
    }
    Ok(fewest)
}

/// Searches backwards from the goal.
fn can_finish(chain: &Chain, watch: &mut Watch) -> Result<Vec<bool>> {
    let mut places: Vec<u32> = (0..chain.landings().len() as u32).collect();
    let landing = |place: u32| chain.landings()[place as usize] as Node;
    places.sort_by_key(|&place| landing(place));

    let mut can_finish = vec![false; chain.nodes() + 1];
    can_finish[chain.goal()] = true;
    let mut found = vec![chain.goal()];
    while let Some(node) = found.pop() {
        let first = places.partition_point(|&place| landing(place) < node);
        let landers = places[first..].iter().take_while(|&&place| landing(place) == node).flat_map(
            |&place| (place as Node).saturating_sub(chain.stopping_faces())..place as Node,
        );
        for from in landers.chain(chain.carriers_to(node)).filter(|&from| from < chain.nodes()) {
            if !std::mem::replace(&mut can_finish[from], true) {
                found.push(from);
            }
            watch.spend(4)?;
        }
    }
    Ok(can_finish)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
