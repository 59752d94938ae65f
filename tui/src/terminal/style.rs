//! What a terminal can show: how many colours, and which characters.
//!
//! Without evidence the answer is 256 colours, because SSH drops `COLORTERM` and a terminal that
//! lacks RGB garbles it.

use clap::ValueEnum;

/// How colours are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Colors {
    /// 24-bit RGB
    #[value(name = "truecolor", aliases = ["true", "24bit", "24", "rgb"])]
    True,
    /// The 256 colours of xterm
    #[value(name = "256")]
    Indexed,
    /// The codes 30 to 37 and 90 to 97
    #[value(name = "16")]
    Basic,
    /// No colour at all
    #[value(name = "mono", aliases = ["none", "never", "off"])]
    Mono,
}

/// The means that a picture is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub colors: Colors,
    /// Whether the terminal takes UTF-8. If not, it gets ASCII.
    pub unicode: bool,
}

impl Style {
    /// The style that a flag asks for, or else the environment.
    pub fn detect(flag: Option<Colors>, variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| {
            variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
        };
        let colors = flag
            .or_else(|| set("NO_COLOR").map(|_| Colors::Mono))
            .or_else(|| {
                matches!(&*set("COLORTERM")?, "truecolor" | "24bit").then_some(Colors::True)
            })
            .or_else(|| set("TERM").map(|name| colors_of(&name)))
            .unwrap_or(Colors::Indexed);
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let unicode = locale.map_or(cfg!(windows), |name| name.replace('-', "").contains("utf8"));
        Self { colors, unicode }
    }
}

/// What the name of a terminal proves.
fn colors_of(term: &str) -> Colors {
    let has = |parts: &[&str]| parts.iter().any(|part| term.contains(part));
    let family = term.split(['-', '.']).next().unwrap_or(term);
    if has(&["direct", "truecolor", "kitty", "alacritty", "ghostty", "wezterm"]) || family == "foot"
    {
        Colors::True
    } else if has(&["256"]) {
        Colors::Indexed
    } else if has(&["mono"]) || ["dumb", "vt100", "vt102", "vt220", "vt320"].contains(&family) {
        Colors::Mono
    } else if has(&["-color", "16color", "8color"]) || ["linux", "ansi", "cons25"].contains(&family)
    {
        Colors::Basic
    } else {
        Colors::Indexed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(flag: Option<Colors>, environment: &str) -> Style {
        Style::detect(flag, |name| {
            let mut pairs = environment.split_whitespace().filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        })
    }

    #[test]
    fn the_flag_outranks_no_color_which_outranks_colorterm_which_outranks_term() {
        let all = "NO_COLOR=1 COLORTERM=truecolor TERM=linux";
        assert_eq!(detect(Some(Colors::Indexed), all).colors, Colors::Indexed);
        for (environment, colors) in [
            (all, Colors::Mono),
            ("NO_COLOR= COLORTERM=truecolor TERM=linux", Colors::True),
            ("COLORTERM=yes TERM=linux", Colors::Basic),
            ("TERM=xterm-direct", Colors::True),
            ("TERM=xterm-16color", Colors::Basic),
            ("TERM=vt100", Colors::Mono),
            ("TERM=tmux-256color", Colors::Indexed),
            ("TERM=xterm", Colors::Indexed),
            ("", Colors::Indexed),
        ] {
            assert_eq!(detect(None, environment).colors, colors, "{environment}");
        }
    }

    #[test]
    fn the_first_locale_variable_that_is_set_decides_on_utf8() {
        assert!(detect(None, "LANG=fr_FR.UTF-8").unicode);
        assert!(detect(None, "LC_ALL= LC_CTYPE=C.utf8 LANG=C").unicode);
        assert!(!detect(None, "LC_ALL=C LANG=en_US.UTF-8").unicode);
    }
}
