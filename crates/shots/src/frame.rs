//! Where one shot's text ends and the next begins, even when its JSON is broken.

use crate::parse::KEYS;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// `text` without the blank space before it. Joined files have byte-order marks between their shots.
pub(crate) fn skip_blank(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        match text.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// The length of the shot that `text` begins with, or `None` if it runs on past the end.
///
/// It ends where its brackets balance, or where a line begins another shot. What opens no bracket ends with its line.
pub(crate) fn extent(text: &[u8]) -> Option<usize> {
    if !matches!(text.first(), Some(b'{' | b'[')) {
        return memchr::memchr(b'\n', text);
    }
    let (mut depth, mut quoted, mut escaped, mut last) = (0_usize, false, false, b' ');
    let mut line_is_blank = false;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'\n' => (quoted, escaped) = (false, false),
            _ if quoted => (quoted, escaped) = (escaped || byte != b'"', !escaped && byte == b'\\'),
            b'"' => quoted = true,
            b'{' if line_is_blank && text[0] == b'{' && (last != b':' || begins_shot(&text[at..])) => return Some(at),
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return Some(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        line_is_blank = byte == b'\n' || line_is_blank && byte.is_ascii_whitespace();
        last = if byte.is_ascii_whitespace() { last } else { byte };
    }
    None
}

fn begins_shot(object: &[u8]) -> bool {
    let key = object[1..].trim_ascii_start().strip_prefix(b"\"").unwrap_or_default();
    KEYS.iter().any(|name| key.strip_prefix(name.as_bytes()).is_some_and(|rest| rest.starts_with(b"\"")))
}

/// The length of the whole shots at the front of `text`.
pub(crate) fn whole_shots(text: &[u8]) -> usize {
    // No JSON has `{` after `}` with only a line break between, so everything before the last such place is whole.
    let is_seam = |&at: &usize| text.get(at + 1) == Some(&b'{') && text[..at].trim_ascii_end().ends_with(b"}");
    let mut rest = &text[memchr::memrchr_iter(b'\n', text).find(is_seam).unwrap_or(0)..];
    loop {
        rest = skip_blank(rest);
        match extent(rest) {
            Some(length) => rest = &rest[length..],
            None => return text.len() - rest.len(),
        }
    }
}
