//! JSON strings, with Jackson's escapes.

use std::fmt::Write;

const ESCAPED: &[u8; 7] = b"\"\\\x08\x0c\n\r\t";
const ESCAPE_LETTERS: &[u8; 7] = b"\"\\bfnrt";

/// `text` is well formed, and lay between a string's quotes. Half a surrogate pair becomes `?`, as in Java.
pub fn unescape(out: &mut String, mut text: &str) {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    while let Some(at) = text.find('\\') {
        out.push_str(&text[..at]);
        text = &text[at..];
        if let Some(first) = unit(text) {
            let decoded = char::decode_utf16([Some(first), unit(&text[6..])].into_iter().flatten()).next();
            let letter = decoded.and_then(Result::ok).unwrap_or('?');
            out.push(letter);
            text = &text[6 * letter.len_utf16()..];
        } else {
            let known = ESCAPE_LETTERS.iter().position(|&letter| letter == text.as_bytes()[1]);
            out.push(known.map_or('/', |index| ESCAPED[index].into()));
            text = &text[2..];
        }
    }
    out.push_str(text);
}

/// Jackson escapes the characters beyond 16 bits when it writes bytes, but not when it writes a string.
pub fn write_quoted(out: &mut String, text: &str, escapes_pairs: bool) {
    let needs_escape = |byte: u8| byte < b' ' || byte == b'"' || byte == b'\\' || escapes_pairs && byte >= 0xf0;
    out.push('"');
    let mut rest = text;
    while let Some(at) = rest.bytes().position(needs_escape) {
        out.push_str(&rest[..at]);
        let mut letters = rest[at..].chars();
        let letter = letters.next().unwrap_or_default();
        match ESCAPED.iter().position(|&escaped| char::from(escaped) == letter) {
            Some(index) => out.extend(['\\', ESCAPE_LETTERS[index].into()]),
            None => letter.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(out, "\\u{unit:04X}")),
        }
        rest = letters.as_str();
    }
    out.push_str(rest);
    out.push('"');
}
