//! One gateway session, which serenity runs and resumes, and the watchdog over it.
//!
//! Serenity can wait for ever on a silent socket, and loops without yielding on a dead one. So its
//! runner has a thread of its own, where it can starve nothing, and is watched from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use serenity::all::{
    ConnectionStage, GatewayIntents, Http, Shard, ShardId, ShardManager, ShardManagerOptions,
    ShardMessenger, ShardRunner, ShardRunnerInfo, ShardRunnerOptions,
};
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::events::{Dispatcher, Listener};

/// After this long without a sign of life, the session is given up.
pub const SILENT_TICKS: u32 = 20;
/// Serenity's own heartbeats would take up to 83 seconds to notice silence.
const TICKS_BETWEEN_PROBES: u32 = 8;
/// The runner reads its orders at least twice a second.
const GOODBYE: Duration = Duration::from_millis(800);

pub enum Ending {
    Silent,
    /// It cannot be resumed.
    Lost,
    /// Discord rejected the token or the intents.
    Refused(serenity::Error),
}

pub struct Connection {
    id: ShardId,
    manager: Arc<ShardManager>,
    orders: ShardMessenger,
    heard: Arc<AtomicU64>,
    /// Set again and again by the runner's thread, for as long as the runner yields.
    pulse: Arc<AtomicBool>,
    tick: Duration,
    ended: oneshot::Receiver<Ending>,
    _abort: DropGuard,
}

impl Connection {
    /// Identifies exactly once.
    pub fn start(
        shard: Shard,
        dispatcher: &Arc<Dispatcher>,
        http: &Arc<Http>,
        tick: Duration,
    ) -> Result<Self> {
        let id = shard.shard_info().id;
        let (manager, heard) = (idle_manager(id, http)?, Arc::<AtomicU64>::default());
        let listener = Arc::new(Listener {
            dispatcher: dispatcher.clone(),
            manager: manager.clone(),
            heard: heard.clone(),
        });
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![listener.clone()],
            framework: Some(listener),
            manager: manager.clone(),
            shard,
            http: http.clone(),
        });
        let orders = ShardMessenger::new(&runner);
        let stage = ConnectionStage::Handshake;
        let info = ShardRunnerInfo { latency: None, runner_tx: orders.clone(), stage };
        manager.runners.try_lock()?.insert(id, info);

        let (abort, pulse) = (CancellationToken::new(), Arc::<AtomicBool>::default());
        let (aborted, beating) = (abort.clone(), pulse.clone());
        let run = async move {
            let beat = async {
                loop {
                    beating.store(true, Ordering::Relaxed);
                    sleep(tick / 4).await;
                }
            };
            tokio::select! {
                biased;
                () = aborted.cancelled() => Ending::Lost,
                ending = beat => ending,
                outcome = Box::pin(runner.run()) => outcome.map_or_else(Ending::Refused, |()| Ending::Lost),
            }
        };
        // Through the handle, the tasks that the runner spawns for events go to the bot's runtime.
        let (runtime, (end, ended)) = (Handle::current(), oneshot::channel());
        let thread = std::thread::Builder::new().name("gateway".into());
        thread.spawn(move || drop(end.send(runtime.block_on(run))))?;
        Ok(Self { id, manager, orders, heard, pulse, tick, ended, _abort: abort.drop_guard() })
    }

    /// Returns when the session is of no more use.
    pub async fn watch(&mut self) -> Ending {
        let (mut last_sign, mut quiet) = (None, 0);
        while quiet < SILENT_TICKS {
            if let Ok(ending) = timeout(self.tick, &mut self.ended).await {
                return ending.unwrap_or(Ending::Lost);
            }
            match self.sign_of_life() {
                sign @ Some(_) if sign != last_sign => (last_sign, quiet) = (sign, 0),
                _ => quiet += 1,
            }
            // A failed write is the one thing that ends serenity's loop on a dead socket.
            let is_stuck = !self.pulse.swap(false, Ordering::Relaxed);
            if is_stuck || (quiet > 0 && quiet.is_multiple_of(TICKS_BETWEEN_PROBES)) {
                self.probe();
            }
        }
        Ending::Silent
    }

    /// Differs after each heartbeat that Discord acknowledges. Before READY or RESUMED there is none.
    fn sign_of_life(&self) -> Option<(ConnectionStage, Option<Duration>)> {
        let runners = self.manager.runners.try_lock().ok()?;
        let &ShardRunnerInfo { stage, latency, .. } = runners.get(&self.id)?;
        let has_events = self.heard.load(Ordering::Relaxed) > 0;
        (has_events && stage != ConnectionStage::Resuming).then_some((stage, latency))
    }

    fn probe(&self) {
        let last_event = Some(self.heard.load(Ordering::Relaxed)).filter(|number| *number > 0);
        self.orders.websocket_message(json!({"op": 1, "d": last_event}).to_string().into());
    }

    /// Tells Discord that the session is over, if it will listen.
    pub async fn hang_up(mut self) {
        if self.ended.is_terminated() {
            return;
        }
        self.orders.shutdown_clean();
        // Nothing can be written after a close, so this ends the runner before it can resume.
        self.probe();
        if timeout(GOODBYE, &mut self.ended).await.is_err() {
            drop(self._abort);
            timeout(GOODBYE, self.ended).await.ok();
        }
    }
}

/// A runner reports to a manager, which would also identify again whenever asked, with no limit. Its
/// task for that is spawned on a runtime that never runs.
fn idle_manager(id: ShardId, http: &Arc<Http>) -> Result<Arc<ShardManager>> {
    let never_run = Builder::new_current_thread().build()?;
    let entered = never_run.enter();
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url: Arc::default(),
        http: http.clone(),
        intents: GatewayIntents::empty(),
        presence: None,
    });
    drop(entered);
    never_run.shutdown_background();
    // A runner that gives up would otherwise wait 5 seconds for word of its own end.
    manager.shutdown_finished(id);
    Ok(manager)
}
