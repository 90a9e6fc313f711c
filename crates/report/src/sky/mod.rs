//! The report of a propagation.

mod chronicle;
mod plots;
mod wording;

use downrange_sky::{Motion, show_date};

pub use chronicle::Chronicle;
pub use wording::{ORBIT_HEADINGS, duration, orbit_rows};

use crate::markup::{Markup, html};
use crate::number::{count, counted, measured, significant};
use crate::page::Column::{Numbers, Words};
use crate::page::{Headline, command, key_figure, page, remark, section, table};
use crate::plot::Ink;

const MOST_ROWS: usize = 60;
const MOST_CHANGES: usize = 15;

#[derive(Clone, Copy)]
pub struct Propagated<'a> {
    pub motion: &'a Motion,
    pub chronicle: &'a Chronicle,
    /// False if the system has no date.
    pub is_dated: bool,
    /// Why it ended early, if it did.
    pub stopped: Option<&'a str>,
    /// What was assumed in reading the system.
    pub notes: &'a [String],
    /// The command line that gives this result again.
    pub command: &'a str,
}

pub fn sky_report(run: Propagated) -> String {
    let system = run.motion.system();
    let [body, primary, period, axis, eccentricity] = ORBIT_HEADINGS;
    let columns =
        [Words(body), Words(primary), Numbers(period), Numbers(axis), Numbers(eccentricity)];
    let orbits = Markup::from_iter([
        table(columns, orbit_rows(&system).take(MOST_ROWS)),
        left_out(system.bodies.len()),
        remark("These are osculating orbits: those that would follow if no other body pulled."),
    ]);
    let check = format!("A faithful repeat has the digest {}.", system.digest());
    let notes = run.notes.iter().map(|note| remark(&format!("Note: {note}.")));
    let body = Markup::from_iter([
        section(
            "The motion",
            Markup::from_iter([plots::paths(run.chronicle), plots::histories(run.chronicle)]),
        ),
        section("Collisions", collisions(run.motion)),
        section("Who orbits whom at the end", orbits),
        section("Captures and escapes", changes(run.chronicle)),
        section(
            "Run it again",
            [command(run.command), remark(&check)].into_iter().chain(notes).collect(),
        ),
    ]);
    let [from, to] = [system.epoch_s - run.motion.elapsed_s(), system.epoch_s].map(show_date);
    let dates = if run.is_dated { format!(", from {from} to {to} TDB") } else { String::new() };
    let about = html!("<b>{}</b>{}", system.name, dates);
    page("Sky", &system.name, about, headline(run, system.bodies.len()), body)
}

fn headline(run: Propagated, bodies: usize) -> Headline {
    let motion = run.motion;
    let warnings = motion.warnings().iter().map(ToString::to_string).collect::<Vec<_>>();
    let troubles: Vec<String> =
        run.stopped.map(str::to_owned).into_iter().chain(warnings).collect();
    let way = if motion.elapsed_s() < 0.0 { "earlier" } else { "later" };
    let time = duration(motion.elapsed_s().abs());
    let collisions = motion.collisions().len() as u64;
    Headline {
        ink: if troubles.is_empty() { Ink::Safe } else { Ink::Bad },
        verdict: match (run.stopped, collisions) {
            (Some(_), _) => format!("Stopped {time} {way}"),
            (None, 0) => format!("{time} {way}"),
            (None, _) => format!("{time} {way}, with {}", counted(collisions, "collision")),
        },
        explanation: troubles.iter().map(|trouble| format!("Warning: {trouble}. ")).collect(),
        figures: vec![
            key_figure(
                "Bodies",
                &count(bodies as u64),
                "",
                &format!("{} at the start", count(run.chronicle.bodies_at_start as u64)),
            ),
            key_figure(
                "Energy error",
                &significant(motion.energy_error(), 2),
                "",
                "relative, at the end",
            ),
            key_figure(
                "Steps",
                &count(motion.steps()),
                "",
                &format!("the last by {}", motion.integrator().name()),
            ),
        ],
    }
}

fn collisions(motion: &Motion) -> Markup {
    let rows = motion.collisions().iter().take(MOST_ROWS).map(|hit| {
        let speed = measured(hit.speed_m_s / 1e3);
        [duration(hit.elapsed_s), hit.survivor.clone(), hit.absorbed.clone(), speed]
    });
    let columns = [Words("After"), Words("Survivor"), Words("Absorbed"), Numbers("Speed (km/s)")];
    match motion.collisions().len() {
        0 => Markup::default(),
        all => Markup::from_iter([table(columns, rows), left_out(all)]),
    }
}

fn changes(chronicle: &Chronicle) -> Markup {
    let name = |primary: &Option<String>| primary.as_deref().unwrap_or("nothing").to_owned();
    let earlier = chronicle.changes.len().saturating_sub(MOST_CHANGES);
    let rows = chronicle.changes.iter().skip(earlier).map(|change| {
        [duration(change.by_s), change.body.clone(), name(&change.from), name(&change.to)]
    });
    let columns = [Words("Seen after"), Words("Body"), Words("Orbited"), Words("Now orbits")];
    let the_last = |all| remark(&format!("The last {MOST_CHANGES} of {}.", count(all as u64)));
    match chronicle.changes.len() {
        0 => Markup::default(),
        1..=MOST_CHANGES => table(columns, rows),
        all => Markup::from_iter([the_last(all), table(columns, rows)]),
    }
}

fn left_out(rows: usize) -> Markup {
    match rows.saturating_sub(MOST_ROWS) {
        0 => Markup::default(),
        more => remark(&format!("And {} more.", count(more as u64))),
    }
}
