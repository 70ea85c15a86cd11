//! What a message calls a certificate, a result or a part of one.
//!
//! The names hold users' text as it is, so whoever prints them makes them harmless.

use std::fmt::Display;

use crate::checker::format::boundary::Line;
use crate::checker::format::claim::NamedStatement;
use crate::checker::format::general::{GeneralGame, GeneralMapQuery, Rules};
use crate::checker::format::map::{Extent, PARAMETERS};
use crate::checker::format::{Certificate, Content, Parameters};
use crate::checker::language::{Expr, Name, Statement};

/// The most characters of a statement, a title or a number that a name quotes.
const QUOTED: usize = 80;

fn shortened(text: impl Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// ", mu = 2", or nothing if it is 1.
fn with_mu(mu: &Expr) -> String {
    if *mu == Expr::from(1) { String::new() } else { format!(", mu = {}", shortened(mu)) }
}

fn parameters(game: &Parameters) -> String {
    let mu = with_mu(&game.mu);
    format!(
        "p = {}, q = {}, lambda = {}{mu}",
        shortened(&game.p),
        shortened(&game.q),
        shortened(&game.lambda)
    )
}

fn rules(Rules { alpha, beta, first }: &Rules) -> String {
    format!("alpha = {}, beta = {}, first = {first}", shortened(alpha), shortened(beta))
}

fn general(game: &GeneralGame) -> String {
    format!("{}, {}", parameters(&game.parameters()), rules(&game.rules()))
}

fn thresholds(line: &Line) -> String {
    let given = line.given().map(|(name, value)| format!("{name} = {}", shortened(value)));
    format!("the thresholds for {}", given.collect::<Vec<_>>().join(", "))
}

fn the_claim(statement: &Statement) -> String {
    format!("the claim \"{}\"", shortened(statement))
}

fn the_map<'a>(extents: impl Iterator<Item = (&'a Name, &'a Extent)>) -> String {
    let each = extents.map(|(name, extent)| {
        let [from, to] = extent.ends().map(shortened);
        let values = if matches!(extent, Extent::Range(_)) { format!("{from}..{to}") } else { to };
        format!("{} = {values}", name.to_string().trim_start_matches("game."))
    });
    format!("the map for {}", each.collect::<Vec<_>>().join(", "))
}

pub fn certificate(certificate: &Certificate) -> String {
    match &certificate.content {
        Content::Point(point) => format!("the answer for {}", parameters(&point.query)),
        Content::Orbit(orbit) => {
            format!(
                "the orbit from {} for {}",
                shortened(&orbit.query.start),
                parameters(&orbit.query.game())
            )
        }
        Content::Game(played) => match played.query.general() {
            Some(game) => format!("the game played with {}", general(&game)),
            None => format!("the game played with {}", parameters(&played.query.game())),
        },
        Content::Boundary(boundary) => thresholds(&boundary.query),
        Content::GeneralPoint(point) => format!("the answer for {}", general(&point.query)),
        Content::GeneralOrbit(orbit) => format!("the rooms for {}", general(&orbit.query)),
        Content::GeneralBoundary(boundary) => {
            let line = &boundary.query;
            format!("{}, {}", thresholds(&line.without_rules()), rules(&line.rules()))
        }
        Content::Map(map) => {
            the_map(PARAMETERS.iter().zip(map.query.extents())) + &with_mu(&map.query.mu)
        }
        Content::GeneralMap(map) => {
            let query = &map.query;
            let window = the_map(GeneralMapQuery::names().iter().zip(query.extents()));
            format!("{window}{}, first = {}", with_mu(&query.mu), query.first)
        }
        Content::Region(region) => {
            let ranges = region.query.axes.iter().map(|axis| {
                format!("{} = {}..{}", axis.variable, shortened(&axis.from), shortened(&axis.to))
            });
            let ranges = ranges.collect::<Vec<_>>().join(", ");
            format!("where in {ranges} {} is true or false", the_claim(&region.query.statement))
        }
        Content::Value(evaluation) => {
            let query = &evaluation.query;
            let given = query.given().map(|(name, value)| format!("{name} = {}", shortened(value)));
            let given = given.collect::<Vec<_>>().join(", ");
            let place = if given.is_empty() { given } else { format!(" for {given}") };
            format!("the value of {}{place}", shortened(&query.expression))
        }
        Content::Claim(claim) => the_claim(&claim.query.statement),
        Content::Audit(audit) => format!("the audit \"{}\"", shortened(&audit.query.title)),
    }
}

/// The name of each result of a certificate, in order.
pub fn results(of: &Certificate) -> Vec<String> {
    let Content::Audit(audit) = &of.content else { return vec![certificate(of)] };
    let numbered = audit.query.claims.iter().zip(1..);
    numbered
        .map(|(claim, number)| {
            format!("claim {number} of the audit, \"{}\"", shortened(&claim.name))
        })
        .collect()
}

/// What a referee looks a result up by.
#[derive(Clone, Debug)]
pub struct Title {
    /// The author's name for it.
    pub label: Option<String>,
    /// What it is about.
    subject: String,
}

impl Display for Title {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.label {
            Some(label) => write!(f, "{} ({})", shortened(label), self.subject),
            None => f.write_str(&self.subject),
        }
    }
}

/// The title of each result of a certificate, in order.
pub fn titles(of: &Certificate) -> Vec<Title> {
    let Content::Audit(audit) = &of.content else {
        return vec![Title { label: of.name().map(String::from), subject: certificate(of) }];
    };
    let title = |claim: &NamedStatement| Title {
        label: Some(claim.name.clone()),
        subject: the_claim(&claim.statement),
    };
    audit.query.claims.iter().map(title).collect()
}

/// The part of a result that the obligation with this label asserts, or `None` if that is all of
/// it.
pub fn part(of: &Certificate, label: Option<&str>) -> Option<String> {
    let Some(label) = label else {
        return Some("the conditions on the parameters".into());
    };
    let words = match (&of.content, label) {
        (Content::Claim(_) | Content::Audit(_), _) => return None,
        (Content::Value(_), "exact") => "the fraction",
        (Content::Value(_), _) => "the bracket",
        (Content::Game(_), _) => "the moves and the outcome",
        (Content::Boundary(_) | Content::GeneralBoundary(_), _)
            if label.starts_with("optimal.") =>
        {
            "a threshold or a range of optimal play"
        }
        (Content::Boundary(_) | Content::GeneralBoundary(_), _) => {
            "a threshold or a range of greedy play"
        }
        (Content::GeneralPoint(_), "optimal") => "the ending of optimal play",
        (Content::GeneralPoint(_) | Content::GeneralOrbit(_), "greedy") => {
            "the ending of greedy play"
        }
        (_, "rooms") => "the rooms",
        (_, "optimal") => "the outcome of optimal play",
        (_, "optimal.end") => "the last turn of optimal play",
        (_, "greedy") => "the outcome of greedy play",
        (_, "greedy.end") => "the last turn of greedy play",
        (_, "s_minus") => "the least fixed point",
        (_, "s_plus") => "the greatest fixed point",
        (_, "roots") => "the fixed points",
        (_, "ends" | "middle") => "a sign of phi - 2*lambda",
        (_, "exponents") => "the order of p and q",
        (_, "fate") => "the outcome",
        (_, "end") => "the last turn",
        (_, "limit" | "limit.bracket") => "the limit",
        (_, "steps") => "the steps",
        _ => return Some(format!("the part {label}")),
    };
    Some(words.into())
}
