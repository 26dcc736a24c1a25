//! A slot as one JSON object, for exchange with other programs.

use std::borrow::Cow;
use std::io::{self, Write};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::write::EncoderWriter;

use super::description::Record;
use super::slot::Data;
use super::{Format, METADATA_BYTES, Metadata, Slot, cursor, json};
use crate::base::limits::{JSON_DEPTH, SAVE_BYTES};
use crate::base::{Error, Result, float, memory};

/// Escaping can double the largest save. A 32-bit program cannot hold that much.
pub(crate) const SNAPSHOT_BYTES: usize =
    if usize::BITS > 32 { 2 * (SAVE_BYTES + METADATA_BYTES) } else { isize::MAX as usize };

const WHAT: &str = "the snapshot";
const DATA: &str = "the snapshot's data";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

impl Slot {
    /// A JSON object with `id`, `format`, `timestamp`, `metadata`, `compressed`, `data` and, unless it is 0,
    /// `dataVersion`.
    ///
    /// # Panics
    ///
    /// If there is no memory for it. [`try_to_snapshot`](Self::try_to_snapshot) returns an error instead.
    pub fn to_snapshot(&self) -> String {
        self.try_to_snapshot().unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`to_snapshot`](Self::to_snapshot), with [`Status::LIMIT`](crate::Status::LIMIT) if there is no memory.
    pub fn try_to_snapshot(&self) -> Result<String> {
        memory::write_text(WHAT, |out| self.write_snapshot(out))
    }

    pub(crate) fn write_snapshot(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = self.header();
        let format = if header.format == Format::Json { "json" } else { "binary" };
        out.write_all(br#"{"id":"#)?;
        serde_json::to_writer(&mut *out, &header.id)?;
        write!(out, r#","format":"{format}","timestamp":{},"metadata":"#, header.timestamp_ms)?;
        header.metadata.write_json(out)?;
        write!(out, r#","compressed":{},"data":"#, header.compressed)?;
        match self.json() {
            Some(text) => serde_json::to_writer(&mut *out, text)?,
            None => write_base64(self.data(), out)?,
        }
        if header.version != 0 {
            write!(out, r#","dataVersion":{}"#, header.version)?;
        }
        out.write_all(b"}")
    }

    /// Reads a snapshot, ours or another program's. Only `id`, `format` and `data` are required.
    ///
    /// Data that is marked `"json"` but is empty, or is compressed and so is no JSON, gives a binary slot that holds
    /// the string's UTF-8 bytes.
    pub fn from_snapshot(json: impl AsRef<[u8]>) -> Result<Self> {
        const KEYS: &[&str] = &["id", "format", "timestamp", "metadata", "compressed", "data", "dataVersion"];
        json::check_size(WHAT, json.as_ref().len(), SNAPSHOT_BYTES)?;
        // One level deeper, because the snapshot's own braces do not count against its metadata.
        let record = Record::new(json::examine_to_depth(json.as_ref(), WHAT, JSON_DEPTH + 1)??, WHAT, KEYS)?;
        let mut slot = Self::new(&record.name("id")?)?;
        let timestamp = record.value("timestamp").map_or(Some(0), whole_ms);
        slot.header.timestamp_ms = timestamp.ok_or_else(|| record.wrong("timestamp", "Unix milliseconds"))?;
        slot.header.version = record.count("dataVersion", Some(0))?;
        slot.header.compressed = record.flag("compressed")?;
        slot.header.metadata = Metadata::from_checked(record.value("metadata").unwrap_or("{}"))?;
        slot.replace_data(match &*record.name("format")? {
            "json" => read_json(&record.text("data", SAVE_BYTES)?, slot.header.compressed)?,
            "binary" => read_base64(record.text("data", SNAPSHOT_BYTES)?)?,
            _ => return Err(record.wrong("format", r#""json" or "binary""#)),
        });
        Ok(slot)
    }
}

fn write_base64(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"\"")?;
    let mut encoder = EncoderWriter::new(out, &BASE64);
    encoder.write_all(bytes)?;
    encoder.finish()?.write_all(b"\"")
}

fn read_json(data: &str, compressed: bool) -> Result<Data> {
    match json::examine(data.as_bytes(), DATA)? {
        Ok(text) => json::copy_with_lf(text, DATA).map(Data::Json),
        Err(_) if compressed || data.is_empty() => memory::copy(data.as_bytes(), DATA).map(Data::Binary),
        Err(error) => Err(error),
    }
}

fn read_base64(mut letters: Cow<str>) -> Result<Data> {
    // Some encoders wrap their lines.
    if letters.bytes().any(|byte| byte.is_ascii_whitespace()) {
        if let Cow::Borrowed(text) = letters {
            letters = memory::copy_text(text, DATA)?.into();
        }
        letters.to_mut().retain(|letter| !letter.is_ascii_whitespace());
    }
    let size = letters.trim_end_matches('=').len() as u64 * 3 / 4;
    json::check_size(DATA, size as usize, SAVE_BYTES)?;
    let mut bytes = memory::with_capacity(base64::decoded_len_estimate(letters.len()), DATA)?;
    let decoded = BASE64.decode_vec(&*letters, &mut bytes);
    decoded.map_err(|error| Error::invalid(format!("{DATA} is not standard base64: {error}")))?;
    Ok(Data::Binary(bytes))
}

/// Rounds down, since many clocks give a fraction.
fn whole_ms(value: &str) -> Option<i64> {
    cursor::integer(value).or_else(|| fraction_rounded_down(value).map(i128::from))?.try_into().ok()
}

fn fraction_rounded_down(value: &str) -> Option<i64> {
    let number = value.parse().ok().filter(|&number| float::within(number, -9e18, 9e18))?;
    Some(float::to_i64(float::guarded(number).floor()))
}
