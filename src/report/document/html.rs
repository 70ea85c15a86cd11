//! Prints reports as one HTML page that needs no script and no other file. Mathematics is MathML.

use super::formula::{self, Mark, Medium};
use super::text::{Face, Snippet};
use super::{Audience, Block, Certainty, Report, Step, Table, Text, escape_markup};

/// Browsers do not break MathML, so a formula of more characters than this is cut into several.
const WHOLE: usize = 32;

const MARK: &str = "<small style=\"color: #1a7f37; white-space: nowrap\">✓ certified</small>";

/// One page with all the reports.
pub fn html<'a>(reports: impl IntoIterator<Item = &'a Report>) -> String {
    let reports: Vec<_> = reports.into_iter().collect();
    let mut title = reports
        .first()
        .map_or("No reports".into(), |report| escape_markup(&report.named_title().to_string()));
    if reports.len() > 1 {
        title += &format!(", and {} more", reports.len() - 1);
    }
    format!(
        "<!DOCTYPE html>\n\
         <html lang=\"en\">\n\
         <head>\n\
         <meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src \
         'unsafe-inline'; img-src data:\">\n\
         <link rel=\"icon\" href=\"data:,\">\n\
         <title>{title}</title>\n\
         <style>\n\
         {}</style>\n\
         </head>\n\
         <body>\n\
         <main>\n\
         {}</main>\n\
         </body>\n\
         </html>\n",
        include_str!("page.css"),
        reports.into_iter().map(article).collect::<String>(),
    )
}

/// A report as one element, for a notebook's page. Its style applies inside it alone.
#[cfg(feature = "python")]
pub fn html_element(report: &Report) -> String {
    let style = include_str!("page.css").replace(":root {", "& {").replace("body {", "& {");
    // A notebook would typeset what users' text has between dollar signs, but for these classes.
    format!(
        "<div class=\"ineko tex2jax_ignore mathjax_ignore\">\n\
         <style>\n\
         .ineko {{\n\
         {style}\
         max-width: 52rem; padding: 1rem 1.5rem; font-size: 1rem;\n\
         }}\n\
         </style>\n\
         {}</div>\n",
        article(report)
    )
}

fn article(report: &Report) -> String {
    let entries = report.entries_for(Audience::Pages);
    let blocks: String = entries.map(|(shown, certainty)| block(shown, certainty)).collect();
    let (title, input) = (element("h1", &report.named_title()), element("p", &report.input));
    let legend = format!("<p><small>{MARK} {}</small></p>\n", text(&super::legend()));
    format!("<article>\n<header>\n{title}{input}{legend}</header>\n{blocks}</article>\n")
}

/// A paragraph, with the mark if it is certified.
fn sentences(content: &Text, is_certified: bool) -> String {
    match is_certified && !content.is_empty() {
        true => format!("<p>{} {MARK}</p>\n", text(content)),
        false => element("p", content),
    }
}

/// An element around text, or nothing around no text.
fn element(tag: &str, content: &Text) -> String {
    if content.is_empty() { String::new() } else { format!("<{tag}>{}</{tag}>\n", text(content)) }
}

fn block(block: &Block, certainty: Certainty) -> String {
    let is_whole = certainty == Certainty::Whole;
    let section = |class: &str, label: &Text, body: String| {
        format!(
            "<section class=\"{class}\">\n{}<div>\n{body}</div>\n</section>\n",
            element("h3", label)
        )
    };
    match block {
        Block::Heading(heading) => element("h2", heading),
        Block::Proposition { label, verdict, reasons, steps, .. } => section(
            "proposition",
            label,
            sentences(verdict, certainty != Certainty::None)
                + &sentences(&Text::join(reasons, " "), is_whole)
                + &list(steps, 0),
        ),
        Block::Paragraph { label, body } if label.is_empty() => sentences(body, is_whole),
        Block::Paragraph { label, body } => section("paragraph", label, sentences(body, is_whole)),
        Block::Notice { label, body } => section("notice", label, element("p", body)),
        Block::Remark(body) => section("notice", &super::REMARK.into(), element("p", body)),
        Block::Table(rows) => table(rows, is_whole),
        Block::Figure(figure) => {
            format!(
                "<figure>\n{}{}</figure>\n",
                figure.svg_element(),
                element("figcaption", &figure.caption)
            )
        }
    }
}

/// Steps that stand at this `depth`, from 0.
fn list(steps: &[Step], depth: usize) -> String {
    if steps.is_empty() {
        return String::new();
    }
    let item =
        |step: &Step| format!("<li>{}{}</li>\n", text(&step.text), list(&step.steps, depth + 1));
    let items: String = steps.iter().map(item).collect();
    format!("<ol type=\"{}\">\n{items}</ol>\n", if depth % 2 == 1 { 'a' } else { '1' })
}

fn table(table: &Table, is_certified: bool) -> String {
    let class = |at| if table.is_counts(at) { " class=\"count\"" } else { "" };
    let classes: Vec<_> = (0..table.header.len()).map(class).collect();
    let row = |tag: &str, cells: &[Text]| {
        let cells = cells
            .iter()
            .zip(&classes)
            .map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", text(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    format!(
        "<div class=\"table\">\n\
         {}<table>\n\
         <thead>{}</thead>\n\
         <tbody>\n\
         {}</tbody>\n\
         </table>\n\
         </div>\n",
        element("p", &table.caption)
            + &if is_certified { format!("<p>{MARK}</p>\n") } else { String::new() },
        row("th", &table.header),
        table.rows.iter().map(|cells| row("td", cells)).collect::<String>(),
    )
}

fn text(text: &Text) -> String {
    let (mut out, mut used) = (String::new(), 0);
    for (index, snippet) in text.0.iter().enumerate() {
        out += &match snippet {
            Snippet::Words(Face::Plain, plain) => words(&plain[std::mem::take(&mut used)..]),
            Snippet::Words(Face::Strong | Face::Cited | Face::Reference, strong) => {
                format!("<strong>{}</strong>", words(strong))
            }
            Snippet::Words(Face::Code | Face::Quoted, code) => {
                format!("<code>{}</code>", words(code))
            }
            Snippet::Words(Face::Verdict(colour), verdict) => {
                format!(
                    "<strong class=\"{}\">{}</strong>",
                    format!("{colour:?}").to_lowercase(),
                    words(verdict)
                )
            }
            Snippet::Math(source) => {
                let mut parts = formula(source);
                // A browser would let a line start with the punctuation that follows a formula.
                if let Some(Snippet::Words(Face::Plain, next)) = text.0.get(index + 1)
                    && next.starts_with([',', '.', ';', ':', ')'])
                    && let Some(last) = parts.last_mut().filter(|last| last.starts_with("<math"))
                {
                    (*last, used) =
                        (format!("<span class=\"whole\">{last}{}</span>", &next[..1]), 1);
                }
                parts.join("<wbr>")
            }
        };
    }
    out
}

/// Only long words may break anywhere. If all could, a table would squeeze its narrow columns to
/// single letters.
fn words(words: &str) -> String {
    let word = |word: &str| match escape_markup(word) {
        long if word.chars().count() > WHOLE => format!("<span class=\"long\">{long}</span>"),
        short => short,
    };
    words.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// The parts of a formula, between which a line may break.
fn formula(source: &str) -> Vec<String> {
    let marks = formula::marks(source, Medium::Page);
    let length = |marks: &[Mark]| formula::spell(marks).chars().count();
    let is_long = |mark: &Mark| match mark {
        Mark::Numeral(text) | Mark::Word(text) => text.len() > formula::UNBROKEN,
        _ => false,
    };
    let (cut, mut run) = (length(&marks) > WHOLE, 0);
    let together = |before: &Mark, after: &Mark| {
        let natural = matches!(before, Mark::Infix(_) | Mark::Space) && *before != Mark::Infix('×');
        let script = matches!(after, Mark::Sub(_) | Mark::Sup(_));
        let breaks =
            is_long(before) || is_long(after) || cut && !script && (natural || run > WHOLE);
        run = if breaks { 0 } else { run + 1 };
        !breaks
    };
    let part = |part: &[Mark]| match part {
        [long] if is_long(long) => {
            format!("<span class=\"long math\">{}</span>", escape_markup(&formula::spell(part)))
        }
        _ => format!("<math>{}</math>", mathml(part)),
    };
    marks.chunk_by(together).map(part).collect()
}

fn mathml(row: &[Mark]) -> String {
    let mut elements: Vec<String> = Vec::new();
    let token = |tag: &str, content: &dyn ToString| {
        format!("<{tag}>{}</{tag}>", escape_markup(&content.to_string()))
    };
    let operator = |sign: &char, space: &str| {
        let rigid = if "()[]{}|/√∛".contains(*sign) { " stretchy=\"false\"" } else { "" };
        format!(
            "<mo lspace=\"{space}\" rspace=\"{space}\"{rigid}>{}</mo>",
            escape_markup(&sign.to_string())
        )
    };
    let mut marks = row.iter().peekable();
    while let Some(mark) = marks.next() {
        let mut scripted = |tag: &str, scripts: &[&Vec<Mark>]| {
            let scripts: String =
                scripts.iter().map(|script| format!("<mrow>{}</mrow>", mathml(script))).collect();
            format!(
                "<{tag}>{}{scripts}</{tag}>",
                elements.pop().unwrap_or_else(|| "<mrow></mrow>".into())
            )
        };
        let element = match mark {
            Mark::Numeral(digits) => token("mn", digits),
            Mark::Letter(letter) => token("mi", letter),
            Mark::Word(word) => token("mtext", word),
            Mark::Sign(sign) => operator(sign, "0"),
            Mark::Infix(sign) => {
                operator(sign, if "+−·×".contains(*sign) { ".17em" } else { ".28em" })
            }
            Mark::Space => "<mspace width=\".28em\"></mspace>".into(),
            Mark::Sub(index) => match marks.next_if(|next| matches!(next, Mark::Sup(_))) {
                Some(Mark::Sup(exponent)) => scripted("msubsup", &[index, exponent]),
                _ => scripted("msub", &[index]),
            },
            Mark::Sup(exponent) => scripted("msup", &[exponent]),
            Mark::Root('√', inner) => format!("<msqrt>{}</msqrt>", mathml(inner)),
            Mark::Root(_, inner) => {
                format!("<mroot><mrow>{}</mrow><mn>3</mn></mroot>", mathml(inner))
            }
        };
        elements.push(element);
    }
    elements.concat()
}
