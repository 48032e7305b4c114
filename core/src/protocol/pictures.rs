//! What a report can show as a picture. Each frontend draws it as well as it can.

use serde::{Deserialize, Serialize};

/// A bar that is filled by its parts in turn, up to `most`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    pub label: String,
    pub parts: Vec<u32>,
    pub most: u32,
    /// The same in numbers, beside the bar.
    pub figure: String,
}

impl Gauge {
    /// The cells of a bar of this width that each part fills, and the cells that stay empty.
    pub fn cells(&self, width: usize) -> (Vec<usize>, usize) {
        let total: u64 = self.parts.iter().copied().map(u64::from).sum();
        let most = total.max(self.most.into()).max(1);
        let (mut cells, mut sum, mut filled) = (Vec::new(), 0, 0);
        for &part in &self.parts {
            sum += u64::from(part);
            // A part that is there at all gets a cell.
            let end = ((sum * width as u64 / most) as usize).max(filled + usize::from(part > 0)).min(width);
            cells.push(end - filled);
            filled = end;
        }
        (cells, width - filled)
    }
}

/// One creature in a family tree, and those that it comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyTree {
    pub name: String,
    pub note: String,
    /// Whether it stands out.
    pub is_rare: bool,
    pub parents: Vec<FamilyTree>,
}

impl FamilyTree {
    /// Each before its parents, with how many generations back it is.
    pub fn members(&self) -> Vec<(usize, &FamilyTree)> {
        let mut members = vec![(0, self)];
        for parent in &self.parents {
            members.extend(parent.members().into_iter().map(|(back, member)| (back + 1, member)));
        }
        members
    }

    /// As a pedigree is drawn: each between its parents, after the lines that join it to its young. The glyphs are
    /// the upper corner, the lower corner and the upright, each three columns wide.
    pub fn bracket(&self, glyphs: [&str; 3]) -> Vec<(String, &FamilyTree)> {
        let [upper, lower, upright] = glyphs;
        let mut rows = Vec::new();
        for (index, parent) in self.parents.iter().enumerate() {
            let is_upper = index == 0;
            let mut is_past_parent = false;
            for (lines, member) in parent.bracket(glyphs) {
                let glyph = if std::ptr::eq(member, parent) {
                    is_past_parent = true;
                    if is_upper { upper } else { lower }
                } else if is_past_parent == is_upper {
                    upright
                } else {
                    "   "
                };
                rows.push((format!("{glyph}{lines}"), member));
            }
            if is_upper {
                rows.push((String::new(), self));
            }
        }
        if rows.is_empty() {
            rows.push((String::new(), self));
        }
        rows
    }
}
