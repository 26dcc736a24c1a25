//! The layout of a packet. docs/wire-format.md describes it.

use super::bytes::{Cursor, Writer, signed};
use super::terms::{Hello, mismatch};
use crate::base::fields::Fields;
use crate::base::limits::PACKET_BYTES;
use crate::base::{Error, Result, Status};

/// A packet with a hello starts with these bytes and the version, in every version.
const MAGIC: &[u8] = b"AURA";
const VERSION: u8 = 1;
const CHECKSUM_BYTES: usize = 4;

/// The bits of the header's first byte. `ALWAYS` tells it from the start of `MAGIC`.
const ALWAYS: u8 = 0x80;
const HAS_ECHO: u8 = 1;
const HAS_CHECK: u8 = 2;

/// Positions are in this many parts of a tick.
pub(super) const PER_TICK: u64 = 32;

/// The sender's answer to the packets that it has had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Echo {
    /// The newest packet's `time_ms`, plus the milliseconds since it came.
    pub(super) time_ms: u16,
    /// How far the sender's position was beyond that of the latest packets when they came.
    pub(super) advantage: i64,
}

/// A digest of the sender's hashes of some confirmed ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Check {
    /// How many ticks before the packet's position they end.
    pub(super) age: i64,
    pub(super) ticks: u64,
    pub(super) digest: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Header {
    pub(super) hello: Option<Hello>,
    /// Counts from 1.
    pub(super) number: u64,
    pub(super) time_ms: u16,
    /// How far the sender's ticks have got from its start.
    pub(super) position: u64,
    pub(super) echo: Option<Echo>,
    pub(super) check: Option<Check>,
    /// How many bytes of the receiver's stream the sender has.
    pub(super) acknowledged: u64,
    /// Where the packet's data lies in the sender's stream.
    pub(super) offset: u64,
}

impl Header {
    /// Writes a packet with as much of `data` as fits. Returns its size, and how much that was.
    pub(super) fn write(&self, data: &[u8], seed: u32, buffer: &mut [u8]) -> (usize, usize) {
        let room = buffer.len() - CHECKSUM_BYTES;
        let mut out = Cursor { buffer, used: 0 };
        if let Some(hello) = &self.hello {
            out.bytes(MAGIC);
            out.byte(VERSION);
            hello.write(&mut out);
        }
        out.byte(ALWAYS | self.echo.map_or(0, |_| HAS_ECHO) | self.check.map_or(0, |_| HAS_CHECK));
        out.number(self.number);
        out.bytes(&self.time_ms.to_le_bytes());
        out.number(self.position);
        if let Some(echo) = self.echo {
            out.bytes(&echo.time_ms.to_le_bytes());
            out.signed(echo.advantage);
        }
        if let Some(check) = self.check {
            out.signed(check.age);
            out.number(check.ticks);
            out.bytes(&check.digest.to_le_bytes());
        }
        out.number(self.acknowledged);
        out.number(self.offset);
        let taken = data.len().min(room - out.used);
        out.bytes(&data[..taken]);
        let checksum = checksum(&out.buffer[..out.used], if self.hello.is_some() { 0 } else { seed });
        out.bytes(&checksum.to_le_bytes());
        (out.used, taken)
    }

    /// Returns the header and the data. `seed` is that of the peer's hello, if one has come.
    pub(super) fn read(packet: &[u8], seed: Option<u32>) -> Result<(Self, &[u8])> {
        if packet.len() > PACKET_BYTES {
            let message = format!("the packet has {} bytes; the limit is {PACKET_BYTES}", packet.len());
            return Err(Error::new(Status::LIMIT, message));
        }
        let has_hello = packet.starts_with(MAGIC);
        let seed = if has_hello { Some(0) } else { seed };
        let mut from = match (packet.split_last_chunk(), seed) {
            (Some((body, &sum)), Some(seed)) if checksum(body, seed) == u32::from_le_bytes(sum) => Fields(body),
            _ => return Err(corrupt("it is damaged, cut short, or from another peer or match")),
        };
        if let Some([.., version]) = has_hello.then(|| from.array::<5>()).flatten().filter(|it| it[4] != VERSION) {
            return Err(mismatch("the protocol's version", VERSION, version));
        }
        let header = Self::read_fields(&mut from, has_hello).ok_or_else(|| corrupt("its header is not valid"))?;
        Ok((header, from.0))
    }

    fn read_fields(from: &mut Fields<'_>, has_hello: bool) -> Option<Self> {
        let hello = if has_hello { Some(Hello::read(from)?) } else { None };
        let [flags] = from.array().filter(|[flags]| flags & !(HAS_ECHO | HAS_CHECK) == ALWAYS)?;
        let (number, time_ms, position) = (from.number()?, u16::from_le_bytes(from.array()?), from.number()?);
        let (mut echo, mut check) = (None, None);
        if flags & HAS_ECHO != 0 {
            echo = Some(Echo { time_ms: u16::from_le_bytes(from.array()?), advantage: signed(from)? });
        }
        if flags & HAS_CHECK != 0 {
            let (age, ticks, digest) = (signed(from)?, from.number()?, u32::from_le_bytes(from.array()?));
            check = Some(Check { age, ticks, digest });
        }
        let (acknowledged, offset) = (from.number()?, from.number()?);
        (number > 0).then_some(Self { hello, number, time_ms, position, echo, check, acknowledged, offset })
    }
}

fn checksum(bytes: &[u8], seed: u32) -> u32 {
    let mut crc = crc32fast::Hasher::new_with_initial(seed);
    crc.update(bytes);
    crc.finalize()
}

#[cold]
pub(super) fn corrupt(why: &str) -> Error {
    Error::new(Status::CORRUPT, format!("the packet was refused: {why}"))
}
