//! Certified answers about the (p, q, λ) inekoalaty game, by exact and interval arithmetic.
//!
//! # Commands
//!
//! Each command of the program is a query with public fields and a method `run`.
//!
//! | Query | Gives |
//! |---|---|
//! | [`CertifyCommand`] | A [`Reply`] with a [`CertifyResult`] |
//! | [`OrbitCommand`] | A [`Reply`] with an [`OrbitResult`] |
//! | [`BoundaryCommand`] | A [`Reply`] with a [`BoundaryResult`] |
//! | [`MapCommand`] | A [`Reply`] with a [`MapResult`] |
//! | [`ProveCommand`] | A [`Reply`] with a [`ClaimResult`] |
//! | [`AuditCommand`] | A [`Reply`] with an [`AuditResult`] |
//! | [`SolveCommand`] | A [`Reply`] with a [`SolveResult`] |
//! | [`EvalCommand`] | A [`Reply`] with an [`EvalResult`] |
//! | [`PlayCommand`] | A [`Reply`] with a [`PlayResult`] |
//! | [`BatchCommand`] | Each [`BatchRow`] in turn, and a [`BatchResult`] |
//! | [`CheckCommand`] | Each [`CheckedCertificate`] in turn, and a [`CheckResult`] |
//!
//! Numbers go in as text, so that none passes through a binary float. A command never prints: its
//! progress and notes go to a [`Monitor`], which can also cancel it. It works on threads of its
//! own, whose stacks are deep enough for any input.
//!
//! ```
//! use ineko::{CertifyCommand, GameText, Monitor, Outcome};
//!
//! let mut command = CertifyCommand::new(GameText::new("1", "2", "0.9"));
//! command.options.digits = 30;
//! let reply = command.run(&Monitor::default())?;
//! assert_eq!(reply.result.optimal.outcome, Outcome::Alice);
//! assert_eq!(reply.result.optimal.ends_at.to_u64(), Some(6));
//! println!("{reply}");
//! # Ok::<(), ineko::Error>(())
//! ```
//!
//! # By the checker alone
//!
//! [`certify`] answers a query and [`check`] checks a saved certificate. Both give a [`Verified`],
//! which exists only once the checker has proved all that it asserts.
//!
//! ```
//! use ineko::{Game, Options, Outcome};
//!
//! let answer = ineko::certify(&Game::new("1", "2", "0.9")?, &Options::default())?;
//! assert_eq!(answer.optimal(), Some(Outcome::Alice));
//! assert_eq!(answer.greedy(), Some(Outcome::Draw));
//!
//! let saved = answer.to_json();
//! assert!(ineko::check(&saved, &Options::default()).is_ok());
//! let forged = saved.replace(r#""outcome":"alice""#, r#""outcome":"bazza""#);
//! assert!(matches!(ineko::check(&forged, &Options::default()), Err(ineko::Error::Invalid(_))));
//! # Ok::<(), ineko::Error>(())
//! ```

#![warn(missing_docs)]
// The checker by itself has no caller.
#![cfg_attr(not(feature = "tool"), allow(dead_code, unused_imports))]

mod checker;

#[cfg(feature = "tool")]
mod approx;
#[cfg(feature = "tool")]
mod certified;
#[cfg(feature = "tool")]
mod cli;
#[cfg(feature = "tool")]
mod commands;
#[cfg(feature = "tool")]
mod digits;
#[cfg(feature = "tool")]
mod fast;
#[cfg(feature = "tool")]
mod limits;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "tool")]
mod report;
#[cfg(feature = "tool")]
mod search;
#[cfg(feature = "tool")]
mod syntax;
#[cfg(feature = "tool")]
mod unscaling;

/// The binary's entry point. It is no part of the library's interface.
#[cfg(feature = "tool")]
#[doc(hidden)]
pub use cli::main;
#[cfg(feature = "tool")]
pub use {
    checker::Verified,
    checker::format::Outcome,
    checker::format::claim::Verdict,
    checker::format::game::Player,
    commands::audit::{AuditCommand, AuditResult},
    commands::batch::{BatchCommand, BatchResult, BatchRow},
    commands::boundary::{BoundaryCommand, BoundaryResult, BoundaryRow, Cutoff, Regimes},
    commands::certify::{CertifyCommand, CertifyResult, FixedPointSet},
    commands::check::{CheckCommand, CheckResult, CheckedCertificate},
    commands::claims::ClaimResult,
    commands::error::{Error, Status},
    commands::eval::{EvalCommand, EvalResult},
    commands::files::Input,
    commands::map::{MapBox, MapCommand, MapPanel, MapResult},
    commands::monitor::{Canceller, Monitor, Progress, Task},
    commands::orbit::{OrbitCommand, OrbitResult},
    commands::play::{PlayCommand, PlayResult, PlayedMove},
    commands::prove::ProveCommand,
    commands::reading::{GameText, RulesText},
    commands::reply::Reply,
    commands::saving::Presentation,
    commands::solve::SolveCommand,
    commands::solve::result::{PieceFinding, RegionEdge, RegionPiece, SolveResult},
    commands::values::{DecimalBracket, GameEnd, LastTurn, Number},
    commands::verified::{Game, certify, check},
    report::document::PanelChoice,
    report::region::PieceKind,
    search::Options,
};

/// Runs the Rust examples of the manual as tests.
#[cfg(all(feature = "tool", doctest))]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;

#[cfg(all(feature = "tool", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
