//! Bringing a pixmap's bytes over from the X server: through shared memory where it can be had,
//! and through the socket otherwise.

use std::fs::File;
use std::os::unix::fs::FileExt as _;

use x11rb::connection::{Connection as _, RequestConnection as _};
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

use super::Connection;
use crate::{Rect, Result};

/// Memory that the server writes to. It is read as a file, which needs no `unsafe` mapping.
struct Segment {
    id: u32,
    file: File,
    size: usize,
}

pub(super) struct Transfer {
    can_share: bool,
    segment: Option<Segment>,
    bytes: Vec<u8>,
}

impl Transfer {
    pub(super) fn new(connection: &Connection) -> Result<Self> {
        let can_share = connection.stream().is_local()
            && connection
                .extension_information(shm::X11_EXTENSION_NAME)?
                .is_some()
            && connection
                .shm_query_version()?
                .reply()
                .is_ok_and(|version| (version.major_version, version.minor_version) >= (1, 2));
        Ok(Self {
            can_share,
            segment: None,
            bytes: Vec::new(),
        })
    }

    /// The pixels of `area`, four bytes each.
    pub(super) fn read(
        &mut self,
        connection: &Connection,
        pixmap: u32,
        area: Rect,
    ) -> Result<&[u8]> {
        let size = area.width as usize * area.height as usize * 4;
        // The protocol's own 16-bit numbers, on their way back.
        let (x, y) = (area.x as i16, area.y as i16);
        let (width, height) = (area.width as u16, area.height as u16);
        let format = ImageFormat::Z_PIXMAP;
        self.reserve(connection, size)?;
        if let Some(Segment { id, file, .. }) = &self.segment {
            connection
                .shm_get_image(pixmap, x, y, width, height, !0, format.into(), *id, 0)?
                .reply()?;
            self.bytes.resize(size, 0);
            file.read_exact_at(&mut self.bytes, 0)
                .map_err(ConnectionError::from)?;
        } else {
            self.bytes = connection
                .get_image(format, pixmap, x, y, width, height, !0)?
                .reply()?
                .data;
        }
        Ok(&self.bytes)
    }

    fn reserve(&mut self, connection: &Connection, size: usize) -> Result<()> {
        if let Some(small) = self.segment.take_if(|segment| segment.size < size) {
            connection.shm_detach(small.id)?;
        }
        if self.can_share && self.segment.is_none() {
            let id = connection.generate_id()?;
            match connection
                .shm_create_segment(id, size as u32, false)?
                .reply()
            {
                Ok(reply) => {
                    self.segment = Some(Segment {
                        id,
                        file: reply.shm_fd.into(),
                        size,
                    })
                }
                Err(ReplyError::X11Error(_)) => self.can_share = false,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}
