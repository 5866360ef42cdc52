//! Splits a script into tokens, leaving out white space and comments.

use super::reserved::RESERVED_WORDS;
use crate::config::pasted_hint;
use crate::error::{Error, Result, Span};
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_until, take_while};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, or a keyword that may also serve as one.
    Word,
    Reserved,
    /// A name in backticks.
    Quoted,
    Text,
    Number,
    /// An operator, punctuation, or a character that the grammar has no use for.
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As written, with its quotes.
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    /// Whether it is this keyword, in any letter case, or this symbol.
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    /// Whether it is one of the keywords or symbols in a list with spaces between them.
    pub fn is_any(&self, list: &str) -> bool {
        list.split(' ').any(|text| self.is(text))
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    pub fn unquoted(&self) -> String {
        match self.kind {
            Kind::Quoted => self.text[1..self.text.len() - 1].replace("``", "`"),
            Kind::Text => self.text[1..self.text.len() - 1].replace("''", "'"),
            _ => self.text.to_owned(),
        }
    }
}

type Lexed<T> = std::result::Result<T, EmptyError>;

/// The last token is always `Kind::End`.
pub fn tokenize(script: &str) -> Result<Vec<Token<'_>>> {
    let reserved: Vec<&str> = RESERVED_WORDS.split(' ').collect();
    let is_reserved = |word: &str| reserved.binary_search(&word.to_ascii_uppercase().as_str()).is_ok();
    let mut input = script.strip_prefix('\u{feff}').unwrap_or(script);
    let mut tokens: Vec<Token> = Vec::new();
    while !input.is_empty() {
        let start = script.len() - input.len();
        let kind = token(&mut input).map_err(|_| unterminated(script, start))?;
        let span = Span { start, end: script.len() - input.len() };
        let text = &script[start..span.end];
        match kind {
            Some(Kind::Word) if is_reserved(text) => tokens.push(Token { kind: Kind::Reserved, text, span }),
            Some(kind) => tokens.push(Token { kind, text, span }),
            None => {}
        }
    }
    let end = tokens.last().map_or(0, |last| last.span.end);
    tokens.push(Token { kind: Kind::End, text: "", span: Span { start: end, end } });
    Ok(tokens)
}

/// `None` for white space and comments. Fails only on a quote or a comment that never closes.
fn token(input: &mut &str) -> Lexed<Option<Kind>> {
    let kind = match input.as_bytes() {
        [b' ' | b'\t' | b'\n' | b'\r' | b'\x0c', ..] => return any.value(None).parse_next(input),
        [b'-', b'-', ..] | [b'/', b'/', ..] => return take_till(0.., ['\n', '\r']).value(None).parse_next(input),
        [b'/', b'*', b'+', ..] => "/*+".value(Kind::Symbol).parse_next(input),
        [b'/', b'*', ..] => return ("/*", take_until(0.., "*/"), "*/").value(None).parse_next(input),
        [b'\'', ..] => quoted(input, '\'').map(|()| Kind::Text),
        [b'`', ..] => quoted(input, '`').map(|()| Kind::Quoted),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(input),
        _ if input.starts_with(is_word_part) => take_while(1.., is_word_part).value(Kind::Word).parse_next(input),
        _ => alt(("<>", "<=", ">=", "!=", "||", "=>", "*/", any.take())).value(Kind::Symbol).parse_next(input),
    };
    kind.map(Some)
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// A doubled quote stands for the quote itself.
fn quoted(input: &mut &str, quote: char) -> Lexed<()> {
    while input.starts_with(quote) {
        (quote, take_till(0.., quote), quote).parse_next(input)?;
    }
    Ok(())
}

fn number(input: &mut &str) -> Lexed<Kind> {
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (digit0, opt(('.', digit0)), opt(exponent)).value(Kind::Number).parse_next(input)
}

fn unterminated(script: &str, start: usize) -> Error {
    let (what, hint) = match script.as_bytes()[start] {
        b'\'' => ("string", "End it with `'`. A quote inside a string is written twice: 'it''s'."),
        b'`' => ("name", "End it with a backtick."),
        _ => ("comment", "End it with `*/`."),
    };
    let hint = pasted_hint(script, start).unwrap_or(hint);
    Error::syntax(format!("This {what} never ends")).with_hint(hint).at(Span { start, end: start + 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(script: &str) -> Vec<&str> {
        tokenize(script).unwrap().iter().map(|token| token.text).collect()
    }

    #[test]
    fn keeps_quotes_together_and_drops_comments() {
        let script = "\u{feff}a.`b``c`<>'it''s -- ;' -- no\r\n1.e-3/* no */.5 1x";
        assert_eq!(texts(script), ["a", ".", "`b``c`", "<>", "'it''s -- ;'", "1.e-3", ".5", "1", "x", ""]);
    }

    #[test]
    fn reserved_words_are_sorted_for_the_search() {
        assert!(RESERVED_WORDS.split(' ').is_sorted());
    }
}
