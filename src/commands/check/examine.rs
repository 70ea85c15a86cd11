//! Cuts a file into its JSON objects, and has the checker judge each.
//!
//! The fast path has no part in this, so a saved file is judged by other arithmetic than made it.

use std::collections::VecDeque;
use std::io::{BufReader, Read};

use rayon::ThreadPool;

use crate::certified::Certified;
use crate::checker::format::{Document, Documents, Entry, ReadError};
use crate::checker::{self, Effort, Rejection};
use crate::commands::files::Input;
use crate::commands::one_certificate::unreadable;
use crate::commands::{Error, Status, caveats, naming};
use crate::report::claim::Caveats;
use crate::report::{names, refusal, tally};
use crate::syntax::harmless;

/// A helping ends once it has this much text.
const HELPING_BYTES: usize = 1 << 20;

/// The JSON objects of one file, of which the first two have been read ahead.
pub struct DocumentQueue<'a> {
    name: &'a str,
    documents: Documents<BufReader<Box<dyn Read + Send + 'a>>>,
    ahead: VecDeque<Document>,
    /// How the file ended, once it has.
    end: Option<Result<(), Error>>,
}

impl<'a> DocumentQueue<'a> {
    pub fn open(input: &'a Input, name: &'a str) -> Result<Self, Error> {
        let documents = Documents::new(BufReader::new(input.open()?))
            .map_err(|error| broken(name, &error.into()))?;
        let mut queue = Self { name, documents, ahead: VecDeque::new(), end: None };
        for _ in 0..2 {
            let next = queue.read_one();
            queue.ahead.extend(next);
        }
        Ok(queue)
    }

    /// Whether the file is one object and nothing else. It is asked before anything is taken.
    pub fn has_only_one(&self) -> bool {
        self.ahead.len() == 1 && self.end == Some(Ok(()))
    }

    /// Fills `helping` with at most so many objects. An error comes after all that precedes it.
    pub fn take(&mut self, helping: &mut Vec<Document>, most: usize) -> Result<usize, Error> {
        helping.clear();
        let mut bytes = 0;
        while helping.len() < most && bytes < HELPING_BYTES {
            let Some(document) = self.ahead.pop_front().or_else(|| self.read_one()) else { break };
            bytes += document.text().len();
            helping.push(document);
        }
        match &self.end {
            Some(Err(error)) if helping.is_empty() => Err(error.clone()),
            _ => Ok(helping.len()),
        }
    }

    fn read_one(&mut self) -> Option<Document> {
        if self.end.is_some() {
            return None;
        }
        match self.documents.next_document() {
            Ok(Some(document)) => return Some(document),
            Ok(None) => self.end = Some(Ok(())),
            Err(error) => self.end = Some(Err(broken(self.name, &error))),
        }
        None
    }
}

fn broken(name: &str, error: &ReadError) -> Error {
    Error::input(format!("{name}: {}", unreadable(error)))
}

/// One JSON object of a file, and what became of it.
pub struct Examined {
    /// The file, with the line unless the object is alone in it.
    pub place: String,
    /// Whether the file holds nothing else.
    pub is_alone: bool,
    pub scrutiny: Scrutiny,
}

/// What became of one JSON object. Each error names its place.
pub enum Scrutiny {
    /// The checker has proved it. The caveats are those on each of its claims.
    Valid(Box<Certified>, Vec<Caveats>),
    /// What `batch` writes for a row that it could not read.
    BadRow,
    Unreadable(Error),
    /// The checker has refused it, and with it so many results.
    Rejected {
        error: Error,
        results: usize,
    },
}

impl Examined {
    /// The caveats as lines, for someone who sees no report.
    pub fn asides(&self) -> Vec<String> {
        let Scrutiny::Valid(certified, caveats) = &self.scrutiny else { return Vec::new() };
        let mut asides = Vec::new();
        for (name, claim) in names::results(certified.certificate()).iter().zip(caveats) {
            for (label, notice) in claim.notices() {
                let label = label.to_lowercase();
                asides.push(format!("{label}: {}: {}: {notice}", self.place, harmless(name)));
            }
        }
        asides
    }
}

/// Judges the objects of one file.
pub struct Examiner<'a> {
    pub name: &'a str,
    /// Whether the file holds just one.
    pub is_alone: bool,
    pub effort: Effort,
    /// The name that each valid one gets.
    pub new_name: Option<&'a str>,
    /// For the caveats, whose search is itself parallel.
    pub pool: &'a ThreadPool,
}

impl Examiner<'_> {
    pub fn examine(&self, document: &Document) -> Examined {
        let name = self.name;
        let place = if self.is_alone { name.into() } else { format!("{name}:{}", document.line()) };
        Examined { scrutiny: self.scrutinise(document, &place), place, is_alone: self.is_alone }
    }

    fn scrutinise(&self, document: &Document, place: &str) -> Scrutiny {
        let certificate = match document.read() {
            Ok(Entry::Certificate(certificate)) => certificate,
            Ok(Entry::BadRow) => return Scrutiny::BadRow,
            Err(error) => return Scrutiny::Unreadable(broken(place, &error)),
        };
        let results = tally::results(&certificate);
        let mut certified = match checker::check(certificate, self.effort) {
            Ok(verified) => Certified::from(verified),
            Err(rejection) => {
                return Scrutiny::Rejected { error: self.rejected(&rejection, place), results };
            }
        };
        naming::name(&mut certified, self.new_name);
        let mut caveats = Vec::new();
        if caveats::has_claims(&certified) {
            caveats = self.pool.install(|| caveats::of(&certified));
        }
        Scrutiny::Valid(Box::new(certified), caveats)
    }

    fn rejected(&self, rejection: &Rejection, place: &str) -> Error {
        let verdict = match Status::of(&rejection.failure) {
            Status::Refuted => "INVALID",
            Status::Undecided => "undecided",
            _ => "cannot be checked",
        };
        let mut message = format!("{place}: {verdict}.");
        for reason in refusal::rejection(rejection, self.effort) {
            message += &format!("\n  {:.2000}", reason.to_string());
        }
        Error::of(&rejection.failure, message)
    }
}
