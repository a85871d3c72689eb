//! What can happen at all. This is read from the graph, where no chance is too small to see.

use super::chain::{Chain, Edge, Node};
use crate::die::Then;
use crate::error::Result;
use crate::memory;
use crate::watch::Watch;

const UNREACHED: u32 = u32::MAX;

/// For a piece that begins a turn on `origin`.
pub struct Reachability {
    pub origin: Node,
    /// For each node, the fewest turns that are over when a die is thrown there.
    fewest_turns: Vec<u32>,
    can_finish: Vec<bool>,
    always_finishes: bool,
}

impl Reachability {
    pub fn new(chain: &Chain, origin: Node, watch: &mut Watch) -> Result<Self> {
        let fewest_turns = fewest_turns(chain, origin, watch)?;
        let can_finish = can_finish(chain, watch)?;
        let always_finishes =
            fewest_turns.iter().zip(&can_finish).all(|(&turns, &can)| can || turns == UNREACHED);
        Ok(Self { origin, fewest_turns, can_finish, always_finishes })
    }

    pub fn can_finish(&self, node: Node) -> bool {
        self.can_finish[node]
    }

    pub fn always_finishes(&self) -> bool {
        self.always_finishes
    }

    /// The nodes from which the piece may throw a die.
    pub fn reached(&self) -> impl Iterator<Item = Node> {
        (0..self.fewest_turns.len() - 1).filter(|&node| self.fewest_turns[node] != UNREACHED)
    }

    /// The turns of the shortest game, if any game ends.
    pub fn shortest_game(&self) -> Option<u32> {
        self.fewest_turns.last().copied().filter(|&turns| turns != UNREACHED)
    }

    /// The turns of the longest game, if there is one: the longest path, in topological order.
    pub fn longest_game(&self, chain: &Chain, watch: &mut Watch) -> Result<Option<u32>> {
        if !self.always_finishes() || self.reached().any(|node| chain.may_stay(node)) {
            return Ok(None);
        }
        // Going round a circle of top faces takes no turn, so one of its nodes stands for all.
        let mut leaders = memory::collect(0..=chain.nodes() as u32)?;
        for circle in chain.runs()?.circles() {
            circle.iter().for_each(|&node| leaders[node as Node] = circle[0]);
        }
        let leader = |node: Node| leaders[node] as Node;
        let goes_round = |from, edge: &Edge| edge.then != Then::EndTurn && leader(edge.to) == from;
        let edges = |node| chain.edges(node).filter(move |edge| !goes_round(leader(node), edge));
        let members = |first: Node| {
            let is_another = move |&next: &Node| next != first && leader(next) == first;
            std::iter::successors(Some(first), move |&node| {
                chain.after_top(node).filter(is_another)
            })
        };

        let mut edges_in = memory::filled(0u32, chain.nodes() + 1)?;
        for node in self.reached() {
            edges(node).for_each(|edge| edges_in[leader(edge.to)] += 1);
            watch.spend(4 * chain.faces())?;
        }
        let mut most_turns = memory::filled(0, chain.nodes() + 1)?;
        let mut ready = Vec::from_iter(Some(leader(self.origin)).filter(|&it| edges_in[it] == 0));
        while let Some(from) = ready.pop() {
            if from == chain.goal() {
                return Ok(Some(most_turns[from]));
            }
            for edge in members(from).flat_map(edges) {
                let to = leader(edge.to);
                most_turns[to] = most_turns[to].max(most_turns[from] + turns_ended(chain, edge));
                edges_in[to] -= 1;
                if edges_in[to] == 0 {
                    memory::push(&mut ready, to)?;
                }
                watch.spend(4)?;
            }
        }
        Ok(None)
    }
}

fn turns_ended(chain: &Chain, edge: Edge) -> u32 {
    u32::from(edge.then == Then::EndTurn || edge.to == chain.goal())
}

/// A breadth-first search, a turn at a time.
fn fewest_turns(chain: &Chain, origin: Node, watch: &mut Watch) -> Result<Vec<u32>> {
    let mut fewest = memory::filled(UNREACHED, chain.nodes() + 1)?;
    fewest[origin] = 0;
    let mut this_turn_and_next = [vec![origin], vec![]];
    while let Some(node) = this_turn_and_next[0].pop() {
        for edge in (node != chain.goal()).then(|| chain.edges(node)).into_iter().flatten() {
            let ended = turns_ended(chain, edge);
            if fewest[node] + ended < fewest[edge.to] {
                fewest[edge.to] = fewest[node] + ended;
                memory::push(&mut this_turn_and_next[ended as usize], edge.to)?;
            }
        }
        if this_turn_and_next[0].is_empty() {
            this_turn_and_next.swap(0, 1);
        }
        watch.spend(2 * chain.faces())?;
    }
    Ok(fewest)
}

fn can_finish(chain: &Chain, watch: &mut Watch) -> Result<Vec<bool>> {
    can_reach(chain, vec![chain.goal()], watch)
}

/// For each node, whether a game from there may never end.
pub fn may_be_trapped(chain: &Chain, watch: &mut Watch) -> Result<Vec<bool>> {
    let can_finish = can_finish(chain, watch)?;
    can_reach(chain, memory::collect((0..chain.nodes()).filter(|&it| !can_finish[it]))?, watch)
}

/// Searches backwards from the nodes that are `found`.
fn can_reach(chain: &Chain, mut found: Vec<Node>, watch: &mut Watch) -> Result<Vec<bool>> {
    let mut places = ByTarget::new(chain, chain.landings().len())?;
    chain.landings().iter().enumerate().for_each(|(place, &to)| places.add(place, to as Node));
    let mut tops = ByTarget::new(chain, chain.nodes())?;
    for node in 0..chain.nodes() {
        chain.after_top(node).into_iter().for_each(|to| tops.add(node, to));
    }

    let mut can_reach = memory::filled(false, chain.nodes() + 1)?;
    found.iter().for_each(|&node| can_reach[node] = true);
    while let Some(node) = found.pop() {
        let throwers = places.leading_to(node).flat_map(|place| {
            chain.last_faces().iter().filter_map(move |&(face, _)| place.checked_sub(face))
        });
        for from in throwers.chain(tops.leading_to(node)).filter(|&from| from < chain.nodes()) {
            if !std::mem::replace(&mut can_reach[from], true) {
                memory::push(&mut found, from)?;
            }
            watch.spend(4)?;
        }
    }
    Ok(can_reach)
}

/// For each node, a linked list of the sources that lead to it. A source leads to one node.
struct ByTarget {
    first: Vec<Option<u32>>,
    next: Vec<Option<u32>>,
}

impl ByTarget {
    fn new(chain: &Chain, sources: usize) -> Result<Self> {
        let first = memory::filled(None, chain.nodes() + 1)?;
        Ok(Self { first, next: memory::filled(None, sources)? })
    }

    fn add(&mut self, source: usize, target: Node) {
        self.next[source] = self.first[target].replace(source as u32);
    }

    fn leading_to(&self, target: Node) -> impl Iterator<Item = usize> {
        let sources = std::iter::successors(self.first[target], |&it| self.next[it as usize]);
        sources.map(|source| source as usize)
    }
}
