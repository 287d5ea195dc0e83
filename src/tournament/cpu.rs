//! CPU time of threads and of other processes, where the system tells it.

use std::time::Duration;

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
    let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    // After the name, which may hold anything, come eleven fields and then the user and
    // system ticks of the process and of the children that it has waited for.
    let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    let ticks: u64 = fields.map(|field| field.parse::<u64>().ok()).sum::<Option<u64>>()?;
    let mut total = Duration::from_micros(ticks * 1_000_000 / rustix::param::clock_ticks_per_second());
    for thread in std::fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten() {
        let children = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        total += children.split_whitespace().filter_map(|child| of_process(child.parse().ok()?)).sum();
    }
    Some(total)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn of_process(_id: u32) -> Option<Duration> {
    None
}
