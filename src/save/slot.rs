//! One save, in memory.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Metadata, json};
use crate::base::Result;
use crate::base::limits::{self, SAVE_BYTES};

/// What a slot's data is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// JSON text, which can be migrated and validated.
    Json,
    /// Bytes that only the host understands. They can be migrated, but not validated.
    Binary,
}

/// Everything in a slot except its data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The host's name for the slot. It need not match the file's.
    pub id: String,
    /// Unix milliseconds.
    pub timestamp_ms: i64,
    /// The data's version. 0 means that it has none.
    pub version: u32,
    /// What the data is.
    pub format: Format,
    /// The data's size in bytes.
    pub size: usize,
    /// The host's own flag. Aura compresses nothing.
    pub compressed: bool,
    /// Whether it was read from the backup, because the save itself was damaged or missing. This is not stored.
    pub from_backup: bool,
    /// What a load menu shows.
    pub metadata: Metadata,
}

#[derive(Debug)]
pub(super) enum Data {
    /// Always valid JSON.
    Json(String),
    Binary(Vec<u8>),
}

impl Data {
    pub(super) fn format(&self) -> Format {
        match self {
            Self::Json(_) => Format::Json,
            Self::Binary(_) => Format::Binary,
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Json(text) => text.as_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }
}

/// One save, in memory. Clones share the data until one of them sets its own.
#[derive(Clone, Debug)]
pub struct Slot {
    pub(super) header: Header,
    pub(super) data: Arc<Data>,
    /// Whether the host chose the timestamp, which new data then leaves alone.
    timestamp_chosen: bool,
}

impl Slot {
    /// An empty binary slot of version 0, stamped with the present time.
    pub fn new(id: &str) -> Result<Self> {
        limits::check_name("a slot's id", id)?;
        let header = Header {
            id: id.into(),
            timestamp_ms: now_ms(),
            version: 0,
            format: Format::Binary,
            size: 0,
            compressed: false,
            from_backup: false,
            metadata: Metadata::default(),
        };
        Ok(Self::assemble(header, Data::Binary(Vec::new())))
    }

    /// `header` must describe `data`.
    pub(super) fn assemble(header: Header, data: Data) -> Self {
        Self { header, data: Arc::new(data), timestamp_chosen: false }
    }

    /// Everything in it except its data.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The data, in either format.
    pub fn data(&self) -> &[u8] {
        self.data.bytes()
    }

    /// The data, if it is JSON.
    pub fn json(&self) -> Option<&str> {
        match &*self.data {
            Data::Json(text) => Some(text),
            Data::Binary(_) => None,
        }
    }

    /// Checks and stores JSON, and stamps the slot with the present time. A byte-order mark is dropped, and CRLF
    /// becomes LF.
    pub fn set_json(&mut self, json: impl AsRef<[u8]>) -> Result {
        self.set_data(Data::Json(json::clean(json.as_ref(), "the data")?))
    }

    /// Stores bytes, and stamps the slot with the present time.
    pub fn set_binary(&mut self, bytes: Vec<u8>) -> Result {
        json::check_size("the data", bytes.len(), SAVE_BYTES)?;
        self.set_data(Data::Binary(bytes))
    }

    fn set_data(&mut self, data: Data) -> Result {
        self.replace_data(data);
        if !self.timestamp_chosen {
            self.header.timestamp_ms = now_ms();
        }
        Ok(())
    }

    pub(super) fn replace_data(&mut self, data: Data) {
        self.data = Arc::new(data);
        self.header.format = self.data.format();
        self.header.size = self.data().len();
    }

    /// A clone without the metadata, which therefore copies nothing large.
    pub(crate) fn without_metadata(&self) -> Self {
        let header = Header { id: self.header.id.clone(), metadata: Metadata::default(), ..self.header };
        Self { header, data: self.data.clone(), ..*self }
    }

    /// Takes another slot's data and its version, and keeps all else.
    pub(crate) fn take_data_of(&mut self, other: Self) {
        let Header { version, format, size, .. } = other.header;
        (self.header.version, self.header.format, self.header.size, self.data) = (version, format, size, other.data);
    }

    /// Sets the data's version.
    pub fn set_version(&mut self, version: u32) {
        self.header.version = version;
    }

    /// Sets the time in Unix milliseconds. From then on, setting this slot's data leaves the time alone.
    pub fn set_timestamp_ms(&mut self, timestamp_ms: i64) {
        (self.header.timestamp_ms, self.timestamp_chosen) = (timestamp_ms, true);
    }

    /// Sets the host's own flag.
    pub fn set_compressed(&mut self, compressed: bool) {
        self.header.compressed = compressed;
    }

    /// The metadata, to change.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        &mut self.header.metadata
    }
}

fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
