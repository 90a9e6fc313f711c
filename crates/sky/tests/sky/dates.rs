use downrange_math::Stream;
use downrange_sky::{DAY_S, julian_date, read_date, show_date};

#[test]
fn dates_have_their_published_julian_dates() {
    // The first five are from Meeus, Astronomical Algorithms, chapter 7.
    for (text, expected) in [
        ("2000-01-01T12:00", 2_451_545.0),
        ("1987-06-19 12:00:00", 2_446_966.0),
        ("1900-01-01", 2_415_020.5),
        ("1600-12-31", 2_305_812.5),
        ("1957-oct-04 18:00 TDB", 2_436_116.25),
        ("-4713-11-24T12:00", 0.0),
        ("2050", 2_469_807.5),
        ("J2050", 2_469_807.5),
        (" jd 2469807.5", 2_469_807.5),
        ("2469807.5", 2_469_807.5),
        ("MJD51544.5", 2_451_545.0),
        ("A.D. 2025-Mar-26 00:00:00.0000", 2_460_760.5),
        ("2024/2/29", 2_460_369.5),
    ] {
        assert_eq!(read_date(text).map(julian_date), Ok(expected), "{text}");
    }
}

#[test]
fn civil_time_is_converted_with_its_leap_seconds() {
    for (civil, same_clock, ahead_s) in [
        ("1972-01-01T00:00Z", "1972-01-01", 42.184),
        ("2000-01-01T12:00:00 UTC", "2000-01-01T12:00", 64.184),
        ("2016-12-31T23:59:59Z", "2016-12-31T23:59:59", 68.184),
        ("2017-01-01T02:00+02:00", "2017-01-01", 69.184),
        ("2016-12-31T18:30-05:30", "2017-01-01", 69.184),
    ] {
        let found_s = read_date(civil).unwrap() - read_date(same_clock).unwrap();
        assert!((found_s - ahead_s).abs() < 2e-4, "{civil}: {found_s}");
    }
    // Horizons gives 69.183095 s for this instant.
    let ahead_s = read_date("2018-08-07T07:53Z").unwrap() - read_date("2018-08-07T07:53").unwrap();
    assert!((ahead_s - 69.183_095).abs() < 5e-5, "{ahead_s}");
}

#[test]
fn what_is_no_date_or_could_be_two_is_refused() {
    let texts = "|soon|2023-02-29|1900-02-29|2020-13-01|2020-00-10|2020-01-01T24:00|01/02/2024|\
                 50|60000|2050.5|Jnan|Jinf|JD1.2.3|2020-01-01-01|1960-01-01Z|2020-01-01T1:2:-3|é";
    for text in texts.split('|') {
        assert!(read_date(text).is_err(), "{text}");
    }
}

#[test]
fn a_shown_date_reads_back() {
    let mut stream = Stream::new(1, 0, "dates");
    for _ in 0..5000 {
        let epoch_s = (stream.between(-4e6, 4e6) * DAY_S * 4.0).round() / 4.0;
        assert_eq!(read_date(&show_date(epoch_s)), Ok(epoch_s), "{}", show_date(epoch_s));
    }
    assert_eq!(show_date(DAY_S / 2.0 - 1e-5), "2000-01-02T00:00:00");
}
