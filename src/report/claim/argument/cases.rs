//! The steps `cases`, `whether` and `split`. Cases with the same words are told as one.

use super::atoms::{states, with_number_last};
use super::goal::{Mention, STEPS, Target, Told, is_contradiction};
use super::place::ProofPlace;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Decimal, Expr, Relation};
use crate::report::claim::summary::Census;
use crate::report::document::{Step, Text, text};

/// The most parts of a subdivision that are told one by one.
const PARTS: usize = 5;

/// What becomes of the goal in one case.
#[derive(Clone, PartialEq)]
enum CaseEnd {
    /// The case says what the goal does.
    IsGoal,
    /// No point is in the case, for this reason, if it needs one.
    Empty(Option<Told>),
    Shown(Told),
}

type Branch = (Vec<Atom>, CaseEnd);
type ProvedCase<'p> = (Vec<Atom>, &'p Proof);

impl ProofPlace<'_> {
    /// `None` if one sentence does better.
    pub fn by_cases(
        &self,
        target: &mut Target,
        steps: &mut Vec<Step>,
        proof: &Proof,
    ) -> Option<Vec<Step>> {
        // Each case starts from a goal that the reader has just been given.
        let mut stated = target.clone();
        let mut opening = Vec::new();
        let has_goal = !target.is_false() && !is_contradiction(proof);
        if has_goal {
            if stated.is_replaced {
                self.announce(&mut stated, &mut opening);
            }
            if !stated.mention.is_recent() {
                let goal = self.asserted(&stated.shown).unwrap_or(text!("the conclusion"));
                opening.push(text!("We show {} by cases.", goal).into());
                stated.mention = Mention::JustStated;
            }
        }
        let end = |case: &[Atom], proof| self.end_of(case, &stated, proof);
        let alternatives = self.alternatives(proof);
        let branches = match proof {
            _ if alternatives.is_some() => (alternatives.iter().flat_map(|(_, cases)| cases))
                .map(|(case, proof)| (self.without_repetition(case.clone()), end(case, proof)))
                .collect(),
            Proof::Cases { left, right, less, equal, greater } => {
                let orders = [
                    (Relation::Less, less),
                    (Relation::Equal, equal),
                    (Relation::Greater, greater),
                ];
                let ends = orders.map(|(relation, proof)| {
                    (relation, end(&[Atom::compare(left, relation, right)], proof))
                });
                merged(left, right, ends)
            }
            Proof::Whether { that, holds, fails } => {
                let denial = vec![Atom::Not(that.0.clone())];
                vec![(that.0.clone(), end(&that.0, holds)), (denial.clone(), end(&denial, fails))]
            }
            Proof::Split { term, at, parts } => self.parts(term, at, parts, &stated)?,
            _ => return None,
        };
        let mut told = self.in_words(branches)?;
        let is_denial = told.len() == 1 && stated.shown == target.shown;
        if let Some((fact, _)) = alternatives {
            let fact = self.asserted(std::slice::from_ref(fact))?;
            told.push(text!("There is no other case, since {}.", fact).into());
        }
        steps.extend(opening.into_iter().filter(|_| !is_denial));
        *target = stated;
        Some(told)
    }

    /// If `proof` takes the alternatives of an `or` among the facts in turn: that fact, and the
    /// cases. Each case denies those before it.
    fn alternatives<'p>(&self, mut proof: &'p Proof) -> Option<(&'p Atom, Vec<ProvedCase<'p>>)> {
        let (mut cases, mut denials) = (Vec::new(), Vec::new());
        while let Proof::Whether { that, holds, fails } = proof {
            if cases.len() == STEPS {
                return None;
            }
            cases.push(([&denials[..], &that.0].concat(), &**holds));
            denials.push(Atom::Not(that.0.clone()));
            proof = fails;
        }
        let Proof::Absurd(fact @ Atom::Or(alternatives)) = proof else { return None };
        let is_taken = |atoms: &Vec<Atom>| denials.contains(&Atom::Not(atoms.clone()));
        alternatives.iter().all(is_taken).then_some((fact, cases))
    }

    fn end_of(&self, case: &[Atom], target: &Target, proof: &Proof) -> CaseEnd {
        let place = self.in_case(case);
        if *proof == Proof::Compare && target.goal.iter().all(|atom| states(case, atom)) {
            return CaseEnd::IsGoal;
        }
        // What is derived in a case that is plainly empty is true, but would read as nonsense.
        if case.iter().any(|atom| place.facts.contradicts(atom)) {
            return CaseEnd::Empty(None);
        }
        let told = place.tell_inner(target.clone(), proof);
        if target.is_false() || is_contradiction(proof) {
            CaseEnd::Empty(Some(told))
        } else {
            CaseEnd::Shown(told)
        }
    }

    /// The parts of a subdivision. Neighbours that take only arithmetic are told together.
    fn parts(
        &self,
        term: &Expr,
        cuts: &[Decimal],
        parts: &[Proof],
        target: &Target,
    ) -> Option<Vec<Branch>> {
        let kinds: Vec<_> = parts.iter().map(|part| Census::of([part]).is_mechanical()).collect();
        let runs: Vec<_> = kinds.chunk_by(|a, b| *a && *b).collect();
        if !(2..=PARTS).contains(&runs.len()) {
            return None;
        }
        let mut branches = Vec::new();
        let mut first: usize = 0;
        for run in runs {
            // In whatever order the cuts are, the parts of a run cover all between its outer cuts.
            let next = first + run.len();
            let lower = first.checked_sub(1).and_then(|index| cuts.get(index));
            let lower = lower.map(|cut| Atom::compare(cut.clone(), Relation::AtMost, term));
            let upper =
                cuts.get(next - 1).map(|cut| Atom::compare(term, Relation::AtMost, cut.clone()));
            let case: Vec<_> = lower.into_iter().chain(upper).collect();
            let end = match &parts[first..next] {
                [only] => self.end_of(&case, target, only),
                several => {
                    let boxes = several.iter().filter(|part| !matches!(part, Proof::Split { .. }));
                    let census = Census::of(several).with_boxes(boxes.count());
                    CaseEnd::Shown(Told::Reason(census.words()))
                }
            };
            branches.push((case, end));
            first = next;
        }
        Some(branches)
    }

    fn in_words(&self, branches: Vec<Branch>) -> Option<Vec<Step>> {
        let count =
            |test: fn(&CaseEnd) -> bool| branches.iter().filter(|(_, end)| test(end)).count();
        let (granted, empty) =
            (count(|end| *end == CaseEnd::IsGoal), count(|end| matches!(end, CaseEnd::Empty(_))));
        let is_denial = granted == 1 && granted + empty == branches.len();
        let mut told = Vec::new();
        let mut remarks = Vec::new();
        for (case, end) in branches {
            let words = self.case(&case)?;
            let sentence = match end {
                CaseEnd::IsGoal if is_denial => continue,
                CaseEnd::IsGoal => text!("If {}, there is nothing to show.", words),
                CaseEnd::Empty(why) => {
                    self.in_case(&case).record(&[Atom::compare(0, Relation::Less, 0)]);
                    match why {
                        None => text!("It cannot be that {}.", words),
                        Some(Told::Reason(why)) => text!("It cannot be that {}, {}.", words, why),
                        Some(Told::Steps(steps)) => {
                            let head = text!("Suppose, for a contradiction, that {}.", words);
                            told.push(Step::opening(head, steps));
                            continue;
                        }
                    }
                }
                CaseEnd::Shown(Told::Reason(why)) => {
                    told.push(text!("If {}, the goal holds {}.", words, why).into());
                    continue;
                }
                CaseEnd::Shown(Told::Steps(steps)) => {
                    told.push(Step::opening(text!("Suppose that {}.", words), steps));
                    continue;
                }
            };
            remarks.push(sentence);
        }
        if !remarks.is_empty() {
            told.insert(0, Text::join(remarks, " ").into());
        }
        Some(told)
    }

    /// The words for a case.
    pub fn case(&self, atoms: &[Atom]) -> Option<Text> {
        let short = |atom: &Atom| self.without_not(atom).map(&|side| self.abbreviated(side));
        match &atoms.iter().map(short).collect::<Vec<_>>()[..] {
            [only] => self.quoted(&[with_number_last(only)]),
            atoms => self.quoted(atoms),
        }
    }

    /// The same condition, with the opposite relation for a `not` if the sides are defined.
    pub fn without_not(&self, atom: &Atom) -> Atom {
        let Atom::Not(denied) = atom else { return atom.clone() };
        let is_defined = |side| self.facts.require_defined(side).is_ok();
        match &denied[..] {
            [Atom::Is(subject, word)] => Atom::IsNot(*subject, *word),
            [Atom::IsNot(subject, word)] => Atom::Is(*subject, *word),
            [Atom::Compare(a, relation, b)] if is_defined(a) && is_defined(b) => {
                Relation::of(!relation.signs()).map_or(atom.clone(), |not| Atom::compare(a, not, b))
            }
            _ => atom.clone(),
        }
    }
}

/// The three orders of two numbers, with two that end alike as one.
fn merged(left: &Expr, right: &Expr, ends: [(Relation, CaseEnd); 3]) -> Vec<Branch> {
    let mut merged: Vec<(Relation, CaseEnd)> = Vec::new();
    for (relation, end) in ends {
        // No relation stands for all three orders, so the third stays a case of its own.
        let alike = merged.iter_mut().find_map(|(other, known)| {
            let both = Relation::of(other.signs() | relation.signs())?;
            (*known == end).then_some((other, both))
        });
        match alike {
            Some((other, both)) => *other = both,
            None => merged.push((relation, end)),
        }
    }
    let branch = |(relation, end)| (vec![Atom::compare(left, relation, right)], end);
    merged.into_iter().map(branch).collect()
}
