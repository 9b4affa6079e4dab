//! A table of 10,000 rows, a tree and a list.

#[cfg(not(feature = "component"))]
use crate::library::component::table::DataTable;
#[cfg(feature = "component")]
use crate::library::component::table::Table as DataTable;
use crate::library::{
    App, Context, Entity, Window,
    component::{
        IndexPath,
        list::{List, ListDelegate, ListItem, ListState},
        table::{Column, TableDelegate, TableEvent, TableState},
        tree::{Tree, TreeItem, TreeState},
    },
    div,
    prelude::*,
    px,
};
use crate::{journal::note, page, row};

struct Orders([Column; 2]);

impl TableDelegate for Orders {
    fn columns_count(&self, _: &App) -> usize {
        2
    }

    fn rows_count(&self, _: &App) -> usize {
        10_000
    }

    #[cfg(not(feature = "component"))]
    fn column(&self, index: usize, _: &App) -> Column {
        self.0[index].clone()
    }

    #[cfg(feature = "component")]
    fn column(&self, index: usize, _: &App) -> &Column {
        &self.0[index]
    }

    fn render_td(
        &mut self,
        row: usize,
        column: usize,
        _: &mut Window,
        _: &mut Context<TableState<Self>>,
    ) -> impl IntoElement {
        if column == 0 {
            format!("Order {row}")
        } else {
            "Open".into()
        }
    }
}

const FRUITS: [&str; 3] = ["Apple", "Banana", "Cherry"];

struct Fruits(Option<IndexPath>);

impl ListDelegate for Fruits {
    type Item = ListItem;

    fn items_count(&self, _: usize, _: &App) -> usize {
        FRUITS.len()
    }

    fn render_item(
        &mut self,
        at: IndexPath,
        _: &mut Window,
        _: &mut Context<ListState<Self>>,
    ) -> Option<ListItem> {
        Some(ListItem::new(("fruit", at.row)).child(FRUITS[at.row]))
    }

    fn set_selected_index(
        &mut self,
        at: Option<IndexPath>,
        _: &mut Window,
        _: &mut Context<ListState<Self>>,
    ) {
        self.0 = at;
    }

    fn confirm(&mut self, _: bool, _: &mut Window, _: &mut Context<ListState<Self>>) {
        note("fruit", self.0.map_or("", |at| FRUITS[at.row]));
    }
}

pub struct Collections {
    table: Entity<TableState<Orders>>,
    tree: Entity<TreeState>,
    list: Entity<ListState<Fruits>>,
}

impl Collections {
    pub fn new(window: &mut Window, cx: &mut Context<Self>) -> Self {
        let columns = ["Order", "Status"].map(|name| Column::new(name, name).width(px(200.)));
        let table = cx.new(|cx| TableState::new(Orders(columns), window, cx));
        cx.subscribe(&table, |_, _, event: &TableEvent, _| {
            if let TableEvent::SelectRow(row) = event {
                note("row", row);
            }
        })
        .detach();
        let files = vec![
            TreeItem::new("src", "src").child(TreeItem::new("main", "main.rs")),
            TreeItem::new("readme", "README"),
        ];
        let tree = cx.new(|cx| TreeState::new(cx).items(files));
        cx.observe(&tree, |_, tree, cx| {
            note(
                "file",
                tree.read(cx)
                    .selected_entry()
                    .map_or("", |entry| &entry.item().label),
            )
        })
        .detach();
        Self {
            table,
            tree,
            list: cx.new(|cx| ListState::new(Fruits(None), window, cx)),
        }
    }
}

impl Render for Collections {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let tree = Tree::new(&self.tree, |index, entry, _, _, _| {
            ListItem::new(("file", index)).child(entry.item().label.clone())
        });
        page()
            .child(
                div()
                    .id("orders")
                    .h(px(300.))
                    .child(DataTable::new(&self.table)),
            )
            .child(
                row()
                    .child(div().id("files").size(px(200.)).child(tree))
                    .child(
                        div()
                            .id("fruits")
                            .size(px(200.))
                            .child(List::new(&self.list)),
                    ),
            )
    }
}
