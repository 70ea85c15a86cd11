//! What a message calls a certificate, a result or a part of one.
//!
//! The names hold users' text as it is, so whoever prints them makes them harmless.

use std::fmt::Display;

use crate::checker::format::boundary::Line;
use crate::checker::format::general::{GeneralGame, Rules};
use crate::checker::format::{Certificate, Content, Parameters};

/// The most characters of a statement, a title or a number that a name quotes.
const QUOTED: usize = 80;

fn shortened(text: impl Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

fn parameters(game: &Parameters) -> String {
    let mu = if game.scaling().is_identity() {
        String::new()
    } else {
        format!(", mu = {}", shortened(&game.mu))
    };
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
        Content::Map(_) | Content::GeneralMap(_) => "the map".into(),
        Content::Region(region) => {
            format!("the region of \"{}\"", shortened(&region.query.statement))
        }
        Content::Value(evaluation) => {
            let query = &evaluation.query;
            let given = query.given().map(|(name, value)| format!("{name} = {}", shortened(value)));
            let given = given.collect::<Vec<_>>().join(", ");
            let place = if given.is_empty() { given } else { format!(" for {given}") };
            format!("the value of {}{place}", shortened(&query.expression))
        }
        Content::Claim(claim) => format!("the claim \"{}\"", shortened(&claim.query.statement)),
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

/// The part of a result that the obligation with this label asserts, or `None` if that is all of
/// it.
pub fn part(of: &Certificate, label: Option<&str>) -> Option<String> {
    let Some(label) = label else {
        return Some(match of.content {
            Content::Region(_) => "the ends of the window, or an exact edge".into(),
            _ => "the conditions on the parameters".into(),
        });
    };
    let words = match (&of.content, label) {
        (Content::Claim(_) | Content::Audit(_), _) => return None,
        (Content::Region(_), _) => return Some(of_region(label)),
        (Content::Value(_), "exact") => "the fraction",
        (Content::Value(_), _) => "the bracket",
        (Content::Game(_), _) => "the moves and the outcome",
        (Content::GeneralMap(_), _) => "one or more boxes",
        (Content::Map(_), _) if label.starts_with("optimal.") => {
            "one or more boxes of optimal play"
        }
        (Content::Map(_), _) => "one or more boxes of greedy play",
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

/// The same for a label of a region: `ROLE`, `ROLE.N`, or `ROLE.N.SIDE` beside an exact edge.
fn of_region(label: &str) -> String {
    let mut parts = label.split('.');
    let what = match parts.next() {
        Some("holds") => "that the claim holds",
        Some("fails") => "that the claim fails",
        Some("vacuous") => "that nothing meets the hypotheses",
        Some("example") => "that the hypotheses can be met",
        _ => return format!("the part {label}"),
    };
    match (parts.next(), parts.next()) {
        (None, _) => format!("{what} on one or more pieces"),
        (Some(piece), None) => format!("{what} on piece {piece}"),
        (Some(piece), Some(side)) => format!("{what} {side} the edge in piece {piece}"),
    }
}
