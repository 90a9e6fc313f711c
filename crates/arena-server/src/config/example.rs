//! A config file to start from.

use anyhow::{Context, Result};
use downrange_arena::Settings;
use downrange_input::sealed;

use super::Limits;
use super::file::FORMAT;
use crate::tokens::new_token;
use crate::{GAME_PORT, HTTP_PORT};

/// Every key, explained, with fresh tokens and a fresh seed.
pub fn example_config(teams: usize) -> Result<String> {
    let (organiser, relay) = (new_token()?, new_token()?);
    let seed = getrandom::u64().context("the system gives no random numbers")? >> 14;
    let (port, http_port) = (GAME_PORT.usual, HTTP_PORT.usual);
    let Settings { wind_m_s, crash_fine, jobs_per_craft, missions, .. } = Settings::default();
    let Limits { line_bytes, messages_per_s, connections, streams_per_team, .. } =
        Limits::default();
    let Limits { timeout, connections_per_address, .. } = Limits::default();
    let timeout_s = timeout.as_secs();
    let mut text = format!(
        r#"# A contest for `downrange arena serve`. Keep it secret: it holds every token.
format = {FORMAT}
name = "Helicopter contest"
# Of flying: pauses do not count. Leave it out for a game with no end.
hours = 24
# Waits for `downrange arena admin resume`.
start_paused = true
# Ticks as soon as every bot has answered, and not by the clock. For practice only.
lockstep = false
# Beside this file. If it exists, the contest in it goes on.
store = "contest.db"

# "127.0.0.1" is this computer alone. Write "0.0.0.0" to let the teams in.
address = "127.0.0.1"
port = {port}
http_port = {http_port}
organiser_token = "{organiser}"
# For `downrange arena relay`. It shows what the blind zone hides.
relay_token = "{relay}"

# [map], [game] and the number of teams cannot change once the contest has started.
[map]
seed = 1
# A zone with no radar and no position fix, where jobs pay more.
blind_zone = false
# In place of those two, a map from `downrange arena edit`:
# file = "map.json"

[game]
# Decides the jobs and the wind, so whoever knows it can foresee them.
seed = {seed}
wind_m_s = {wind_m_s}
crash_fine = {crash_fine}
# How many jobs are on offer for each helicopter.
jobs_per_craft = {jobs_per_craft}
# The intro missions.
missions = {missions}

[limits]
line_bytes = {line_bytes}
messages_per_s = {messages_per_s}
# To log in, and between two messages.
timeout_s = {timeout_s}
# On each port, besides the helicopters. Raise the second if many people share one address.
connections = {connections}
connections_per_address = {connections_per_address}
streams_per_team = {streams_per_team}
# The store counts as full at this size.
# store_mb = 2000

# Teams are numbered from 0 in this order. With `bot = true`, the stock bot flies for one.
"#
    );
    for number in 0..teams {
        text += &format!("[[team]]\nname = \"Team {number}\"\ntoken = \"{}\"\n\n", new_token()?);
    }
    Ok(sealed(text.trim_end()))
}
