//! The strategy behind the outcome of optimal play, read from the evidence.
//!
//! Anyone may have written that evidence. A step speaks of this game only if the checker has
//! followed it from the game's own facts, and not under a case or at another λ. So only the proof
//! itself and the lemmas at its top are read, and of any other proof nothing is said.

use super::wording::{name, whose};
use crate::checker::format::general::{GeneralGame, PlanStep, Stretch};
use crate::checker::format::{Evidence, Outcome, Proof};
use crate::checker::game::exponent;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Side, Subject};
use crate::checker::{Facts, Truth};
use crate::digits;
use crate::report::document::{Text, text};
use crate::report::phrases::{lies_in, valued};

/// How the outcome is reached, as far as the evidence proves it.
pub fn sentences(
    game: &GeneralGame,
    outcome: Outcome,
    evidence: &Evidence,
    facts: &Facts,
) -> Vec<Text> {
    match proof_of(outcome, evidence) {
        Some(Proof::Patient(step)) => vec![patient(step.striker, Some(step.turn.0 - 1))],
        Some(Proof::Plan(step)) => plan(game, step, facts),
        Some(Proof::Cite { theorem, with: None }) => {
            let Some(threshold) = threshold(theorem, game, outcome, facts) else {
                return Vec::new();
            };
            vec![threshold, on_the_balanced_line(outcome, facts)]
        }
        _ => Vec::new(),
    }
}

/// The step that concludes the outcome. A lemma of the loser's never does.
fn proof_of(outcome: Outcome, evidence: &Evidence) -> Option<&Proof> {
    // The evidence for an undecided outcome has not been looked at.
    let asserted = &outcome.statement(Subject::GeneralOptimal)?.conclusion[0];
    match evidence.get("optimal")? {
        Proof::Have { lemmas, then } => {
            let lemma = lemmas.iter().find(|lemma| lemma.that.0.contains(asserted));
            Some(lemma.map_or(then, |lemma| &lemma.by))
        }
        proof => Some(proof),
    }
}

/// `strike` is a turn on which the largest move is sure to win.
fn patient(striker: Side, strike: Option<u64>) -> Text {
    let (who, whose) = (name(striker), whose(striker));
    if strike.is_some_and(|turn| turn <= 2) {
        return text!("To win, {} makes {} first move the largest legal one.", who, whose);
    }
    let latest = strike.map(|turn| text!(", on turn {} at the latest", turn));
    text!(
        "To win, {} plays 0 until {} largest legal move wins at once, and then plays that{}.",
        who,
        whose,
        latest.unwrap_or_default()
    )
}

fn greedy(spreader: Side) -> Text {
    text!("To win, {} always plays {} largest legal move.", name(spreader), whose(spreader))
}

/// The plan of Lemma B, as far as it is played.
fn plan(game: &GeneralGame, step: &PlanStep, facts: &Facts) -> Vec<Text> {
    let side = step.spreader;
    let turn_of = |k: u64| if game.first == side { 2 * k - 1 } else { 2 * k };
    // The spreader's last move is on the turn before the last.
    let moves = step.turn.0 / 2;
    let (lo, hi) = match step.even {
        // A lone even move goes to the cap, as a greedy one does.
        Some(Stretch { lo, hi }) if lo < hi && lo.0 <= moves => (lo.0, hi.0),
        _ => return vec![greedy(side)],
    };
    let last = hi.min(moves);

    let reached = (lo > 1).then(|| cap(game, side, turn_of(lo - 1)));
    let mut rise = cap(game, side, turn_of(hi));
    if let Some(reached) = &reached {
        rise = rise - reached;
    }
    let each = rise / whole(hi - lo + 1);
    let mark = reached.map_or(text!("$j*E$"), |reached| text!("${} + j*E$", reached));

    let (who, whose, power) = (name(side), whose(side), exponent(side));
    let (pronoun, oneself) = match side {
        Side::Alice => ("she", "herself"),
        Side::Bazza => ("he", "himself"),
    };
    let other = name(side.other());
    let mut sentences = vec![
        text!(
            "To win, {} paces {} on {}. On the $j$-th of these {} fills {} sum \
             $x_1^{} + ... + x_n^{}$ up to {}, whatever {} has played, where {}.",
            who,
            oneself,
            turns(turn_of(lo), turn_of(last)),
            pronoun,
            whose,
            &power,
            &power,
            mark,
            other,
            named(text!("$E$"), &each, facts)
        ),
        text!(
            "If {} plays 0, each of these moves is {}.",
            other,
            valued(
                text!("$E^(1/{})$", &power),
                facts,
                &each.clone().pow(Expr::from(1) / power.clone()),
                12
            )
        ),
    ];
    if lo > 1 || last < moves {
        sentences.push(text!(
            "On {} other turns {} plays {} largest legal move.",
            whose,
            pronoun,
            whose
        ));
    }
    sentences
}

/// Every second turn from one to the other.
fn turns(from: u64, to: u64) -> Text {
    match (to - from) / 2 {
        0 => text!("turn {} alone", from),
        1 => text!("turns {} and {}", from, to),
        2 => text!("turns {}, {} and {}", from, from + 2, to),
        _ => text!("turns {}, {}, …, {}", from, from + 2, to),
    }
}

/// The cap of this side on this turn, in the user's scale.
fn cap(game: &GeneralGame, side: Side, turn: u64) -> Expr {
    let (factor, growth) = match side {
        Side::Alice => (Some(Name::Lambda), &game.alpha),
        Side::Bazza => ((!game.scaling().is_identity()).then(Name::mu), &game.beta),
    };
    match (factor, turn) {
        (None, 1) => whole(1),
        (Some(factor), 1) => factor.into(),
        (None, _) => whole(turn).pow(growth),
        (Some(factor), _) => Expr::from(factor) * whole(turn).pow(growth),
    }
}

fn whole(number: u64) -> Expr {
    Decimal::from(number).into()
}

/// "E = its closed form ∈ its bracket".
fn named(letter: Text, value: &Expr, facts: &Facts) -> Text {
    let definition = text!("${} = {}$", letter, value);
    match digits::enclose(facts, value, 12) {
        Some(bracket) => lies_in(definition, &bracket),
        None => definition,
    }
}

/// Where λ lies, if the theorem is one of those on the balanced line.
fn threshold(theorem: &str, game: &GeneralGame, outcome: Outcome, facts: &Facts) -> Option<Text> {
    let relation = match outcome {
        Outcome::Alice => Relation::Greater,
        Outcome::Bazza => Relation::Less,
        _ => Relation::Equal,
    };
    let is_scaled = !game.scaling().is_identity();
    if theorem.starts_with("even_match_") {
        let threshold = if is_scaled { Name::mu().into() } else { whole(1) };
        let place = Atom::compare(Name::Lambda, relation, threshold);
        return Some(text!("This is because $p = q$, $alpha = beta$ and {}.", place));
    }
    if !theorem.starts_with("balanced_") {
        return None;
    }
    let formula =
        if is_scaled { text!("$L*(mu*beta)^r/alpha$") } else { text!("$L*beta^r/alpha$") };
    let value =
        Expr::from(Name::L) * (Expr::from(Name::mu()) * Name::beta()).pow(Name::R) / Name::alpha();
    Some(text!(
        "This is because the game is balanced, with $(alpha - 1)/p = (beta - 1)/q$, and \
         $lambda$ is {} the threshold {}.",
        match relation {
            Relation::Greater => "above",
            Relation::Less => "below",
            _ => "exactly",
        },
        valued(formula, facts, &value, 12)
    ))
}

/// Those theorems have p = q or α, β ≥ 1. Then the best spread is the greedy one, so the two lemmas
/// with the greedy plan settle every λ.
fn on_the_balanced_line(outcome: Outcome, facts: &Facts) -> Text {
    let striker = match facts.compare(&Atom::compare(Name::P, Relation::AtMost, Name::Q)) {
        Truth::True => Side::Alice,
        Truth::False => Side::Bazza,
        Truth::Unknown => return Text::default(),
    };
    let winner = match outcome {
        Outcome::Alice => Side::Alice,
        Outcome::Bazza => Side::Bazza,
        _ => {
            return text!(
                "{} holds the draw by playing 0, and {} by playing greedily.",
                name(striker),
                name(striker.other())
            );
        }
    };
    if winner == striker { patient(winner, None) } else { greedy(winner) }
}
