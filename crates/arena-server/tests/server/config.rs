use std::path::Path;

use downrange_arena::Settings;
use downrange_arena_server::{Config, Limits, example_config};

fn read(text: &str) -> Result<Config, String> {
    Config::read(text, Path::new("folder")).map_err(|error| error.to_string())
}

#[test]
fn the_printed_config_reads_back_with_the_usual_limits_and_fresh_secrets() {
    let [first, second] = [(); 2].map(|()| read(&example_config(30).unwrap()).unwrap());
    assert_eq!((first.teams.len(), first.end_tick), (30, Some(864_000)));
    assert_eq!(first.store.as_deref(), Some(Path::new("folder/contest.db")));
    assert_eq!(first.limits, Limits::default());
    assert_eq!(first.game, Settings { seed: first.game.seed, ..Settings::default() });
    assert!(first.address.is_loopback() && first.start_paused);
    assert!(first.teams[0].token != second.teams[0].token && first.game.seed != second.game.seed);
}

#[test]
fn a_printed_config_that_is_cut_short_is_refused_and_loses_no_team_in_silence() {
    let text = example_config(3).unwrap();
    let ends = text.trim_end().match_indices('\n').map(|(end, _)| end);
    ends.for_each(|end| assert!(read(&text[..end]).is_err(), "{}", &text[..end]));
}

#[test]
fn faults_are_named_with_their_line() {
    for (lines, words) in [
        ("huors = 24", "line 1: unknown key `huors`. Did you mean `hours`?"),
        ("hours = -1", "from 0.001 to 1000"),
        ("port = 80.5", "whole number"),
        ("address = 'laptop'", "IP address"),
        ("format = 2", "a later one"),
        ("store = ''", "name of a file"),
        ("wind_m_s = 3", "`game.wind_m_s`"),
        ("[game]\nwind_m_s = 30", "line 2: game.wind_m_s = 30"),
        ("[map]\nfile = 'a.json'\nseed = 2", "its own seed"),
        ("relay_token = 'short'", "8 to 100"),
        ("relay_token = 'with a space'", "8 to 100"),
        ("relay_token = '12345678'\n[[team]]\ntoken = '12345678'", "line 3: team.token"),
        ("[[team]]\nname = 'Red'\n[[team]]\nname = 'red'", "line 4: two teams"),
        ("[[team]]\nname = \"a\\u001b[2J\"", "one line"),
        ("[[team]]\nnmae = 'Red'", "`team.name`"),
    ] {
        let error = read(&format!("{lines}\n[[team]]\n")).unwrap_err();
        assert!(error.contains(words), "{lines}: {error}");
    }
    assert!(read("").unwrap_err().contains("[[team]]"));
    assert!(read("[team]\nname = 'Red'").unwrap_err().contains("[[team]]"));
}

#[test]
fn a_format_1_config_opens_whole() {
    let config = read(include_str!("../fixtures/contest-1.toml")).unwrap();
    assert_eq!((&*config.name, config.end_tick), ("Helicopter contest", Some(864_000)));
    assert_eq!((config.port, config.http_port, config.map.seed), (Some(7400), Some(7600), Some(1)));
    assert_eq!(config.organiser_token.as_deref(), Some("sample-organiser"));
    assert_eq!(config.teams[1].token.as_deref(), Some("sample-team-token-1"));
    assert_eq!((config.limits.line_bytes, config.limits.streams_per_team), (4096, 6));
}
