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
    /// The darkest fill, so that thin boxes show, and so do black and pale lines over them.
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

pub(super) fn channels(colour: Rgb) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// Each colour's name in a source file, its ink and its fill, in the order of [`Colour`].
const PALETTE: [(&str, Rgb, Rgb); 12] = [
    ("alice", 0x0a4f8c, 0x5c9ed9),
    ("bazza", 0xd27c00, 0xf7c470),
    ("drawn", 0x47706c, 0xf6f6f2),
    ("undecided", 0x7a1450, 0xa3316f),
    ("good", 0x00734f, 0x4fb391),
    ("bad", 0xb3261e, 0xd9665c),
    ("ink", 0x1a1a1a, 0x1a1a1a),
    ("muted", 0x777777, 0x888888),
    ("accent", 0x8e3a96, 0xb783bd),
    ("holds", 0x00734f, 0x4fb5a0),
    ("doubtful", 0x00734f, 0xc0e7ec),
    ("fails", 0xb3261e, 0xf9bc80),
];

/// A name for an ink or a fill of the palette, or for white.
pub(super) fn colour_name(colour: Rgb) -> String {
    match PALETTE.iter().find(|(_, ink, fill)| [*ink, *fill].contains(&colour)) {
        Some((name, ink, _)) if *ink == colour => (*name).into(),
        Some((name, ..)) => format!("{name}fill"),
        None => "blank".into(),
    }
}

impl Colour {
    /// For lines and letters on white.
    pub(super) fn ink(self) -> Rgb {
        PALETTE[self as usize].1
    }

    /// For boxes and bands.
    pub(super) fn fill(self) -> Rgb {
        PALETTE[self as usize].2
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
