//! Reading whole, checked records from a file or from memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use super::format::{MAGIC, RECORD_BYTES, VERSION};
use crate::base::{Error, Result, Status, files};

const PREAMBLE: usize = 16;
/// The most bytes in a record's length.
const LENGTH_BYTES: usize = 10;
/// The shortest run of zeros at a file's end that counts as lost data. A shorter one could be part of a checksum.
const FEWEST_ZEROS: usize = 8;
const READ_BYTES: usize = 64 << 10;

trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// Shared by any number of readers.
pub(super) struct Source {
    /// For messages.
    pub(super) name: String,
    stream: Mutex<Box<dyn Stream>>,
    /// The size when it was opened. No record's buffer is larger, whatever length the record claims.
    size: u64,
}

/// Where a record ends, and its checksum, which stands for all before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    end: u64,
    checksum: u32,
}

impl Source {
    pub(super) fn file(name: String, file: File, size: u64) -> Self {
        Self { name, size, stream: Mutex::new(Box::new(file)) }
    }

    pub(super) fn bytes(bytes: Vec<u8>) -> Self {
        let size = bytes.len() as u64;
        Self { name: "the replay".into(), size, stream: Mutex::new(Box::new(io::Cursor::new(bytes))) }
    }

    /// Refuses a file that has been written over since `mark` was read from it.
    pub(super) fn check_unchanged(&self, mark: Mark) -> Result {
        let mut found = [0; 4];
        self.read_at(mark.end - 4, &mut found)?;
        if found == mark.checksum.to_le_bytes() { Ok(()) } else { Err(changed(&self.name)) }
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result {
        let mut stream = self.stream.lock();
        let read = stream.seek(SeekFrom::Start(offset)).and_then(|_| stream.read_exact(buffer));
        read.map_err(|error| unreadable(&self.name, &error))
    }
}

pub(super) struct Records {
    pub(super) version: u32,
    source: Arc<Source>,
    buffer: Vec<u8>,
    /// Where in the source the buffer starts.
    offset: u64,
    /// Where in the buffer the next record starts.
    next: usize,
    /// Where in the source the record being read starts.
    start: u64,
    /// The sound records before it, the header included.
    count: u64,
    /// The last sound record's, or the preamble's.
    mark: Mark,
}

impl Records {
    /// The preamble has its own checksum, so that a damaged version is never taken for a newer one.
    pub(super) fn new(source: Arc<Source>) -> Result<Self> {
        let mut records = Self {
            version: 0,
            source,
            buffer: Vec::new(),
            offset: 0,
            next: 0,
            start: 0,
            count: 0,
            mark: Mark::default(),
        };
        if !records.fill(PREAMBLE)? || !records.buffer.starts_with(MAGIC) {
            return Err(records.damaged("it does not start with AURAPLAY and a version, so it may be no replay"));
        }
        let version = records.u32_at(8);
        records.mark = Mark { end: PREAMBLE as u64, checksum: checksum(0, &records.buffer[..12]) };
        records.next = PREAMBLE;
        if records.mark.checksum != records.u32_at(12) || version == 0 {
            return Err(records.damaged("its version fails its checksum"));
        }
        if version > VERSION {
            let name = &records.source.name;
            let message = format!("{name} has format version {version}; this library reads {VERSION}, so use a newer");
            return Err(Error::new(Status::TOO_NEW, message));
        }
        Ok(Self { version, ..records })
    }

    /// Where the next record's body is, for `body`. `None` if the source ends before the record does.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Range<usize>>> {
        self.count += u64::from(self.start != 0);
        self.start = self.offset + self.next as u64;
        let (mut size, mut head) = (0u64, 0);
        loop {
            if !self.fill(head + 2)? {
                return Ok(None);
            }
            let (byte, guard) = (self.buffer[self.next + head], self.buffer[self.next + head + 1]);
            size |= u64::from(byte & 0x7f) << (7 * head / 2);
            head += 2;
            if byte != !guard || size > RECORD_BYTES as u64 || (byte >= 0x80 && head == LENGTH_BYTES) {
                return self.blank_or_damaged(self.next + head - 1, "a record has an impossible length");
            }
            if byte < 0x80 {
                break;
            }
        }
        if !self.fill(head + size as usize + 4)? {
            return Ok(None);
        }
        let body = self.next + head..self.next + head + size as usize;
        let checksum = checksum(self.mark.checksum, &self.buffer[self.next..body.end]);
        if checksum != self.u32_at(body.end) {
            return self.blank_or_damaged(body.end + 3, "a record fails its checksum");
        }
        self.next = body.end + 4;
        self.mark = Mark { end: self.offset + self.next as u64, checksum };
        Ok(Some(body))
    }

    /// After a power cut a file can have its full length but end in zeros. A bad record counts as cut short, not as
    /// damaged, if the file is all zeros from `last`, the position of the record's last byte in the buffer.
    #[cold]
    fn blank_or_damaged(&mut self, last: usize, why: &str) -> Result<Option<Range<usize>>> {
        self.next = last;
        let mut blank = self.fill(FEWEST_ZEROS)?;
        while blank && self.fill(1)? {
            blank = self.buffer[self.next..].iter().all(|&byte| byte == 0);
            self.next = self.buffer.len();
        }
        if blank { Ok(None) } else { Err(self.damaged(why)) }
    }

    pub(super) fn mark(&self) -> Mark {
        self.mark
    }

    #[inline]
    pub(super) fn body(&self, place: Range<usize>) -> &[u8] {
        &self.buffer[place]
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.offset + self.next as u64 == self.source.size
    }

    /// Has `size` bytes ready from `next` on. False if the source has fewer.
    #[inline]
    fn fill(&mut self, size: usize) -> Result<bool> {
        if self.buffer.len() - self.next >= size { Ok(true) } else { self.refill(size) }
    }

    #[cold]
    fn refill(&mut self, size: usize) -> Result<bool> {
        let offset = self.offset + self.next as u64;
        let left = self.source.size - offset;
        if left < size as u64 {
            return Ok(false);
        }
        let size = left.min(size.max(READ_BYTES) as u64) as usize;
        (self.offset, self.next) = (offset, 0);
        self.buffer.clear();
        if self.buffer.try_reserve_exact(size).is_err() {
            let message = format!("{} needs {size} bytes of memory, which are not available", self.source.name);
            return Err(Error::new(Status::LIMIT, message));
        }
        self.buffer.resize(size, 0);
        self.source.read_at(offset, &mut self.buffer).map(|()| true)
    }

    #[inline]
    fn u32_at(&self, at: usize) -> u32 {
        u32::from_le_bytes([self.buffer[at], self.buffer[at + 1], self.buffer[at + 2], self.buffer[at + 3]])
    }

    pub(super) fn changed(&self) -> Error {
        changed(&self.source.name)
    }

    #[cold]
    pub(super) fn damaged(&self, why: &str) -> Error {
        let (name, start) = (&self.source.name, self.start);
        let way_out = match self.count {
            0 | 1 => "use another copy".to_owned(),
            count => format!("its first {start} bytes alone will play, with {} ticks", count - 1),
        };
        Error::new(Status::CORRUPT, format!("{name} is damaged at byte {start}: {why}; {way_out}"))
    }
}

/// A record's checksum continues from the previous record's and covers its length too, so a missing record is noticed
/// even if it was empty.
#[inline]
pub(super) fn checksum(previous: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    hasher.update(bytes);
    hasher.finalize()
}

pub(super) fn unreadable(name: &str, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::new(Status::NOT_FOUND, format!("{name} does not exist; check the path")),
        io::ErrorKind::UnexpectedEof => changed(name),
        _ => Error::new(files::status_of(error), format!("{name} cannot be read: {error}")),
    }
}

fn changed(name: &str) -> Error {
    Error::new(Status::CORRUPT, format!("{name} has changed since it was opened; open it again"))
}
