//! Reads the window of a map, and says why one cannot be used.

use super::MapCommand;
use crate::checker::format::general::{GeneralMapQuery, Rules};
use crate::checker::format::map::{Extent, MapQuery, Range};
use crate::checker::language::{Decimal, Expr, Name};
use crate::checker::{Effort, Facts, Work};
use crate::commands::ranges::require_rising;
use crate::commands::reading::{
    misread, read_first, read_mu, unanswered, validate, validate_growth, validate_rules,
};
use crate::commands::{Error, Monitor};
use crate::digits;
use crate::limits::{CERTIFICATE_BYTES, MAP_PLACES};
use crate::search::map::{NoMap, completed, completed_with_rules};
use crate::syntax::{self, Span};

/// The query of either kind of map.
#[derive(Clone)]
pub(super) enum AskedMap {
    Original(Box<MapQuery>),
    General(Box<GeneralMapQuery>),
}

impl AskedMap {
    pub fn read(command: &MapCommand, effort: Effort, monitor: &Monitor) -> Result<Self, Error> {
        let MapCommand { lambda, mu, rules, .. } = command;
        let [p, q] = exponents(command)?;
        let work = Work::new(effort);
        let facts = &Facts::standing(&work);
        let growth = |text, name| validated(extent(text, &name)?, &name, facts);
        let (alpha, beta) =
            (growth(&rules.alpha, Name::alpha())?, growth(&rules.beta, Name::beta())?);
        let first = read_first("--first", &rules.first)?;
        let is_general = match (&alpha, &beta) {
            (Extent::Fixed(alpha), Extent::Fixed(beta)) => {
                let rules = Rules { alpha: alpha.clone(), beta: beta.clone(), first };
                validate_rules(rules, effort)?.is_some()
            }
            _ => true,
        };

        let positive = |text: Option<&str>, name: Name| {
            let Some(text) = text else { return Ok(None) };
            let mut extent = extent(text, &name)?;
            move_off_zero(&mut extent, &name, facts, monitor);
            validated(extent, &name, facts).map(Some)
        };
        let given = [
            positive(p, command.typed_for(Name::P))?,
            positive(q, Name::Q)?,
            positive(lambda.as_deref(), Name::Lambda)?,
        ];
        let mu = read_mu(mu, effort)?;
        Ok(if is_general {
            Self::General(completed_with_rules(given, mu, [alpha, beta], first, facts).into())
        } else {
            Self::Original(completed(given, mu, facts).into())
        })
    }

    pub fn refusal(&self, why: NoMap, command: &MapCommand, depth: u8, effort: Effort) -> Error {
        match why {
            NoMap::Shape => Error::input(self.wrong_shape(command)),
            NoMap::Places(name) => Error::input(format!(
                "--{} is too large, too small or too narrow for a map: the ends of its boxes are \
                 limited to {MAP_PLACES} digits on either side of the decimal point",
                spelling(&command.typed_for(name))
            )),
            NoMap::TooLarge => Error::input(format!(
                "at depth {depth} this map has too many boxes for the limit of {} MiB on a \
                 certificate. Use a smaller --depth",
                CERTIFICATE_BYTES >> 20
            )),
            NoMap::TooLong => Error::input(format!(
                "at depth {depth} this map would pass the limit on the checker's work. Use a \
                 smaller --depth"
            )),
            NoMap::Cancelled => Error::Cancelled,
            NoMap::Rejected(rejection) => unanswered(effort)(rejection),
        }
    }

    fn wrong_shape(&self, command: &MapCommand) -> String {
        const ELSEWHERE: &str = "For the thresholds along one parameter use `ineko boundary`, and \
                                 for one game `ineko certify`";
        let extents = match self {
            Self::Original(query) => query.extents().to_vec(),
            Self::General(query) => query.extents().to_vec(),
        };
        let named = GeneralMapQuery::names().into_iter().zip(extents);
        let ranges = named.filter(|(_, extent)| matches!(extent, Extent::Range(_)));
        let flags: Vec<_> =
            ranges.map(|(name, _)| format!("--{}", spelling(&command.typed_for(name)))).collect();
        match (self, flags.as_slice()) {
            (_, [others @ .., last]) if others.len() >= 2 => format!(
                "a map has two ranges, and {} and {last} are all ranges. Give {} of them a single \
                 value",
                others.join(", "),
                ["one", "two", "three"][others.len() - 2]
            ),
            (Self::Original(_), _) if command.r.is_some() => format!(
                "a map has two ranges A..B, so with --r neither it nor --lambda may be a single \
                 value. {ELSEWHERE}"
            ),
            (Self::Original(_), _) => format!(
                "a map has two ranges A..B, so only one of --p, --q and --lambda may be a single \
                 value. {ELSEWHERE}"
            ),
            (Self::General(_), _) => format!(
                "a map has two ranges A..B among --p, --q, --lambda, --alpha and --beta. \
                 {ELSEWHERE}"
            ),
        }
    }
}

/// What was typed for p and q. A ratio stands for p, with q = 1.
fn exponents(command: &MapCommand) -> Result<[Option<&str>; 2], Error> {
    match [&command.p, &command.q, &command.r].map(Option::as_deref) {
        [p, q, None] => Ok([p, q]),
        [None, None, ratio] => Ok([ratio, Some("1")]),
        [p, ..] => Err(Error::input(format!(
            "--r is the ratio p/q, and takes the place of both --p and --q. Leave out --{}, or give \
             --p and --q without --r",
            if p.is_some() { "p" } else { "q" }
        ))),
    }
}

/// A parameter as its flag spells it.
fn spelling(name: &Name) -> String {
    name.to_string().trim_start_matches("game.").into()
}

fn extent(text: &str, name: &Name) -> Result<Extent, Error> {
    Ok(match syntax::range(text).map_err(misread(&format!("--{}", spelling(name))))? {
        Span::Fixed(value) => Extent::Fixed(value),
        Span::Range(from, to) => Extent::Range(Range { from, to }),
    })
}

/// The extent, if it is a value that the parameter may have, or a range of them that is not empty.
fn validated(extent: Extent, name: &Name, facts: &Facts) -> Result<Extent, Error> {
    let (what, effort) = (spelling(name), facts.work.effort);
    let located = |error: Error| error.reworded(|message| format!("in --{what}: {message}"));
    for end in extent.ends() {
        if name.is_rule() {
            validate_growth(&what, end, effort).map_err(located)?;
        } else {
            validate_positive(name, end, effort).map_err(located)?;
        }
    }
    if let Extent::Range(Range { from, to }) = &extent {
        let for_one_value = format!("To fix {what}, give one value");
        require_rising(from, to, &for_one_value, facts).map_err(located)?;
    }
    Ok(extent)
}

fn validate_positive(name: &Name, value: &Expr, effort: Effort) -> Result<(), Error> {
    if *name != Name::R {
        return validate(&[(name.clone(), value)], effort);
    }
    // r is short for p/q and cannot be bound, so the value is tried as p.
    let of_ratio = |message: &str| match message.strip_prefix("p ") {
        Some(rest) => format!("p/q {rest}"),
        None => message.into(),
    };
    validate(&[(Name::P, value)], effort).map_err(|error| error.reworded(of_ratio))
}

/// No game has p, q or λ equal to 0. So a range from 0 starts at about a thousandth of its end.
fn move_off_zero(extent: &mut Extent, name: &Name, facts: &Facts, monitor: &Monitor) {
    if let Extent::Range(Range { from, to }) = extent
        && *from == Expr::from(0)
        && validate_positive(name, to, facts.work.effort).is_ok()
        && let Some(start) = digits::enclose(facts, &(to.clone() * Decimal::new(1, -3)), 1)
    {
        let start = start.lo;
        monitor.note(format_args!("note: {name} must be positive, so the map starts at {start}"));
        *from = start.into();
    }
}
