//! Spells text for pdfLaTeX, in ASCII and with the fonts that every installation has.
//!
//! A character that those fonts lack is shown as its code point. A long word or numeral can break,
//! and no line of the source outgrows TeX's buffer.

mod math;

use self::math::math;
use super::Text;
use super::formula::{self, GREEK, Medium};
use super::text::{Face, Snippet};

/// A longer word or numeral may break after every [`GROUP`] characters.
const LONG: usize = 24;
const GROUP: usize = 8;
/// TeX holds a whole paragraph in its memory, so a word starts a new one after this many
/// characters.
const PARAGRAPH: usize = 20_000;
/// Lets a line end here, short, and leaves no gap if it does not.
const BREAK: &str = "\\hfil\\penalty50\\hfilneg%\n";

/// Each accent's command, letters that carry it, and the same letters without it.
const ACCENTS: [(&str, &str, &str); 13] = [
    ("`", "àèìòùÀÈÌÒÙ", "aeiouAEIOU"),
    ("'", "áéíóúýćĺńŕśźÁÉÍÓÚÝĆĹŃŔŚŹ", "aeiouyclnrszAEIOUYCLNRSZ"),
    ("^", "âêîôûĉĝĥŝŵŷÂÊÎÔÛĈĜĤŜŴŶ", "aeioucghswyAEIOUCGHSWY"),
    ("\"", "äëïöüÿÄËÏÖÜŸ", "aeiouyAEIOUY"),
    ("~", "ãẽĩõũñÃẼĨÕŨÑ", "aeiounAEIOUN"),
    ("=", "āēīōūĀĒĪŌŪ", "aeiouAEIOU"),
    (".", "ċėġżĊĖĠİŻ", "cegzCEGIZ"),
    ("u", "ăĕğĭŏŭĂĔĞĬŎŬ", "aegiouAEGIOU"),
    ("v", "čďěľňřšťžČĎĚĽŇŘŠŤŽ", "cdelnrstzCDELNRSTZ"),
    ("H", "őűŐŰ", "ouOU"),
    ("r", "åůÅŮ", "auAU"),
    ("c", "çşţșțķļņąęÇŞŢȘȚĶĻŅĄĘ", "cststklnaeCSTSTKLNAE"),
    ("d", "ạẹịọụẠẸỊỌỤ", "aeiouAEIOU"),
];

#[rustfmt::skip]
const LETTERS: [(char, &str); 22] = [
    ('ß', "\\ss"), ('æ', "\\ae"), ('Æ', "\\AE"), ('œ', "\\oe"), ('Œ', "\\OE"), ('ø', "\\o"),
    ('Ø', "\\O"), ('ł', "\\l"), ('Ł', "\\L"), ('ı', "\\i"), ('–', "--"), ('—', "---"), ('‘', "`"),
    ('’', "'"), ('“', "``"), ('”', "''"), ('„', ",,"), ('¡', "!`"), ('¿', "?`"), ('\u{a0}', "~"),
    ('\u{2009}', "\\,"), ('\u{202f}', "\\,"),
];

#[rustfmt::skip]
const SYMBOLS: [(char, &str); 41] = [
    ('−', "-"), ('×', "\\times"), ('·', "\\cdot"), ('≤', "\\le"), ('≥', "\\ge"), ('≠', "\\ne"),
    ('≈', "\\approx"), ('⇒', "\\Rightarrow"), ('⇔', "\\Leftrightarrow"), ('→', "\\to"),
    ('←', "\\leftarrow"), ('↦', "\\mapsto"), ('∈', "\\in"), ('∉', "\\notin"), ('⊂', "\\subset"),
    ('∞', "\\infty"), ('√', "\\surd"), ('∛', "{}^3\\!\\surd"), ('…', "\\ldots"), ('±', "\\pm"),
    ('÷', "\\div"), ('∀', "\\forall"), ('∃', "\\exists"), ('∑', "\\Sigma"), ('≡', "\\equiv"),
    ('′', "{}'"), ('°', "{}^\\circ"), ('•', "\\bullet"), ('§', "\\mathsection"), ('µ', "\\mu"),
    ('φ', "\\varphi"), ('ϕ', "\\phi"), ('ε', "\\varepsilon"), ('ς', "\\varsigma"), ('ο', "o"),
    ('«', "\\ll"), ('»', "\\gg"), ('<', "<"), ('>', ">"), ('|', "|"), ('ℓ', "\\ell"),
];

pub(super) fn text(text: &Text) -> String {
    let snippet = |snippet: &Snippet| match snippet {
        Snippet::Words(Face::Plain, plain) => words(plain),
        Snippet::Words(Face::Code | Face::Quoted, code) => format!("\\texttt{{{}}}", words(code)),
        Snippet::Words(Face::Strong | Face::Cited | Face::Verdict(_), strong) => {
            format!("\\textbf{{{}}}", words(strong))
        }
        Snippet::Words(Face::Reference, key) => format!("\\ref{{{key}}}"),
        Snippet::Math(source) => format!("\\({}\\)", math(&formula::marks(source, Medium::Page))),
    };
    let source: String = text.0.iter().map(snippet).collect();
    // The command before it would take either of these for its own.
    let guard = if source.trim_start().starts_with(['[', '*']) { "{}" } else { "" };
    folded(&format!("{guard}{source}"))
}

/// Ends source lines at spaces, which TeX reads the same way. A formula stays on one, if it can.
fn folded(source: &str) -> String {
    let (mut out, mut column) = (String::with_capacity(source.len()), 0);
    let mut is_in_formula = false;
    for c in source.chars() {
        if c == ' ' && out.ends_with([' ', '\n']) {
            continue;
        }
        if out.ends_with('\\') && matches!(c, '(' | ')') {
            is_in_formula = c == '(';
        }
        let c = if c == ' ' && column > if is_in_formula { 110 } else { 72 } { '\n' } else { c };
        column = if c == '\n' { 0 } else { column + 1 };
        out.push(c);
    }
    // With the printer's own line end, this one would end the paragraph.
    if out.ends_with('\n') { out + "{}" } else { out }
}

fn words(words: &str) -> String {
    let word = |word: &str| {
        let long = word.chars().count() > LONG;
        let pairs = std::iter::once(' ').chain(word.chars()).zip(word.chars());
        let spelled = pairs.enumerate().map(|(at, (before, c))| match beside(before, c) {
            spelling if at > 0 && at % PARAGRAPH == 0 => {
                format!("\\endgraf\\noindent%\n{spelling}")
            }
            spelling if at > 0 && (long && at % GROUP == 0 || spelling.contains("U+")) => {
                BREAK.to_owned() + &spelling
            }
            spelling => spelling,
        });
        spelled.collect::<String>()
    };
    words.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// A character, kept from making a ligature with the one before it.
fn beside(before: char, c: char) -> String {
    let joins = match c {
        '-' | '–' | '—' => "-–—",
        '\'' | '’' | '”' => "'’”",
        '`' | '‘' | '“' => "`‘“!?",
        _ => "",
    };
    format!("{}{}", if joins.contains(before) { "{}" } else { "" }, character(c))
}

fn character(c: char) -> String {
    let plain = |(accent, marked, plain): &(&str, &str, &str)| {
        let letter = plain.chars().nth(marked.chars().position(|other| other == c)?)?;
        let dotless = letter == 'i' && *accent != "d";
        Some(format!("\\{accent}{{{}{letter}}}", if dotless { "\\" } else { "" }))
    };
    match c {
        '#' | '%' | '&' => format!("\\{c}"),
        // Only the typewriter font has these where ASCII does.
        '\\' | '{' | '}' | '$' | '^' | '_' | '~' | '"' => {
            format!("{{\\normalfont\\ttfamily\\char{}}}", c as u32)
        }
        _ => (symbol(c).map(|symbol| format!("\\({symbol}\\)")))
            .or_else(|| c.is_ascii().then(|| c.into()))
            .or_else(|| {
                LETTERS.iter().find(|letter| letter.0 == c).map(|(_, spelling)| {
                    match spelling.ends_with(char::is_alphabetic) {
                        true => format!("{{{spelling}}}"),
                        false => (*spelling).into(),
                    }
                })
            })
            .or_else(|| ACCENTS.iter().find_map(plain))
            .unwrap_or_else(|| format!("{{\\normalfont\\scriptsize[U+{:04X}]}}", c as u32)),
    }
}

/// A character that only mathematics has.
fn symbol(c: char) -> Option<String> {
    let script = |sign: char, all: &str| {
        Some(format!(
            "{{}}{sign}{}",
            "0123456789+-n".chars().nth(all.chars().position(|other| other == c)?)?
        ))
    };
    (SYMBOLS.iter().find(|symbol| symbol.0 == c).map(|symbol| symbol.1.into()))
        .or_else(|| {
            GREEK.iter().find(|letter| letter.1 == c).map(|letter| format!("\\{}", letter.0))
        })
        .or_else(|| script('_', "₀₁₂₃₄₅₆₇₈₉₊₋ₙ"))
        .or_else(|| script('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"))
}
