//! A slot's metadata: a JSON object whose keys can be read and set one at a time, each in constant time.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::OnceLock;
use std::{fmt, io};

use super::{cursor, json, strings};
use crate::base::{Error, Result, Status, float, memory};

/// The largest metadata of one slot, in bytes of compact JSON. It is small so that listing a folder stays quick.
pub const METADATA_BYTES: usize = 1 << 20;

const WHAT: &str = "the metadata";

/// What a load menu shows: a JSON object with any keys. The constants are the usual ones.
#[derive(Clone, Default)]
pub struct Metadata {
    /// The `"key":value` text of every member. A change appends to it, and the old text stays until `collect_garbage`.
    texts: String,
    /// In the order of the JSON object, with removed members still in their places.
    members: Vec<Member>,
    /// From a key's hash to its place in `members`. If two keys have one hash, the second uses the next number.
    index: HashMap<u64, usize>,
    /// The size of the members that are not removed, with a comma for each.
    live_bytes: usize,
    /// What `json` gave, until the next change.
    json: OnceLock<String>,
}

/// Offsets into `texts`.
#[derive(Clone, Copy)]
struct Member {
    start: u32,
    colon: u32,
    end: u32,
    removed: bool,
}

impl Member {
    fn whole(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    fn key(self) -> Range<usize> {
        self.start as usize..self.colon as usize
    }

    fn value(self) -> Range<usize> {
        self.colon as usize + 1..self.end as usize
    }

    fn live_bytes(self) -> usize {
        if self.removed { 0 } else { self.whole().len() + 1 }
    }
}

/// What a `null` value does to its key.
#[derive(Clone, Copy, PartialEq)]
enum Null {
    Stays,
    Removes,
}

impl Metadata {
    /// Text: what the player called the save.
    pub const NAME: &'static str = "name";
    /// Text.
    pub const DESCRIPTION: &'static str = "description";
    /// A number of seconds.
    pub const PLAY_TIME: &'static str = "playTime";
    /// Text: the game's own version, which plays no part in migration.
    pub const VERSION: &'static str = "version";
    /// A boolean.
    pub const AUTO_SAVE: &'static str = "autoSave";

    /// Takes an object that is known to be valid JSON as it is, `null`s included.
    pub(super) fn from_checked(text: &str) -> Result<Self> {
        json::check_object(text, WHAT)?;
        let mut metadata = Self::default();
        metadata.apply(&compact(text, compact_size(text)?)?, Null::Stays)?;
        Ok(metadata)
    }

    /// All of it, as a compact JSON object.
    pub fn json(&self) -> &str {
        self.json.get_or_init(|| self.pieces().collect())
    }

    /// The length of [`json`](Self::json).
    pub(super) fn json_size(&self) -> usize {
        (self.live_bytes + 1).max(2)
    }

    /// The text of [`json`](Self::json), in pieces.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &str> {
        let members = self.members.iter().filter(|member| !member.removed);
        let with_commas = members.flat_map(|member| [",", &self.texts[member.whole()]]).skip(1);
        ["{"].into_iter().chain(with_commas).chain(["}"])
    }

    pub(crate) fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        self.pieces().try_for_each(|piece| out.write_all(piece.as_bytes()))
    }

    /// Merges a JSON object in: its keys are added or replaced whole, a `null` removes its key, and other keys stay.
    pub fn merge(&mut self, json: impl AsRef<[u8]>) -> Result {
        let text = json::decode(json.as_ref(), WHAT)?;
        // The size comes first, because checking needs memory for every key.
        let size = compact_size(text)?;
        json::check_object(json::check(json.as_ref(), WHAT)?, WHAT)?;
        self.apply(&compact(text, size)?, Null::Removes)
    }

    /// Sets one key to a string.
    pub fn set_text(&mut self, key: &str, text: &str) -> Result {
        json::check_size("the metadata's value", text.len(), METADATA_BYTES)?;
        self.set(key, |out| Ok(serde_json::to_writer(out, text)?))
    }

    /// Sets one key to a finite number.
    pub fn set_number(&mut self, key: &str, number: f64) -> Result {
        if !float::is_finite(number) {
            let number = float::Shown(number);
            let message = format!("the metadata '{key:.255}' is {number}; JSON holds finite numbers only");
            return Err(Error::invalid(message));
        }
        self.set(key, |out| write!(out, "{}", float::guarded(number)))
    }

    /// Sets one key to `true` or `false`.
    pub fn set_bool(&mut self, key: &str, value: bool) -> Result {
        self.set(key, |out| write!(out, "{value}"))
    }

    /// One key's value, as JSON.
    pub fn get(&self, key: &str) -> Option<&str> {
        let member = self.members[self.find(|| key.chars().map(u32::from)).1?];
        (!member.removed).then(|| &self.texts[member.value()])
    }

    /// One key's value, if it is a string.
    pub fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        let value = self.get(key)?;
        let inside = value.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') { serde_json::from_str(value).ok().map(Cow::Owned) } else { Some(inside.into()) }
    }

    /// One key's value as the nearest `f64`, if it is a number. `get` has its exact digits.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok().filter(|&number| float::is_finite(number))
    }

    /// One key's value, if it is `true` or `false`.
    pub fn bool(&self, key: &str) -> Option<bool> {
        cursor::boolean(self.get(key)?)
    }

    fn set(&mut self, key: &str, write_value: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result {
        json::check_size("the metadata's key", key.len(), METADATA_BYTES)?;
        let change = memory::write_text(WHAT, |out| {
            out.write_all(b"{")?;
            serde_json::to_writer(&mut *out, key)?;
            out.write_all(b":")?;
            write_value(out)?;
            out.write_all(b"}")
        })?;
        self.apply(&change, Null::Removes)
    }

    /// Applies every member of the compact object `changes`, or none of them if it fails.
    fn apply(&mut self, changes: &str, null: Null) -> Result {
        let removes = |value| null == Null::Removes && value == "null";
        let (mut live_bytes, mut count) = (self.live_bytes, 0);
        for (key, value) in cursor::members(changes) {
            live_bytes -= self.find(|| strings::code_points(key)).1.map_or(0, |old| self.members[old].live_bytes());
            live_bytes += if removes(value) { 0 } else { key.len() + value.len() + 2 };
            count += 1;
        }
        json::check_size(WHAT, live_bytes + 1, METADATA_BYTES)?;
        self.collect_garbage()?;
        self.texts.try_reserve(changes.len()).map_err(|_| memory::out_of_memory(WHAT))?;
        self.index.try_reserve(count).map_err(|_| memory::out_of_memory(WHAT))?;
        memory::reserve(&mut self.members, count, WHAT)?;

        for (key, value) in cursor::members(changes) {
            let (hash, old) = self.find(|| strings::code_points(key));
            match old.filter(|&old| !self.members[old].removed) {
                Some(old) if removes(value) => self.members[old].removed = true,
                Some(old) => self.members[old] = self.store(key, value),
                None if removes(value) => {}
                None => {
                    let member = self.store(key, value);
                    self.index.insert(hash, self.members.len());
                    self.members.push(member);
                }
            }
        }
        (self.live_bytes, self.json) = (live_bytes, OnceLock::new());
        Ok(())
    }

    fn store(&mut self, key: &str, value: &str) -> Member {
        let start = self.texts.len() as u32;
        self.texts.extend([key, ":", value]);
        Member { start, colon: start + key.len() as u32, end: self.texts.len() as u32, removed: false }
    }

    /// The number under which `index` has or would have a key, and the key's place in `members`.
    fn find<I: Iterator<Item = u32>>(&self, code_points: impl Fn() -> I) -> (u64, Option<usize>) {
        let mut hasher = self.index.hasher().build_hasher();
        code_points().for_each(|code| hasher.write_u32(code));
        let mut hash = hasher.finish();
        while let Some(&place) = self.index.get(&hash) {
            if strings::code_points(&self.texts[self.members[place].key()]).eq(code_points()) {
                return (hash, Some(place));
            }
            hash = hash.wrapping_add(1);
        }
        (hash, None)
    }

    /// Rebuilds everything once most of `texts` is old, so that memory follows what is there now.
    fn collect_garbage(&mut self) -> Result {
        if self.texts.len() > 2 * self.live_bytes + 1024 {
            *self = Self::from_checked(&memory::write_text(WHAT, |out| self.write_json(out))?)?;
        }
        Ok(())
    }
}

/// The size that `text` would have as compact JSON. It stops as soon as that passes the limit.
fn compact_size(text: &str) -> Result<usize> {
    let mut size = 0;
    cursor::compact(text, &mut |piece| {
        size += piece.len();
        if size > METADATA_BYTES {
            let message = format!("{WHAT} takes {} bytes; the limit is {METADATA_BYTES}", text.len());
            return Err(Error::new(Status::LIMIT, message));
        }
        Ok(())
    })?;
    Ok(size)
}

/// `text` as compact JSON, whose size is known.
fn compact(text: &str, size: usize) -> Result<String> {
    let mut compact = String::new();
    compact.try_reserve_exact(size).map_err(|_| memory::out_of_memory(WHAT))?;
    cursor::compact(text, &mut |piece| memory::push_text(&mut compact, piece, WHAT))?;
    Ok(compact)
}

impl PartialEq for Metadata {
    fn eq(&self, other: &Self) -> bool {
        self.pieces().eq(other.pieces())
    }
}

impl Eq for Metadata {}

impl fmt::Debug for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Metadata").field(&self.json()).finish()
    }
}
