//! The FNV-1a hash, for values that are stored in users' files and so must never change. The standard library's hash
//! may change with any release of Rust.

pub(crate) fn fnv64(bytes: &[u8]) -> u64 {
    fnv(0xcbf2_9ce4_8422_2325, 0x0100_0000_01b3, bytes.iter().copied())
}

pub(crate) fn fnv32(bytes: impl IntoIterator<Item = u8>) -> u32 {
    // The low half of a product depends only on the low halves of its factors.
    fnv(0x811c_9dc5, 0x0100_0193, bytes) as u32
}

fn fnv(basis: u64, prime: u64, bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(basis, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(prime))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_widths_give_the_published_values() {
        assert_eq!((fnv32(*b"foobar"), fnv64(b"foobar")), (0xbf9c_f968, 0x8594_4171_f739_67e8));
    }
}
