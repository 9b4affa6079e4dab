//! Windows: holds a child and its descendants in a job object, which the kernel kills when our
//! handle to it closes, however we die.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

pub(super) struct Tree(Option<Job>);

impl Tree {
    /// A scratch folder stays when this process is killed, as nothing outlives it to remove one.
    pub(super) fn spawn(command: &mut Command, _: Option<&Path>) -> io::Result<(Self, Child)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        let mut child = command.spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(io::Error::other(error));
        }
        Ok((Self(Some(job)), child))
    }

    pub(super) fn holds(&self, id: u32) -> bool {
        let members = self.0.as_ref().map(Job::query_process_id_list);
        members.is_some_and(|members| members.is_ok_and(|ids| ids.contains(&(id as usize))))
    }

    /// Windows has no polite request that every process understands.
    pub(super) fn terminate(&mut self) {
        drop(self.0.take());
    }
}
