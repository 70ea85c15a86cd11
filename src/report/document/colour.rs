//! The palette. Hues are told apart with any colour blindness, and fills differ in lightness, for
//! greyscale.

/// A colour, named by its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Colour {
    /// Blue.
    Alice,
    /// Orange.
    Bazza,
    /// Pale where it fills.
    Draw,
    /// The darkest fill, so that thin boxes show, but light enough for a black curve over them.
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
    /// A green fill, where a claim holds.
    Holding,
    /// A paler green, where it holds but perhaps vacuously.
    Doubtful,
    /// A fill that is much lighter than `Holding` and `Undecided`, where a claim fails.
    Failing,
}

/// Red, green and blue, as 0xRRGGBB.
pub(super) type Rgb = u32;

pub(super) const WHITE: Rgb = 0xff_ff_ff;

impl Colour {
    /// For lines and letters on white.
    pub(super) fn ink(self) -> Rgb {
        self.shades()[0]
    }

    /// For boxes.
    pub(super) fn fill(self) -> Rgb {
        self.shades()[1]
    }

    /// For what lies behind lines.
    pub(super) fn tint(self) -> Rgb {
        self.shades()[2]
    }

    fn shades(self) -> [Rgb; 3] {
        match self {
            Self::Alice => [0x0b5a9d, 0x5f9fd8, 0xb5d2ee],
            Self::Bazza => [0xc26a00, 0xf5c274, 0xfbe2b8],
            Self::Draw => [0x47706c, 0xf0f2f0, 0xf2f4f2],
            Self::Undecided => [0x7a1450, 0xc2478a, 0xd3a9c2],
            Self::Good => [0x00734f, 0x4fb391, 0xcfeadf],
            Self::Bad => [0xb3261e, 0xd9665c, 0xf5cdc9],
            Self::Ink => [0x1a1a1a, 0x1a1a1a, 0xd6d6d6],
            Self::Muted => [0x777777, 0xb5b5b5, 0xe9e9e9],
            Self::Accent => [0x8e3a96, 0xb783bd, 0xe9d8ec],
            Self::Holding => [0x00734f, 0x45a893, 0xcfeadf],
            Self::Doubtful => [0x00734f, 0xb4e0e0, 0xe4f4f4],
            Self::Failing => [0xb3261e, 0xf8c08a, 0xfbe2c8],
        }
    }

    /// What stands for its fill in the terminal.
    pub(super) fn shading(self) -> char {
        match self {
            Self::Alice | Self::Holding => '█',
            Self::Bazza | Self::Failing => '░',
            Self::Draw => '·',
            Self::Undecided => '?',
            Self::Good => '+',
            Self::Bad => '×',
            Self::Ink => '#',
            Self::Muted => ':',
            Self::Accent => '*',
            Self::Doubtful => '~',
        }
    }

    /// The parameters of its ANSI escape code.
    pub(super) fn ansi(self) -> &'static str {
        match self {
            Self::Alice => "34",
            Self::Bazza => "33",
            Self::Draw => "36",
            Self::Undecided | Self::Accent => "35",
            Self::Good | Self::Holding | Self::Doubtful => "32",
            Self::Bad | Self::Failing => "31",
            Self::Ink | Self::Muted => "39",
        }
    }
}
