//! What word processors, chats, terminals and Windows do to a text, and how to undo it.

/// A hint for a text that a parser could not read from this byte on.
pub fn pasted_hint(text: &str, offset: usize) -> Option<&'static str> {
    let (start, rest) = (text.trim_start_matches(['\u{feff}', ' ', '\r', '\n']), text.get(offset..)?);
    Some(match rest.chars().next()? {
        _ if is_utf16(text) => "The file seems to be UTF-16. Save it as UTF-8.",
        _ if start.starts_with("```") => "Remove the Markdown fence around the text.",
        '‘' | '’' | '“' | '”' | '„' => {
            "This is a curly quote, as word processors make them. Type a straight one."
        }
        '–' | '—' | '−' => "This is a dash, as word processors make them. Type `-`, or `--` for a comment.",
        '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{2060}' | '\u{3000}' | '\u{feff}' => {
            "This only looks like a space. Delete it and type one."
        }
        '\u{ff01}'..='\u{ff5e}' => "This is a full-width character. Type it again with a Latin keyboard layout.",
        '\u{1b}' => "This is a terminal's colour code. Copy the text without colours.",
        '\u{fffd}' => "The file seems not to be UTF-8. Save it as that.",
        _ => return None,
    })
}

/// Read as UTF-8, it has a zero beside each Latin letter.
pub(super) fn is_utf16(text: &str) -> bool {
    text.chars().take(12).filter(|character| *character == '\0').count() >= 4
}
