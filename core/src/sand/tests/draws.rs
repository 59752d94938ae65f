//! Lines of script, drawn at random from a seed.

use crate::math::mix;

pub struct Draws(pub u32);

impl Draws {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 += 1;
        mix(self.0) % bound
    }

    pub fn one<'w>(&mut self, words: &'w str) -> &'w str {
        words.split('|').nth(self.below(words.split('|').count() as u32) as usize).unwrap()
    }

    /// A shape with a draw in the place of each capital.
    pub fn fill(&mut self, shape: &str) -> String {
        let words = shape.split(' ').map(|word| match word {
            "E" if self.below(2) == 0 => self.one("e0|e1|e2|e3|e4|e5").into(),
            "E" => self.one("air|air|water|steam|sand|stone|fire|ember|lava|blast|ice|wood|ant|tap|door|leaf").into(),
            "P" if self.below(5) == 0 => self.one("loose|firm|liquid").into(),
            "P" => self.fill("E"),
            "T" => self.one("-273|-200|-30|0|19|20|21|60|100|101|500|1500|3400|3500").into(),
            "N" => self.one("1|1|2|3|7|16|40|240").into(),
            "S" => self.one("0|1|100|600|900|2000|3400|20000").into(),
            "X" => format!("{}%", self.below(100)),
            "W" => (1 + self.below(24)).to_string(),
            "V" => (self.below(481) as i32 - 240).to_string(),
            "B" => self.below(6).to_string(),
            word if word.contains('/') => self.one(&word.replace('/', "|")).to_string(),
            word => word.to_string(),
        });
        words.collect::<Vec<String>>().join(" ")
    }

    pub fn element(&mut self, name: u32) -> String {
        let (matter, own) = [
            ("gas", "life N|life 4095|explodes|density 0.001|density 60"),
            ("liquid", "flows N|densest T expands 2000|density 30000|density N"),
            ("powder", "slope 26|slope 60|slope 90|flows N|density 30000|density N|living"),
            (
                "solid",
                "life N|fuel N|fuel 2000 life 255|bears 0.25 E|bears 60 sand shatters N|anchor|roots|density N\
                |density 30000|device tap setting E|device thermostat|device load|device door|device valve|device fan",
            ),
        ][self.below(4) as usize];
        let any = "like E|like E|above T E|below T E|above T E leaving E|stores S|temp T|conducts N|conducts 0|gas 16\
            |living|conductor|without reactions|without above|look glow";
        let options = (0..self.below(5)).map(|nth| {
            let shape = self.one([any, own][nth as usize % 2]);
            self.fill(shape)
        });
        format!("element e{name} {matter} {}", options.collect::<Vec<_>>().join(" "))
    }

    pub fn reaction(&mut self) -> String {
        let condition = "||||above T|below T|alive|spent|life 2 to 9|powered|over|under beside|ahead|facing P\
            |count P 0 to 3|count P 1 to 99 within 7";
        let effect = "gives E E|gives E E|gives E same|gives E E paid|feeds E|grows E E|grows same E paid|sprouts|pours\
            |swallows|copies|moves|moves leaving E|turns|stays|bursts E";
        let shape = match self.below(5) {
            0 => format!("reaction E {} one-in N gives E", self.one(condition)),
            _ => format!("reaction E P {} one-in N {}", self.one(condition), self.one(effect)),
        };
        self.fill(&shape)
    }
}
