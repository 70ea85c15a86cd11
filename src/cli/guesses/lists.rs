//! Cuts a text at its commas, and tells where one may be part of a number.

/// The parts of a text between the `separator`s that stand in no brackets.
pub fn pieces(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_cut = move |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == separator && depth == 0
    };
    text.split(is_cut).map(str::trim).collect()
}

/// What stands inside the brackets that go round the whole of a text.
pub fn unbracketed(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['(', '[', '{'])?.strip_suffix([')', ']', '}'])?;
    let mut depth = 0;
    let stays_inside = inside.chars().all(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth >= 0
    });
    stays_inside.then_some(inside)
}

/// A text, cut at its commas.
pub enum CommaList<'t> {
    Plain(Vec<&'t str>),
    /// Some commas may be decimal commas, as in `1,5, 2,5` and `1,05,2`.
    Mixed {
        at_every_comma: Vec<&'t str>,
        at_spaces: Vec<&'t str>,
    },
}

pub fn comma_list(text: &str) -> CommaList<'_> {
    let entries = pieces(text, ',');
    let is_digits =
        |entry: &str| !entry.is_empty() && entry.bytes().all(|byte| byte.is_ascii_digit());
    let is_tight =
        |pair: &[&str]| pair.iter().all(|entry| is_digits(entry)) && text.contains(&pair.join(","));
    let is_padded = |pair: &[&str]| pair[1].len() > 1 && pair[1].starts_with('0');
    let is_doubtful = |pair: &[&str]| is_tight(pair) && (text.contains(", ") || is_padded(pair));
    // The search for each pair takes a pass over the text, and a long list is no game.
    if entries.len() <= 100 && entries.windows(2).any(is_doubtful) {
        let at_spaces = text.split(", ").map(str::trim).collect();
        return CommaList::Mixed { at_every_comma: entries, at_spaces };
    }
    CommaList::Plain(entries)
}

/// Whether its marks may set off thousands, as in `1,000`, `1,234.5` and `1.250,5`.
pub fn is_grouped(text: &str) -> bool {
    let groups: Vec<_> = text.split([',', '.']).collect();
    let is_digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    let full = if groups.len() > 2 { &groups[1..groups.len() - 1] } else { &groups[1..] };
    text.contains(',') && groups.iter().all(is_digits) && full.iter().all(|group| group.len() == 3)
}
