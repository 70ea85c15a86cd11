//! The grammar of claims that are sentences: `for all H: C`, `if H then C`, `C whenever H`.
//!
//! Each is `H => C`. A claim speaks of all values of its variables at once, so `for all` may stand
//! only where it reaches over the whole of it.

use super::domains::WiderDomain;
use super::error::{Result, SyntaxError, quoted, quoted_line};
use super::formula::List;
use super::names;
use super::parser::InputParser;
use super::token::{Opener, TokenKind};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::limits::SHARERS;

/// What the openers of a claim bring in.
#[derive(Default)]
struct Premises {
    hypotheses: Vec<Atom>,
    /// The variables that stand alone after `for all`.
    variables: Vec<Name>,
    /// The names after `for all real`.
    reals: Vec<Name>,
    /// The claim without the first such `real`.
    without_real: Option<String>,
    /// The token of the first `for` or `for all`.
    quantifier: Option<usize>,
}

impl InputParser<'_> {
    /// `{opener list separator} implication [opener list]`. With it comes the last comma of a list
    /// that stands alone.
    pub(super) fn sentence(&mut self) -> Result<(Statement, Option<usize>)> {
        let mut premises = Premises::default();
        if self.has_unopened_hypotheses() {
            self.leading(Opener::For, &mut premises)?;
        }
        while let TokenKind::Opener(opener) = *self.peek() {
            self.pass_opener(&mut premises);
            self.leading(opener, &mut premises)?;
        }
        let start = self.at;
        let (body, comma) = self.implication_after(0)?;
        let follows_arrow = start > 0 && *self.kind(start - 1) == TokenKind::Implies;
        if follows_arrow && !body.hypotheses.is_empty() {
            return Err(self.second_arrow(start - 1));
        }
        let comma = comma.filter(|_| premises.hypotheses.is_empty());
        premises.hypotheses.extend(body.hypotheses.iter().cloned());
        if comma.is_none() && self.opener_follows() {
            self.trailing(&body, &mut premises)?;
        }
        self.mind_domains(&premises)?;
        let mut statement = Statement { hypotheses: premises.hypotheses, ..body };
        for name in premises.variables {
            mention(name, &mut statement);
        }
        Ok((statement, comma))
    }

    /// Steps over an opener, and notes which names it says are real.
    fn pass_opener(&mut self, premises: &mut Premises) {
        let opener = self.at;
        self.at += 1;
        if !matches!(self.kind(opener), TokenKind::Opener(Opener::For | Opener::ForAll)) {
            return;
        }
        premises.quantifier.get_or_insert(opener);
        // The word `real` has no token of its own.
        let [both, last] = [opener..opener + 2, opener + 1..opener + 2].map(|at| self.source(at));
        if !both[..both.len() - last.len()].to_lowercase().contains("real") {
            return;
        }
        let plain = format!("{} {last}", self.source(opener..opener + 1));
        premises.without_real.get_or_insert(self.replaced(opener..opener + 2, &plain));
        for index in (opener + 1..).step_by(2).take(SHARERS) {
            // In `for all real x, p*x^2 >= 0` the conclusion starts at p.
            let is_operand = matches!(self.kind(index + 1), TokenKind::Operator(_));
            premises.reals.extend(self.name_at(index).filter(|_| !is_operand));
            if *self.kind(index + 1) != TokenKind::Comma {
                break;
            }
        }
    }

    fn name_at(&self, index: usize) -> Option<Name> {
        self.scope.name(self.word(index)?).ok()
    }

    /// Refuses `for all real p`, and warns of a plain hypothesis such as `p > -1`.
    fn mind_domains(&mut self, premises: &Premises) -> Result<()> {
        // In `p in (-inf, 1)` the lower end leaves no atom.
        let is_endless = |&at: &usize| {
            let is_infinity = *self.kind(at + 4) == TokenKind::Infinity
                || self.word(at + 4).is_some_and(names::is_infinity);
            self.is_word(at + 1, "in") && is_infinity
        };
        let endless = (0..self.at).filter(is_endless).filter_map(|at| self.name_at(at));
        let is_bounded = |name: &Name| {
            let mut sides = premises.hypotheses.iter().flat_map(Atom::expressions);
            sides.any(|side| *side == name.clone().into())
        };
        let reals = Vec::from_iter(endless.filter(is_bounded).chain(premises.reals.clone()));
        let Some(wider) = WiderDomain::among(&premises.hypotheses, &reals) else { return Ok(()) };
        match (premises.quantifier, wider.is_by_one_point) {
            (Some(opener), false) => {
                let error = self.error(opener..opener + 1, wider.explanation());
                return Err(error.offering(premises.without_real.clone()));
            }
            (None, true) => {}
            _ => self.warn(Some(wider.explanation() + ".")),
        }
        Ok(())
    }

    /// Whether the claim starts as `H: C` and `H => if A then B` do.
    fn has_unopened_hypotheses(&self) -> bool {
        use TokenKind::{Colon, End, Implies};
        let is_opener = |index| matches!(self.kind(index), TokenKind::Opener(_));
        let is_joint =
            |&index: &usize| is_opener(index) || matches!(self.kind(index), Colon | Implies | End);
        let joint = (0..).find(is_joint).expect("the tokens have an end");
        *self.kind(joint) == Colon || (*self.kind(joint) == Implies && is_opener(joint + 1))
    }

    /// Whether an opener comes next, perhaps after a comma.
    pub(super) fn opener_follows(&self) -> bool {
        let comma = usize::from(*self.peek() == TokenKind::Comma);
        matches!(self.kind(self.at + comma), TokenKind::Opener(_))
    }

    /// Reads the hypotheses after an opener, up to the conclusion or the next opener.
    fn leading(&mut self, opener: Opener, premises: &mut Premises) -> Result<()> {
        let start = self.at;
        let is_for = matches!(opener, Opener::For | Opener::ForAll);
        if is_for {
            self.variables(premises)?;
        }
        let has_variables = self.at > start;
        if has_variables && (self.eat(&TokenKind::Colon) || self.eat(&TokenKind::Implies)) {
            return Ok(());
        }
        if has_variables && matches!(self.peek(), TokenKind::Opener(_)) {
            return Ok(());
        }
        let sharers = self.sharers();
        let mut list = self.list()?;
        if opener == Opener::ForAll && sharers > 0 && self.is_at_arrow() {
            let last_comma = list.items[0].start + 2 * sharers - 1;
            return Err(self.unclear_variables(start - 1, last_comma));
        }
        let is_stop = *self.peek() == TokenKind::Stop && *self.kind(self.at + 1) != TokenKind::End;
        if matches!(self.peek(), TokenKind::Colon | TokenKind::Implies)
            || (opener == Opener::Let && is_stop)
        {
            self.at += 1;
        } else if is_for && self.goes_on_to_opener(&list, has_variables) {
            self.eat(&TokenKind::Comma);
        } else {
            self.give_back_conclusion(&mut list, has_variables)?;
        }
        if is_for {
            self.refuse_constants(start, &list.atoms)?;
        }
        premises.hypotheses.append(&mut list.atoms);
        Ok(())
    }

    /// Whether `=>` comes next as a logician writes it, and not as a word such as `then`.
    fn is_at_arrow(&self) -> bool {
        let typed = self.source(self.at..self.at + 1);
        let is_sign = typed.starts_with(|c: char| !c.is_ascii_alphabetic());
        *self.peek() == TokenKind::Implies && (is_sign || typed.eq_ignore_ascii_case("implies"))
    }

    /// The error for `for all x, y > 0 => …`, in which a logician sees no bound on x.
    fn unclear_variables(&self, opener: usize, comma: usize) -> SyntaxError {
        let repairs = [self.replaced(opener..opener + 1, ""), self.replaced(comma..comma + 1, ":")]
            .map(|text| text.trim_start().to_owned());
        let [shared, separate] = repairs.each_ref().map(quoted_line);
        let cause = format!(
            "the bound after this comma may hold for the names before it, or not: write {shared} \
             or {separate}"
        );
        self.error(comma..comma + 1, cause).offering(repairs)
    }

    /// Whether the `list` after `for` is all hypotheses, and another opener brings in more.
    fn goes_on_to_opener(&self, list: &List, has_variables: bool) -> bool {
        if !self.opener_follows() {
            return false;
        }
        if list.items.len() == 1 && !has_variables {
            return true;
        }
        // The list may end with a conclusion, unless `if … then` follows.
        let opener = self.at + usize::from(*self.peek() == TokenKind::Comma);
        let rest = (opener..).map(|index| self.kind(index));
        *self.kind(opener) == TokenKind::Opener(Opener::If)
            && !list.atoms.iter().any(has_outcome)
            && rest
                .take_while(|kind| **kind != TokenKind::End)
                .any(|kind| matches!(kind, TokenKind::Implies | TokenKind::Colon))
    }

    /// Where only commas part hypotheses from conclusion, goes back to the start of the conclusion.
    fn give_back_conclusion(&mut self, list: &mut List, has_variables: bool) -> Result<()> {
        let (count, last) = (list.items.len(), list.items[list.items.len() - 1].start);
        if !self.ends_clause(self.at) {
            return Err(self.expected("`,`, `:` or `then`"));
        }
        if (count == 1 && !has_variables) || (count > 1 && self.is_word(last - 1, "and")) {
            let cause = "these hypotheses have no conclusion: write `for all HYPOTHESES: \
                 CONCLUSION`, or `if HYPOTHESES then CONCLUSION`";
            return Err(self.error(list.tokens(), cause));
        }
        let conclusion = list.atoms.split_off(list.last_atoms);
        let is_only_outcome =
            conclusion.iter().any(has_outcome) && !list.atoms.iter().any(has_outcome);
        if count > 2 && !is_only_outcome {
            let repair = self.replaced(last - 1..last, ":");
            let cause = format!(
                "the conclusion may start at more than one comma: put `:` before it, as in {}",
                quoted_line(&repair)
            );
            return Err(self.error(last - 1..last, cause).offering([repair]));
        }
        self.at = last;
        Ok(())
    }

    /// Reads the opener after the `body` of a claim, and its hypotheses.
    fn trailing(&mut self, body: &Statement, premises: &mut Premises) -> Result<()> {
        let end = self.at;
        self.eat(&TokenKind::Comma);
        let opener = self.at;
        let is_for_all = *self.peek() == TokenKind::Opener(Opener::ForAll);
        self.pass_opener(premises);
        if is_for_all {
            self.variables(premises)?;
        }
        if self.at > opener + 1 {
            self.eat(&TokenKind::Opener(Opener::If));
        }
        if self.at == opener + 1 || !matches!(self.peek(), TokenKind::Stop | TokenKind::End) {
            let mut list = self.list()?;
            if is_for_all {
                self.refuse_constants(opener + 1, &list.atoms)?;
            }
            premises.hypotheses.append(&mut list.atoms);
        }
        if self.opener_follows() || matches!(self.peek(), TokenKind::Implies | TokenKind::Iff) {
            return Err(self.here(
                "it is not clear how far this reaches: put all hypotheses first, as in \
                 `HYPOTHESES => CONCLUSION`, and state each claim by itself",
            ));
        }
        // `A <=> B for all x` and `not A for all x` may say it of A or B alone.
        let has_reach =
            |atom: &Atom| matches!(atom, Atom::Iff(..) | Atom::Not(_) | Atom::IsNot(..));
        if is_for_all && body.conclusion.iter().any(has_reach) {
            let range = self.source(opener..self.at).trim_end_matches('.');
            let repair = format!("{range}: {}", self.source(0..end));
            let cause = format!(
                "{} may speak of the whole claim or of a part: for the whole, write {}",
                quoted(self.source(opener..opener + 1)),
                quoted_line(&repair)
            );
            return Err(self.error(opener..opener + 1, cause).offering([repair]));
        }
        Ok(())
    }

    /// Reads the names that stand alone after `for all`, with their commas.
    fn variables(&mut self, premises: &mut Premises) -> Result<()> {
        use TokenKind::{Colon, Comma, End, Implies, Stop};
        let are_positive = self.word(self.at + 1).is_some() && self.eat_word("positive");
        let start = self.at;
        let are_alone = self.sharers() == 0;
        while are_alone
            && let Some(word) = self.word(self.at)
            && matches!(
                self.kind(self.at + 1),
                Comma | Colon | Implies | Stop | End | TokenKind::Opener(_)
            )
        {
            let more = usize::from(*self.kind(self.at + 1) == Comma);
            if premises.variables.len() + more >= SHARERS {
                return Err(self.here(format!("this is past the limit of {SHARERS} names")));
            }
            let name = self.scope.name(word).map_err(|cause| self.here(cause))?;
            if !name.is_variable() || self.defined(word).is_some() {
                let cause = format!("{} is no variable: it has a meaning already", quoted(word));
                return Err(self.here(cause));
            }
            if are_positive {
                premises.hypotheses.push(Atom::compare(name.clone(), Relation::Greater, 0));
            }
            premises.variables.push(name);
            self.at += 1;
            if !self.eat(&Comma) {
                break;
            }
        }
        if are_positive && self.at == start {
            return Err(
                self.here("after `positive` the names stand alone: give bounds as in `0 < x < 1`")
            );
        }
        Ok(())
    }

    /// Refuses `for all e > 0`, among the hypotheses from the token `start` on.
    fn refuse_constants(&self, start: usize, hypotheses: &[Atom]) -> Result<()> {
        for sides in hypotheses.iter().map(Atom::expressions) {
            let constant = sides.iter().find(|side| matches!(side, Expr::Name(Name::E | Name::Pi)));
            if let Some(constant) = constant
                && sides.iter().all(|side| side.unknowns().is_empty())
            {
                let cause = format!("`{constant}` is a constant: give the variable another name");
                return Err(self.error(start..self.at, cause));
            }
        }
        Ok(())
    }
}

pub(super) fn has_outcome(atom: &Atom) -> bool {
    atom.leaves().iter().any(|leaf| matches!(leaf, Atom::Is(..) | Atom::IsNot(..)))
}

/// Makes the statement mention a variable that follows `for all`. Without that, `mu` and the rules
/// would keep their defaults.
fn mention(name: Name, statement: &mut Statement) {
    if name.is_parameter() || statement.mentions(&name) {
        return;
    }
    statement.hypotheses.push(if name == Name::mu() {
        Atom::compare(name, Relation::Greater, 0)
    } else if name.is_rule() {
        Atom::compare(name, Relation::AtLeast, 0)
    } else {
        Atom::compare(name.clone(), Relation::Equal, name)
    });
}
