//! Tests of what people type.

mod claims;
mod claims_files;
mod definitions;
mod formulas;
mod numbers;
mod properties;
mod rules;
mod sentences;
mod tables;

/// Asserts that `message` has each of the `parts`.
#[track_caller]
fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{message:?} lacks {part:?}");
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}
