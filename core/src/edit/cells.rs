//! The edits of the sand's cells.

use super::kind::{Brush, Paint, Stroke, Throw};

calls!(apply Paint, Stroke, Brush);

calls! { verbs:
    /// Overwrites a rectangle.
    rect "rect" (element: name, corner: pair, size: pair) -> Paint;
    /// Fills a share of the air in a rectangle.
    scatter "scatter" (element: name, corner: pair, size: pair, percent: number) -> Paint;
    /// Paints a stroke of the brush. With equal ends it is a disc.
    line "line" (element: name, from: pair, to: pair) -> Stroke;
    /// Paints a filled triangle.
    triangle "triangle" (element: name, a: pair, b: pair, c: pair) -> Paint;
    /// Paints all cells that are like this one and joined to it by their sides.
    flood "flood" (element: name, at: pair) -> Paint;
    /// Adds heat along a stroke, or takes it.
    heat "heat" (degrees: number, from: pair, to: pair) -> Brush;
    /// Gives the liquid and the powder on a stroke a velocity.
    stir "stir" (from: pair, to: pair, velocity: pair) -> Brush;
    /// Sets the wind on a stroke.
    blow "blow" (from: pair, to: pair, velocity: pair) -> Brush;
    /// Copies a rectangle.
    copy "copy" (corner: pair, size: pair);
    /// Pastes the copy, but for its air.
    paste "paste" (corner: pair);
    /// Gives the piece at a cell a velocity.
    toss "toss" (at: pair, velocity: pair) -> Throw;
    /// Takes the piece at a cell in the hand, or brings the one in the hand there.
    carry "carry" (to: pair);
    /// Makes solids that are painted from now on stay where they are.
    hold "hold" ();
    /// Ends [`hold`](Self::hold), and lets go of what is in the hand.
    drop "drop" ();
    /// Makes what was painted since the last tick stay until it is disturbed.
    stand "stand" ();
    /// Flips the switch or the latch at a cell, or presses the button.
    toggle "toggle" (at: pair);
    /// Sets the device at a cell.
    adjust "adjust" (at: pair, value: number);
    /// Sets what the tap at a cell pours.
    adjust_tap "adjust" (at: pair, element: name);
}

calls! { options of Paint, Stroke: {
    /// In °C. It chooses the phase, so water at 150 is steam.
    temp "temp" (celsius: number);
    /// The chance that each cell is painted.
    percent "percent" (percent: number);
    /// Only over this element, or with `loose` over all but solids.
    replacing "replacing" (element: name);
    /// What a tap pours.
    pouring "pouring" (element: name);
    /// Where a fan blows or a door opens, clockwise from the right.
    angle "angle" (degrees: number);
    /// The setting of a device.
    setting "setting" (value: number);
    /// A colour of the cells' own.
    color "color" (color: rgb);
    /// A hue that goes round.
    rainbow "color rainbow" ();
}}

calls! { options of Stroke, Brush: {
    /// The width of the brush, in cells.
    size "size" (cells: number);
    /// A square brush.
    square "square" ();
}}
