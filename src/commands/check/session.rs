//! One run of `check`: the files in turn, and then the saving and Coq.

use std::mem;

use rayon::ThreadPool;

use super::examine::{DocumentQueue, Examined, Examiner, Scrutiny};
use crate::certified::Certified;
use crate::checker::Effort;
use crate::checker::format::Document;
use crate::commands::files::Input;
use crate::commands::ordered::{self, Flow};
use crate::commands::saving::Targets;
use crate::commands::{Error, Monitor, Status, Task, coq};
use crate::report;
use crate::report::claim::{Caveats, Unmet};
use crate::report::tally::Tally;

/// Hears of a check as it goes. An error of its own ends the work on the file at hand.
pub trait Listener: Sync {
    /// What it makes of some neighbouring objects.
    type Words: Default + Send;

    /// Adds what it makes of one object. This runs on several threads, in any order.
    fn describe(&self, examined: &Examined, words: &mut Self::Words);

    /// Takes the words, in the order of the files.
    fn deliver(&self, words: Self::Words) -> Result<(), Error>;

    /// A file has been read to its end.
    fn file_is_read(&self, file: &FileCounts) -> Result<(), Error>;

    /// Takes what Coq proved, in words.
    fn coq_has_run(&self, report: String) -> Result<(), Error>;

    /// A file could not be read to its end, or the saving or Coq failed. The check goes on.
    fn failed(&self, error: Error);
}

/// What became of the objects of one file.
pub struct FileCounts {
    pub name: String,
    /// Whether it holds just one.
    pub is_alone: bool,
    pub valid: u64,
    pub refused: u64,
    pub bad_rows: u64,
}

impl FileCounts {
    fn total(&self) -> u64 {
        self.valid + self.refused + self.bad_rows
    }
}

pub struct Session<'a, L> {
    pub listener: &'a L,
    pub monitor: &'a Monitor<'a>,
    pub effort: Effort,
    /// The name that each valid certificate gets.
    pub new_name: Option<&'a str>,
    pub pool: &'a ThreadPool,
    pub reckoning: Reckoning,
}

/// All that has been found so far.
pub struct Reckoning {
    pub status: Status,
    pub tally: Tally,
    /// How many objects have been examined.
    examined: u64,
    /// The valid certificates with their caveats, if they are needed afterwards.
    pub kept: Option<(Vec<Certified>, Vec<Vec<Caveats>>)>,
}

impl Reckoning {
    pub fn new() -> Self {
        Self { status: Status::Decided, tally: Tally::default(), examined: 0, kept: None }
    }

    fn count(&mut self, scrutiny: Scrutiny, file: &mut FileCounts) {
        self.examined += 1;
        let (error, results) = match scrutiny {
            Scrutiny::Valid(certified, caveats) => {
                file.valid += 1;
                return self.count_valid(*certified, caveats);
            }
            Scrutiny::BadRow => return file.bad_rows += 1,
            Scrutiny::Unreadable(error) => (error, 1),
            Scrutiny::Rejected { error, results } => (error, results),
        };
        file.refused += 1;
        self.tally.not_covered += results;
        self.status = self.status.max(error.status());
    }

    fn count_valid(&mut self, certified: Certified, caveats: Vec<Caveats>) {
        let is_vacuous = |claim: &&Caveats| claim.hypotheses == Some(Unmet::Impossible);
        self.tally.count(&certified);
        self.tally.vacuous += caveats.iter().filter(is_vacuous).count();
        if let Some((results, all_caveats)) = &mut self.kept {
            results.push(certified);
            all_caveats.push(caveats);
        }
    }
}

impl<L: Listener> Session<'_, L> {
    /// Notes an error that ends only a part of the check. Cancelling ends all of it.
    pub fn survive(&mut self, error: Error) -> Result<(), Error> {
        self.monitor.go_on()?;
        self.reckoning.status = self.reckoning.status.max(error.status());
        self.listener.failed(error);
        Ok(())
    }

    pub fn file(&mut self, input: &Input) -> Result<(), Error> {
        let Self { listener, monitor, effort, new_name, pool, reckoning } = self;
        let name = &input.name();
        let mut queue = DocumentQueue::open(input, name)?;
        let is_alone = queue.has_only_one();
        let examiner = Examiner { name, is_alone, effort: *effort, new_name: *new_name, pool };
        let mut file =
            FileCounts { name: name.clone(), is_alone, valid: 0, refused: 0, bad_rows: 0 };

        let read = |helping: &mut Vec<Document>, most| {
            monitor.go_on()?;
            queue.take(helping, most)
        };
        let work = |helping: &mut Vec<Document>, found: &mut (Vec<Scrutiny>, L::Words)| {
            let (scrutinies, words) = found;
            for document in helping.iter().take_while(|_| monitor.go_on().is_ok()) {
                let examined = examiner.examine(document);
                listener.describe(&examined, words);
                scrutinies.push(examined.scrutiny);
            }
        };
        let write = |(scrutinies, words): &mut (Vec<Scrutiny>, L::Words)| {
            // After cancelling, an object or a caveat may be missing.
            monitor.go_on()?;
            for scrutiny in scrutinies.drain(..) {
                reckoning.count(scrutiny, &mut file);
            }
            listener.deliver(mem::take(words))?;
            monitor.progress(Task::Checking, reckoning.examined, None);
            Ok(Flow::More)
        };
        let threads = if is_alone { 1 } else { pool.current_num_threads() };
        ordered::map(threads, read, work, write)?;

        if file.total() == 0 {
            return Err(Error::input(format!("{name}: the file is empty")));
        }
        listener.file_is_read(&file)
    }

    /// Saves the certificates, if that was asked for and all are valid.
    pub fn save(&self, targets: &Targets) -> Result<(), Error> {
        let Some((results, caveats)) = &self.reckoning.kept else { return Ok(()) };
        if targets.paths.is_empty() {
            return Ok(());
        }
        if self.reckoning.status != Status::Decided {
            self.monitor.note("Nothing was saved, since not every certificate is valid.");
            return Ok(());
        }
        let reports = results.iter().zip(caveats).map(|(result, on)| report::of(result, on));
        targets.save(results, &reports.collect::<Vec<_>>(), caveats, self.monitor)
    }

    /// Puts the certificates to Coq, if all are valid, and takes its tally.
    pub fn prove_in_coq(&mut self) -> Result<(), Error> {
        let Some((results, _)) = &self.reckoning.kept else { return Ok(()) };
        if self.reckoning.status != Status::Decided {
            self.monitor.note("Coq was not run, since not every certificate is valid.");
            return Ok(());
        }
        let (report, tally) = coq::check(results, self.monitor)?;
        self.listener.coq_has_run(report)?;
        self.reckoning.tally = tally;
        if !tally.is_settled() {
            self.reckoning.status = Status::Undecided;
        }
        Ok(())
    }
}
