//! The grammar of comparisons between players: `optimal = alice`, `game.first in {alice, bazza}`.

use super::comparison::any_of;
use super::error::{Result, SyntaxError, quoted};
use super::names::FIRST_IS_NO_NUMBER;
use super::parser::InputParser;
use super::rules;
use super::token::TokenKind;
use crate::checker::language::{Atom, Name, Relation, Side, Subject, Word};

const RESULTS: &str = "`alice`, `bazza` or `draw`";

/// What has a player, or a draw, for its answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asked {
    Play(Subject),
    First,
}

/// A side of `optimal = alice` or of `optimal = greedy`.
#[derive(Clone, Copy)]
pub(super) enum OutcomeSide {
    Asked(Asked),
    Result(Word),
}

impl Asked {
    /// That its answer is this word, or with `!=` that it is not. Nobody starts by a draw.
    fn answered(self, relation: Relation, word: Word) -> Option<Atom> {
        match self {
            Self::Play(play) if relation == Relation::Equal => Some(Atom::Is(play, word)),
            Self::Play(play) => Some(Atom::IsNot(play, word)),
            Self::First => {
                let side = Side::ALL.iter().find(|side| side.word() == word)?;
                Some(Atom::compare(Name::first(), relation, side.number()))
            }
        }
    }

    /// That both have the same answer, or with `!=` that they do not.
    fn compared(self, relation: Relation, other: Self) -> Atom {
        let both = |&word: &Word| {
            [self, other].into_iter().map(|side| side.answered(Relation::Equal, word)).collect()
        };
        let same = Atom::Or(Subject::Optimal.words().iter().filter_map(both).collect());
        if relation == Relation::Equal { same } else { Atom::Not(vec![same]) }
    }
}

impl InputParser<'_> {
    fn outcome_side(&self, index: usize) -> Option<OutcomeSide> {
        let lower = self.word(index)?.to_ascii_lowercase();
        if Name::named(&lower) == Some(Name::first()) {
            return Some(OutcomeSide::Asked(Asked::First));
        }
        let play = Subject::named(&lower).map(|play| OutcomeSide::Asked(Asked::Play(play)));
        let result = Word::named(&lower).filter(|word| Subject::Optimal.words().contains(word));
        play.or(result.map(OutcomeSide::Result))
    }

    /// Consumes the first word of `optimal = alice` and its like, if one starts here.
    pub(super) fn first_outcome_side(&mut self) -> Result<Option<OutcomeSide>> {
        let first = self.outcome_side(self.at);
        let third = self.word(self.at + 2);
        let is_with_first = third.and_then(Name::named) == Some(Name::first());
        // With capitals, `Draw = Greedy` is about two variables.
        let is_mirrored = third.and_then(Subject::named).is_some() || is_with_first;
        if matches!(first, Some(OutcomeSide::Asked(_))) || (first.is_some() && is_mirrored) {
            self.at += 1;
            return Ok(first);
        }
        let (Some(typed), TokenKind::Relation(relation)) =
            (self.word(self.at), self.kind(self.at + 1))
        else {
            return Ok(None);
        };
        if *relation != Relation::Equal
            || !matches!(self.outcome_side(self.at + 2), Some(OutcomeSide::Result(_)))
        {
            return Ok(None);
        }
        let (advice, meant): (_, &[_]) = if rules::rule_like(typed) == Some(Name::first()) {
            ("is a free variable: for the player who starts, write `game.first`", &["game.first"])
        } else {
            ("has no outcome: write `optimal` or `greedy`", &["optimal", "greedy"])
        };
        let repairs = meant.iter().map(|word| self.replaced(self.at..self.at + 1, word));
        Err(self.here(format!("{} {advice}", quoted(typed))).offering(repairs))
    }

    /// The rest of `optimal = greedy != draw` or of `optimal in {alice, draw}`.
    pub(super) fn outcomes(&mut self, mut left: OutcomeSide) -> Result<Vec<Atom>> {
        if let OutcomeSide::Asked(asked) = left
            && let Some(membership) = self.eat_membership()
        {
            let alternatives = self.set(|parser| {
                let Some(OutcomeSide::Result(word)) = parser.outcome_side(parser.at) else {
                    return Err(parser.no_answer(left));
                };
                let atom = asked.answered(Relation::Equal, word);
                let atom = atom.ok_or_else(|| parser.no_answer(left))?;
                parser.at += 1;
                Ok(vec![atom])
            })?;
            return Ok(membership.of(any_of(alternatives)));
        }
        let mut chain = Vec::new();
        while let TokenKind::Relation(relation @ (Relation::Equal | Relation::Unequal)) =
            *self.peek()
        {
            self.at += 1;
            let right = self.outcome_side(self.at).ok_or_else(|| self.no_answer(left))?;
            chain.push(self.outcome_atom(left, relation, right)?);
            self.at += 1;
            left = right;
        }
        if !chain.is_empty() {
            return Ok(chain);
        }
        if matches!(left, OutcomeSide::Asked(Asked::First)) {
            return Err(self.error(self.at - 1..self.at, FIRST_IS_NO_NUMBER));
        }
        let typed = quoted(self.source(self.at - 1..self.at));
        Err(self.expected(&format!("`=` or `!=` after {typed}")))
    }

    /// The atom for `left = right` or `left != right`, where `right` is the next token.
    fn outcome_atom(
        &self,
        left: OutcomeSide,
        relation: Relation,
        right: OutcomeSide,
    ) -> Result<Atom> {
        use OutcomeSide::{Asked, Result};
        let (asked, word, token) = match (left, right) {
            (Asked(first), Asked(second)) => return Ok(first.compared(relation, second)),
            (Result(_), Result(_)) => return Err(self.expected("`optimal` or `greedy`")),
            (Asked(asked), Result(word)) => (asked, word, self.at),
            (Result(word), Asked(asked)) => (asked, word, self.at - 2),
        };
        asked.answered(relation, word).ok_or_else(|| self.unknown_player(token))
    }

    /// The next token is not what `left` can be compared with.
    fn no_answer(&self, left: OutcomeSide) -> SyntaxError {
        match (left, self.peek()) {
            (OutcomeSide::Asked(Asked::First), TokenKind::Word(_)) => self.unknown_player(self.at),
            (OutcomeSide::Asked(Asked::First), _) if self.operand_follows() => {
                self.here(FIRST_IS_NO_NUMBER)
            }
            (OutcomeSide::Asked(Asked::First), _) => self.expected("`alice` or `bazza`"),
            _ => self.expected(RESULTS),
        }
    }

    fn unknown_player(&self, token: usize) -> SyntaxError {
        let typed = quoted(self.source(token..token + 1));
        let cause = format!("{typed} is not a player: `game.first` is `alice` or `bazza`");
        self.error(token..token + 1, cause)
    }
}
