//! `audit`: the verdict on every claim of a paper.

use std::io::Read;
use std::path::PathBuf;

use super::claims::{self, Allowance, ClaimResult};
use super::files::Input;
use super::reply::{Dossier, Notice, Reply};
use super::saving::{Form, Offer};
use super::threads::on_deep_stack;
use super::{Error, Monitor, Options, Status, caveats};
use crate::checker::format::Content;
use crate::checker::format::claim::{Audit, AuditQuery, NamedStatement};
use crate::limits::CLAIMS_FILE_BYTES;
use crate::report::document::text;
use crate::search::claim::Settled;
use crate::syntax::{self, ClaimsFile, NamedClaim};

/// `ineko audit`: `prove` for each claim of a claims file, in one certificate.
///
/// ```
/// use ineko::{AuditCommand, Input, Monitor, Verdict};
///
/// let file = r#"
///     [[claim]]
///     name = "Theorem 5 (iii)"
///     statement = "p <= q, lambda > 1 => optimal = alice"
/// "#;
/// let audit = AuditCommand::new(Input::Bytes(file.into())).run(&Monitor::default())?.result;
/// let (name, claim) = &audit.claims[0];
/// assert_eq!((name.as_str(), claim.verdict), ("Theorem 5 (iii)", Verdict::Proved));
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AuditCommand {
    /// The claims, in TOML.
    pub file: Input,
    /// How long to search on each claim, as for [`ProveCommand`](crate::ProveCommand).
    pub budget: u32,
    /// Of these it uses `max_bits`.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

/// What `audit` finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditResult {
    /// The file's title, which may be empty.
    pub title: String,
    /// Each claim after its name, in the file's order.
    pub claims: Vec<(String, ClaimResult)>,
}

impl AuditCommand {
    /// With the default budget and options.
    pub fn new(file: Input) -> Self {
        Self { file, budget: claims::default_budget(), options: Options::default(), jobs: None }
    }

    /// Answers it. A claim that is refuted or undecided is a result, and no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<AuditResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let allowance = Allowance::new(self.budget, &self.options, self.jobs)?;
        let file = self.read(&allowance)?;
        let offer = Offer::new("audit").without(&[Form::Svg]).sparing(self.file.path());
        let targets = offer.targets(paths)?;

        let named = |claim: &NamedClaim| {
            let NamedClaim { name, statement, note, .. } = claim.clone();
            NamedStatement { name, statement, note }
        };
        let query = AuditQuery {
            title: file.title.unwrap_or_default(),
            claims: file.claims.iter().map(named).collect(),
        };
        let Settled { certified, remarks } =
            allowance.spend(file.claims.len(), monitor, |search| search.audit(query))?;

        let findings = &audit(&certified.certificate().content).claim.claims;
        let status = findings.iter().map(|finding| claims::status(finding.verdict)).max();
        let mut dossier = Dossier::new(certified, status.unwrap_or(Status::Undecided), targets);
        for (claim, remarks) in file.claims.iter().zip(&remarks) {
            let placed = |(label, notice): Notice| {
                (label, text!("*{}* (line {}). {}", &claim.name, claim.line, notice))
            };
            let caveats = caveats::gathered(&claim.statement, &claim.warnings, remarks);
            for notice in caveats.notices() {
                dossier.aside(&placed(notice));
            }
            dossier.caveats.push(caveats);
            for notice in allowance.notices(remarks) {
                dossier.notice(placed(notice));
            }
        }
        Ok(dossier)
    }

    /// The file, unless it has a mistake or a claim that cannot be worked on.
    fn read(&self, allowance: &Allowance) -> Result<ClaimsFile, Error> {
        let name = self.file.name();
        let mut bytes = Vec::new();
        // One byte too many lets the reader tell that the file is past its limit.
        let read = self.file.open()?.take(CLAIMS_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| Error::input(format!("cannot read {name}: {error}")))?;
        let file = syntax::claims_file(&bytes)
            .map_err(|mistakes| Error::input(format!("in {name}:\n{mistakes}")))?;

        let refusal = |claim: &NamedClaim| {
            Some(format!("line {}: {}", claim.line, allowance.refusal(&claim.statement)?))
        };
        let refusals: Vec<_> = file.claims.iter().filter_map(refusal).collect();
        if !refusals.is_empty() {
            return Err(Error::input(format!("in {name}:\n{}", refusals.join("\n"))));
        }
        Ok(file)
    }
}

fn audit(content: &Content) -> &Audit {
    let Content::Audit(audit) = content else { unreachable!("the search was on an audit") };
    audit
}

fn result(dossier: &Dossier) -> AuditResult {
    let Audit { query, claim: findings, .. } = audit(dossier.content());
    let mut claims = Vec::new();
    for ((asked, found), caveats) in query.claims.iter().zip(&findings.claims).zip(&dossier.caveats)
    {
        let counterexample = found.counterexample.as_ref();
        let result = ClaimResult::of(&asked.statement, found.verdict, counterexample, caveats);
        claims.push((asked.name.clone(), result));
    }
    AuditResult { title: query.title.clone(), claims }
}
