//! The report on a `point` certificate.

use super::boundary::PLAYS;
use super::document::{Enunciation, Report, Text, text};
use super::dynamics::Dynamics;
use super::phrases::{OUTCOMES_DIFFER, Scale, ending, lies_in, rules, valued, verdict};
use super::{findings, remark};
use crate::checker::Work;
use crate::checker::format::point::{FixedPoints, PhiSigns, Point, PointClaim};
use crate::checker::format::{EndsAt, Limit, Outcome, Parameters, Sign};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::limits;

pub(super) fn report(point: &Point, work: &Work) -> Report {
    let (scale, claim) = (&Scale::new(&point.query, work), &point.claim);
    let mut report =
        Report::new(text!("The inekoalaty game with {}", scale.echo()), scale.derived());
    report.paragraph("The rules", rules()).pages_only();
    report.paragraph("The theorem", theorem(scale.game)).pages_only();
    let ends = [&claim.optimal, &claim.greedy];
    let reasons = [optimal(scale, claim), greedy(scale, claim)];
    for (((_, play), end), reasons) in PLAYS.iter().zip(ends).zip(&reasons) {
        report.proposition(*play, ending(end.outcome, &end.ends_at), reasons.clone());
    }
    let (roots, on_roots) = fixed_points(scale, claim);
    report.proposition("Fixed points", roots, [on_roots.clone()]);
    let (signs, reason) = signs(scale, claim.signs);
    // The certificate has the signs at three points.
    report.proposition(text!("Sign of $phi - 2*lambda$"), signs, [reason]).inferred();
    let (optimal, greedy) = (claim.optimal.outcome, claim.greedy.outcome);
    if optimal != greedy && optimal != Outcome::Undecided && greedy != Outcome::Undecided {
        report.notice("Notice", OUTCOMES_DIFFER);
    }
    if matches!(&claim.greedy.ends_at, EndsAt::Between(turns) if turns.lo != turns.hi) {
        report.notice(
            "Notice",
            text!(
                "The last turn of greedy play is bracketed, not played out: `--max-turns` and \
                 `--max-bits` set how far play is followed."
            ),
        );
    }
    if let Some(words) = remark::on_a_game(&scale.facts, claim) {
        report.remark(words);
    }
    report.state(enunciation(scale, claim, reasons, on_roots));
    let roots =
        if let FixedPoints::Roots(roots) = &claim.fixed_points { Some(roots) } else { None };
    report.figure(Dynamics::new(scale).figure(roots));
    report
}

/// The statement for a paper, from the reasons for each way to play and for the fixed points.
fn enunciation(
    scale: &Scale,
    claim: &PointClaim,
    reasons: [Vec<Text>; 2],
    on_roots: Text,
) -> Enunciation {
    let phi = match scale.game.scaling().is_identity() {
        true => text!("$s^p + (2 - s^q)^(p/q)$"),
        false => text!("$s^p + (2*mu - s^q)^(p/q)$"),
    };
    let solutions = match &claim.fixed_points {
        FixedPoints::Undecided => None,
        FixedPoints::None => Some(text!("has no solution")),
        FixedPoints::All => Some(text!("holds for every $s$")),
        FixedPoints::Roots(roots) => Some(text!(
            "has its least solution at {} and its greatest at {}",
            lies_in(text!("$s_minus$"), &roots.s_minus),
            lies_in(text!("$s_plus$"), &roots.s_plus)
        )),
    };
    let roots = solutions.map(|solutions| {
        text!("On $[0, {}]$, the equation ${} = 2*lambda$ {}.", &scale.top, &phi, solutions)
    });
    let ends = findings::UNDER.into_iter().zip([&claim.optimal, &claim.greedy]);
    let outcomes = ends.map(|(under, end)| findings::outcome(under, end.outcome, &end.ends_at));
    let found = outcomes.zip(reasons).chain([(roots, vec![on_roots])]);
    let preface = text!(
        "Put $r = p/q$, $L = 2^(r - 1)$ and $phi(s) = {}$. The threshold of optimal play is {}, and \
         those of greedy play are {} and {}. Last turns and brackets are computed in interval \
         arithmetic.",
        phi,
        &scale.threshold,
        &scale.unit,
        &scale.threshold
    );
    Enunciation::of_findings(text!("Let {}.", scale.echo()), found)
        .notation(findings::notation([&scale.game.lambda]))
        .preface(preface)
}

/// What the reasons on a page rest on.
fn theorem(game: &Parameters) -> Text {
    let scaling =
        text!(" For another $mu$, divide $lambda$ by $mu^r$ and each move by $mu^(1/q)$.");
    text!(
        "Let $mu = 1$. Under optimal play Alice wins if $lambda > L$, Bazza wins if $lambda < L$, \
         and $lambda = L$ is a draw. The player with the smaller exponent does best to play 0 \
         until one move wins, and the other to play greedily; the last turn is that of this play. \
         Under greedy play Alice wins if $lambda > max(1, L)$, Bazza wins if $lambda < min(1, L)$, \
         and otherwise play never ends; the last turn comes from running the game in interval \
         arithmetic."
    ) + if game.scaling().is_identity() { Text::default() } else { scaling }
}

/// The claim on one line.
pub fn sentence(point: &Point) -> String {
    let (game, claim) = (&point.query, &point.claim);
    let mu =
        if game.scaling().is_identity() { String::new() } else { format!(", mu = {}", game.mu) };
    let [optimal, greedy] =
        [&claim.optimal, &claim.greedy].map(|end| ending(end.outcome, &end.ends_at));
    let roots = match &claim.fixed_points {
        FixedPoints::Roots(roots) => {
            text!(
                "{}, {}",
                lies_in(text!("$s_minus$"), &roots.s_minus),
                lies_in(text!("$s_plus$"), &roots.s_plus)
            )
        }
        FixedPoints::None => text!("none"),
        FixedPoints::All => text!("every $s$"),
        FixedPoints::Undecided => text!("undecided"),
    };
    let (p, q, lambda) = (&game.p, &game.q, &game.lambda);
    format!(
        "p = {p}, q = {q}, lambda = {lambda}{mu}. Optimal play: {optimal} Greedy play: {greedy} \
         Fixed points: {roots}."
    )
}

/// "λ < L, with λ − L ∈ […]", or that the two are exactly equal.
fn against(scale: &Scale, relation: Relation, threshold: &Expr) -> Text {
    let comparison = Atom::compare(Name::Lambda, relation, threshold);
    let gap = Expr::from(Name::Lambda) - threshold;
    match crate::digits::enclose(&scale.facts, &gap, 3) {
        _ if relation == Relation::Equal => text!("{} exactly", comparison),
        Some(_) => text!("{}, with {}", comparison, valued(&gap, &scale.facts, &gap, 3)),
        None => comparison.into(),
    }
}

fn optimal(scale: &Scale, claim: &PointClaim) -> Vec<Text> {
    let patient = |who, whose| {
        text!(
            "{} plays 0 until {} largest legal move wins at once, and then plays that.",
            who,
            whose
        )
    };
    let greedy = |who, whose| text!("{} always plays {} largest legal move.", who, whose);
    let (relation, strategy) = match (
        claim.optimal.outcome,
        claim.p_minus_q.unwrap_or(Sign::Undecided),
    ) {
        (Outcome::Undecided, _) => return Vec::new(),
        (Outcome::Alice, Sign::Minus | Sign::Zero) => (Relation::Greater, patient("Alice", "her")),
        (Outcome::Alice, Sign::Plus) => (Relation::Greater, greedy("Alice", "her")),
        (Outcome::Bazza, Sign::Minus | Sign::Zero) => (Relation::Less, greedy("Bazza", "his")),
        (Outcome::Bazza, Sign::Plus) => (Relation::Less, patient("Bazza", "his")),
        (Outcome::Draw, Sign::Minus | Sign::Zero) => (
            Relation::Equal,
            text!("Alice holds the draw by playing 0, and Bazza by playing greedily."),
        ),
        (Outcome::Draw, Sign::Plus) => (
            Relation::Equal,
            text!("Alice holds the draw by playing greedily, and Bazza by playing 0."),
        ),
        (outcome, Sign::Undecided) => {
            let relation = [(Outcome::Alice, Relation::Greater), (Outcome::Bazza, Relation::Less)]
                .into_iter()
                .find(|row| row.0 == outcome);
            let words = text!(
                "The player with the smaller exponent plays 0 until one move wins, and the other \
                 plays greedily."
            );
            (relation.map_or(Relation::Equal, |row| row.1), words)
        }
    };
    let strategy =
        if relation == Relation::Equal { strategy } else { text!("To win, ") + strategy };
    vec![text!("This is because {}.", against(scale, relation, &scale.threshold)), strategy]
}

fn greedy(scale: &Scale, claim: &PointClaim) -> Vec<Text> {
    let (unit, threshold) = (&scale.unit, &scale.threshold);
    // The band runs from the smaller threshold to the larger.
    let band = match claim.p_minus_q {
        Some(Sign::Plus) => [unit.clone(), threshold.clone()],
        Some(Sign::Minus | Sign::Zero) => [threshold.clone(), unit.clone()],
        _ => [crate::checker::language::Operator::Min, crate::checker::language::Operator::Max]
            .map(|end| unit.clone().binary(end, threshold)),
    };
    let [lower, upper] = &band;
    let reason = match claim.greedy.outcome {
        Outcome::Undecided => return Vec::new(),
        Outcome::Alice => text!(
            "This is because $lambda$ is above the band from {} to {}: {}.",
            lower,
            upper,
            against(scale, Relation::Greater, upper)
        ),
        Outcome::Bazza => text!(
            "This is because $lambda$ is below the band from {} to {}: {}.",
            lower,
            upper,
            against(scale, Relation::Less, lower)
        ),
        Outcome::Draw => text!("This is because ${} <= lambda <= {}$.", lower, upper),
    };
    let way = match claim.signs.middle {
        Sign::Plus => "fall",
        Sign::Minus => "rise",
        Sign::Zero | Sign::Undecided => "tend",
    };
    let course = match claim.limit {
        Some(Limit::SMinus) => text!("Alice's moves {} to $s_minus$.", way),
        Some(Limit::SPlus) => text!("Alice's moves {} to $s_plus$.", way),
        Some(Limit::Start) => text!("Every move is {}.", &scale.middle),
        None => Text::default(),
    };
    vec![reason, course]
}

fn fixed_points(scale: &Scale, claim: &PointClaim) -> (Text, Text) {
    let roots = match &claim.fixed_points {
        FixedPoints::None => {
            return (
                text!("None."),
                text!(
                    "The values of $phi$ lie between $2*{}$ and {}, and $2*lambda$ does not.",
                    &scale.threshold,
                    twice_unit(scale)
                ),
            );
        }
        FixedPoints::All => {
            return (
                text!("Every $s$ is one."),
                text!("Since $p = q$, $phi$ is constant, and it equals $2*lambda$."),
            );
        }
        FixedPoints::Undecided => return (verdict(Outcome::Undecided) + ".", Text::default()),
        FixedPoints::Roots(roots) => roots,
    };
    let both = text!(
        "{} and {}.",
        lies_in(text!("$s_minus$"), &roots.s_minus),
        lies_in(text!("$s_plus$"), &roots.s_plus)
    );
    match claim.signs {
        PhiSigns { middle: Sign::Zero, .. } => (
            text!("A double root: {}.", lies_in(text!("$s_minus = s_plus$"), &roots.s_minus)),
            text!("There $phi$ touches $2*lambda$ without crossing it."),
        ),
        PhiSigns { ends: Sign::Zero, .. } => {
            (both, text!("They are the two ends of the domain, 0 and {}.", &scale.top))
        }
        PhiSigns { ends: Sign::Undecided, .. } | PhiSigns { middle: Sign::Undecided, .. } => {
            (both, Text::default())
        }
        _ if roots.s_minus.hi.exponent() == -limits::DECIMAL_EXPONENT => (
            both,
            text!(
                "Here $s_minus$ is positive, but too small for a certificate to hold its digits."
            ),
        ),
        _ => (
            both,
            text!(
                "There $phi - 2*lambda$ changes sign, as it does just once on each side of \
                 $s = {}$.",
                &scale.middle
            ),
        ),
    }
}

fn twice_unit(scale: &Scale) -> Expr {
    if scale.game.scaling().is_identity() { 2.into() } else { Expr::from(2) * &scale.unit }
}

fn signs(scale: &Scale, PhiSigns { ends, middle }: PhiSigns) -> (Text, Text) {
    let word = |sign| match sign {
        Sign::Plus => "positive",
        Sign::Minus => "negative",
        Sign::Zero => "zero",
        Sign::Undecided => "undecided",
    };
    let (at_ends, inside, top, one) = (word(ends), word(middle), &scale.top, &scale.middle);
    let stretches = match (ends, middle) {
        (Sign::Undecided, _) | (_, Sign::Undecided) => {
            return (
                text!(
                    "It is {} at both ends of the domain, and {} at $s = {}$.",
                    at_ends,
                    inside,
                    one
                ),
                Text::default(),
            );
        }
        _ if ends == middle => text!("It is {} on all of $[0, {}]$.", at_ends, top),
        (Sign::Zero, _) => text!("It is {} on $(0, {})$, and zero at both ends.", inside, top),
        (_, Sign::Zero) => {
            text!("It is {} on all of $[0, {}]$, but for a zero at $s = {}$.", at_ends, top, one)
        }
        _ => text!(
            "It is {} on $[0, s_minus)$, {} on $(s_minus, s_plus)$, and {} on $(s_plus, {}]$.",
            at_ends,
            inside,
            at_ends,
            top
        ),
    };
    (
        stretches,
        text!(
            "Indeed $phi$ is $2*{}$ at both ends, {} at $s = {}$, and monotone in between.",
            &scale.threshold,
            twice_unit(scale),
            one
        ),
    )
}
