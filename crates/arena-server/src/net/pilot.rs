//! A helicopter's connection. Its two directions never wait for each other.

use std::io;

use downrange_arena::CRAFT_PER_TEAM;
use tokio::sync::mpsc;

use super::Writer;
use super::listener::{Ending, Listener};
use crate::contest::{Contest, Moment, Ticket};
use crate::protocol::{Code, Message, Phase, Request, Seated, Sight};

pub async fn listen(listener: &mut Listener<'_>, ticket: &Ticket) -> Result<(), Ending> {
    loop {
        let done = match listener.request().await? {
            Request::Command(command) => ticket.command(&command),
            Request::Order(_) => Err(Code::NotAllowed.because("only the organiser may do that")),
            _ => Err(Code::NotAllowed
                .because("you are logged in; open another connection for each helicopter")),
        };
        done.or_else(|refusal| listener.refuse(refusal))?;
    }
}

/// Ticks that pass while the socket is full are skipped. Their events are told with the next.
pub async fn speak(
    writer: &mut Writer,
    replies: &mut mpsc::Receiver<Message>,
    contest: &Contest,
    ticket: &Ticket,
    every: u64,
) -> io::Result<()> {
    let mut moments = contest.moments.subscribe();
    let first = welcome(contest, &moments.borrow().clone(), ticket.craft);
    writer.send(&first).await?;
    moments.mark_changed();
    let (mut told_phase, mut told_period) = (Phase::Running, None);
    let mut told_overrun_ms = moments.borrow().overrun_ms;
    loop {
        let mut messages = Vec::new();
        tokio::select! {
            Some(reply) = replies.recv() => messages.push(reply),
            _ = moments.changed() => {
                // Dropped before the sending, so that a slow reader keeps no old game alive.
                let moment = moments.borrow_and_update().clone();
                // In step with the ticks on which this craft is told the offers.
                let period = Some((moment.game.tick() + ticket.craft as u64) / every);
                if std::mem::replace(&mut told_period, period) != period {
                    messages.push(observation(&moment, ticket, told_overrun_ms));
                    told_overrun_ms = moment.overrun_ms;
                }
                if std::mem::replace(&mut told_phase, moment.phase) != moment.phase {
                    messages.push(Message::Phase { phase: moment.phase });
                }
            }
        }
        writer.send_all(&messages).await?;
    }
}

fn welcome(contest: &Contest, moment: &Moment, craft: usize) -> Message {
    let description = &contest.stage.description;
    Message::Welcome(Box::new(Seated {
        name: description.teams[craft / CRAFT_PER_TEAM].clone(),
        seat: craft % CRAFT_PER_TEAM,
        lockstep: description.lockstep,
        end_tick: description.end_tick,
        http_port: contest.http_port,
        game: moment.game.welcome(craft),
    }))
}

fn observation(moment: &Moment, ticket: &Ticket, told_overrun_ms: u64) -> Message {
    let mut game = moment.game.observe(ticket.craft);
    game.events = ticket.events_until(game.tick);
    game.score -= moment.unsaved_pay[ticket.craft / CRAFT_PER_TEAM];
    let server_late_ms = Some(moment.overrun_ms - told_overrun_ms).filter(|&late_ms| late_ms > 0);
    Message::Observation(Box::new(Sight { game, server_late_ms }))
}
