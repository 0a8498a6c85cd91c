//! Ratings and levels as values and as text.

use numplace_core::{Level, Rating, Technique};

use crate::rating;

#[test]
fn every_rating_reads_back_from_its_text() {
    for tenths in 0..=119 {
        let written = Rating::from_tenths(tenths).unwrap().to_string();
        assert_eq!(written, format!("{:.1}", f64::from(tenths) / 10.0));
        assert_eq!(rating(&written).tenths(), tenths);
    }
    assert_eq!(rating("4"), rating("4.0"));
    assert_eq!(Rating::from_tenths(120), None);
}

#[test]
fn other_text_is_no_rating() {
    for text in
        ["", ".", "4.", ".5", "4.25", "12.0", "300", "-1", "+4", "4.+", " 4", "4,2", "٤", "hard"]
    {
        let error = text.parse::<Rating>().unwrap_err();
        assert!(error.to_string().contains("from 0.0 to 11.9"), "{text:?}");
    }
}

#[test]
fn the_levels_share_out_the_scale() {
    for (name, least, most) in [
        ("easy", "1.0", "1.5"),
        ("medium", "1.7", "3.0"),
        ("hard", "3.2", "6.2"),
        ("expert", "6.5", "7.5"),
        ("extreme", "7.6", "11.9"),
    ] {
        let level: Level = name.parse().unwrap();
        assert_eq!([rating(least).level(), rating(most).level()], [level; 2]);
        assert_eq!(level.to_string(), name);
    }
    for rating in (0..=u8::MAX).filter_map(Rating::from_tenths) {
        let holders = Level::ALL.into_iter().filter(|level| level.ratings().contains(&rating));
        assert!(holders.eq([rating.level()]), "{rating}");
    }
    assert!("fiendish".parse::<Level>().is_err());
}

#[test]
fn a_technique_parses_however_its_words_are_joined() {
    for technique in Technique::all() {
        for joint in [" ", "-", "_", ""] {
            let name = technique.name().replace([' ', '-'], joint);
            assert_eq!([name.parse(), name.to_uppercase().parse()], [Ok(technique), Ok(technique)]);
        }
    }
    let error = "w-wing".parse::<Technique>().unwrap_err().to_string();
    assert!(error.contains("\"w-wing\"") && error.contains("xy-wing, xyz-wing"), "{error}");
}

#[test]
fn a_range_has_levels_or_ratings_for_its_ends() {
    for (text, lowest, highest) in [
        ("Hard", "3.2", "6.4"),
        ("4.2", "4.2", "4.2"),
        ("easy..4", "0.0", "4.0"),
        ("2.3..=medium", "2.3", "3.1"),
        ("expert..", "6.5", "11.9"),
        ("..", "0.0", "11.9"),
    ] {
        assert_eq!(Rating::parse_range(text), Ok(rating(lowest)..=rating(highest)));
    }
    for (text, cause) in [("", "no level"), ("easy..12", "\"12\""), ("hard..easy", "ends before")] {
        assert!(Rating::parse_range(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
