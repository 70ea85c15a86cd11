//! The sizes past which input is refused. `docs/limits.md` lists them for users.

/// Tokens in one expression or statement.
pub const TOKENS: usize = 20_000;
/// Levels of an expression's tree. A sum of n terms has n levels.
pub const NESTING: usize = 500;
/// Digits in one numeral. `--digits` stays below it, to leave room for guard digits.
pub const NUMERAL_DIGITS: usize = 1_100_000;
/// The size of a numeral's power of ten. MPFR's range ends at about 10^(3·10⁸).
pub const DECIMAL_EXPONENT: i64 = 100_000_000;
/// `--digits`.
pub const DIGITS: u32 = 1_000_000;
/// `--max-bits`.
pub const BITS: u32 = 1 << 24;
/// The least `--max-bits`.
pub const LEAST_BITS: u32 = 16;
/// Turns that are played out one by one.
pub const TURNS: u64 = 10_000_000;
/// Bytes in one certificate.
pub const CERTIFICATE_BYTES: usize = 64 << 20;
/// Levels of brackets in a certificate's JSON.
pub const JSON_NESTING: usize = 1000;
/// The work that one certificate may ask of the kernel, in units of about a microsecond.
pub const WORK: u64 = 150_000_000;
/// Keys in one JSON object: the claims of an audit, or the variables of a counterexample.
pub const KEYS: usize = 10_000;
/// Variables that equations define in one proof.
pub const DEFINITIONS: usize = 64;
/// Nodes in an expression that a proof differentiates, with φ written out.
pub const DERIVATIVE_NODES: usize = 2000;
/// Nodes in what a checker writes out itself: a derivative, or an expression with another put into it.
pub const WRITTEN_NODES: usize = 1_000_000;
/// Facts at one place in a proof.
pub const FACTS: usize = 12_000;
/// `--steps`.
pub const STEPS: u32 = 100_000;
/// `--digits` times the number of steps or moves.
pub const TOTAL_DIGITS: u64 = 5_000_000;
/// `--turns`.
pub const GAME_TURNS: u32 = 100_000;
/// `--depth`: the deepest at which the default window's certificate fits in a file.
pub const MAP_DEPTH: u8 = 16;
/// Digits on either side of the decimal point, in an end of a box.
pub const MAP_PLACES: i64 = 300;
/// Rows in one table of thresholds.
pub const BOUNDARY_ROWS: usize = 10_000;
/// Bytes in a claims file.
pub const CLAIMS_FILE_BYTES: usize = 4 << 20;
/// Bytes in one row of a table.
pub const ROW_BYTES: usize = 1 << 20;
/// Columns of a table, as in a spreadsheet.
pub const COLUMNS: usize = 16_384;
/// Rows of a table that `batch` saves as a page, a LaTeX or Coq file, or a bundle.
pub const DOCUMENT_ROWS: usize = 200;

/// Turns of the recurrence that a Coq proof follows.
pub const COQ_TURNS: u64 = 20_000;
/// Moves of a game that a Coq proof replays.
pub const COQ_MOVES: usize = 120;
/// Obligations of one certificate that become Coq theorems.
pub const COQ_THEOREMS: usize = 5000;
/// The highest precision in a Coq proof.
pub const COQ_BITS: u64 = 65_536;
/// Theorems that Coq may fail on before the later ones are left untried.
pub const COQ_FAILURES: usize = 5;
/// `--budget`.
pub const BUDGET: u32 = 1000;
