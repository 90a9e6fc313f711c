//! One connection, from its greeting to its end.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::listener::{Ending, Listener};
use super::{Link, Pass, Writer, feed, pilot};
use crate::contest::{Contest, Entrance};
use crate::protocol::{Code, Login, Message, Request, VERSION};

/// How long an order's answer waits for the disk.
const SAVING: Duration = Duration::from_secs(3);
/// How long a client that is refused has to hear why.
const FAREWELL: Duration = Duration::from_secs(2);
const MOST_TICKS_APART: u64 = 600;

pub async fn attend(mut link: Link, contest: Arc<Contest>, pass: Arc<Pass>) {
    let mut pass = Some(pass);
    if let Err(Some(refusal)) = converse(&mut link, &contest, &mut pass).await {
        // A helicopter has given up its pass, and a bot that logs in again and again without
        // hanging up would otherwise use up the server's sockets.
        let place = pass.is_none().then(|| contest.farewells.try_acquire());
        let patience = if matches!(place, Some(Err(_))) { Duration::ZERO } else { FAREWELL };
        _ = timeout(patience, link.refuse(refusal)).await;
    }
}

async fn converse(
    Link { reader, writer }: &mut Link,
    contest: &Arc<Contest>,
    pass: &mut Option<Arc<Pass>>,
) -> Result<(), Ending> {
    let (mut listener, mut replies) = Listener::new(reader, contest);
    let name = contest.stage.description.name.clone();
    writer.send(&Message::Hello { protocol: VERSION, contest: name }).await.or(Err(None))?;
    let limit = contest.limits.timeout;
    let login = answering(writer, &mut replies, timeout(limit, log_in(&mut listener, contest)));
    let (login, entrance) = login.await?.map_err(|_| {
        Code::TimedOut.because(format_args!("you must log in within {} s", limit.as_secs_f64()))
    })??;
    match entrance {
        Entrance::Pilot(ticket, evicted) => {
            // Seats bound the number of these.
            pass.take();
            let every = login.every.filter(|_| !contest.is_lockstep()).unwrap_or(1);
            tokio::select! {
                // Speaking comes before listening, so that a login from a pipe that has already
                // closed is still answered.
                biased;
                why = evicted => Err(why.ok()),
                _ = pilot::speak(writer, &mut replies, contest, &ticket, every) => Err(None),
                ending = pilot::listen(&mut listener, &ticket) => ending,
            }
        }
        Entrance::Organiser => {
            answering(writer, &mut replies, take_orders(&mut listener, contest)).await?
        }
        Entrance::Relay => feed::supply(writer, &contest.stage, limit).await.or(Err(None)),
    }
}

/// Sends replies while `work` goes on, and those that it left.
async fn answering<T>(
    writer: &mut Writer,
    replies: &mut mpsc::Receiver<Message>,
    work: impl Future<Output = T>,
) -> Result<T, Ending> {
    let sending = async {
        while let Some(reply) = replies.recv().await {
            writer.send(&reply).await?;
        }
        std::io::Result::Ok(())
    };
    let result = tokio::select! {
        result = work => result,
        _ = sending => return Err(None),
    };
    let left: Vec<Message> = std::iter::from_fn(|| replies.try_recv().ok()).collect();
    _ = timeout(SAVING, writer.send_all(&left)).await;
    Ok(result)
}

async fn log_in(
    listener: &mut Listener<'_>,
    contest: &Arc<Contest>,
) -> Result<(Login, Entrance), Ending> {
    loop {
        let refusal = match listener.request().await? {
            Request::Login(Login { every: Some(every), .. })
                if !(1..=MOST_TICKS_APART).contains(&every) =>
            {
                Code::BadMessage
                    .because(format_args!("login: `every` must be from 1 to {MOST_TICKS_APART}"))
            }
            Request::Login(login) => match contest.log_in(&login) {
                Ok(entrance) => return Ok((login, entrance)),
                Err(refusal) => refusal,
            },
            _ => Code::NotAllowed.because(r#"log in first: {"type": "login", "token": "..."}"#),
        };
        listener.refuse(refusal)?;
    }
}

async fn take_orders(listener: &mut Listener<'_>, contest: &Contest) -> Result<(), Ending> {
    listener.reply(Message::Status(contest.status()));
    loop {
        let done = match listener.request().await? {
            Request::Order(order) => contest.obey(&order),
            _ => Err(Code::NotAllowed.because("the organiser's token flies no helicopter")),
        };
        if let Err(refusal) = done {
            listener.refuse(refusal)?;
            continue;
        }
        // If the disk is in trouble, the status says so.
        _ = timeout(SAVING, async {
            while contest.journal.as_ref().is_some_and(|journal| !journal.roster_is_saved()) {
                sleep(Duration::from_millis(5)).await;
            }
        })
        .await;
        listener.reply(Message::Status(contest.status()));
    }
}
