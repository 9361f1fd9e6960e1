//! The lz-string data in a link.

use percent_encoding::percent_decode_str;

use crate::source::MAX_RECORD_BYTES;

pub const DAMAGED: &str =
    "the link is damaged: it may have been cut short, or have had `//` turned into `/`";

/// Unpacks the data at the start of a text. It marks its own end, so other words may follow it.
pub fn unpack(packed: &str) -> Result<String, String> {
    let mut digits = Vec::from_iter(percent_decode_str(packed).map_while(digit));
    // The library reads one digit ahead, which is padding that links often lack.
    digits.push(0);
    match unpacked_length(&digits, MAX_RECORD_BYTES).ok_or(DAMAGED)? {
        ..=MAX_RECORD_BYTES => {}
        _ => return Err("the link unpacks to more than the limit of 1 MB".into()),
    }
    let units = lz_str::decompress_internal(digits.into_iter().map(u16::from), 6);
    Ok(String::from_utf16_lossy(&units.ok_or(DAMAGED)?))
}

fn digit(byte: u8) -> Option<u8> {
    Some(match byte {
        b'A'..=b'Z' => byte - b'A',
        b'a'..=b'z' => byte - b'a' + 26,
        b'0'..=b'9' => byte - b'0' + 52,
        b'+' | b' ' => 62,
        b'/' | b'-' => 63,
        _ => return None,
    })
}

/// How long the text would be, counted no further than just past a limit. The library has no
/// limit of its own, and a text can grow with the square of its data.
fn unpacked_length(digits: &[u8], limit: usize) -> Option<usize> {
    let (mut digits, mut bits, mut held) = (digits.iter(), 0, 0);
    let mut read = |width: u32| {
        while held < width {
            bits |= u64::from(digits.next()?.reverse_bits() >> 2) << held;
            held += 6;
        }
        let code = bits & ((1 << width) - 1);
        (bits, held) = (bits >> width, held - width);
        Some(code as usize)
    };
    let (mut entries, mut previous, mut total) = (vec![0; 3], 0, 0);
    while total <= limit {
        let length = match read(entries.len().ilog2() + 1)? {
            wide @ (0 | 1) => read(8 << wide).map(|_| entries.push(1)).map(|()| 1)?,
            2 => break,
            code => entries.get(code).copied().unwrap_or(previous + 1),
        };
        entries.extend((previous > 0).then_some(previous + 1));
        (previous, total) = (length, total + length);
    }
    Some(total)
}
