//! What to do with one cell of the line: prove its forecast, or cut it at its edges.

use rug::float::Round;

use super::closed_form::Landmark;
use super::parts::{LinePart, Stretch, StretchEnd};
use super::survey::{Sounding, Spot, Survey};
use crate::checker::Facts;
use crate::checker::format::region::Site;
use crate::checker::format::{Bracket, Value};
use crate::checker::language::Decimal;
use crate::search::claim::context::Trial;
use crate::search::claim::solve::attempt::{Attempt, Established};
use crate::search::claim::solve::forecast::{Fate, Forecast};
use crate::search::paver::Decision;

/// The work for a proof on a stretch that no try has failed on, without free variables and with
/// them. Each failure divides it by three, down to the least.
const FRESH: [u64; 2] = [180_000, 1_300_000];
const LEAST: [u64; 2] = [20_000, 60_000];
/// After this many failures a stretch gives up its open ends, and the reason for its verdict.
const PATIENCE: u32 = 3;

#[derive(Clone)]
pub enum LineCell {
    /// With the number of tries that have failed on a stretch around it.
    Open(Stretch, u32),
    /// The bracket of an edge that has no closed form.
    Edge(Bracket),
    Done(Box<LinePart>),
}

type LineDecision = Decision<LineCell, LinePart>;

impl Survey<'_> {
    pub fn judge(&self, cell: &LineCell) -> LineDecision {
        match cell {
            LineCell::Done(part) => Decision::Settled(LinePart::clone(part)),
            LineCell::Open(stretch, failures) => self.judge_stretch(stretch, *failures),
            LineCell::Edge(bracket) => {
                let stretch = Stretch::closed(bracket.clone());
                let found = self.prove(&stretch, &self.across(bracket, 1), self.allowance(9), true);
                Decision::Settled(LinePart::Stretch(stretch, found))
            }
        }
    }

    fn allowance(&self, failures: u32) -> u64 {
        let has_freedom = usize::from(self.chart.freedom() > 0);
        (FRESH[has_freedom] / 3u64.pow(failures.min(9))).max(LEAST[has_freedom])
    }

    fn judge_stretch(&self, stretch: &Stretch, failures: u32) -> LineDecision {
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
        let is_narrow = self.scale.agree(&inner.lo, &inner.hi, self.scale.digits + 1);
        let is_patient = failures < PATIENCE && !is_narrow;
        let found = self.prove(stretch, &soundings, self.allowance(failures), !is_patient);
        if found.is_some() || is_thin {
            return Decision::Settled(LinePart::Stretch(stretch.clone(), found));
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
        stretch: &Stretch,
        soundings: &[Sounding],
        units: u64,
        is_content: bool,
    ) -> Option<Established> {
        let forecasts: Vec<_> = soundings.iter().map(|sounding| &sounding.forecast).collect();
        let outer = stretch.outer(self.scale);
        let fate = &forecasts[0].fate;
        let is_uniform = forecasts.iter().all(|forecast| forecast.fate == *fate);
        let run = |job: &dyn Fn(&Attempt) -> Option<Established>| {
            self.window.within(units, |window| job(&self.attempt_on(window, stretch, &outer)))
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

    pub fn attempt<'a>(&'a self, window: &'a Facts<'a>, value: Value<'a>) -> Attempt<'a> {
        let site = Site { bindings: vec![(self.chart.asked_axis(0), value)], only: None };
        Attempt { chart: self.chart, window, site, open_ends: Vec::new(), known: &[] }
    }

    /// `outer` is the stretch's own.
    pub fn attempt_on<'a>(
        &'a self,
        window: &'a Facts<'a>,
        stretch: &Stretch,
        outer: &'a Bracket,
    ) -> Attempt<'a> {
        let open_ends = stretch.open_ends(&self.chart.axes[0]);
        Attempt { open_ends, ..self.attempt(window, Value::Within(outer)) }
    }

    /// Cuts a stretch on which a try has failed.
    fn halved(&self, stretch: &Stretch, failures: u32) -> LineDecision {
        let Bracket { lo, hi } = stretch.inner();
        let near = |end: &StretchEnd, round| {
            let open = end.open.as_ref().filter(|_| failures >= PATIENCE)?;
            let own = if round == Round::Up { &open.bracket.hi } else { &open.bracket.lo };
            Some(self.scale.beside(own, self.scale.digits + 1, round))
        };
        let cut = (near(&stretch.from, Round::Up).or_else(|| near(&stretch.to, Round::Down)))
            .filter(|cut| lo < *cut && *cut < hi);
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
    fn cut_at(&self, stretch: &Stretch, spots: Vec<Spot>) -> LineDecision {
        let mut cells = Vec::new();
        let mut from = stretch.from.clone();
        let push = |cells: &mut Vec<_>, from: StretchEnd, to: StretchEnd| {
            if from.inner < to.inner || from.open.is_some() || to.open.is_some() {
                cells.push(LineCell::Open(Stretch { from, to }, 0));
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
        let found = self.window.within(self.allowance(1), |window| {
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
            let fits = scale.agree(&lo, &hi, scale.digits) && room.lo < lo && hi < room.hi;
            let keeps = |end: &Decimal, side: &Sounding| {
                self.at(end.clone()).forecast.fate == side.forecast.fate
            };
            (fits && keeps(&lo, &spot.below) && keeps(&hi, &spot.above))
                .then_some(Bracket { lo, hi })
        };
        let bracket = (scale.digits..scale.finest).find_map(rounded).unwrap_or(core.clone());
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
