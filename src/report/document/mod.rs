//! The one shape that every report has, and its printers.
