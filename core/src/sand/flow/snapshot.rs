//! The flow's state as a stream: the courses of the cells, and the pressure and calm of the nodes.
//!
//! Each is given column by column, as the first row and the end of those that are not zero, and
//! then the values of these rows.

use core::ops::Range;

use super::super::grid::Grid;
use super::super::version::Rules;
use super::Flow;
use super::course::{MAX_DEBT, MAX_SPEED, debt, speed};
use super::press::MAX_PRESSURE;
use crate::Error;
use crate::state::{Logical, Sink, Source};

fn write_column<T: Default + PartialEq + Copy + Logical>(sink: &mut Sink<'_>, values: &[T]) {
    let end = values.iter().rposition(|value| *value != T::default()).map_or(0, |last| last + 1);
    let start = values[..end].iter().position(|value| *value != T::default()).unwrap_or(0);
    sink.put([start as u16, end as u16]);
    values[start..end].iter().for_each(|&value| sink.put(value));
}

fn read_column<T>(
    source: &mut Source<'_>,
    values: &mut [T],
    read: impl Fn(&mut Source<'_>) -> Result<T, Error>,
) -> Result<(), Error> {
    let fits = |&[start, end]: &[u16; 2]| start <= end && usize::from(end) <= values.len();
    let [start, end] = source.checked("stretch of liquid", fits)?.map(usize::from);
    values[start..end].iter_mut().try_for_each(|value| read(source).map(|read| *value = read))
}

impl Flow<'_> {
    /// The indices of each column of nodes inside the rim.
    fn node_columns(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (stride, high) = (self.nodes.stride, self.region.high);
        self.region.columns().map(move |column| column * stride + 1..column * stride + high - 1)
    }

    pub fn has_state(&self) -> bool {
        !self.region.is_empty()
            && (self.courses.iter().any(|plane| plane.iter().any(|&course| course != 0))
                || self.nodes.pressures.iter().any(|&pressure| pressure != 0)
                || self.nodes.calms.iter().any(|&calm| calm != 0))
    }

    pub fn save<V: Rules>(&self, grid: &Grid<'_, V>, sink: &mut Sink<'_>) {
        for x in 0..grid.size.width {
            self.courses.iter().for_each(|plane| write_column(sink, &plane[grid.column(x)]));
        }
        for nodes in self.node_columns() {
            write_column(sink, &self.nodes.pressures[nodes.clone()]);
            write_column(sink, &self.nodes.calms[nodes]);
        }
    }

    pub fn load<V: Rules>(
        &mut self,
        grid: &Grid<'_, V>,
        source: &mut Source<'_>,
    ) -> Result<(), Error> {
        let is_course =
            |&course: &i32| speed(course).abs() <= MAX_SPEED && debt(course).abs() <= MAX_DEBT;
        for x in 0..grid.size.width {
            for plane in &mut self.courses {
                read_column(source, &mut plane[grid.column(x)], |source| {
                    source.checked("current", is_course)
                })?;
            }
        }
        for nodes in self.node_columns() {
            read_column(source, &mut self.nodes.pressures[nodes.clone()], |source| {
                source.checked("pressure", |pressure: &i32| {
                    pressure.unsigned_abs() <= MAX_PRESSURE as u32
                })
            })?;
            read_column(source, &mut self.nodes.calms[nodes], |source| source.get())?;
        }
        self.region.include_all();
        Ok(())
    }
}
