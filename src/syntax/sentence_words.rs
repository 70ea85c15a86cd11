//! The words that make a claim a sentence: `for all`, `if`, `then`, `whenever`, `only if`.
//!
//! A single one of them may also be a variable or a defined name. So it counts as such a word only
//! where it can be nothing else.

use super::definitions::Glossary;
use super::error::{Result, SyntaxError};
use super::keywords::{is_word, joins, says, starts_operand};
use super::spellings::NO_EXISTENCE;
use super::token::{Opener, Token, TokenKind};
use crate::checker::language::Operator;

const FOR_ALL: TokenKind = TokenKind::Opener(Opener::ForAll);
const IF: TokenKind = TokenKind::Opener(Opener::If);
const LET: TokenKind = TokenKind::Opener(Opener::Let);

/// Where one spelling begins another, the longer comes first.
static SPELLINGS: [(&[&str], TokenKind); 7] = [
    (&["for all", "for every", "for each", "for any", "forall"], FOR_ALL),
    (&["for"], TokenKind::Opener(Opener::For)),
    (&["provided that", "assuming that", "given that", "such that", "as long as"], IF),
    (&["if", "when", "whenever", "where", "with", "provided", "assuming", "given"], IF),
    (&["suppose that", "assume that", "let", "suppose", "assume"], LET),
    (&["only if", "only when"], TokenKind::Implies),
    (&["exactly when", "precisely when", "exactly if"], TokenKind::Iff),
];

/// These end the hypotheses that an opener has begun.
const THEN: [&str; 4] = ["then we have", "then", "we have", "it holds that"];
/// These add nothing to `for all`.
const REAL: [&str; 4] = ["real numbers", "real number", "reals", "real"];

const EXISTS: [&str; 5] = ["there exists", "there exist", "there is", "there are", "for some"];
const WHOLE: [&str; 4] = ["integer", "integers", "natural", "whole"];
const UNLESS: [&str; 3] = ["except when", "except if", "unless"];

/// The tokens of a claim, with one token for each such word or run of words.
pub(super) fn resolved(text: &str, tokens: &[Token], definitions: &Glossary) -> Result<Vec<Token>> {
    let mut result: Vec<Token> = Vec::new();
    // Whether an opener has begun hypotheses that have not ended yet.
    let mut is_open = false;
    let mut at = 0;
    while at < tokens.len() {
        let last = result.last().map(|token| token.kind.clone());
        let any_of =
            |spellings: &[&str]| spellings.iter().find_map(|words| says(tokens, at, words));
        let is_defined = matches!(&tokens[at].kind, TokenKind::Word(word)
            if definitions.entries.contains_key(word));
        if !is_defined {
            refuse_unsayable(text, tokens, at, &last)?;
        }
        if is_quantified(tokens, at, &last)
            && let Some(count) = any_of(&REAL).filter(|count| starts_operand(&tokens[at + count]))
        {
            at += count;
            continue;
        }
        let spelled = SPELLINGS.iter().find_map(|(words, kind)| Some((kind, any_of(words)?)));
        let (kind, count) = match (spelled, any_of(&THEN)) {
            _ if is_defined => (tokens[at].kind.clone(), 1),
            (Some((kind, count)), _) if count > 1 || is_keyword(text, tokens, at, &last)? => {
                (kind.clone(), count)
            }
            (_, Some(count))
                if is_open
                    || (last == Some(TokenKind::Comma) && starts_operand(&tokens[at + count])) =>
            {
                result.pop_if(|last| {
                    matches!(last.kind, TokenKind::Comma | TokenKind::Semicolon | TokenKind::Stop)
                });
                (TokenKind::Implies, count)
            }
            _ => (tokens[at].kind.clone(), 1),
        };
        let place = tokens[at].place.start..tokens[at + count - 1].place.end;
        let unwritten = |kind| Token { kind, place: place.start..place.start };
        let follows_number = matches!(last, Some(TokenKind::Number(_)));
        if is_open && follows_number && text[..place.start].ends_with(". ") {
            // The numeral in `Let p = 3. q > 1 => …` has taken the full stop.
            if kind != TokenKind::Implies {
                result.push(unwritten(TokenKind::Stop));
            }
        } else if is_open && begins_phrase(tokens, at) && ends_operand(&last) {
            // `if lambda > L Alice wins`.
            result.push(unwritten(TokenKind::Implies));
            is_open = false;
        }
        match kind {
            TokenKind::Opener(_) => is_open = true,
            TokenKind::Implies | TokenKind::Colon => is_open = false,
            _ => {}
        }
        result.push(Token { kind, place });
        at += count;
    }
    Ok(result)
}

/// Whether the word at `at` follows `for all` or `positive`.
fn is_quantified(tokens: &[Token], at: usize, last: &Option<TokenKind>) -> bool {
    *last == Some(FOR_ALL) || (at > 1 && is_word(tokens, at - 1, "positive"))
}

/// Refuses the words at `at`, if a claim cannot say what they do, or not in that way.
fn refuse_unsayable(
    text: &str,
    tokens: &[Token],
    at: usize,
    last: &Option<TokenKind>,
) -> Result<()> {
    let place = |spellings: &[&str]| {
        let count = spellings.iter().find_map(|words| says(tokens, at, words))?;
        Some(tokens[at].place.start..tokens[at + count - 1].place.end)
    };
    let is_before_word =
        matches!(tokens.get(at + 1).map(|next| &next.kind), Some(TokenKind::Word(_)));
    let is_before_name = is_before_word && starts_operand(&tokens[at + 1]);
    if let Some(place) = place(&EXISTS).or(place(&["exists"]).filter(|_| is_before_name)) {
        return Err(SyntaxError::new(text, place, NO_EXISTENCE));
    }
    let mut openers = SPELLINGS.iter().flat_map(|(words, _)| *words);
    if let Some(place) = place(&WHOLE)
        && is_quantified(tokens, at, last)
        && is_before_name
        && !openers.any(|words| says(tokens, at + 1, words).is_some())
    {
        let cause = "variables are real: give a range, or list some values, as in `n in {1, 2, 3}`";
        return Err(SyntaxError::new(text, place, cause));
    }
    let Some(place) = place(&UNLESS) else { return Ok(()) };
    if is_word(tokens, at, "unless") && !is_keyword(text, tokens, at, last)? {
        return Ok(());
    }
    // Hypotheses before it stay hypotheses.
    let is_joint = |token: &&Token| matches!(token.kind, TokenKind::Implies | TokenKind::Colon);
    let start = tokens[..at].iter().rfind(is_joint).map_or(0, |joint| joint.place.end);
    let [given, rule, exception] = [&text[..start], &text[start..place.start], &text[place.end..]]
        .map(|part| part.trim_matches([' ', ',', '.']));
    let repairs = [format!("({rule}) or ({exception})"), format!("({rule}) <=> not ({exception})")]
        .map(|conclusion| format!("{given} {conclusion}").trim_start().to_owned());
    let cause = "this may say nothing of the exception, or deny the claim there: write \
         `A or B`, or `A <=> not (B)`";
    Err(SyntaxError::new(text, place, cause).offering(repairs))
}

/// Whether the single word at `index`, which follows a token of the kind `last`, is no variable.
fn is_keyword(
    text: &str,
    tokens: &[Token],
    index: usize,
    last: &Option<TokenKind>,
) -> Result<bool> {
    use TokenKind::{Colon, Comma, Implies, Semicolon, Stop};
    let next = &tokens[index + 1];
    let is_signed = next.kind == TokenKind::Operator(Operator::Sub);
    match last {
        None => Ok(is_signed || starts_operand(next)),
        Some(Comma | Semicolon | Colon | Stop | Implies) => {
            // Only the tight sign of `if -1 < x` tells it from the difference `if - 1`.
            let is_negative = is_signed && next.place.end == tokens[index + 2].place.start;
            Ok(is_negative || starts_operand(next))
        }
        _ => joins(text, tokens, index),
    }
}

/// Whether an outcome in words starts here. Its three tokens share one place.
fn begins_phrase(tokens: &[Token], index: usize) -> bool {
    (is_word(tokens, index, "optimal") || is_word(tokens, index, "greedy"))
        && tokens[index + 1].place == tokens[index].place
}

fn ends_operand(kind: &Option<TokenKind>) -> bool {
    match kind {
        Some(TokenKind::Word(word)) => {
            !["and", "or", "not"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
        }
        Some(TokenKind::Number(_) | TokenKind::Fraction(..) | TokenKind::Close(_)) => true,
        _ => false,
    }
}
