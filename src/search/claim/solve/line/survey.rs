//! Finds the edges in a stretch of the line, by forecasts alone.

use rug::Float;
use rug::float::Round;

use super::closed_form::{Landmark, recognised};
use super::parts::LineStretch;
use super::scale::LineScale;
use crate::checker::Facts;
use crate::checker::format::Bracket;
use crate::checker::language::{Decimal, Expr, Signs};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::solve::chart::Chart;
use crate::search::claim::solve::forecast::Forecast;

/// A forecast that is blind this many digits from an edge says nothing.
const BLURRED: u32 = 11;

/// A forecast for one number.
#[derive(Clone)]
pub struct Sounding {
    pub place: Landmark,
    pub forecast: Forecast,
}

/// A very thin bracket in which something happens, with a forecast for each of its ends.
#[derive(Clone)]
pub struct Spot {
    pub below: Sounding,
    pub above: Sounding,
    /// The number at which it seems to happen, if that has a closed form.
    pub exact: Option<Sounding>,
}

pub struct LineSurvey<'a> {
    pub chart: &'a Chart,
    /// The range of the axis, and the work that may be done.
    pub window: &'a Facts<'a>,
    pub scale: &'a LineScale,
    /// The zeros of features that have a closed form, in order.
    pub landmarks: &'a [Landmark],
}

impl LineSurvey<'_> {
    pub fn at(&self, number: Decimal) -> Sounding {
        self.sound(Landmark::of_decimal(number))
    }

    fn sound(&self, place: Landmark) -> Sounding {
        let at = std::slice::from_ref(&place.value);
        Sounding { forecast: Forecast::exact(self.chart, self.window, at), place }
    }

    /// Forecasts across a range, in order: at its ends, at its landmarks, and at the numbers that
    /// this many halvings give.
    pub fn across(&self, range: &Bracket, halvings: u32) -> Vec<Sounding> {
        let mut numbers = vec![range.lo.clone(), range.hi.clone()];
        for _ in 0..halvings {
            let pairs = numbers.windows(2);
            let middles = pairs.filter_map(|pair| self.scale.middle(&pair[0], &pair[1]));
            numbers.extend(middles.collect::<Vec<_>>());
            numbers.sort();
        }
        let is_inside = |mark: &&Landmark| range.lo < mark.bracket.lo && mark.bracket.hi < range.hi;
        let places = self.landmarks.iter().filter(is_inside).cloned();
        let mut places: Vec<_> =
            places.chain(numbers.into_iter().map(Landmark::of_decimal)).collect();
        Landmark::sort(&mut places);
        places.into_iter().map(|place| self.sound(place)).collect()
    }

    /// The same across a stretch, without those at an open end that are blind.
    pub fn along(&self, stretch: &LineStretch, halvings: u32) -> Vec<Sounding> {
        let mut soundings = self.across(&stretch.inner(), halvings);
        for end in [&stretch.from, &stretch.to] {
            let is_lost = |sounding: &Sounding| {
                sounding.forecast.is_blind
                    && self.scale.is_near(&sounding.place.bracket.lo, &end.inner, BLURRED)
            };
            if end.open.is_some() && !soundings.iter().all(is_lost) {
                soundings.retain(|sounding| !is_lost(sounding));
            }
        }
        soundings
    }

    /// The spots at which the fate changes, in order.
    pub fn edges(&self, soundings: &[Sounding]) -> Vec<Spot> {
        let mut changes = Vec::new();
        for pair in soundings.windows(2) {
            self.locate(&pair[0], &pair[1], &mut changes);
        }
        // A fate that has only one number to itself is a part of the spot around it.
        let mut spots: Vec<Spot> = Vec::new();
        for (below, above) in changes {
            match spots.last_mut() {
                Some(last) if last.above.place.bracket == below.place.bracket => last.above = above,
                _ => spots.push(Spot { below, above, exact: None }),
            }
        }
        spots.into_iter().map(|spot| self.named(spot)).collect()
    }

    /// Adds the pairs of close numbers between these two at which the fate changes.
    fn locate(&self, from: &Sounding, to: &Sounding, changes: &mut Vec<(Sounding, Sounding)>) {
        let scale = self.scale;
        let (mut below, mut above) = (from.clone(), to.clone());
        let (mut has_tried_from, mut has_tried_to) = (false, false);
        while below.forecast.fate != above.forecast.fate {
            let (lo, hi) = (below.place.bracket.hi.clone(), above.place.bracket.lo.clone());
            let is_located = scale.agree(&lo, &hi, scale.located);
            // An edge may lie on one of the two numbers, or else make a sliver with it.
            let is_at_from = below.place.bracket == from.place.bracket;
            let is_at_to = above.place.bracket == to.place.bracket;
            let is_near = scale.agree(&lo, &hi, 4);
            let next = if is_near && is_at_from && !std::mem::replace(&mut has_tried_from, true) {
                Some(scale.beside(&lo, scale.finest, Round::Up))
            } else if is_near && is_at_to && !std::mem::replace(&mut has_tried_to, true) {
                Some(scale.beside(&hi, scale.finest, Round::Down))
            } else if is_located && self.is_clear(from, [&lo, &hi], to) {
                None
            } else {
                scale.middle(&lo, &hi)
            };
            let is_open = !scale.agree(&lo, &hi, scale.finest) && !self.window.work.is_spent();
            let Some(next) = next.filter(|next| is_open && lo < *next && *next < hi) else {
                return changes.push((below, above));
            };
            let next = self.at(next);
            let could_see = !below.forecast.is_blind && !above.forecast.is_blind;
            if next.forecast.is_blind && could_see {
                if scale.agree(&lo, &hi, BLURRED) {
                    return changes.push((below, above));
                }
                let number = &next.place.bracket.lo;
                if scale.agree(&lo, number, BLURRED + 1) || scale.agree(number, &hi, BLURRED + 1) {
                    continue;
                }
            }
            if next.forecast.fate == above.forecast.fate {
                above = next;
            } else {
                self.locate(&below, &next, changes);
                below = next;
            }
        }
    }

    /// Whether a bracket is thin beside its distance from these two numbers.
    fn is_clear(&self, from: &Sounding, [lo, hi]: [&Decimal; 2], to: &Sounding) -> bool {
        let [from, lo, hi, to] =
            [&from.place.bracket.hi, lo, hi, &to.place.bracket.lo].map(|x| self.scale.float(x));
        let width: Float = (hi.clone() - &lo) * 100;
        lo - from >= width && to - hi >= width
    }

    /// The spot with its closed form, if it has one, and with decimals for its ends.
    fn named(&self, mut spot: Spot) -> Spot {
        let core = Bracket {
            lo: spot.below.place.bracket.lo.clone(),
            hi: spot.above.place.bracket.hi.clone(),
        };
        let forecasts = [&spot.below.forecast, &spot.above.forecast];
        let found =
            recognised(self.chart, self.window, self.scale, &core, self.landmarks, forecasts);
        spot.exact = found.map(|place| self.sound(place));
        for (end, round) in [(&mut spot.below, Round::Down), (&mut spot.above, Round::Up)] {
            let place = spot.exact.as_ref().map_or(&end.place, |exact| &exact.place);
            let own = if round == Round::Up { &place.bracket.hi } else { &place.bracket.lo };
            let beside = self.scale.beside(own, self.scale.finest, round);
            let is_outside = match round {
                Round::Up => end.place.bracket.lo >= beside,
                _ => end.place.bracket.hi <= beside,
            };
            let is_decimal = end.place.bracket.lo == end.place.bracket.hi;
            if !is_decimal || (spot.exact.is_some() && !is_outside) {
                let moved = self.at(beside);
                end.place = moved.place;
                if !moved.forecast.is_blind {
                    end.forecast = moved.forecast;
                }
            }
        }
        spot
    }

    /// The spots in a range at which a feature is 0, though the fate is the same at all soundings.
    /// A sliver, a tangency or a pole may hide there. With them come the soundings on them.
    pub fn features(&self, soundings: &[Sounding]) -> Vec<Sounding> {
        let inner = soundings.get(1..soundings.len() - 1).unwrap_or_default();
        let is_landmark = |sounding: &&Sounding| {
            self.landmarks.iter().any(|mark| mark.bracket == sounding.place.bracket)
        };
        let mut places = Vec::from_iter(inner.iter().filter(is_landmark).map(|s| s.place.clone()));
        let x = &self.chart.axes[0];
        for feature in &self.chart.features {
            if !feature.unknowns().iter().eq([x]) {
                continue;
            }
            let signs = |sounding: &Sounding| {
                let at = RoughPoint::default().value(&sounding.place.value)?;
                let signs = RoughPoint(vec![(x.clone(), at)]).value(feature)?.signs();
                signs.within(Signs::NONZERO).then_some(signs)
            };
            let clear: Vec<_> = soundings.iter().filter_map(|s| Some((s, signs(s)?))).collect();
            for pair in clear.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
                let (lo, hi) = (&pair[0].0.place.bracket.hi, &pair[1].0.place.bracket.lo);
                let is_known =
                    |place: &Landmark| *lo <= place.bracket.lo && place.bracket.hi <= *hi;
                if !places.iter().any(is_known) {
                    places.push(Landmark::of_decimal(self.zero(feature, pair[0].1, lo, hi)));
                }
            }
        }
        Landmark::sort(&mut places);
        places.into_iter().map(|place| self.sound(place)).collect()
    }

    /// A decimal very near a change of sign of `feature`, which has these signs at `lo`.
    fn zero(&self, feature: &Expr, signs: Signs, lo: &Decimal, hi: &Decimal) -> Decimal {
        let (mut lo, mut hi) = (lo.clone(), hi.clone());
        while !self.scale.agree(&lo, &hi, self.scale.finest + 1)
            && let Some(middle) = self.scale.middle(&lo, &hi)
        {
            let there = feature.substitute(&|x| x.is_variable().then(|| middle.clone().into()));
            match self.window.enclose(&there, self.scale.bits).map(|value| value.signs()) {
                Ok(found) if found == signs => lo = middle,
                Ok(found) if found == -signs => hi = middle,
                _ => return middle,
            }
        }
        lo
    }

    /// The spot around a sounding.
    pub fn around(&self, sounding: &Sounding) -> Spot {
        let Bracket { lo, hi } = &sounding.place.bracket;
        let below = self.at(self.scale.beside(lo, self.scale.located, Round::Down));
        let above = self.at(self.scale.beside(hi, self.scale.located, Round::Up));
        self.named(Spot { below, above, exact: None })
    }
}
