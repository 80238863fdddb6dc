//! Keys and plugins are listed from one partition each, and read by calls from copies that have a
//! partition to themselves. A record and its copy are written in one transaction.

use super::{Condition, Item, Query, Record, Records, RowId, Stored, Write, format, layout};
use crate::{Error, Result};

/// A release that would change the record and not its copy does not know this, and so refuses it.
pub(super) const COPIED: &str = "copied";

/// The same writes, and what they mean for copies.
pub fn with_copies(writes: Vec<Write>) -> Result<Vec<Write>> {
    let mut all = Vec::new();
    for write in writes {
        match (layout::copy_of(write.row()), write) {
            (None, write) => all.push(write),
            (Some(copy), Write::Put(item, condition)) => {
                let item = marked(item, true)?;
                all.push(Write::Put(item.clone(), condition));
                all.push(Write::Put(Item { row: copy, ..item }, Condition::Always));
            }
            (Some(copy), delete) => all.extend([delete, Write::Delete(copy, Condition::Always)]),
        }
    }
    Ok(all)
}

/// The writes that give a stored record its copy, or take that away.
pub fn set_copied(item: Item, is_copied: bool) -> Result<Vec<Write>> {
    let unchanged = Condition::Version(item.version);
    let item = Item::new(item.row, item.data);
    if is_copied {
        return with_copies(vec![Write::Put(item, unchanged)]);
    }
    let copy = layout::copy_of(&item.row).map(|copy| Write::Delete(copy, Condition::Always));
    Ok([Write::Put(marked(item, false)?, unchanged)].into_iter().chain(copy).collect())
}

fn marked(item: Item, is_copied: bool) -> Result<Item> {
    let data = format::with_needs(&item.data, |needs| {
        needs.retain(|need| need != COPIED);
        needs.extend(is_copied.then(|| COPIED.to_owned()));
    });
    let data = data.ok_or_else(|| Error::unreadable(&item.row, "it needs a later release"))?;
    Ok(Item { data: data.into(), ..item })
}

impl Records {
    /// From its copy, if it has one.
    pub async fn get_copied(&self, row: &RowId) -> Result<Option<Item>> {
        if let Some(copy) = layout::copy_of(row)
            && let Some(copy) = self.backend.get(&copy).await?
        {
            return Ok(Some(Item { row: row.clone(), ..copy }));
        }
        Ok(self.backend.get(row).await?)
    }

    pub async fn read_copied<T: Record>(&self, row: &RowId) -> Result<Option<T>> {
        self.get_copied(row).await?.map(|item| Ok(Stored::decode(item)?.record)).transpose()
    }

    /// The keys and plugins that have a copy, or those that have none.
    pub async fn by_copy(&self, is_copied: bool) -> Result<Vec<Item>> {
        let mut items = self.backend.query(&Query::all(layout::API_KEYS)).await?;
        let plugins = Query::all(layout::CATALOG).prefix(layout::PLUGIN_MARK);
        items.extend(self.backend.query(&plugins).await?);
        let is_wanted = |needs: Vec<String>| needs.iter().any(|it| it == COPIED) == is_copied;
        items.retain(|item| format::needs(&item.data).is_some_and(is_wanted));
        Ok(items)
    }
}
