//! A slot as bytes. docs/save-format.md has the layout, which every later version must still read.

use std::io::{self, BufRead, BufReader, Read, Write};

use super::slot::Data;
use super::{Format, Header, METADATA_BYTES, Metadata, Slot, json};
use crate::base::limits::{self, NAME_BYTES, SAVE_BYTES};
use crate::base::{Error, Result, Status, files, memory};

pub(super) const MAGIC: &[u8; 8] = b"AURASAVE";
const VERSION: u32 = 1;
/// The magic number, the version and their checksum, which every later container starts with too.
const PREAMBLE: usize = 16;
/// All that comes before the id.
const FIXED: usize = 56;
const BINARY: u32 = 1;
const COMPRESSED: u32 = 2;

/// The largest container.
pub(crate) const CONTAINER_BYTES: usize = FIXED + NAME_BYTES + METADATA_BYTES + SAVE_BYTES;

impl Slot {
    /// The bytes of its file, for a host with its own storage.
    ///
    /// # Panics
    ///
    /// If there is no memory for them. [`try_to_bytes`](Self::try_to_bytes) returns an error instead.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.try_to_bytes().unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`to_bytes`](Self::to_bytes), with [`Status::LIMIT`] if there is no memory for them.
    pub fn try_to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = memory::with_capacity(self.container_size(), "the save's bytes")?;
        self.write_container(&mut bytes).expect("writing to a vector cannot fail");
        Ok(bytes)
    }

    pub(crate) fn container_size(&self) -> usize {
        FIXED + self.header.id.len() + self.header.metadata.json_size() + self.header.size
    }

    pub(crate) fn write_container(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_header(out)?;
        out.write_all(self.data())
    }

    /// [`Status::CORRUPT`] if the bytes are damaged, and [`Status::TOO_NEW`] if a newer container holds them.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self> {
        let length = bytes.len() as u64;
        let slot = Opened::new(&mut bytes, length).and_then(Opened::into_slot);
        slot.map_err(|error| Error::new(error.status(), format!("the save {error}")))
    }

    /// Writes everything that comes before the data, in many small pieces.
    pub(super) fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        let Header { id, metadata, version, timestamp_ms, size, format, compressed, .. } = self.header();
        let flags = u32::from(*format == Format::Binary) * BINARY + u32::from(*compressed) * COMPRESSED;
        let fixed = [
            &preamble()[..],
            &version.to_le_bytes(),
            &flags.to_le_bytes(),
            &timestamp_ms.to_le_bytes(),
            &(*size as u64).to_le_bytes(),
            &(id.len() as u32).to_le_bytes(),
            &(metadata.json_size() as u32).to_le_bytes(),
            &checksum([self.data()]).to_le_bytes(),
        ]
        .concat();
        let checksum = checksum([&fixed, id.as_bytes()].into_iter().chain(metadata.pieces().map(str::as_bytes)));
        [&fixed, &checksum.to_le_bytes()[..], id.as_bytes()].iter().try_for_each(|part| out.write_all(part))?;
        metadata.write_json(out)
    }
}

fn preamble() -> Vec<u8> {
    let start = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    [&start[..], &checksum([&start[..]]).to_le_bytes()].concat()
}

/// Whether a file is another program's. A damaged save is not, and is recognized in one of three ways.
pub(super) fn is_foreign(mut file: impl Read) -> io::Result<bool> {
    let mut start = Vec::new();
    file.by_ref().take(PREAMBLE as u64).read_to_end(&mut start)?;
    // It has the magic number, or has the rest of the preamble after a damaged one.
    if start.starts_with(MAGIC) || start.get(MAGIC.len()..) == Some(&preamble()[MAGIC.len()..]) {
        return Ok(false);
    }
    // Or a power cut has left nothing, or only zeros, after at most a part of the magic number.
    let matching = start.iter().zip(MAGIC).take_while(|(found, wanted)| found == wanted).count();
    let mut rest = BufReader::new(start[matching..].chain(file));
    loop {
        let bytes = rest.fill_buf()?;
        let count = bytes.len();
        if count == 0 || bytes.iter().any(|&byte| byte != 0) {
            return Ok(count > 0);
        }
        rest.consume(count);
    }
}

/// A container whose header is sound, and whose data is still unread.
///
/// The messages of its errors lack their subject, such as "the save 'a.sav'", which the caller puts in front.
pub(super) struct Opened<'a> {
    pub(super) header: Header,
    source: &'a mut dyn Read,
    /// How many bytes really follow the header.
    remaining: u64,
    data_checksum: u32,
}

impl<'a> Opened<'a> {
    /// `length` is how many bytes `source` really has. Nothing larger is ever allocated.
    pub(super) fn new(source: &'a mut dyn Read, length: u64) -> Result<Self> {
        let mut fixed = [0; FIXED];
        source.read_exact(&mut fixed[..PREAMBLE]).map_err(unreadable)?;
        check_preamble(&fixed)?;
        source.read_exact(&mut fixed[PREAMBLE..]).map_err(unreadable)?;

        let (flags, size) = (u32_at(&fixed, 20), u64_at(&fixed, 32));
        let (id_size, metadata_size) = (u32_at(&fixed, 40) as usize, u32_at(&fixed, 44) as usize);
        if id_size > NAME_BYTES || metadata_size > METADATA_BYTES || size > SAVE_BYTES as u64 {
            return Err(damaged("its header has an impossible length"));
        }
        let remaining = length.checked_sub((FIXED + id_size + metadata_size) as u64).ok_or_else(cut_short)?;
        let texts = read_exactly(source, id_size + metadata_size)?;
        if checksum([&fixed[..52], &texts]) != u32_at(&fixed, 52) {
            return Err(damaged("its header fails its checksum"));
        }
        if flags & !(BINARY | COMPRESSED) != 0 {
            return Err(damaged("its header has unknown flags"));
        }
        let id = std::str::from_utf8(&texts[..id_size]).map_err(|_| damaged("its id is not UTF-8"))?;
        limits::check_name("its id", id).map_err(|error| damaged(error.message()))?;
        let metadata = check_json(&texts[id_size..], "the metadata")?;
        json::check_object(metadata, "the metadata").map_err(|error| damaged(error.message()))?;
        let header = Header {
            id: id.into(),
            timestamp_ms: u64_at(&fixed, 24) as i64,
            version: u32_at(&fixed, 16),
            format: if flags & BINARY != 0 { Format::Binary } else { Format::Json },
            size: size as usize,
            compressed: flags & COMPRESSED != 0,
            from_backup: false,
            metadata: Metadata::from_checked(metadata).map_err(no_memory)?,
        };
        Ok(Self { header, source, remaining, data_checksum: u32_at(&fixed, 48) })
    }

    pub(super) fn into_header(self) -> Result<Header> {
        self.check_length().map(|()| self.header)
    }

    fn check_length(&self) -> Result {
        if self.remaining == self.header.size as u64 {
            return Ok(());
        }
        Err(damaged(&format!("it has {} bytes of data, and should have {}", self.remaining, self.header.size)))
    }

    pub(super) fn into_slot(self) -> Result<Slot> {
        self.check_length()?;
        let bytes = read_exactly(self.source, self.header.size)?;
        self.check_data(checksum([&bytes[..]]))?;
        if self.header.format == Format::Binary {
            return Ok(Slot::assemble(self.header, Data::Binary(bytes)));
        }
        let text = String::from_utf8(bytes).map_err(|_| damaged("its data is not UTF-8"))?;
        if check_json(text.as_bytes(), "its data")?.len() != text.len() {
            return Err(damaged("its data starts with a byte-order mark"));
        }
        Ok(Slot::assemble(self.header, Data::Json(text)))
    }

    /// Checks the data against its length and its checksum, without holding it in memory.
    pub(super) fn verify(self) -> Result {
        self.check_length()?;
        let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; self.header.size.min(1 << 16)]);
        let mut left = self.header.size;
        while left > 0 {
            let count = left.min(buffer.len());
            self.source.read_exact(&mut buffer[..count]).map_err(unreadable)?;
            hasher.update(&buffer[..count]);
            left -= count;
        }
        self.check_data(hasher.finalize())
    }

    fn check_data(&self, found: u32) -> Result {
        if found == self.data_checksum { Ok(()) } else { Err(damaged("its data fails its checksum")) }
    }
}

/// The preamble has its own checksum, so that a damaged version is never taken for a newer one.
fn check_preamble(fixed: &[u8]) -> Result {
    if !fixed.starts_with(MAGIC) {
        return Err(Error::new(Status::CORRUPT, "is damaged, or is no Aura save: it does not start with AURASAVE"));
    }
    let version = u32_at(fixed, 8);
    if checksum([&fixed[..12]]) != u32_at(fixed, 12) || version == 0 {
        return Err(damaged("its container version fails its checksum"));
    }
    if version > VERSION {
        let message = format!("has container version {version}, newer than this program's {VERSION}");
        return Err(Error::new(Status::TOO_NEW, message));
    }
    Ok(())
}

/// Bad JSON is damage. A lack of memory is not, or a reader would take the backup in place of a good save.
fn check_json<'a>(bytes: &'a [u8], what: &str) -> Result<&'a str> {
    json::examine(bytes, what).map_err(no_memory)?.map_err(|error| damaged(error.message()))
}

fn no_memory(error: Error) -> Error {
    Error::new(error.status(), format!("cannot be read: {error}"))
}

fn read_exactly(source: &mut dyn Read, size: usize) -> Result<Vec<u8>> {
    let mut bytes = memory::with_capacity(size, "its contents").map_err(no_memory)?;
    source.take(size as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() == size { Ok(bytes) } else { Err(cut_short()) }
}

fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.into_iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

fn u64_at(bytes: &[u8], at: usize) -> u64 {
    u64::from(u32_at(bytes, at)) | (u64::from(u32_at(bytes, at + 4)) << 32)
}

fn damaged(why: &str) -> Error {
    Error::new(Status::CORRUPT, format!("is damaged: {why}"))
}

fn cut_short() -> Error {
    damaged("it ends early")
}

pub(super) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => cut_short(),
        io::ErrorKind::NotFound => Error::new(Status::NOT_FOUND, "does not exist"),
        _ => Error::new(files::status_of(&error), format!("cannot be read: {error}")),
    }
}
