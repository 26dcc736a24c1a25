//! Reading and writing the fields of Aura's compact binary formats.

/// What is left to read. Each method gives `None` if the bytes end too soon or make no sense.
pub(crate) struct Fields<'a>(pub(crate) &'a [u8]);

impl<'a> Fields<'a> {
    #[inline]
    pub(crate) fn bytes(&mut self, size: usize) -> Option<&'a [u8]> {
        let (bytes, rest) = self.0.split_at_checked(size)?;
        self.0 = rest;
        Some(bytes)
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    /// Unsigned LEB128.
    #[inline]
    pub(crate) fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for place in 0..10 {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    /// A length byte, and that much UTF-8.
    pub(crate) fn name(&mut self) -> Option<&'a str> {
        let [size] = self.array()?;
        std::str::from_utf8(self.bytes(size.into())?).ok().filter(|name| !name.contains('\0'))
    }
}

#[inline(always)]
pub(crate) fn leb128(mut number: u64, mut put: impl FnMut(u8)) {
    while number >= 0x80 {
        put(number as u8 | 0x80);
        number >>= 7;
    }
    put(number as u8);
}

#[inline]
pub(crate) fn put_number(out: &mut Vec<u8>, number: u64) {
    leb128(number, |byte| out.push(byte));
}

/// `name` has at most 255 bytes.
pub(crate) fn put_name(out: &mut Vec<u8>, name: &str) {
    out.push(name.len() as u8);
    out.extend_from_slice(name.as_bytes());
}
