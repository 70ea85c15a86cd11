//! A referee's way from an article to its certificates.
