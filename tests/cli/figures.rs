//! Pictures as files, and their panels.
