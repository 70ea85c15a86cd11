//! Outcomes in words: `Bazza wins`, `the game is a draw under greedy play`.
//!
//! Each becomes the three tokens of `optimal = bazza` or its like. Words that name no way of
//! playing are about optimal play, which is the game itself, unless the claim speaks of greedy play
//! too.

use super::error::{Result, SyntaxError, quoted};
use super::keywords::{is_word, says};
use super::token::{Token, TokenKind};
use crate::checker::language::{Relation, Subject, Word};

/// What may follow a player's name.
const WINS: [&str; 4] = ["wins", "always wins", "will win", "is the winner"];
const DOES_NOT_WIN: [&str; 4] = ["does not win", "cannot win", "can not win", "never wins"];
const HAS_STRATEGY: [&str; 2] = ["has a winning strategy", "can force a win"];
const HAS_NO_STRATEGY: [&str; 3] =
    ["has no winning strategy", "does not have a winning strategy", "cannot force a win"];

const DRAWS: [&str; 11] = [
    "the game never ends",
    "the game is a tie",
    "it is a tie",
    "the game is a draw",
    "the game is drawn",
    "the game ends in a draw",
    "it is a draw",
    "nobody wins",
    "no one wins",
    "neither wins",
    "neither player wins",
];

const PLAYS: [(&str, Subject); 7] = [
    ("under optimal play", Subject::Optimal),
    ("in optimal play", Subject::Optimal),
    ("with optimal play", Subject::Optimal),
    ("with best play", Subject::Optimal),
    ("with perfect play", Subject::Optimal),
    ("under greedy play", Subject::Greedy),
    ("in greedy play", Subject::Greedy),
];

/// An outcome in words.
struct OutcomePhrase {
    tokens: usize,
    play: Option<Subject>,
    relation: Relation,
    result: Word,
}

impl OutcomePhrase {
    fn plain(&self, play: Subject) -> String {
        format!("{play} {} {}", self.relation, self.result)
    }
}

/// The tokens with each such phrase written out, and a warning if one names no way of playing.
pub(super) fn written_out(text: &str, tokens: &[Token]) -> Result<(Vec<Token>, Option<String>)> {
    // `Under greedy play, …` holds for the whole claim.
    let heading = play_at(tokens, 0)
        .filter(|(count, _)| matches!(tokens[*count].kind, TokenKind::Comma | TokenKind::Colon));
    let mut at = heading.map_or(0, |(count, _)| count + 1);
    let (mut result, mut unnamed) = (Vec::new(), Vec::new());
    while at < tokens.len() {
        let Some(phrase) = phrase_at(tokens, at) else {
            result.push(tokens[at].clone());
            at += 1;
            continue;
        };
        let place = tokens[at].place.start..tokens[at + phrase.tokens - 1].place.end;
        let play = phrase.play.or(heading.map(|(_, play)| play));
        let kinds = [
            TokenKind::Word(play.unwrap_or(Subject::Optimal).to_string()),
            TokenKind::Relation(phrase.relation),
            TokenKind::Word(phrase.result.to_string()),
        ];
        result.extend(kinds.map(|kind| Token { kind, place: place.clone() }));
        at += phrase.tokens;
        if play.is_none() {
            unnamed.push((place, phrase));
        }
    }

    let Some((place, first)) = unnamed.first() else { return Ok((result, None)) };
    let typed = quoted(&text[place.clone()]);
    let [optimal, greedy] = [Subject::Optimal, Subject::Greedy].map(|play| first.plain(play));
    if !tokens.iter().any(is_about_greedy_play) {
        let warning = format!(
            "{typed} is read as `{optimal}`, which is about best play. If both always make their \
             largest move, write `{greedy}`."
        );
        return Ok((result, Some(warning)));
    }
    let repair = |play| {
        let mut text = text.to_owned();
        for (place, phrase) in unnamed.iter().rev() {
            text.replace_range(place.clone(), &phrase.plain(play));
        }
        text
    };
    let cause = format!(
        "{typed} is ambiguous in a claim that speaks of greedy play: write `{optimal}` or \
         `{greedy}`"
    );
    let error = SyntaxError::new(text, place.clone(), cause);
    Err(error.offering([Subject::Optimal, Subject::Greedy].map(repair)))
}

fn is_about_greedy_play(token: &Token) -> bool {
    matches!(&token.kind, TokenKind::Word(word) if word.to_ascii_lowercase().starts_with("greedy"))
}

fn play_at(tokens: &[Token], at: usize) -> Option<(usize, Subject)> {
    PLAYS.iter().find_map(|(words, play)| Some((says(tokens, at, words)?, *play)))
}

fn phrase_at(tokens: &[Token], at: usize) -> Option<OutcomePhrase> {
    let mut phrase = about_a_player(tokens, at).or_else(|| about_a_draw(tokens, at))?;
    if phrase.play.is_none()
        && let Some((count, play)) = play_at(tokens, at + phrase.tokens)
    {
        phrase.tokens += count;
        phrase.play = Some(play);
    }
    // In `optimal != Alice wins` the phrase would join a chain.
    let is_relation = |at: usize| matches!(tokens[at].kind, TokenKind::Relation(_));
    if (at > 0 && is_relation(at - 1)) || is_relation(at + phrase.tokens) {
        return None;
    }
    Some(phrase)
}

fn about_a_player(tokens: &[Token], at: usize) -> Option<OutcomePhrase> {
    let (player, other) = if is_word(tokens, at, "alice") {
        (Word::Alice, Word::Bazza)
    } else if is_word(tokens, at, "bazza") || is_word(tokens, at, "bob") {
        (Word::Bazza, Word::Alice)
    } else {
        return None;
    };
    let meanings: [(&[&str], _, _, _); 6] = [
        (&WINS, None, Relation::Equal, player),
        (&DOES_NOT_WIN, None, Relation::Unequal, player),
        (&["loses"], None, Relation::Equal, other),
        (&["does not lose", "cannot lose", "never loses"], None, Relation::Unequal, other),
        (&HAS_STRATEGY, Some(Subject::Optimal), Relation::Equal, player),
        (&HAS_NO_STRATEGY, Some(Subject::Optimal), Relation::Unequal, player),
    ];
    if stands_alone(tokens, at) {
        return Some(OutcomePhrase {
            tokens: 1,
            play: None,
            relation: Relation::Equal,
            result: player,
        });
    }
    meanings.into_iter().find_map(|(spellings, play, relation, result)| {
        let count = spellings.iter().find_map(|words| says(tokens, at + 1, words))?;
        Some(OutcomePhrase { tokens: 1 + count, play, relation, result })
    })
}

fn about_a_draw(tokens: &[Token], at: usize) -> Option<OutcomePhrase> {
    let with_play = [
        ("neither player has a winning strategy", Some(Subject::Optimal)),
        ("optimal play is a draw", Some(Subject::Optimal)),
        ("greedy play is a draw", Some(Subject::Greedy)),
        ("greedy play never ends", Some(Subject::Greedy)),
    ];
    let mut spellings = DRAWS.map(|words| (words, None)).into_iter().chain(with_play);
    let found = spellings.find_map(|(words, play)| Some((says(tokens, at, words)?, play)));
    let (count, play) =
        found.or((is_word(tokens, at, "draw") && stands_alone(tokens, at)).then_some((1, None)))?;
    Some(OutcomePhrase { tokens: count, play, relation: Relation::Equal, result: Word::Draw })
}

/// Whether the word at `at` is a whole side, as in `lambda > L => Alice` and `draw if lambda = L`.
fn stands_alone(tokens: &[Token], at: usize) -> bool {
    let next = &tokens[at + 1].kind;
    let Some(before) = at.checked_sub(1) else {
        let is_condition = |word| is_word(tokens, 1, word);
        return *next == TokenKind::Iff || ["if", "when", "for"].into_iter().any(is_condition);
    };
    let is_conclusion = is_word(tokens, before, "then")
        || matches!(tokens[before].kind, TokenKind::Implies | TokenKind::Iff | TokenKind::Colon);
    match next {
        TokenKind::End | TokenKind::Stop => is_conclusion,
        TokenKind::Iff => {
            is_conclusion || (tokens[before].kind == TokenKind::Comma && is_word(tokens, 0, "for"))
        }
        _ => false,
    }
}
