//! The sizes past which input is refused. `docs/limits.md` lists them for users.

pub use crate::checker::limits::*;

/// `--digits`.
pub const DIGITS: u32 = 1_000_000;
/// The least `--max-bits`.
pub const LEAST_BITS: u32 = 16;
/// Nodes in an expression that the search for a proof writes out. Any typed claim fits, unless it nests φ.
pub const SEARCH_NODES: usize = 80_000;
/// `--digits` times the number of steps or moves.
pub const TOTAL_DIGITS: u64 = 5_000_000;
/// `--turns`.
pub const GAME_TURNS: u32 = 100_000;
/// `--depth`: the deepest at which the default window's certificate fits in a file.
pub const MAP_DEPTH: u8 = 16;
/// Rows in one table of thresholds.
pub const BOUNDARY_ROWS: usize = 10_000;
/// Bytes in a claims file.
pub const CLAIMS_FILE_BYTES: usize = 4 << 20;
/// Definitions in a claims file or on a command line. They are put in order by recursion.
pub const DEFINED_NAMES: usize = 500;
/// Arguments of a defined function.
pub const ARGUMENTS: usize = 16;
/// Steps of one claim, and earlier claims that it uses. Each step is searched with a whole budget.
pub const HINTS: usize = 100;
/// Names that share one bound or interval, as in `x, y > 0`. Each gets a copy of it.
pub const SHARERS: usize = 8;
/// Words of a command line, and named values in one word, whose other spellings are looked for.
pub const GUESSED_WORDS: usize = 200;
/// Characters of `--caption` and of `--name`.
pub const CAPTION: usize = 2000;
/// Characters of `--label` and of `--environment`.
pub const LATEX_KEY: usize = 100;
/// Bytes in one row of a table.
pub const ROW_BYTES: usize = 1 << 20;
/// Columns of a table, as in a spreadsheet.
pub const COLUMNS: usize = 16_384;
/// Rows of a table that `batch` saves as a page, a LaTeX or Coq file, or a bundle.
pub const DOCUMENT_ROWS: usize = 200;
/// Bytes of a table with its answers, which `batch` in Python keeps in memory.
#[cfg(feature = "python")]
pub const KEPT_TABLE_BYTES: usize = 2048 << 20;

/// Turns of the recurrence that a Coq proof follows.
pub const COQ_TURNS: u64 = 20_000;
/// Turns of a general game that a Coq proof follows.
pub const COQ_GENERAL_TURNS: u64 = 4000;
/// Moves of a game that a Coq proof replays.
pub const COQ_MOVES: usize = 120;
/// Obligations of one certificate that become Coq theorems.
pub const COQ_THEOREMS: usize = 5000;
/// Boxes of a map, or of a region of two variables, in a Coq theorem.
pub const COQ_BOXES: usize = 50_000;
/// Pieces of a region of one variable in a Coq theorem.
pub const COQ_PIECES: usize = 500;
/// Variables in a Coq theorem.
pub const COQ_VARIABLES: usize = 500;
/// Hypotheses of a Coq theorem, or atoms of a refuted claim, with the conditions under which they are defined.
pub const COQ_HYPOTHESES: usize = 4000;
/// Digits of a numeral in a Coq theorem.
pub const COQ_DIGITS: u64 = 2000;
/// The highest precision in a Coq proof.
pub const COQ_BITS: u64 = 65_536;
/// `--budget`.
pub const BUDGET: u32 = 1000;

/// `--digits` of `solve`. The checker compares on a range with at most 4096 bits.
pub const EDGE_DIGITS: u32 = 1000;
