//! Lines over time, as SVG.

use super::escaped;

/// Of the shards of a command, only the first so many are drawn.
pub const MAX_LINES: usize = 16;
const WIDTH: f64 = 280.0;
const HEIGHT: f64 = 130.0;

pub struct Line {
    pub name: String,
    /// Picks its colour.
    pub group: usize,
    /// Seconds and a value.
    pub points: Vec<(f64, f64)>,
}

pub fn plot(title: &str, lines: &[Line]) -> String {
    let points = || lines.iter().flat_map(|line| &line.points);
    let end = points().map(|point| point.0).fold(f64::MIN_POSITIVE, f64::max);
    let top = round_up(points().map(|point| point.1).fold(1.0, f64::max));
    let mut svg = format!(
        r#"<figure><figcaption>{title}</figcaption><svg viewBox="-48 -10 {} {}" role="img" aria-label="{title}">"#,
        WIDTH + 72.0,
        HEIGHT + 32.0
    );
    for share in [0.0, 0.5, 1.0] {
        let (x, y, below) = (WIDTH * share, HEIGHT * (1.0 - share), HEIGHT + 16.0);
        svg += &format!(
            r#"<path class="grid" d="M0 {y}H{WIDTH}"/><text x="-6" y="{}" text-anchor="end">{}</text>"#,
            y + 4.0,
            short(top * share)
        );
        svg += &format!(r#"<text x="{x}" y="{below}" text-anchor="middle">{}</text>"#, time(end * share));
    }
    for Line { name, group, points } in lines {
        let place = |&(x, y): &(f64, f64)| format!("{:.1},{:.1} ", x / end * WIDTH, HEIGHT - y / top * HEIGHT);
        // Twice, so that a single point shows as a dot.
        let points: String = points.first().into_iter().chain(points).map(place).collect();
        svg +=
            &format!(r#"<polyline class="group{group}" points="{points}"><title>{}</title></polyline>"#, escaped(name));
    }
    svg + "</svg></figure>"
}

/// To the next number whose half is round too.
fn round_up(value: f64) -> f64 {
    let unit = 10_f64.powf(value.log10().floor());
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0]
        .map(|digit| digit * unit)
        .into_iter()
        .find(|&top| top >= value)
        .unwrap_or(10.0 * unit)
}

/// As `1.5M`.
pub fn short(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (unit, suffix) = units.into_iter().find(|&(unit, _)| value >= unit).unwrap_or((1.0, ""));
    format!("{}{suffix}", (value / unit * 10.0).round() / 10.0)
}

pub fn time(seconds: f64) -> String {
    let units = [(3600.0, "h"), (60.0, "min")];
    let (unit, suffix) = units.into_iter().find(|&(unit, _)| seconds >= 2.0 * unit).unwrap_or((1.0, "s"));
    format!("{} {suffix}", (seconds / unit * 10.0).round() / 10.0)
}
