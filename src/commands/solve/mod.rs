//! `solve`: where in a range or a window a claim holds.

mod pinned;
mod question;
pub(crate) mod result;

use std::path::PathBuf;

use self::result::SolveResult;
use super::claims::{self, Allowance};
use super::reading::{require_within, unanswered};
use super::reply::{Dossier, Notice, Reply};
use super::saving::Offer;
use super::threads::on_deep_stack;
use super::{Error, Monitor, Options, Status, caveats, undecided};
use crate::checker::Effort;
use crate::checker::format::Bracket;
use crate::checker::format::claim::Verdict;
use crate::checker::language::Name;
use crate::limits::{self, CERTIFICATE_BYTES, MAP_DEPTH, MAP_PLACES};
use crate::report::document::{Text, text};
use crate::search::claim::{Fineness, NoRegion, Solved};

/// The most undecided stretches that a notice names.
const NAMED: usize = 4;

/// `ineko solve`: where a claim holds, for all values of its other variables.
///
/// ```
/// use ineko::{Monitor, PieceKind, SolveCommand};
///
/// let region = SolveCommand::new("x^2 <= 2^x", &["x=0..5"]).run(&Monitor::default())?.result;
/// assert_eq!(region.pieces[0].finding.kind, PieceKind::Holds);
/// assert!(region.pieces.iter().any(|piece| piece.finding.kind == PieceKind::Fails));
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveCommand {
    /// `HYPOTHESIS, … => CONCLUSION`, as for [`ProveCommand`](crate::ProveCommand).
    pub claim: String,
    /// One or two of its variables with their ranges, each as `X=A..B`.
    pub ranges: Vec<String>,
    /// Each `NAME = EXPR` or `NAME(x, y) = EXPR`. They are written out before anything is proved.
    pub define: Vec<String>,
    /// The significant digits of each edge, by default 12. Only for one variable.
    pub digits: Option<u32>,
    /// How often each range is halved. By default as often as a few seconds' work allows, from 5 to
    /// 10. Only for two variables.
    pub depth: Option<u8>,
    /// How long to search. One unit is a fixed amount of work, very roughly a second's. By default
    /// 5.
    pub budget: u32,
    /// The precision at which a comparison is given up. By default 65536 bits.
    pub max_bits: Option<u32>,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

impl SolveCommand {
    /// With the default digits, depth and budget.
    pub fn new(claim: &str, ranges: &[&str]) -> Self {
        Self {
            claim: claim.into(),
            ranges: ranges.iter().map(|range| range.to_string()).collect(),
            define: Vec::new(),
            digits: None,
            depth: None,
            budget: claims::default_budget(),
            max_bits: None,
            jobs: None,
        }
    }

    /// Answers it. The status is undecided only with one variable, if an undecided piece is wider
    /// than the digits allow.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<SolveResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result::of)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let digits = self.digits.unwrap_or(Options::default().digits);
        require_within("digits", digits, 1..=limits::EDGE_DIGITS)?;
        let options = Options { digits, max_bits: self.max_bits, ..Options::default() };
        let allowance = Allowance::new(self.budget, &options, self.jobs)?;
        let (mut typed, definitions) = claims::read(&self.claim, &self.define, &[])?;
        allowance.admit(&typed)?;
        let query = question::read(&mut typed, &self.ranges, &definitions, options.effort())?;
        let fineness = self.fineness(digits)?;
        let targets = Offer::new("solve").targets(paths)?;

        let axes: Vec<_> = query.axes.iter().map(|axis| axis.variable.clone()).collect();
        let Solved { certified, wide, stopped_at } = allowance
            .run(1, monitor, |search| search.solve(query, fineness))?
            .map_err(|why| no_region(why, &axes, options.effort()))?;
        let status = if wide.is_empty() { Status::Decided } else { Status::Undecided };
        let mut dossier = Dossier::new(certified, status, targets);
        let caveats = caveats::of_typed(&typed, Verdict::Undecided, &[]);
        for notice in caveats.notices() {
            dossier.aside(&notice);
        }
        dossier.caveats.push(caveats);
        if !wide.is_empty() {
            dossier.notice(left_open(&axes[0], &wide, digits));
            dossier.notice(advice(self.budget, Some(digits)));
            if let Some(note) = undecided::beyond_theorems(&typed.statement, options.effort()) {
                dossier.notice(note);
            }
        }
        if let Some(depth) = stopped_at {
            let why = text!(
                "The budget ran out at depth {}, so larger boxes are left undecided.",
                u32::from(depth)
            );
            dossier.notice(("Left open", why));
            dossier.notice(advice(self.budget, None));
        }
        Ok(dossier)
    }

    /// Refuses the flag that has no meaning for this many variables.
    fn fineness(&self, digits: u32) -> Result<Fineness, Error> {
        match (self.ranges.len(), self.digits, self.depth) {
            (1, _, Some(_)) => Err(Error::input(
                "--depth is for two variables. With one, --digits says how closely each edge is \
                 located",
            )),
            (2, Some(_), _) => Err(Error::input(
                "--digits is for one variable. With two, --depth says how small the boxes get",
            )),
            (_, _, depth) => {
                require_within("depth", depth.unwrap_or_default(), 0..=MAP_DEPTH)?;
                Ok(Fineness { digits, depth })
            }
        }
    }
}

fn no_region(why: NoRegion, axes: &[Name], effort: Effort) -> Error {
    match why {
        NoRegion::Places(place) => Error::input(format!(
            "in --for: the range of {} is too large, too small or too narrow: the ends of a piece \
             are limited to {MAP_PLACES} digits on either side of the decimal point",
            axes[place]
        )),
        NoRegion::TooLarge => Error::input(format!(
            "this region has too many pieces for the limits on a certificate, of {} MiB and {} \
             proofs. Use {}",
            CERTIFICATE_BYTES >> 20,
            limits::KEYS,
            if axes.len() == 1 { "a smaller range or fewer --digits" } else { "a smaller --depth" }
        )),
        NoRegion::Rejected(rejection) => unanswered(effort)(rejection),
    }
}

/// Names the undecided pieces that are wider than the digits allow.
fn left_open(x: &Name, wide: &[Bracket], digits: u32) -> Notice {
    let stretch = |Bracket { lo, hi }: &Bracket| text!("${} <= {} <= {}$", lo, x, hi);
    let mut named = Text::join(wide.iter().take(NAMED).map(stretch), ", for ");
    if wide.len() > NAMED {
        named = text!("{}, and on {} more pieces", named, wide.len() - NAMED);
    }
    let sentence = text!("The claim is not settled to `--digits {}` for {}.", digits, named);
    ("Left open", sentence)
}

fn advice(budget: u32, digits: Option<u32>) -> Notice {
    let more = (4 * budget).min(limits::BUDGET);
    let mut ways = Vec::new();
    if more > budget {
        ways.push(text!("a larger budget, as with `--budget {}`", more));
    }
    if digits > Some(1) {
        ways.push(text!("fewer `--digits`"));
    }
    ways.push(text!("a smaller range"));
    ("Try", text!("What may help: {}.", Text::join(ways, "; ")))
}
