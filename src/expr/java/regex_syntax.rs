//! Java's regular expressions, spelled for the regex crates. Their classes and letter case are those of all Unicode,
//! and Java's only of ASCII, so both are written out.

use std::fmt::Write;
use std::iter::Peekable;
use std::str::Chars;

const NOT_A_LINE_END: &str = r"[^\n\r\x{85}\x{2028}\x{2029}]";
const BLANKS: &str = r" \t\x{A0}\x{1680}\x{180E}\x{2000}-\x{200A}\x{202F}\x{205F}\x{3000}";
const POSIX_CLASSES: &str = "Lower Upper ASCII Alpha Digit Alnum Punct Graph Print Blank Cntrl XDigit Space";
/// An escape that no engine takes.
const MALFORMED: &str = r"\y";

/// Appends a pattern that matches just this character.
pub fn push_quoted(out: &mut String, character: char) {
    if character.is_ascii_alphanumeric() {
        out.push(character)
    } else {
        _ = write!(out, r"\x{{{:x}}}", u32::from(character))
    }
}

/// The error names a construct that the crates lack.
type Translation<T> = Result<T, &'static str>;

#[derive(Clone, Copy, Default)]
struct Flags {
    dot_matches_all: bool,
    ignores_case: bool,
}

struct Translator<'a> {
    rest: Peekable<Chars<'a>>,
    out: String,
    flags: Flags,
}

pub fn translate(pattern: &str) -> Translation<String> {
    let mut this = Translator { rest: pattern.chars().peekable(), out: String::new(), flags: Flags::default() };
    // The flags to return to at the end of each open group.
    let mut outer_flags = Vec::new();
    while let Some(character) = this.rest.next() {
        match character {
            '\\' => this.escape(false)?.into_iter().for_each(|character| this.literal(character)),
            '[' => this.class()?,
            '.' if !this.flags.dot_matches_all => this.out.push_str(NOT_A_LINE_END),
            '(' => {
                let outer = this.flags;
                outer_flags.extend(this.group()?.then_some(outer));
            }
            ')' => {
                this.flags = outer_flags.pop().unwrap_or_default();
                this.out.push(')');
            }
            '*' | '+' | '?' | '}' if this.rest.peek() == Some(&'+') => return Err("a possessive quantifier"),
            'a'..='z' | 'A'..='Z' => this.literal(character),
            _ => this.out.push(character),
        }
    }
    Ok(this.out)
}

impl Translator<'_> {
    fn literal(&mut self, character: char) {
        if self.flags.ignores_case && character.is_ascii_alphabetic() {
            self.out.extend(['[', character.to_ascii_lowercase(), character.to_ascii_uppercase(), ']']);
        } else {
            push_quoted(&mut self.out, character);
        }
    }

    /// Returns whether a group is now open: `(?i)` sets flags and opens none.
    fn group(&mut self) -> Translation<bool> {
        self.out.push('(');
        if self.rest.next_if_eq(&'?').is_none() {
            return Ok(true);
        }
        self.out.push('?');
        let mut is_set = true;
        while let Some(mut character) = self.rest.next() {
            match character {
                '=' | '!' => return Err("a lookahead"),
                '<' if matches!(self.rest.peek(), Some('=' | '!')) => return Err("a lookbehind"),
                '>' => return Err("an atomic group"),
                'u' | 'U' | 'd' => return Err("a Unicode or line-ending flag"),
                '-' => is_set = false,
                's' => self.flags.dot_matches_all = is_set,
                // A flag that changes nothing takes its place.
                'i' => (self.flags.ignores_case, character) = (is_set, if is_set { 'u' } else { 'R' }),
                _ => {}
            }
            self.out.push(character);
            if character == '<' {
                self.out.extend(std::iter::from_fn(|| self.rest.next_if(char::is_ascii_alphanumeric)));
            }
            if matches!(character, ':' | '<' | ')') {
                return Ok(character != ')');
            }
        }
        Ok(true)
    }

    fn class(&mut self) -> Translation<()> {
        self.out.push('[');
        self.out.extend(self.rest.next_if_eq(&'^'));
        let (mut is_first, mut previous, mut range_start) = (true, None, None);
        while let Some(character) = self.rest.next() {
            let member = match character {
                ']' if !is_first => {
                    self.out.push(']');
                    break;
                }
                '[' => return Err("a nested character class"),
                '&' if self.rest.peek() == Some(&'&') => return Err("an intersection of character classes"),
                '-' if previous.is_some() && self.rest.peek() != Some(&']') => {
                    range_start = previous.take();
                    continue;
                }
                '\\' => self.escape(true)?,
                _ => Some(character),
            };
            match (range_start, member) {
                (first, Some(last)) => self.range(first.unwrap_or(last), last),
                (Some(_), None) => self.out.push_str(MALFORMED),
                (None, None) => {}
            }
            (is_first, previous, range_start) = (false, member.filter(|_| range_start.is_none()), None);
        }
        Ok(())
    }

    /// Inside a class.
    fn range(&mut self, first: char, last: char) {
        push_quoted(&mut self.out, first);
        self.out.push('-');
        push_quoted(&mut self.out, last);
        if self.flags.ignores_case {
            let letters = (first..=last.min('z')).filter(char::is_ascii_alphabetic);
            self.out.extend(letters.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]));
        }
    }

    /// Returns the character that the escape stands for. If it stands for anything else, that is written.
    fn escape(&mut self, is_in_class: bool) -> Translation<Option<char>> {
        let character = self.rest.next().unwrap_or('y');
        let negation = if character.is_ascii_uppercase() { "^" } else { "" };
        match character {
            '1'..='9' | 'k' => return Err("a backreference"),
            '0' | 'c' | 'N' => return Err("an octal, control or named character"),
            'G' | 'Z' | 'X' | 'H' | 'V' => return Err(r"one of \G, \H, \V, \X and \Z"),
            'd' | 'D' => self.push_class(&format!("[:{negation}digit:]"), is_in_class),
            's' | 'S' => self.push_class(&format!("[:{negation}space:]"), is_in_class),
            'w' | 'W' => self.push_class(&format!("[:{negation}word:]"), is_in_class),
            'h' => self.push_class(BLANKS, is_in_class),
            'v' => self.push_class(r"\n-\r\x{85}\x{2028}\x{2029}", is_in_class),
            'p' | 'P' => {
                let name = self.braced().filter(|name| POSIX_CLASSES.split(' ').any(|known| known == name));
                let name = match name.ok_or("a Unicode class")?.to_ascii_lowercase() {
                    name if self.flags.ignores_case && (name == "lower" || name == "upper") => "alpha".into(),
                    name => name,
                };
                self.push_class(&format!("[:{negation}{name}:]"), is_in_class);
            }
            'R' if !is_in_class => self.out.push_str(r"(?:\r\n|[\n-\r\x{85}\x{2028}\x{2029}])"),
            'b' | 'B' | 'A' | 'z' if !is_in_class => _ = write!(self.out, r"(?-u:\{character})"),
            'Q' => self.quotation(is_in_class),
            'x' | 'u' => return Ok(self.coded(if character == 'x' { 2 } else { 4 })),
            'a' => return Ok(Some('\x07')),
            'e' => return Ok(Some('\x1b')),
            'f' => return Ok(Some('\x0c')),
            'n' => return Ok(Some('\n')),
            'r' => return Ok(Some('\r')),
            't' => return Ok(Some('\t')),
            _ if character.is_ascii_alphabetic() => self.out.push_str(MALFORMED),
            _ => return Ok(Some(character)),
        }
        Ok(None)
    }

    /// A character by its number, in braces or else of so many hexadecimal digits.
    fn coded(&mut self, width: usize) -> Option<char> {
        let fixed =
            |this: &mut Self| Some(this.rest.by_ref().take(width).collect::<String>()).filter(|it| it.len() == width);
        let digits = if self.rest.peek() == Some(&'{') { self.braced() } else { fixed(self) };
        let character = digits.and_then(|digits| char::from_u32(u32::from_str_radix(&digits, 16).ok()?));
        self.out.extend(character.is_none().then_some(MALFORMED));
        character
    }

    fn push_class(&mut self, members: &str, is_in_class: bool) {
        self.out.extend(if is_in_class { ["", members, ""] } else { ["[", members, "]"] });
    }

    fn braced(&mut self) -> Option<String> {
        self.rest.next_if_eq(&'{')?;
        Some(self.rest.by_ref().take_while(|&character| character != '}').collect())
    }

    fn quotation(&mut self, is_in_class: bool) {
        while let Some(character) = self.rest.next() {
            if character == '\\' && self.rest.next_if_eq(&'E').is_some() {
                break;
            }
            if is_in_class { self.range(character, character) } else { self.literal(character) }
        }
    }
}
