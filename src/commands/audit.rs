//! `audit`: the verdict on every claim of a paper.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::PathBuf;

use super::claims::{self, Allowance, ClaimResult};
use super::files::Input;
use super::reply::{Dossier, Notice, Reply};
use super::saving::{Form, Offer};
use super::threads::on_deep_stack;
use super::{Error, Monitor, Options, Status, caveats};
use crate::checker::format::claim::{Audit, AuditQuery, NamedStatement};
use crate::checker::format::{Certificate, Content, Invocation};
use crate::limits::CLAIMS_FILE_BYTES;
use crate::report;
use crate::report::claim::help;
use crate::report::document::{Text, text};
use crate::search::claim::{Hints, Settled};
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
            let NamedClaim { name, typed, note, .. } = claim.clone();
            NamedStatement { name, statement: typed.statement, note }
        };
        let hints_of = |claim: &NamedClaim| Hints {
            uses: claim.uses.clone(),
            steps: claim.typed.steps.clone(),
        };
        let hints: Vec<_> = file.claims.iter().map(hints_of).collect();
        let query = AuditQuery {
            title: file.title.unwrap_or_default(),
            claims: file.claims.iter().map(named).collect(),
        };
        let Settled { certified, remarks } =
            allowance.spend(file.claims.len(), monitor, |search| search.audit(query, &hints))?;

        let findings = &audit(&certified.certificate().content).claim.claims;
        let verdicts: Vec<_> = findings.iter().map(|finding| finding.verdict).collect();
        let cited = cited_claims(certified.certificate());
        let status = verdicts.iter().copied().map(claims::status).max();
        let mut dossier = Dossier::new(certified, status.unwrap_or(Status::Undecided), targets);
        dossier.record(&self.invocation(file.text.clone()));
        for (index, (claim, remarks)) in file.claims.iter().zip(&remarks).enumerate() {
            let placed = |(label, notice): Notice| {
                (label, text!("*{}* (line {}). {}", &claim.name, claim.line, notice))
            };
            let mut caveats = caveats::of_typed(&claim.typed, verdicts[index], remarks);
            for &used in claim.uses.iter().filter(|used| !cited[index].contains(used)) {
                let name = &file.claims[used].name;
                caveats.help.extend(help::uncited(name, verdicts[used], verdicts[index]));
            }
            for notice in caveats.notices() {
                dossier.aside(&placed(notice));
            }
            dossier.caveats.push(caveats);
            for notice in allowance.notices(&claim.typed.statement, remarks) {
                dossier.notice(placed(notice));
            }
        }
        for (line, warning) in &file.warnings {
            dossier.notice(("Warning", text!("Line {}. ", *line) + Text::message(warning)));
        }
        Ok(dossier)
    }

    /// The command that does the same with a claims file of this text.
    fn invocation(&self, text: String) -> Invocation {
        let mut arguments = vec!["audit".into()];
        if self.budget != claims::default_budget() {
            arguments.push(format!("--budget={}", self.budget));
        }
        arguments.extend(self.options.max_bits.map(|bits| format!("--max-bits={bits}")));
        Invocation { arguments, claims_file: Some(text) }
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
            Some(format!("line {}: {}", claim.line, allowance.refusal(&claim.typed)?))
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

/// For each claim, the indices of the earlier ones that its proof cites.
fn cited_claims(certificate: &Certificate) -> Vec<BTreeSet<usize>> {
    let proofs = report::claim::proofs(certificate).into_iter();
    proofs.map(|proof| proof.map(help::cited_claims).unwrap_or_default()).collect()
}

fn result(dossier: &Dossier) -> AuditResult {
    let Audit { query, claim: findings, .. } = audit(dossier.content());
    let cited = cited_claims(dossier.results()[0].certificate());
    let mut claims = Vec::new();
    for (index, (asked, found)) in query.claims.iter().zip(&findings.claims).enumerate() {
        let (counterexample, caveats) = (found.counterexample.as_ref(), &dossier.caveats[index]);
        let mut result = ClaimResult::of(&asked.statement, found.verdict, counterexample, caveats);
        result.uses = cited[index].iter().map(|&used| query.claims[used].name.clone()).collect();
        claims.push((asked.name.clone(), result));
    }
    AuditResult { title: query.title.clone(), claims }
}
