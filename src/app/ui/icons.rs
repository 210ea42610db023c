use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::Tone;

/// Painted, so they need no font. Each status has a shape of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Check,
    Diamond,
    Triangle,
    Barred,
    Dot,
    Ring,
    Closed,
    Open,
    Swap,
    Cross,
    Plus,
    Minus,
}

impl Icon {
    pub const SIZE: f32 = 14.0;

    pub fn of(tone: Tone) -> Self {
        match tone {
            Tone::Bad => Self::Diamond,
            Tone::Warning => Self::Triangle,
            Tone::Good => Self::Check,
            Tone::Normal | Tone::Faint | Tone::Info => Self::Ring,
        }
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let points = |offsets: &[(f32, f32)]| offsets.iter().map(|&(x, y)| centre + vec2(x, y)).collect::<Vec<_>>();
        let stroke = Stroke::new(1.3, colour);
        let line = |offsets: &[(f32, f32)]| Shape::line(points(offsets), stroke);
        let filled = |offsets: &[(f32, f32)]| Shape::convex_polygon(points(offsets), colour, Stroke::NONE);
        let ring = Shape::circle_stroke(centre, 4.2, Stroke::new(1.1, colour));
        painter.extend(match self {
            Self::Check => vec![line(&[(-3.8, 0.2), (-1.2, 2.8), (3.8, -2.8)])],
            Self::Diamond => vec![filled(&[(0.0, -5.2), (5.2, 0.0), (0.0, 5.2), (-5.2, 0.0)])],
            Self::Triangle => vec![filled(&[(0.0, -4.8), (5.2, 4.2), (-5.2, 4.2)])],
            Self::Barred => vec![ring, Shape::line(points(&[(-2.9, 2.9), (2.9, -2.9)]), Stroke::new(1.1, colour))],
            Self::Dot => vec![Shape::circle_filled(centre, 4.2, colour)],
            Self::Ring => vec![ring],
            Self::Closed => vec![filled(&[(-2.0, -3.6), (3.0, 0.0), (-2.0, 3.6)])],
            Self::Open => vec![filled(&[(-3.6, -2.0), (3.6, -2.0), (0.0, 3.0)])],
            Self::Swap => {
                vec![line(&[(-4.5, -2.0), (4.5, -2.0), (2.0, -4.5)]), line(&[(4.5, 2.0), (-4.5, 2.0), (-2.0, 4.5)])]
            }
            Self::Plus => vec![line(&[(-4.0, 0.0), (4.0, 0.0)]), line(&[(0.0, -4.0), (0.0, 4.0)])],
            Self::Minus => vec![line(&[(-4.0, 0.0), (4.0, 0.0)])],
            Self::Cross => vec![line(&[(-3.3, -3.3), (3.3, 3.3)]), line(&[(3.3, -3.3), (-3.3, 3.3)])],
        });
    }
}
