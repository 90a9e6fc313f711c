//! Starting a contest, or taking it up again, and stopping it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use downrange_arena::bots::{Gains, Style};
use downrange_arena::{CRAFT_PER_TEAM, Game, Map};
use downrange_http::Site;
use downrange_input::InputError;
use tokio::runtime::Runtime;

use crate::bot::{Bots, Plan};
use crate::config::{Config, PRACTICE_TOKEN};
use crate::contest::{Contest, Ticker};
use crate::log::Log;
use crate::protocol::{Phase, Status};
use crate::roster::Roster;
use crate::store::{Entry, Journal, Playback, Store};
use crate::watch::{Backstage, Description, Frame, History, House, Role, Stage, Venue, runtime};
use crate::{GAME_PORT, HTTP_PORT, net};

/// Serves until it is stopped or dropped.
pub struct Server {
    contest: Arc<Contest>,
    ticker: Option<JoinHandle<()>>,
    address: SocketAddr,
    first_tick: u64,
    lines: Receiver<String>,
    _bots: Option<Bots>,
    _runtime: Runtime,
    house: House,
}

struct Opening {
    game: Game,
    roster: Roster,
    history: History,
}

impl Server {
    /// `map` is the one that the config chooses.
    pub fn start(config: &Config, map: Arc<Map>, page: Site) -> Result<Self> {
        let open = |path| Store::open(path, config.limits.store_mb);
        let mut store = config.store.as_deref().map(open).transpose()?;
        let listener = GAME_PORT.listen(config.address, config.port)?;
        let venue = Venue { listener: HTTP_PORT.listen(config.address, config.http_port)?, page };
        let (address, http_port) = (listener.local_addr()?, venue.listener.local_addr()?.port());
        let Opening { game, roster, history } = match (&mut store, &config.store) {
            (Some(store), Some(path)) if !store.is_empty()? => resume(config, &map, path)?,
            (store, _) => begin(config, map, store.as_mut())?,
        };

        let (log, lines) = Log::new();
        let first_tick = game.tick();
        let journal =
            store.map(|store| Journal::start(store, first_tick, log.clone())).transpose()?;
        let is_open = roster.teams[0].token.current == PRACTICE_TOKEN && address.ip().is_loopback();
        let description = Description {
            lockstep: config.lockstep,
            port: Some(address.port()),
            practice_token: is_open.then(|| PRACTICE_TOKEN.to_owned()),
            streams_per_team: config.limits.streams_per_team,
            ..Description::of(Role::Server, &roster)
        };
        let stage = Arc::new(Stage::new(description, game.map().clone(), history));
        let bots = house_bots(&roster, address)?;
        let contest = Arc::new(Contest::new(
            &game,
            roster,
            stage.clone(),
            journal,
            config.limits,
            http_port,
            log,
        ));
        contest.record(|| Entry::note(first_tick, "start", env!("CARGO_PKG_VERSION")));
        contest.record(|| Entry::Roster(Box::new(contest.roster())));

        let ticker = Ticker::new(contest.clone(), game);
        let house = venue.open(Some(stage), Backstage::Contest(contest.clone()), &config.limits)?;
        let runtime = runtime("helicopters")?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(net::serve(listener, contest.clone()));
        let ticker = Some(thread::Builder::new().name("game".into()).spawn(|| ticker.run())?);
        Ok(Self {
            contest,
            ticker,
            address,
            first_tick,
            lines,
            _bots: bots,
            _runtime: runtime,
            house,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn http_address(&self) -> SocketAddr {
        self.house.address
    }

    /// 0, unless a stored contest was taken up.
    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    pub fn roster(&self) -> Roster {
        self.contest.roster()
    }

    pub fn phase(&self) -> Phase {
        self.contest.moments.borrow().phase
    }

    pub fn status(&self) -> Status {
        self.contest.status()
    }

    /// What has happened since the last call.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.lines.try_iter()
    }

    /// False only after a fault in the game itself.
    pub fn is_ticking(&self) -> bool {
        self.ticker.as_ref().is_some_and(|ticker| !ticker.is_finished())
    }

    /// Saves everything. The error says what could not be.
    pub fn stop(&mut self) -> Result<()> {
        self.contest.stop();
        let ticked = self.ticker.take().map_or(Ok(()), JoinHandle::join);
        self.contest.journal.as_ref().map_or(Ok(()), Journal::finish)?;
        ticked.map_err(|_| anyhow!("the game stopped on a fault of its own"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.stop();
    }
}

fn begin(config: &Config, map: Arc<Map>, store: Option<&mut Store>) -> Result<Opening> {
    let (game, roster) = (Game::new(map, config.settings())?, Roster::of(config, None)?);
    store.map_or(Ok(()), |store| store.begin(&roster, &game))?;
    let mut history = History::new(game.settings().craft(), 0);
    history.push(Arc::new(Frame::of(&game.snapshot())));
    Ok(Opening { game, roster, history })
}

fn resume(config: &Config, map: &Map, path: &Path) -> Result<Opening> {
    let mut playback = Playback::open(path, u64::MAX)?;
    while playback.step()? {}
    let (game, stored) = (playback.game().clone(), playback.roster());
    if config.follows_store {
        return Ok(Opening { game, roster: stored.clone(), history: playback.history()? });
    }
    let (then, now) = (serde_json::json!(game.settings()), serde_json::json!(config.settings()));
    let mut keys = then.as_object().into_iter().flatten();
    let difference = match keys.find(|(key, value)| now[key] != **value) {
        Some((key, value)) => format!("{key} = {value}, and not {}", now[key]),
        None if game.map().digest() != map.digest() => "another map".to_owned(),
        None => {
            let roster = Roster::of(config, Some(stored))?;
            return Ok(Opening { game, roster, history: playback.history()? });
        }
    };
    let problem = format!(
        "the contest in this store has {difference}. That cannot change: set it back, or name \
         another store to start afresh"
    );
    Err(InputError::new(problem).from_source(path.display()).into())
}

fn house_bots(roster: &Roster, address: SocketAddr) -> Result<Option<Bots>> {
    let teams = roster.teams.iter().filter(|team| team.bot);
    let tokens: Vec<String> = teams.map(|team| team.token.current.clone()).collect();
    let (server, seats) = (from_here(address).to_string(), (0..CRAFT_PER_TEAM).collect());
    let (style, gains) = (Style::Stock, Gains::tuned(Style::Stock));
    let wanted = !tokens.is_empty();
    wanted.then(|| Bots::start(Plan { server, tokens, seats, style, gains })).transpose()
}

/// Where this computer reaches a server that listens on `address`.
pub fn from_here(address: SocketAddr) -> SocketAddr {
    let ip = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, address.port())
}
