//! Words as they are typed to a POSIX shell.

/// The text from which the shell makes exactly these words.
pub fn shell_words(words: &[String]) -> String {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    if is_plain(word) {
        return word.into();
    }
    // The name of a flag reads better outside the quotes.
    let flag = word.split_inclusive('=').next();
    let flag = flag.filter(|flag| flag.starts_with("--") && is_plain(flag)).unwrap_or_default();
    // No argument can hold a zero byte.
    format!("{flag}'{}'", word[flag.len()..].replace('\'', r"'\''").replace('\0', " "))
}

fn is_plain(word: &str) -> bool {
    // zsh expands a word that starts with `=`.
    !word.is_empty()
        && !word.starts_with('=')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=./,+:".contains(c))
}
