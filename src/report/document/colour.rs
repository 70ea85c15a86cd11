//! The palette. Hues are told apart with any colour blindness, and fills differ in lightness, for greyscale.

/// A colour, named by its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Blue.
    Alice,
    /// Orange.
    Bazza,
    /// Pale where it fills.
    Draw,
    /// Nearly black where it fills, so that thin boxes show.
    Undecided,
    /// Green: proved, valid.
    Good,
    /// Red: refuted, a mistake.
    Bad,
    /// Black.
    Ink,
    /// Grey, for guides.
    Muted,
    /// Purple, for what is neither player's.
    Accent,
}

impl Colour {
    /// The parameters of its ANSI escape code.
    pub(super) fn ansi(self) -> &'static str {
        match self {
            Self::Alice => "34",
            Self::Bazza => "33",
            Self::Draw => "36",
            Self::Undecided | Self::Accent => "35",
            Self::Good => "32",
            Self::Bad => "31",
            Self::Ink | Self::Muted => "39",
        }
    }
}
