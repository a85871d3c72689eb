//! A board as a Markov chain whose steps are single dice, so that no run of sixes is cut off.
//!
//! A *node* is a place from which a die is about to be thrown, and it has an *edge* for each face.
//! Nodes are the squares before the last, in order. An exploding throw that bounces can also be on
//! its way back, so there the nodes form a ring, and the way back comes first.
//!
//! A throw that overshoots and stays has no edge. A piece *waits* on its square for a throw that
//! fits, and the edges are weighted as that throw would take them. Turns are counted on arrival:
//! an edge costs all the turns that the piece will begin on the square that it leads to.

use super::runs::Runs;
use crate::board::{Board, Overshoot, Square};
use crate::die::{Outcome, Then};
use crate::error::Result;
use crate::memory;

pub type Node = usize;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: Node,
    /// In proportion to its probability among the edges of its node.
    pub weight: f64,
    pub then: Then,
}

/// The chances that a turn's last throw from some node moves the piece, and that it does not. Both
/// are kept, because one minus the other would lose digits.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub fits: f64,
    pub overshoots: f64,
}

pub struct Chain {
    pub board: Board,
    nodes: usize,
    /// The faces that end the turn, from the lowest, with their weights.
    last_faces: Vec<(usize, f64)>,
    /// The top face, if the turn goes on after it.
    top: Option<Outcome>,
    /// Where a throw comes to rest that stops at each *place*. Places are numbered like nodes, and
    /// go on past the last square unless such a throw stays.
    landings: Vec<u32>,
    /// From the last node backwards, for as long as a float can tell that a throw may overshoot.
    fits_near_the_end: Vec<Fit>,
}

impl Chain {
    pub fn new(board: &Board) -> Result<Self> {
        let is_ring = board.overshoot == Overshoot::Bounce && board.die.explodes();
        let way_back = if is_ring { board.span() } else { 0 };
        let nodes = way_back + board.span();
        let landings = (0..nodes + board.die.faces() as usize)
            .map_while(|place| board.destination(board.start, (way_back + place) as u64))
            .map(|square| way_back as u32 + (square - board.start));
        let last_faces = board.die.outcomes().filter(|outcome| outcome.then == Then::EndTurn);
        let mut chain = Self {
            board: board.clone(),
            nodes,
            last_faces: last_faces.map(|outcome| (outcome.face as usize, outcome.weight)).collect(),
            top: board.die.outcomes().find(|outcome| outcome.then != Then::EndTurn),
            landings: memory::collect(landings)?,
            fits_near_the_end: vec![],
        };
        if chain.last_faces.is_empty() {
            chain.take_turns_whole()?;
        } else if board.overshoot == Overshoot::Stay {
            chain.work_out_fits()?;
        }
        Ok(chain)
    }

    /// A die whose one face throws again either finishes in one turn, or never ends that turn. The
    /// second is as good as staying on the square for ever, which a chain can express.
    fn take_turns_whole(&mut self) -> Result<()> {
        let mut finishes = memory::filled(false, self.nodes + 1)?;
        finishes[self.goal()] = true;
        for node in self.runs()?.outside_circles().rev() {
            finishes[node] = self.after_top(node).is_some_and(|next| finishes[next]);
        }
        let face = self.faces();
        let from = (0..self.nodes + face).map(|place| place.saturating_sub(face));
        let landings = from.map(|node| if finishes[node] { self.goal() } else { node } as u32);
        self.landings = memory::collect(landings)?;
        (self.last_faces, self.top) = (vec![(face, 1.0)], None);
        Ok(())
    }

    fn work_out_fits(&mut self) -> Result<()> {
        for node in (0..self.nodes).rev() {
            let (mut fits, mut overshoots) = (0.0, 0.0);
            for &(face, weight) in &self.last_faces {
                *(if node + face <= self.nodes { &mut fits } else { &mut overshoots }) += weight;
            }
            // A top face that throws again is never a turn's last throw.
            if let Some(top) = self.top.filter(|top| top.then == Then::Explode) {
                let onward = self.after_top(node).map(|next| self.fit(next));
                fits += top.weight * onward.map_or(0.0, |fit| fit.fits);
                overshoots += top.weight * onward.map_or(1.0, |fit| fit.overshoots);
            }
            if overshoots < 1e-300 {
                break;
            }
            let total = fits + overshoots;
            let fit = Fit { fits: fits / total, overshoots: overshoots / total };
            memory::push(&mut self.fits_near_the_end, fit)?;
        }
        Ok(())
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

    pub fn node_of(&self, square: Square) -> Node {
        self.start() + (square - self.board.start) as usize
    }

    /// Each square from the start to the last, with its node.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Node)> + use<> {
        (self.board.start..=self.board.length).zip(self.start()..)
    }

    /// The square on which a throw lands that stops at `place`, before it takes any jump.
    pub fn square_at(&self, place: usize) -> Option<Square> {
        self.board.landing(u64::from(self.board.start) + (self.start() + place) as u64)
    }

    pub fn faces(&self) -> usize {
        self.board.die.faces() as usize
    }

    pub fn last_faces(&self) -> &[(usize, f64)] {
        &self.last_faces
    }

    pub fn top(&self) -> Option<Outcome> {
        self.top
    }

    /// The chance that a die ends the turn.
    pub fn chance_of_a_last_face(&self) -> f64 {
        let weight: f64 = self.last_faces.iter().map(|&(_, weight)| weight).sum();
        weight / (weight + self.top.map_or(0.0, |top| top.weight))
    }

    pub fn landings(&self) -> &[u32] {
        &self.landings
    }

    /// Where the turn goes on after the top face, unless it ends or must overshoot.
    #[inline]
    pub fn after_top(&self, node: Node) -> Option<Node> {
        let place = node + self.faces();
        match (self.top?.then, self.board.overshoot) {
            (Then::ThrowAgain, _) => self.landings.get(place).map(|&to| to as Node),
            _ if place < self.nodes => Some(place),
            (_, Overshoot::Stay) => None,
            (_, Overshoot::Win) => Some(self.goal()),
            (_, Overshoot::Bounce) => Some(place % self.nodes),
        }
    }

    pub fn runs(&self) -> Result<Runs> {
        Runs::new(self.nodes, |node| self.after_top(node).filter(|&next| next != self.goal()))
    }

    #[inline]
    pub fn edges(&self, node: Node) -> impl Iterator<Item = Edge> {
        let landings = &self.landings[node..];
        let last = self.last_faces.iter().filter_map(|&(face, weight)| {
            Some(Edge { to: *landings.get(face)? as Node, weight, then: Then::EndTurn })
        });
        last.chain(self.top_edge(node))
    }

    /// The same as going through [`Self::edges`], in a form that the compiler inlines whole.
    #[inline(always)]
    pub fn for_each_edge(&self, node: Node, mut visit: impl FnMut(Edge)) {
        let landings = &self.landings[node..];
        for &(face, weight) in &self.last_faces {
            let Some(&to) = landings.get(face) else { break };
            visit(Edge { to: to as Node, weight, then: Then::EndTurn });
        }
        if let Some(edge) = self.top_edge(node) {
            visit(edge);
        }
    }

    #[inline]
    fn top_edge(&self, node: Node) -> Option<Edge> {
        let (Outcome { weight, then, .. }, to) = (self.top?, self.after_top(node)?);
        let weight = if then == Then::Explode { weight * self.fit(to).fits } else { weight };
        (weight > 0.0).then_some(Edge { to, weight, then })
    }

    #[inline]
    pub fn fit(&self, node: Node) -> Fit {
        let from_the_end = self.nodes.wrapping_sub(node + 1);
        let sure = Fit { fits: 1.0, overshoots: 0.0 };
        self.fits_near_the_end.get(from_the_end).copied().unwrap_or(sure)
    }

    /// Before this node, every throw is as good as sure to fit.
    pub fn first_to_overshoot(&self) -> Node {
        self.nodes - self.fits_near_the_end.len()
    }

    /// Whether a turn can end with a throw from here that overshoots and stays, however unlikely.
    pub fn may_stay(&self, node: Node) -> bool {
        let explodes = self.board.overshoot == Overshoot::Stay && self.board.die.explodes();
        explodes || node >= self.first_to_overshoot()
    }

    /// The mean number of turns that end with a throw from this node, each time a piece arrives.
    #[inline]
    pub fn wait(&self, node: Node) -> f64 {
        if node == self.goal() { 0.0 } else { self.fit(node).fits.recip() }
    }

    /// The mean number of turns that taking this edge adds.
    #[inline]
    pub fn turns(&self, edge: Edge) -> f64 {
        match edge.then {
            Then::EndTurn => self.wait(edge.to),
            // The first of the turns spent there has already been counted.
            Then::ThrowAgain => self.fit(edge.to).overshoots * self.wait(edge.to),
            Then::Explode => 0.0,
        }
    }

    /// The variance of those turns, whose number is geometric.
    pub fn variance_of_turns(&self, edge: Edge) -> f64 {
        match edge.then {
            Then::Explode => 0.0,
            _ => self.fit(edge.to).overshoots * self.wait(edge.to).powi(2),
        }
    }
}
