//! The sizes past which the checker refuses a certificate. `docs/limits.md` lists them for users.
//!
//! A certificate may come from anyone, so its time, memory and stack are bounded. A limit can only
//! refuse: no statement is accepted because of one. Each comment says what the limit guards. Unless
//! it says where the figure comes from, the figure is just a round number.

/// Tokens in one expression or statement. This bounds the nodes of every tree that is read, and so
/// the cost of one walk through it.
pub const TOKENS: usize = 20_000;

/// Levels of an expression's tree. Trees are walked by recursion, so this bounds the stack.
///
/// A sum of n terms has n levels, which is why this also bounds the terms of a `combine`.
pub const NESTING: usize = 500;

/// Levels of `not`, `or` and `<=>`, one inside the other. Atoms are walked by recursion too.
pub const CONNECTIVES: usize = 50;

/// Digits in one numeral, with its decimal point. The precision of a comparison grows with its
/// longest numeral. This is a tenth more than the most `--digits`, to leave room for guard digits.
pub const NUMERAL_DIGITS: usize = 1_100_000;

/// The size of a numeral's power of ten. MPFR's range ends at about 10^(3·10⁸), so a numeral
/// neither overflows nor underflows, and neither does the product of two.
pub const DECIMAL_EXPONENT: i64 = 100_000_000;

/// `--max-bits`: the highest precision, which bounds the size of each number in an interval.
///
/// A comparison goes up to four times the bits of its longest numeral. This is the least power of
/// two that allows that for `NUMERAL_DIGITS` digits.
pub const BITS: u32 = 1 << 24;

/// Turns that are played out one by one. A bound on the last turn is short to write, however long
/// it takes to reach. A longer game needs the cuts of `docs/format.md#iterate`.
pub const TURNS: u64 = 10_000_000;

/// Bytes in one certificate, which is held in memory whole.
pub const CERTIFICATE_BYTES: usize = 64 << 20;

/// Levels of brackets in a certificate's JSON. Proofs are read and checked by recursion, so this
/// bounds the stack.
pub const JSON_NESTING: usize = 1000;

/// The work that one certificate may ask of the checker, in units of about a microsecond: some
/// minutes. The other limits bound one thing each, and this one bounds the time for all together.
pub const WORK: u64 = 150_000_000;

/// Keys in one JSON object: the claims of an audit, or the variables of a counterexample. This
/// bounds the cost of looking for a key, and of making sure that none is repeated.
pub const KEYS: usize = 10_000;

/// Variables that equations define in one proof. Definitions are followed by recursion, and each
/// new one is tested against those before it. A further equation is still a fact.
///
/// It also bounds the variables of a `mean_value`, each of which takes a derivative.
pub const DEFINITIONS: usize = 64;

/// Nodes in an expression that a proof differentiates, with φ written out. A derivative repeats
/// the parts of its expression, and so can be far larger.
pub const DERIVATIVE_NODES: usize = 2000;

/// Nodes in what a checker writes out itself: a derivative, or an expression with another put into
/// it. Such a tree shares its parts, so it can be quick to make and still too large to walk.
pub const WRITTEN_NODES: usize = 1_000_000;

/// Facts at one place in a proof. Comparing looks through them all. A statement has fewer than
/// `TOKENS` / 2 atoms, so this leaves room for its hypotheses and for lemmas.
pub const FACTS: usize = 12_000;

/// `--steps`: the greatest k of an `orbit.sK` that is enclosed. That takes a run through all the
/// steps before it.
pub const STEPS: u32 = 100_000;

/// Digits on either side of the decimal point, in an end of a box. The areas of a tiling are added
/// up exactly, with each end as a whole number of units of 10⁻³⁰⁰, and this keeps them short.
pub const MAP_PLACES: i64 = 300;

/// Atoms and nodes in all the obligations of a region. Each of its pieces takes a copy of its
/// statement, so this bounds the memory.
pub const REGION_NODES: usize = 10_000_000;
