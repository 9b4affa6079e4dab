//! A writer that never fails, for the MP4 writer, which cannot go on after an error. What the disk
//! refuses stays in memory until a later [`Spool::drain`].

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Seek, SeekFrom, Write};
use std::rc::Rc;

/// Clones share their contents.
#[derive(Clone, Default)]
pub(super) struct Spool(Rc<RefCell<Waiting>>);

#[derive(Default)]
struct Waiting {
    position: u64,
    /// Offsets and bytes, in the order written.
    writes: VecDeque<(u64, Vec<u8>)>,
}

impl Spool {
    /// Passes on what has been written. After an error it can be called again.
    pub(super) fn drain(&self, file: &mut (impl Write + Seek)) -> io::Result<()> {
        let writes = &mut self.0.borrow_mut().writes;
        while let Some((offset, bytes)) = writes.front() {
            file.seek(SeekFrom::Start(*offset))?;
            file.write_all(bytes)?;
            writes.pop_front();
        }
        Ok(())
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Waiting { position, writes } = &mut *self.0.borrow_mut();
        match writes.back_mut() {
            Some((offset, last)) if *offset + last.len() as u64 == *position => last.extend(bytes),
            _ => writes.push_back((*position, bytes.to_vec())),
        }
        *position += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Spool {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = &mut self.0.borrow_mut().position;
        match to {
            SeekFrom::Start(offset) => *position = offset,
            SeekFrom::Current(step) => *position = position.saturating_add_signed(step),
            SeekFrom::End(_) => return Err(io::ErrorKind::Unsupported.into()),
        }
        Ok(*position)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn what_a_full_disk_refused_is_written_later() {
        let mut disk = [b'.'; 12];
        let mut spool = Spool::default();
        spool.write_all(b"????frames").unwrap();
        spool.drain(&mut Cursor::new(&mut disk[..6])).unwrap_err();
        spool.seek(SeekFrom::Start(0)).unwrap();
        spool.write_all(b"size").unwrap();
        spool.seek(SeekFrom::Start(10)).unwrap();
        spool.write_all(b"!!").unwrap();
        spool.drain(&mut Cursor::new(&mut disk[..8])).unwrap_err();
        spool.drain(&mut Cursor::new(&mut disk[..])).unwrap();
        assert_eq!(&disk, b"sizeframes!!");
    }
}
