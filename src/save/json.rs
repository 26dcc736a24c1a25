//! The one place where bytes are accepted as JSON. Each `what` names the text in a message.

use std::cmp::Ordering;

use serde::de::IgnoredAny;

use super::cursor::{self, Cursor};
use super::strings;
use crate::base::limits::{JSON_DEPTH, SAVE_BYTES};
use crate::base::{Error, Result, Status, memory};

/// Checks JSON and copies it, without a byte-order mark and with LF line ends.
pub(super) fn clean(bytes: &[u8], what: &str) -> Result<String> {
    copy_with_lf(check(bytes, what)?, what)
}

/// Copies checked text, with LF for CRLF. In valid JSON a carriage return can only be spacing.
pub(super) fn copy_with_lf(text: &str, what: &str) -> Result<String> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len()).map_err(|_| memory::out_of_memory(what))?;
    for (index, piece) in text.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            copy.push('\r');
        }
        copy.push_str(piece);
    }
    Ok(copy)
}

/// Checks JSON, and gives it as text without a byte-order mark.
pub(super) fn check<'a>(bytes: &'a [u8], what: &str) -> Result<&'a str> {
    examine(bytes, what)?
}

/// As [`check`], for callers that must not take a lack of memory for bad JSON. The outer error is the lack of memory,
/// and the inner result is the verdict on the text.
pub(super) fn examine<'a>(bytes: &'a [u8], what: &str) -> Result<Result<&'a str>> {
    match check_size(what, bytes.len(), SAVE_BYTES) {
        Ok(()) => examine_to_depth(bytes, what, JSON_DEPTH),
        Err(error) => Ok(Err(error)),
    }
}

pub(super) fn examine_to_depth<'a>(bytes: &'a [u8], what: &str, depth: usize) -> Result<Result<&'a str>> {
    let text = match decode(bytes, what) {
        Ok(text) => text,
        refused => return Ok(refused),
    };
    // The scan comes before the parser, so that endless nesting is refused at once.
    let fault = scan(text, what, depth)?;
    if let Some(Fault::TooDeep(at)) = fault {
        let place = place(text.as_bytes(), at);
        let message = format!("{what} nests more than {JSON_DEPTH} deep, the limit, at {place}; flatten it");
        return Ok(Err(Error::new(Status::LIMIT, message)));
    }
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return Ok(Err(syntax_error(text, what, &error)));
    }
    let Some(Fault::RepeatedKey(at)) = fault else { return Ok(Ok(text)) };
    let (key, place) = (cursor::describe(Cursor::new(&text[at..]).piece()), place(text.as_bytes(), at));
    let message = format!("{what} repeats the key {key} at {place}; keep one, since readers differ on which wins");
    Ok(Err(Error::invalid(message)))
}

#[inline]
pub(super) fn check_size(what: &str, size: usize, most: usize) -> Result {
    if size > most {
        return Err(Error::new(Status::LIMIT, format!("{what} takes {size} bytes; the limit is {most}")));
    }
    Ok(())
}

/// Refuses checked text that is not an object.
pub(super) fn check_object(text: &str, what: &str) -> Result {
    match Cursor::new(text).piece() {
        "{" => Ok(()),
        first => Err(Error::invalid(format!("{what} is {}; it must be a JSON object", cursor::describe(first)))),
    }
}

/// Checks the encoding alone, and drops a byte-order mark.
pub(super) fn decode<'a>(bytes: &'a [u8], what: &str) -> Result<&'a str> {
    // JSON starts with an ASCII character, which in a wide encoding has a zero byte beside it.
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 0, 0xfe, 0xff, ..] | [0, 1..=127, 0, ..] | [1..=127, 0, _, ..] =
        bytes
    {
        return Err(Error::invalid(format!(
            "{what} looks like UTF-16 or UTF-32 at line 1, column 1; save it as UTF-8"
        )));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    std::str::from_utf8(bytes).map_err(|error| {
        Error::invalid(format!("{what} is not UTF-8 at {}; save it as UTF-8", place(bytes, error.valid_up_to())))
    })
}

/// What the parser would let through, with its offset in the text.
#[derive(Clone, Copy)]
enum Fault {
    TooDeep(usize),
    RepeatedKey(usize),
}

struct Key<'a> {
    quoted: &'a str,
    has_escapes: bool,
    at: usize,
}

impl Key<'_> {
    /// Both ways give the same order, since UTF-8 sorts as its code points do.
    fn compare(&self, other: &Self) -> Ordering {
        if self.has_escapes || other.has_escapes {
            strings::code_points(self.quoted).cmp(strings::code_points(other.quoted))
        } else {
            strings::inside(self.quoted).cmp(strings::inside(other.quoted))
        }
    }
}

/// Looks for nesting past `depth`, and for a key that its object already has. It fails only for lack of memory.
fn scan(text: &str, what: &str, depth: usize) -> Result<Option<Fault>> {
    let mut cursor = Cursor::new(text);
    let mut keys: Vec<Key> = Vec::new();
    // For each open array or object, where its keys start.
    let mut open = Vec::new();
    let (mut last, mut repeated) = (("", 0), None);
    loop {
        let piece = cursor.piece();
        let at = cursor.offset() - piece.len();
        match piece {
            "" => return Ok(repeated.map(Fault::RepeatedKey)),
            "{" | "[" if open.len() == depth => return Ok(Some(Fault::TooDeep(at))),
            "{" | "[" => open.push(keys.len()),
            "}" | "]" => {
                let start = open.pop().unwrap_or(0);
                let own = &mut keys[start..];
                own.sort_unstable_by(|a, b| a.compare(b).then(a.at.cmp(&b.at)));
                let pair = own.windows(2).find(|pair| pair[0].compare(&pair[1]).is_eq());
                repeated = repeated.or(pair.map(|pair| pair[1].at));
                keys.truncate(start);
            }
            ":" if last.0.starts_with('"') => {
                memory::push(&mut keys, Key { quoted: last.0, has_escapes: last.0.contains('\\'), at: last.1 }, what)?;
            }
            _ => {}
        }
        last = (piece, at);
    }
}

fn syntax_error(text: &str, what: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    // The parser stops after the byte at fault, except at a control character and at the end.
    let past = usize::from(!error.is_eof() && !reason.starts_with("control character"));
    let at = (line_start + error.column()).saturating_sub(past).min(text.len());
    let (before, after) = text.as_bytes().split_at(at);
    let hint = match (before.trim_ascii_end().last(), after.first()) {
        (_, Some(0)) => "; leave the closing NUL out of the size",
        (Some(b','), Some(b']' | b'}')) => "; remove the comma before it",
        (_, Some(b'/')) => "; JSON has no comments",
        (_, Some(b'`')) => "; remove the Markdown fence",
        (None, None) => "; the text is empty",
        _ if after.starts_with(b"NaN") || after.starts_with(b"Infinity") => "; JSON has no NaN or Infinity",
        _ => "",
    };
    Error::invalid(format!("{what} is not valid JSON: {reason} at {}{hint}", place(text.as_bytes(), at)))
}

/// An offset as an editor shows it: columns count characters, not bytes.
fn place(text: &[u8], at: usize) -> String {
    let mut lines = text[..at].rsplit(|&byte| byte == b'\n');
    let column = 1 + lines.next().unwrap_or_default().iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
    format!("line {}, column {column}", 1 + lines.count())
}
