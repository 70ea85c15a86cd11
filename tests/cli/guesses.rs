//! What a new user types before reading the manual.
