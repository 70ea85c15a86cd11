//! `map`: the phase diagram over two parameters, as certified boxes.

mod query;

use std::path::PathBuf;

use self::query::AskedMap;
use super::reading::{RulesText, effort_of, require_within};
use super::reply::{Dossier, Reply};
use super::saving::Offer;
use super::threads::{in_parallel, on_deep_stack};
use super::values::{DecimalBracket, Number};
use super::{Error, Monitor, Options, Status, Task};
use crate::checker::format::general::GeneralTiling;
use crate::checker::format::map::Tiling;
use crate::checker::format::{Bracket, Content, Outcome};
use crate::checker::language::Name;
use crate::limits::MAP_DEPTH;
use crate::search::map::{self, Stage};

pub const DEFAULT_DEPTH: u8 = 10;
/// The command line's for general games, each of whose boxes takes the checker a game to play.
const GENERAL_DEPTH: u8 = 8;

/// `ineko map`: who wins over a window of two parameters.
///
/// Two of `p`, `q` and `lambda` are ranges `A..B`, and the third is one value. What is left out is
/// chosen to show the thresholds. In `rules`, α and β may be ranges too, and count among the two.
///
/// ```
/// use ineko::{MapCommand, Monitor, Outcome};
///
/// let mut command = MapCommand::default();
/// command.p = Some("1..3".into());
/// command.depth = 4;
/// let map = command.run(&Monitor::default())?.result;
/// assert!(map.greedy.boxes.iter().any(|found| found.outcome == Outcome::Draw));
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapCommand {
    /// Alice's exponent.
    pub p: Option<String>,
    /// Bazza's exponent.
    pub q: Option<String>,
    /// The ratio p/q, in place of `p` and `q`. The map is then that of p = r and q = 1.
    pub r: Option<String>,
    /// Alice's budget for each turn.
    pub lambda: Option<String>,
    /// Bazza's budget for each turn. By default 1.
    pub mu: String,
    /// How the budgets grow, and who starts. Here α and β may be ranges.
    pub rules: RulesText,
    /// How often each range is halved. By default 10. General games take far longer, and for them
    /// the command line's default is 8.
    pub depth: u8,
    /// What takes the place of `depth` if the games turn out to be general.
    pub(crate) general_depth: Option<u8>,
    /// Of these it uses `max_bits`.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

/// What `map` finds: the window, tiled twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapResult {
    /// For best play.
    pub optimal: MapPanel,
    /// For greedy play.
    pub greedy: MapPanel,
}

/// Closed boxes that tile the window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapPanel {
    /// At least the share of the window's area that the undecided boxes take.
    pub undecided_fraction: Number,
    /// The boxes.
    pub boxes: Vec<MapBox>,
}

/// A closed box of games.
///
/// In a map of general games, it speaks only of the exact value of a fixed parameter, and not of
/// the rest of the bracket around that.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapBox {
    /// Its side along p.
    pub p: DecimalBracket,
    /// Its side along q.
    pub q: DecimalBracket,
    /// Its side along λ.
    pub lambda: DecimalBracket,
    /// Its side along α.
    pub alpha: DecimalBracket,
    /// Its side along β.
    pub beta: DecimalBracket,
    /// The outcome at every point of it.
    pub outcome: Outcome,
}

impl Default for MapCommand {
    fn default() -> Self {
        Self {
            p: None,
            q: None,
            r: None,
            lambda: None,
            mu: "1".into(),
            rules: RulesText::default(),
            depth: DEFAULT_DEPTH,
            general_depth: None,
            options: Options::default(),
            jobs: None,
        }
    }
}

impl MapCommand {
    /// With this depth, or without one the default for the games that it turns out to have.
    pub(crate) fn at_depth(depth: Option<u8>) -> Self {
        let general_depth = Some(depth.unwrap_or(GENERAL_DEPTH));
        Self { depth: depth.unwrap_or(DEFAULT_DEPTH), general_depth, ..Self::default() }
    }

    /// Answers it. Boxes on a threshold are undecided at any depth, and do not count in the status.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<MapResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    /// The parameter whose flag gave this one its values.
    fn typed_for(&self, name: Name) -> Name {
        if name == Name::P && self.r.is_some() { Name::R } else { name }
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        require_within("depth", self.depth, 0..=MAP_DEPTH)?;
        let asked = AskedMap::read(self, effort, monitor)?;
        let depth = match asked {
            AskedMap::Original(_) => self.depth,
            AskedMap::General(_) => self.general_depth.unwrap_or(self.depth),
        };
        let targets = Offer::new("map").targets(paths)?;
        let progress = |stage| match stage {
            Stage::Paving(parts) => monitor.progress(Task::Paving, parts, Some(Stage::PARTS)),
            Stage::Checking => monitor.progress(Task::Checking, 0, Some(1)),
        };
        let search = || match asked.clone() {
            AskedMap::Original(query) => map::map(*query, depth, effort, progress),
            AskedMap::General(query) => map::general_map(*query, depth, effort, progress),
        };
        let certified = in_parallel(self.jobs, monitor, search)?
            .map_err(|why| asked.refusal(why, self, depth, effort))?;
        Ok(Dossier::new(certified, Status::Decided, targets))
    }
}

fn result(dossier: &Dossier) -> MapResult {
    let boxed = |sides: [&Bracket; 5], outcome| {
        let [p, q, lambda, alpha, beta] = sides.map(DecimalBracket::of);
        MapBox { p, q, lambda, alpha, beta, outcome }
    };
    let panel = |fraction, boxes| MapPanel { undecided_fraction: Number::of(fraction), boxes };
    let [optimal, greedy] = match dossier.content() {
        Content::Map(map) => {
            let one = &Bracket::point(1.into());
            [&map.claim.optimal, &map.claim.greedy].map(|Tiling { undecided_fraction, boxes }| {
                let boxes = boxes
                    .iter()
                    .map(|tile| boxed([&tile.p, &tile.q, &tile.lambda, one, one], tile.outcome));
                panel(undecided_fraction, boxes.collect())
            })
        }
        Content::GeneralMap(map) => [&map.claim.optimal, &map.claim.greedy].map(
            |GeneralTiling { undecided_fraction, boxes }| {
                let boxes = boxes.iter().map(|tile| boxed(tile.sides(), tile.outcome));
                panel(undecided_fraction, boxes.collect())
            },
        ),
        _ => unreachable!("the search was for a map"),
    };
    MapResult { optimal, greedy }
}
