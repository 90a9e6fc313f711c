//! One game of the Mars Lander puzzle.

use downrange_puzzle::standalone::rules::{MAX_H_SPEED, MAX_V_SPEED};
use downrange_puzzle::standalone::surface::{HEIGHT, WIDTH};
use downrange_puzzle::{Game, Lander, Recording, Verdict};

use crate::markup::{Markup, html};
use crate::number::{MISSING, counted, fixed};
use crate::page::Column::{Numbers, Printed};
use crate::page::{
    Headline, command, grid, key_figure, page_with_footnote, remark, section, table,
};
use crate::plot::{Ink, Plot, Point, Scale, Symbol, empty_figure};

/// The length of the line that shows one unit of power, in metres.
const FLAME_M: f64 = 30.0;

/// `bound` is the most fuel that a landing could leave, and `command_line` plays the game again.
pub fn puzzle_report(game: &Game, recording: &Recording, bound: i32, command_line: &str) -> String {
    let level = html!("<details><summary>The level</summary><pre>{}</pre></details>", game.level());
    let body = Markup::from_iter([
        section("The flight", html!("{}{}", path(game), plots(game, recording))),
        section("Turn by turn", turns(recording)),
        section("To play it again", html!("{}{}", command(command_line), level)),
    ]);
    let footnote = match recording.strict {
        true => "The game was judged on unrounded values.",
        false => "The game was judged on rounded values.",
    };
    let name = &recording.level_name;
    let about = html!("<b>{}</b>, flown by <b>{}</b>", name, recording.bot);
    page_with_footnote("Mars Lander", name, about, headline(game, recording, bound), body, footnote)
}

fn headline(game: &Game, recording: &Recording, bound: i32) -> Headline {
    let (ink, verdict) = match game.verdict() {
        Verdict::Landed => {
            (Ink::Safe, &*format!("Landed with {} litres of fuel left", game.score()))
        }
        Verdict::Flying => (Ink::Second, "Still flying"),
        Verdict::CrashedOnPad => (Ink::Bad, "Crashed on the pad"),
        Verdict::CrashedOffPad => (Ink::Bad, "Crashed off the pad"),
        Verdict::Lost => (Ink::Bad, "Left the map"),
        Verdict::Timeout => (Ink::Bad, "The bot timed out"),
        Verdict::BadOutput => (Ink::Bad, "The bot printed no valid command"),
        Verdict::Flooded => (Ink::Bad, "The bot wrote without end"),
        Verdict::Exited => (Ink::Bad, "The bot quit"),
    };
    let (end, turns) = (game.lander(), counted(game.commands().len() as u64, "turn"));
    let judged = if recording.strict { "unrounded" } else { "once rounded" };
    let speed = |name, value, limit| {
        key_figure(name, &fixed(value, 2), "m/s", &format!("limit {limit}, {judged}"))
    };
    let mut figures = vec![
        key_figure("Fuel left", &end.fuel.to_string(), "litres", &format!("after {turns}")),
        key_figure("Bound", &bound.to_string(), "litres", "no landing leaves more"),
        speed("Horizontal speed", end.h_speed, MAX_H_SPEED),
        speed("Vertical speed", end.v_speed, MAX_V_SPEED),
    ];
    let mut times = recording.turns.iter().filter_map(|turn| turn.ms);
    if let Some(first) = times.next() {
        let others =
            times.max_by(f64::total_cmp).map(|ms| format!("slowest other {} ms", fixed(ms, 1)));
        figures.push(key_figure("First turn", &fixed(first, 1), "ms", &others.unwrap_or_default()));
    }
    let mut explanation = game.reason();
    if let Some(first) = explanation.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    explanation.extend((!explanation.ends_with('?')).then_some('.'));
    Headline { ink, verdict: verdict.to_owned(), explanation, figures }
}

fn path(game: &Game) -> Markup {
    const BREAK: Point = (f64::NAN, f64::NAN);
    let surface = game.level().surface();
    let ground = || surface.points().iter().map(|&[x, y]| (x, y));
    let pads = surface.flats().into_iter().flat_map(|[from, to]| [from.into(), to.into(), BREAK]);
    let states = game.states();
    let places: Vec<Point> =
        states.iter().map(|state| (state[0].into(), state[1].into())).collect();
    // A state's angle and power are those of the turn that led to it.
    let burns = places.iter().zip(&game.landers()[1..]).filter(|(_, after)| after.power > 0);
    let flames: Vec<Point> = burns
        .flat_map(|(&(x, y), after)| {
            let (sine, cosine) = downrange_math::sin_cos_degrees(f64::from(after.angle));
            let length = FLAME_M * f64::from(after.power);
            [(x, y), (x + length * sine, y - length * cosine), BREAK]
        })
        .collect();

    let mut plot = Plot::side_view("x (m)", "y (m)", WIDTH)
        .area(Ink::Faint, ground().chain([(WIDTH, 0.0), (0.0, 0.0)]))
        .line("", Ink::Outline, ground())
        .line("flat ground", Ink::Safe, pads)
        .rule_at_y("top of the map", HEIGHT);
    if !flames.is_empty() {
        plot = plot.line("exhaust", Ink::Second, flames);
    }
    plot = plot.line("path", Ink::First, places.iter().copied());
    plot = plot.scatter("", Symbol::Dot, Ink::First, &places);
    if !matches!(game.verdict(), Verdict::Landed | Verdict::Flying) {
        plot = plot.scatter("end", Symbol::Cross, Ink::Bad, &places[places.len() - 1..]);
    }
    plot.figure("The path", "A dot for each turn. The longer the exhaust, the more power.")
}

fn plots(game: &Game, recording: &Recording) -> Markup {
    let last = game.commands().len() as f64;
    if last == 0.0 {
        return Markup::default();
    }
    let series = |value: fn(&Lander) -> f64| -> Vec<Point> {
        (0..).map(f64::from).zip(game.landers().iter().map(value)).collect()
    };
    let plot = |label, points: &[Point], reach: f64| {
        let values = points.iter().map(|point| point.1).chain([-reach, reach]);
        Plot::new(
            "Turn",
            Scale::tight([0.0, last]).whole(),
            label,
            Scale::from_zero(values).whole(),
        )
    };
    let speed = |title, points: Vec<Point>, limit: f64| {
        plot("Speed (m/s)", &points, limit)
            .region("safe to land", Ink::Safe, (0.0, -limit), (last, limit))
            .line("", Ink::First, points)
            .figure(title, "Only the last turn has to end within the band.")
    };
    let control = |label, flown: Vec<Point>, which: usize| {
        let wishes = game.commands().iter().map(|wish| f64::from([wish.angle, wish.power][which]));
        let wished: Vec<Point> = (1..).map(f64::from).zip(wishes).collect();
        plot(label, &[&flown[..], &wished].concat(), 0.0)
            .line("commanded", Ink::Second, wished)
            .line("flown", Ink::First, flown)
    };
    let fuel = series(|at| at.fuel.into());
    let times: Vec<Point> = (2..)
        .map(f64::from)
        .zip(recording.turns.iter().skip(1).filter_map(|turn| turn.ms))
        .collect();
    grid([
        speed("Horizontal speed", series(|at| at.h_speed), MAX_H_SPEED),
        speed("Vertical speed", series(|at| at.v_speed), MAX_V_SPEED),
        control("Angle (degrees)", series(|at| at.angle.into()), 0)
            .figure("Angle", "It moves by at most 15 a turn, and must end at 0."),
        control("Power", series(|at| at.power.into()), 1)
            .figure("Power", "It moves by at most 1 a turn."),
        plot("Fuel left (l)", &fuel, 0.0)
            .line("", Ink::First, fuel)
            .figure("Fuel", "What is left after a landing is the score."),
        answer_times(times),
    ])
}

fn answer_times(times: Vec<Point>) -> Markup {
    const TITLE: &str = "Time to answer";
    let Some(&(last, _)) = times.last() else {
        return empty_figure(TITLE, "No bot was timed after the first turn.");
    };
    let scale = Scale::from_zero(times.iter().map(|point| point.1));
    Plot::new("Turn", Scale::tight([0.0, last]).whole(), "Time (ms)", scale)
        .line("", Ink::First, times)
        .figure(TITLE, "The site allows 100 ms. The first turn, which has 1000, is left out.")
}

fn turns(recording: &Recording) -> Markup {
    let rows = recording.states.iter().enumerate().map(|(place, state)| {
        let turn = recording.turns.get(place);
        let [x, y, h_speed, v_speed, fuel, angle, power] = state.map(|value| value.to_string());
        let number = turn.map_or("end".to_owned(), |_| (place + 1).to_string());
        let answer =
            turn.and_then(|turn| turn.command).map(|[angle, power]| format!("{angle} {power}"));
        let ms = turn.and_then(|turn| turn.ms).map(|ms| fixed(ms, 1));
        let [answer, ms] = [answer, ms].map(|cell| cell.unwrap_or(MISSING.to_owned()));
        let messages = turn.map_or("", |turn| turn.messages.trim_end()).to_owned();
        [number, x, y, h_speed, v_speed, fuel, angle, power, answer, ms, messages]
    });
    let columns = [
        Numbers("Turn"),
        Numbers("x"),
        Numbers("y"),
        Numbers("h_speed"),
        Numbers("v_speed"),
        Numbers("fuel"),
        Numbers("rotate"),
        Numbers("power"),
        Numbers("Answer"),
        Numbers("ms"),
        Printed("Messages"),
    ];
    let key = "Each row has what the bot read, what it answered, and its standard error.";
    html!("{}{}", remark(key), table(columns, rows))
}
