//! Finding a display's cookie in an authority file. `x11rb` can only read the file that our own
//! environment names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use x11rb::reexports::x11rb_protocol::xauth::Family;

pub(super) const SCHEME: &[u8] = b"MIT-MAGIC-COOKIE-1";

const MAX_BYTES: u64 = 1 << 20;

/// The cookie for display `number` at `peer`.
pub(super) fn cookie(
    path: &Path,
    peer: &(Family, Vec<u8>),
    number: u16,
) -> io::Result<Option<Vec<u8>>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let mut rest = bytes.as_slice();
    let number = number.to_string();
    while let Some((family, [address, display, scheme, data])) = entry(&mut rest) {
        let host = family == Family::WILD || (family == peer.0 && address == peer.1);
        if host && scheme == SCHEME && (display.is_empty() || display == number.as_bytes()) {
            return Ok(Some(data.to_vec()));
        }
    }
    Ok(None)
}

/// An entry is a family and four strings, each after its length. All numbers are big-endian.
fn entry<'a>(rest: &mut &'a [u8]) -> Option<(Family, [&'a [u8]; 4])> {
    let family = Family::from(number(rest)?);
    let mut string = || {
        let length = usize::from(number(rest)?);
        rest.split_off(..length)
    };
    Some((family, [string()?, string()?, string()?, string()?]))
}

fn number(rest: &mut &[u8]) -> Option<u16> {
    Some(u16::from_be_bytes(rest.split_off(..2)?.try_into().ok()?))
}
