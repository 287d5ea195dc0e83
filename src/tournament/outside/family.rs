//! A child process together with all that it starts. An engine is often a child of its wrapper.
//!
//! A family ends with this program even if that is killed, and a Ctrl-C at the terminal doesn't reach it and look like
//! a crash.

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

pub(super) use system::Family;

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use super::*;

    /// The process group of a guard process, which kills the group when its own stdin closes.
    pub(crate) struct Family {
        guard: Option<Child>,
        child_id: u32,
    }

    impl Family {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", "echo; read -r line; kill -s KILL 0"]).env_clear().process_group(0);
            let mut guard = guard.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok();
            // Under QEMU, `spawn` may return before the group exists. It does by the time that the guard prints.
            if let Some(mut stdout) = guard.as_mut().and_then(|guard| guard.stdout.take()) {
                let _ = io::Read::read(&mut stdout, &mut [0]);
            }
            command.process_group(guard.as_ref().map_or(0, |guard| guard.id().cast_signed()));
            let mut family = Self { guard, child_id: 0 };
            let child = command.spawn().inspect_err(|_| family.end())?;
            family.child_id = child.id();
            Ok((child, family))
        }

        pub(crate) fn cpu_time(&self) -> Option<Duration> {
            crate::tournament::cpu::of_process(self.child_id)
        }

        pub(crate) fn end(&mut self) {
            if let Some(mut guard) = self.guard.take() {
                // `wait` closes the guard's stdin first.
                let _ = guard.wait();
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::sync::OnceLock;

    use win32job::{ExtendedLimitInfo, Job};
    use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

    use super::*;

    /// A job object, whose processes the system kills when its handle closes.
    pub(crate) struct Family(Option<Job>);

    impl Family {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            // A child runs for a moment before it is in its job. This program's own job catches what it starts then.
            static OWN_JOB: OnceLock<Option<Job>> = OnceLock::new();
            OWN_JOB.get_or_init(|| new_job().filter(|job| job.assign_current_process().is_ok()));
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            let job = new_job().filter(|job| job.assign_process(child.as_raw_handle() as isize).is_ok());
            Ok((child, Self(job)))
        }

        pub(crate) fn cpu_time(&self) -> Option<Duration> {
            let used = self.0.as_ref()?.query_basic_and_io_accounting_info().ok()?;
            Some(used.total_user_time + used.total_kernel_time)
        }

        pub(crate) fn end(&mut self) {
            self.0 = None;
        }
    }

    fn new_job() -> Option<Job> {
        Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close()).ok()
    }
}
