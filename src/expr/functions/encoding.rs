//! Hashes, character sets, Base64, hexadecimal, URLs and IP addresses.

use super::push;
use super::strings::utf16;
use crate::data::text::write_long;
use crate::data::{DataType, TypeKind, Value};
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::expr::args::Row;
use crate::expr::cast::parse;
use crate::expr::function::Run::{Rows, Text};
use crate::expr::function::{Function, function, returns};
use crate::expr::java::url::Url;
use crate::expr::types::{is_approximate, is_integer, is_text};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sha2::Digest;
use std::fmt::Write;

pub const FUNCTIONS: &[Function] = &[
    function("MD5", "s|y", |args| hex_type(args, 32), Text(|row, out| push_hex(out, &md5::Md5::digest(row.bytes(0))))),
    function(
        "SHA1",
        "s|y",
        |args| hex_type(args, 40),
        Text(|row, out| push_hex(out, &sha1::Sha1::digest(row.bytes(0)))),
    ),
    function("SHA224", "s|y", |args| hex_type(args, 56), Text(|row, out| sha2(out, row.bytes(0), 224))),
    function("SHA256", "s|y", |args| hex_type(args, 64), Text(|row, out| sha2(out, row.bytes(0), 256))),
    function("SHA384", "s|y", |args| hex_type(args, 96), Text(|row, out| sha2(out, row.bytes(0), 384))),
    function("SHA512", "s|y", |args| hex_type(args, 128), Text(|row, out| sha2(out, row.bytes(0), 512))),
    function("SHA2", "si|yi", sha2_type, Text(|row, out| sha2(out, row.bytes(0), row.long(1)))),
    function("HASH_CODE", ".", hash_code_type, Rows(hash_code)),
    function("TO_BASE64", "s|y", returns::string, Text(|row, out| push(out, Some(&BASE64.encode(row.bytes(0)))))),
    function("FROM_BASE64", "s|y", returns::string, Text(from_base64)),
    function("BIN", "l", returns::string, Text(|row, out| Ok(write!(out, "{:b}", row.long(0)).is_ok()))),
    function("HEX", "l|s", returns::string, Text(hex)),
    function("UNHEX", "?s", |_| Ok(TypeKind::BYTES.nullable()), Rows(unhex)),
    function(
        "ASCII",
        "s",
        returns::int,
        Rows(|row| Ok(Value::Long(row.bytes(0).first().map_or(0, |&byte| byte as i8).into()))),
    ),
    function("CHR", "l", returns::nullable_string, Text(character)),
    function("ENCODE", "ss", |args| returns::following(args, TypeKind::BYTES), Rows(encode)),
    function("DECODE", "ys", returns::string, Text(decode)),
    function("URL_ENCODE", "?s", returns::nullable_string, Text(url_encode)),
    function("URL_DECODE", "?s", returns::nullable_string, Text(url_decode)),
    function("PARSE_URL", "ss|sss", returns::nullable_string, Text(|row, out| push(out, url_part(row)))),
    function(
        "INET_ATON",
        "?s",
        |_| Ok(TypeKind::BigInt.nullable()),
        Rows(|row| Ok(address(row.text(0)).map_or(Value::Null, Value::Long))),
    ),
    function("INET_NTOA", "?l", returns::nullable_string, Text(dotted)),
];

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

fn hex_type(args: &[Expr], digits: u32) -> Result<DataType> {
    returns::following(args, TypeKind::Char(digits))
}

fn push_hex(out: &mut String, bytes: &[u8]) -> Result<bool> {
    for part in bytes.chunks(64) {
        let mut digits = [[0; 2]; 64];
        for (pair, byte) in digits.iter_mut().zip(part) {
            *pair = [byte >> 4, byte & 0xF].map(|digit| digit + if digit < 10 { b'0' } else { b'a' - 10 });
        }
        out.push_str(str::from_utf8(digits[..part.len()].as_flattened()).unwrap_or_default());
    }
    Ok(true)
}

pub fn decode_hex(digits: &[u8]) -> Option<Vec<u8>> {
    let digit = |byte: Option<&u8>| char::from(*byte?).to_digit(16);
    digits.chunks(2).map(|pair| Some((digit(pair.first())? << 4 | digit(pair.get(1))?) as u8)).collect()
}

fn sha2_type(args: &mut [Expr]) -> Result<DataType> {
    if let Some(bits) = args[1].as_long() {
        sha2(&mut String::new(), &[], bits).map_err(|error| Error::invalid(&error.message))?;
    }
    returns::following(args, TypeKind::VarChar(128))
}

fn sha2(out: &mut String, bytes: &[u8], bits: i64) -> Result<bool> {
    match bits {
        224 => push_hex(out, &sha2::Sha224::digest(bytes)),
        256 => push_hex(out, &sha2::Sha256::digest(bytes)),
        384 => push_hex(out, &sha2::Sha384::digest(bytes)),
        512 => push_hex(out, &sha2::Sha512::digest(bytes)),
        _ => Err(Error::data("the length must be 224, 256, 384 or 512")),
    }
}

fn hash_code_type(args: &mut [Expr]) -> Result<DataType> {
    match args[0].type_kind() {
        kind if is_text(kind) || is_integer(kind) || is_approximate(kind) || *kind == TypeKind::Boolean => {
            returns::int(args)
        }
        kind => Err(Error::unsupported(format!("HASH_CODE of a {kind} is not supported"))),
    }
}

/// Java's `hashCode`, made positive for a string.
fn hash_code(row: &Row) -> Result<Value> {
    let folded = |bits: u64| (bits ^ (bits >> 32)) as i32;
    if is_text(row.kind(0)) {
        let (text, next) = (row.text(0), |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into()));
        let hash =
            if text.is_ascii() { text.bytes().map(u16::from).fold(0, next) } else { text.encode_utf16().fold(0, next) };
        return Ok(Value::Long(hash.wrapping_abs().into()));
    }
    let hash = match (row.value(0), row.kind(0)) {
        (Value::Bool(value), _) => {
            if value {
                1231
            } else {
                1237
            }
        }
        (Value::Double(number), TypeKind::Float) => (number as f32).to_bits() as i32,
        (Value::Double(number), _) => folded(number.to_bits()),
        (_, TypeKind::BigInt) => folded(row.long(0) as u64),
        _ => row.long(0) as i32,
    };
    Ok(Value::Long(hash.into()))
}

fn from_base64(row: &Row, out: &mut String) -> Result<bool> {
    let bytes = BASE64.decode(row.bytes(0)).map_err(|_| Error::data("it is not Base64"))?;
    push(out, Some(&String::from_utf8_lossy(&bytes)))
}

fn hex(row: &Row, out: &mut String) -> Result<bool> {
    if is_integer(row.kind(0)) {
        return Ok(write!(out, "{:X}", row.long(0)).is_ok());
    }
    let start = out.len();
    push_hex(out, row.bytes(0))?;
    out[start..].make_ascii_uppercase();
    Ok(true)
}

/// Of an odd number of digits, the first becomes a zero byte.
fn unhex(row: &Row) -> Result<Value> {
    let (odd, pairs) = row.bytes(0).split_at(row.bytes(0).len() % 2);
    let bytes = decode_hex(pairs).filter(|_| odd.iter().all(u8::is_ascii_hexdigit));
    Ok(bytes.map_or(Value::Null, |bytes| Value::Binary([&[0][..odd.len()], &bytes].concat().into())))
}

fn character(row: &Row, out: &mut String) -> Result<bool> {
    out.extend((row.long(0) >= 0).then_some(char::from(row.long(0) as u8)));
    Ok(true)
}

#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    /// One byte for each character up to this one.
    UpTo(char),
    /// Big-endian after a byte order mark, if the order is not given.
    Utf16 {
        is_big_endian: Option<bool>,
    },
}

fn charset(name: &str) -> Result<Charset> {
    Ok(match &*name.to_ascii_uppercase() {
        "UTF-8" | "UTF8" => Charset::Utf8,
        "US-ASCII" | "ASCII" => Charset::UpTo('\x7f'),
        "ISO-8859-1" | "LATIN1" => Charset::UpTo('\u{ff}'),
        "UTF-16" => Charset::Utf16 { is_big_endian: None },
        "UTF-16BE" => Charset::Utf16 { is_big_endian: Some(true) },
        "UTF-16LE" => Charset::Utf16 { is_big_endian: Some(false) },
        _ => {
            return Err(Error::unsupported(format!("The character set '{name}' is not supported"))
                .with_hint("Use US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE or UTF-16LE."));
        }
    })
}

fn encode(row: &Row) -> Result<Value> {
    let text = row.text(0);
    let bytes: Vec<u8> = match charset(row.text(1))? {
        Charset::Utf8 => text.into(),
        Charset::UpTo(last) => {
            text.chars().map(|character| if character <= last { character } else { '?' } as u8).collect()
        }
        Charset::Utf16 { is_big_endian } => {
            let mark = (is_big_endian.is_none() && !text.is_empty()).then_some(0xFEFF);
            let to_bytes = if is_big_endian == Some(false) { u16::to_le_bytes } else { u16::to_be_bytes };
            mark.into_iter().chain(utf16(text)).flat_map(to_bytes).collect()
        }
    };
    Ok(Value::Binary(bytes.into()))
}

fn decode(row: &Row, out: &mut String) -> Result<bool> {
    const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
    let bytes = row.bytes(0);
    match charset(row.text(1))? {
        Charset::Utf8 => out.push_str(&String::from_utf8_lossy(bytes)),
        Charset::UpTo(last) => {
            out.extend(bytes.iter().map(|&byte| if char::from(byte) <= last { byte.into() } else { UNKNOWN }))
        }
        Charset::Utf16 { is_big_endian } => {
            let (is_big_endian, bytes) = match (is_big_endian, bytes) {
                (None, [0xFF, 0xFE, rest @ ..]) => (false, rest),
                (None, [0xFE, 0xFF, rest @ ..]) => (true, rest),
                _ => (is_big_endian != Some(false), bytes),
            };
            let from_bytes = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(UNKNOWN as u16, from_bytes));
            out.extend(char::decode_utf16(units).map(|character| character.unwrap_or(UNKNOWN)));
        }
    }
    Ok(true)
}

/// As an HTML form does it, with `+` for a blank.
fn url_encode(row: &Row, out: &mut String) -> Result<bool> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'*').remove(b'-').remove(b'.').remove(b'_');
    out.extend(utf8_percent_encode(row.text(0), ESCAPED).map(|piece| if piece == "%20" { "+" } else { piece }));
    Ok(true)
}

fn url_decode(row: &Row, out: &mut String) -> Result<bool> {
    let text = row.text(0).replace('+', " ");
    let is_well_formed = text.split('%').skip(1).all(|after| after.as_bytes().get(..2).and_then(decode_hex).is_some());
    push(out, is_well_formed.then(|| percent_decode_str(&text).decode_utf8_lossy()).as_deref())
}

fn url_part<'a>(row: &'a Row) -> Option<&'a str> {
    let url = Url::parse(row.text(0))?;
    match row.text(1) {
        "QUERY" if row.has(2) => {
            url.query?.split('&').find_map(|pair| pair.strip_prefix(row.text(2))?.strip_prefix('='))
        }
        _ if row.has(2) => None,
        "QUERY" => url.query,
        "HOST" => Some(url.host),
        "PATH" => Some(url.path),
        "REF" => url.reference,
        "PROTOCOL" => Some(url.protocol),
        "FILE" => Some(url.file),
        "AUTHORITY" => url.authority,
        "USERINFO" => url.user_info,
        _ => None,
    }
}

/// In a short form such as `127.1`, the last number is still the last byte.
fn address(text: &str) -> Option<i64> {
    let bytes =
        text.split('.').map(|byte| parse::digits(byte).filter(|&byte| byte < 256)).collect::<Option<Vec<_>>>()?;
    let (last, leading) = bytes.split_last().filter(|_| bytes.len() <= 4)?;
    Some(leading.iter().zip([24, 16, 8]).map(|(byte, shift)| byte << shift).sum::<i64>() + last)
}

fn dotted(row: &Row, out: &mut String) -> Result<bool> {
    let Ok(address) = u32::try_from(row.long(0)) else { return Ok(false) };
    for (at, byte) in address.to_be_bytes().into_iter().enumerate() {
        out.push_str(if at == 0 { "" } else { "." });
        write_long(out, byte.into());
    }
    Ok(true)
}
