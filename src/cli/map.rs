//! `ineko map`.

use clap::value_parser;
use indicatif::ProgressBar;

use super::arguments::{Mu, Resources, misread, unanswered, validate};
use super::output::Output;
use super::{Fault, Outcome, Status, terminal};
use crate::certificate::map::{Extent, MapQuery, PARAMETERS, Range};
use crate::exact::{Atom, Name, Relation};
use crate::kernel::{Effort, Facts, Truth, Work};
use crate::limits;
use crate::limits::{MAP_DEPTH, MAP_PLACES};
use crate::report::{self, refusal};
use crate::search::map::{self, NoMap, Stage};
use crate::syntax::{self, Span};

const DEFAULT_DEPTH: u8 = 10;

/// The phase diagram over two parameters, as certified boxes
#[derive(clap::Args)]
#[command(after_help = "\
Two of --p, --q and --lambda are ranges and the third is one value. What is left out is chosen to show
the thresholds: with no flags, --p 0.2..4 --q 2 --lambda 0.4..2.4.

Examples:
  ineko map -o map.svg
  ineko map --p 2.5..3.5 --q 2 --lambda 0.9..1.6 --depth 12
  ineko map --p 1..4 --q 1..4 --lambda 'sqrt(2)' -o map.json")]
pub struct Args {
    /// Alice's exponent: a range A..B of exact numbers, or one value
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    p: Option<String>,
    /// Bazza's exponent, likewise
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    q: Option<String>,
    /// Alice's budget for each turn, likewise
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    lambda: Option<String>,
    /// How often each range is halved. One level more leaves about half as much undecided
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DEPTH, allow_negative_numbers = true, value_parser = value_parser!(u8).range(..=i64::from(MAP_DEPTH)))]
    depth: u8,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let effort = args.resources.effort();
    let query = args.query(effort)?;
    let plan = args.output.plan("map", &[], &[])?;
    let bar = if args.depth > DEFAULT_DEPTH {
        terminal::progress("paving", Some(Stage::PARTS))
    } else {
        ProgressBar::hidden()
    };
    let progress = |stage| match stage {
        Stage::Paving(parts) => bar.set_position(parts),
        Stage::Checking => bar.set_message("checking"),
    };
    let found = args.resources.in_parallel(|| map::map(query.clone(), args.depth, effort, progress))?;
    bar.finish_and_clear();
    let verified = found.map_err(|why| no_map(why, &query, args.depth, effort))?;
    plan.deliver(&verified, report::of(&verified))?;
    Ok(Status::Decided)
}

impl Args {
    fn query(&self, effort: Effort) -> Result<MapQuery, Fault> {
        let work = Work::new(effort);
        let facts = Facts::standing(&work);
        let read = |text: &Option<String>, name| text.as_deref().map(|text| extent(text, name, &facts)).transpose();
        let given = [read(&self.p, Name::P)?, read(&self.q, Name::Q)?, read(&self.lambda, Name::Lambda)?];
        Ok(map::completed(given, self.mu.read(effort)?, &facts))
    }
}

/// A positive value, or a range of them that is not empty.
fn extent(text: &str, name: Name, facts: &Facts) -> Result<Extent, Fault> {
    let (flag, effort) = (format!("--{name}"), facts.work.effort);
    let extent = match syntax::range(text).map_err(misread(&flag))? {
        Span::Fixed(value) => Extent::Fixed(value),
        Span::Range(from, to) => Extent::Range(Range { from, to }),
    };
    for end in extent.ends() {
        let located = |fault: Fault| Fault { message: format!("in {flag}: {}", fault.message), ..fault };
        validate(&[(name.clone(), end)], effort).map_err(located)?;
    }
    let Extent::Range(Range { from, to }) = &extent else { return Ok(extent) };
    let rises = Atom::compare(from, Relation::Less, to);
    match facts.compare(&rises) {
        Truth::True => Ok(extent),
        Truth::False if facts.compare(&Atom::compare(from, Relation::Greater, to)) == Truth::True => {
            Err(Fault::input(format!("in {flag}: the range is reversed. Put the smaller end first: {to}..{from}")))
        }
        Truth::False => Err(Fault::input(format!(
            "in {flag}: the range is empty, as its ends are equal. To fix {name}, give one value"
        ))),
        Truth::Unknown => {
            let failure = facts.unsettled(&rises);
            let why = refusal::failure(&failure, effort);
            Err(Fault { status: Status::of(&failure), message: format!("in {flag}: the range may be empty. {why}") })
        }
    }
}

fn no_map(why: NoMap, query: &MapQuery, depth: u8, effort: Effort) -> Fault {
    Fault::input(match why {
        NoMap::Shape if query.extents().iter().all(|extent| matches!(extent, Extent::Range(_))) => {
            "a map has two ranges, and --p, --q and --lambda are all ranges. Give one of them a single value".into()
        }
        NoMap::Shape => "a map has two ranges A..B, so only one of --p, --q and --lambda may be a single value. \
                         For the thresholds along one parameter use `ineko boundary`, and for one game `ineko certify`"
            .into(),
        NoMap::Places(place) => format!(
            "--{} is too large, too small or too narrow for a map: the ends of its boxes are limited to {MAP_PLACES} \
             digits on either side of the decimal point",
            PARAMETERS.get(place).map_or("mu".into(), Name::to_string)
        ),
        NoMap::TooLarge => format!(
            "at depth {depth} this map has too many boxes for the limit of {} MiB on a certificate. Use a smaller --depth",
            limits::CERTIFICATE_BYTES >> 20
        ),
        NoMap::Rejected(rejection) => return unanswered(effort)(rejection),
    })
}
