//! The quick way to read most numbers.

use super::number::{POWERS_OF_TEN, split_sign};

/// A number such as `-12.50`, of at most 18 digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plain {
    pub is_negative: bool,
    pub digits: u64,
    /// How many digits follow the point, if there is one.
    pub scale: Option<u8>,
}

impl Plain {
    #[inline]
    pub fn parse(text: &[u8]) -> Option<Self> {
        let (is_negative, text) = split_sign(text);
        if text.len() > 18 {
            return None;
        }
        let (mut digits, mut point) = (0, None);
        for (index, &byte) in text.iter().enumerate() {
            match byte.wrapping_sub(b'0') {
                digit @ 0..=9 => digits = digits * 10 + u64::from(digit),
                _ if byte == b'.' && point.is_none() => point = Some(index),
                _ => return None,
            }
        }
        let scale = point.map(|point| (text.len() - point - 1) as u8);
        (text.len() > usize::from(point.is_some())).then_some(Self { is_negative, digits, scale })
    }

    /// Reads up to eight digits, perhaps with a point among them, as one word: a loop would mispredict their number.
    /// It looks past the number, so it takes all of the text around it.
    #[inline(always)]
    pub fn parse_short(text: &[u8], start: usize, len: usize) -> Option<Self> {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let word = u64::from_le_bytes(*text.get(start..)?.first_chunk().filter(|_| (1..=8).contains(&len))?);
        let mut digits = (word ^ (u64::from(b'0') * EACH)) << (64 - 8 * len);
        let others = (digits.wrapping_add((0x80 - 10) * EACH) | digits) >> 7 & EACH;
        let mut scale = None;
        if others != 0 {
            if len == 1 || others & (others - 1) != 0 || (digits >> others.trailing_zeros()) as u8 != b'.' ^ b'0' {
                return None;
            }
            let before_point = others - 1;
            digits = (digits & before_point) << 8 | digits & (!before_point << 8);
            scale = Some(others.leading_zeros() as u8 / 8);
        }
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        Some(Self { is_negative: false, digits: fours.wrapping_mul(10_000 << 32 | 1) >> 32, scale })
    }

    /// Only if the digits are exact as a double, since then one division rounds correctly.
    #[inline(always)]
    pub fn double(self) -> Option<f64> {
        let size = self.digits as i64 as f64 / POWERS_OF_TEN[usize::from(self.scale.unwrap_or(0))] as i64 as f64;
        (self.digits < 1 << f64::MANTISSA_DIGITS).then_some(if self.is_negative { -size } else { size })
    }

    /// Only if it fits a decimal of up to 18 digits without rounding.
    #[inline(always)]
    pub fn unscaled(self, precision: u8, scale: u8) -> Option<i64> {
        let missing = usize::from(scale.checked_sub(self.scale.unwrap_or(0))?);
        let fits = precision <= 18 && self.digits < POWERS_OF_TEN[usize::from(precision) - missing];
        let size = fits.then(|| (self.digits * POWERS_OF_TEN[missing]) as i64)?;
        Some(if self.is_negative { -size } else { size })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_number_reads_as_any_other() {
        let letters = *b"079./:\xff";
        for len in 0..=8 {
            for pick in (0..7usize.pow(len)).step_by(if len > 5 { 101 } else { 1 }) {
                let mut text: Vec<u8> = (0..len).map(|place| letters[pick / 7usize.pow(place) % 7]).collect();
                let expected = Plain::parse(&text);
                text.extend(b"1.234567");
                assert_eq!(Plain::parse_short(&text, 0, len as usize), expected, "{text:?}");
            }
        }
    }
}
