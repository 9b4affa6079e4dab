//! The invoices, and their file.

use serde::{Deserialize, Serialize};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Invoice {
    pub number: u32,
    pub customer: String,
    pub category: String,
    pub cents: u64,
    pub paid: bool,
}

pub const CATEGORIES: [&str; 4] = ["Design", "Hosting", "Support", "Training"];

pub fn money(cents: u64) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}

/// Reads an amount such as `12` or `12.50`.
pub fn parse_money(text: &str) -> Option<u64> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let fraction: u8 = format!("{fraction:0<2}")
        .parse()
        .ok()
        .filter(|_| fraction.len() <= 2)?;
    Some(u64::from(whole.parse::<u32>().ok()?) * 100 + u64::from(fraction))
}

pub struct Book {
    /// Newest first.
    pub invoices: Vec<Invoice>,
    file: Option<PathBuf>,
}

impl Book {
    /// A book without a file yet starts with made-up invoices.
    pub fn open(file: Option<PathBuf>) -> io::Result<Self> {
        let invoices = match file.as_ref().filter(|file| file.exists()) {
            Some(file) => serde_json::from_slice(&fs::read(file)?)?,
            None => (0..500).rev().map(sample).collect(),
        };
        Ok(Self { invoices, file })
    }

    pub fn next_number(&self) -> u32 {
        self.invoices
            .first()
            .map_or(1001, |newest| newest.number + 1)
    }

    /// Adds those of a file under new numbers, and says how many they are.
    pub fn import(&mut self, file: &Path) -> io::Result<usize> {
        let imported: Vec<Invoice> = serde_json::from_slice(&fs::read(file)?)?;
        for invoice in imported.iter().rev().cloned() {
            let number = self.next_number();
            self.invoices.insert(0, Invoice { number, ..invoice });
        }
        self.save().map(|()| imported.len())
    }

    pub fn export(&self, file: &Path) -> io::Result<usize> {
        let draft = file.with_added_extension("draft");
        fs::write(&draft, serde_json::to_vec_pretty(&self.invoices)?)?;
        fs::rename(draft, file).map(|()| self.invoices.len())
    }

    pub fn save(&self) -> io::Result<()> {
        self.file
            .iter()
            .try_for_each(|file| self.export(file).map(drop))
    }
}

fn sample(index: usize) -> Invoice {
    let place = [
        "Harbour",
        "Maple",
        "Northern",
        "Old Town",
        "Riverside",
        "Summit",
        "Valley",
    ][index % 7];
    let trade = ["Bakery", "Books", "Cycles", "Dental", "Studio"][index % 5];
    Invoice {
        number: 1001 + index as u32,
        customer: format!("{place} {trade}"),
        category: CATEGORIES[index % 4].into(),
        cents: 4_000 + (index as u64 * 7_919 % 2_400) * 25,
        paid: !index.is_multiple_of(3),
    }
}
