//! One game, a turn at a time, and the words for how it ended.

use downrange_flight::InputError;
use serde::{Deserialize, Serialize};

use crate::Level;
use crate::level::{excerpt, line_of};
use crate::standalone::rules::{
    Command, End, Lander, MAX_ANGLE, MAX_H_SPEED, MAX_POWER, MAX_V_SPEED, Reading,
};

/// How a game stands. The last four are a bot's own faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Flying,
    Landed,
    CrashedOnPad,
    CrashedOffPad,
    /// It left the map.
    Lost,
    /// It did not answer in time.
    Timeout,
    /// Its answer was no command, or one out of range.
    BadOutput,
    /// It wrote without end.
    Flooded,
    /// It ended, or closed its output, before the game did.
    Exited,
}

#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    reading: Reading,
    /// At the start, and after each turn.
    landers: Vec<Lander>,
    commands: Vec<Command>,
    end: Option<End>,
    forfeit: Option<(Verdict, String)>,
}

impl Game {
    pub fn new(level: &Level, reading: Reading) -> Self {
        let landers = vec![level.start()];
        Self {
            level: level.clone(),
            reading,
            landers,
            commands: Vec::new(),
            end: None,
            forfeit: None,
        }
    }

    /// Plays `commands` until they run out or the game ends.
    pub fn played(level: &Level, reading: Reading, commands: &[Command]) -> Self {
        let mut game = Self::new(level, reading);
        commands.iter().for_each(|&command| game.play(command));
        game
    }

    /// Plays one turn. A game that is over stays as it is, and a command out of range loses.
    pub fn play(&mut self, command: Command) {
        if let Err(problem) = within_range(command) {
            self.forfeit(Verdict::BadOutput, problem);
        }
        if !self.is_over() {
            let (before, after) = (self.lander(), self.lander().after(command));
            self.end = self.reading.judge(self.level.surface(), &before, &after);
            self.landers.push(after);
            self.commands.push(command);
        }
    }

    /// Ends the game for a fault of the bot's, unless it is over.
    pub fn forfeit(&mut self, verdict: Verdict, reason: String) {
        if !self.is_over() {
            self.forfeit = Some((verdict, reason));
        }
    }

    pub fn is_over(&self) -> bool {
        self.end.is_some() || self.forfeit.is_some()
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The exact state now. After a contact it is where the whole turn would have led.
    pub fn lander(&self) -> Lander {
        self.landers[self.landers.len() - 1]
    }

    /// The exact states at the start and after each turn.
    pub fn landers(&self) -> &[Lander] {
        &self.landers
    }

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The seven numbers shown at the start and after each turn. A contact shows its place.
    pub fn states(&self) -> Vec<[i32; 7]> {
        let mut states: Vec<[i32; 7]> = self.landers.iter().map(Lander::shown).collect();
        if let (Some(End::Landed(contact) | End::Crashed(contact)), Some(last)) =
            (self.end, states.last_mut())
        {
            [last[0], last[1]] = contact.point.map(|coordinate| coordinate as i32);
        }
        states
    }

    /// What a bot reads for the next turn, without the line's end.
    pub fn input_line(&self) -> String {
        line_of(&self.lander().shown())
    }

    pub fn verdict(&self) -> Verdict {
        match (self.end, &self.forfeit) {
            (_, Some((verdict, _))) => *verdict,
            (None, _) => Verdict::Flying,
            (Some(End::Landed(_)), _) => Verdict::Landed,
            (Some(End::Lost), _) => Verdict::Lost,
            (Some(End::Crashed(at)), _) if self.level.surface().is_flat(at.segment) => {
                Verdict::CrashedOnPad
            }
            (Some(End::Crashed(_)), _) => Verdict::CrashedOffPad,
        }
    }

    /// The fuel left after a landing, and otherwise 0.
    pub fn score(&self) -> i32 {
        if self.verdict() == Verdict::Landed { self.lander().fuel } else { 0 }
    }

    /// The cause of the verdict, with its values and limits.
    pub fn reason(&self) -> String {
        let (lander, turns) = (self.lander(), self.commands.len());
        let [x, y, ..] = self.states()[turns];
        let [h_speed, v_speed] =
            [lander.h_speed, lander.v_speed].map(|speed| self.reading.of(speed));
        let checks = [
            ("angle", f64::from(lander.angle), 0.0),
            ("horizontal speed", h_speed, MAX_H_SPEED),
            ("vertical speed", v_speed, MAX_V_SPEED),
        ];
        let broken = checks.into_iter().filter(|(_, value, limit)| value.abs() > *limit);
        let mut causes: Vec<String> = match self.verdict() {
            Verdict::Flying => return format!("still flying after {turns} turns, at {x} {y}"),
            Verdict::Landed => {
                let [h_speed, v_speed] = [h_speed, v_speed].map(|speed| shown(speed, 0.0));
                return format!(
                    "upright on flat ground at {x} {y}, at speeds of {h_speed} and {v_speed}"
                );
            }
            Verdict::CrashedOnPad => broken
                .map(|(name, value, limit)| {
                    format!("{name} {} is beyond the limit of {limit}", shown(value, limit))
                })
                .collect(),
            Verdict::CrashedOffPad => vec![format!("it hit ground that is not flat, at {x} {y}")],
            Verdict::Lost => vec![format!(
                "it left the map at {x} {y}; x must stay in 0 to 6999, and y in 0 to 2999"
            )],
            _ => return self.forfeit.iter().map(|forfeit| forfeit.1.as_str()).collect(),
        };
        causes.extend((lander.fuel == 0).then(|| "the fuel ran out".to_owned()));
        causes.join("; ")
    }
}

/// To three decimals, or to as many as show that it is not at its limit.
fn shown(value: f64, limit: f64) -> f64 {
    let short = (value * 1e3).round() / 1e3 + 0.0;
    if short.abs() == limit && limit > 0.0 { value } else { short }
}

fn within_range(command: Command) -> Result<Command, String> {
    match command {
        Command { angle, .. } if !(-MAX_ANGLE..=MAX_ANGLE).contains(&angle) => {
            Err(format!("rotate {angle} must be from -{MAX_ANGLE} to {MAX_ANGLE}"))
        }
        Command { power, .. } if !(0..=MAX_POWER).contains(&power) => {
            Err(format!("power {power} must be from 0 to {MAX_POWER}"))
        }
        _ => Ok(command),
    }
}

/// One answer of a bot, `rotate power`, or what is wrong with it.
pub fn read_command(line: &str) -> Result<Command, String> {
    let numbers: Vec<_> = line.split_whitespace().map(str::parse).collect();
    match numbers[..] {
        [Ok(angle), Ok(power)] => within_range(Command { angle, power }),
        _ => Err(format!("{} must be two whole numbers, `rotate power`", excerpt(line))),
    }
}

/// A file with one command a line. Blank lines, and whatever follows a `#`, play no part.
pub fn read_commands(text: &str) -> Result<Vec<Command>, InputError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace([',', ';'], " ");
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line));
    let read = |(number, line)| {
        read_command(line).map_err(|why| InputError::new(why).at_line(Some(number)))
    };
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty()).map(read).collect()
}

pub fn write_commands(commands: &[Command]) -> String {
    commands.iter().map(|command| line_of(&[command.angle, command.power]) + "\n").collect()
}
