//! Statements about general games. Their range is cut into parts on each of which the game gives
//! the outcomes and bounds the last turns. What is left there is an ordinary statement.
//!
//! The cuts are tried in this order: the alternatives of a hypothesis, such as who starts; the
//! thresholds that a row of the table gives; the statement's own comparisons; the thresholds for
//! fixed exponents; and halving.

use super::{at_once, hypotheses, samples, solve};
use crate::checker::format::Proof;
use crate::checker::game::general::game_numbers;
use crate::checker::language::{Atom, Expr, Name, Relation, Subject, Word};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Chain, Trial, only};
use crate::search::claim::general::{
    bound_numbers, bound_turn, cuts, deny_turn, last_turn, learn, learn_thoroughly, plays,
};
use crate::search::claim::numeric::boxes::cut;
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::{self, is_ordinary, mentions};
use crate::search::claim::prove::{by_order, plain};
use crate::search::general::ROWS;

/// The most halvings that lead to one box.
const DEPTH: usize = 40;

/// Shows the goal, which or whose facts speak of the general game.
pub fn formula(facts: &Facts, goal: &[Atom]) -> Option<Proof> {
    if let Some(proof) = at_once(facts, facts.atoms(), goal) {
        return Some(proof);
    }
    let mut chain = Chain::new(facts);
    let open = hypotheses::unpack(&mut chain, facts.atoms(), goal);
    let is_choice = |fact: &&Atom| matches!(fact, Atom::Or(_)) && plays([*fact]).is_empty();
    let then = match open.iter().find(is_choice) {
        Some(choice) => {
            hypotheses::by_alternatives(&chain.facts, choice, |facts, _| formula(facts, goal))
        }
        None => {
            let stated = [chain.facts.atoms(), goal].concat();
            let plays = plays(&stated).into_iter().map(|play| (play, None)).collect();
            GameRange { goal, stated: &stated, plays, has_cuts: false, depth: 0 }
                .proof(&chain.facts)
        }
    }?;
    Some(chain.close(goal, then))
}

/// What is known of one part of the range, beside its facts.
#[derive(Clone)]
struct GameRange<'a> {
    goal: &'a [Atom],
    /// The hypotheses and the goal.
    stated: &'a [Atom],
    /// Each way of playing that matters, with its outcome once the game has given that.
    plays: Vec<(Subject, Option<Word>)>,
    /// Whether it has been cut at the thresholds for fixed exponents.
    has_cuts: bool,
    /// How often it has been halved.
    depth: usize,
}

/// Shows an ordinary atom, which may be compound, from the ordinary facts.
fn show(facts: &Facts, atom: &Atom) -> Option<Proof> {
    let facts = only(facts, is_ordinary);
    solve(&facts, facts.atoms(), std::slice::from_ref(atom))
}

impl GameRange<'_> {
    fn proof(mut self, facts: &Facts) -> Option<Proof> {
        if !facts.work.spend(32) {
            return None;
        }
        if let Some(proof) = at_once(facts, facts.atoms(), self.goal) {
            return Some(proof);
        }
        if self.depth == 0 {
            if ordinary::samples(facts, &Atom::compare(game_numbers(), Relation::Equal, 0))
                .0
                .is_empty()
                && let Some(proof) = facts.share(4, ordinary::impossible)
            {
                return Some(proof);
            }
            if self.seems_false(facts) {
                return None;
            }
        }
        let mut chain = Chain::new(facts);
        bound_numbers(&mut chain);
        let then = self.after_playing(&mut chain).or_else(|| self.by_cutting(&chain.facts))?;
        Some(chain.close(self.goal, then))
    }

    fn seems_false(&self, facts: &Facts) -> bool {
        let breach = Atom::Not(self.goal.to_vec());
        let points = samples(facts, &breach);
        let fails = |point: &RoughPoint| {
            point.truth(&breach) == Truth::True
                && point.truth_of_all(self.hypotheses()) == Truth::True
        };
        !points.pay(facts, &breach) || points.0.iter().any(fails)
    }

    fn hypotheses(&self) -> &[Atom] {
        &self.stated[..self.stated.len() - self.goal.len()]
    }

    /// Adds what the game gives here, and shows the goal if that is enough.
    fn after_playing(&mut self, chain: &mut Chain) -> Option<Proof> {
        for (play, outcome) in &mut self.plays {
            if outcome.is_none() {
                *outcome = match self.depth {
                    0 => learn(chain, *play).or_else(|| {
                        with_share(chain, 3, |chain| learn_thoroughly(chain, *play, &show))
                    }),
                    _ => learn(chain, *play),
                };
            }
            let leaves = self.stated.iter().flat_map(Atom::leaves);
            let on_turn: Vec<_> = leaves.filter(|leaf| mentions(leaf, last_turn(*play))).collect();
            match *outcome {
                _ if on_turn.is_empty() => {}
                Some(Word::Draw) => deny_turn(chain, *play, &on_turn),
                Some(word) => {
                    let tactic = if self.depth == 0 { show } else { |_: &Facts, _: &Atom| None };
                    with_share(chain, 3, |chain| bound_turn(chain, *play, word, &tactic));
                }
                None => {}
            }
            if let Some(proof) = at_once(&chain.facts, chain.facts.atoms(), self.goal) {
                return Some(proof);
            }
        }
        // The rest may need the ordinary prover.
        let is_open = |leaf: &Atom| !is_ordinary(leaf) && chain.facts.truth(leaf) == Truth::Unknown;
        let is_played = self.plays.iter().all(|(_, outcome)| outcome.is_some());
        let parts = match (is_played, self.stated.iter().flat_map(Atom::leaves).any(is_open)) {
            (true, false) => 2,
            _ if self.depth > 0 => return None,
            _ => 8,
        };
        chain.facts.share(parts, |facts| solve(facts, facts.atoms(), self.goal))
    }

    fn by_cutting(&self, facts: &Facts) -> Option<Proof> {
        let mut next = self.clone();
        let mut chain = Chain::new(facts);
        if self.depth == 0 {
            let mut pairs = self.thresholds_by_rows(&mut chain);
            if pairs.is_empty() {
                pairs = self.own_comparisons(facts);
            }
            if pairs.is_empty() && !self.has_cuts {
                pairs = facts.share(2, |facts| self.fixed_thresholds(facts));
                next.has_cuts = true;
            }
            if !pairs.is_empty() {
                let then = next.by_orders(&chain.facts, &pairs)?;
                return Some(chain.close(&[], then));
            }
        }
        next.has_cuts = true;
        next.by_halving(facts)
    }

    fn unplayed(&self) -> impl Iterator<Item = Subject> {
        self.plays.iter().filter(|(_, outcome)| outcome.is_none()).map(|(play, _)| *play)
    }

    /// λ with each threshold of some rows that apply, whose other hypotheses are added.
    fn thresholds_by_rows(&self, chain: &mut Chain) -> Vec<[Expr; 2]> {
        let points =
            ordinary::samples(&chain.facts, &Atom::compare(game_numbers(), Relation::Equal, 0));
        for rows in ROWS.iter().filter(|rows| self.unplayed().any(|play| play == rows.play)) {
            let pairs = open_pairs(&chain.facts, rows.edges().map(with_lambda));
            let shared = rows.shared_hypotheses();
            if pairs.is_empty() || shared.iter().any(|atom| points.refute(&chain.facts, atom)) {
                continue;
            }
            let mut longer = chain.clone();
            let show = |facts: &Facts, atom: &Atom| facts.share(4, |facts| show(facts, atom));
            if shared.iter().all(|atom| longer.need(atom, &show).is_some()) {
                *chain = longer;
                return pairs;
            }
        }
        Vec::new()
    }

    /// The sides of one of the statement's comparisons of the game's numbers, if its truth is open.
    fn own_comparisons(&self, facts: &Facts) -> Vec<[Expr; 2]> {
        let of_game = facts.reached_from(&game_numbers());
        let sides = self.stated.iter().flat_map(Atom::leaves).filter_map(|leaf| {
            let Atom::Compare(a, _, b) = leaf else { return None };
            let is_of_game = !facts.reached_from(&(a.clone() - b)).is_disjoint(&of_game);
            let is_defined = facts.range(a).is_ok() && facts.range(b).is_ok();
            let is_apt = is_ordinary(leaf) && is_of_game && is_defined;
            (is_apt && facts.truth(leaf) == Truth::Unknown).then(|| [a.clone(), b.clone()])
        });
        sides.take(1).collect()
    }

    fn fixed_thresholds(&self, facts: &Facts) -> Vec<[Expr; 2]> {
        let cuts: Vec<_> = self.unplayed().flat_map(|play| cuts(facts, play)).collect();
        let ends = cuts.iter().flat_map(|cut| [cut.below().1, cut.above().1]);
        open_pairs(facts, ends.map(|end| with_lambda(&end)))
    }

    /// Goes on in each order of each pair.
    fn by_orders(&self, facts: &Facts, pairs: &[[Expr; 2]]) -> Option<Proof> {
        let pairs = open_pairs(facts, pairs.iter().cloned());
        let Some(([a, b], later)) = pairs.split_first() else {
            return self.clone().proof(facts);
        };
        let branch = |facts: &Facts, _| {
            at_once(facts, facts.atoms(), self.goal).or_else(|| self.by_orders(facts, later))
        };
        let ordinary = |facts: &Facts, goal: &Atom| plain(&only(facts, is_ordinary), goal);
        by_order(facts, &Atom::compare(a, Relation::Equal, b), [a, b], &ordinary, &branch)
    }

    fn by_halving(&self, facts: &Facts) -> Option<Proof> {
        let is_open = |x: &Expr| facts.range(x).is_ok_and(|range| range.point().is_none());
        let names = facts.reached_from(&game_numbers());
        let mut axes: Vec<Expr> =
            names.into_iter().filter(|x| facts.meaning(x).is_none()).map(Expr::from).collect();
        // Where p and q are both without bound, only their ratio can be cut.
        let exponents = [Name::P, Name::Q].map(Expr::from);
        if exponents.iter().all(|x| facts.range(x).is_ok_and(|range| !range.hi().is_finite())) {
            axes.retain(|x| !exponents.contains(x));
            axes.extend(facts.at(128).exact(&Name::R.into()).is_none().then_some(Name::R.into()));
        }
        axes.retain(is_open);
        if self.depth == DEPTH || axes.is_empty() {
            return None;
        }
        let term = axes[self.depth % axes.len()].clone();
        let at = cut(&facts.range(&term).ok()?)?;
        let below = Atom::compare(&term, Relation::AtMost, at.clone());
        let above = Atom::compare(at.clone(), Relation::AtMost, &term);
        let mut parts = Vec::new();
        for bound in [below, above] {
            let half = Self { depth: self.depth + 1, ..self.clone() };
            parts.push(half.proof(&facts.with([bound]))?);
        }
        Some(Proof::Split { term, at: vec![at], parts })
    }
}

fn with_lambda(edge: &Expr) -> [Expr; 2] {
    [Name::Lambda.into(), edge.clone()]
}

/// Those of the pairs whose order comparing does not find, each once.
fn open_pairs(facts: &Facts, pairs: impl IntoIterator<Item = [Expr; 2]>) -> Vec<[Expr; 2]> {
    let orders = [Relation::Less, Relation::Equal, Relation::Greater];
    let mut open = Vec::new();
    for pair in pairs {
        let [a, b] = &pair;
        if !open.contains(&pair)
            && !orders.iter().any(|&order| facts.holds(&Atom::compare(a, order, b)))
        {
            open.push(pair);
        }
    }
    open
}

/// Lets `job` add to the chain, on one part in `parts` of the work.
fn with_share<T>(chain: &mut Chain, parts: u64, job: impl FnOnce(&mut Chain) -> T) -> T {
    let (result, lemmas) = chain.facts.share(parts, |facts| {
        let mut more = Chain::new(facts);
        (job(&mut more), more.into_lemmas())
    });
    for lemma in lemmas {
        chain.add(lemma.that.0, lemma.by);
    }
    result
}
