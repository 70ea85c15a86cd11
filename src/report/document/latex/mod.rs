//! Prints reports for pdfLaTeX: here as a whole document, and in `fragment` as parts of a paper.

mod fragment;
mod labels;
mod statement;
mod table;

pub use self::fragment::{FragmentShape, FragmentStyle, fragment};
use self::statement::{default_environment, new_theorem, proof, statement};
use self::table::{Tabular, in_one_column};
use super::tex::text;
use super::{Audience, Block, Certainty, Enunciation, Footing, Report, Step, Table, Text};

/// The width of a line, in tenths of an em of a table's letters.
const LINE: usize = 500;
const MARK: &str = "{\\normalfont\\small\\scshape [certified]}";

/// One document with all the reports.
pub fn latex<'a>(reports: impl IntoIterator<Item = &'a Report>) -> String {
    let footings = [Footing::Established, Footing::Disproved, Footing::Open];
    let environments = footings.map(|footing| new_theorem(default_environment(footing)));
    let mut parts = vec![format!(
        "\\documentclass[a4paper]{{article}}\n\
         \\usepackage[margin=25mm]{{geometry}}\n\
         \\usepackage{{amsmath, amsthm, array, booktabs, longtable, tikz}}\n\
         {}\n\
         \\setlength{{\\parindent}}{{0pt}}\n\
         \\setlength{{\\parskip}}{{\\medskipamount}}\n\
         \\sloppy\n\
         \\begin{{document}}\n\
         {{\\small {MARK} {}}}\n",
        environments.join("\n"),
        text(&super::legend()),
    )];
    for report in reports {
        parts.push(format!("\\section*{{\\boldmath {}}}\n", text(&report.named_title())));
        parts.push(paragraph(&Text::default(), &report.input));
        let entries = report.entries_for(Audience::Pages);
        parts.extend(entries.map(|(shown, certainty)| block(shown, certainty, report)));
    }
    parts.retain(|part| !part.trim().is_empty());
    parts.join("\n") + "\n\\end{document}\n"
}

/// Puts the mark at the end of an environment's last line.
fn marked(mut source: String, certainty: Certainty) -> String {
    if certainty != Certainty::None {
        let end = source.trim_end().rfind('\n').map_or(0, |at| at + 1);
        source.insert_str(end, &format!("{MARK}\n"));
    }
    source
}

fn block(block: &Block, certainty: Certainty, report: &Report) -> String {
    let mark = if certainty == Certainty::None { String::new() } else { format!("{MARK}\n") };
    match block {
        Block::Heading(heading) => format!("\\subsection*{{\\boldmath {}}}\n", text(heading)),
        Block::Proposition { stated: Some(index), .. } => {
            // The definitions stand above it.
            let enunciation = report.enunciations[*index].clone().notation(Text::default());
            let environment = default_environment(enunciation.footing);
            marked(statement(&enunciation, environment, &Text::default(), ""), certainty)
                + &proof(&enunciation.preface, &enunciation.steps)
        }
        Block::Proposition { label, verdict, reasons, .. } => {
            let whole = Text::join([verdict].into_iter().chain(reasons), " ");
            let (said, reasons) = match certainty {
                Certainty::None => return paragraph(label, &whole),
                Certainty::Verdict => (verdict.clone(), Text::join(reasons, " ")),
                Certainty::Whole => (whole, Text::default()),
            };
            let enunciation = Enunciation::new(Footing::Established, said);
            let steps = Vec::from_iter((!reasons.is_empty()).then(|| Step::from(reasons)));
            marked(statement(&enunciation, "proposition", label, ""), certainty)
                + &proof(&Text::default(), &steps)
        }
        Block::Paragraph { label, body } => paragraph(label, body) + &mark,
        Block::Notice { label, body } => {
            format!("\\begin{{quote}}\n{}\\end{{quote}}\n", paragraph(label, body))
        }
        Block::Remark(body) => format!(
            "\\begin{{quote}}\\small\n{}\\end{{quote}}\n",
            paragraph(&super::REMARK.into(), body)
        ),
        Block::Table(rows) => paragraph(&Text::default(), &rows.caption) + &mark + &table(rows),
        Block::Figure(figure) => {
            let (picture, caption) = (figure.tikz(), text(&figure.caption));
            format!(
                "\\begin{{center}}\n\
                 {picture}\\par\\nopagebreak\n\
                 {{\\small {caption}\\par}}\n\
                 \\end{{center}}\n"
            )
        }
    }
}

fn paragraph(label: &Text, body: &Text) -> String {
    let label = if label.is_empty() {
        String::new()
    } else {
        format!("{{\\bfseries\\boldmath {}.}}\n", text(label))
    };
    format!("{label}{}\n", text(body))
}

fn table(table: &Table) -> String {
    let header = table.header.iter().map(|cell| cell.clone().strong()).collect();
    let table = Table { header, ..table.clone() };
    match Tabular::new(&table, LINE) {
        Some(tabular) => format!("\\nopagebreak\n{}", tabular.long("")),
        None => in_one_column(&table).iter().map(|row| format!("\n{}\n", text(row))).collect(),
    }
}
