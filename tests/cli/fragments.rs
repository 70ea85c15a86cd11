//! LaTeX that goes into a paper with no hand edit.
