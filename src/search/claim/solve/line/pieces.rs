//! From the parts of the line to the pieces of a certificate, which are closed and have decimal
//! ends.

use rug::float::Round;

use super::closed_form::Landmark;
use super::parts::{LinePart, LineStretch};
use super::survey::LineSurvey;
use crate::checker::format::region::{PieceVerdict, Site, Standing};
use crate::checker::format::{Bracket, Proof, Value};
use crate::checker::language::{Atom, Expr, Relation};
use crate::search::claim::prove::absurdity;
use crate::search::claim::solve::attempt::{Established, SiteProver};
use crate::search::claim::solve::evidence::DraftPiece;

impl LineSurvey<'_> {
    pub fn pieces(&self, window: &Bracket, parts: &[LinePart]) -> Vec<DraftPiece> {
        let mut pieces = Vec::new();
        let mut reached = window.lo.clone();
        let stretch = |index: usize| match parts.get(index) {
            Some(LinePart::Stretch(stretch, found)) => Some((stretch, found.as_ref())),
            _ => None,
        };
        let below = |index: usize| stretch(index.checked_sub(1)?).filter(|s| s.0.to.open.is_some());
        let above = |index: usize| stretch(index + 1).filter(|s| s.0.from.open.is_some());
        let is_two_sided = |index| below(index).is_some() && above(index).is_some();
        for (index, part) in parts.iter().enumerate() {
            match part {
                LinePart::Stretch(own, found) => {
                    let hi = match &own.to.open {
                        Some(mark) => {
                            self.around_mark(mark, is_two_sided(index + 1)).lo.max(reached.clone())
                        }
                        None => own.to.inner.clone(),
                    };
                    let side = Bracket { lo: reached.clone(), hi };
                    if side.lo < side.hi {
                        reached = side.hi.clone();
                        let site = self.chart.site([Value::Within(&side)]);
                        let found = found.as_ref().and_then(|found| self.moved(own, found, site));
                        self.append(&mut pieces, DraftPiece::new(vec![side], found));
                    }
                }
                LinePart::Point(mark, on) => {
                    let (below, above) = (below(index), above(index));
                    let hi = above.map_or(mark.bracket.hi.clone(), |(above, _)| {
                        let hi = self.around_mark(mark, is_two_sided(index)).hi;
                        let end = &above.to.inner;
                        // The next exact edge needs room for its own bracket.
                        let is_crowded = hi > *end && above.to.open.is_some();
                        let middle = is_crowded.then(|| self.scale.middle(&above.from.inner, end));
                        middle.flatten().unwrap_or(hi.min(end.clone()))
                    });
                    let side = Bracket { lo: reached, hi };
                    reached = side.hi.clone();
                    self.append(&mut pieces, self.edge_piece(side, mark, below, on, above));
                }
            }
        }
        pieces
    }

    /// The bracket of an exact edge.
    fn around_mark(&self, mark: &Landmark, is_two_sided: bool) -> Bracket {
        let Bracket { lo, hi } = &mark.bracket;
        // A unit to each side of a decimal would be too wide.
        let digits = self.scale.digits + u32::from(lo == hi && is_two_sided);
        let lo = self.scale.beside(lo, digits, Round::Down);
        Bracket { lo, hi: self.scale.beside(hi, digits, Round::Up) }
    }

    fn serves(&self, site: Site, found: &Established) -> bool {
        SiteProver::new(self.chart, self.window, site).happens_to_accept(found)
    }

    /// What is proved of a stretch, for a site inside it.
    fn moved(&self, stretch: &LineStretch, found: &Established, site: Site) -> Option<Established> {
        if self.serves(site, found) {
            return Some(found.clone());
        }
        let outer = stretch.outer(self.scale);
        self.attempt_on(self.window, stretch, &outer).as_lemmas(found)
    }

    fn edge_piece(
        &self,
        side: Bracket,
        mark: &Landmark,
        below: Option<(&LineStretch, Option<&Established>)>,
        on: &Established,
        above: Option<(&LineStretch, Option<&Established>)>,
    ) -> DraftPiece {
        let x = self.chart.asked_axis(0);
        let beside = |part: Option<(&LineStretch, Option<&Established>)>, relation| {
            let (stretch, found) = part?;
            self.moved(stretch, found?, Site::by_edge(&x, &side, relation, &mark.value))
        };
        let parts =
            [beside(below, Relation::Less), Some(on.clone()), beside(above, Relation::Greater)];
        let is_settled = [(below, &parts[0]), (above, &parts[2])]
            .iter()
            .all(|(stretch, found)| stretch.is_none() || found.is_some());
        let whole = is_settled.then(|| self.by_cases(&side, &mark.value, &parts)).flatten();
        let is_one_standing = whole.as_ref().is_some_and(|whole| {
            parts.iter().flatten().all(|part| part.standing == whole.standing)
        });
        let mut piece = DraftPiece::new(vec![side], whole);
        if !is_one_standing {
            piece.edge = Some((mark.value.clone(), parts));
        }
        piece
    }

    /// What the parts of a piece have in common, on the whole of it.
    fn by_cases(
        &self,
        side: &Bracket,
        at: &Expr,
        parts: &[Option<Established>; 3],
    ) -> Option<Established> {
        let mut standing = parts[1].as_ref()?.standing.clone();
        if parts.iter().flatten().any(|part| part.standing != standing) {
            standing = Standing::bare(PieceVerdict::Holds);
        }
        let x = Expr::from(self.chart.axes[0].clone());
        let mut proofs = Vec::new();
        for role in Established::roles(&standing) {
            let case = |index: usize, relation| {
                let Some(part) = &parts[index] else {
                    return Some(Proof::Absurd(Atom::compare(&x, relation, at)).into());
                };
                let vacuous = part.proof("vacuous").filter(|_| role == "holds");
                let proof = part.proof(role).cloned().or(vacuous.cloned().map(absurdity));
                proof.map(Box::new)
            };
            let (less, greater) = (case(0, Relation::Less)?, case(2, Relation::Greater)?);
            let equal = case(1, Relation::Equal)?;
            let (left, right) = (x.clone(), at.clone());
            proofs.push((role.into(), Proof::Cases { left, right, less, equal, greater }));
        }
        let whole = Established { standing, proofs };
        self.serves(self.chart.site([Value::Within(side)]), &whole).then_some(whole)
    }

    /// Adds a piece, or makes the last one longer if they say the same.
    fn append(&self, pieces: &mut Vec<DraftPiece>, next: DraftPiece) {
        if let Some(last) = pieces.last_mut()
            && last.edge.is_none()
            && next.edge.is_none()
            && self.absorbs(last, &next)
        {
            return;
        }
        pieces.push(next);
    }

    fn absorbs(&self, last: &mut DraftPiece, next: &DraftPiece) -> bool {
        let both = Bracket { lo: last.sides[0].lo.clone(), hi: next.sides[0].hi.clone() };
        let prover = self.attempt(self.window, Value::Within(&both));
        let joins = prover.join(&mut last.found, next.found.as_ref(), 0, &next.sides[0].lo);
        if joins {
            last.sides[0].hi = next.sides[0].hi.clone();
        }
        joins
    }
}
