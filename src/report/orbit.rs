//! The report on an `orbit` certificate.

use super::document::{
    Axis, Colour, Enunciation, Figure, FragmentShape, Layer, Panel, Report, Table, Text, text,
};
use super::dynamics::Dynamics;
use super::phrases::{Scale, ending, lies_in, rules};
use super::{findings, remark};
use crate::checker::format::orbit::Orbit;
use crate::checker::format::{Limit, Outcome};
use crate::checker::language::{Atom, Expr, Function, Name, Relation};
use crate::checker::{Facts, Truth, Work};
use crate::digits::{approximate, double};

pub(super) fn report(orbit: &Orbit, work: &Work) -> Report {
    let (game, claim, start) = (orbit.query.game(), &orbit.claim, &orbit.query.start);
    let scale = Scale::new(&game, work);
    let mut report = Report::new(
        text!("The greedy recurrence from $s_1 = {}$, with {}", start, scale.echo()),
        scale.derived(),
    );
    report.paragraph("The rules", rules()).pages_only();

    let facts = Facts::of_setting(&orbit.query.setting(), work).ok();
    let reason = facts
        .as_ref()
        .filter(|_| claim.outcome != Outcome::Undecided)
        .map(|facts| reason(facts, &scale, claim.outcome, claim.limit));
    report.proposition("Fate", ending(claim.outcome, &claim.ends_at), reason.clone());
    let mut fate = findings::outcome("In this recurrence", claim.outcome, &claim.ends_at);
    if let Some(limit) = claim.limit {
        let name = match limit {
            Limit::SMinus => text!("$s_minus$"),
            Limit::SPlus => text!("$s_plus$"),
            Limit::Start => text!("$s_1$"),
        };
        let value =
            claim.limit_bracket.as_ref().map_or(name.clone(), |bracket| lies_in(name, bracket));
        let verb = if limit == Limit::Start { "stay at" } else { "tend to" };
        let sentence = text!("The moves {} {}.", verb, value);
        fate = fate.map(|fate| fate + " " + &sentence);
        report.paragraph("Limit", sentence).certified();
    }
    let twice_mu = if game.scaling().is_identity() { text!("$2$") } else { text!("$2*mu$") };
    let recurrence = text!(
        "$s_(k + 1) = (2*lambda - ({} - s_k^q)^r)^(1/p)$, where $s_k$ is Alice's move on turn \
         $2*k - 1$.",
        &twice_mu
    );
    report.paragraph("Recurrence", &recurrence);
    let greedy_move =
        Atom::compare(Expr::from(Name::Start).pow(Name::P), Relation::Equal, Name::Lambda);
    let is_greedy = facts.is_some_and(|facts| facts.compare(&greedy_move) == Truth::True);
    let caveat = match is_greedy {
        true => Text::default(),
        false => text!(
            "The greedy game starts at $lambda^(1/p)$. From another start, this is the recurrence \
             alone and not a game under the rules."
        ),
    };
    let setting = text!("Let {}, and let $s_1 = {}$ and {}", scale.echo(), start, recurrence);
    let notation = text!(
        "Here $r = p/q$ and $L = 2^(r - 1)$, and the fixed points $s_minus <= s_plus$ are where \
         $phi(s) = s^p + ({} - s^q)^r$ equals $2*lambda$.",
        twice_mu
    );
    let setting = Text::sentences([setting, caveat.clone()]);
    let enunciation = Enunciation::of_findings(setting, [(fate, Vec::from_iter(reason))]);
    report.state(enunciation.notation(notation)).lead_with(FragmentShape::Table);
    let words = if is_greedy {
        text!(
            "This is greedy against greedy. It does not say who has a winning strategy: \
             `ineko certify` does."
        )
    } else if *start == Name::Lambda.into() {
        report.remark(remark::on_its_start());
        text!("Alice's greedy first move is $lambda^(1/p)$, so this is not the greedy game.")
    } else {
        caveat.clone()
    };
    report.notice("Notice", words);

    let row = |(step, k): (&crate::checker::format::Bracket, u32)| {
        [k.into(), (2 * k - 1).into(), Text::bracket(&step.lo, &step.hi)]
    };
    if !claim.steps.is_empty() {
        let table = Table::new([text!("$k$"), text!("turn"), text!("$s_k$")])
            .rows(claim.steps.iter().zip(1..).map(row));
        // The terminal has just given the notice.
        report.table(table.clone()).terminal_only().certified();
        report.table(table.caveat(&caveat)).pages_only().certified();
    }
    report.figure(figure(orbit, &scale).caveat(caveat));
    report
}

/// Where the start lies, and what that means.
fn reason(facts: &Facts, scale: &Scale, outcome: Outcome, limit: Option<Limit>) -> Text {
    let phi = Expr::from(Name::Start).apply(Function::Phi);
    let holds = |relation| {
        facts.compare(&Atom::compare(&phi, relation, Expr::from(2) * Name::Lambda)) == Truth::True
    };
    let ahead = if outcome == Outcome::Draw { "a fixed point lies" } else { "no fixed point lies" };
    if limit == Some(Limit::Start) {
        text!("This is because $phi(s_1) = 2*lambda$ exactly.")
    } else if holds(Relation::Less) {
        text!(
            "This is because $phi(s_1) < 2*lambda$, so the moves rise, and {} above $s_1$.",
            ahead
        )
    } else if holds(Relation::Greater) {
        text!(
            "This is because $phi(s_1) > 2*lambda$, so the moves fall, and {} below $s_1$.",
            ahead
        )
    } else if facts.compare(&Atom::compare(
        Expr::from(Name::Start).pow(Name::Q),
        Relation::Greater,
        2,
    )) == Truth::True
    {
        text!("This is because $s_1 > {}$, which is more than Bazza can afford.", &scale.top)
    } else {
        Text::default()
    }
}

fn figure(orbit: &Orbit, scale: &Scale) -> Figure {
    let dynamics = Dynamics::new(scale);
    let terms: Vec<_> = orbit
        .claim
        .steps
        .iter()
        .zip(1..)
        .map(|(step, k)| [f64::from(k), dynamics.place(&step.lo)])
        .collect();
    let highest = terms.iter().map(|term| term[1]).fold(dynamics.top(), f64::max);
    let limit = orbit
        .claim
        .limit_bracket
        .as_ref()
        .map(|limit| Layer::horizontal(dynamics.place(&limit.lo)).dashed().label("limit"));
    let dots = (terms.len() <= 100).then(|| Layer::dots(terms.clone()).colour(Colour::Alice));
    let course = Panel::new(
        "Alice's moves",
        Axis::counting(text!("$k$"), 0.5, terms.len() as f64 + 0.5),
        dynamics.axis(highest * 1.05),
    )
    .with(limit)
    .with([Layer::line(terms).thin().colour(Colour::Alice)])
    .with(dots);
    let start = match orbit.claim.steps.first() {
        Some(first) => double(&first.lo),
        None => approximate(&scale.facts, &orbit.query.start),
    };
    let fixed = orbit
        .claim
        .limit_bracket
        .iter()
        .map(|limit| (text!("limit"), dynamics.place(&limit.lo)))
        .collect::<Vec<_>>();
    Figure::beside([course, dynamics.cobweb(dynamics.place_double(start), &fixed)]).caption(text!(
        "The recurrence from $s_1 = {}$, with {}.",
        &orbit.query.start,
        scale.echo()
    ))
}
