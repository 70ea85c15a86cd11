//! Prints statements, tables or figures with no preamble, for a paper to read by `\input`.
//!
//! A fragment changes no setting of the paper, and defines only the environments that it lacks.

use std::collections::BTreeSet;

use super::super::tex::text;
use super::super::{
    Audience, AuthorsName, Block, Enunciation, Figure, Footing, Report, Step, Table, Text,
};
use super::labels::{authors_keys, own_key};
use super::statement::{default_environment, kind_in, new_theorem, proof, statement};
use super::table::{Tabular, in_one_column};

/// The line of `amsart`, in tenths of an em of `\small` at 12 points, where it holds the fewest.
const LINE: usize = 328;

/// What an author has chosen. The environment and the label must be harmless to TeX.
#[derive(Default)]
pub struct FragmentStyle<'a> {
    pub environment: Option<&'a str>,
    pub caption: Option<Text>,
    pub label: Option<&'a str>,
    /// The name of the one statement to keep.
    pub only: Option<&'a str>,
    pub leaves_out_proofs: bool,
}

/// What a fragment can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FragmentShape {
    Statement,
    Table,
    Figure,
}

impl FragmentShape {
    const ALL: [Self; 3] = [Self::Statement, Self::Table, Self::Figure];

    pub fn of_environment(environment: &str) -> Self {
        match environment.trim_end_matches('*') {
            "table" => Self::Table,
            "figure" => Self::Figure,
            _ => Self::Statement,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Statement => "statement",
            Self::Table => "table",
            Self::Figure => "figure",
        }
    }
}

/// One environment of a fragment.
struct Excerpt<'a> {
    report: &'a Report,
    matter: Matter<'a>,
}

enum Matter<'a> {
    Statement(&'a Enunciation),
    Table(&'a Table),
    Figure(&'a Figure),
}

impl<'a> Excerpt<'a> {
    fn all(report: &'a Report, shape: FragmentShape) -> Vec<Self> {
        let of_block = |block: &'a Block| match (block, shape) {
            (Block::Table(table), FragmentShape::Table) => Some(Matter::Table(table)),
            (Block::Figure(figure), FragmentShape::Figure) => Some(Matter::Figure(figure)),
            _ => None,
        };
        let matters: Vec<_> = match shape {
            FragmentShape::Statement => report.enunciations.iter().map(Matter::Statement).collect(),
            _ => report.blocks_for(Audience::Pages).filter_map(of_block).collect(),
        };
        matters.into_iter().map(|matter| Self { report, matter }).collect()
    }

    /// Those of the shape that is asked for, or else of the report's own.
    fn of(report: &'a Report, asked: Option<FragmentShape>) -> Result<Vec<Self>, String> {
        let has = |shape: &FragmentShape| !Self::all(report, *shape).is_empty();
        let offered: Vec<_> = FragmentShape::ALL.into_iter().filter(has).collect();
        match asked.or(report.leading.filter(has)).or(offered.first().copied()) {
            Some(shape) if offered.contains(&shape) => Ok(Self::all(report, shape)),
            Some(shape) => {
                let offered: Vec<_> = offered.iter().map(|shape| shape.word()).collect();
                Err(format!(
                    "this result gives no {}, only a {}. Change or drop --environment",
                    shape.word(),
                    offered.join(" or a ")
                ))
            }
            None => Err("this result has nothing for a fragment".into()),
        }
    }

    fn name(&self) -> Option<&'a AuthorsName> {
        match self.matter {
            Matter::Statement(Enunciation { name: Some(name), .. }) => Some(name),
            _ => self.report.name.as_ref(),
        }
    }

    fn typed_name(&self) -> &'a str {
        self.name().map_or("", |name| &name.typed)
    }
}

/// The fragment for these reports, or why there is none.
pub fn fragment(reports: &[Report], style: &FragmentStyle) -> Result<String, String> {
    let asked = style.environment.map(FragmentShape::of_environment);
    let mut excerpts = Vec::new();
    for report in reports {
        excerpts.extend(Excerpt::of(report, asked)?);
    }
    if let Some(only) = style.only {
        let names: Vec<_> = excerpts.iter().map(Excerpt::typed_name).collect();
        excerpts.retain(|excerpt| excerpt.typed_name() == only);
        if excerpts.is_empty() {
            return Err(no_such_name(only, &names));
        }
    }
    if style.caption.is_some() && excerpts.len() > 1 {
        let advice = match excerpts.iter().any(|one| one.typed_name() != excerpts[0].typed_name()) {
            true => "Choose one with --only NAME",
            false => "Drop it, or ask for one result at a time",
        };
        return Err(format!("one --caption cannot serve {} results. {advice}", excerpts.len()));
    }
    let names: Vec<_> = excerpts.iter().map(Excerpt::typed_name).collect();
    let keys = style.label.map(|key| authors_keys(key, &names)).unwrap_or_default();

    let mut writer = FragmentWriter::new(style, excerpts.len());
    let parts = excerpts.iter().enumerate().map(|(at, part)| writer.excerpt(part, keys.get(at)));
    let body = parts.collect::<Vec<_>>().join("\n");
    if writer.environments.is_empty() {
        return Ok(writer.opening() + &body);
    }
    // A paragraph with long formulas may be loose, where it would otherwise run into the margin.
    let loose = "\\begingroup\\setlength{\\emergencystretch}{.5\\linewidth}";
    Ok(format!("{}{loose}\n{body}\\endgroup\n", writer.opening()))
}

fn no_such_name(only: &str, names: &[&str]) -> String {
    const SHOWN: usize = 8;
    let quoted = |name: &&str| format!("'{:.60}'", Text::from(*name).to_string());
    let names: Vec<_> = names.iter().filter(|name| !name.is_empty()).map(quoted).collect();
    let known = match names.len() {
        0 => "None has a name".into(),
        1..=SHOWN => format!("There are {}", names.join(", ")),
        all => format!("There are {} and {} more", names[..SHOWN].join(", "), all - SHOWN),
    };
    format!("--only: no statement is called {}. {known}", quoted(&only))
}

/// Writes excerpts, and keeps what the top of the file must say about them.
struct FragmentWriter<'a> {
    style: &'a FragmentStyle<'a>,
    is_alone: bool,
    packages: BTreeSet<&'static str>,
    environments: BTreeSet<&'a str>,
    labels: BTreeSet<String>,
    /// The keys that its proofs refer to, each with the name of that statement.
    references: BTreeSet<(String, &'a str)>,
    /// The last that a statement gave. An earlier one may define the same letters otherwise.
    notation: Text,
}

impl<'a> FragmentWriter<'a> {
    fn new(style: &'a FragmentStyle, count: usize) -> Self {
        let (environments, labels, references, notation) = Default::default();
        let packages = BTreeSet::from(["amsmath"]);
        Self { style, is_alone: count == 1, packages, environments, labels, references, notation }
    }

    fn opening(&self) -> String {
        let packages = Vec::from_iter(self.packages.iter().copied()).join(", ");
        let mut out = format!("% Made by ineko. It needs \\usepackage{{{packages}}}.\n");
        for (key, name) in self.references.iter().filter(|(key, _)| !self.labels.contains(key)) {
            out += &format!("% It refers to the fragment of {name}, by \\ref{{{key}}}.\n");
        }
        for name in &self.environments {
            out += &format!("\\ifcsname {name}\\endcsname\\else{}\\fi\n", new_theorem(name));
        }
        out
    }

    /// The `\label` for each key that this fragment does not have yet.
    fn labels(&mut self, keys: impl IntoIterator<Item = String>) -> String {
        let new = keys.into_iter().filter(|key| self.labels.insert(key.clone()));
        new.map(|key| format!("\\label{{{key}}}")).collect()
    }

    fn excerpt(&mut self, excerpt: &Excerpt<'a>, key: Option<&String>) -> String {
        match excerpt.matter {
            Matter::Statement(enunciation) => self.statement(excerpt, enunciation, key),
            Matter::Table(table) => self.table(excerpt, table, key),
            Matter::Figure(figure) => {
                self.packages.insert("tikz");
                let picture = figure.tikz();
                let caption = self.caption(excerpt, &figure.caption, key, &picture);
                let note = self.note(figure.caveats());
                self.float("figure", &format!("{picture}\n{caption}\n{note}"))
            }
        }
    }

    fn float(&self, kind: &str, body: &str) -> String {
        let environment = self.style.environment.unwrap_or(kind);
        format!("\\begin{{{environment}}}[htbp]\n\\centering\n{body}\\end{{{environment}}}\n")
    }

    /// `\caption` and `\label`, for a table or a figure whose source is `body`.
    fn caption(&mut self, of: &Excerpt, own: &Text, key: Option<&String>, body: &str) -> String {
        let caption = text(&self.style.caption.as_ref().unwrap_or(own).clone().plain());
        let key =
            key.cloned().unwrap_or_else(|| own_key(of.typed_name(), &(caption.clone() + body)));
        format!("\\caption{{{caption}}}{}", self.labels([key]))
    }

    /// The paragraph that keeps the caveats of a caption which the author has replaced.
    fn note(&self, caveats: Text) -> String {
        if self.style.caption.is_none() || caveats.is_empty() {
            return String::new();
        }
        format!("\\par\\medskip{{\\footnotesize {}\\par}}\n", text(&caveats.plain()))
    }

    fn table(&mut self, excerpt: &Excerpt, table: &Table, key: Option<&String>) -> String {
        self.packages.extend(["array", "booktabs"]);
        let mut table = table.clone();
        table.rows.iter_mut().flatten().for_each(|cell| *cell = cell.clone().plain());
        let own = match table.caption.is_empty() {
            true => excerpt.report.title.clone() + ".",
            false => excerpt.report.title.clone() + ". " + &table.caption,
        };
        let entries = in_one_column(&table);
        let content = Text::join(&entries, " ").to_string();
        let caption = self.caption(excerpt, &own, key, &content);
        let note = self.note(table.caveat.clone());
        match Tabular::new(&table, LINE) {
            Some(tabular) if tabular.fits_on_a_page() => {
                self.float("table", &format!("{caption}\n{}{note}", tabular.whole()))
            }
            // On a page with a float, a longtable can run off the bottom.
            Some(tabular) => {
                self.packages.insert("longtable");
                format!("\\clearpage\n{}{note}", tabular.long(&caption))
            }
            // Only paragraphs can hold it, and they follow a caption that does not float.
            None => {
                let rows: String = entries.iter().map(|row| text(row) + "\\par\n").collect();
                format!(
                    "\\par\\medskip\\noindent\\begin{{minipage}}{{\\linewidth}}\n\
                     \\expandafter\\newcommand\\csname @captype\\endcsname{{table}}\n\
                     {caption}\n\\end{{minipage}}\\par\\nopagebreak\n\
                     {{\\small\\raggedright\n{rows}}}\n{note}\\medskip\n"
                )
            }
        }
    }

    fn statement(
        &mut self,
        of: &Excerpt<'a>,
        original: &Enunciation,
        key: Option<&String>,
    ) -> String {
        self.packages.insert("amsthm");
        let is_true = original.footing == Footing::Established;
        let kind = kind_in(of.typed_name(), original.footing);
        // What the author chooses for a list of lemmas is not meant for the false ones among them.
        let environment = (self.style.environment.filter(|_| is_true || self.is_alone))
            .or(kind.map(|(kind, _)| kind))
            .unwrap_or(default_environment(original.footing));
        self.environments.insert(environment);
        let is_numbered = kind.is_some_and(|(_, is_numbered)| is_numbered);
        let name =
            of.name().map(|name| if is_numbered { &name.title } else { &name.shown }.clone());
        let title = self.style.caption.clone().or(name).unwrap_or_default();

        let mut enunciation = original.clone();
        if self.notation == original.notation {
            enunciation.notation = Text::default();
        } else if !original.notation.is_empty() {
            self.notation = original.notation.clone();
        }
        if self.style.leaves_out_proofs {
            enunciation.steps.clear();
        }
        self.link(&mut enunciation.steps, of.report);
        enunciation.change_texts(&|words| *words = words.clone().plain());
        let proof = proof(&enunciation.preface, &enunciation.steps);

        let own = match anchor(original) {
            Some(anchor) => Some(anchor),
            None if key.is_some() => None,
            None => {
                let source = statement(&enunciation, environment, &title, "") + &proof;
                Some(own_key(of.typed_name(), &source))
            }
        };
        let labels = self.labels(key.cloned().into_iter().chain(own));
        statement(&enunciation, environment, &title, &labels) + &proof
    }

    /// Has the steps cite "Lemma 2" by the number that the paper gives it.
    fn link(&mut self, steps: &mut [Step], report: &'a Report) {
        for cited in report.enunciations.iter().filter(|enunciation| enunciation.is_cited) {
            let (Some(name), Some(key)) = (&cited.name, anchor(cited)) else { continue };
            let Some((kind, _)) = kind_in(&name.typed, cited.footing) else { continue };
            let reference = Text::from(kind).capitalized() + "\u{a0}" + Text::reference(&key);
            let is_linked = std::cell::Cell::new(false);
            Step::change_texts(steps, &|words| {
                is_linked.set(words.replace_citation(&name.typed, &reference) || is_linked.get());
            });
            if is_linked.get() {
                self.references.insert((key, &name.typed));
            }
        }
    }
}

/// The key by which proofs cite a statement whose name has a kind and a number, whatever label the
/// author gives it. Any other name stands in the statement's head, and is cited as it is.
fn anchor(enunciation: &Enunciation) -> Option<String> {
    let name = &enunciation.name.as_ref()?.typed;
    let is_numbered =
        kind_in(name, enunciation.footing).is_some_and(|(_, is_numbered)| is_numbered);
    if !(enunciation.is_cited && is_numbered && enunciation.footing == Footing::Established) {
        return None;
    }
    Some(own_key(name, &statement(enunciation, "", &Text::default(), "")))
}
