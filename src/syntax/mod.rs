//! What people type, read into exact expressions, with errors that point at the place.
