//! Walks JSON text that `serde_json` has accepted. No tree is built and no number is converted, so nothing is rounded
//! or reordered, and a large save needs little more memory than its text.

use super::strings;
use crate::base::Result;

/// On text that is not JSON its pieces mean nothing, but it still reaches the end and never panics.
pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The offset just past the last piece.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    /// The next bracket, separator, quoted string, number or word. Empty at the end.
    pub(super) fn piece(&mut self) -> &'a str {
        let bytes = self.text.as_bytes();
        let mut start = self.at;
        while bytes.get(start).is_some_and(u8::is_ascii_whitespace) {
            start += 1;
        }
        let is_mark = |byte: &u8| matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':');
        let mut end = start + 1;
        match bytes.get(start) {
            Some(b'"') => {
                while let Some(&byte) = bytes.get(end) {
                    end += if byte == b'\\' { 2 } else { 1 };
                    if byte == b'"' {
                        break;
                    }
                }
            }
            Some(first) if !is_mark(first) => {
                while bytes.get(end).is_some_and(|byte| !is_mark(byte) && !byte.is_ascii_whitespace()) {
                    end += 1;
                }
            }
            _ => {}
        }
        self.at = end.min(bytes.len());
        &self.text[start..self.at]
    }

    /// The first piece of the next key or value. `None` where the enclosing array or object closes.
    pub(super) fn item(&mut self) -> Option<&'a str> {
        loop {
            match self.piece() {
                "," | ":" => {}
                "" | "]" | "}" => return None,
                piece => return Some(piece),
            }
        }
    }

    /// Passes over the value whose `first` piece was just read, and gives all its text.
    pub(super) fn finish(&mut self, first: &str) -> &'a str {
        let start = self.at - first.len();
        let mut open = usize::from(matches!(first, "{" | "["));
        while open > 0 {
            match self.item() {
                Some("{" | "[") => open += 1,
                Some(_) => {}
                None => open -= 1,
            }
        }
        &self.text[start..self.at]
    }
}

/// The text of an array's elements, or of an object's keys and values in turn.
pub(super) fn items(container: &str) -> impl Iterator<Item = &str> {
    let mut cursor = Cursor::new(container);
    cursor.piece();
    std::iter::from_fn(move || cursor.item().map(|first| cursor.finish(first)))
}

/// An object's keys, still quoted, each with its value's text.
pub(super) fn members(object: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut items = items(object);
    std::iter::from_fn(move || items.next().zip(items.next()))
}

/// Gives `emit` a value without its spacing, and without the escapes that JSON does not require.
pub(super) fn compact(value: &str, emit: &mut impl FnMut(&str) -> Result) -> Result {
    let mut cursor = Cursor::new(value);
    while cursor.at < value.len() {
        let piece = cursor.piece();
        if piece.starts_with('"') { strings::simplify(piece, emit) } else { emit(piece) }?;
    }
    Ok(())
}

pub(super) fn boolean(value: &str) -> Option<bool> {
    value.parse().ok()
}

fn is_number(value: &str) -> bool {
    value.starts_with(|first: char| first == '-' || first.is_ascii_digit())
}

/// A whole number however it is spelled (`3`, `3.0`, `30e-1`). It works on the digits, as a float would round them.
pub(super) fn integer(value: &str) -> Option<i128> {
    if !is_number(value) {
        return None;
    }
    if let Ok(plain) = value.parse::<i64>() {
        return Some(plain.into());
    }
    let (mantissa, exponent) = value.split_once(['e', 'E']).unwrap_or((value, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.trim_start_matches('-').bytes().chain(fraction.bytes());
    let zeros = digits().rev().take_while(|&digit| digit == b'0').count();
    let significant = digits().count() - zeros;
    if significant == 0 {
        return Some(0);
    }
    let append = |number: i128, digit| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
    let shift = exponent.parse::<i64>().ok()?.checked_add(zeros as i64 - fraction.len() as i64)?;
    let size =
        digits().take(significant).try_fold(0, append)?.checked_mul(10i128.checked_pow(shift.try_into().ok()?)?)?;
    Some(if value.starts_with('-') { -size } else { size })
}

/// A value in a few words, for a message.
pub(super) fn describe(value: &str) -> String {
    const SHOWN: usize = 48;
    match (value.as_bytes().first(), value.char_indices().nth(SHOWN)) {
        (Some(b'{'), _) => "an object".into(),
        (Some(b'['), _) => "an array".into(),
        (_, Some((cut, _))) => format!("{}...", &value[..cut]),
        _ => value.into(),
    }
}
