//! CPU time of threads and of other processes, where the system tells it.

use std::time::Duration;

/// What a table calls the time that the players used. Where the system does not tell every player's CPU time, the
/// time spent thinking stands in for it.
pub(crate) const TIME_HEADING: &str = if cfg!(target_os = "linux") { "CPU" } else { "Time" };

/// What the calling thread has used so far.
#[cfg(unix)]
pub(super) fn of_thread() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(unix))]
pub(super) fn of_thread() -> Option<Duration> {
    None
}

/// What a process and all its descendants have used so far. An engine is often a child of its wrapper.
#[cfg(target_os = "linux")]
pub(super) fn of_process(id: u32) -> Option<Duration> {
    let process = procfs::process::Process::new(id.try_into().ok()?).ok()?;
    let stat = process.stat().ok()?;
    // The last two are of the children that it has waited for.
    let ticks = stat.utime + stat.stime + u64::try_from(stat.cutime + stat.cstime).ok()?;
    let children = process.tasks().ok()?.flatten().flat_map(|thread| thread.children().unwrap_or_default());
    Some(Duration::from_micros(ticks * 1_000_000 / procfs::ticks_per_second()) + children.filter_map(of_process).sum())
}

#[cfg(not(target_os = "linux"))]
pub(super) fn of_process(_id: u32) -> Option<Duration> {
    None
}
