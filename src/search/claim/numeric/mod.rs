//! Numbers that steer the search: rough values, sample points, short numerals and boxes. None of
//! them proves anything.

pub mod boxes;
pub mod margin;
pub mod rough;
pub mod sample;
pub mod simple;
