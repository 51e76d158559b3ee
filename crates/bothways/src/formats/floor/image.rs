//! Occupancy images, in which dark is occupied.

use std::io::{BufRead, Seek};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::Pixels;
use crate::formats::InputError;

/// A square of 500 m at the usual 5 cm a pixel. In colour it takes 400 MB to decode.
const MAX_PIXELS: u64 = 100_000_000;

/// The grey in which ROS saves unknown space. Its usual threshold of 0.25 would read that as free.
const UNKNOWN: f64 = 205.0;

/// Which shades of grey are free.
#[derive(Clone, Copy)]
pub enum Shading {
    /// Those whose darkness, from 0 to 1, is below the threshold.
    LightIsFree(f64),
    /// Those whose lightness is.
    DarkIsFree(f64),
    /// A shade is a percentage of occupancy, so only 0.
    Raw,
}

/// Anything lighter than unknown space.
impl Default for Shading {
    fn default() -> Self {
        Self::LightIsFree(Self::USUAL_THRESHOLD)
    }
}

impl Shading {
    pub const USUAL_THRESHOLD: f64 = 1.0 - UNKNOWN / 255.0;

    fn is_free(self, shade: f64) -> bool {
        match self {
            Self::LightIsFree(threshold) => 1.0 - shade / 255.0 < threshold && shade != UNKNOWN,
            Self::DarkIsFree(threshold) => shade / 255.0 < threshold,
            Self::Raw => shade == 0.0,
        }
    }

    /// Reads a PNG or a PGM. As in ROS, a colour's shade is the mean of its channels. A pixel that is
    /// not opaque is unknown.
    pub fn read(self, file: impl BufRead + Seek) -> Result<Pixels, InputError> {
        let reader = ImageReader::new(file).with_guessed_format().map_err(InputError::new)?;
        let decoder = reader.into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let size = format!("an image of {width} x {height}");
            return Err(InputError::new(format!(
                "{size} is past the limit of {MAX_PIXELS} pixels"
            )));
        }
        // By the sum of three channels.
        let is_free: [bool; 766] = std::array::from_fn(|sum| self.is_free(sum as f64 / 3.0));
        let free = match DynamicImage::from_decoder(decoder).map_err(unreadable)? {
            DynamicImage::ImageLuma8(grey) => {
                grey.iter().map(|&shade| is_free[3 * usize::from(shade)]).collect()
            }
            other => {
                let known = |&[red, green, blue, alpha]: &[u8; 4]| {
                    alpha == u8::MAX
                        && is_free[[red, green, blue].map(usize::from).iter().sum::<usize>()]
                };
                other.into_rgba8().as_chunks().0.iter().map(known).collect()
            }
        };
        Ok(Pixels { width: width as usize, free })
    }
}

fn unreadable(error: ImageError) -> InputError {
    InputError::new(match error {
        ImageError::Unsupported(_) => "the image is neither a PNG nor a PGM".to_owned(),
        ImageError::Limits(_) => format!("the image is past the limit of {MAX_PIXELS} pixels"),
        _ => format!("the image is damaged or cut short: {error}"),
    })
}
