//! Exact arithmetic on unscaled decimals, and their conversion to and from doubles.

use crate::data::text::{Plain, parse_double, power_of_ten, write_double, write_java_decimal, write_long};
use crate::data::{Column, Layout, TypeKind, Value, Values};
use ethnum::I256;
use std::cmp::Ordering;
use std::rc::Rc;

pub const MAX_PRECISION: u8 = 38;
/// Stands for a number that is too large for any decimal.
const OVERFLOW: i128 = i128::MAX;
/// The largest power of ten in an `I256`.
const WIDEST: i32 = 76;

/// An integer type counts as the decimal that holds it.
pub fn precision_and_scale(kind: &TypeKind) -> (u8, u8) {
    match *kind {
        TypeKind::Decimal { precision, scale } => (precision, scale),
        TypeKind::TinyInt => (3, 0),
        TypeKind::SmallInt => (5, 0),
        TypeKind::Int => (10, 0),
        _ => (19, 0),
    }
}

pub fn scale(kind: &TypeKind) -> i32 {
    precision_and_scale(kind).1.into()
}

/// NULL if the number has more digits than the type.
pub fn value(unscaled: i128, kind: &TypeKind) -> Value {
    match kind.layout() {
        _ if unscaled.unsigned_abs() >= power_of_ten(precision_and_scale(kind).0) as u128 => Value::Null,
        Layout::Wide => Value::Wide(unscaled),
        _ => Value::Long(unscaled as i64),
    }
}

/// As `value`, for many rows.
pub fn column(mut unscaled: Vec<i128>, mut nulls: Option<Vec<bool>>, kind: &TypeKind) -> Rc<Column> {
    let (bound, len) = (power_of_ten(precision_and_scale(kind).0), unscaled.len());
    for (row, value) in unscaled.iter_mut().enumerate().filter(|(_, value)| **value >= bound || **value <= -bound) {
        *value = 0;
        nulls.get_or_insert_with(|| vec![false; len])[row] = true;
    }
    let values = match kind.layout() {
        Layout::Wide => Values::Wide(unscaled),
        _ => Values::Long(unscaled.iter().map(|&value| value as i64).collect()),
    };
    Rc::new(Column { values, nulls })
}

pub fn unscaled(value: &Value) -> i128 {
    match *value {
        Value::Long(value) => value.into(),
        Value::Wide(value) => value,
        Value::Bool(value) => value.into(),
        _ => 0,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    HalfUp,
    TowardZero,
    Floor,
    Ceiling,
}

impl Rounding {
    /// What to add to a quotient that was cut toward zero, when it left a remainder.
    #[inline]
    fn step(self, is_negative: bool, is_half_or_more: bool) -> i64 {
        let is_away = match self {
            Self::HalfUp => is_half_or_more,
            Self::TowardZero => false,
            Self::Floor => is_negative,
            Self::Ceiling => !is_negative,
        };
        i64::from(is_away) * if is_negative { -1 } else { 1 }
    }
}

#[inline(never)]
fn wide_product(a: I256, b: I256) -> Option<I256> {
    a.checked_mul(b)
}

/// Moves the point right.
#[inline(never)]
fn scaled_up(value: I256, digits: i32) -> Option<I256> {
    if digits > WIDEST {
        return (value == 0).then_some(value);
    }
    let half = digits.min(MAX_PRECISION.into());
    wide_product(wide_product(value, power_of_ten(half as u8).into())?, power_of_ten((digits - half) as u8).into())
}

#[inline(never)]
fn wide_quotient(dividend: I256, divisor: I256, rounding: Rounding) -> I256 {
    let (quotient, remainder) = dividend.div_rem(divisor);
    let is_half_or_more = remainder.abs() >= divisor.abs() - remainder.abs();
    let step = rounding.step((dividend < 0) != (divisor < 0), is_half_or_more);
    quotient + I256::from(if remainder == 0 { 0 } else { step })
}

/// Most decimals are small, and wasm divides 64 bits in one instruction.
fn quotient(dividend: i128, divisor: i128, rounding: Rounding) -> i128 {
    let (Ok(dividend), Ok(divisor @ 1..)) = (i64::try_from(dividend), i64::try_from(divisor)) else {
        return narrowed(Some(wide_quotient(dividend.into(), divisor.into(), rounding)));
    };
    let remainder = (dividend % divisor).abs();
    let step = rounding.step(dividend < 0, remainder >= divisor - remainder);
    i128::from(dividend / divisor + if remainder == 0 { 0 } else { step })
}

fn narrowed(value: Option<I256>) -> i128 {
    value.and_then(|value| i128::try_from(value).ok()).unwrap_or(OVERFLOW)
}

/// Moves the point right by `digits`, or left if they are negative.
#[inline(never)]
fn wide_shifted(value: I256, digits: i32, rounding: Rounding) -> i128 {
    let divided = |divisor| wide_quotient(value, divisor, rounding);
    narrowed(match digits {
        0.. => scaled_up(value, digits),
        _ => scaled_up(I256::ONE, digits.saturating_neg().min(WIDEST)).map(divided),
    })
}

#[inline]
fn small_product(a: i128, b: i128) -> Option<i128> {
    match (i32::try_from(a), i32::try_from(b)) {
        (Ok(a), Ok(b)) => Some((i64::from(a) * i64::from(b)).into()),
        _ => Some(i128::from(i64::try_from(a).ok()?) * i128::from(i64::try_from(b).ok()?)),
    }
}

/// `unscaled` × 10^-`scale`.
#[derive(Clone, Copy)]
pub struct Decimal {
    pub unscaled: i128,
    pub scale: i32,
}

impl Decimal {
    pub fn of(value: &Value, kind: &TypeKind) -> Self {
        Self { unscaled: unscaled(value), scale: scale(kind) }
    }

    /// Of a well-formed number, such as `-1.50E7`, with up to 38 digits.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(Plain { is_negative, digits, scale }) = Plain::parse(text.as_bytes()) {
            let unscaled = if is_negative { -i128::from(digits) } else { digits.into() };
            return Some(Self { unscaled, scale: scale.unwrap_or(0).into() });
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let scale = i32::from(i16::try_from(fraction.len()).ok()?) - i32::from(exponent.parse::<i16>().ok()?);
        Some(Self { unscaled: [whole, fraction].concat().parse().ok()?, scale })
    }

    /// `BigDecimal.valueOf`: the digits that Java prints. `None` for NaN and the infinities.
    pub fn of_double(value: f64) -> Option<Self> {
        let mut text = String::new();
        write_double(&mut text, value);
        Self::parse(&text)
    }

    pub fn to_double(self) -> f64 {
        if self.unscaled.unsigned_abs() < 1 << 53 && (0..=18).contains(&self.scale) {
            return self.unscaled as i64 as f64 / double_power(self.scale);
        }
        parse_double(self.to_java_text().as_bytes()).unwrap_or(f64::NAN)
    }

    /// `BigDecimal.toString`.
    pub fn to_java_text(self) -> String {
        let mut out = String::new();
        self.write_java_text(&mut out);
        out
    }

    pub fn write_java_text(self, out: &mut String) {
        if let Ok(scale) = u8::try_from(self.scale) {
            return write_java_decimal(out, self.unscaled, scale);
        }
        let fraction_digits = self.unscaled.unsigned_abs().checked_ilog10().unwrap_or(0);
        write_java_decimal(out, self.unscaled, fraction_digits as u8);
        out.push_str(if self.scale < 0 { "E+" } else { "E" });
        write_long(out, i64::from(fraction_digits) - i64::from(self.scale));
    }

    /// The unscaled value at another scale, or one too large for any decimal.
    #[inline]
    pub fn at_scale(self, scale: i32, rounding: Rounding) -> i128 {
        if scale == self.scale { self.unscaled } else { self.shifted(scale.saturating_sub(self.scale), rounding) }
    }

    #[inline(never)]
    fn shifted(self, digits: i32, rounding: Rounding) -> i128 {
        let narrow = match digits {
            1..=18 => small_product(self.unscaled, power_of_ten(digits as u8)),
            -18..=0 => Some(quotient(self.unscaled, power_of_ten(-digits as u8), rounding)),
            _ => None,
        };
        narrow.unwrap_or_else(|| wide_shifted(self.unscaled.into(), digits, rounding))
    }

    /// With at most `digits` after the point; with a negative count, zeros before it.
    pub fn rounded(self, digits: i32, rounding: Rounding) -> Self {
        if digits >= self.scale { self } else { Self { unscaled: self.at_scale(digits, rounding), scale: digits } }
    }

    /// Both at the larger of their scales. They are values of DECIMAL types, so they fit.
    #[inline(never)]
    fn aligned(self, other: Self) -> (I256, I256, i32) {
        let scale = self.scale.max(other.scale);
        let wide = |number: Self| scaled_up(number.unscaled.into(), scale - number.scale).unwrap_or_default();
        (wide(self), wide(other), scale)
    }

    /// As `aligned`, if they are small enough to add.
    #[inline]
    fn narrowly_aligned(self, other: Self) -> Option<(i128, i128, i32)> {
        let scale = self.scale.max(other.scale);
        let (a, b) = (self.at_scale(scale, Rounding::HalfUp), other.at_scale(scale, Rounding::HalfUp));
        ((a.unsigned_abs() | b.unsigned_abs()) < 1 << 126).then_some((a, b, scale))
    }

    pub fn compare(self, other: Self) -> Ordering {
        if let Some((a, b, _)) = self.narrowly_aligned(other) {
            return a.cmp(&b);
        }
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }

    /// This and the operations below give what `at_scale` gives of the result, rounded half up.
    pub fn plus(self, other: Self, scale: i32) -> i128 {
        if let Some((a, b, common)) = self.narrowly_aligned(other) {
            return Self { unscaled: a + b, scale: common }.at_scale(scale, Rounding::HalfUp);
        }
        let (a, b, common) = self.aligned(other);
        wide_shifted(a + b, scale - common, Rounding::HalfUp)
    }

    pub fn minus(self, other: Self, scale: i32) -> i128 {
        self.plus(Self { unscaled: -other.unscaled, ..other }, scale)
    }

    #[inline]
    pub fn times(self, other: Self, scale: i32) -> i128 {
        let exact_scale = self.scale + other.scale;
        match small_product(self.unscaled, other.unscaled) {
            Some(unscaled) => Self { unscaled, scale: exact_scale }.at_scale(scale, Rounding::HalfUp),
            None => wide_product(self.unscaled.into(), other.unscaled.into())
                .map_or(OVERFLOW, |product| wide_shifted(product, scale - exact_scale, Rounding::HalfUp)),
        }
    }

    /// The divisor is not zero.
    pub fn divided_by(self, divisor: Self, scale: i32) -> i128 {
        let digits = scale + divisor.scale - self.scale;
        match self.at_scale(self.scale + digits.max(0), Rounding::HalfUp) {
            dividend if digits >= 0 && dividend != OVERFLOW => quotient(dividend, divisor.unscaled, Rounding::HalfUp),
            _ => {
                let dividend = scaled_up(self.unscaled.into(), digits.max(0));
                let divisor = scaled_up(divisor.unscaled.into(), (-digits).max(0));
                narrowed(dividend.zip(divisor).map(|(a, b)| wide_quotient(a, b, Rounding::HalfUp)))
            }
        }
    }

    /// The divisor is not zero.
    pub fn remainder(self, divisor: Self, scale: i32) -> i128 {
        if let Some((a, b, common)) = self.narrowly_aligned(divisor) {
            let unscaled = a - quotient(a, b, Rounding::TowardZero) * b;
            return Self { unscaled, scale: common }.at_scale(scale, Rounding::HalfUp);
        }
        let (a, b, common) = self.aligned(divisor);
        let multiple = wide_product(wide_quotient(a, b, Rounding::TowardZero), b).unwrap_or_default();
        wide_shifted(a - multiple, scale - common, Rounding::HalfUp)
    }
}

/// Up to 10¹⁸.
#[inline]
pub fn double_power(digits: i32) -> f64 {
    power_of_ten(digits as u8) as i64 as f64
}

/// A double's printed digits, rounded. `None` for NaN and the infinities.
pub fn round_double(value: f64, digits: i32, rounding: Rounding) -> Option<Decimal> {
    if (0..=15).contains(&digits) && matches!(rounding, Rounding::HalfUp | Rounding::TowardZero) {
        // Away from where the outcome changes, the error of one multiplication cannot change it.
        let scaled = value.abs() * double_power(digits) + if rounding == Rounding::HalfUp { 0.5 } else { 0.0 };
        if scaled < 1e11 && (0.001..0.999).contains(&(scaled - scaled.floor())) {
            return Some(Decimal { unscaled: (scaled.floor().copysign(value) as i64).into(), scale: digits });
        }
    }
    Some(Decimal::of_double(value)?.rounded(digits, rounding))
}
