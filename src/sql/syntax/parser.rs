//! The token stream, the small rules that all others use, and syntax errors with their hints.

use super::ast::{Name, Path};
use super::lexer::{Kind, Token};
use crate::config::pasted_hint;
use crate::error::{Error, Result, Span, nearest};
use crate::sql::limits::{MAX_NESTING, check_column_count, too_deep};
use winnow::stream::{Stream, TokenSlice};

/// As in Flink.
const MAX_NAME_LENGTH: usize = 256;

pub struct Parser<'a> {
    pub(super) script: &'a str,
    tokens: TokenSlice<'a, Token<'a>>,
    previous: Token<'a>,
    /// The keywords that would have fitted here, to suggest one for a misspelled word.
    tried: Vec<&'static str>,
    nesting: usize,
    /// Of the expressions since the innermost subquery began.
    pub(super) deepest: usize,
}

impl<'a> Parser<'a> {
    pub fn new(script: &'a str, tokens: &'a [Token<'a>]) -> Self {
        let previous = Token { kind: Kind::End, text: "", span: Span::default() };
        Self { script, tokens: TokenSlice::new(tokens), previous, tried: Vec::new(), nesting: 0, deepest: 0 }
    }

    pub(super) fn peek(&self) -> &'a Token<'a> {
        self.peek_at(0)
    }

    /// Past the end, the `End` token.
    pub(super) fn peek_at(&self, ahead: usize) -> &'a Token<'a> {
        &self.tokens.peek_finish()[ahead.min(self.tokens.len() - 1)]
    }

    pub(super) fn advance(&mut self) -> &'a Token<'a> {
        let token = self.peek();
        if token.kind != Kind::End {
            self.tokens.next_token();
            self.previous = *token;
            self.tried.clear();
        }
        token
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous.span)
    }

    /// Whether these keywords or symbols, written with spaces between them, come next.
    pub(super) fn sees(&mut self, phrase: &'static str) -> bool {
        self.tried.push(phrase);
        phrase.split(' ').enumerate().all(|(ahead, word)| self.peek_at(ahead).is(word))
    }

    pub(super) fn eat(&mut self, phrase: &'static str) -> bool {
        let is_next = self.sees(phrase);
        if is_next {
            phrase.split(' ').for_each(|_| _ = self.advance());
        }
        is_next
    }

    /// Takes the first that fits of the phrases, written with `|` between them.
    pub(super) fn eat_any(&mut self, phrases: &'static str) -> Option<&'static str> {
        phrases.split('|').find(|phrase| self.eat(phrase))
    }

    pub(super) fn expect(&mut self, phrase: &'static str) -> Result<()> {
        phrase.split(' ').try_for_each(|word| self.expect_any(word).map(drop))
    }

    pub(super) fn expect_any(&mut self, phrases: &'static str) -> Result<&'static str> {
        self.eat_any(phrases).ok_or_else(|| self.expected(&format!("`{}`", phrases.replace('|', "` or `"))))
    }

    /// Stops at any of the phrases, which start valid Flink SQL that Millrace cannot run.
    pub(super) fn refuse(&mut self, phrases: &'static str) -> Result<()> {
        let start = self.peek().span;
        self.eat_any(phrases).map_or(Ok(()), |phrase| Err(unsupported(phrase, self.since(start))))
    }

    pub(super) fn nested<T>(&mut self, rule: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let parsed = rule(self);
        self.nesting -= 1;
        parsed
    }

    fn descend(&mut self) -> Result<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(too_deep().at(self.peek().span));
        }
        Ok(())
    }

    /// Runs `item` once, and again after each comma.
    pub(super) fn each(&mut self, item: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        item(self)?;
        while self.eat(",") {
            item(self)?;
        }
        Ok(())
    }

    pub(super) fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each(&mut |parser| item(parser).map(|parsed| items.push(parsed)))?;
        Ok(items)
    }

    pub(super) fn list_in_parentheses<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        let items = self.list(item)?;
        self.close(")")?;
        Ok(items)
    }

    /// Ends a list.
    pub(super) fn close(&mut self, bracket: &'static str) -> Result<()> {
        if self.eat(bracket) { Ok(()) } else { Err(self.expected(&format!("`,` or `{bracket}`"))) }
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        if !self.peek().is_name() {
            return Err(self.expected_name("a name"));
        }
        let name = self.take_as_name();
        if name.text.encode_utf16().count() > MAX_NAME_LENGTH {
            return Err(Error::syntax(format!("A name can have at most {MAX_NAME_LENGTH} characters")).at(name.span));
        }
        Ok(name)
    }

    pub(super) fn names(&mut self) -> Result<Vec<Name>> {
        let names = self.list_in_parentheses(Self::name)?;
        check_column_count(names.len()).map_err(|error| error.at(self.since(names[0].span)))?;
        Ok(names)
    }

    /// Leaves a closing `.*` where it is.
    pub(super) fn path(&mut self) -> Result<Path> {
        let mut names = vec![self.name()?];
        while !self.sees(". *") && self.eat(".") {
            names.push(self.name()?);
        }
        Ok(Path(names))
    }

    pub(super) fn string(&mut self) -> Result<Name> {
        if self.peek().kind != Kind::Text {
            return Err(self.expected("a string in single quotes"));
        }
        Ok(self.take_as_name())
    }

    fn take_as_name(&mut self) -> Name {
        let token = self.advance();
        Name { text: token.unquoted(), span: token.span }
    }

    pub(super) fn whole_number(&mut self) -> Result<u32> {
        let number = self.peek().text.parse().map_err(|_| self.expected("a whole number"))?;
        self.advance();
        Ok(number)
    }

    /// As `expected`, where a reserved word was probably meant as a name.
    pub(super) fn expected_name(&self, what: &str) -> Error {
        let (error, found) = (self.expected(what), self.peek());
        let follows_stray_comma = self.previous.is(",") && found.is("FROM");
        if found.kind == Kind::Reserved && !follows_stray_comma {
            error.with_hint(backticks_hint(found))
        } else {
            error
        }
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let found = self.peek();
        let shown = match found.kind {
            Kind::End => "the end of the script".to_owned(),
            _ => format!("`{}`", found.text.trim_matches('`').chars().take(40).collect::<String>()),
        };
        let error = Error::syntax(format!("Expected {what}, but found {shown}")).at(found.span);
        match self.hint() {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }

    fn hint(&self) -> Option<String> {
        let (found, previous) = (self.peek(), &self.previous);
        if let Some(hint) = pasted_hint(self.script, found.span.start) {
            return Some(hint.to_owned());
        }
        let hint = match found.text {
            "Flink" if self.peek_at(1).is("SQL") => "Remove the prompts of the SQL client, `Flink SQL>` and `>`.",
            "!=" => "Use `<>`: Flink does not accept `!=`.",
            "=" if previous.is("=") => "Use a single `=`.",
            "\"" => "Put a string in 'single quotes' and a name in `backticks`.",
            ":" if self.peek_at(1).is(":") => "Write a cast as CAST(value AS type).",
            "&" => "Use `AND`.",
            "#" => "A comment starts with `--`.",
            "-" if previous.kind == Kind::Word => "A name with a hyphen in it needs backticks.",
            _ if previous.is(",") && found.is_any(") ] > FROM") => "Remove the comma before it.",
            _ if found.is_any("CREATE INSERT SELECT EXECUTE DROP SET") && self.tried.contains(&";") => {
                "End the statement before it with `;`."
            }
            _ => return self.keyword_hint(),
        };
        Some(hint.to_owned())
    }

    /// A misspelled keyword may pass as an alias, and then the token after it is the one that does not fit.
    fn keyword_hint(&self) -> Option<String> {
        let found = self.peek();
        let keywords = || self.tried.iter().filter_map(|phrase| phrase.split(' ').next()).filter(|word| word.len() > 2);
        let meant = |token: &Token| {
            let keyword = nearest(token.text, keywords().filter(|keyword| !token.is(keyword)))?;
            (token.kind == Kind::Word).then(|| format!("Did you mean `{keyword}` in place of `{}`?", token.text))
        };
        let could_be_alias = found.kind == Kind::Reserved && self.tried.contains(&"AS");
        meant(found).or_else(|| meant(&self.previous)).or_else(|| could_be_alias.then(|| backticks_hint(found)))
    }
}

fn backticks_hint(word: &Token) -> String {
    format!(
        "{} is a reserved word. To use it as a name, put it in backticks: `{}`.",
        word.text.to_uppercase(),
        word.text
    )
}

pub fn unsupported(construct: &str, span: Span) -> Error {
    Error::unsupported(format!("{construct} is not supported yet")).at(span)
}
