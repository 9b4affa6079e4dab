//! The last frame as a screen reader takes it.

use crate::{
    Aria, EventKind, Page, Role,
    keys::{Key, key_of},
    kind::{Kind, collapsed, has, is_disabled, lower},
};
use gpui_mcp_html_markup::{
    NodeId, State,
    geometry::Rect,
    style::{Display, Visibility, WhiteSpaceCollapse},
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// An element that means something, or a text. The latter is a `Label` with the text as its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Accessible {
    /// No other node of the document has it.
    pub key: u64,
    /// How many nodes are around it.
    pub depth: usize,
    pub role: Role,
    /// Relative to the viewport, also when it is scrolled out of that.
    pub rect: Rect,
    pub aria: Aria,
    pub required: bool,
    pub invalid: bool,
    pub modal: bool,
    /// For [`Page::activate`].
    pub clickable: bool,
    /// For [`Page::focus`].
    pub focusable: bool,
    /// Exactly one node has it.
    pub focused: bool,
}

impl Accessible {
    fn new(key: Key, depth: usize, role: Role, rect: Rect, aria: Aria) -> Self {
        Self {
            key,
            depth,
            role,
            rect,
            aria,
            required: false,
            invalid: false,
            modal: false,
            clickable: false,
            focusable: false,
            focused: false,
        }
    }
}

impl Page {
    /// Parents first, starting with the document. It is made only when it is asked for, and is the
    /// same `Rc` for as long as nothing changes.
    pub fn accessible(&mut self) -> Rc<[Accessible]> {
        let known = self.accessible.take();
        let nodes = known.unwrap_or_else(|| Walk::over(self).into());
        self.accessible.insert(nodes).clone()
    }
}

struct Walk<'a> {
    page: &'a Page,
    labels: FxHashMap<NodeId, Vec<NodeId>>,
    nodes: Vec<Accessible>,
}

impl<'a> Walk<'a> {
    fn over(page: &'a Page) -> Vec<Accessible> {
        let (root, size) = (page.dom.root(), page.looks.viewport);
        let rect = Rect::new(0., 0., size.width, size.height);
        let aria = Aria {
            label: page.compiled.title().map(String::from),
            ..Aria::default()
        };
        let document = Accessible::new(page.dom.key(root), 0, Role::Document, rect, aria);
        let mut walk = Self {
            page,
            labels: page.labels(),
            nodes: vec![document],
        };
        walk.children(root, 1);
        let highlighted = page.open_select().and_then(|it| it.highlighted);
        let highlighted = highlighted.map(|it| page.dom.key(it));
        let place = |key| walk.nodes.iter().position(|it| it.key == key);
        let focus = [highlighted, page.focus.key].into_iter().flatten();
        let focus = focus.filter_map(place).next().unwrap_or(0);
        walk.nodes[focus].focused = true;
        walk.nodes
    }

    fn children(&mut self, parent: NodeId, depth: usize) {
        let dom = &self.page.dom;
        for (index, child) in dom.children(parent).enumerate() {
            match dom.text(child) {
                Some(_) => _ = self.text(child, key_of((dom.key(parent), index)), depth),
                None => self.element(child, depth),
            }
        }
    }

    fn shows(&self, node: NodeId) -> bool {
        let style = self.page.styles.get(node);
        style.is_some_and(|it| it.visibility == Visibility::Visible) && !self.page.is_inert(node)
    }

    fn rect(&self, node: NodeId) -> Option<Rect> {
        let page = self.page;
        Some(page.picture.geometry.of_node(&page.layout, node)?.rect)
    }

    fn text(&mut self, node: NodeId, key: Key, depth: usize) -> Option<()> {
        let dom = &self.page.dom;
        let text = dom.text(node).filter(|it| !it.trim().is_empty())?;
        let parent = dom.parent(node).filter(|it| self.shows(*it))?;
        let aria = Aria {
            value: Some(match self.page.styles.get(parent)?.white_space_collapse {
                WhiteSpaceCollapse::Collapse => collapsed(text),
                _ => text.into(),
            }),
            ..Aria::default()
        };
        let text = Accessible::new(key, depth, Role::Label, self.rect(node)?, aria);
        self.nodes.push(text);
        Some(())
    }

    fn element(&mut self, node: NodeId, depth: usize) {
        let page = self.page;
        let style = page.styles.get(node);
        if style.is_none_or(|it| it.display == Display::None) || page.is_aria_hidden(node) {
            return;
        }
        let rect = self.rect(node).filter(|_| self.shows(node));
        let own = rect.and_then(|rect| self.describe(node, depth, rect));
        let depth = depth + usize::from(own.is_some());
        self.nodes.extend(own);
        match Kind::of(&page.dom, node) {
            _ if page.is_secret(node) || page.boxes.components.contains(&node) => {}
            Kind::Select => _ = self.popup(node, depth),
            Kind::Field(_) | Kind::Gauge | Kind::Option => {}
            _ => self.children(node, depth),
        }
    }

    /// `None` for an element that means nothing.
    fn describe(&self, node: NodeId, depth: usize, rect: Rect) -> Option<Accessible> {
        let (page, dom) = (self.page, &self.page.dom);
        let (kind, key) = (Kind::of(dom, node), dom.key(node));
        let listens = page.listens(node, EventKind::Click);
        let focusable = page.can_focus(node);
        let role = page.role(node).or_else(|| match dom.tag(node) {
            _ if listens || focusable || page.aria_name(node).is_some() => Some(Role::Group),
            "p" => Some(Role::Paragraph),
            _ => None,
        })?;
        let mut aria = page.aria(node, self.labels.get(&node).map_or(&[], Vec::as_slice));
        if aria.label.is_none() && is_named_by_content(role) {
            aria.label = Some(page.words(node)).filter(|it| !it.is_empty());
        }
        let says = |name| lower(dom, node, name) == "true";
        let is_pressed = (kind.is_interactive() && !matches!(kind, Kind::Range | Kind::ListBox))
            || kind == Kind::Option;
        Some(Accessible {
            required: (kind.is_control() && has(dom, node, "required")) || says("aria-required"),
            invalid: dom.state(node).contains(State::USER_INVALID) || says("aria-invalid"),
            modal: page.top_modal() == Some(node),
            clickable: (listens || is_pressed) && !is_disabled(dom, node),
            focusable,
            ..Accessible::new(key, depth, role, rect, aria)
        })
    }

    /// The options of a drop-down, while it is open.
    fn popup(&mut self, select: NodeId, depth: usize) -> Option<()> {
        let page = self.page;
        let is_open = page.open_select()?.node == select;
        let popup = page.picture.popup.as_ref().filter(|_| is_open)?;
        let key = key_of((page.dom.key(select), "popup"));
        let list = Accessible::new(key, depth, Role::ListBox, popup.rect, Aria::default());
        self.nodes.push(list);
        for &(option, rect) in &popup.options {
            let option = self.describe(option, depth + 1, rect);
            self.nodes.extend(option);
        }
        Some(())
    }
}

fn is_named_by_content(role: Role) -> bool {
    use Role::*;
    matches!(role, Button | Link | Heading | Tab | TreeItem | Tooltip)
        || matches!(role, CheckBox | RadioButton | Switch | ListBoxOption)
        || matches!(role, MenuItem | MenuItemCheckBox | MenuItemRadio)
}
