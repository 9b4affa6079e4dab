//! Finds the parts of a function that outlast its call: tasks, stored closures, local types, and
//! state that a render sets up once. A hot patch does not reach what they have already made.

use super::names::{self, Names};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{
    Block, Expr, Stmt, Token,
    punctuated::Punctuated,
    visit::{self, Visit},
};

/// The starts of the names of what keeps a closure beyond the frame, or runs it only once.
const KEEPING: &str = "spawn background_spawn subscribe observe defer use_ get_or_ or_insert \
    call_once with_element_state with_optional_element_state open_ context_menu dropdown_menu \
    popup_menu tooltip hoverable_tooltip on_drag";
/// What runs a closure before it returns.
const IMMEDIATE: &str = "all and_then any binary_search_by dedup_by_key filter filter_map find \
    find_map flat_map fold for_each inspect is_none_or is_ok_and is_some_and map map_err map_or \
    map_or_else max_by max_by_key min_by min_by_key ok_or_else or_else partition position \
    read_with retain retain_mut rposition skip_while sort_by sort_by_key take_while then \
    unwrap_or_else update update_global update_in when when_some";

/// When a function runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// In each frame. Its closures go with the frame, unless something keeps them.
    Drawing,
    /// At an input. Its closures are kept, unless something runs them at once.
    Handling,
}

/// What a function's body does in one mode.
#[derive(Default)]
pub struct Part {
    pub lasting: Vec<String>,
    /// The names that the lasting code uses.
    pub held: Names,
    pub drawing: Names,
    pub handling: Names,
}

impl Part {
    pub fn of(body: &Block, mode: Mode) -> Self {
        let mut walk = Walk::through(body, mode);
        let mut held = Names::from_iter(walk.lasting.iter().cloned().flat_map(names::all));
        held.extend(walk.passed_on.intersection(&walk.closures).cloned());
        // A variable that lasting code uses has put its value there.
        while let Some(at) = (walk.bindings.iter()).position(|(bound, _)| !bound.is_disjoint(&held))
        {
            let (_, statement) = walk.bindings.remove(at);
            held.extend(names::all(statement.clone()));
            walk.lasting.push(statement);
        }
        // A function that is taken as a value may be stored, and then stays old.
        held.extend(walk.passed_on.difference(&walk.variables).cloned());
        let mut drawing = names::all(body.to_token_stream());
        let mut handling = Names::new();
        for name in walk.handlers.into_iter().flat_map(names::all) {
            let at = drawing.iter().position(|other| *other == name);
            handling.extend(at.map(|at| drawing.swap_remove(at)));
        }
        if mode == Mode::Handling {
            handling.extend(drawing.drain(..));
        }
        Self {
            lasting: walk.lasting.iter().map(ToString::to_string).collect(),
            held,
            drawing: drawing.into_iter().collect(),
            handling,
        }
    }
}

/// The texts of the listeners that a body sets.
pub fn handlers(body: &Block) -> Vec<String> {
    let walk = Walk::through(body, Mode::Drawing);
    walk.handlers.iter().map(ToString::to_string).collect()
}

struct Walk {
    mode: Mode,
    lasting: Vec<TokenStream>,
    handlers: Vec<TokenStream>,
    /// Each `let`, with the names that it binds.
    bindings: Vec<(Names, TokenStream)>,
    /// The variables that hold a closure.
    closures: Names,
    variables: Names,
    /// The lower-case names that are used as values, where something could store them.
    passed_on: Names,
}

impl Walk {
    fn through(body: &Block, mode: Mode) -> Self {
        let mut walk = Self {
            mode,
            lasting: Vec::new(),
            handlers: Vec::new(),
            bindings: Vec::new(),
            closures: Names::new(),
            variables: Names::new(),
            passed_on: Names::new(),
        };
        walk.visit_block(body);
        walk
    }

    /// A closure, or a function by its path, as in `Self::on_event`.
    fn is_callback(&self, value: &Expr) -> bool {
        match value {
            Expr::Closure(_) => true,
            Expr::Path(it) => match it.path.get_ident() {
                Some(name) => self.closures.contains(&name.to_string()),
                None => last_name(&it.path).starts_with(char::is_lowercase),
            },
            Expr::Block(it) => {
                matches!(it.block.stmts.last(), Some(Stmt::Expr(last, None)) if self.is_callback(last))
            }
            Expr::MethodCall(it) => {
                it.method == "listener" || (it.method == "clone" && self.is_callback(&it.receiver))
            }
            Expr::Paren(it) => self.is_callback(&it.expr),
            Expr::Reference(it) => self.is_callback(&it.expr),
            _ => false,
        }
    }

    fn call(
        &mut self,
        name: &str,
        receiver: Option<&Expr>,
        arguments: &Punctuated<Expr, Token![,]>,
    ) {
        let on_context = receiver.is_some_and(is_context);
        let sets_listener = name == "listener" || (name.starts_with("on_") && !on_context);
        let is_known_to_keep = match name {
            "new" => receiver.is_some(),
            "on_drag_move" => false,
            _ if name.starts_with("on_") && on_context => true,
            _ => KEEPING.split(' ').any(|start| name.starts_with(start)),
        };
        let is_immediate = IMMEDIATE.split(' ').any(|known| known == name);
        let has_callback = arguments.iter().any(|it| self.is_callback(it));
        // A bare name may be a function's.
        let may_have_one = has_callback || arguments.iter().any(|it| matches!(it, Expr::Path(_)));
        if (is_known_to_keep && may_have_one)
            || (self.mode == Mode::Handling && has_callback && !is_immediate)
        {
            self.lasting.push(arguments.to_token_stream());
            return;
        }
        let outer = self.mode;
        if sets_listener && outer == Mode::Drawing {
            self.handlers.push(arguments.to_token_stream());
        }
        for argument in arguments {
            // `cx.listener(…)` turns to handling by itself.
            if sets_listener && !matches!(argument, Expr::MethodCall(_)) {
                self.mode = Mode::Handling;
            }
            let count = self.handlers.len();
            // What builds an element takes its callbacks for one frame.
            let builds =
                outer == Mode::Drawing && name != "new" && name.starts_with(char::is_lowercase);
            match argument {
                Expr::Path(_) if is_immediate || sets_listener || builds => {}
                Expr::Closure(it) if it.asyncness.is_none() => visit::visit_expr_closure(self, it),
                Expr::Block(it) if sets_listener => self.closure_with_captures(&it.block),
                _ => self.visit_expr(argument),
            }
            if sets_listener {
                self.handlers.truncate(count);
            }
            self.mode = outer;
        }
    }

    /// As in `{ let view = view.clone(); move |…| … }`.
    fn closure_with_captures(&mut self, block: &Block) {
        for statement in &block.stmts {
            match statement {
                Stmt::Expr(Expr::Closure(it), None) => visit::visit_expr_closure(self, it),
                _ => self.visit_stmt(statement),
            }
        }
    }
}

impl<'a> Visit<'a> for Walk {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Item(_) => return self.lasting.push(statement.to_token_stream()),
            Stmt::Expr(it, Some(_)) if self.mode == Mode::Drawing && changes_state(it) => {
                return self.lasting.push(statement.to_token_stream());
            }
            Stmt::Local(it) => {
                let pattern = match &it.pat {
                    syn::Pat::Type(typed) => &typed.pat,
                    pattern => pattern,
                };
                let mut bound = Names::from_iter(names::all(pattern.to_token_stream()));
                bound.retain(|name| {
                    name.trim_start_matches('_').starts_with(char::is_lowercase) && name != "mut"
                });
                if (it.init.as_ref()).is_some_and(|init| self.is_callback(&init.expr)) {
                    self.closures.extend(bound.clone());
                }
                self.bindings.push((bound, statement.to_token_stream()));
            }
            _ => {}
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, value: &'a Expr) {
        match value {
            Expr::Async(_) => self.lasting.push(value.to_token_stream()),
            Expr::Closure(it) if it.asyncness.is_some() || self.mode == Mode::Handling => {
                self.lasting.push(value.to_token_stream())
            }
            Expr::Path(it) if last_name(&it.path).starts_with(char::is_lowercase) => {
                let name = last_name(&it.path);
                if it.path.segments.len() > 1 || it.qself.is_some() {
                    self.passed_on.insert(names::member(&name));
                }
                self.passed_on.insert(name);
            }
            Expr::Assign(_) if self.mode == Mode::Drawing && changes_state(value) => {
                self.lasting.push(value.to_token_stream())
            }
            Expr::MethodCall(it) => {
                if !matches!(*it.receiver, Expr::Path(_)) || it.method == "clone" {
                    self.visit_expr(&it.receiver);
                }
                self.call(&it.method.to_string(), Some(&it.receiver), &it.args);
            }
            Expr::Call(it) => match &*it.func {
                Expr::Path(function) => self.call(&last_name(&function.path), None, &it.args),
                _ => visit::visit_expr(self, value),
            },
            _ => visit::visit_expr(self, value),
        }
    }

    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        match call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            Ok(arguments) => arguments.iter().for_each(|it| self.visit_expr(it)),
            Err(_) if ["matches", "vec"].contains(&&*last_name(&call.path)) => {}
            Err(_) => self.lasting.push(call.to_token_stream()),
        }
    }
}

fn last_name(path: &syn::Path) -> String {
    (path.segments.last()).map_or(String::new(), |last| last.ident.to_string())
}

/// A variable that holds the app, a view's context or the window.
fn is_context(value: &Expr) -> bool {
    let Expr::Path(it) = value else {
        return false;
    };
    let name = last_name(&it.path);
    ["cx", "ctx", "app", "window", "win"]
        .iter()
        .any(|known| name.ends_with(known))
}

/// Whether a statement works on the view or the app, and not on a value of the function's own.
fn changes_state(statement: &Expr) -> bool {
    match statement {
        Expr::Path(it) => {
            it.path.is_ident("self") || it.path.is_ident("this") || is_context(statement)
        }
        Expr::Call(_) => true,
        Expr::MethodCall(it) => {
            it.method.to_string().starts_with("update") || changes_state(&it.receiver)
        }
        Expr::Assign(it) => !matches!(*it.left, Expr::Path(_)) && changes_state(&it.left),
        Expr::Binary(it) => changes_state(&it.left),
        Expr::Field(it) => changes_state(&it.base),
        Expr::Index(it) => changes_state(&it.expr),
        Expr::Paren(it) => changes_state(&it.expr),
        Expr::Unary(it) => changes_state(&it.expr),
        _ => false,
    }
}
