//! JSON strings, read without copying them, since one string can be most of a save.
//!
//! Each `quoted` is a string as it stands in JSON text. Given anything else, these functions give a meaningless result
//! but never panic.

use std::borrow::Cow;
use std::iter;

use crate::base::{Result, memory};

/// Stands for a malformed escape. It is half of a surrogate pair, so it is no character.
const NO_CHARACTER: u32 = 0xd800;

/// The string in parts: a run of plain text, and then the code point of the escape that ends the run, if any does.
fn parts(quoted: &str) -> impl Iterator<Item = (&str, Option<u32>)> {
    let mut rest = inside(quoted);
    iter::from_fn(move || {
        let Some((plain, escape)) = rest.split_once('\\') else {
            return (!rest.is_empty()).then(|| (std::mem::take(&mut rest), None));
        };
        let (code, size) = read_escape(escape);
        rest = escape.get(size..).unwrap_or_default();
        Some((plain, Some(code)))
    })
}

/// The code point of the escape whose backslash came just before `text`, and how many bytes of `text` it takes.
fn read_escape(text: &str) -> (u32, usize) {
    let hex = |at: usize| u32::from_str_radix(text.get(at..at + 4)?, 16).ok();
    let letter = match text.as_bytes().first() {
        Some(b'u') => {
            let second = if text.get(5..7) == Some("\\u") { hex(7) } else { None };
            return match (hex(1), second) {
                (Some(high @ 0xd800..=0xdbff), Some(low @ 0xdc00..=0xdfff)) => {
                    (0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), 11)
                }
                (code, _) => (code.unwrap_or(NO_CHARACTER), 5),
            };
        }
        Some(b'b') => 0x08,
        Some(b'f') => 0x0c,
        Some(b'n') => b'\n',
        Some(b'r') => b'\r',
        Some(b't') => b'\t',
        Some(&letter @ (b'"' | b'\\' | b'/')) => letter,
        _ => return (NO_CHARACTER, 1),
    };
    (letter.into(), 1)
}

/// The text between the quotes, with its escapes as they are.
pub(super) fn inside(quoted: &str) -> &str {
    quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default()
}

/// The code points, by which two spellings of one key compare as equal.
pub(super) fn code_points(quoted: &str) -> impl Iterator<Item = u32> {
    parts(quoted).flat_map(|(plain, escape)| plain.chars().map(u32::from).chain(escape))
}

/// The size of the string's text in UTF-8. `None` for another kind of value, and for a string with half of a surrogate
/// pair, which UTF-8 cannot hold.
pub(crate) fn text_size(value: &str) -> Option<usize> {
    if !value.starts_with('"') {
        return None;
    }
    let escape_size = |escape: Option<u32>| escape.map_or(Some(0), |code| char::from_u32(code).map(char::len_utf8));
    parts(value).map(|(plain, escape)| Some(plain.len() + escape_size(escape)?)).sum()
}

/// Gives `emit` the string's text, piece by piece. [`text_size`] must have accepted the string.
pub(crate) fn unescape<E>(
    quoted: &str,
    mut emit: impl FnMut(&str) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    parts(quoted).try_for_each(|(plain, escape)| {
        emit(plain)?;
        escape.and_then(char::from_u32).map_or(Ok(()), |letter| emit(letter.encode_utf8(&mut [0; 4])))
    })
}

/// The string's text, copied only if it has escapes. `None` where [`text_size`] is.
pub(crate) fn text<'a>(value: &'a str, what: &str) -> Result<Option<Cow<'a, str>>> {
    let Some(size) = text_size(value) else { return Ok(None) };
    // Every escape is longer than its character.
    if size == inside(value).len() {
        return Ok(Some(Cow::Borrowed(inside(value))));
    }
    let mut text = String::new();
    text.try_reserve_exact(size).map_err(|_| memory::out_of_memory(what))?;
    unescape(value, |piece| memory::push_text(&mut text, piece, what))?;
    Ok(Some(Cow::Owned(text)))
}

/// Gives `emit` the string with only the escapes that JSON requires.
pub(super) fn simplify(quoted: &str, emit: &mut impl FnMut(&str) -> Result) -> Result {
    if !quoted.contains('\\') || text_size(quoted).is_none() {
        return emit(quoted);
    }
    emit("\"")?;
    for (plain, escape) in parts(quoted) {
        emit(plain)?;
        if let Some(letter) = escape.and_then(char::from_u32) {
            let mut buffer = [0; 8];
            let mut unused = &mut buffer[..];
            serde_json::to_writer(&mut unused, &letter).expect("a quoted character takes at most 8 bytes");
            let size = 8 - unused.len();
            emit(inside(std::str::from_utf8(&buffer[..size]).expect("JSON is UTF-8")))?;
        }
    }
    emit("\"")
}

/// A short text, such as a name, as a JSON string.
pub(super) fn quote(text: &str) -> String {
    serde_json::to_string(text).expect("a string always serializes")
}
