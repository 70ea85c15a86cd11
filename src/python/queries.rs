//! The commands that answer one query.

use pyo3::prelude::*;

use super::errors::{bad_input, exception};
use super::keywords::{Keywords, input};
use super::objects::{Maker, Object, fields, status_word};
use super::record::CertifiedAnswer;
use super::results::Fields;
use super::waiting;
use crate::checker::format::game::Player;
use crate::commands::audit::AuditCommand;
use crate::commands::boundary::BoundaryCommand;
use crate::commands::certify::CertifyCommand;
use crate::commands::eval::EvalCommand;
use crate::commands::map::MapCommand;
use crate::commands::orbit::OrbitCommand;
use crate::commands::play::PlayCommand;
use crate::commands::prove::ProveCommand;
use crate::commands::reply::Reply;
use crate::commands::solve::SolveCommand;
use crate::commands::{Error, Monitor, Status, claims};
use crate::limits;

#[pyfunction]
pub fn certify<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = CertifyCommand { game: given.game()?, options: given.options()? };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn orbit<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let mut command = OrbitCommand::new(given.game()?);
    if let Some(start) = given.optional_text("start")? {
        (command.start, command.is_start_given) = (start, true);
    }
    command.steps = given.whole("steps", 0..=limits::STEPS)?.unwrap_or(command.steps);
    command.options = given.options()?;
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn boundary<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = BoundaryCommand {
        p: given.text("p")?,
        q: given.text("q")?,
        lambda: given.optional_text("lam")?,
        step: given.optional_text("step")?,
        mu: given.text("mu")?,
        rules: given.rules()?,
        options: given.options()?,
        jobs: given.jobs()?,
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn map<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = MapCommand {
        p: given.optional_text("p")?,
        q: given.optional_text("q")?,
        r: given.optional_text("r")?,
        lambda: given.optional_text("lam")?,
        mu: given.text("mu")?,
        rules: given.rules()?,
        options: given.options()?,
        jobs: given.jobs()?,
        ..MapCommand::at_depth(depth(&given)?)
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn prove<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = ProveCommand {
        claim: given.text("claim")?,
        define: given.texts("define")?,
        have: given.texts("have")?,
        budget: budget(&given)?,
        options: given.options()?,
        jobs: given.jobs()?,
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn audit<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = AuditCommand {
        file: input(&given.get("file")?.ok_or_else(|| bad_input("file must not be None"))?)?,
        budget: budget(&given)?,
        options: given.options()?,
        jobs: given.jobs()?,
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn solve<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = SolveCommand {
        claim: given.text("claim")?,
        ranges: given.texts("for_")?,
        define: given.texts("define")?,
        digits: given.whole("digits", 1..=limits::EDGE_DIGITS)?,
        depth: depth(&given)?,
        budget: budget(&given)?,
        max_bits: given.options()?.max_bits,
        jobs: given.jobs()?,
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn evaluate<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = EvalCommand {
        expression: given.text("expression")?,
        p: given.optional_text("p")?,
        q: given.optional_text("q")?,
        lambda: given.optional_text("lam")?,
        mu: given.optional_text("mu")?,
        define: given.texts("define")?,
        options: given.options()?,
        jobs: given.jobs()?,
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

#[pyfunction]
pub fn play<'py>(given: Keywords<'py>, watcher: Bound<'py, PyAny>) -> Object<'py> {
    let command = PlayCommand {
        game: given.game()?,
        alice: player(&given, "alice")?,
        bazza: player(&given, "bazza")?,
        moves: given.optional_text("moves")?,
        turns: given.whole("turns", 0..=limits::GAME_TURNS)?,
        options: given.options()?,
    };
    answer(&watcher, move |monitor| command.run(monitor))
}

fn budget(given: &Keywords) -> PyResult<u32> {
    Ok(given.whole("budget", 1..=limits::BUDGET)?.unwrap_or_else(claims::default_budget))
}

fn depth(given: &Keywords) -> PyResult<Option<u8>> {
    given.whole("depth", 0..=limits::MAP_DEPTH)
}

fn player(given: &Keywords, side: &str) -> PyResult<Option<Player>> {
    let named = |name: String| match Player::named(&name) {
        None | Some(Player::Human) => Err(bad_input(format!(
            "{side} must be 'optimal', 'greedy', 'patient' or 'zero'. Give moves of your own as \
             `moves`"
        ))),
        Some(player) => Ok(player),
    };
    given.optional_text(side)?.map(named).transpose()
}

/// The result of a command. If nothing at all could be certified, its fields keep their defaults,
/// which say nothing.
fn answer<'py, T: Fields + Send + 'static>(
    watcher: &Bound<'py, PyAny>,
    run: impl FnOnce(&Monitor) -> Result<Reply<T>, Error> + Send + 'static,
) -> Object<'py> {
    let py = watcher.py();
    let make = &Maker::new(py)?;
    let (own, status, notices, answer) = match waiting::run(py, Some(watcher), run)? {
        Ok(reply) => {
            let (result, dossier) = reply.into_parts();
            let own = result.fields(make, dossier.content())?;
            (own, dossier.status, dossier.asides().to_vec(), Some(CertifiedAnswer::of(dossier)))
        }
        Err(Error::Undecided(why)) => {
            (fields!(make), Status::Undecided, vec![format!("undecided: {why}")], None)
        }
        Err(error) => return Err(exception(error)),
    };
    let common =
        fields!(make, status: status_word(status), notices: make.texts(&notices)?, _answer: answer);
    own.update(common.as_mapping())?;
    make.object(T::CLASS, &own)
}
