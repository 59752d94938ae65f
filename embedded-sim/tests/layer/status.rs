//! The status bar, read back from the panel's pixels.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_5X7;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use siltbox_embedded::{Buttons, Layout, SceneKind, Show, Stage};

use crate::panel::Panel;

const OLED: Layout = Layout::new::<BinaryColor>(128, 64);
const GLYPH: Size = FONT_5X7.character_size;

/// The text of the bar, with `#` for a swatch or a part of a gauge.
fn read(stage: &mut Stage<'_>) -> String {
    let mut panel = Panel::<BinaryColor>::new(128, 64);
    stage.invalidate();
    stage.draw(&mut panel).unwrap();
    let is_shown = |letter: char, left: u32| {
        let (mut glyph, style) =
            (MockDisplay::new(), MonoTextStyle::new(&FONT_5X7, BinaryColor::On));
        let text = letter.to_string();
        Text::with_baseline(&text, Point::zero(), style, Baseline::Top).draw(&mut glyph).unwrap();
        Rectangle::new(Point::zero(), GLYPH).points().all(|at| {
            glyph.get_pixel(at).is_some() == panel.at(left + at.x as u32, at.y as u32).is_on()
        })
    };
    let letter = |left| (' '..='~').chain(['°']).find(|&letter| is_shown(letter, left));
    (0..128 / GLYPH.width).map(|column| letter(column * GLYPH.width).unwrap_or('#')).collect()
}

/// The bar after frames at these times, with a tap on a button in the second.
fn bar(show: Show<'_>, tap: Buttons, times: impl IntoIterator<Item = u32>) -> String {
    let mut words = vec![0; show.storage_words()];
    let mut stage = Stage::new(&show, &mut words).unwrap();
    for (frame, now) in times.into_iter().enumerate() {
        stage.update(now, tap.when(frame == 1)).unwrap();
    }
    read(&mut stage)
}

#[test]
fn the_tool_is_at_the_left_and_named_once_and_whole_readings_are_at_the_right() {
    let show = Show::script("siltbox 1\nscene workshop\nparticle 5 5", OLED).unwrap();
    assert_eq!(bar(show, Buttons::empty(), [0, 17]), "# build    ball  bodies 1");
}

#[test]
fn a_chip_that_falls_behind_says_so_at_the_end_of_the_bar() {
    let show = Show::script("siltbox 1\nscene spheres", OLED).unwrap();
    let [fast, slow] =
        [16, 50].map(|millis| bar(show, Buttons::empty(), (0..1500).step_by(millis)));
    assert!(fast.ends_with("0 spheres") && slow.ends_with("0 spheres  33%"), "{fast}, {slow}");
}

#[test]
fn a_message_makes_way_for_the_name_of_a_new_tool() {
    let show = Show::new(SceneKind::Spheres, OLED);
    let mut words = vec![0; show.storage_words()];
    let mut stage = Stage::new(&show, &mut words).unwrap();
    let none = Buttons::empty();
    let bars = [none, Buttons::NEXT, none, Buttons::TOOL].map(|buttons| {
        stage.update(0, buttons).unwrap();
        read(&mut stage)
    });
    assert_eq!(bars.each_ref().map(|bar| bar.starts_with('#')), [true, true, false, true]);
    assert_ne!(bars[0][..8], bars[3][..8]);
}

#[test]
fn holding_view_hides_the_bar_and_leaves_nothing_of_it_and_brings_it_back() {
    let show = Show::script("siltbox 1\nscene sand\nsize 32 16", OLED).unwrap();
    let (mut words, mut panel) = (vec![0; show.storage_words()], Panel::new(128, 64));
    let mut stage = Stage::new(&show, &mut words).unwrap();
    let lit = [0, 1, 2, 3, 4, 5].map(|second| {
        stage.update(second * 1000, Buttons::VIEW.when(second % 3 > 0)).unwrap();
        stage.draw(&mut panel).unwrap();
        panel.end_frame();
        panel.pixels.contains(&Some(BinaryColor::On))
    });
    assert_eq!(lit, [true, true, false, false, false, true]);
}

#[test]
fn a_long_message_comes_a_row_at_a_time_and_loses_no_word() {
    let preset = SceneKind::Sand.presets()[1];
    let show = Show::new(SceneKind::Sand, OLED);
    let rows = [100, 1600, 3100, 4600].map(|end| bar(show, Buttons::NEXT, [0, 20, 40, end]));
    let shown = rows.join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
    let message = format!("{}: {}", preset.name(), preset.summary());
    assert!(message.len() > 25 && shown.starts_with(&message), "{rows:?}");
}
