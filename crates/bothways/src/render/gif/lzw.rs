//! GIF's LZW compression, for frames that are nearly all one colour.
//!
//! A general encoder looks up every pixel in its dictionary, which would be nine tenths of the time
//! of an animation. This one keeps the runs of the common colour in a list by their length, so it
//! takes a whole run in one look-up.

type Code = u16;

/// The codes below [`CLEAR`] stand for single pixels.
const PIXEL_BITS: u8 = 8;
const CLEAR: Code = 1 << PIXEL_BITS;
const END: Code = CLEAR + 1;
/// The format allows codes of up to 12 bits.
const LAST_CODE: Code = (1 << 12) - 1;

/// The strings of pixels that have a code. Each frame starts afresh, but can use the same memory.
pub struct Compressor {
    /// By the code of all but its last pixel and by that pixel, the code of each string, or 0.
    strings: Vec<[Code; 1 << PIXEL_BITS]>,
    /// The entries of `strings` that are in use, in the order of their codes.
    entries: Vec<(Code, u8)>,
    /// The codes of 1, 2, 3... pixels of the common colour.
    runs: Vec<Code>,
    common: u8,
}

impl Compressor {
    pub fn new(common: u8) -> Self {
        let strings = vec![[0; _]; usize::from(LAST_CODE) + 1];
        Self { strings, entries: Vec::new(), runs: vec![common.into()], common }
    }

    /// The image data of a frame, as [`gif::Encoder::write_lzw_pre_encoded_frame`] takes it.
    pub fn compress(&mut self, mut pixels: &[u8]) -> Vec<u8> {
        let mut out = Bits { bytes: vec![PIXEL_BITS], pending: 0, count: 0 };
        self.clear();
        out.push(CLEAR, self.code_bits());
        while !pixels.is_empty() {
            let (code, length) = self.longest_prefix(pixels);
            out.push(code, self.code_bits());
            pixels = &pixels[length..];
            // A decoder counts an entry for the last code too, which may widen the one after it.
            self.add(code, pixels.first().copied().unwrap_or(self.common));
            if self.newest() == LAST_CODE {
                out.push(CLEAR, self.code_bits());
                self.clear();
            }
        }
        out.push(END, self.code_bits());
        out.finish()
    }

    fn clear(&mut self) {
        for (prefix, pixel) in self.entries.drain(..) {
            self.strings[usize::from(prefix)][usize::from(pixel)] = 0;
        }
        self.runs.truncate(1);
    }

    fn newest(&self) -> Code {
        END + self.entries.len() as Code
    }

    fn code_bits(&self) -> u32 {
        self.newest().ilog2() + 1
    }

    /// The code and the length of the longest string with which `pixels` begin.
    fn longest_prefix(&self, pixels: &[u8]) -> (Code, usize) {
        let within_longest_run = &pixels[..self.runs.len().min(pixels.len())];
        let (mut code, mut length) = match leading(self.common, within_longest_run) {
            0 => (pixels[0].into(), 1),
            run => (self.runs[run - 1], run),
        };
        for &next in &pixels[length..] {
            match self.strings[usize::from(code)][usize::from(next)] {
                0 => break,
                longer => (code, length) = (longer, length + 1),
            }
        }
        (code, length)
    }

    fn add(&mut self, prefix: Code, pixel: u8) {
        self.entries.push((prefix, pixel));
        let code = self.newest();
        self.strings[usize::from(prefix)][usize::from(pixel)] = code;
        if pixel == self.common && self.runs.last() == Some(&prefix) {
            self.runs.push(code);
        }
    }
}

/// How many of the first `pixels` have this colour. Whole blocks are compared as vectors.
fn leading(colour: u8, pixels: &[u8]) -> usize {
    const BLOCK: usize = 16;
    let blocks = pixels.as_chunks().0.iter().take_while(|&&block| block == [colour; BLOCK]);
    let whole = BLOCK * blocks.count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == colour).count()
}

/// Codes packed into bytes, lowest bit first.
struct Bits {
    bytes: Vec<u8>,
    /// The `count` bits that do not yet fill a byte.
    pending: u32,
    count: u32,
}

impl Bits {
    fn push(&mut self, code: Code, bits: u32) {
        self.pending |= u32::from(code) << self.count;
        self.count += bits;
        while self.count >= u8::BITS {
            self.bytes.push(self.pending as u8);
            (self.pending, self.count) = (self.pending >> u8::BITS, self.count - u8::BITS);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.push(0, u8::BITS - 1);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decompress(data: Vec<u8>, width: u16, height: u16) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 3 * 256]).unwrap();
        let frame = gif::Frame { width, height, buffer: data.into(), ..gif::Frame::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        let mut decoder = options.read_info(&file[..]).unwrap();
        decoder.read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    #[test]
    fn a_decoder_gets_the_pixels_back() {
        let (mut rng, mut compressor) = (fastrand::Rng::with_seed(1), Compressor::new(7));
        // Noise ends on each code around those that widen or clear; the rest is ever more sparse.
        let noise = (1..600).chain(3800..4000).map(|width| (width, 1, 1));
        let sparse = [2, 10, 100, 5000, u32::MAX].map(|rarity| (1000, 300, rarity));
        for (width, height, rarity) in noise.chain(sparse) {
            let pixel = |_| if rng.u32(..rarity) == 0 { rng.u8(..) } else { 7 };
            let pixels: Vec<_> = (0..u32::from(width) * u32::from(height)).map(pixel).collect();
            let data = compressor.compress(&pixels);
            assert!(decompress(data, width, height) == pixels, "{width}, {rarity}");
        }
    }
}
