//! The colours of pictures.

use std::fmt;

/// A colour, by its use. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Floor,
    Wall,
    Text,
    Lattice,
    Alarm,
    /// What belongs to no one piece.
    Grey,
    Blue,
    Orange,
    Green,
    Pink,
    Sky,
    Vermilion,
}

use Ink::*;

impl Ink {
    pub const ALL: [Self; 12] =
        [Floor, Wall, Text, Lattice, Alarm, Grey, Blue, Orange, Green, Pink, Sky, Vermilion];

    /// The pieces' colours are Okabe and Ito's, which stay apart in all common kinds of colour
    /// blindness. Their yellow is too faint on white.
    pub fn of_piece(index: usize) -> Self {
        let colours = &Self::ALL[Blue as usize..];
        colours[index % colours.len()]
    }

    /// What reads well when written on this.
    pub fn contrast(self) -> Self {
        if matches!(self, Grey | Blue | Green | Vermilion) { Floor } else { Text }
    }

    pub fn rgb(self) -> [u8; 3] {
        let [_, rgb @ ..] = u32::to_be_bytes(match self {
            Floor => 0xffffff,
            Wall => 0xc3cad5,
            Text => 0x16202e,
            Lattice => 0xeaedf2,
            Alarm => 0xc4320a,
            Grey => 0x6b7686,
            Blue => 0x0072b2,
            Orange => 0xe69f00,
            Green => 0x009e73,
            Pink => 0xcc79a7,
            Sky => 0x56b4e9,
            Vermilion => 0xd55e00,
        });
        rgb
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb();
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
