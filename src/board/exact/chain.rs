//! A board as a Markov chain whose steps are single dice, so that an exploding die needs no cut-off.
//!
//! A *node* is a place from which a die is about to be thrown. Its edges either *land*, ending the
//! turn, or *carry* the throw on to the node one top face further. Nodes are the squares before the
//! last, in order. An exploding throw that bounces can also be on its way back, so there the nodes
//! form a ring, and the way back comes first.
//!
//! A throw that overshoots and stays has no edge. A piece *waits* on its square for a throw that
//! fits, and the edges are weighted as that throw would take them.

use crate::board::{Board, Overshoot, Square};

pub type Node = usize;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: Node,
    /// In proportion to its probability among the edges of its node.
    pub weight: f64,
    pub lands: bool,
}

/// The chances for one throw. Both are kept, because one minus the other would lose digits.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub fits: f64,
    pub overshoots: f64,
}

pub struct Chain {
    pub board: Board,
    nodes: usize,
    /// Where a throw comes to rest that stops at each place. Places are numbered like nodes.
    landings: Vec<u32>,
    /// From the last node backwards, for as long as a float can tell that a throw may overshoot.
    odds_near_the_end: Vec<Odds>,
}

impl Chain {
    pub fn new(board: &Board) -> Self {
        let is_ring = board.overshoot == Overshoot::Bounce && board.die.explodes();
        let way_back = if is_ring { board.span() } else { 0 };
        let nodes = way_back + board.span();
        let landings = (0..nodes + board.die.faces() as usize)
            .map_while(|place| board.destination(board.start, (way_back + place) as u64))
            .map(|square| way_back as u32 + (square - board.start))
            .collect();
        let mut chain = Self { board: board.clone(), nodes, landings, odds_near_the_end: vec![] };
        if board.overshoot == Overshoot::Stay {
            chain.work_out_odds();
        }
        chain
    }

    fn work_out_odds(&mut self) {
        let faces = self.faces();
        for node in (0..self.nodes).rev() {
            let mut fits = self.landings_from(node).len() as f64;
            let mut overshoots = self.stopping_faces() as f64 - fits;
            if self.board.die.explodes() {
                let onward = self.carry_from(node).map(|onward| self.odds(onward));
                fits += onward.map_or(0.0, |odds| odds.fits);
                overshoots += onward.map_or(1.0, |odds| odds.overshoots);
            }
            if overshoots < 1e-300 {
                break;
            }
            let faces = faces as f64;
            self.odds_near_the_end
                .push(Odds { fits: fits / faces, overshoots: overshoots / faces });
        }
    }

    pub fn nodes(&self) -> usize {
        self.nodes
    }

    /// The last square. It follows the nodes and has no edges.
    pub fn goal(&self) -> Node {
        self.nodes
    }

    pub fn start(&self) -> Node {
        self.nodes - self.board.span()
    }

    pub fn is_ring(&self) -> bool {
        self.start() > 0
    }

    /// Each square from the start to the last, with its node.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Node)> + use<> {
        (self.board.start..=self.board.length).zip(self.start()..)
    }

    pub fn faces(&self) -> usize {
        self.board.die.faces() as usize
    }

    pub fn stopping_faces(&self) -> usize {
        self.faces() - usize::from(self.board.die.explodes())
    }

    pub fn landings(&self) -> &[u32] {
        &self.landings
    }

    #[inline]
    pub fn landings_from(&self, node: Node) -> &[u32] {
        &self.landings[node + 1..self.landings.len().min(node + 1 + self.stopping_faces())]
    }

    /// Where the top face of an exploding die takes the throw, unless it must then overshoot.
    #[inline]
    pub fn carry_from(&self, node: Node) -> Option<Node> {
        let place = node + self.faces();
        match self.board.overshoot {
            _ if !self.board.die.explodes() => None,
            _ if place < self.nodes => Some(place),
            Overshoot::Stay => None,
            Overshoot::Win => Some(self.goal()),
            Overshoot::Bounce => Some(place % self.nodes),
        }
    }

    /// The nodes whose carry leads to `node`.
    pub fn carriers_to(&self, node: Node) -> impl Iterator<Item = Node> {
        let behind = node.checked_sub(self.faces());
        // Only the last few nodes carry anywhere but straight on.
        let last_few = self.nodes.saturating_sub(self.faces())..self.nodes;
        let may_turn = node < self.faces() || node == self.goal();
        let candidates = behind.into_iter().chain(if may_turn { last_few } else { 0..0 });
        candidates.filter(move |&from| self.carry_from(from) == Some(node))
    }

    #[inline]
    pub fn edges(&self, node: Node) -> impl Iterator<Item = Edge> {
        let land = |&to: &u32| Edge { to: to as Node, weight: 1.0, lands: true };
        let carry = |to| Edge { to, weight: self.odds(to).fits, lands: false };
        self.landings_from(node).iter().map(land).chain(self.carry_from(node).map(carry))
    }

    #[inline]
    pub fn odds(&self, node: Node) -> Odds {
        let from_the_end = self.nodes.wrapping_sub(node + 1);
        let sure = Odds { fits: 1.0, overshoots: 0.0 };
        self.odds_near_the_end.get(from_the_end).copied().unwrap_or(sure)
    }

    /// Before this node, [`Self::odds`] are sure.
    pub fn first_to_overshoot(&self) -> Node {
        self.nodes - self.odds_near_the_end.len()
    }

    /// Whether any throw from here overshoots and stays, however unlikely.
    pub fn may_stay(&self, node: Node) -> bool {
        self.board.overshoot == Overshoot::Stay
            && (self.board.die.explodes() || node + self.faces() > self.nodes)
    }

    /// The mean number of turns that a piece begins on this node each time it arrives.
    #[inline]
    pub fn wait(&self, node: Node) -> f64 {
        if node == self.goal() { 0.0 } else { self.odds(node).fits.recip() }
    }

    /// The mean number of turns that taking this edge adds.
    #[inline]
    pub fn turns(&self, edge: Edge) -> f64 {
        if edge.lands { self.wait(edge.to) } else { 0.0 }
    }
}
