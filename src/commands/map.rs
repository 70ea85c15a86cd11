//! `map`: the phase diagram over two parameters, as certified boxes.

use std::path::PathBuf;

use super::ranges::require_rising;
use super::reading::{effort_of, misread, read_mu, require_within, unanswered, validate};
use super::reply::{Dossier, Reply};
use super::saving::Offer;
use super::threads::{in_parallel, on_deep_stack};
use super::values::{DecimalBracket, Number};
use super::{Error, Monitor, Options, Status, Task};
use crate::checker::format::map::{Extent, MapQuery, PARAMETERS, Range, Tile, Tiling};
use crate::checker::format::{Content, Outcome};
use crate::checker::language::Name;
use crate::checker::{Effort, Facts, Work};
use crate::limits::{CERTIFICATE_BYTES, MAP_DEPTH, MAP_PLACES};
use crate::search::map::{self, NoMap, Stage};
use crate::syntax::{self, Span};

pub const DEFAULT_DEPTH: u8 = 10;

/// `ineko map`: who wins over a window of two parameters.
///
/// Two of `p`, `q` and `lambda` are ranges `A..B`, and the third is one value. What is left out is
/// chosen to show the thresholds.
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
    /// Alice's budget for each turn.
    pub lambda: Option<String>,
    /// Bazza's budget for each turn. By default 1.
    pub mu: String,
    /// How often each range is halved. By default 10.
    pub depth: u8,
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapBox {
    /// Its side along p.
    pub p: DecimalBracket,
    /// Its side along q.
    pub q: DecimalBracket,
    /// Its side along λ.
    pub lambda: DecimalBracket,
    /// The outcome at every point of it.
    pub outcome: Outcome,
}

impl Default for MapCommand {
    fn default() -> Self {
        Self {
            p: None,
            q: None,
            lambda: None,
            mu: "1".into(),
            depth: DEFAULT_DEPTH,
            options: Options::default(),
            jobs: None,
        }
    }
}

impl MapCommand {
    /// Answers it. Boxes on a threshold are undecided at any depth, and do not count in the status.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<MapResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        require_within("depth", self.depth, 0..=MAP_DEPTH)?;
        let query = self.query(effort)?;
        let targets = Offer::new("map").targets(paths)?;
        let progress = |stage| match stage {
            Stage::Paving(parts) => monitor.progress(Task::Paving, parts, Some(Stage::PARTS)),
            Stage::Checking => monitor.progress(Task::Checking, 0, Some(1)),
        };
        let search = || map::map(query.clone(), self.depth, effort, progress);
        let certified = in_parallel(self.jobs, monitor, search)?
            .map_err(|why| no_map(why, &query, self.depth, effort))?;
        Ok(Dossier::new(certified, Status::Decided, targets))
    }

    fn query(&self, effort: Effort) -> Result<MapQuery, Error> {
        let work = Work::new(effort);
        let facts = Facts::standing(&work);
        let read = |text: &Option<String>, name| {
            text.as_deref().map(|text| extent(text, name, &facts)).transpose()
        };
        let given =
            [read(&self.p, Name::P)?, read(&self.q, Name::Q)?, read(&self.lambda, Name::Lambda)?];
        Ok(map::completed(given, read_mu(&self.mu, effort)?, &facts))
    }
}

/// A positive value, or a range of them that is not empty.
fn extent(text: &str, name: Name, facts: &Facts) -> Result<Extent, Error> {
    let flag = format!("--{name}");
    let extent = match syntax::range(text).map_err(misread(&flag))? {
        Span::Fixed(value) => Extent::Fixed(value),
        Span::Range(from, to) => Extent::Range(Range { from, to }),
    };
    let located = |error: Error| error.reworded(|message| format!("in {flag}: {message}"));
    for end in extent.ends() {
        validate(&[(name.clone(), end)], facts.work.effort).map_err(located)?;
    }
    if let Extent::Range(Range { from, to }) = &extent {
        let for_one_value = format!("To fix {name}, give one value");
        require_rising(from, to, &for_one_value, facts).map_err(located)?;
    }
    Ok(extent)
}

fn no_map(why: NoMap, query: &MapQuery, depth: u8, effort: Effort) -> Error {
    let is_range = |extent: &&Extent| matches!(extent, Extent::Range(_));
    match why {
        NoMap::Shape if query.extents().iter().all(is_range) => Error::input(
            "a map has two ranges, and --p, --q and --lambda are all ranges. \
             Give one of them a single value",
        ),
        NoMap::Shape => Error::input(
            "a map has two ranges A..B, so only one of --p, --q and --lambda may be a single \
             value. For the thresholds along one parameter use `ineko boundary`, and for one game \
             `ineko certify`",
        ),
        NoMap::Places(place) => Error::input(format!(
            "--{} is too large, too small or too narrow for a map: the ends of its boxes are \
             limited to {MAP_PLACES} digits on either side of the decimal point",
            PARAMETERS.get(place).map_or("mu".into(), Name::to_string)
        )),
        NoMap::TooLarge => Error::input(format!(
            "at depth {depth} this map has too many boxes for the limit of {} MiB on a \
             certificate. Use a smaller --depth",
            CERTIFICATE_BYTES >> 20
        )),
        NoMap::Cancelled => Error::Cancelled,
        NoMap::Rejected(rejection) => unanswered(effort)(rejection),
    }
}

fn result(dossier: &Dossier) -> MapResult {
    let Content::Map(map) = dossier.content() else { unreachable!("the search was for a map") };
    let boxed = |tile: &Tile| MapBox {
        p: DecimalBracket::of(&tile.p),
        q: DecimalBracket::of(&tile.q),
        lambda: DecimalBracket::of(&tile.lambda),
        outcome: tile.outcome,
    };
    let panel = |tiling: &Tiling| MapPanel {
        undecided_fraction: Number::of(&tiling.undecided_fraction),
        boxes: tiling.boxes.iter().map(boxed).collect(),
    };
    MapResult { optimal: panel(&map.claim.optimal), greedy: panel(&map.claim.greedy) }
}
