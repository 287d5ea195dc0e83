//! CPU time of threads and of other processes, where the system tells it.

use std::time::Duration;

/// What a table calls the time that the players used. Where the system does not tell every player's CPU time, the
/// time spent thinking stands in for it.
pub(crate) const TIME_HEADING: &str =
    if cfg!(any(target_os = "linux", target_os = "macos", windows)) { "CPU" } else { "Time" };

/// What the calling thread has used so far.
#[cfg(unix)]
pub(super) fn of_thread() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(windows)]
pub(super) fn of_thread() -> Option<Duration> {
    cpu_time::ThreadTime::try_now().ok().map(|used| used.as_duration())
}

/// What a process and all its descendants have used so far. On Windows, its job object tells that.
#[cfg(target_os = "linux")]
pub(super) fn of_process(id: u32) -> Option<Duration> {
    let process = procfs::process::Process::new(id.try_into().ok()?).ok()?;
    let stat = process.stat().ok()?;
    // The last two are of the children that it has waited for.
    let ticks = stat.utime + stat.stime + u64::try_from(stat.cutime + stat.cstime).ok()?;
    let children = process.tasks().ok()?.flatten().flat_map(|thread| thread.children().unwrap_or_default());
    Some(Duration::from_micros(ticks * 1_000_000 / procfs::ticks_per_second()) + children.filter_map(of_process).sum())
}

/// Descendants that have ended are left out.
#[cfg(target_os = "macos")]
pub(super) fn of_process(id: u32) -> Option<Duration> {
    use std::sync::{LazyLock, Mutex};

    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    fn milliseconds(system: &System, id: Pid) -> Option<u64> {
        let children = system.processes().values().filter(|other| other.parent() == Some(id));
        let of_children: u64 = children.filter_map(|child| milliseconds(system, child.pid())).sum();
        Some(system.process(id)?.accumulated_cpu_time() + of_children)
    }

    // Kept, since a process costs most the first time that it is listed.
    static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(Mutex::default);
    let mut system = SYSTEM.lock().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    milliseconds(&system, Pid::from_u32(id)).map(Duration::from_millis)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(super) fn of_process(_id: u32) -> Option<Duration> {
    None
}
