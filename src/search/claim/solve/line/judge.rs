//! What to do with one cell of the line: prove its forecast, or cut it at its edges.

use rug::float::Round;

use super::closed_form::Landmark;
use super::parts::{LinePart, LineStretch, StretchEnd};
use super::survey::{LineSurvey, Sounding, Spot};
use crate::checker::Facts;
use crate::checker::format::{Bracket, Value};
use crate::checker::language::Decimal;
use crate::search::claim::context::Trial;
use crate::search::claim::solve::attempt::{Established, SiteProver};
use crate::search::claim::solve::forecast::{Fate, Forecast};
use crate::search::paver::Decision;

/// The work for subdivision on a stretch that no try has failed on, without free variables and
/// with them, and the least that it gets. Each failure divides it by three.
const IN_BOXES: [u64; 2] = [240_000, 900_000];
const LEAST_IN_BOXES: [u64; 2] = [50_000, 100_000];
/// The same for the other methods.
const IN_GENERAL: [u64; 2] = [240_000, 1_200_000];
const LEAST_IN_GENERAL: u64 = 30_000;
/// After this many failures a stretch gives up its open ends, and the reason for its verdict.
const PATIENCE: u32 = 3;

#[derive(Clone)]
pub enum LineCell {
    /// With the number of tries that have failed on a stretch around it.
    Open(LineStretch, u32),
    /// The bracket of an edge that has no closed form.
    Edge(Bracket),
    Done(Box<LinePart>),
}

type LineDecision = Decision<LineCell, LinePart>;

impl LineSurvey<'_> {
    pub fn judge(&self, cell: &LineCell) -> LineDecision {
        match cell {
            LineCell::Done(part) => Decision::Settled(LinePart::clone(part)),
            LineCell::Open(stretch, failures) => self.judge_stretch(stretch, *failures),
            LineCell::Edge(bracket) => {
                let stretch = LineStretch::closed(bracket.clone());
                let found = self.prove(&stretch, &self.across(bracket, 1), self.allowance(9), true);
                Decision::Settled(LinePart::Stretch(stretch, found))
            }
        }
    }

    /// The work for subdivision, and that for the other methods.
    fn allowance(&self, failures: u32) -> [u64; 2] {
        let has_freedom = usize::from(self.chart.freedom() > 0);
        let divisor = 3u64.pow(failures.min(9));
        let in_boxes = (IN_BOXES[has_freedom] / divisor).max(LEAST_IN_BOXES[has_freedom]);
        let in_general = (IN_GENERAL[has_freedom] / divisor).max(LEAST_IN_GENERAL);
        // Long numerals cost more, and so do the boxes next to an edge.
        let length = u64::from(self.scale.digits).div_ceil(20).min(5);
        [length * in_boxes, length * in_general]
    }

    fn judge_stretch(&self, stretch: &LineStretch, failures: u32) -> LineDecision {
        let inner = stretch.inner();
        let halvings = match failures {
            0 if self.chart.freedom() == 0 => 6,
            0 => 4,
            _ => 2,
        };
        let mut soundings = self.along(stretch, halvings);
        let is_thin = self.scale.agree(&inner.lo, &inner.hi, self.scale.finest - 1);
        let edges = if is_thin { Vec::new() } else { self.edges(&soundings) };
        if !edges.is_empty() {
            return self.cut_at(stretch, edges);
        }
        let is_narrow = self.scale.agree(&inner.lo, &inner.hi, self.scale.reachable + 1);
        let is_patient = failures < PATIENCE && !is_narrow;
        let found = self.prove(stretch, &soundings, self.allowance(failures), !is_patient);
        if found.is_some() || is_thin {
            return Decision::Settled(LinePart::Stretch(stretch.clone(), found));
        }

        if failures == 0
            && let Some(decision) = self.without_open_ends(stretch)
        {
            return decision;
        }

        // Something may hide between the soundings.
        let features = self.features(&soundings);
        if features.iter().any(|feature| feature.forecast.fate != soundings[0].forecast.fate) {
            soundings.extend(features);
            soundings.sort_by(|a, b| a.place.bracket.lo.cmp(&b.place.bracket.lo));
            soundings.dedup_by(|a, b| a.place.bracket == b.place.bracket);
            return self.cut_at(stretch, self.edges(&soundings));
        }
        if is_narrow {
            return Decision::Settled(LinePart::Stretch(stretch.clone(), None));
        }
        let mut spots: Vec<_> = features.iter().map(|feature| self.around(feature)).collect();
        spots.retain(|spot| inner.lo < *spot.lo() && *spot.hi() < inner.hi);
        if !spots.is_empty() {
            return self.cut_at(stretch, spots);
        }
        self.halved(stretch, failures)
    }

    /// Proves what the soundings forecast. If `is_content`, the bare verdict will do.
    pub fn prove(
        &self,
        stretch: &LineStretch,
        soundings: &[Sounding],
        [in_boxes, in_general]: [u64; 2],
        is_content: bool,
    ) -> Option<Established> {
        let forecasts: Vec<_> = soundings.iter().map(|sounding| &sounding.forecast).collect();
        let outer = stretch.outer(self.scale);
        let fate = &forecasts[0].fate;
        let is_uniform = forecasts.iter().all(|forecast| forecast.fate == *fate);
        let run = |job: &dyn Fn(&SiteProver) -> Option<Established>| {
            self.window.within(in_boxes + in_general, |window| {
                job(&SiteProver { in_general, ..self.attempt_on(window, stretch, &outer) })
            })
        };
        let in_full = is_uniform.then(|| run(&|attempt| attempt.fate(fate, &forecasts))).flatten();
        let has_reason = match fate {
            Fate::Holds => !self.chart.statement.hypotheses.is_empty(),
            other => *other != Fate::Fails,
        };
        if in_full.is_some() || !is_content || (is_uniform && !has_reason) {
            return in_full;
        }
        run(&|attempt| attempt.verdict(&forecasts))
    }

    pub fn attempt<'a>(&'a self, window: &'a Facts<'a>, value: Value<'a>) -> SiteProver<'a> {
        let site = self.chart.site([value]);
        SiteProver { in_general: LEAST_IN_GENERAL, ..SiteProver::new(self.chart, window, site) }
    }

    /// `outer` is the stretch's own.
    pub fn attempt_on<'a>(
        &'a self,
        window: &'a Facts<'a>,
        stretch: &LineStretch,
        outer: &'a Bracket,
    ) -> SiteProver<'a> {
        let open_ends = stretch.open_ends(&self.chart.axes[0]);
        SiteProver { open_ends, ..self.attempt(window, Value::Within(outer)) }
    }

    /// The decimal next to an open end of a stretch, if that is inside it.
    fn beside_end(&self, stretch: &LineStretch, round: Round) -> Option<Decimal> {
        let own = match round {
            Round::Up => &stretch.from.open.as_ref()?.bracket.hi,
            _ => &stretch.to.open.as_ref()?.bracket.lo,
        };
        let cut = self.scale.beside(own, self.scale.digits + 1, round);
        (stretch.from.inner < cut && cut < stretch.to.inner).then_some(cut)
    }

    /// Cuts the open ends off a stretch, if the rest is then proved.
    fn without_open_ends(&self, stretch: &LineStretch) -> Option<LineDecision> {
        let mut rest = stretch.clone();
        let mut cells = Vec::new();
        if let Some(cut) = self.beside_end(&rest, Round::Up) {
            let [end, inside] = rest.halves(cut);
            cells.push(LineCell::Open(end, PATIENCE - 1));
            rest = inside;
        }
        let place = cells.len();
        if let Some(cut) = self.beside_end(&rest, Round::Down) {
            let [inside, end] = rest.halves(cut);
            cells.push(LineCell::Open(end, PATIENCE - 1));
            rest = inside;
        }
        if cells.is_empty() {
            return None;
        }
        let found = self.prove(&rest, &self.along(&rest, 4), self.allowance(0), false)?;
        cells.insert(place, LineCell::Done(LinePart::Stretch(rest, Some(found)).into()));
        Some(Decision::Cut((), cells))
    }

    /// Cuts a stretch on which a try has failed.
    fn halved(&self, stretch: &LineStretch, failures: u32) -> LineDecision {
        let Bracket { lo, hi } = stretch.inner();
        let mut ends = [Round::Up, Round::Down].into_iter().filter(|_| failures >= PATIENCE);
        let cut = ends.find_map(|round| self.beside_end(stretch, round));
        let failures = if cut.is_some() { PATIENCE - 1 } else { failures + 1 };
        match cut.or_else(|| self.scale.middle(&lo, &hi)) {
            Some(cut) => {
                let halves = stretch.halves(cut).map(|half| LineCell::Open(half, failures));
                Decision::Cut((), halves.into())
            }
            None => Decision::Settled(LinePart::Stretch(stretch.clone(), None)),
        }
    }

    /// Cuts a stretch at its spots, which are in order.
    fn cut_at(&self, stretch: &LineStretch, spots: Vec<Spot>) -> LineDecision {
        let mut cells = Vec::new();
        let mut from = stretch.from.clone();
        let push = |cells: &mut Vec<_>, from: StretchEnd, to: StretchEnd| {
            if from.inner < to.inner || from.open.is_some() || to.open.is_some() {
                cells.push(LineCell::Open(LineStretch { from, to }, 0));
            }
        };
        for (index, spot) in spots.iter().enumerate() {
            let floor = from.inner.clone();
            let ceiling = spots.get(index + 1).map_or(&stretch.to.inner, Spot::lo).clone();
            let room = Bracket { lo: floor, hi: ceiling };
            if *spot.hi() <= room.lo || room.hi < room.lo {
                continue;
            }
            let (below, cell, above) =
                self.at_closed_form(spot, &room).unwrap_or_else(|| self.at_bracket(spot, &room));
            push(&mut cells, from, below);
            cells.extend(cell);
            from = above;
        }
        push(&mut cells, from, stretch.to.clone());
        Decision::Cut((), cells)
    }

    /// The end below a spot, the cell on it and the end above it, if it has a closed form at which
    /// the claim is settled.
    fn at_closed_form(
        &self,
        spot: &Spot,
        room: &Bracket,
    ) -> Option<(StretchEnd, Option<LineCell>, StretchEnd)> {
        let Sounding { place, forecast } = spot.exact.as_ref()?;
        let Landmark { bracket, value } = place;
        if bracket.lo < room.lo || bracket.hi > room.hi {
            return None;
        }
        let found = self.window.within(self.allowance(1).iter().sum(), |window| {
            self.attempt(window, Value::Exactly(value.clone())).fate(&forecast.fate, &[forecast])
        })?;
        let end = |side: &Forecast, near: &Decimal, limit: &Decimal| {
            let is_decimal = bracket.lo == bracket.hi;
            if is_decimal && (side.fate == forecast.fate || bracket.lo == *limit) {
                return StretchEnd::closed(bracket.lo.clone());
            }
            let inner = near.clone().clamp(room.lo.clone(), room.hi.clone());
            StretchEnd { inner, open: Some(place.clone()) }
        };
        let below = end(&spot.below.forecast, spot.lo(), &room.lo);
        let above = end(&spot.above.forecast, spot.hi(), &room.hi);
        let is_open = below.open.is_some() || above.open.is_some();
        let cell = is_open.then(|| LineCell::Done(LinePart::Point(place.clone(), found).into()));
        Some((below, cell, above))
    }

    /// The same with a bracket of the spot, in as few digits as leave the fates at its ends.
    fn at_bracket(
        &self,
        spot: &Spot,
        room: &Bracket,
    ) -> (StretchEnd, Option<LineCell>, StretchEnd) {
        let scale = self.scale;
        let core = Bracket {
            lo: spot.lo().clone().max(room.lo.clone()),
            hi: spot.hi().clone().min(room.hi.clone()),
        };
        let rounded = |digits| {
            let lo = scale.rounded(&core.lo, digits, Round::Down);
            let hi = scale.rounded(&core.hi, digits, Round::Up);
            let fits = scale.agree(&lo, &hi, scale.reachable) && room.lo < lo && hi < room.hi;
            let keeps = |end: &Decimal, side: &Sounding| {
                self.at(end.clone()).forecast.fate == side.forecast.fate
            };
            (fits && keeps(&lo, &spot.below) && keeps(&hi, &spot.above))
                .then_some(Bracket { lo, hi })
        };
        let bracket = (scale.reachable..scale.finest).find_map(rounded).unwrap_or(core.clone());
        let ends = [&bracket.lo, &bracket.hi].map(|end| StretchEnd::closed(end.clone()));
        let [below, above] = ends;
        (below, (bracket.lo < bracket.hi).then_some(LineCell::Edge(bracket)), above)
    }
}

impl Spot {
    fn lo(&self) -> &Decimal {
        &self.below.place.bracket.lo
    }

    fn hi(&self) -> &Decimal {
        &self.above.place.bracket.hi
    }
}
