//! A result as an author would state it: whole in itself, with its hypotheses, and apart from the
//! rules of the game.

use super::{Step, Text};

/// The proof of what has no shorter reason.
const COMPUTED: &str = "This is computed in exact and interval arithmetic.";

/// A statement for a paper, with its proof.
#[derive(Clone, Debug)]
pub struct Enunciation {
    pub(super) footing: Footing,
    /// The author's name for it, if it is one of several in a report.
    pub(super) name: Option<AuthorsName>,
    pub(super) passages: Vec<Passage>,
    /// What its letters stand for. Statements that stand together say it once.
    pub(super) notation: Text,
    /// What the proof says before its steps.
    pub(super) preface: Text,
    pub(super) steps: Vec<Step>,
    /// Whether the proof of another cites it.
    pub(super) is_cited: bool,
}

/// What a statement reports. Each gets an environment of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Established,
    /// That a claim is false.
    Disproved,
    /// That nothing was decided.
    Open,
}

/// A name as it was typed, and as it is shown.
#[derive(Clone, Debug)]
pub struct AuthorsName {
    pub typed: String,
    pub shown: Text,
    /// The second of its [two parts](Self::head_and_title), as it is shown.
    pub title: Text,
}

impl AuthorsName {
    /// "Lemma 2" and "Main bound", of "Lemma 2 (Main bound)" or "Lemma 2: Main bound". The second
    /// may be empty.
    pub fn head_and_title(typed: &str) -> (&str, &str) {
        let typed = typed.trim();
        let (head, rest) = typed.split_at(typed.find(['(', ':']).unwrap_or(typed.len()));
        let bracketed = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        // In "Lemma 2 (a) and (b)" the outer brackets are no pair.
        let is_whole = |title: &&str| {
            let mut closings = title.match_indices(')').zip(1..);
            closings.all(|((at, _), count)| title[..at].matches('(').count() >= count)
        };
        match bracketed.filter(is_whole).or(rest.strip_prefix(':')) {
            Some(title) => (head.trim(), title.trim()),
            None => (typed, ""),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Passage {
    Prose(Text),
    /// Set off, so that it is not taken for something that is asserted.
    Quotation(Text),
    Items(Vec<Text>),
}

impl Enunciation {
    pub fn new(footing: Footing, opening: impl Into<Text>) -> Self {
        Self {
            footing,
            name: None,
            passages: vec![Passage::Prose(opening.into())],
            notation: Text::default(),
            preface: Text::default(),
            steps: Vec::new(),
            is_cited: false,
        }
    }

    /// A setting, and what holds in it: each finding with its reasons. One that is undecided is
    /// `None`, and is left out.
    pub fn of_findings(
        setting: Text,
        findings: impl IntoIterator<Item = (Option<Text>, Vec<Text>)>,
    ) -> Self {
        let (mut items, reasons): (Vec<_>, Vec<_>) = findings
            .into_iter()
            .filter_map(|(item, reasons)| Some((item?, Text::sentences(reasons))))
            .unzip();
        let computed = || Text::from(COMPUTED);
        let mut steps: Vec<Step> = (reasons.iter())
            .map(|reason| if reason.is_empty() { computed() } else { reason.clone() }.into())
            .collect();
        if reasons.iter().all(Text::is_empty) {
            steps.truncate(1);
        }
        let whole = match items.len() {
            0 => Self::new(Footing::Open, setting + " Nothing is decided about this case."),
            1 => Self::new(Footing::Established, setting + " " + items.remove(0)),
            _ => Self::new(Footing::Established, setting).listing(items),
        };
        whole.proof(steps)
    }

    fn with(mut self, passage: Passage) -> Self {
        self.passages.push(passage);
        self
    }

    pub fn then(self, prose: impl Into<Text>) -> Self {
        self.with(Passage::Prose(prose.into()))
    }

    pub fn quoting(self, words: Text) -> Self {
        self.with(Passage::Quotation(words))
    }

    pub fn listing(self, items: Vec<Text>) -> Self {
        self.with(Passage::Items(items))
    }

    pub fn computed(self) -> Self {
        self.proof(vec![Text::from(COMPUTED).into()])
    }

    pub fn notation(self, notation: Text) -> Self {
        Self { notation, ..self }
    }

    pub fn preface(self, preface: Text) -> Self {
        Self { preface, ..self }
    }

    pub fn proof(self, steps: Vec<Step>) -> Self {
        Self { steps, ..self }
    }

    pub fn named(self, name: AuthorsName) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn cited(self) -> Self {
        Self { is_cited: true, ..self }
    }

    pub(super) fn change_texts(&mut self, change: &impl Fn(&mut Text)) {
        for passage in &mut self.passages {
            match passage {
                Passage::Prose(words) | Passage::Quotation(words) => change(words),
                Passage::Items(items) => items.iter_mut().for_each(change),
            }
        }
        change(&mut self.notation);
        change(&mut self.preface);
        Step::change_texts(&mut self.steps, change);
    }
}
