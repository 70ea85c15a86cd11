//! The report on a general `orbit` certificate: the rooms of greedy play.

use super::pictures;
use super::wording::{caps, caps_in_letters, echo, facts, name, rules, setting};
use crate::checker::Work;
use crate::checker::format::Bracket;
use crate::checker::format::general::GeneralOrbit;
use crate::report::document::{Enunciation, FragmentShape, Report, Table, Text, text};
use crate::report::findings;
use crate::report::phrases::ending;
use crate::report::sheet::{Sheet, ends};

pub fn report(orbit: &GeneralOrbit, work: &Work) -> Report {
    let (game, claim) = (&orbit.query, &orbit.claim);
    let echo = echo(game, work);
    let mut report = Report::new(
        text!("The rooms of greedy play with {}", &echo),
        caps(game, &facts(game, work)),
    );
    report.paragraph("The rules", rules(game.first)).pages_only();
    report.proposition("Fate", ending(claim.outcome, &claim.ends_at), []);
    let fate = findings::outcome(findings::UNDER[1], claim.outcome, &claim.ends_at);
    let enunciation = Enunciation::of_findings(setting(game, work), [(fate, Vec::new())]);
    report.state(enunciation.notation(findings::notation([&game.lambda])));
    report.paragraph(
        "Rooms",
        text!(
            "The room $y_n$ is what the mover's cap leaves for turn $n$. The greedy move uses it \
             up: Alice's is $y_n^(1/p)$ and Bazza's is $y_n^(1/q)$. The first player with a \
             negative room loses."
        ),
    );
    report.notice(
        "Notice",
        text!(
            "This is greedy against greedy. It does not say who has a winning strategy: \
             `ineko certify` does."
        ),
    );
    let row = |(room, turn): (&Bracket, u64)| {
        [turn.into(), name(game.first.mover(turn)).into(), Text::bracket(&room.lo, &room.hi)]
    };
    if !claim.rooms.is_empty() {
        let header = [text!("turn"), text!("mover"), text!("room $y_n$")];
        let table = Table::new(header).rows(claim.rooms.iter().zip(1..).map(row));
        report.table(table.clone()).terminal_only().certified();
        let caps = caps_in_letters(game.scaling().is_identity());
        let caption = text!("{} The room is what the mover's cap leaves.", caps);
        report.table(table.caption(caption)).pages_only().certified();
        report.lead_with(FragmentShape::Table);
        report.figure(pictures::rooms(orbit, echo));
    }
    report
}

pub fn sheet(orbit: &GeneralOrbit) -> Sheet {
    let row = |(room, turn): (&Bracket, u64)| {
        [[turn.to_string(), orbit.query.first.mover(turn).to_string()], ends(room)].concat()
    };
    Sheet {
        header: vec!["turn", "mover", "room_lo", "room_hi"],
        rows: orbit.claim.rooms.iter().zip(1..).map(row).collect(),
    }
}
