//! The keys by which `\ref` finds the parts of a fragment.

use sha2::{Digest, Sha256};

/// The most characters of a name that a key repeats.
const LONGEST: usize = 30;

/// The letters and digits of a name, with hyphens between its words.
pub fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug[..slug.len().min(LONGEST)].trim_end_matches('-').to_owned()
}

/// A key that no fragment with another `content` has.
pub fn own_key(name: &str, content: &str) -> String {
    let digest = format!("{:x}", Sha256::digest([name, content].join("\n")));
    let parts = [slug(name), digest[..6].to_owned()];
    format!("ineko:{}", parts.join("-").trim_start_matches('-'))
}

/// The author's key for the one part, or for each of several that key with the part's name. A part
/// with no name, or with that of an earlier one, gets its number.
pub fn authors_keys(key: &str, names: &[&str]) -> Vec<String> {
    if names.len() == 1 {
        return vec![key.to_owned()];
    }
    let mut taken = std::collections::HashSet::new();
    let of_part = |(name, number): (&&str, usize)| match slug(name) {
        slug if !slug.is_empty() && taken.insert(slug.clone()) => format!("{key}:{slug}"),
        // No slug has a dot.
        _ => format!("{key}.{number}"),
    };
    names.iter().zip(1..).map(of_part).collect()
}
