//! Prints reports as a document for pdfLaTeX. Its body defines no macro, so that it can be pasted
//! into a paper.

use super::tex::text;
use super::{Audience, Block, Report, Step, Table, Text, lettering, share};

const OPENING: &str = r"\documentclass[a4paper]{article}
\usepackage[margin=25mm]{geometry}
% To paste the body into a paper, give the paper the next two lines.
\usepackage{amsmath, amsthm, array, booktabs, longtable, tikz}
\newtheorem{proposition}{Proposition}
\setlength{\parindent}{0pt}
\setlength{\parskip}{\medskipamount}
\sloppy
\begin{document}
";

/// The width of a line and of the space between columns, in tenths of an em of a table's letters.
const LINE: usize = 520;
const GUTTER: usize = 14;
/// A table's row cannot break across pages, so one with more lines than this is printed as a
/// paragraph.
const TALLEST_ROW: usize = 36;

/// One document with all the reports.
pub fn latex<'a>(reports: impl IntoIterator<Item = &'a Report>) -> String {
    let mut parts = vec![OPENING.to_owned()];
    for report in reports {
        parts.push(format!("\\section*{{\\boldmath {}}}\n", text(&report.title)));
        parts.push(paragraph(&Text::default(), &report.input));
        parts.extend(report.blocks_for(Audience::Pages).map(block));
    }
    parts.retain(|part| !part.trim().is_empty());
    parts.join("\n") + "\n\\end{document}\n"
}

/// Numbered steps. They are indented by hand, since LaTeX's lists nest only a few levels deep.
fn list(steps: &[Step]) -> String {
    let item = |(depth, label, words): (usize, String, &Text)| {
        let indent = 2 * (depth + 1);
        format!(
            "\\par\\leftskip={indent}em\\noindent\\llap{{{label}\\enspace}}%\n{}\n",
            text(words)
        )
    };
    Step::listed(steps).into_iter().map(item).collect::<String>() + "\\qedhere\\par\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("\\subsection*{{\\boldmath {}}}\n", text(heading)),
        Block::Proposition { label, verdict, reasons, steps } => {
            // A proposition's own note cannot break across lines, and a user's label may be long.
            let note = if label.is_empty() {
                String::new()
            } else {
                format!("{{\\upshape({})}}\n", text(label))
            };
            let mut out = format!(
                "\\begin{{proposition}}\\leavevmode\n{note}{}%\n\\end{{proposition}}\n",
                text(verdict)
            );
            if !reasons.is_empty() {
                out += &format!(
                    "\\begin{{proof}}\n{}\n\\end{{proof}}\n",
                    text(&Text::join(reasons, " "))
                );
            }
            if !steps.is_empty() {
                out += &format!("\\begin{{proof}}\\leavevmode\n{}\\end{{proof}}\n", list(steps));
            }
            out
        }
        Block::Paragraph { label, body } => paragraph(label, body),
        Block::Notice { label, body } => {
            format!("\\begin{{quote}}\n{}\\end{{quote}}\n", paragraph(label, body))
        }
        Block::Remark(body) => paragraph(&"Remark".into(), body),
        Block::Table(rows) => table(rows),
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
    let header: Vec<_> = table.header.iter().map(|cell| cell.clone().strong()).collect();
    let need = |at: usize| {
        let cells = [&header].into_iter().chain(&table.rows).map(|row| lettering::width(&row[at]));
        (10.0 * cells.fold(1.0, f64::max)).ceil() as usize
    };
    let wanted: Vec<_> = (0..header.len()).map(need).collect();
    let widths = share(&wanted, LINE.saturating_sub(GUTTER * header.len().saturating_sub(1)));
    let caption = paragraph(&Text::default(), &table.caption);
    let cramped = |(&wanted, &width): (&usize, &usize)| {
        wanted > TALLEST_ROW * width || width < wanted.min(40)
    };
    if header.is_empty() || wanted.iter().zip(&widths).any(cramped) {
        let entry = |row: &Vec<Text>| {
            let cells = header.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
            format!(
                "\n{}\n",
                text(&Text::join(cells.map(|(name, cell)| name.clone() + ": " + cell), "; "))
            )
        };
        return caption + &table.rows.iter().map(entry).collect::<String>();
    }
    let column = |(at, &width): (usize, &usize)| {
        let ragged = if table.is_counts(at) { "left" } else { "right" };
        format!(
            "\n  >{{\\ragged{ragged}\\arraybackslash}}p{{{:.3}\\linewidth}}",
            width as f64 / (LINE + 2) as f64
        )
    };
    let columns: String = widths.iter().enumerate().map(column).collect();
    let row =
        |cells: &Vec<Text>| cells.iter().map(text).collect::<Vec<_>>().join(" & ") + " \\\\\n";
    format!(
        "{caption}\\nopagebreak\n{{\\small\\setlength{{\\tabcolsep}}{{{:.4}\\linewidth}}\n\
         \\begin{{longtable}}{{@{{}}{columns}@{{}}}}\n\
         \\toprule\n{}\\midrule\n\\endhead\n\\bottomrule\n\\endfoot\n{}\\end{{longtable}}}}\n",
        GUTTER as f64 / (2 * LINE) as f64,
        row(&header),
        table.rows.iter().map(row).collect::<String>(),
    )
}
