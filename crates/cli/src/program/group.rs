//! A child process and whatever it starts in turn, none of which outlives us.

use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io};

static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub struct Group {
    pub leader: Child,
    /// Any of them may lead a group of its own, as `timeout` does.
    known_descendants: Vec<u32>,
}

impl Group {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut leaders = leaders();
        let leader = command.spawn()?;
        leaders.push(leader.id());
        Ok(Self { leader, known_descendants: Vec::new() })
    }

    /// Call it before the leader is let go, since its children cannot be traced once it has exited.
    pub fn note_descendants(&mut self) {
        if matches!(self.leader.try_wait(), Ok(None)) {
            self.known_descendants.extend(descendants(self.leader.id()));
        }
    }

    /// How the leader exited, if it does so within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let since = Instant::now();
        loop {
            match self.leader.try_wait() {
                Ok(None) if since.elapsed() < patience => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.note_descendants();
        kill_group(self.leader.id());
        self.known_descendants.iter().copied().for_each(kill_group);
        leaders().retain(|&id| id != self.leader.id());
        _ = self.leader.kill();
        _ = self.leader.wait();
    }
}

/// Exits at once, which drops nothing, and still leaves no group behind.
pub fn end_all_and_exit(status: u8) -> ! {
    let leaders = leaders();
    leaders.iter().flat_map(|&id| descendants(id).into_iter().chain([id])).for_each(kill_group);
    std::process::exit(status.into())
}

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Only Linux tells. Elsewhere there are none.
fn descendants(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let children = lists.collect::<Vec<_>>().join(" ");
    let children = children.split_whitespace().filter_map(|id| id.parse().ok());
    children.flat_map(|child| descendants(child).into_iter().chain([child])).collect()
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = leader.try_into().ok().and_then(Pid::from_raw) {
        _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}
