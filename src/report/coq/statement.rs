//! A statement and its setting, laid out as a Coq proposition.
//!
//! A value is bound by `let`, and what makes it a point of the game is a conclusion,
//! never a hypothesis. So no theorem holds for want of a point that meets its setting.

use std::collections::BTreeSet;
use std::slice::Chunks;
use std::sync::Arc;

use super::data::GROUP;
use super::props::{Prop, is_positive_numeral, spelled};
use super::terms::{GENERAL_GAME, Gap, identifier, real};
use crate::checker::format::Value;
use crate::checker::language::play::{Caps, Move, Play};
use crate::checker::language::{Atom, Expr, Name, Quantity, Relation, Statement, Subject};

#[derive(Clone)]
pub(super) struct Sequent {
    /// Each variable with its value, or with none if it is quantified.
    pub binders: Vec<(Name, Option<Expr>)>,
    pub given: Vec<Prop>,
    pub shown: Vec<Prop>,
    /// A game that is asserted last.
    pub play: Option<Arc<Play>>,
}

/// What every statement assumes of a parameter.
pub(super) fn admissible(name: &Name) -> Atom {
    Atom::compare(
        0,
        if *name == Name::Start { Relation::AtMost } else { Relation::Less },
        name.clone(),
    )
}

/// The facts that every proof starts from.
pub(super) fn standing() -> [Atom; 4] {
    [Name::P, Name::Q, Name::Lambda, Name::Start].map(|name| admissible(&name))
}

fn collect_variables(atom: &Atom, found: &mut BTreeSet<Name>) {
    match atom {
        Atom::Is(Subject::Orbit, _) | Atom::IsNot(Subject::Orbit, _) => found.extend([Name::Start]),
        Atom::Is(subject, _) | Atom::IsNot(subject, _) if subject.is_general() => {
            found.extend(Name::rules());
        }
        _ => {
            for name in atom.expressions().into_iter().flat_map(Expr::unknowns) {
                match name {
                    Name::Step(_) | Name::Quantity(Quantity::OrbitEnd | Quantity::OrbitLimit) => {
                        found.extend([Name::Start]);
                    }
                    _ if name.is_general() => found.extend(Name::rules()),
                    _ => found.extend(name.is_variable().then_some(name)),
                }
            }
        }
    }
}

impl Sequent {
    pub(super) fn new(setting: &[(Name, Value)], statement: &Statement) -> Self {
        Self::over(&[], setting, statement)
    }

    /// The same at a point of a window. The axes are quantified first, and nothing is assumed of
    /// them.
    pub(super) fn over(axes: &[Name], setting: &[(Name, Value)], statement: &Statement) -> Self {
        let mut binders: Vec<_> = axes.iter().map(|axis| (axis.clone(), None)).collect();
        let (mut ranges, mut values, mut side) = (Vec::new(), Vec::new(), Vec::new());
        for (name, value) in setting {
            let (exact, least) = match value {
                Value::Exactly(value) => {
                    values.push(value);
                    (Some(value.clone()), value.clone())
                }
                Value::Within(bracket) => {
                    ranges.extend(value.atoms(name));
                    (None, bracket.lo.clone().into())
                }
            };
            side.extend(
                (name.is_parameter() && !is_positive_numeral(&least)).then(|| admissible(name)),
            );
            binders.push((name.clone(), exact));
        }

        let mut free = BTreeSet::from([Name::P, Name::Q, Name::Lambda]);
        statement
            .hypotheses
            .iter()
            .chain(&statement.conclusion)
            .flat_map(Atom::leaves)
            .for_each(|atom| collect_variables(atom, &mut free));
        free.retain(|name| binders.iter().all(|(bound, _)| bound != name));
        ranges.extend(free.iter().filter(|name| name.is_parameter()).map(admissible));
        binders.extend(free.into_iter().map(|name| (name, None)));

        let mut play = None;
        for atom in &statement.conclusion {
            match atom {
                Atom::Play(game) if statement.conclusion.len() == 1 => {
                    for (choice, bounds) in &game.moves {
                        values.extend(if let Move::Exactly(x) = choice { Some(x) } else { None });
                        values.extend(bounds);
                    }
                    play = Some(game.clone());
                }
                _ => side.push(atom.clone()),
            }
        }
        let given = spelled(&[], ranges.iter().chain(&statement.hypotheses));
        Self { binders, given, shown: spelled(&values, &side), play }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.binders.iter().map(|(name, _)| name)
    }

    /// The variables that have no value.
    pub(super) fn quantified(&self) -> impl Iterator<Item = &Name> {
        self.binders.iter().filter(|(_, value)| value.is_none()).map(|(name, _)| name)
    }

    /// Whether it is about the general game.
    pub(super) fn is_general(&self) -> bool {
        self.names().any(Name::is_rule)
    }

    /// The conclusion in groups, if it is too long for one and has nothing compound.
    pub(super) fn groups(&self) -> Option<Chunks<'_, Prop>> {
        let is_plain = !self.shown.iter().any(Prop::is_compound) && self.play.is_none();
        let is_grouped = self.shown.len() > GROUP && is_plain;
        is_grouped.then(|| self.shown.chunks(GROUP))
    }

    /// How many hypotheses and other parts Coq reads one inside the other.
    pub(super) fn depth(&self) -> usize {
        let size = |props: &[Prop]| props.iter().map(Prop::size).sum::<usize>();
        size(&self.given) + self.groups().map_or(size(&self.shown), |groups| groups.len())
    }

    /// The proposition, on indented lines.
    pub(super) fn text(&self) -> Result<String, Gap> {
        let runs = self.binders.chunk_by(|a, b| a.1.is_none() && b.1.is_none());
        let binders = runs.map(|run| match &run[0] {
            (name, Some(value)) => format!("let {} := {} in", identifier(name), real(value, 0)),
            _ => format!(
                "forall {} : R,",
                run.iter().map(|(name, _)| identifier(name)).collect::<Vec<_>>().join(" ")
            ),
        });
        let given = self
            .given
            .iter()
            .map(|prop| Ok(prop.text()? + " ->"))
            .collect::<Result<Vec<_>, Gap>>()?;
        Ok([filled(binders), filled(given), filled(self.conclusion()?)].concat().join("\n"))
    }

    /// The pieces of the conclusion, each but the last with its `/\`.
    fn conclusion(&self) -> Result<Vec<String>, Gap> {
        if let Some(groups) = self.groups() {
            let mut pieces = Vec::new();
            for group in groups {
                for (index, prop) in group.iter().enumerate() {
                    let open = if index == 0 { "(" } else { "" };
                    let close = if index + 1 == group.len() { ")" } else { "" };
                    pieces.push(format!("{open}{}{close}", prop.text()?));
                }
            }
            return Ok(conjoined(pieces));
        }

        let mut shown = self.shown.iter().map(Prop::text).collect::<Result<Vec<_>, _>>()?;
        if let Some(play) = &self.play {
            let moves = play.moves.iter().map(|(choice, [lo, hi])| {
                let choice = if let Move::Exactly(x) = choice {
                    format!("Exactly {}", real(x, 6))
                } else {
                    "Largest".into()
                };
                format!("\n    ({choice}, {}, {})", real(lo, 0), real(hi, 0))
            });
            let goes = match play.caps {
                Caps::Original => "goes p q lambda".into(),
                Caps::General { .. } => format!("general_goes {GENERAL_GAME}"),
            };
            shown.push(format!(
                "{goes} [] [{}\n  ] {:?}",
                moves.collect::<Vec<_>>().join(";"),
                play.next
            ));
        }
        // `a <= x <= b` is a conjunction, so only the last two can be chained.
        if let [
            ..,
            Prop::Atom(Atom::Compare(_, Relation::AtMost, x)),
            Prop::Atom(Atom::Compare(y, Relation::AtMost, b)),
        ] = &self.shown[..]
            && x == y
            && shown.len() == self.shown.len()
        {
            shown.pop();
            shown.last_mut().into_iter().for_each(|last| *last += &format!(" <= {}", real(b, 0)));
        }
        Ok(conjoined(shown))
    }
}

fn conjoined(mut pieces: Vec<String>) -> Vec<String> {
    let last = pieces.pop().unwrap_or_else(|| "True".into());
    pieces.into_iter().map(|text| text + " /\\").chain([last]).collect()
}

/// Indented lines that hold as many of the pieces as fit. A line may also end in `\/` or `<->`.
pub(super) fn filled(pieces: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        for part in piece.split_inclusive("\\/ ").flat_map(|part| part.split_inclusive("<-> ")) {
            let part = part.trim_end();
            match lines.last_mut() {
                Some(line) if line.len() + part.len() < 100 => *line += &format!(" {part}"),
                _ => lines.push(format!("  {part}")),
            }
        }
    }
    lines
}
