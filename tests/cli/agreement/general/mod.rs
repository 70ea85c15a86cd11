//! General games. Both checkers must give each certificate the status that `docs/general-format.md`
//! asks for.

mod handwritten;
mod moved;
mod tables;
